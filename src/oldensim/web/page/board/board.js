// The board: what is drawn on it, and pointing at it with a mouse, a finger or the keyboard. It knows no rule.
import { fill, h, svg } from "../core/dom.js";
import { tr } from "../core/speech.js";
import { centre, columnsIn, HEXES, hexAt, OUTLINE, placed, ROWS, same, VIEW_BOX, written } from "./geometry.js";
import { drawObstacle, drawToken } from "./tokens.js";

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const DRAG_FROM = 8;

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {object} Handlers
 * @property {(hex: Hex | null, point: Point | null) => unknown} [point] the keyboard gives no point
 * @property {(hex: Hex, point: Point | null) => unknown} [pick]
 * @property {(token: Api["Token"]) => boolean} [draggable]
 * @property {(token: Api["Token"], hex: Hex) => unknown} [drop]
 */

export class BoardView {
  /** @param {Handlers} handlers none for a board that is only looked at */
  constructor(handlers = {}) {
    this.handlers = handlers;
    /** @type {Api["Board"]} */
    this.board = { obstacles: [], tokens: [] };
    /** @type {Hex} */
    this.cursor = [6, 5];
    /** @type {Map<string, SVGGElement>} */
    this.shades = new Map();
    this.shading = svg("g");
    this.pieces = svg("g");
    this.routes = svg("g", { class: "route" });
    this.labels = svg("g");
    this.effects = svg("g", { class: "effects" });
    this.ring = svg("polygon", { class: "cursor", points: OUTLINE, transform: placed(this.cursor) });
    this.spoken = h("div", { class: "unseen", "aria-live": "polite" });
    const used = Boolean(handlers.point || handlers.pick);
    const label = used ? tr("The board. Arrow keys move the cursor, and Enter picks its hex.") : tr("The board");
    this.svg = svg(
      "svg",
      { viewBox: VIEW_BOX, role: used ? "application" : "img", "aria-label": label, tabindex: used && 0 },
      ground(),
      [this.shading, this.pieces, this.routes, this.ring, this.labels, this.effects],
    );
    this.element = h("div", { class: "board" }, this.svg, this.spoken);
    if (used) this.#listen();
  }

  /**
   * @param {Api["Board"]} board
   * @param {string | null} active the id of the token to ring
   */
  draw(board, active = null) {
    this.board = board;
    const layer = (/** @type {Api["Token"]} */ token) =>
      ["trap", "corpse"].includes(token.kind) ? 0 : token.mark ? 2 : 1;
    const tokens = board.tokens.toSorted((a, b) => layer(a) - layer(b));
    fill(this.pieces, board.obstacles.map(drawObstacle), tokens.map(drawToken));
    if (active) this.drawn(active)?.classList.add("active");
  }

  /** @param {string} id */
  drawn(id) {
    return [...this.pieces.children].find((element) => element.getAttribute("data-id") === id);
  }

  /** @param {string | null} id */
  token(id) {
    return this.board.tokens.find((token) => token.id === id);
  }

  /**
   * The stack on a hex, or else whatever is there.
   * @param {Hex | null} hex
   */
  tokenAt(hex) {
    const there = this.board.tokens.filter((token) => token.covers.some((each) => same(each, hex)));
    return there.find((token) => token.kind === "stack") ?? there.at(-1);
  }

  /**
   * Shades these hexes in place of the earlier ones of that kind: "reach", "target", "hit", "origin" or "picked".
   * @param {string} kind
   * @param {Hex[]} hexes
   */
  shade(kind, hexes) {
    const group = this.shades.get(kind) ?? this.shading.appendChild(svg("g", { class: `shade ${kind}` }));
    this.shades.set(kind, group);
    const dotted = kind === "reach";
    const one = (/** @type {Hex} */ hex) =>
      svg("g", { transform: placed(hex) }, svg("polygon", { points: OUTLINE }), dotted && svg("circle", { r: 3.5 }));
    fill(group, hexes.map(one));
  }

  /**
   * Arrows, each along its hexes.
   * @param {{hexes: Hex[], kind: string}[]} arrows the kind is "walk" or "strike", and may end in " advised"
   */
  route(arrows) {
    fill(
      this.routes,
      arrows.filter(({ hexes }) => hexes.length > 1).map(({ hexes, kind }) => arrow(hexes, kind)),
    );
  }

  /** @param {{at: Hex, text: string, kind: string}[]} labels the kind is "loss", "fire", "gain", "unknown" or "advised" */
  label(labels) {
    const one = (/** @type {typeof labels[0]} */ { at, text, kind }) => {
      const width = 12 + 8.5 * text.length;
      const plate = svg("rect", { x: -width / 2, y: -45, width, height: 20, rx: 10 });
      return svg("g", { class: `label ${kind}`, transform: placed(at) }, plate, svg("text", { y: -34.5 }, text));
    };
    fill(this.labels, labels.map(one));
  }

