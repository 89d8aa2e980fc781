// Under the board: who is to act, and the buttons for it.
import { h, refill } from "../core/dom.js";
import { seatLabel } from "../core/seats.js";
import { sideName, tr } from "../core/speech.js";
import { isStop } from "./animation.js";
import { drawOffers, promptOf } from "./offers.js";

/** What looks the same is not replaced, so a click in flight or an open spellbook outlives a redraw. */
export class Prompt {
  /**
   * @param {import("./driver.js").Driver} driver
   * @param {import("./aiming.js").Aiming} aiming
   * @param {import("./advice.js").Adviser} adviser
   * @param {import("./inspector.js").Inspector} inspector
   */
  constructor(driver, aiming, adviser, inspector) {
    this.driver = driver;
    this.aiming = aiming;
    this.adviser = adviser;
    this.inspector = inspector;
    this.status = h("p", { id: "status", class: "status", "aria-live": "polite" });
    this.tools = h("div", { class: "row" });
    this.actions = h("div", { id: "actions", class: "actions" });
    this.elements = [h("div", { class: "prompt" }, this.status, this.tools), this.actions];
  }

  draw() {
    const { driver, aiming, inspector } = this;
    const { showing } = driver;
    const consider = (/** @type {Api["Offer"]} */ offer) => {
      inspector.inspect(offer);
      inspector.foresee(showing.round ? offer.action : null);
    };
    const stalled = !driver.busy && driver.mode === "still" && (driver.othersToAct || driver.waitsFor);
    refill(this.status, this.#words());
    refill(
      this.actions,
      stalled &&
        h("button", { id: "play-on", class: "primary", onclick: () => driver.run("live") }, tr("Play on from here")),
      drawOffers(aiming, consider),
    );
    refill(
      this.tools,
      showing.turn?.can_undo &&
        h("button", { id: "undo", onclick: () => driver.undo() }, tr("Undo"), " ", h("kbd", {}, "U")),
      aiming.offers.length > 0 && this.adviser.button(),
      showing.outcome && h("a", { href: "#/setup" }, tr("Set up another fight")),
    );
  }

  #words() {
    const { aiming, driver } = this;
    const { turn, verdict, round, beats, at, last, seats } = driver.showing;
    if (driver.beat !== null) return beats.slice(0, driver.beat).findLast(isStop)?.text;
    if (verdict) return h("b", { id: "verdict" }, verdict);
    if (!turn?.to_act) return beats.findLast(isStop)?.text;
    const [side, active] = [turn.to_act, aiming.board.token(turn.active)];
    const who = h("b", { class: `side-${side}` }, active ? `${active.name} ${active.mark}` : sideName(side));
    if (!aiming.offers.length) return [who, " · ", seatLabel(seats[side]), driver.busy && "…"];
    const prompt = promptOf(aiming, !round && tr("Drag your stacks into place, or pick one and then a hex"));
    return [
      who,
      " · ",
      prompt,
      at < last && h("span", { class: "muted" }, " · ", tr("another move begins a new line")),
    ];
  }
}
