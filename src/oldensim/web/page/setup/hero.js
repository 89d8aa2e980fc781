// A side's hero: one line, until it is opened.
import { ask } from "../core/api.js";
import { nameOf, rowOf, rowsOf } from "../core/catalogue.js";
import { dropDown, field, h } from "../core/dom.js";
import { tr } from "../core/speech.js";
import { dotted } from "../core/writing.js";
import { pickInDialog } from "../widgets/picker.js";
import { describedLine, folder, numberBox, numbers, removeButton, typedBox, unfolded } from "./controls.js";
import { drop, put } from "./model.js";

/** @typedef {import("./model.js").Setup} Setup */

const FIGURES = {
  attack: tr("Attack"),
  defence: tr("Defence"),
  spell_power: tr("Spell Power"),
  knowledge: tr("Knowledge"),
  level: tr("Level"),
  luck: tr("Luck"),
  morale: tr("Morale"),
  mana: tr("Mana"),
};
/** @type {Record<string, string>} by the hero's key, which is also the catalogue's table */
const LISTS = {
  skills: tr("Skills"),
  subskills: tr("Sub-skills"),
  artifacts: tr("Artifacts"),
  spells: tr("list::Spells"),
  laws: tr("Laws"),
  bonuses: tr("Map bonuses"),
};
const UNLEVELLED = ["subskills", "bonuses"];

/**
 * @param {Json} hero
 * @param {Record<string, number>} figures as the server worked them out
 */
export function heroSummary(hero, figures = {}) {
  const attributes = Object.keys(FIGURES)
    .slice(0, 4)
    .map((key) => hero[key] ?? figures[key] ?? "–");
  const counts = Object.entries(LISTS).map(([key, label]) => hero[key] && `${label} ${Object.keys(hero[key]).length}`);
  const level = tr("hero::level {level}", { level: hero.level ?? 1 });
  return dotted([hero.name && nameOf("heroes", hero.name), level, attributes.join("/"), ...counts]);
}

/**
 * @param {Setup} setup
 * @param {string} side
 */
export function drawHero(setup, side) {
  const [army, id] = [setup.scenario[side], `${side}-hero`];
  if (!army.hero) {
    const onclick = () => {
      unfolded.add(id);
      setup.set(army, "hero", {});
    };
    return h("div", { class: "hero" }, h("button", { id, class: "quiet", onclick }, "+ ", tr("Add a hero")));
  }
  const summary = heroSummary(army.hero, setup.opening?.heroes[side]?.figures);
  const dismiss = () => {
    drop(army, "hero");
    setup.pending.delete(`${id}-typed`);
  };
  const head = h(
    "div",
    { class: "line" },
    folder(setup, { id, title: summary }, h("b", {}, tr("Hero")), h("span", { class: "muted small" }, summary)),
    removeButton(setup, { id, name: tr("Hero"), next: id }, dismiss),
  );
  return h("div", { class: "hero" }, head, unfolded.has(id) && drawSheet(setup, side));
}

/**
 * @param {Setup} setup
 * @param {string} side
 */
function drawSheet(setup, side) {
  const [{ hero }, id, worked] = [setup.scenario[side], `${side}-hero`, setup.opening?.heroes[side]];
  const figure = (/** @type {string[]} */ [key, label]) =>
    field(label, numberBox(setup, hero, key, { id: `${id}-${key}`, placeholder: worked?.figures[key] ?? 0 }));
  const typed = typedBox(setup, { id: `${id}-typed`, placeholder: tr("attack 5, Offense 2, Haste") }, async (text) => {
    const stated = await ask("POST", "/typed/hero", { text });
    return () => put(setup.scenario[side], "hero", stated);
  });
  const schism = hero.communion || [hero.skills, worked?.skills].some((known) => known?.skill_faction_unfrozen);
  return h(
    "div",
    { class: "sheet" },
    drawSingle(setup, side, { key: "name", table: "heroes", label: tr("One of the game's heroes") }),
    h(
      "div",
      { class: "figures" },
      Object.entries(FIGURES).map(figure),
      schism && figure(["communion", tr("Communion")]),
    ),
    h("p", { class: "muted small" }, tr("Give the totals on the hero's screen. An empty box is worked out.")),
    Object.keys(LISTS).map((table) => drawList(setup, side, table)),
    drawSingle(setup, side, { key: "subclass", table: "subclasses", label: tr("Sub-class") }),
    h("div", { class: "field" }, h("label", { for: `${id}-typed` }, tr("Or type the whole hero")), typed),
  );
}

