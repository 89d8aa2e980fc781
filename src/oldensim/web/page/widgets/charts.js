// Small charts of estimates. Each has its figures in words, beside it or in its label.

import { svg } from "../core/dom.js";
import { figure } from "../core/writing.js";

const PLOT = { left: 48, right: 595, top: 8, bottom: 148 };

/**
 * A chance with its interval, against the number of samples on a scale of powers of ten.
 * @param {[number, Api["Estimate"]][]} points
 * @param {string} label
 */
export function trend(points, label) {
  const powers = Math.max(2, Math.ceil(Math.log10(points.at(-1)?.[0] ?? 1)));
  const x = (/** @type {number} */ count) => PLOT.left + ((PLOT.right - PLOT.left) * Math.log10(count)) / powers;
  const y = (/** @type {number} */ share) => PLOT.bottom - (PLOT.bottom - PLOT.top) * share;
  const along = (/** @type {keyof Api["Estimate"]} */ key) => points.map(([count, at]) => `${x(count)},${y(at[key])}`);
  const levels = [0, 0.25, 0.5, 0.75, 1].map((share) => [
    svg("line", { x1: PLOT.left, x2: PLOT.right, y1: y(share), y2: y(share) }),
    svg("text", { x: PLOT.left - 5, y: y(share) + 4, "text-anchor": "end" }, `${100 * share}%`),
  ]);
  const counts = Array.from({ length: powers + 1 }, (_, power) => {
    const place = { x: x(10 ** power), y: PLOT.bottom + 18, "text-anchor": power < powers ? "middle" : "end" };
    return svg("text", place, figure(10 ** power));
  });
  return svg(
    "svg",
    { class: "chart trend", viewBox: "0 0 600 170", role: "img", "aria-label": label },
    levels,
    counts,
    svg("polygon", { points: [...along("high"), ...along("low").toReversed()].join(" ") }),
    svg("polyline", { points: along("value").join(" ") }),
    points.slice(-1).map(([count, { value }]) => svg("circle", { cx: x(count), cy: y(value), r: 3.5 })),
  );
}

/**
 * A histogram of whole numbers from 0 to `top`, the size of a word.
 * @param {[number, number, number][]} ranges from, to, and how often
 * @param {number} top
 * @param {string} label
 */
export function spark(ranges, top, label) {
  const [unit, most] = [120 / (top + 1), Math.max(...ranges.map(([, , times]) => times))];
  const bar = (/** @type {number[]} */ [from, to, times]) => {
    const [width, height] = [Math.max(3, (to - from + 1) * unit - 1), times && Math.max(1, (20 * times) / most)];
    return svg("rect", { x: Math.min(from * unit, 120 - width), y: 21 - height, width, height });
  };
  const axis = svg("line", { x1: 0, x2: 120, y1: 21.5, y2: 21.5 });
  const frame = { class: "chart spark", viewBox: "0 0 120 22", role: "img" };
  return svg("svg", frame, svg("title", {}, label), axis, ranges.map(bar));
}

/**
 * A difference with its interval, about a line at 0.
 * @param {Api["Estimate"]} estimate
 * @param {number} reach the difference at either edge
 */
export function whisker({ value, low, high }, reach) {
  const x = (/** @type {number} */ at) => 60 + (55 * at) / reach;
  return svg(
    "svg",
    { class: "chart whisker", viewBox: "0 0 120 22", "aria-hidden": "true" },
    svg("line", { x1: 60, x2: 60, y1: 0, y2: 22 }),
    svg("polyline", { points: `${x(low)},11 ${x(high)},11` }),
    svg("circle", { cx: x(value), cy: 11, r: 3.5 }),
  );
}
