// Adding and removing variants.
import { about } from "../core/about.js";
import { nameOf } from "../core/catalogue.js";
import { dropDown, field, h } from "../core/dom.js";
import { draft, SIDES } from "../core/draft.js";
import { notify } from "../core/notices.js";
import { sideName, tr } from "../core/speech.js";
import { pickInDialog } from "../widgets/picker.js";
import { counted } from "./fight.js";
import { addVariant, levels, MOST, removeVariant, variants } from "./variants.js";

const HERO_TABLES = ["artifacts", "skills"];
let varied = "left 0"; // the side and the place of the stack in the list

export function variantEditor() {
  const [scenario, kept] = [draft(), variants()];
  const item = (/** @type {typeof kept[0]} */ { name, change }, /** @type {number} */ at) => {
    const onclick = () => {
      removeVariant(change);
      (document.getElementById(`variant-${Math.max(0, at - 1)}`) ?? document.getElementById("pin"))?.focus();
    };
    const remove = { id: `variant-${at}`, class: "quiet", "aria-label": tr("Remove {name}", { name }), onclick };
    return h("li", {}, h("span", {}, name), h("button", remove, "×"));
  };
  return [
    stackForm(scenario),
    SIDES.map((side) => scenario[side]?.hero && heroRow(side, scenario[side].hero)),
    h("div", { class: "row" }, ruleButtons(scenario), pinButton(scenario)),
    kept.length > 0 && h("ul", { class: "row kept", "aria-label": tr("Variants") }, kept.map(item)),
  ];
}

/** @param {import("./variants.js").Change} change */
function add(change) {
  const before = variants().length;
  if (before >= MOST)
    return notify(tr("At most {most} variants can be compared. Remove one first.", { most: MOST }), true);
  addVariant(change);
  if (variants().length === before) notify(tr("That is the present fight, or a variant already."));
}

/** @param {Json} scenario */
function stackForm(scenario) {
  const options = SIDES.flatMap((side) =>
    /** @type {Json[]} */ (scenario[side]?.stacks ?? []).map((stack, at) => [
      `${side} ${at}`,
      tr("{head}: {rest}", { head: sideName(side), rest: counted(stack) }),
    ]),
  );
  const stacks = dropDown({ id: "vary-stack" }, options, varied, (value) => {
    varied = value;
  });
  const count = h("input", { id: "vary-count", type: "number", min: 1, max: 1_000_000, placeholder: tr("The same") });
  const vary = (/** @type {string | undefined} */ creature) => {
    const [side, at] = stacks.value.split(" ");
    const was = scenario[side].stacks[at].creature;
    add({ kind: "stack", side, at: Number(at), was, creature, count: count.valueAsNumber || undefined });
  };
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (count.value) vary(undefined);
    else count.focus();
  };
  const swap = async () => {
    const row = count.reportValidity() && (await pickInDialog(tr("Another creature"), { table: "creatures" }));
    if (row) vary(row.id);
  };
  return (
    options.length > 0 &&
    h(
      "form",
      { class: "row controls", onsubmit },
      field(tr("Change a stack"), stacks),
      field(tr("New count"), count),
      h("button", { id: "vary-add" }, tr("Add with this count")),
      h("button", { id: "vary-creature", type: "button", onclick: swap }, tr("Another creature"), "…"),
    )
  );
}

/**
 * @param {string} side
 * @param {Json} hero
 */
function heroRow(side, hero) {
  const adder = (/** @type {string} */ table) => {
    const [title, has] = [table === "skills" ? tr("With a skill") : tr("With an artifact"), levels(hero, table)];
    const onclick = async () => {
      const row = await pickInDialog(title, { table, only: ({ id, top }) => (has[id] ?? 0) < Math.max(1, top) });
      if (row) add({ kind: "hero", side, table, id: row.id, level: (has[row.id] ?? 0) + 1 });
    };
    return h("button", { id: `vary-${side}-${table}`, onclick }, title, "…");
  };
  const owned = HERO_TABLES.flatMap((table) => Object.keys(levels(hero, table)).map((id) => ({ table, id })));
  const remover = () => {
    const title = tr("Without an artifact or skill");
    const only = (/** @type {typeof owned[0]} */ row) => row.id in levels(hero, row.table);
    const onclick = async () => {
      const row = await pickInDialog(title, { table: HERO_TABLES, only });
      if (row) add({ kind: "hero", side, table: row.table, id: row.id, level: 0 });
    };
    return h("button", { id: `vary-${side}-without`, onclick }, title, "…");
  };
  const name = hero.name ? nameOf("heroes", hero.name) : side === "left" ? tr("Left hero") : tr("Right hero");
  const label = h("span", { class: `who side-${side}` }, name);
  return h("div", { class: "row" }, label, HERO_TABLES.map(adder), owned.length > 0 && remover());
}

/** @param {Json} scenario */
function ruleButtons(scenario) {
  const one = (/** @type {string} */ rules) => {
    const onclick = () => add({ kind: "rules", rules });
    return h("button", { id: `vary-rules-${rules}`, onclick }, tr("With rule set {name}", { name: rules }));
  };
  return about.rule_sets.filter((name) => name !== (scenario.rules ?? about.rules)).map(one);
}

/** @param {Json} scenario */
function pinButton(scenario) {
  const numbers = variants().map(({ change }) => (change.kind === "pinned" ? change.number : 0));
  const onclick = () => add({ kind: "pinned", number: Math.max(0, ...numbers) + 1, scenario });
  return [
    h("button", { id: "pin", onclick }, tr("Pin this fight as a variant")),
    h("span", { class: "muted small" }, tr("Then change anything in Set up, and compare the two here.")),
  ];
}