/**
 * @param {string} id
 * @param {string} label
 * @param {string} verb
 * @param {() => unknown} onclick
 */
function heading(id, label, verb, onclick) {
  const button = h("button", { id, class: "quiet add", "aria-label": `${label}: ${verb}`, onclick }, verb);
  return h("div", { class: "line" }, h("h4", { class: "grow" }, label), button);
}

/**
 * @param {Setup} setup
 * @param {string} side
 * @param {{key: string, table: string, label: string}} kind
 */
function drawSingle(setup, side, { key, table, label }) {
  const [{ hero }, id] = [setup.scenario[side], `${side}-hero-${key}`];
  const shown = hero[key] ?? (key === "subclass" && setup.opening?.heroes[side]?.subclass);
  if (!shown && !rowsOf(table).length) return null;
  const choose = async () => {
    const row = await pickInDialog(label, { table });
    if (row) setup.set(hero, key, row.id);
  };
  const button = { id, name: nameOf(table, shown), next: `${id}-add` };
  const remove = hero[key] && removeButton(setup, button, () => drop(hero, key));
  const line = shown && h("ul", {}, describedLine(setup, { id, table, key: shown }, remove));
  return h("div", {}, heading(`${id}-add`, label, tr("Choose…"), choose), line);
}

/**
 * @param {Setup} setup
 * @param {string} side
 * @param {string} table
 */
function drawList(setup, side, table) {
  const [{ hero }, flat] = [setup.scenario[side], UNLEVELLED.includes(table)];
  /** @type {Record<string, number>} */
  const own = flat
    ? Object.fromEntries((hero[table] ?? []).map((/** @type {string} */ key) => [key, 1]))
    : { ...hero[table] };
  const brought = hero.name && (table === "skills" || table === "spells") ? setup.opening?.heroes[side]?.[table] : {};
  if (!hero[table] && !rowsOf(table).length) return null;
  const next = `${side}-hero-${table}-add`;
  const write = (/** @type {Record<string, number>} */ levels) => {
    const keys = Object.keys(levels);
    put(hero, table, flat || !keys.length ? keys : levels);
  };
  const add = async () => {
    const tables = table === "artifacts" ? [table, "artifact_sets"] : table;
    const row = await pickInDialog(LISTS[table], { table: tables, only: ({ id }) => !(id in own) });
    const added = row ? (row.table === table ? [row.id] : row.parts[0]).filter((key) => !(key in own)) : [];
    setup.edit(() => write({ ...own, ...Object.fromEntries(added.map((key) => [key, 1])) }));
  };
  const line = (/** @type {[string, number]} */ [key, level]) => {
    const [id, name, top] = [`${side}-hero-${table}-${key}`, nameOf(table, key), rowOf(table, key)?.top ?? 0];
    const levels = numbers(1, Math.min(top, 99)).map((pair) => pair.map(String));
    const labelled = { id: `${id}-level`, "aria-label": tr("Level of {name}", { name }) };
    const { [key]: _, ...others } = own;
    return describedLine(
      setup,
      { id, table, key, level: top > 1 ? level : undefined },
      top > 1 &&
        dropDown(labelled, levels, String(level), (to) => setup.edit(() => write({ ...own, [key]: Number(to) }))),
      key in own ? removeButton(setup, { id, name, next }, () => write(others)) : h("span", { class: "sign" }),
    );
  };
  const lines = h("ul", {}, Object.entries({ ...brought, ...own }).map(line));
  return h("div", {}, heading(next, LISTS[table], tr("Add…"), add), lines);
}
