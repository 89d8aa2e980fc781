// The variants that the player keeps. A change follows the draft; a pinned fight stays as it was.
import { about } from "../core/about.js";
import { nameOf } from "../core/catalogue.js";
import { draft, SIDES } from "../core/draft.js";
import { remember, remembered } from "../core/settings.js";
import { sideName, tr } from "../core/speech.js";
import { alike, changed } from "./choices.js";
import { armyNames, counted } from "./fight.js";

export const MOST = 11;

/**
 * @typedef {{kind: "stack", side: string, at: number, was?: string, creature?: string, count?: number}
 *   | {kind: "hero", side: string, table: string, id: string, level: number}
 *   | {kind: "rules", rules: string}
 *   | {kind: "pinned", number: number, scenario: Json}} Change
 * @typedef {{change: Change, name: string, scenario: Json}} Variant
 */

/**
 * Those that still mean something for the draft.
 * @returns {Variant[]}
 */
export function variants() {
  return remembered("analyse.variants", []).flatMap((change) => applied(change, draft()) ?? []);
}

/** @param {Change} change */
export function addVariant(change) {
  keep([...without(change), change]);
}

/** @param {Change} change */
export function removeVariant(change) {
  keep(without(change));
}

/** @param {Change} unwanted */
function without(unwanted) {
  return variants()
    .map(({ change }) => change)
    .filter((change) => !alike(change, unwanted));
}

/** @param {Change[]} kept */
function keep(kept) {
  remember("analyse.variants", kept);
  changed();
}

/**
 * A hero's skills or artifacts, which a scenario may also give as a list.
 * @param {Json} hero
 * @param {string} table
 * @returns {Record<string, number>}
 */
export function levels(hero, table) {
  return Array.isArray(hero[table]) ? Object.fromEntries(hero[table].map((id) => [id, 1])) : { ...hero[table] };
}

/**
 * @param {Change} change
 * @param {Json} scenario a copy, which is changed
 * @returns {Variant | null}
 */
function applied(change, scenario) {
  if (change.kind === "pinned") {
    const said = { number: change.number, differences: differences(change.scenario, scenario) };
    return { change, scenario: change.scenario, name: tr("Pinned {number}: {differences}", said) };
  }
  if (change.kind === "rules") {
    if (change.rules === (scenario.rules ?? about.rules)) return null;
    return {
      change,
      scenario: { ...scenario, rules: change.rules },
      name: tr("Rule set {name}", { name: change.rules }),
    };
  }
  const army = scenario[change.side];
  const name = change.kind === "stack" ? restack(army?.stacks?.[change.at], change) : equip(army?.hero, change);
  return name ? { change, scenario, name: tr("{head}: {rest}", { head: sideName(change.side), rest: name }) } : null;
}

/**
 * What a pinned fight has that the draft has not, in a few words.
 * @param {Json} pinned
 * @param {Json} present
 */
function differences(pinned, present) {
  const parts = SIDES.flatMap((side) => {
    const [then, now] = [armyNames(pinned[side]), armyNames(present[side])];
    const others = then.filter((name) => !now.includes(name));
    const army = (others.length ? others : then).join(" · ");
    const hero = side === "left" ? tr("another left hero") : tr("another right hero");
    return [!alike(then, now) && `${sideName(side)} ${army}`, !alike(pinned[side]?.hero, present[side]?.hero) && hero];
  });
  return parts.filter(Boolean).join(" / ") || (alike(pinned, present) ? tr("the same as now") : tr("other details"));
}

/**
 * @param {Json} stack
 * @param {Change & {kind: "stack"}} change
 */
function restack(stack, { was, creature = was, count = stack?.count }) {
  if (!stack || stack.creature !== was) return null;
  const before = counted(stack);
  Object.assign(stack, { creature, count }, creature !== was && { stats: undefined, wounds: undefined });
  return counted(stack) !== before && `${before} → ${counted(stack)}`;
}

/**
 * @param {Json} hero
 * @param {Change & {kind: "hero"}} change
 */
function equip(hero, { table, id, level }) {
  if (!hero || (levels(hero, table)[id] ?? 0) === level) return null;
  hero[table] = Object.fromEntries(Object.entries({ ...levels(hero, table), [id]: level }).filter(([, kept]) => kept));
  const name = nameOf(table, id);
  return level ? tr("with {name}", { name: level > 1 ? `${name} ${level}` : name }) : tr("without {name}", { name });
}
