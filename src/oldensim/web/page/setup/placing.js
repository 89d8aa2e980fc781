// The board of the set-up: moving stacks, editing obstacles, and picking a hex for something new.
import { BoardView } from "../board/board.js";
import { columnsIn, same } from "../board/geometry.js";
import { fill, h } from "../core/dom.js";
import { SIDES } from "../core/draft.js";
import { notify } from "../core/notices.js";
import { sideName, tr } from "../core/speech.js";
import { dotted } from "../core/writing.js";
import { drop, stacksOf } from "./model.js";

/** @typedef {import("./model.js").Setup} Setup */

export class Placing {
  /** @param {Setup} setup */
  constructor(setup) {
    this.setup = setup;
    this.editingObstacles = false;
    /** @type {{name: string, from?: Hex, land: (hex: Hex) => unknown} | null} what waits for a hex */
    this.held = null;
    this.view = new BoardView({
      pick: (hex) => this.#pick(hex),
      draggable: (token) => !this.editingObstacles && (token.kind === "stack" || this.#statedOf(token)),
      drop: (token, hex) => this.#move(token, hex),
    });
    this.refusal = h("div", { id: "refusal", role: "alert" });
    this.element = h("div", { class: "ground-plan" }, this.view.element);
  }

  /** @param {Placing["held"]} held */
  hold(held) {
    this.held = held;
    this.setup.redraw(true);
    if (held && !held.from) this.view.svg.focus();
  }

  /** @param {Hex} hex */
  #pick(hex) {
    const { held } = this;
    const token = this.view.tokenAt(hex);
    if (held) {
      this.hold(null);
      held.land(hex);
    } else if (this.editingObstacles) this.#toggleObstacle(hex);
    else if (token && (token.kind === "stack" || this.#statedOf(token)))
      this.hold({ name: token.name, from: hex, land: (to) => this.#move(token, to) });
  }

  /**
   * The draft's stack, trap or object that a token stands for.
   * @param {Api["Token"]} token
   */
  #statedOf(token) {
    if (token.mark) return this.setup.origins.get(token.id);
    return thingsOf(this.setup.scenario[token.side]).find((thing) => same(thing.at, token.at));
  }

  /**
   * Whether something solid is there, which the user is then told.
   * @param {Hex} hex
   */
  refuses(hex) {
    const kind = this.view.tokenAt(hex)?.kind ?? "corpse";
    const taken = !["corpse", "trap"].includes(kind) || this.view.board.obstacles.some((each) => same(each, hex));
    if (taken) notify(tr("That hex is taken."));
    return taken;
  }

  /**
   * Two stacks change places.
   * @param {Api["Token"]} token
   * @param {Hex} hex
   */
  #move(token, hex) {
    const there = this.view.tokenAt(hex);
    const [moved, other] = [this.#statedOf(token), token.mark && there?.kind === "stack" && this.#statedOf(there)];
    this.hold(null);
    if (there?.id === token.id) return;
    if (this.setup.scenario.actions?.length)
      return notify(tr("The board shows the position after the script. Remove the script to move stacks."));
    if (!moved) return notify(tr("The game places this stack. To move it, state it in its army."));
    if ([moved, other].some((stack) => stack?.split && stack.split !== 1))
      return notify(tr("The game places a stack that is split. To move its parts, add them one by one."));
    if (!other && this.refuses(hex)) return;
    this.setup.edit(() => {
      moved.at = hex;
      if (other) other.at = token.at;
    });
  }

  /** @param {Hex} hex */
  #toggleObstacle(hex) {
    const { scenario } = this.setup;
    /** @type {Hex[]} */
    const now = scenario.obstacles ?? this.view.board.obstacles;
    const others = now.filter((each) => !same(each, hex));
    if (others.length === now.length && this.refuses(hex)) return;
    this.setup.edit(() => {
      scenario.obstacles = others.length < now.length ? others : [...now, hex];
    });
  }

  /** Draws the board and any refusal. */
  draw() {
    const { opening, fault } = this.setup;
    if (opening && opening.board !== this.view.board) this.view.draw(opening.board, opening.active);
    this.view.shade("picked", this.held?.from ? [this.held.from] : []);
    this.element.classList.toggle("refused", Boolean(fault));
    if (this.refusal.dataset.fault === fault) return;
    this.refusal.dataset.fault = fault;
    fill(this.refusal, fault && [h("b", {}, tr("This cannot be played yet.")), " ", plainer(fault)]);
  }

  tools() {
    const { setup } = this;
    const { scenario } = setup;
    const tool = (
      /** @type {string} */ id,
      /** @type {string} */ label,
      /** @type {Json} */ able,
      /** @type {() => unknown} */ change,
    ) => h("button", { id, "aria-disabled": !able && "true", onclick: () => able && setup.edit(change) }, label);
    const toggle = () => {
      this.editingObstacles = !this.editingObstacles;
      this.hold(null);
    };
    const deploy = () => stacksOf(scenario).map((stack) => drop(stack, "at"));
    const keep = () => Object.assign(scenario, { obstacles: this.view.board.obstacles });
    const buttons = [
      tool(
        "deploy",
        tr("Usual deployment"),
        stacksOf(scenario).some((stack) => stack.at),
        deploy,
      ),
      tool("swap", tr("Swap sides"), !scenario.right.guards, () => swapSides(scenario)),
      h(
        "button",
        { id: "obstacles", "aria-pressed": `${this.editingObstacles}`, onclick: toggle },
        tr("Edit obstacles"),
      ),
      scenario.obstacles
        ? tool("layout", tr("The arena's obstacles"), true, () => drop(scenario, "obstacles"))
        : setup.opening?.drawn.obstacles && tool("layout", tr("Keep these obstacles"), true, keep),
    ];
    return [
      h("div", { class: "row" }, buttons),
      h("p", { id: "hint", class: "small" }, this.#hint()),
      this.#standing(),
    ];
  }

  #hint() {
    if (this.held) return h("b", {}, tr("Pick a hex for {name}. Esc cancels.", { name: this.held.name }));
    if (this.editingObstacles) return h("b", {}, tr("Pick a hex to add or remove an obstacle. Esc ends this."));
    if (this.setup.emptySides().length) return h("b", {}, tr("Each side needs at least one stack."));
    return h(
      "span",
      { class: "muted" },
      tr("Drag a stack, or pick it and then a hex. On the board, arrow keys and Enter work too."),
    );
  }

  #standing() {
    const { opening, scenario } = this.setup;
    if (!opening || this.setup.emptySides().length) return null;
    const active = this.view.token(opening.active);
    const drawn = Object.values(opening.drawn).join(tr("between things::, "));
    const parts = [
      opening.outcome && tr("The battle is over already"),
      !opening.round && tr("It begins with the tactics phase"),
      active && tr("{name} acts first", { name: `${active.name} ${active.mark}` }),
      drawn &&
        (scenario.seed === undefined
          ? tr("Drawn anew for each battle: {things}", { things: drawn })
          : tr("Drawn by the seed: {things}", { things: drawn })),
    ];
    return h("p", { id: "standing", class: "muted small" }, dotted(parts));
  }
}

/**
 * @param {Json} army
 * @returns {Json[]}
 */
function thingsOf(army) {
  return [...(army.traps ?? []), ...(army.objects ?? [])];
}

/**
 * The field is mirrored with them, but a town stays where it is.
 * @param {Json} scenario
 */
function swapSides(scenario) {
  const mirrored = (/** @type {Hex} */ [column, row]) => [columnsIn(row) - 1 - column, row];
  [scenario.left, scenario.right] = [scenario.right, scenario.left];
  if (scenario.siege) return stacksOf(scenario).map((stack) => drop(stack, "at"));
  for (const thing of [...stacksOf(scenario), ...SIDES.flatMap((side) => thingsOf(scenario[side]))])
    thing.at &&= mirrored(thing.at);
  scenario.obstacles &&= scenario.obstacles.map(mirrored);
}

/**
 * With the place of the fault in a player's words, and not a file's.
 * @param {string} fault
 */
function plainer(fault) {
  const place = /^(left|right)(?:\.stacks\[(\d+)\](?:\.count)?|\.(hero))?(?:\.(\w+))?(?:\[\d\])?(?=[:：])/;
  return fault.replace(place, (_, side, number, hero, key) =>
    dotted([sideName(side), number && tr("stack {number}", { number }), hero && tr("Hero"), key]),
  );
}
