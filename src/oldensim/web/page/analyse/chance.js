// The win chance of the draft, as battles finish.
import { ask } from "../core/api.js";
import { h } from "../core/dom.js";
import { draft, SIDES } from "../core/draft.js";
import { go } from "../core/files.js";
import { runJob } from "../core/jobs.js";
import { tr } from "../core/speech.js";
import { figure, interval, percent } from "../core/writing.js";
import { bars } from "../widgets/bars.js";
import { trend } from "../widgets/charts.js";
import { agents, simulationLength, simulationLengthChoice } from "./choices.js";
import { notes } from "./figures.js";
import { histograms, lossTable } from "./losses.js";
import { Run } from "./runs.js";

const run = new Run("chance", "simulate");

/** @type {import("./bench.js").Analysis} */
export const chance = {
  title: tr("Win chance"),
  verb: tr("Simulate"),
  run,
  question: () => ({ scenario: draft(), agents: agents() }),
  length: simulationLength,
  choices: simulationLengthChoice,
  result() {
    const result = run.job?.result;
    const found = result?.variants[0];
    if (!result || !found?.chance) {
      return waiting(run, tr("Plays the fight many times, for the chance to win and what it will cost."));
    }
    const points = result.trend.filter(([battles]) => battles < found.battles);
    const caption = tr("The left side's win chance and its interval, as battles finish");
    const chart = trend([...points, [found.battles, found.chance.left]], caption);
    return [
      h(
        "div",
        { class: "overview" },
        h("div", { class: "column" }, headline(found.chance.left), outcomes(found), played(result)),
        h("figure", {}, chart, h("figcaption", { class: "muted small" }, caption)),
      ),
      !run.running && h("div", { class: "row" }, examples(found)),
      SIDES.map((side) => lossTable(found, side)),
      histograms(found),
      found.worst_case && worstCase(found.worst_case),
      notes(result.notes),
    ];
  },
};

/**
 * In place of a result.
 * @param {Run<Json>} run
 * @param {string} purpose
 */
export function waiting({ running, job, error }, purpose) {
  const none = job?.ended && !error && tr("No battle finished. Give it longer, or choose faster agents.");
  const late = tr("Other programs come first, so a busy computer delays them.");
  return h("p", { class: "muted waiting" }, running ? [tr("Playing the first battles…"), " ", late] : none || purpose);
}

/** @param {Api["Simulated"]} result */
export function played({ variants, players }) {
  const count = figure(variants[0].battles);
  return h("p", { class: "muted small played" }, tr("{count} battles, {players}", { count, players }));
}

/** @param {Api["Estimate"]} estimate */
function headline(estimate) {
  return h(
    "div",
    {},
    h("h3", { class: "side-left" }, tr("Left wins")),
    h(
      "p",
      {},
      h("b", { class: "headline" }, percent(estimate.value)),
      h("span", { class: "muted" }, interval(estimate)),
    ),
  );
}

/** @param {Api["Tallied"]} found */
function outcomes({ battles, wins, draws, truncated }) {
  const labels = [tr("Left wins"), tr("Right wins"), tr("Draw"), tr("Cut off")];
  const rows = [wins.left, wins.right, draws, truncated].map((times, at) => ({
    label: labels[at],
    value: times / battles,
  }));
  return h("div", { class: "outcomes" }, bars(rows, 1));
}

/** @param {Api["Tallied"]} found */
function worstCase(found) {
  const left = found.chance?.left;
  return h(
    "section",
    { class: "column worst-case" },
    h("h3", {}, tr("Worst case: the right side's counts at the top of their ranges")),
    left && h("p", {}, tr("Left wins"), " ", h("b", {}, percent(left.value)), ` (${interval(left)})`),
    lossTable(found, "left"),
  );
}

/** @param {Api["Tallied"]} found */
function examples({ typical, worst }) {
  const watch = (/** @type {number | null} */ number) => async (/** @type {Json} */ event) => {
    const [button, leaving] = [event.currentTarget, new AbortController()];
    addEventListener("hashchange", () => leaving.abort(), { once: true });
    button.disabled = true;
    try {
      const { result } = await runJob("play", { ...run.question, number }, () => {}, leaving.signal);
      if (!result) return;
      /** @type {Api["Opened"]} */
      const opened = await ask("POST", "/files", new Blob([result.record]), { signal: leaving.signal });
      go(`battle/${opened.battle}`);
    } finally {
      button.disabled = false;
    }
  };
  return [
    h("button", { id: "watch-typical", onclick: watch(typical) }, tr("Watch a typical battle")),
    h("button", { id: "watch-worst", onclick: watch(worst) }, tr("Watch the left side's worst battle")),
  ];
}
