// Where the battle is, and what moves it on: the player, the agents, or playing back a line. One thing at a time.
import { ask } from "../core/api.js";
import { isStop } from "./animation.js";

/**
 * @typedef {object} Stage
 * @property {() => void} draw
 * @property {() => Promise<void>} perform animates the latest step
 * @property {() => void} hurry
 * @property {(showing: Api["Showing"]) => Promise<void>} handOver before another viewer's showing is drawn
 */

export class Driver {
  /**
   * @param {Api["Showing"]} showing
   * @param {Stage} stage
   * @param {AbortSignal} signal
   */
  constructor(showing, stage, signal) {
    this.showing = showing;
    this.stage = stage;
    this.signal = signal;
    /** @type {number | null} how many of the step's beats are shown, if not all */
    this.beat = null;
    /** @type {"still" | "live" | "playback"} */
    this.mode = showing.at === showing.last ? "live" : "still";
    this.busy = false;
    /** @type {(() => Promise<unknown>) | null} */
    this.next = null;
    /** @type {Record<string, string>} changes of seats that wait for the step under way; nothing displaces them */
    this.seating = {};
  }

  /**
   * About this battle, as the present viewer, and only if it has not moved on.
   * @param {string} method
   * @param {string} path
   * @param {unknown} [body]
   * @param {Record<string, string | number | boolean | null>} [query]
   */
  ask(method, path, body, query = {}) {
    const { id, viewer: side, position } = this.showing;
    return ask(method, `/battles/${id}${path}`, body, { query: { side, position, ...query }, signal: this.signal });
  }

  /** The side whose player must be shown the board before play goes on. */
  get waitsFor() {
    const { turn, viewer, seats } = this.showing;
    return turn?.to_act && seats[turn.to_act] === "player" && ![turn.to_act, "all"].includes(viewer)
      ? turn.to_act
      : null;
  }

  /** Whether an agent or a bot is to act. */
  get othersToAct() {
    const { turn, seats } = this.showing;
    return Boolean(turn?.to_act && seats[turn.to_act] !== "player");
  }

  /** Whether it is moving by itself. */
  get running() {
    return this.mode === "playback" || (this.mode === "live" && this.othersToAct);
  }

  /**
   * Does this after what is under way, in place of anything else that was waiting, and then lets the battle run on.
   * @param {Driver["mode"]} mode
   * @param {() => Promise<unknown>} task
   */
  async run(mode, task = async () => {}) {
    this.mode = mode;
    this.next = task;
    if (this.busy) return this.stage.hurry();
    this.busy = true;
    try {
      for (let step = this.#take(); step && !this.signal.aborted; step = this.#take()) {
        this.stage.draw();
        await step();
      }
    } catch (error) {
      await this.#reload().catch(() => {}); // another window may have moved it on
      Object.assign(this, { mode: "still", next: null, seating: {} });
      throw error;
    } finally {
      this.busy = false;
      this.stage.draw();
    }
  }

  #take() {
    const { next, showing, waitsFor, seating } = this;
    this.seating = {};
    if (Object.keys(seating).length) return () => this.#load("PUT", "/seats", null, { ...showing.seats, ...seating });
    this.next = null;
    if (next) return next;
    if (this.mode === "playback" && showing.at < showing.last) return () => this.#step(`/steps/${showing.at + 1}`);
    if (this.mode === "playback") this.mode = "live";
    if (this.mode !== "live") return null;
    if (showing.turn?.agent_to_act) return () => this.#step("/answer");
    if (waitsFor) return () => this.#load("GET", "", waitsFor);
    return this.othersToAct ? () => this.#watchBot() : null;
  }

  /** A bot's actions arrive by themselves. */
  async #watchBot() {
    const { position } = this.showing;
    while (this.showing.position === position && this.othersToAct && !this.next) {
      await new Promise((resolve) => setTimeout(resolve, 250));
      await this.#load("GET", "");
    }
    if (this.showing.position !== position) await this.stage.perform();
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {string | null} side
   * @param {unknown} [body]
   */
  async #load(method, path, side = this.showing.viewer, body = undefined) {
    const showing = await this.ask(method, path, body, { side, reply: false });
    if (showing.viewer !== this.showing.viewer) await this.stage.handOver(showing);
    this.showing = showing;
    this.beat = null;
  }

  /** The present viewer's seat may have gone to an agent meanwhile. */
  #reload() {
    return this.#load("GET", "").catch(() => this.#load("GET", "", null));
  }

  /** Shows what another window has done to this battle, if anything. */
  async catchUp() {
    const { showing } = this;
    if (this.busy) return;
    /** @type {Api["Showing"]} */
    const now = await this.ask("GET", "", undefined, { side: null }).catch(() => showing);
    const same = now.position === showing.position && JSON.stringify(now.seats) === JSON.stringify(showing.seats);
    if (!same && !this.busy && showing === this.showing) await this.run("still", () => this.#reload());
  }

  /**
   * @param {string} path
   * @param {Json} [action]
   */
  async #step(path, action) {
    await this.#load("POST", path, this.showing.viewer, action);
    await this.stage.perform();
  }

  /** @param {Json} action */
  play(action) {
    if (!this.busy) return this.run("live", () => this.#step("/actions", action));
  }

  undo() {
    return this.run("live", async () => this.showing.turn?.can_undo && this.#load("POST", "/undo"));
  }

  /** @param {number} at */
  goTo(at) {
    return this.run("still", () => this.#load("POST", `/steps/${Math.max(0, Math.min(at, this.showing.last))}`));
  }

  /** @param {number} position of any line */
  follow(position) {
    return this.run("still", () => this.#load("POST", `/positions/${position}`));
  }

  /** @param {number} way 1 or -1 */
  stepAction(way) {
    return this.run("still", async () => {
      const { at, last } = this.showing;
      if (way > 0 && this.beat !== null) this.beat = null;
      else if (way > 0 && at < last) await this.#step(`/steps/${at + 1}`);
      else if (way < 0 && at > 0) await this.#load("POST", `/steps/${at - 1}`);
    });
  }

  /** @param {number} way 1 or -1 */
  stepPacket(way) {
    return this.run("still", async () => {
      // A step is seen with so many of its beats, and at last whole.
      const stops = () => [
        ...this.showing.beats.flatMap((beat, at) => (isStop(beat) ? [at + 1] : [])).slice(0, -1),
        null,
      ];
      const { at, last } = this.showing;
      const wanted = stops().indexOf(this.beat) + way;
      if (wanted >= 0 && wanted < stops().length) this.beat = stops()[wanted];
      else if (at + way >= 0 && at + way <= last) {
        await this.#load("POST", `/steps/${at + way}`);
        this.beat = way > 0 ? stops()[0] : null;
      }
    });
  }

  togglePlaying() {
    return this.run(this.running ? "still" : "playback");
  }

  /** @param {boolean} all */
  seeAll(all) {
    return this.run(this.mode, async () => {
      if (all && !this.showing.shows_all) await this.#load("POST", "/reveal");
      await this.#load("GET", "", all ? "all" : null);
    });
  }

  /**
   * @param {string} side
   * @param {string} seat
   */
  reseat(side, seat) {
    this.seating[side] = seat;
    return this.run(this.showing.at === this.showing.last ? "live" : "still");
  }
}
