// The panel beside the board, and the marks on it: what the action under the pointer would do.

import { fill, h } from "../core/dom.js";
import { tr } from "../core/speech.js";
import { drawForecast } from "../widgets/forecast.js";
import { drawAbility, drawCard } from "./card.js";

const PATIENCE_MS = 60;

export class Inspector {
  /**
   * @param {import("../board/board.js").BoardView} board
   * @param {import("./driver.js").Driver} driver
   */
  constructor(board, driver) {
    this.board = board;
    this.driver = driver;
    this.preview = h("div", { id: "preview", "aria-live": "polite" });
    this.card = h("div", { id: "card" });
    this.element = h("section", { class: "panel inspector", tabindex: 0 }, this.preview, this.card);
    /** @type {Map<string, Api["Forecast"]>} by action, for the present position */
    this.known = new Map();
    /** @type {Json} */
    this.action = null;
    /** @type {string | Api["Offer"] | null} */
    this.subject = null;
    /** @type {Json} the action that is marked while nothing else is */
    this.advised = null;
    this.asking = false;
    this.patience = 0;
  }

  /** For a new position. */
  reset() {
    this.known = new Map();
    this.subject = null;
    this.foresee(null);
    this.inspect(this.driver.showing.turn?.active ?? null);
  }

  /** @param {string | Api["Offer"] | null} subject the id of a piece or a side, or an offer */
  inspect(subject) {
    if (subject === this.subject && subject !== null) return;
    this.subject = subject;
    const card = subject && typeof subject === "object" ? drawAbility(subject) : drawCard(this.driver.showing, subject);
    fill(this.card, card || h("p", { class: "muted small" }, tr("Point at a stack or a hero to see its details.")));
  }

  /**
   * Only one request is in flight, so a pointer that sweeps the board waits for one preview and not for all.
   * @param {Json} action
   * @param {boolean} linger leave the last preview in the panel, for a pointer on its way there
   */
  async foresee(action, linger = false) {
    this.action = action;
    const forecast = this.known.get(JSON.stringify(action));
    const draw = () => {
      this.#mark(action, forecast);
      if (forecast || !(action || linger)) fill(this.preview, forecast && drawForecast(forecast));
      this.preview.classList.toggle("stale", Boolean(action && !forecast));
    };
    // A preview usually comes at once, and painting the route alone first would only delay it.
    clearTimeout(this.patience);
    if (action && !forecast) this.patience = setTimeout(draw, PATIENCE_MS);
    else draw();
    if (!action || forecast || this.asking) return;
    const { known } = this;
    this.asking = true;
    try {
      known.set(JSON.stringify(action), await this.driver.ask("POST", "/preview", action, { position: null }));
    } catch (error) {
      if (known === this.known && !this.driver.busy) throw error; // otherwise the position has passed
    } finally {
      this.asking = false;
    }
    if (this.action) this.foresee(this.action);
  }

  /**
   * @param {Json} action
   * @param {Api["Forecast"] | undefined} forecast
   */
  #mark(action, forecast) {
    const advised = !action && this.advised ? arrowsOf(this.board, this.advised) : [];
    this.board.route(
      action ? arrowsOf(this.board, action) : advised.map(({ hexes, kind }) => ({ hexes, kind: `${kind} advised` })),
    );
    this.board.shade("hit", forecast?.hexes ?? []);
    const labels = (forecast?.tolls ?? []).flatMap(({ id, group, creatures, hp, dies, friendly_fire }) => {
      const token = this.board.token(id);
      if (!token) return [];
      const whole = group !== "object" && creatures !== "0";
      const lost = (whole ? creatures : `(${hp})`).replace(/(\d)-/, "$1–");
      const gain = (whole ? creatures : hp).startsWith("+");
      const text = `${friendly_fire ? "⚠" : ""}${gain ? "" : "−"}${lost}${["", " †?", " †?", " †"][dies]}`;
      const at = (id === action.stack && action.path?.at(-1)) || token.at;
      return [{ at, text, kind: friendly_fire ? "fire" : gain ? "gain" : "loss" }];
    });
    const target = forecast?.unknown && this.board.token(action.stack);
    const doubt =
      target && !labels.some(({ at }) => at === target.at) ? [{ at: target.at, text: "?", kind: "unknown" }] : [];
    const best = action ? undefined : (this.board.token(this.advised?.target)?.at ?? this.advised?.at);
    this.board.label([...labels, ...doubt, ...(best ? [{ at: best, text: "★", kind: "advised" }] : [])]);
  }
}

/**
 * The walk, and then the blow.
 * @param {import("../board/board.js").BoardView} board
 * @param {Json} action
 */
export function arrowsOf(board, action) {
  const actor = board.token(action.stack);
  if (!actor) return [];
  const walk = [actor.at, ...(action.path ?? (action.to ? [action.to] : []))];
  const target = board.token(action.target);
  const strike = target && target !== actor ? [walk[walk.length - 1], target.at] : [];
  return [
    { hexes: walk, kind: "walk" },
    { hexes: strike, kind: "strike" },
  ];
}
