// Where and by which rules the battle is fought, and whatever else a loaded scenario states.
import { about } from "../core/about.js";
import { nameOf, rowsOf } from "../core/catalogue.js";
import { field, h } from "../core/dom.js";
import { SIDES } from "../core/draft.js";
import { tr } from "../core/speech.js";
import { dotted } from "../core/writing.js";
import { choice, description, foldedPanel, numberBox, removeButton } from "./controls.js";
import { drop, stacksOf } from "./model.js";

/** @typedef {import("./model.js").Setup} Setup */

/** @param {Setup} setup */
export function drawBattlefield(setup) {
  const { scenario } = setup;
  const usual = scenario.siege || scenario.right.guards ? tr("The defender's own") : nameOf("arenas", "open");
  const summary = dotted([
    scenario.arena ? nameOf("arenas", scenario.arena) : usual,
    scenario.terrain && nameOf("terrains", scenario.terrain),
    scenario.astrology && nameOf("weeks", scenario.astrology),
    tr("setting::rules {rules}", { rules: scenario.rules ?? about.rules }),
    scenario.tactics !== undefined && (scenario.tactics ? tr("with a tactics phase") : tr("with no tactics phase")),
    scenario.seed !== undefined && tr("setting::seed {seed}", { seed: scenario.seed }),
  ]);
  const pick = (/** @type {string} */ key, /** @type {string} */ label, /** @type {Json[][]} */ options) =>
    (options.length > 1 || key in scenario) && field(label, choice(setup, scenario, key, { id: key }, options));
  const rows = (/** @type {string} */ table, /** @type {string} */ none) => {
    const open = rowsOf(table).filter((row) => !row.uses.includes("town") && !row.refusal);
    const others = open.filter((row) => row.name !== none || row.id === scenario.arena);
    return [["", none], ...others.map((row) => [row.id, row.name])];
  };
  const rules = about.rule_sets.map((name) => [name === about.rules && !scenario.rules ? "" : name, name]);
  const tactics = [
    ["", tr("As the heroes allow")],
    [true, tr("For both sides")],
    [false, tr("setting::None")],
  ];
  return foldedPanel(setup, { id: "battlefield", title: tr("Battlefield"), summary }, () => [
    h(
      "div",
      { class: "row fields" },
      !scenario.siege && pick("arena", tr("setting::Arena"), rows("arenas", usual)),
      pick("terrain", tr("setting::Terrain"), rows("terrains", tr("setting::None"))),
      pick("astrology", tr("Week or month"), rows("weeks", tr("setting::None"))),
      pick("rules", tr("Rule set"), rules),
      pick("tactics", tr("Tactics phase"), tactics),
      field(
        tr("setting::Seed"),
        numberBox(setup, scenario, "seed", { id: "seed", class: "seed", placeholder: tr("By chance") }),
      ),
    ),
    scenario.astrology && description("weeks", scenario.astrology),
  ]);
}

/**
 * The keys that have no control. They stay in the scenario until they are removed here.
 * @param {Setup} setup
 */
export function drawOthers(setup) {
  const { scenario } = setup;
  const [armies, stacks] = [SIDES.map((side) => scenario[side]), stacksOf(scenario)];
  /** @type {[string, Json[], string][]} */
  const kinds = [
    ["actions", [scenario], tr("A script ({count}), which the board has played", { count: scenario.actions?.length })],
    ["seen", [scenario], tr("What the game showed at the start")],
    ["dice", [scenario], tr("Held dice")],
    ["round_limit", [scenario], tr("A limit of {count} rounds", { count: scenario.round_limit })],
    ["retreat", armies, tr("Whether a hero may retreat")],
    ["tactics", armies, tr("One side's tactics phase")],
    ["own_land", armies, tr("Whose land it is")],
    ["stats", stacks, tr("Changed stats of stacks")],
    ["id", stacks, tr("Ids of stacks")],
  ];
  const chip = (/** @type {typeof kinds[0]} */ [key, holders, name]) => {
    const values = holders.filter((holder) => key in holder).map((holder) => JSON.stringify(holder[key]));
    const remove = removeButton(setup, { id: `other-${key}`, name, next: "undo" }, () =>
      holders.map((holder) => drop(holder, key)),
    );
    return values.length > 0 && h("span", { class: "extra", title: values.join("\n").slice(0, 600) }, name, remove);
  };
  const chips = kinds.map(chip).filter(Boolean);
  return (
    chips.length > 0 &&
    h("section", { id: "others", class: "panel row" }, h("b", {}, tr("Also in this scenario")), chips)
  );
}
