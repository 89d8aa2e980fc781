// The draft and its variants side by side, on the same seeds.
import { h } from "../core/dom.js";
import { draft } from "../core/draft.js";
import { tr } from "../core/speech.js";
import { percent } from "../widgets/bars.js";
import { whisker } from "../widgets/charts.js";
import { played, waiting } from "./chance.js";
import { agents, length, simulationLength } from "./choices.js";
import { estimated, figure, notes, points, signed, table } from "./figures.js";
import { Run } from "./runs.js";
import { variants } from "./variants.js";
import { variantEditor } from "./varying.js";

const run = new Run("variants", "simulate");
const NAME_LENGTH = 200;

/** @type {import("./bench.js").Analysis} */
export const comparison = {
  title: tr("Variants"),
  verb: tr("Compare variants"),
  run,
  question() {
    const others = variants().map(({ name, scenario }) => ({ name: name.slice(0, NAME_LENGTH), scenario }));
    return others.length ? { scenario: draft(), agents: agents(), variants: others } : null;
  },
  length: () => length("length"),
  choices: simulationLength,
  editor: variantEditor,
  result() {
    const result = run.job?.result;
    if (!result?.variants[0].battles) {
      return waiting(
        run,
        tr("Add variants above. Each is played on the same seeds, so even a small difference shows."),
      );
    }
    const ends = result.variants.flatMap(({ difference }) => Object.values(difference?.chance ?? {}));
    const reach = Math.max(0.05, ...ends.map(Math.abs));
    const ranged = result.variants.some((each) => each.worst_case);
    const row = (/** @type {Api["Prospect"]} */ { chance, gold, difference, worst_case }, /** @type {number} */ at) => [
      at ? nameOf(run.question.variants[at - 1]) : h("b", {}, tr("The present fight")),
      estimated(chance?.left),
      estimated(difference?.chance, points),
      difference && [whisker(difference.chance, reach), h("div", { class: "small" }, verdict(difference.chance))],
      gold && figure(gold.left.mean),
      estimated(difference?.gold.left, signed),
      ...(ranged ? [percent((worst_case?.chance ?? chance)?.left.value ?? 0)] : []),
    ];
    const heads = [
      tr("On the same seeds"),
      tr("Left wins"),
      tr("Difference"),
      "",
      tr("Left loses, in gold"),
      tr("Difference"),
    ];
    return [
      table("comparison", [...heads, ...(ranged ? [tr("Worst case")] : [])], result.variants.map(row)),
      played(result),
      notes(result.notes),
    ];
  },
};

/**
 * In the present language, if it is still kept.
 * @param {{name: string, scenario: Json}} asked
 */
function nameOf({ name, scenario }) {
  const kept = variants().filter((each) => JSON.stringify(each.scenario) === JSON.stringify(scenario));
  return kept.length === 1 ? kept[0].name : name;
}

/** @param {Api["Estimate"]} difference */
function verdict({ low, high }) {
  return low > 0 ? `▲ ${tr("Wins more")}` : high < 0 ? `▼ ${tr("Wins less")}` : tr("Too close to tell");
}
