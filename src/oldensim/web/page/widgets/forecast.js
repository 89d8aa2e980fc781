// An action's preview: what each stack loses, the odds, and every packet in order.
import { h } from "../core/dom.js";
import { tr } from "../core/speech.js";
import { bars, columns } from "./bars.js";

/** @param {Api["Forecast"]} forecast */
export function drawForecast(forecast) {
  const harms = forecast.tolls.length > 0;
  const { chances, histograms } = forecast.odds;
  const risky = chances.some(({ value }) => value > 0) || histograms.some((each) => each.bars.length > 0);
  const middle = forecast.runs[Math.floor(forecast.runs.length / 2)];
  return h(
    "div",
    { class: "forecast" },
    h("h3", {}, forecast.words),
    forecast.unknown && h("p", { class: "unknown" }, h("b", {}, tr("Unknown")), " ", forecast.unknown),
    (harms || forecast.totals.length > 0) && losses(forecast),
    risky && drawOdds(forecast.odds),
    h("h4", {}, forecast.runs.length > 1 ? middle.label : tr("What happens")),
    h(
      "ol",
      { class: "packets" },
      middle.lines.map((line) => h("li", {}, line)),
    ),
    forecast.assumes.length > 0 &&
      h("p", { class: "muted small" }, tr("Assumed: {assumptions}", { assumptions: forecast.assumes.join(" ") })),
  );
}

/** @param {Api["Forecast"]} forecast */
function losses({ tolls, totals, unknown }) {
  // A cell breaks only after its comma.
  const cell = (/** @type {string} */ run) => h("td", {}, run.replace(/(?<!,) /g, "\u00a0"));
  const cells = (/** @type {string[]} */ runs) =>
    new Set(runs).size === 1 ? h("td", { colspan: 3, class: "alike" }, runs[0]) : runs.map(cell);
  const heads = [tr("My low rolls"), tr("Middle"), tr("My high rolls")];
  const title = unknown ? tr("Creatures (HP) lost so far") : tr("Creatures (HP) lost");
  const toll = (/** @type {Api["Toll"]} */ { id, who, group, friendly_fire, runs }) =>
    h(
      "tr",
      { class: group, "data-id": id },
      h("th", { scope: "row" }, who, friendly_fire && h("span", { class: "tag fire" }, "⚠ ", tr("Friendly fire"))),
      cells(runs),
    );
  return h(
    "table",
    { class: "tolls" },
    tolls.length > 0 &&
      h(
        "tr",
        {},
        [title, ...heads].map((head) => h("th", { scope: "col" }, head)),
      ),
    tolls.map(toll),
    totals.map(({ label, runs }) => h("tr", { class: "muted" }, h("th", { scope: "row" }, label), cells(runs))),
  );
}

/** @param {Api["OddsChart"]} odds */
function drawOdds({ title, caveat, chances, histograms }) {
  const histogram = (/** @type {Api["Histogram"]} */ each) => {
    const caption = h("figcaption", {}, each.title, " ", h("b", {}, each.summary));
    return h("figure", {}, caption, each.bars.length > 0 && columns(each.bars));
  };
  return h(
    "div",
    { class: "odds" },
    h("h4", {}, title),
    caveat && h("p", { class: "muted small" }, caveat),
    bars(chances, 1),
    histograms.filter((each) => each.bars.length > 0).map(histogram),
  );
}
