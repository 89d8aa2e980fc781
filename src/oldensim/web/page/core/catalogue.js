// All that a scenario can name, asked for once. A table is called as in a pack: "creatures", "spells", "sites"...
import { ask } from "./api.js";

/** @type {Api["Catalogue"]} */
const catalogue = await ask("GET", "/catalogue");
/** @type {Map<string, Promise<Api["Prose"][]>>} */
const descriptions = new Map();

/** @param {string} table */
export function rowsOf(table) {
  return catalogue.tables[table] ?? [];
}

/**
 * @param {string} table
 * @param {string | undefined} id
 */
export function rowOf(table, id) {
  return rowsOf(table).find((row) => row.id === id);
}

/**
 * The id itself if this content lacks it.
 * @param {string} table
 * @param {string} id
 */
export function nameOf(table, id) {
  return rowOf(table, id)?.name ?? id;
}

/**
 * The names of a table's factions or schools, by id.
 * @param {string} table
 */
export function groupsOf(table) {
  return catalogue.groups[table] ?? {};
}

/**
 * What a row does, for `prose`.
 * @param {string} table
 * @param {string} id
 * @param {number} [level] by default, all
 * @returns {Promise<Api["Prose"][]>}
 */
export function describe(table, id, level) {
  const key = `${table}/${id}/${level}`;
  const path = `/catalogue/${table}/${encodeURIComponent(id)}`;
  const asked = descriptions.get(key) ?? ask("GET", path, undefined, { query: { level } });
  descriptions.set(key, asked);
  asked.catch(() => descriptions.delete(key));
  return asked;
}

/** @param {Json} stack */
export function stackName(stack) {
  return stack.creature ? nameOf("creatures", stack.creature) : (stack.id ?? nameOf("creatures", "plain"));
}
