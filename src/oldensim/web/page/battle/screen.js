// A battle: playing it, watching it, and going through it again.
import { BoardView } from "../board/board.js";
import { ask, Refusal } from "../core/api.js";
import { fill, h, refill } from "../core/dom.js";
import { bindKeys } from "../core/keys.js";
import { notify } from "../core/notices.js";
import { sideName, tr } from "../core/speech.js";
import { Adviser } from "./advice.js";
import { Aiming } from "./aiming.js";
import { after, animate, figureOf, isStop } from "./animation.js";
import { drawCamp, drawQueue } from "./camps.js";
import { covers, drawDetails, drawHelp, pace } from "./details.js";
import { Driver } from "./driver.js";
import { Inspector } from "./inspector.js";
import { Log } from "./log.js";
import { drawOffers, offerKeys } from "./offers.js";

/** @type {Mount} */
export async function mount(root, id, signal) {
  try {
    new Stage(root, await ask("GET", `/battles/${encodeURIComponent(id)}`, undefined, { signal }), signal);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    notify(error.message, true);
    location.replace("#/battles");
  }
}

class Stage {
  /**
   * @param {HTMLElement} root
   * @param {Api["Showing"]} showing
   * @param {AbortSignal} signal
   */
  constructor(root, showing, signal) {
    const driver = new Driver(showing, this, signal);
    /** @type {BoardView} */
    const board = new BoardView({
      point: (hex, point) => this.#point(hex, point),
      pick: (hex, point) => (driver.busy ? this.hurry() : this.aiming.pick(hex, point) || this.#pin(hex)),
      draggable: (token) => this.#takeUp(token),
      drop: (_, hex) => this.aiming.pick(hex, null),
    });
    this.root = root;
    this.driver = driver;
    this.board = board;
    this.inspector = new Inspector(board, driver);
    /** @type {Aiming} */
    this.aiming = new Aiming(board, {
      fetch: (key, picks) => driver.ask("POST", "/aims", { key, picks }),
      aimed: (aim) => this.inspector.foresee(aim?.whole ? aim.action : null, this.aiming.pointer[0] === null),
      play: (action) => driver.play(action),
      changed: () => this.#drawActions(),
    });
    this.adviser = new Adviser(driver, this.inspector);
    this.log = new Log(driver);
    this.camps = h("div", { class: "camps" });
    this.queue = h("div", { id: "queue", class: "queue", role: "group", "aria-label": tr("Turn order") });
    this.status = h("p", { id: "status", class: "status", "aria-live": "polite" });
    this.tools = h("div", { class: "row" });
    this.actions = h("div", { id: "actions", class: "actions" });
    this.details = h("section", { class: "panel details" });
    /** @type {string | null} the piece whose card stays when the pointer is on nothing */
    this.pinned = null;
    /** @type {Api["Showing"] | null} the position that the offers and cards are for */
    this.settled = null;
    this.performing = false;
    this.hurried = false;

    board.svg.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      this.#pin(this.aiming.pointer[0]);
    });
    bindKeys(() => this.#keys(), signal);
    root.append(
      h(
        "div",
        { class: "field-of-battle" },
        this.camps,
        this.queue,
        board.element,
        h("div", { class: "prompt" }, this.status, this.tools),
        this.actions,
      ),
      h("div", { class: "column ahead" }, this.adviser.element, this.inspector.element),
      h("div", { class: "column behind" }, this.log.element, this.details),
      drawHelp(),
    );
    driver.run(driver.mode);
  }

