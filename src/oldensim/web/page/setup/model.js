// The draft while it is edited: its history, and the server's word on it.
import { ask, Refusal } from "../core/api.js";
import { draft, keepDraft, SIDES } from "../core/draft.js";
import { remember, remembered } from "../core/settings.js";
import { tr } from "../core/speech.js";

const TYPING_MS = 250;
const MOST_STEPS = 50;
const MOST_KEPT = 1_000_000; // characters of history

export class Setup {
  /** @param {Json} scenario */
  constructor(scenario) {
    const { past, shown } = remembered("history", { past: /** @type {string[]} */ ([]), shown: "" });
    // An opened file or another screen may have replaced the draft, and that can be undone too.
    this.past = shown && shown !== JSON.stringify(draft()) ? [...past, shown] : past;
    /** @type {string[]} */
    this.future = [];
    this.scenario = scenario;
    /** @type {Api["Opening"] | null} the last good one */
    this.opening = null;
    /** @type {Map<string, Json>} the stated stack of each of its tokens */
    this.origins = new Map();
    this.fault = "";
    /** @type {Map<string, {text: string, take: () => Promise<void>}>} typed, and not yet entered */
    this.pending = new Map();
    /** @type {(edited: boolean) => void} */
    this.redraw = () => {};
    this.asking = new AbortController();
    this.timer = 0;
    this.typingIn = "";
    this.#keep();
  }

  /**
   * @param {() => unknown} change
   * @param {string} typingIn the id of a box whose keystrokes are one step, and are checked after a pause
   */
  edit(change, typingIn = "") {
    const before = JSON.stringify(this.scenario);
    change();
    if (before !== JSON.stringify(this.scenario) && !(typingIn && typingIn === this.typingIn)) {
      this.past.push(before);
      this.future = [];
    }
    this.#changed(typingIn);
  }

  /**
   * @param {Json} holder
   * @param {string} key
   * @param {Json} value
   */
  set(holder, key, value) {
    this.edit(() => put(holder, key, value));
  }

  /** @param {Json} scenario */
  replace(scenario) {
    this.pending.clear();
    this.edit(() => Object.assign(this, { scenario }));
  }

  /** @param {boolean} back */
  step(back) {
    const [from, to] = back ? [this.past, this.future] : [this.future, this.past];
    const other = from.pop();
    if (!other) return;
    to.push(JSON.stringify(this.scenario));
    this.scenario = JSON.parse(other);
    this.#changed("");
  }

  /** @param {string} typingIn */
  #changed(typingIn) {
    this.typingIn = typingIn;
    this.#keep();
    this.stop();
    if (!typingIn) this.redraw(true);
    this.timer = setTimeout(() => this.check(), typingIn ? TYPING_MS : 0);
  }

  #keep() {
    this.past = this.past.slice(-MOST_STEPS);
    while (this.past.join("").length > MOST_KEPT && this.past.length > 1) this.past.shift();
    keepDraft(this.scenario);
    remember("history", { past: this.past, shown: JSON.stringify(this.scenario) });
  }

  stop() {
    clearTimeout(this.timer);
    this.asking.abort();
  }

  /** Asks for the board. An empty side is given a stand-in, so that the other can be seen already. */
  async check() {
    this.stop();
    this.asking = new AbortController();
    const { signal } = this.asking;
    const [empty, scenario] = [this.emptySides(), { ...this.scenario }];
    for (const side of empty) scenario[side] = { ...scenario[side], stacks: [{ count: 1 }] };
    try {
      /** @type {Api["Opening"]} */
      const opening = await ask("POST", "/openings", { scenario }, { signal });
      signal.throwIfAborted();
      opening.board.tokens = opening.board.tokens.filter((token) => !(token.mark && empty.includes(token.side)));
      const stated = opening.board.tokens.filter((token) => token.id in opening.stated);
      this.origins = new Map(stated.map(({ id, side }) => [id, scenario[side].stacks[opening.stated[id]]]));
      [this.opening, this.fault] = [opening, ""];
    } catch (error) {
      if (!(error instanceof Refusal) || signal.aborted) throw error;
      this.fault = error.message;
    }
    this.redraw(false);
  }

  emptySides() {
    return emptySidesOf(this.scenario);
  }

  /** Enters whatever has been typed. */
  async enter() {
    for (const { take } of [...this.pending.values()]) await take();
  }

  /** The scenario with all that has been typed, or else the refusal of it. */
  async ready() {
    await this.enter();
    if (this.emptySides().length) throw new Refusal(tr("Each side needs at least one stack."));
    await this.check();
    if (this.fault) throw new Refusal(this.fault);
    this.#keep();
    return this.scenario;
  }

  /** @param {string} side */
  tokensOf(side) {
    return this.opening?.board.tokens.filter((token) => token.kind === "stack" && token.side === side) ?? [];
  }

  /**
   * L1, or R1–R3 for a stack that is split.
   * @param {Json} stack
   */
  markOf(stack) {
    const marks = this.opening?.board.tokens.filter(({ id }) => this.origins.get(id) === stack).map(({ mark }) => mark);
    return [...new Set([marks?.[0], marks?.at(-1)])].join("–");
  }
}

/**
 * An empty value leaves its key out.
 * @param {Json} holder
 * @param {string} key
 * @param {Json} value
 */
export function put(holder, key, value) {
  if (value === undefined || value === "" || (Array.isArray(value) && !value.length)) delete holder[key];
  else holder[key] = value;
}

/**
 * @param {Json} holder
 * @param {string[]} keys
 */
export function drop(holder, ...keys) {
  for (const key of keys) delete holder[key];
}

/**
 * @param {Json} scenario
 * @returns {Json[]}
 */
export function stacksOf(scenario) {
  return SIDES.flatMap((side) => scenario[side].stacks ?? []);
}

/** @param {Json} scenario */
export function emptySidesOf(scenario) {
  return SIDES.filter((side) => !scenario[side].stacks?.length && !scenario[side].guards);
}