  /**
   * Puts the keyboard's cursor on a hex.
   * @param {Hex} hex
   */
  moveCursor(hex) {
    this.cursor = hex;
    this.ring.setAttribute("transform", placed(hex));
  }

  /**
   * As the arrow keys do.
   * @param {Hex} hex
   */
  pointAt(hex) {
    this.moveCursor(hex);
    this.element.classList.add("keyed");
    const token = this.tokenAt(hex);
    this.spoken.textContent = [written(hex), token?.mark && token.count, token?.name, token?.mark].join(" ");
    this.handlers.point?.(hex, null);
  }

  #listen() {
    const { svg: surface, handlers } = this;
    /** @type {{token: Api["Token"], from: Point, moved: boolean} | null} */
    let drag = null;
    const where = (/** @type {PointerEvent} */ event) =>
      new DOMPoint(event.clientX, event.clientY).matrixTransform(surface.getScreenCTM()?.inverse());
    const carry = (/** @type {string} */ transform) => {
      if (drag) this.drawn(drag.token.id)?.setAttribute("transform", transform);
    };
    surface.addEventListener("pointerdown", (event) => {
      const token = this.tokenAt(hexAt(where(event)));
      drag = token && !event.button && handlers.draggable?.(token) ? { token, from: where(event), moved: false } : null;
      if (drag) surface.setPointerCapture(event.pointerId);
    });
    surface.addEventListener("pointermove", (event) => {
      const point = where(event);
      this.element.classList.remove("keyed");
      if (drag) drag.moved ||= Math.hypot(point.x - drag.from.x, point.y - drag.from.y) > DRAG_FROM;
      if (drag?.moved) carry(`translate(${point.x - drag.from.x} ${point.y - drag.from.y})`);
      handlers.point?.(hexAt(point), point);
    });
    surface.addEventListener("pointerup", (event) => {
      const [point, dragged] = [where(event), drag?.moved ? drag.token : null];
      const hex = hexAt(point);
      carry("");
      drag = null;
      if (!hex || event.button) return;
      this.moveCursor(hex);
      if (dragged) handlers.drop?.(dragged, hex);
      else handlers.pick?.(hex, point);
    });
    surface.addEventListener("pointerleave", () => handlers.point?.(null, null));
    surface.addEventListener("keydown", (event) => {
      const step = ARROWS[event.key];
      if (event.altKey || event.ctrlKey || event.metaKey || !(step || event.key === "Enter")) return;
      event.preventDefault();
      event.stopPropagation();
      if (!step) return void handlers.pick?.(this.cursor, null);
      const row = Math.max(0, Math.min(ROWS - 1, this.cursor[1] + step[1]));
      this.pointAt([Math.max(0, Math.min(columnsIn(row) - 1, this.cursor[0] + step[0])), row]);
    });
  }
}

function ground() {
  const hexes = HEXES.map((hex) =>
    svg("polygon", { points: OUTLINE, transform: placed(hex), "data-hex": String(hex) }),
  );
  const columns = HEXES.filter(([, row]) => row === 0).map((hex) => svg("text", { x: centre(hex).x, y: -9 }, hex[0]));
  const rows = HEXES.filter(([column]) => column === 0).map((hex) => svg("text", { x: -9, y: centre(hex).y }, hex[1]));
  return svg("g", { class: "ground" }, hexes, columns, rows);
}

/**
 * It starts at the edge of the first token, and a strike stops at the edge of the last.
 * @param {Hex[]} hexes
 * @param {string} kind
 */
function arrow(hexes, kind) {
  const points = hexes.map(centre);
  const towards = (/** @type {Point} */ from, /** @type {Point} */ to, /** @type {number} */ length) => {
    const share = length / (Math.hypot(to.x - from.x, to.y - from.y) || 1);
    return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
  };
  const [before, last] = points.slice(-2);
  const end = towards(last, before, kind.startsWith("strike") ? 34 : 8);
  const line = [towards(points[0], points[1], kind.startsWith("strike") ? 8 : 28), ...points.slice(1, -1), end];
  const turn = (Math.atan2(last.y - before.y, last.x - before.x) * 180) / Math.PI;
  return svg(
    "g",
    { class: kind },
    svg("polyline", { points: line.map(({ x, y }) => `${x},${y}`).join(" ") }),
    svg("path", { d: "M-3-9L13 0L-3 9z", transform: `translate(${end.x} ${end.y}) rotate(${turn})` }),
  );
}
