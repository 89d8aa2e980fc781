// The actions and seen values that the player has entered, kept in this browser beside the draft.
import { draft } from "../core/draft.js";
import { remember, remembered } from "../core/settings.js";

// Its figures are made up, and fit.
const EXAMPLE = {
  rules: "0.82",
  left: { stacks: [{ id: "riders", creature: "sunlight_cavalry", count: 10, at: [3, 5] }] },
  right: { stacks: [{ id: "liches", creature: "lich", count: 20, at: [8, 5] }] },
  actions: [
    {
      ...{ stack: "riders", do: "attack", target: "liches", from: [7, 5] },
      seen: [{ range: [137, 192] }, { damage: 171, killed: 3 }, { damage: 98, killed: 1 }],
    },
  ],
};

export class Script {
  /**
   * A scenario that comes with a script begins from that, and leaves the player's own alone.
   * @param {boolean} example
   */
  constructor(example) {
    const scenario = example ? EXAMPLE : draft();
    const { actions = [], seen = [], ...start } = scenario ?? {};
    this.start = scenario && start;
    this.brought = JSON.stringify({ actions, seen });
    this.key = example ? "compare.example" : actions.length || seen.length ? "compare.brought" : "compare";
    const kept = remembered(this.key, /** @type {Json} */ (null));
    const own = kept?.brought === this.brought ? kept : { ...JSON.parse(this.brought), for: JSON.stringify(start) };
    /** @type {Json[]} */
    this.actions = own.actions;
    /** @type {Json[]} before the first action */
    this.seen = own.seen;
    /** @type {string} the start that it last fitted */
    this.for = own.for;
  }

  get scenario() {
    return { ...this.start, actions: this.actions, seen: this.seen };
  }

  get isUntouched() {
    return JSON.stringify({ actions: this.actions, seen: this.seen }) === this.brought;
  }

  get isForAnotherStart() {
    return this.for !== JSON.stringify(this.start);
  }

  /** It fits the present start. */
  settle() {
    this.for = JSON.stringify(this.start);
    this.#keep();
  }

  /** @param {Json} action without its route, which the rules chose and the player did not see */
  add({ path, ...action }) {
    this.actions.push(action);
    this.#keep();
  }

  removeLast() {
    this.actions.pop();
    this.#keep();
  }

  reset() {
    Object.assign(this, JSON.parse(this.brought));
    this.settle();
  }

  /**
   * @param {number} number of the action, or 0 for before the first
   * @param {Json[]} entries
   */
  see(number, entries) {
    if (number) this.actions[number - 1].seen = entries;
    else this.seen = entries;
    this.#keep();
  }

  #keep() {
    remember(this.key, { brought: this.brought, actions: this.actions, seen: this.seen, for: this.for });
  }
}
