// What a definition does, as indented lines.
import { h } from "../core/dom.js";

/** @param {Api["Prose"][]} lines */
export function prose(lines) {
  return h(
    "div",
    { class: "prose" },
    lines.map(({ depth, text }) => h("p", { "--depth": depth }, text)),
  );
}
