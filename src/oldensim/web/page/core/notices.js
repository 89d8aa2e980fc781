// Short messages at the foot of the window.
import { Refusal, Silence } from "./api.js";
import { fill, h } from "./dom.js";
import { tr } from "./speech.js";

const SHOWN_MS = 4000;

/**
 * A refusal stays until it is closed or another notice comes.
 * @param {string} text
 * @param {boolean} refusal
 */
export function notify(text, refusal = false) {
  const notice = h("div", { class: refusal ? "notice refusal" : "notice" }, h("span", {}, text));
  notice.append(h("button", { class: "quiet", "aria-label": tr("Close"), onclick: () => notice.remove() }, "×"));
  fill(/** @type {HTMLElement} */ (document.getElementById("notices")), notice);
  if (!refusal) setTimeout(() => notice.remove(), SHOWN_MS);
  return notice;
}

/** @param {PromiseRejectionEvent} event */
export function complain(event) {
  const notice = event.reason instanceof Refusal ? notify(event.reason.message, true) : null;
  if (event.reason instanceof Silence) addEventListener("answered", () => notice?.remove(), { once: true });
  if (event.reason instanceof Refusal || event.reason?.name === "AbortError") event.preventDefault();
}
