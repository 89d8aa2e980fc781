// What the player has chosen on this screen. The browser remembers it.

import { about } from "../core/about.js";
import { dropDown, field } from "../core/dom.js";
import { SIDES } from "../core/draft.js";
import { remember, remembered } from "../core/settings.js";
import { tr } from "../core/speech.js";
import { figure } from "../core/writing.js";

/** Hears "change" when a choice, a variant or the draft has changed. */
export const changes = new EventTarget();

/**
 * @param {unknown} one
 * @param {unknown} other
 */
export function alike(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}

export function changed() {
  changes.dispatchEvent(new Event("change"));
}

/**
 * @param {string} key
 * @param {string} usual
 */
export function chosen(key, usual = "") {
  return remembered(`analyse.${key}`, usual);
}

/**
 * @param {string} key
 * @param {string} label
 * @param {string[][]} options
 */
export function choice(key, label, options) {
  const choose = (/** @type {string} */ value) => {
    remember(`analyse.${key}`, value);
    changed();
  };
  return field(label, dropDown({ id: `analyse-${key}` }, options, chosen(key), choose));
}

/** One that this server lacks is left to the server. */
export function agents() {
  const [left, right] = SIDES.map((side) => (Object.hasOwn(about.agents, chosen(side)) && chosen(side)) || null);
  return { left, right };
}

/**
 * Each length is so many "battles" or "seconds".
 * @param {string} key
 * @param {string} usual what no length means
 * @param {number[]} battles
 * @param {number[]} minutes
 */
export function lengthChoice(key, usual, battles, minutes) {
  return choice(key, tr("Length"), [
    ["", usual],
    ...battles.map((count) => [`battles ${count}`, tr("{count} battles", { count: figure(count) })]),
    ...minutes.map((count) => [`seconds ${60 * count}`, tr("{count} min", { count })]),
  ]);
}

export function simulationLengthChoice() {
  return lengthChoice("length", tr("Up to 30 seconds"), [100, 1000, 10_000, 100_000], [5]);
}

/** Longer than the command's, as the figures can be read while they settle. 10,000 battles give ±1%. */
export function simulationLength() {
  return chosen("length") ? length("length") : { battles: 10_000, seconds: 30 };
}

/** @param {string} key */
export function length(key) {
  const [unit, amount] = chosen(key).split(" ");
  return unit ? { [unit]: Number(amount) } : {};
}
