// Drawing one piece. The sides differ in shape as well as in colour: left is round, and right is square.
import { svg } from "../core/dom.js";
import { OUTLINE, placed } from "./geometry.js";

const NAME_WIDTH = 52;
const WIDE = /[\u2e80-\uffff]/;
/** @type {Record<string, string>} */
const GLYPHS = {
  wall: "M-22-12h44v24h-44zM-22 0h44M-8-12v12M8-12v12M0 0v12M-15 0v12M15 0v12",
  door: "M-22-12h44v24h-44zM-6 12v-14a6 6 0 0 1 12 0v14",
  gate: "M-18 14v-16a18 16 0 0 1 36 0v16zM-9-15v29M0-18v32M9-15v29M-18 2h36",
  tower: "M-13 14v-20h-4v-12h8v5h5v-5h8v5h5v-5h8v12h-4v20z",
  obstacle: "M-21 13l6-17 9-4 6-8 12 7 9 22zM-6-8l5 10-4 11M12-9l-5 12",
  trap: "M-18 14l6-14 6 14 6-20 6 20 6-14 6 14z",
  corpse: "M-9-9l18 18M9-9l-18 18",
};
/** @type {Record<string, string>} */
const ATTACKS = { shot: "M-4 4l8-8M-1-4h5v5", reach: "M-5 0h10M0-3l3 3-3 3M-4-3l3 3-3 3" };

/** @param {Api["Token"]} token */
export function drawToken(token) {
  const parts = token.kind === "stack" ? stack(token) : token.covers.map((hex) => thing(token, hex));
  return svg("g", { class: `token ${token.kind} ${token.side}`, "data-id": token.id }, parts);
}

/** @param {Hex} hex */
export function drawObstacle(hex) {
  const parts = [svg("polygon", { points: OUTLINE }), svg("path", { d: GLYPHS.obstacle })];
  return svg("g", { class: "token obstacle", transform: placed(hex) }, parts);
}

/**
 * @param {string} side
 * @param {number} size from the centre to the edge
 * @param {string} name its class
 */
export function shape(side, size, name) {
  const square = { x: -size, y: 2 - size, width: 2 * size, height: 2 * size - 4, rx: size / 3.5 };
  return side === "left" ? svg("circle", { class: name, r: size }) : svg("rect", { class: name, ...square });
}

/** @param {Api["Token"]} token */
function stack(token) {
  const signs = ["positive", "negative"].filter((sign) => token.statuses.some((status) => status.sign === sign));
  const count = brief(token.count);
  const width = 12 + 9 * count.length;
  return svg(
    "g",
    { transform: placed(token.at) },
    shape(token.side, 33, "ring"),
    shape(token.side, 28.5, "body"),
    svg("text", { class: "mark", y: -18.5 }, token.mark),
    name(token.name, -2),
    svg("rect", { class: "plate", x: -width / 2, y: 12.5, width, height: 17, rx: 5 }),
    svg("text", { class: "count", y: 21.5 }, count),
    ATTACKS[token.attack] && pip(-23, -21, "style", svg("path", { d: ATTACKS[token.attack] })),
    signs.map((sign, at) =>
      pip(
        23 + 5 * at,
        -21 + 15 * at,
        sign,
        svg("path", { d: sign === "positive" ? "M-4 3l4-7 4 7z" : "M-4-3l4 7 4-7z" }),
      ),
    ),
  );
}

/**
 * @param {number} x
 * @param {number} y
 * @param {string} kind
 * @param {Child} glyph
 */
function pip(x, y, kind, glyph) {
  return svg("g", { class: `pip ${kind}`, transform: `translate(${x} ${y})` }, svg("circle", { r: 7.5 }), glyph);
}

/**
 * @param {Api["Token"]} token
 * @param {Hex} hex
 */
function thing(token, hex) {
  const solid = token.kind !== "corpse" && token.kind !== "trap";
  const own = String(hex) === String(token.at);
  return svg(
    "g",
    { transform: placed(hex) },
    token.kind !== "corpse" && svg("polygon", { points: OUTLINE }),
    GLYPHS[token.kind] ? svg("path", { d: GLYPHS[token.kind] }) : name(token.name, -5),
    token.kind === "corpse" && svg("text", { class: "hp", y: 19 }, token.mark),
    solid && own && token.kind !== "obstacle" && svg("text", { class: "hp", y: 23 }, brief(token.hp ?? 0)),
  );
}

/**
 * On one line or two, squeezed if it must be.
 * @param {string} text
 * @param {number} y
 */
function name(text, y) {
  const lines = split(text);
  return lines.map((line, at) => {
    const fit = widthOf(line) > NAME_WIDTH ? { textLength: NAME_WIDTH, lengthAdjust: "spacingAndGlyphs" } : {};
    return svg("text", { class: "name", y: y + 12 * (at - (lines.length - 1) / 2) + 1, ...fit }, line);
  });
}

/** @param {string} text */
function split(text) {
  if (widthOf(text) <= NAME_WIDTH) return [text];
  const [parts, gap] = WIDE.test(text) ? [[...text], ""] : [text.split(" "), " "];
  const half = Math.floor(parts.length / 2);
  const lines = [parts.slice(0, half).join(gap), parts.slice(half).join(gap)].filter(Boolean);
  const most = WIDE.test(text) ? 6 : 13;
  return lines.map((line) => (line.length > most ? `${line.slice(0, most - 1)}…` : line));
}

/** @param {string} text */
function widthOf(text) {
  return [...text].reduce((width, letter) => width + (WIDE.test(letter) ? 11.5 : 6.6), 0);
}

/** @param {number} number */
function brief(number) {
  return number < 100_000 ? String(number) : new Intl.NumberFormat("en", { notation: "compact" }).format(number);
}
