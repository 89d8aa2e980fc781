// Estimates and differences as the analysis writes them, and its tables.

import { h } from "../core/dom.js";
import { interval, percent } from "../core/writing.js";

/**
 * With its interval below it.
 * @param {Api["Estimate"] | null | undefined} estimate
 * @param {(value: number) => string} write
 */
export function estimated(estimate, write = percent) {
  return estimate && [h("b", {}, write(estimate.value)), h("div", { class: "muted small" }, interval(estimate, write))];
}

/**
 * @param {number} value
 * @param {number} digits
 */
export function signed(value, digits = 0) {
  return value.toLocaleString("en", { maximumFractionDigits: digits, signDisplay: "exceptZero" }).replace("-", "−");
}

/** @param {number} share a difference of two chances */
export function points(share) {
  return `${signed(100 * share, 1)}%`;
}

/**
 * The first cell of each row heads it.
 * @param {string} name its class
 * @param {Child[]} heads
 * @param {Child[][]} rows
 */
export function table(name, heads, rows) {
  const head = (/** @type {Child} */ cell) => h("th", { scope: "col" }, cell);
  const cell = (/** @type {Child} */ each, /** @type {number} */ at) =>
    at ? h("td", {}, each) : h("th", { scope: "row" }, each);
  const body = rows.map((cells) => h("tr", {}, cells.map(cell)));
  return h("table", { class: name }, h("thead", {}, h("tr", {}, heads.map(head))), h("tbody", {}, body));
}

/** @param {string[]} texts */
export function notes(texts) {
  const items = texts.map((text) => h("li", {}, text));
  return h("ul", { class: "notes muted small" }, items);
}
