// The page's own words, from the same catalogue as the server's.
import { remembered } from "./settings.js";

/** @type {string} */
export const language = remembered("language", navigator.language.startsWith("zh") ? "zh" : "en");
/** @type {Map<string, string>} */
const words = new Map(language === "zh" ? Object.entries(await (await fetch("/api/words/zh")).json()) : []);

/**
 * The text, translated, with its {fields} filled in. Give it one literal.
 * @param {string} text
 * @param {Record<string, string | number>} values
 */
export function tr(text, values = {}) {
  const said = words.get(text) ?? text.replace(/^.*::/, "");
  return said.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** @param {string} side */
export function sideName(side) {
  return side === "left" ? tr("Left") : tr("Right");
}
