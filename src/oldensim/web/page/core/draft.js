// The scenario being set up, which the other screens play, analyse and compare. It has a scenario file's shape.
import { remember, remembered } from "./settings.js";

export const SIDES = ["left", "right"];

/** @returns {Json} a copy, or null before the first visit to the set-up */
export function draft() {
  return remembered("draft", null);
}

/** @param {Json} scenario */
export function keepDraft(scenario) {
  remember("draft", scenario);
}
