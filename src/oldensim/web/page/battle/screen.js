// A battle: playing it, watching it, and going through it again.
import { BoardView } from "../board/board.js";
import { ask, Refusal } from "../core/api.js";
import { fill, h, refill } from "../core/dom.js";
import { SIDES } from "../core/draft.js";
import { bindKeys } from "../core/keys.js";
import { notify } from "../core/notices.js";
import { tr } from "../core/speech.js";
import { Adviser } from "./advice.js";
import { Aiming } from "./aiming.js";
import { after, animate, figureOf, isStop } from "./animation.js";
import { CampView } from "./camps.js";
import { drawDetails, pace } from "./details.js";
import { Driver } from "./driver.js";
import { drawHelp } from "./help.js";
import { Inspector } from "./inspector.js";
import { Log } from "./log.js";
import { offerKeys } from "./offers.js";
import { Prompt } from "./prompt.js";
import { drawQueue } from "./queue.js";
import { cover } from "./secrets.js";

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
      fetch: (key, picks) =>
        driver.ask("POST", "/aims", { key, picks }).catch(async (error) => {
          await driver.catchUp();
          throw error;
        }),
      aimed: (aim) => this.inspector.foresee(aim?.whole ? aim.action : null, this.aiming.pointer[0] === null),
      play: (action) => driver.play(action),
      changed: () => this.prompt.draw(),
    });
    this.adviser = new Adviser(driver, this.inspector);
    this.log = new Log(driver);
    /** @type {Prompt} */
    this.prompt = new Prompt(driver, this.aiming, this.adviser, this.inspector);
    this.camps = SIDES.map((side) => new CampView(side, driver, (id) => this.#inspect(id)));
    this.round = h("h1", { id: "round" });
    this.queue = h("div", { id: "queue", class: "queue", role: "group", "aria-label": tr("Turn order") });
    this.details = h("section", { class: "panel details" });
    /** @type {string | null} the piece whose card stays when the pointer is on nothing */
    this.pinned = null;
    /** @type {Api["Showing"] | null} the position that the offers and cards are for */
    this.settled = null;
    this.hurried = false;

    board.svg.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      this.#pin(this.aiming.pointer[0]);
    });
    addEventListener("focus", () => driver.catchUp(), { signal });
    bindKeys(() => this.#keys(), signal);
    root.append(
      h(
        "div",
        { class: "field-of-battle" },
        h("div", { class: "camps" }, this.camps[0].element, this.round, this.camps[1].element),
        this.queue,
        board.element,
        this.prompt.elements,
      ),
      h("div", { class: "column ahead" }, this.adviser.element, this.inspector.element),
      h("div", { class: "column behind" }, this.log.element, this.details),
      drawHelp(),
    );
    driver.run(driver.mode, () => this.handOver(showing));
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

  /** @param {string} id of a piece or a side */
  #inspect(id) {
    this.inspector.foresee(null);
    this.inspector.inspect(id);
  }

  draw() {
    const { driver, board } = this;
    const { showing, beat, busy } = driver;
    const round = showing.round ? tr("Round {round}", { round: showing.round }) : tr("Tactics phase");
    const shown = showing.beats.slice(0, beat ?? undefined);
    board.draw(
      beat === null ? showing.board : after(showing.before, shown),
      beat === null ? (showing.turn?.active ?? null) : null,
    );
    for (const camp of this.camps) camp.draw();
    fill(this.round, round);
    refill(
      this.queue,
      drawQueue(showing, (id) => this.#inspect(id)),
    );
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
    // The button that was pressed has gone, and the arrow keys would step through the battle.
    if (settled && driver.mode === "live" && document.activeElement === document.body && !showing.outcome)
      board.svg.focus({ preventScroll: true });
    const last = shown.findLast(isStop);
    const struck = beat !== null && last && board.token(last.target);
    if (struck && figureOf(last)) board.label([{ at: struck.at, text: figureOf(last), kind: "loss" }]);
  }

  async perform() {
    const { driver, board } = this;
    const { before, beats } = driver.showing;
    this.hurried = false;
    board.draw(before);
    for (const [at, beat] of beats.entries()) {
      if (this.hurried || driver.next || !pace() || document.hidden || driver.signal.aborted) break;
      driver.beat = at + 1;
      if (isStop(beat)) fill(this.prompt.status, beat.text);
      this.log.draw();
      await animate(board, beat, pace());
    }
    driver.beat = null;
  }

  hurry() {
    this.hurried = true;
    for (const animation of this.board.svg.getAnimations({ subtree: true })) animation.finish();
  }

  /** @param {Api["Showing"]} showing */
  handOver(showing) {
    return cover(this.root, showing);
  }
}
