// From the rows of one action's form to its `seen`, as a scenario states it.

/** @typedef {Api["SheetRow"] & {entry: Json}} Row */

const VALUES = ["damage", "killed", "lucky", "unlucky", "range"];

/**
 * An entry names its packet, so it stays with it when a number changes the others. Luck is rolled before its
 * packet is known, so an unseen one from the same stack is held in place by an empty entry.
 * @param {Row[]} rows
 */
export function entriesOf(rows) {
  const stated = (/** @type {Row} */ { entry }) => Object.keys(entry).length > 0;
  return rows.flatMap((row, at) => {
    if (stated(row)) return [{ ...row.picks_out, ...row.entry }];
    const alike = (/** @type {Row} */ later) =>
      later.kind === "packet" && stated(later) && [undefined, row.picks_out.source].includes(later.picks_out.source);
    return row.picks_out.source && rows.slice(at + 1).some(alike) ? [{}] : [];
  });
}

/**
 * @param {Row} row
 * @param {Json} values one that is undefined is taken out
 */
export function enter(row, values) {
  const entry = JSON.parse(JSON.stringify({ ...row.entry, ...values }));
  row.entry = row.kind !== "packet" || values.target || VALUES.some((key) => key in entry) ? entry : {};
}

/**
 * A whole number as the game or a Chinese keyboard writes it.
 * @param {string} text
 * @returns {number | undefined} NaN if it is none, and undefined if it is empty
 */
export function wholeIn(text) {
  const digits = text
    .normalize("NFKC")
    .trim()
    .replace(/[,.'\s](?=\d{3}(\D|$))/g, "");
  return digits ? (/^\d{1,15}$/.test(digits) ? Number(digits) : Number.NaN) : undefined;
}
