// One side of a duel: its creature, its count, and what else it has.

import { drawFacts } from "../battle/card.js";
import { nameOf } from "../core/catalogue.js";
import { field, fill, h } from "../core/dom.js";
import { tr } from "../core/speech.js";
import { inGold } from "../core/writing.js";
import { picker } from "../widgets/picker.js";

/**
 * As the user left it. An empty count is matched to the other's cost, and then `held` while the other is typed.
 * @typedef {{creature: string, count: string, held: string, wounds: string, hero: string, statuses: string}} Fighter
 */

/** @type {Fighter} */
export const NOBODY = { creature: "", count: "", held: "", wounds: "", hero: "", statuses: "" };

/** @param {Fighter} fighter */
export function stated({ creature, count, held, wounds, hero, statuses }) {
  const listed = statuses.split(/[,;，；、]/).filter((each) => each.trim());
  return { creature, count: count || held || null, wounds: wounds || 0, hero: hero.trim() || null, statuses: listed };
}

export class FighterView {
  /**
   * @param {"attacker" | "defender"} role
   * @param {(key: keyof Fighter, value: string) => unknown} change
   */
  constructor(role, change) {
    const input = (/** @type {keyof Fighter} */ key, /** @type {Attributes} */ attributes) =>
      h("input", { id: `${role}-${key}`, ...attributes, oninput: (event) => change(key, event.target.value) });
    const text = { maxlength: 2000, spellcheck: "false" };
    this.title = role === "attacker" ? tr("role::Attacker") : tr("role::Defender");
    this.side = role === "attacker" ? "side-left" : "side-right";
    this.inputs = {
      count: input("count", { type: "number", min: 1, max: 1_000_000 }),
      wounds: input("wounds", { type: "number", min: 0, max: 10 ** 9, placeholder: 0 }),
      hero: input("hero", { ...text, placeholder: tr("such as: attack 5, defence 3") }),
      statuses: input("statuses", { ...text, placeholder: tr("such as: Haste 2") }),
    };
    this.heading = h("h2", { class: this.side });
    this.cost = h("span", { class: "muted small grow" });
    this.card = h("div", { id: `${role}-card`, class: "piece-card" });
    const { count, wounds, hero, statuses } = this.inputs;
    this.choice = h(
      "section",
      { id: role, class: `panel column ${role}`, "aria-label": this.title },
      this.heading,
      picker({ table: "creatures", id: `${role}-search` }, (row) => change("creature", row.id)),
      h("div", { class: "row count" }, field(tr("How many"), count), this.cost),
    );
    this.details = h(
      "section",
      { class: `panel column details-of-${role}`, "aria-label": this.title },
      field(tr("Hero: attributes, skills, artifacts, spells"), hero),
      h("div", { class: "pair" }, field(tr("Statuses"), statuses), field(tr("HP lost"), wounds)),
      this.card,
    );
  }

  /** @param {Fighter} fighter */
  draw(fighter) {
    const name = fighter.creature && nameOf("creatures", fighter.creature);
    fill(this.heading, h("span", { class: "muted" }, this.title), " ", name);
    for (const [key, input] of Object.entries(this.inputs)) input.value = fighter[/** @type {keyof Fighter} */ (key)];
  }

  /** @param {Api["Contender"] | null} contender */
  show(contender) {
    const { count } = this.inputs;
    if (contender && !count.value && document.activeElement !== count) count.value = String(contender.count);
    count.placeholder = String(contender?.count ?? "");
    fill(this.cost, contender?.gold ? inGold(contender.gold) : null);
    fill(this.card, contender && [h("h3", { class: this.side }, contender.who), drawFacts(contender.card)]);
  }

  /** What is wrong with a number, in words. */
  fault() {
    const { count, wounds } = this.inputs;
    if (!count.validity.valid) return tr("A stack has a whole number of creatures, from 1 to 1,000,000.");
    return wounds.validity.valid ? "" : tr("The HP lost is a whole number, from 0.");
  }
}
