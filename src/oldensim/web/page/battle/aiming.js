// Pointing an offer at the board. The server lists the aims; this only finds the one under the pointer.
import { distanceTo, same, WIDTH } from "../board/geometry.js";

export const USUAL = "usual";

/**
 * @typedef {object} Listener
 * @property {(key: string, picks: Hex[]) => Promise<Api["Aims"]>} fetch
 * @property {(aim: Api["Aim"] | null) => unknown} aimed the aim under the pointer has changed
 * @property {(action: Json) => unknown} play
 * @property {() => unknown} changed the offer or the picks have
 */

export class Aiming {
  /**
   * Give the board's `point` and `pick` to this object's.
   * @param {import("../board/board.js").BoardView} board
   * @param {Listener} listener
   */
  constructor(board, listener) {
    this.board = board;
    this.listener = listener;
    /** @type {Api["Offer"][]} */
    this.offers = [];
    /** @type {Api["Offer"] | null} */
    this.offer = null;
    /** @type {Api["Aims"] | null} */
    this.aims = null;
    /** @type {Api["Aim"] | null} */
    this.aim = null;
    /** @type {Hex[]} */
    this.picks = [];
    /** @type {[Hex | null, import("../board/board.js").Point | null]} */
    this.pointer = [null, null];
    this.asked = 0;
    this.failed = false; // to fetch the aims, so pointing asks again
  }

  /**
   * For a new position. With no offers, nothing can be aimed.
   * @param {Api["Offer"][]} offers
   */
  begin(offers) {
    this.offers = offers;
    return this.cancel();
  }

  /** Back to moving and attacking. */
  cancel() {
    return this.#load(this.offers.find((offer) => offer.key === USUAL) ?? null, []);
  }

  /** @param {Api["Offer"]} offer */
  choose(offer) {
    if (offer.refusal) return;
    if (offer.action) return this.listener.play(offer.action);
    return offer === this.offer ? this.cancel() : this.#load(offer, []);
  }

  /**
   * @param {Api["Offer"] | null} offer
   * @param {Hex[]} picks
   */
  async #load(offer, picks) {
    const asked = ++this.asked;
    Object.assign(this, { offer, picks, aims: null, failed: false });
    this.#show();
    if (!offer) return;
    const aims = await this.listener.fetch(offer.key, picks).catch((error) => {
      if (asked !== this.asked) return null; // the position has passed
      this.failed = true;
      throw error;
    });
    if (!aims || asked !== this.asked) return;
    if (aims.finish && !aims.aims.length) return void this.listener.play(aims.finish);
    this.aims = aims;
    this.#show();
  }

  #show() {
    const hexes = [...new Map(this.aims?.aims.map(({ at }) => [String(at), at])).values()];
    const taken = (/** @type {Hex} */ hex) => ![undefined, "trap"].includes(this.board.tokenAt(hex)?.kind);
    const aimsAtPiece = (/** @type {Hex} */ hex) => taken(hex) && !this.#at(hex)[0].action.to;
    this.board.shade(
      "reach",
      hexes.filter((hex) => !aimsAtPiece(hex)),
    );
    this.board.shade("target", hexes.filter(aimsAtPiece));
    const placed = this.board.token(this.offer?.stack ?? null);
    this.board.shade("picked", placed ? [placed.at] : this.picks);
    this.listener.changed();
    this.point(...this.pointer);
  }

  /** @param {Hex | null} hex */
  #at(hex) {
    return this.aims?.aims.filter((aim) => same(aim.at, hex)) ?? [];
  }

  /**
   * Of several ways to strike, the one from the pointer's side of the target; from its middle, the shortest.
   * @param {Hex | null} hex
   * @param {import("../board/board.js").Point | null} point
   */
  point(hex, point) {
    const again = this.failed && hex && !same(hex, this.pointer[0]);
    this.pointer = [hex, point];
    if (again) return void this.#load(this.offer, this.picks);
    const outer = hex && point && distanceTo(hex, point) > WIDTH / 6;
    const effort = (/** @type {Api["Aim"]} */ { origin, action }) =>
      outer && origin ? distanceTo(origin, point) : /** @type {Hex[]} */ (action.path ?? []).length;
    this.#aim(this.#at(hex).toSorted((a, b) => effort(a) - effort(b))[0] ?? null);
  }

  /** @param {Api["Aim"] | null} aim */
  #aim(aim) {
    if (aim === this.aim) return;
    this.aim = aim;
    this.board.element.classList.toggle("aimed", aim !== null);
    this.board.shade("origin", aim?.origin ? [aim.origin] : []);
    this.listener.aimed(aim);
  }

  /**
   * @param {Hex} hex
   * @param {import("../board/board.js").Point | null} point
   * @returns {boolean} whether the hex meant anything
   */
  pick(hex, point) {
    if (this.failed) this.#load(this.offer, this.picks);
    if (point || !same(this.aim?.at, hex)) this.point(hex, point);
    const { aim, offer } = this;
    const placing = this.placing(this.board.tokenAt(hex));
    if (aim?.more) this.#load(offer, [...this.picks, hex]);
    else if (aim) this.listener.play(aim.action);
    else if (placing) this.choose(placing);
    return Boolean(aim || placing);
  }

  /**
   * The offer that places this stack in the tactics phase.
   * @param {Api["Token"] | undefined} token
   */
  placing(token) {
    return token && this.offers.find((offer) => offer.stack === token.id);
  }

  /** For the keyboard: the next hex to strike from. */
  nextOrigin() {
    const ways = this.#at(this.aim?.at ?? null);
    if (this.aim) this.#aim(ways[(ways.indexOf(this.aim) + 1) % ways.length]);
  }

  /** For the keyboard: the next piece that can be aimed at, or placed. */
  nextTarget() {
    if (this.failed) this.#load(this.offer, this.picks);
    const fits = (/** @type {Api["Token"]} */ token) => this.#at(token.at).length > 0 || this.placing(token);
    const targets = this.board.board.tokens.filter((token) => token.kind !== "trap" && fits(token));
    const next = targets[(targets.findIndex(({ at }) => same(at, this.board.cursor)) + 1) % targets.length];
    this.board.svg.focus({ preventScroll: true });
    if (next) this.board.pointAt(next.at);
  }
}
