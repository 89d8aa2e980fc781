// What the battles of a simulation cost, and how long they took.
import { h } from "../core/dom.js";
import { tr } from "../core/speech.js";
import { figure, percent, span } from "../core/writing.js";
import { columns } from "../widgets/bars.js";
import { spark } from "../widgets/charts.js";
import { table } from "./figures.js";

/**
 * @param {Api["Tallied"]} found
 * @param {string} side
 */
export function lossTable({ stacks, gold, battles }, side) {
  if (!stacks || !gold) return null;
  const quantiles = (/** @type {Api["Distribution"]} */ { p5, p50, p95, max }) =>
    [p5, p50, p95, max].map((value) => figure(value));
  const row = (/** @type {Api["StackLosses"]} */ { name, start, lost, gold }) => {
    const said = shares(lost, battles).map(([range, share]) => `${range}: ${percent(share)}`);
    const chart = spark(lost.histogram, start[1], said.join("\n"));
    return [`${span(start)} ${name}`, chart, figure(lost.mean, 1), ...quantiles(lost), figure(gold.mean)];
  };
  const title = h("h3", { class: `side-${side}` }, side === "left" ? tr("Left loses") : tr("Right loses"));
  const ranks = [tr("Lucky (5%)"), tr("Median"), tr("Unlucky (95%)"), tr("losses::Most")];
  return table(
    `losses ${side}`,
    [title, tr("From none to all"), tr("Mean"), ...ranks, tr("Mean gold")],
    [
      ...stacks.filter((stack) => stack.side === side).map(row),
      [tr("All, in gold"), "", figure(gold[side].mean), ...quantiles(gold[side]), figure(gold[side].mean)],
    ],
  );
}

/** @param {Api["Tallied"]} found */
export function histograms({ gold, rounds, battles }) {
  if (!gold || !rounds) return null;
  const one = (/** @type {string} */ title, /** @type {Api["Distribution"]} */ spread, digits = 0) => {
    const mean = tr("{mean} on average", { mean: figure(spread.mean, digits) });
    const caption = h("figcaption", {}, h("b", {}, title), " ", h("span", { class: "muted" }, mean));
    return h("figure", {}, caption, columns(shares(spread, battles)));
  };
  return h(
    "div",
    { class: "histograms" },
    one(tr("Gold that the left side loses"), gold.left),
    one(tr("Gold that the right side loses"), gold.right),
    one(tr("Rounds"), rounds, 1),
  );
}

/**
 * @param {Api["Distribution"]} spread
 * @param {number} battles
 * @returns {[string, number][]}
 */
function shares({ histogram }, battles) {
  return histogram.map(([from, to, times]) => [span([from, to]), times / battles]);
}
