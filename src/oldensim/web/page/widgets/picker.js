// Finding a row of the catalogue: type to search, arrow keys to move, Enter to pick. Inline, or in a dialog.

import { describe, groupsOf, rowsOf } from "../core/catalogue.js";
import { fill, h } from "../core/dom.js";
import { tr } from "../core/speech.js";
import { dotted, inGold } from "../core/writing.js";
import { openDialog } from "./dialog.js";
import { prose } from "./prose.js";

/** @type {Record<string, number>} */
const STEPS = { ArrowDown: 1, ArrowUp: -1, PageDown: 8, PageUp: -8 };
let made = 0;

/**
 * @typedef {Api["CatalogueRow"] & {table: string}} Picked
 * @typedef {object} Choices
 * @property {string | string[]} table one, or several that are listed in turn
 * @property {string} [id] of the search box
 * @property {string} [label] of the search box
 * @property {(row: Picked) => boolean} [only]
 * @property {boolean} [described] whether the row under the cursor is described beside the list
 */

/**
 * @param {Choices} choices
 * @param {(row: Picked) => unknown} pick
 */
export function picker({ table, id = `picker-${++made}`, label = tr("Search by name"), only, described }, pick) {
  const tables = [table].flat();
  const all = tables.flatMap((each) => rowsOf(each).map((row) => ({ ...row, table: each })));
  const rows = all.filter(only ?? Boolean).map((row) => ({ row, words: row.words.map(folded) }));
  const wanted = { group: "", tier: "" };
  let [shown, at] = [rows.map(({ row }) => row), 0];

  const list = h("ul", { id: `${id}-list`, role: "listbox", "aria-label": label, tabindex: -1 });
  const [filters, about] = [h("div", { class: "filters" }), h("div", { class: "about", tabindex: 0 })];
  const roles = { role: "combobox", "aria-expanded": "true", "aria-controls": list.id, "aria-label": label };
  const typing = { id, placeholder: label, autocomplete: "off", maxlength: 100, oninput: search, onkeydown: press };
  const input = h("input", { ...roles, ...typing, autofocus: Boolean(described) });

  function search() {
    const text = folded(input.value);
    const fit = (/** @type {typeof rows[0]} */ { row, words }) => {
      const tests = [words[0] === text, words[0].startsWith(text), words.includes(text), words[0].includes(text)];
      return [...tests, words.some((word) => word.includes(text)) || row.id === input.value.trim()].indexOf(true);
    };
    shown = rows
      .filter(({ row }) => ["", row.group].includes(wanted.group) && ["", String(row.tier)].includes(wanted.tier))
      .map((each) => ({ row: each.row, rank: fit(each) }))
      .filter(({ rank }) => rank >= 0)
      .toSorted((a, b) => a.rank - b.rank)
      .map(({ row }) => row);
    fill(list, shown.length ? shown.map(option) : h("li", { class: "muted" }, tr("Nothing fits.")));
    fill(filters, toggles("group", Object.entries(groupsOf(tables[0]))), toggles("tier", tiers()));
    list.scrollTop = 0;
    point(0);
  }

  function tiers() {
    const found = [...new Set(rows.map(({ row }) => row.tier))].filter(Boolean).toSorted((a, b) => a - b);
    return found.map((tier) => [String(tier), tr("Tier {tier}", { tier })]);
  }

  /**
   * @param {"group" | "tier"} key
   * @param {string[][]} values
   */
  function toggles(key, values) {
    const one = (/** @type {string[]} */ [value, name]) => {
      const onclick = (/** @type {MouseEvent} */ event) => {
        wanted[key] = wanted[key] === value ? "" : value;
        search();
        if (event.detail) input.focus();
      };
      return h("button", { id: `${id}-${key}-${value}`, "aria-pressed": `${wanted[key] === value}`, onclick }, name);
    };
    const had = values.filter(([value]) => rows.some(({ row }) => String(row[key]) === value));
    return had.length > 1 && h("div", { class: "row" }, had.map(one));
  }

  /**
   * @param {Picked} row
   * @param {number} index
   */
  function option(row, index) {
    const onmousemove = (/** @type {MouseEvent} */ event) =>
      index !== at && (event.movementX || event.movementY) && point(index);
    const onclick = () => {
      point(index); // a finger has not moved over it
      take(row);
    };
    const state = { "aria-disabled": Boolean(row.refusal) && "true", title: row.refusal ?? row.id, "data-id": row.id };
    return h(
      "li",
      { id: `${id}-${index}`, role: "option", ...state, onmousemove, onclick },
      h("span", {}, row.name),
      h("span", { class: "muted small" }, row.refusal ? tr("Cannot be played") : note(row)),
    );
  }

  /** @param {number} index */
  async function point(index) {
    list.children[at]?.removeAttribute("aria-selected");
    at = Math.max(0, Math.min(shown.length - 1, index));
    const row = shown[at];
    if (row) list.children[at].setAttribute("aria-selected", "true");
    input.setAttribute("aria-activedescendant", row ? `${id}-${at}` : "");
    const lines = described && row ? await describe(row.table, row.id) : [];
    if (row !== shown[at]) return;
    fill(about, row && [h("h3", {}, row.name), row.refusal && h("p", { class: "fault" }, row.refusal)], prose(lines));
  }

  /** @param {Picked | undefined} row */
  function take(row) {
    if (row && !row.refusal) pick(row);
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    if (event.isComposing || !(STEPS[event.key] || event.key === "Enter")) return;
    event.preventDefault();
    if (event.key === "Enter") return take(shown[at]);
    point(at + STEPS[event.key]);
    list.children[at].scrollIntoView({ block: "nearest" });
  }

  search();
  return h("div", { class: "picker" }, input, filters, h("div", { class: "found" }, list, described && about));
}

/**
 * @param {string} title
 * @param {Choices} choices
 * @returns {Promise<Picked | null>} null if it is closed with no pick
 */
export function pickInDialog(title, choices) {
  return new Promise((resolve) => {
    const content = picker({ id: "pick", described: true, ...choices }, (row) => {
      dialog.close();
      dialog.remove();
      resolve(row);
    });
    const dialog = openDialog(title, content);
    dialog.addEventListener("close", () => resolve(null));
  });
}

/**
 * Namesakes are numbered.
 * @param {Picked} row
 */
function note({ table, id, name, group, tier, gold }) {
  const set = table === "artifact_sets" && tr("Whole set");
  const parts = [set, groupsOf(table)[group], tier && tr("Tier {tier}", { tier }), gold && inGold(gold)];
  const namesakes = rowsOf(table).filter((other) => other.name === name && other.group === group);
  const number = 1 + namesakes.findIndex((other) => other.id === id);
  return dotted([...parts, number > 1 && tr("version {number}", { number })]);
}

/** @param {string} text */
function folded(text) {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}