  #keys() {
    const { driver } = this;
    const [back, on] = [() => driver.stepAction(-1), () => driver.stepAction(1)];
    return {
      ...offerKeys(this.aiming),
      ...{ "[": back, "]": on, arrowleft: back, arrowright: on },
      ...{ ",": () => driver.stepPacket(-1), ".": () => driver.stepPacket(1) },
      ...{ home: () => driver.goTo(0), end: () => driver.goTo(driver.showing.last) },
      " ": () => driver.togglePlaying(),
      u: () => driver.undo(),
      a: () => document.getElementById("advise")?.click(),
      "?": () => document.getElementById("help")?.togglePopover(),
    };
  }

  /**
   * @param {Hex | null} hex
   * @param {import("../board/board.js").Point | null} point
   */
  #point(hex, point) {
    this.aiming.point(hex, point);
    const { offer } = this.aiming;
    const usual = this.pinned ?? (offer?.about.length ? offer : (this.driver.showing.turn?.active ?? null));
    this.inspector.inspect(this.board.tokenAt(hex)?.id ?? usual);
  }

  /** @param {Hex | null} hex */
  #pin(hex) {
    this.pinned = this.board.tokenAt(hex)?.id ?? null;
  }

  /**
   * In the tactics phase a stack can be dragged.
   * @param {Api["Token"]} token
   */
  #takeUp(token) {
    const offer = this.aiming.placing(token);
    if (offer && offer !== this.aiming.offer) this.aiming.choose(offer);
    return Boolean(offer);
  }

  draw() {
    const { driver, board } = this;
    const { showing, beat, busy } = driver;
    const inspect = (/** @type {string} */ id) => {
      this.inspector.foresee(null);
      this.inspector.inspect(id);
    };
    const [left, right] = showing.turn?.camps.map((camp) => drawCamp(camp, driver, inspect)) ?? [h("div"), h("div")];
    const round = showing.round ? tr("Round {round}", { round: showing.round }) : tr("Tactics phase");
    const shown = showing.beats.slice(0, beat ?? undefined);
    board.draw(
      beat === null ? showing.board : after(showing.before, shown),
      beat === null ? (showing.turn?.active ?? null) : null,
    );
    fill(this.camps, left, h("h1", { id: "round" }, round), right);
    fill(this.queue, drawQueue(showing, inspect));
    refill(this.details, drawDetails(driver));
    this.log.draw();
    this.root.setAttribute("aria-busy", String(busy));

    const settled = busy || beat !== null ? null : showing;
    if (settled !== this.settled || !settled) {
      this.settled = settled;
      this.adviser.reset();
      this.inspector.reset();
      this.aiming.begin(settled?.turn?.offers ?? []);
    }
    const last = shown.findLast(isStop);
    const struck = beat !== null && last && board.token(last.target);
    if (struck && figureOf(last)) board.label([{ at: struck.at, text: figureOf(last), kind: "loss" }]);
  }

  #drawActions() {
    const { driver, aiming, inspector } = this;
    const { showing } = driver;
    const consider = (/** @type {Api["Offer"]} */ offer) => {
      inspector.inspect(offer);
      inspector.foresee(showing.round ? offer.action : null);
    };
    const stalled = !driver.busy && driver.mode === "still" && (showing.turn?.agent_to_act || driver.waitsFor);
    fill(this.status, this.#statusText());
    fill(
      this.actions,
      stalled &&
        h("button", { id: "play-on", class: "primary", onclick: () => driver.run("live") }, tr("Play on from here")),
      drawOffers(aiming, consider),
    );
    fill(
      this.tools,
      showing.turn?.can_undo &&
        h("button", { id: "undo", onclick: () => driver.undo() }, tr("Undo"), " ", h("kbd", {}, "U")),
      aiming.offers.length > 0 && this.adviser.button(),
      showing.outcome && h("a", { href: "#/setup" }, tr("Set up another fight")),
    );
  }

  #statusText() {
    const { aiming, driver } = this;
    const { turn, verdict, round, beats, at, last } = driver.showing;
    if (driver.beat !== null) return beats.slice(0, driver.beat).findLast(isStop)?.text;
    if (verdict) return h("b", { id: "verdict" }, verdict);
    const camp = turn?.camps.find(({ side }) => side === turn.to_act);
    if (!turn || !camp) return beats.findLast(isStop)?.text;
    const active = this.board.token(turn.active);
    const who = h("b", { class: `side-${camp.side}` }, active ? `${active.name} ${active.mark}` : sideName(camp.side));
    if (!aiming.offers.length) return [who, " · ", camp.label, driver.busy && "…"];
    const prompt = aiming.aims?.prompt ?? (round ? "" : tr("Drag your stacks into place, or pick one and then a hex"));
    return [
      who,
      " · ",
      prompt,
      at < last && h("span", { class: "muted" }, " · ", tr("another move begins a new line")),
    ];
  }

  async perform() {
    const { driver, board } = this;
    const { before, beats } = driver.showing;
    this.hurried = false;
    board.draw(before);
    for (const [at, beat] of beats.entries()) {
      if (this.hurried || driver.next || !pace() || document.hidden || driver.signal.aborted) break;
      driver.beat = at + 1;
      if (isStop(beat)) fill(this.status, beat.text);
      this.log.draw();
      await animate(board, beat, pace());
    }
    driver.beat = null;
  }

  hurry() {
    this.hurried = true;
    for (const animation of this.board.svg.getAnimations({ subtree: true })) animation.finish();
  }

  /**
   * Only a hero has secrets to keep from a friend.
   * @param {string} side
   */
  async handOver(side) {
    if (!covers() || !this.driver.showing.turn?.camps.some(({ hero }) => hero)) return;
    /** @type {HTMLDialogElement} */
    const dialog = h(
      "dialog",
      { class: "cover" },
      h("h2", { class: `side-${side}` }, tr("{side} is to act", { side: sideName(side) })),
      h("p", {}, tr("The other player should look away now.")),
      h("button", { id: "uncover", class: "primary", onclick: () => dialog.close() }, tr("Show the board")),
    );
    this.root.append(dialog);
    dialog.showModal();
    await new Promise((resolve) => dialog.addEventListener("close", resolve));
    dialog.remove();
  }
}
