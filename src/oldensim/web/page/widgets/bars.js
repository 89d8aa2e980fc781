// Horizontal bars, each with its figure in words, so that nothing rests on colour.
import { h } from "../core/dom.js";

/** @param {number} share */
export function percent(share) {
  if (share > 0 && share < 0.001) return "<0.1%";
  return share < 1 && share > 0.999 ? ">99.9%" : `${Number((100 * share).toFixed(1))}%`;
}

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
