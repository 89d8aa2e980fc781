// One side's panel: who it is, its hero, and its stacks.
import { ask } from "../core/api.js";
import { stackName } from "../core/catalogue.js";
import { field, h } from "../core/dom.js";
import { tr } from "../core/speech.js";
import { pickInDialog } from "../widgets/picker.js";
import {
  append,
  description,
  folder,
  numberBox,
  removeButton,
  signButton,
  spelt,
  typedBox,
  unfolded,
  without,
} from "./controls.js";
import { drawDefender, drawnGuards, stateStacks } from "./defender.js";
import { drawHero } from "./hero.js";
import { openKept } from "./kept.js";
import { drop } from "./model.js";

/** @typedef {import("./model.js").Setup} Setup */

/**
 * @param {Setup} setup
 * @param {string} side
 */
export function drawArmy(setup, side) {
  const army = setup.scenario[side];
  /** @type {Json[]} */
  const stacks = army.stacks ?? [];
  const title = side === "left" ? tr("Left: attacker") : tr("Right: defender");
  const drawn = army.guards && !stacks.length;
  const kept = h("button", { id: `${side}-kept`, onclick: () => openKept(setup, side) }, tr("Load or save…"));
  const lines = stacks.map((stack, at) => drawStack(setup, side, stack, at));
  return [
    h("div", { class: "row" }, h("h2", { class: `grow side-${side}` }, title), kept),
    side === "right" && drawDefender(setup),
    !army.guards && drawHero(setup, side),
    drawn ? drawnGuards(setup) : h("ol", { class: "stacks" }, lines),
    !drawn && h("button", { id: `${side}-add`, onclick: () => addStack(setup, side) }, "+ ", tr("Add creatures")),
    h(
      "div",
      { class: "field" },
      h("label", { for: `${side}-typed` }, tr("Or type the whole army")),
      typedArmy(setup, side),
    ),
  ];
}

/**
 * @param {Setup} setup
 * @param {string} side
 */
function typedArmy(setup, side) {
  return typedBox(setup, { id: `${side}-typed`, placeholder: tr("40 Griffins, 10-15 Liches") }, async (text) => {
    const stacks = await ask("POST", "/typed/army", { text });
    return () => stateStacks(setup.scenario, side, stacks);
  });
}

/** @param {string} title */
function pickCreature(title) {
  return pickInDialog(title, { table: "creatures", only: (row) => row.id !== "plain" });
}

/**
 * The count is what comes next, so its box gets the focus.
 * @param {Setup} setup
 * @param {string} side
 */
async function addStack(setup, side) {
  const row = await pickCreature(tr("Add creatures"));
  if (!row) return;
  setup.edit(() => append(setup.scenario[side], "stacks", { creature: row.id, count: 10 }));
  const box = document.getElementById(`${side}-${setup.scenario[side].stacks.length - 1}-count`);
  if (box instanceof HTMLInputElement) box.select();
  box?.focus();
}

/**
 * @param {Setup} setup
 * @param {string} side
 * @param {Json} stack
 * @param {number} at
 */
function drawStack(setup, side, stack, at) {
  const [army, id, name] = [setup.scenario[side], `${side}-${at}`, stackName(stack)];
  const mover = (/** @type {string} */ way, /** @type {string} */ label, /** @type {number} */ to) => {
    const move = () => {
      setup.edit(() => army.stacks.splice(to, 0, ...army.stacks.splice(at, 1)));
      document.getElementById(`${side}-${to}-${way}`)?.focus();
    };
    return signButton(`${id}-${way}`, way === "up" ? "↑" : "↓", label, to in army.stacks && move);
  };
  const counting = { "aria-label": tr("How many: {name}", { name }), title: tr("A number, or a range such as 30-50") };
  const split =
    stack.split && h("span", { class: "muted small" }, tr("in {count} stacks", { count: spelt(stack.split) }));
  const line = h(
    "div",
    { class: "line" },
    h("span", { class: "mark" }, setup.markOf(stack)),
    numberBox(setup, stack, "count", { id: `${id}-count`, class: "number count", ...counting }),
    folder(setup, { id }, h("span", {}, name, " ", split)),
    mover("up", tr("Move {name} up", { name }), at - 1),
    mover("down", tr("Move {name} down", { name }), at + 1),
    removeButton(setup, { id, name, next: `${side}-add` }, () => without(army, "stacks", stack)),
  );
  return h("li", {}, line, unfolded.has(id) && drawMore(setup, stack, id));
}

/**
 * @param {Setup} setup
 * @param {Json} stack
 * @param {string} id
 */
function drawMore(setup, stack, id) {
  const change = async () => {
    const row = await pickCreature(tr("Change the creature"));
    if (row) setup.set(stack, "creature", row.id);
  };
  const unplace = () => setup.edit(() => drop(stack, "at"));
  const controls = h(
    "div",
    { class: "row fields" },
    field(tr("Split into"), numberBox(setup, stack, "split", { id: `${id}-split`, placeholder: 1 })),
    h("button", { id: `${id}-change`, onclick: change }, tr("Change the creature")),
    stack.at && h("button", { id: `${id}-unplace`, onclick: unplace }, tr("Usual hex")),
  );
  return [controls, stack.creature && description("creatures", stack.creature)];
}
