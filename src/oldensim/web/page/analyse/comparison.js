// The draft and its variants side by side, on the same seeds.
import { h } from "../core/dom.js";
import { draft } from "../core/draft.js";
import { tr } from "../core/speech.js";
import { figure, percent } from "../core/writing.js";
import { whisker } from "../widgets/charts.js";
import { played, waiting } from "./chance.js";
import { agents, alike, simulationLength, simulationLengthChoice } from "./choices.js";
import { estimated, notes, points, signed, table } from "./figures.js";
import { Run } from "./runs.js";
import { variants } from "./variants.js";
import { variantEditor } from "./varying.js";

const run = new Run("variants", "simulate");
const NAME_LENGTH = 200;
const ENOUGH = 30; // battles, below which the interval of a mean is too narrow

/** @type {import("./bench.js").Analysis} */
export const comparison = {
  title: tr("Variants"),
  verb: tr("Compare variants"),
  run,
  question() {
    const others = variants().map(({ name, scenario }) => ({ name: name.slice(0, NAME_LENGTH), scenario }));
    return others.length ? { scenario: draft(), agents: agents(), variants: others } : null;
  },
  length: simulationLength,
  choices: simulationLengthChoice,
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
      difference && [
        whisker(difference.chance, reach),
        h("div", { class: "small" }, verdict(difference, result.variants[0].battles)),
      ],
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
  const kept = variants().filter((each) => alike(each.scenario, scenario));
  return kept.length === 1 ? kept[0].name : name;
}

/**
 * @param {Api["PairedDifference"]} difference
 * @param {number} battles
 */
function verdict({ chance, gold }, battles) {
  if (chance.low > 0) return `▲ ${tr("Wins more")}`;
  if (chance.high < 0) return `▼ ${tr("Wins less")}`;
  if (battles >= ENOUGH && gold.left.high < 0) return `△ ${tr("Costs less")}`;
  return battles >= ENOUGH && gold.left.low > 0 ? `▽ ${tr("Costs more")}` : tr("Too close to tell");
}
