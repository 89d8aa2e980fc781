// Horizontal bars, each with its figure in words, so that nothing rests on colour.

import { h } from "../core/dom.js";
import { percent } from "../core/writing.js";

/**
 * @param {{label: string, value: number, text?: string}[]} rows
 * @param {number} most the value of a full bar
 */
export function bars(rows, most = Math.max(...rows.map((row) => row.value))) {
  const one = (/** @type {typeof rows[0]} */ { label, value, text }) => [
    h("span", {}, label),
    h("span", { class: "track" }, h("span", { "--share": most ? value / most : 0 })),
    h("span", { class: "figure" }, text ?? percent(value)),
  ];
  return h("div", { class: "bars" }, rows.map(one));
}

/**
 * A histogram.
 * @param {[string, number][]} shares each under its label
 */
export function columns(shares) {
  const most = Math.max(...shares.map(([, share]) => share));
  const column = (/** @type {[string, number]} */ [label, share]) =>
    h(
      "div",
      { "--share": share / most },
      h("span", {}, share >= 0.005 || !share ? `${Math.round(100 * share)}%` : "<1%"),
      h("i"),
      h("span", {}, label.replace("-", "-\u200b")),
    );
  return h("div", { class: "columns" }, shares.map(column));
}
