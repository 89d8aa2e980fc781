// A position from the middle of a real battle.
import { written } from "../board/geometry.js";
import { nameOf, rowOf, stackName } from "../core/catalogue.js";
import { field, h } from "../core/dom.js";
import { SIDES } from "../core/draft.js";
import { notify } from "../core/notices.js";
import { sideName, tr } from "../core/speech.js";
import { dotted } from "../core/writing.js";
import { pickInDialog } from "../widgets/picker.js";
import { append, choice, describedLine, foldedPanel, numberBox, numbers, removeButton, without } from "./controls.js";
import { drop, stacksOf } from "./model.js";

/** @typedef {import("./model.js").Setup} Setup */
/** @typedef {import("./placing.js").Placing} Placing */

/**
 * Where the keys of a position are.
 * @param {Json} scenario
 * @returns {[Json, string[]][]}
 */
function holders(scenario) {
  /** @type {[Json[], string[]][]} */
  const kinds = [
    [[scenario], ["round"]],
    [[scenario.siege ?? {}], ["damaged"]],
    [SIDES.map((side) => scenario[side]), ["focus", "traps", "objects"]],
    [SIDES.map((side) => scenario[side].hero ?? {}), ["mana"]],
    [stacksOf(scenario), ["lost", "wounds", "turn", "statuses", "summoned"]],
  ];
  return kinds.flatMap(([all, keys]) => all.map((holder) => /** @type {[Json, string[]]} */ ([holder, keys])));
}

/**
 * @param {Setup} setup
 * @param {Placing} placing
 */
export function drawPosition(setup, placing) {
  const { scenario } = setup;
  const count = holders(scenario).flatMap(([holder, keys]) => keys.filter((key) => key in holder)).length;
  const stated = dotted([tr("Round {round}", { round: scenario.round ?? 1 }), tr("{count} stated", { count })]);
  const summary = count ? stated : tr("Losses, wounds, statuses, Focus, traps…");
  const reset = () => setup.edit(() => holders(scenario).map(([holder, keys]) => drop(holder, ...keys)));
  return foldedPanel(setup, { id: "position", title: tr("Mid-battle position"), summary }, () => [
    h(
      "div",
      { class: "row fields" },
      field(tr("position::Round"), numberBox(setup, scenario, "round", { id: "round", placeholder: 1 })),
      h(
        "p",
        { class: "muted small grow" },
        tr("An army's counts are of the living. Wounds are the HP that the top creature has lost."),
      ),
      h("button", { id: "fresh", "aria-disabled": !count && "true", onclick: reset }, tr("Clear the position")),
    ),
    SIDES.map((side) => drawSide(setup, placing, side)),
  ]);
}

/**
 * @param {Setup} setup
 * @param {Placing} placing
 * @param {string} side
 */
function drawSide(setup, placing, side) {
  const army = setup.scenario[side];
  const mana = { id: `${side}-mana`, placeholder: setup.opening?.heroes[side]?.figures.mana };
  const head = h(
    "div",
    { class: "row" },
    h("h3", { class: `grow side-${side}` }, sideName(side)),
    beside(tr("Focus points"), numberBox(setup, army, "focus", { id: `${side}-focus`, placeholder: 0 })),
    army.hero && beside(tr("Mana"), numberBox(setup, army.hero, "mana", mana)),
    h("button", { id: `${side}-place`, onclick: () => addThing(setup, placing, army) }, "+ ", tr("Trap or object")),
    side === "right" &&
      setup.scenario.siege &&
      h("button", { id: "damage", onclick: () => addDamage(setup, placing) }, "+ ", tr("Damaged wall")),
  );
  const things = ["traps", "objects"].flatMap((key) =>
    (army[key] ?? []).map((/** @type {Json} */ _, /** @type {number} */ at) =>
      drawEffect(setup, army, key, at, side, `${side}-place`),
    ),
  );
  const heads = ["", tr("position::Lost"), tr("Wounds"), tr("This round"), tr("position::Summoned"), ""];
  const table = army.stacks && [
    h(
      "div",
      { class: "states muted small", "aria-hidden": "true" },
      heads.map((text) => h("span", {}, text)),
    ),
    army.stacks.map((/** @type {Json} */ stack, /** @type {number} */ at) => drawState(setup, stack, `${side}-${at}`)),
  ];
  return h("div", { class: "side-state" }, head, table, h("ul", {}, things, side === "right" && drawDamage(setup)));
}

/**
 * @param {string} label
 * @param {Child} control
 */
function beside(label, control) {
  return h("label", { class: "beside" }, h("span", { class: "muted small" }, label), control);
}

/**
 * @param {Setup} setup
 * @param {Json} stack
 * @param {string} id
 */
