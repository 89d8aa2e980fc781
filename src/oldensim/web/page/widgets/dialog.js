// A modal dialog. Escape or a click outside closes it, and the focus goes back to where it was.
import { h } from "../core/dom.js";
import { tr } from "../core/speech.js";

/**
 * @param {string} title
 * @param {Child} content the focus starts on the part that has `autofocus`
 */
export function openDialog(title, content) {
  const opener = document.activeElement?.id;
  /** @type {() => void} */
  const close = () => dialog.close();
  const shut = h("button", { class: "quiet", "aria-label": tr("Close"), onclick: close }, "×");
  const head = h("div", { class: "row" }, h("h2", { class: "grow" }, title), shut);
  const dialog = h("dialog", { class: "sheet", "aria-label": title }, h("div", { class: "column" }, head, content));
  dialog.addEventListener("mousedown", (event) => event.target === dialog && close());
  dialog.addEventListener("close", () => {
    dialog.remove();
    if (opener && document.activeElement === document.body) document.getElementById(opener)?.focus();
  });
  document.getElementById("screen")?.append(dialog);
  dialog.showModal();
  return dialog;
}
