// Numbers and lists, as every screen writes them.
import { tr } from "./speech.js";

/**
 * Only what never or always happened reads 0% or 100%.
 * @param {number} share
 */
export function percent(share, digits = 1) {
  const [value, least] = [100 * share, 10 ** -digits];
  if (value > 0 && value < least) return `<${least}%`;
  return value < 100 && value > 100 - least ? `>${100 - least}%` : `${Number(value.toFixed(digits))}%`;
}

/**
 * @param {number} value
 * @param {number} digits
 */
export function figure(value, digits = 0) {
  return value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

/** @param {number | number[]} count one, or a range */
export function span(count) {
  return [...new Set([count].flat())].map((end) => figure(end)).join("-");
}

/**
 * @param {Api["Estimate"]} estimate
 * @param {(value: number) => string} write
 */
export function interval({ low, high }, write = percent) {
  return tr("{low} to {high}", { low: write(low), high: write(high) });
}

/** @param {Child[]} parts */
export function dotted(parts) {
  return parts.filter(Boolean).join(" · ");
}

/** @param {number} amount */
export function inGold(amount) {
  return tr("{gold} gold", { gold: figure(amount) });
}

/** @param {string} label of content, which is in English as a record has it */
export function contentName(label) {
  return label.replace(/^game (\S+)/, (_, version) => tr("game {version}", { version }));
}
