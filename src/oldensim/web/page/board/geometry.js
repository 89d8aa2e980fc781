// Where hexes are drawn. Rows hold 12 and 13 hexes in turn, and even rows sit half a hex to the right.

export const ROWS = 11;
export const WIDTH = 64;
const RADIUS = WIDTH / Math.sqrt(3);
const MARGIN = 18;
export const VIEW_BOX = `${-MARGIN} ${-MARGIN} ${13 * WIDTH + MARGIN + 4} ${17 * RADIUS + MARGIN + 4}`;
export const OUTLINE = [0, 1, 2, 3, 4, 5]
  .map((corner) => (Math.PI / 3) * corner)
  .map((angle) => `${((RADIUS - 1) * Math.sin(angle)).toFixed(1)},${((RADIUS - 1) * Math.cos(angle)).toFixed(1)}`)
  .join(" ");

/** @param {number} row */
export function columnsIn(row) {
  return 12 + (row % 2);
}

/** @type {Hex[]} */
export const HEXES = Array.from({ length: ROWS }, (_, row) =>
  Array.from({ length: columnsIn(row) }, (_, column) => [column, row]),
).flat();

/** @param {Hex} hex */
export function centre([column, row]) {
  return { x: WIDTH * (column + 1 - (row % 2) / 2), y: RADIUS * (1 + 1.5 * row) };
}

/** @param {Hex} hex */
export function placed(hex) {
  const { x, y } = centre(hex);
  return `translate(${x} ${y.toFixed(1)})`;
}

/**
 * @param {Hex} hex
 * @param {{x: number, y: number}} point
 */
export function distanceTo(hex, point) {
  const { x, y } = centre(hex);
  return Math.hypot(x - point.x, y - point.y);
}

/** @param {{x: number, y: number}} point */
export function hexAt(point) {
  const nearest = HEXES.reduce((best, hex) => (distanceTo(hex, point) < distanceTo(best, point) ? hex : best));
  return distanceTo(nearest, point) <= RADIUS ? nearest : null;
}

/**
 * @param {Hex | null | undefined} a
 * @param {Hex | null | undefined} b
 */
export function same(a, b) {
  return Boolean(a && b && a[0] === b[0] && a[1] === b[1]);
}

/** @param {Hex} hex */
export function written([column, row]) {
  return `[${column}, ${row}]`;
}
