// Files that the user opens and saves.
import { ask } from "./api.js";
import { h } from "./dom.js";
import { keepDraft } from "./draft.js";

/**
 * @param {string} name
 * @param {Blob} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * A button that opens a record on the board, or a scenario in the set-up.
 * @param {string} label
 */
export function openButton(label) {
  const input = h("input", { type: "file", accept: ".toml,.json,.txt", hidden: true, onchange: open });
  async function open() {
    const [file] = input.files ?? [];
    if (!file) return;
    /** @type {Api["Opened"]} */
    const opened = await ask("POST", "/files", file, { query: { name: file.name } }).finally(() => {
      input.value = "";
    });
    if (opened.scenario) keepDraft(opened.scenario);
    go(opened.battle ? `battle/${opened.battle}` : "setup");
  }
  return [h("button", { id: "open-file", onclick: () => input.click() }, label), input];
}

/**
 * Shows a screen, afresh if it is the present one.
 * @param {string} address
 */
export function go(address) {
  if (location.hash === `#/${address}`) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = `#/${address}`;
}