function drawState(setup, stack, id) {
  const name = `${setup.markOf(stack)} ${stackName(stack)}`;
  const named = (/** @type {string} */ key, /** @type {string} */ label) => ({
    id: `${id}-${key}`,
    "aria-label": `${name}: ${label}`,
  });
  const turns = [
    [stack.turn === "ready" ? "ready" : "", tr("Yet to act")],
    ["waiting", tr("Waiting")],
    ["done", tr("Has acted")],
  ];
  const summon = (/** @type {Json} */ event) => setup.set(stack, "summoned", event.target.checked || undefined);
  const add = async () => {
    const only = (/** @type {Json} */ row) => row.table === "statuses" || row.uses.includes("status");
    const row = await pickInDialog(tr("A spell or status on {name}", { name }), {
      table: ["spells", "statuses"],
      only,
    });
    if (!row) return;
    const level = row.status_level > 1 && { level: row.status_level };
    setup.edit(() => append(stack, "statuses", { [row.table === "spells" ? "spell" : "status"]: row.id, ...level }));
  };
  const line = h(
    "div",
    { class: "states" },
    h("span", {}, name),
    numberBox(setup, stack, "lost", { ...named("lost", tr("position::Lost")), placeholder: 0 }),
    numberBox(setup, stack, "wounds", { ...named("wounds", tr("Wounds")), placeholder: 0 }),
    choice(setup, stack, "turn", named("turn", tr("This round")), turns),
    h("input", {
      ...named("summoned", tr("position::Summoned")),
      type: "checkbox",
      checked: stack.summoned,
      onchange: summon,
    }),
    h(
      "button",
      { ...named("status", tr("position::Status")), class: "quiet add", onclick: add },
      "+ ",
      tr("position::Status"),
    ),
  );
  const statuses = stack.statuses?.map((/** @type {Json} */ _, /** @type {number} */ at) =>
    drawEffect(setup, stack, "statuses", at, id, `${id}-status`),
  );
  return [line, statuses && h("ul", { class: "held" }, statuses)];
}

/**
 * A status, a trap or an object.
 * @param {Setup} setup
 * @param {Json} holder
 * @param {string} list the holder's key
 * @param {number} at
 * @param {string} owner what its ids begin with
 * @param {string} next the id of the button that adds one
 */
function drawEffect(setup, holder, list, at, owner, next) {
  const [effect, id] = [holder[list][at], `${owner}-${list}-${at}`];
  const table = effect.spell ? "spells" : effect.status ? "statuses" : "objects";
  const key = effect.spell ?? effect.status ?? effect.object;
  const top = rowOf(table, key)?.top ?? 0;
  const box = (/** @type {string} */ name, /** @type {string} */ label) =>
    beside(label, numberBox(setup, effect, name, { id: `${id}-${name}` }));
  const least = (list === "statuses" && rowOf(table, key)?.status_level) || 1;
  const levels = least > 1 ? numbers(least, top) : [[effect.level === 1 ? 1 : "", 1], ...numbers(2, top)];
  return describedLine(
    setup,
    { id, table, key, level: top > 1 ? (effect.level ?? 1) : undefined },
    effect.at && h("span", { class: "muted small" }, written(effect.at)),
    top > 1 && beside(tr("Level"), choice(setup, effect, "level", { id: `${id}-level` }, levels)),
    box("rounds", tr("Rounds left")),
    box("power", tr("effect::Power")),
    list === "statuses" && box("charges", tr("effect::Charges")),
    removeButton(setup, { id, name: nameOf(table, key), next }, () => without(holder, list, effect)),
  );
}

/**
 * @param {Setup} setup
 * @param {Placing} placing
 * @param {Json} army
 */
async function addThing(setup, placing, army) {
  const only = (/** @type {Api["CatalogueRow"]} */ row) => row.uses.some((use) => use !== "status");
  const row = await pickInDialog(tr("Trap or object"), { table: ["spells", "objects"], only });
  if (!row) return;
  const [list, key] = [row.uses.includes("trap") ? "traps" : "objects", row.table === "spells" ? "spell" : "object"];
  const land = (/** @type {Hex} */ at) =>
    (list === "traps" || !placing.refuses(at)) && setup.edit(() => append(army, list, { [key]: row.id, at }));
  placing.hold({ name: row.name, land });
}

/**
 * @param {Setup} setup
 * @param {Placing} placing
 */
function addDamage(setup, placing) {
  const land = (/** @type {Hex} */ hex) => {
    const [work, { siege }] = [placing.view.tokenAt(hex), setup.scenario];
    if (!siege || work?.side !== "right" || work.mark || !work.hp)
      return notify(tr("No wall, gate or tower stands there."));
    if (!siege.damaged?.some((/** @type {Json} */ each) => String(each.at) === String(work.at)))
      setup.edit(() => append(siege, "damaged", { at: work.at, hp: work.hp }));
    const box = document.getElementById(`damaged-${work.at}`);
    box?.focus();
    if (box instanceof HTMLInputElement) box.select();
  };
  placing.hold({ name: tr("Damaged wall"), land });
}

/** @param {Setup} setup */
function drawDamage(setup) {
  const { siege } = setup.scenario;
  return siege?.damaged?.map((/** @type {Json} */ work) => {
    const [id, name] = [`damaged-${work.at}`, `${tr("Damaged wall")} ${written(work.at)}`];
    const remove = removeButton(setup, { id, name, next: "damage" }, () => without(siege, "damaged", work));
    return h(
      "li",
      { class: "line" },
      h("span", { class: "grow" }, name),
      beside(tr("HP"), numberBox(setup, work, "hp", { id })),
      remove,
    );
  });
}
