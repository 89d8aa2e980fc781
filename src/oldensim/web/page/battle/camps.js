// One side above the board: who plays it, its hero, its Focus and its mana.
import { dropDown, fill, h, refill } from "../core/dom.js";
import { isAgent, seatLabel, seatOptions } from "../core/seats.js";
import { sideName, tr } from "../core/speech.js";
import { mayReveal } from "./secrets.js";

/** Its list of seats is never replaced, so that it stays open while agents play. */
export class CampView {
  /**
   * @param {string} side
   * @param {import("./driver.js").Driver} driver
   * @param {(id: string) => unknown} inspect
   */
  constructor(side, driver, inspect) {
    this.side = side;
    this.driver = driver;
    const [seat, label] = [driver.showing.seats[side], tr("Who plays: {side}", { side: sideName(side) })];
    const options = [...new Map([...seatOptions(), [seat, seatLabel(seat)]].map(([name, text]) => [name, text]))];
    this.list = dropDown({ id: `seat-${side}`, "aria-label": label }, options, seat, (name) => this.#reseat(name));
    this.seat = seat;
    const look = () => inspect(side);
    this.hero = h("button", { id: `hero-${side}`, class: "quiet hero", onclick: look, onpointerenter: look });
    this.figures = h("div", { class: "row small" });
    const head = h("div", { class: "row" }, h("b", { class: `side-${side}` }, sideName(side)), this.list, this.hero);
    this.element = h("div", { class: `camp ${side}` }, head, this.figures);
  }

  draw() {
    const { turn, seats } = this.driver.showing;
    const camp = turn?.camps.find(({ side }) => side === this.side);
    this.element.classList.toggle("absent", !camp);
    if (!camp) return;
    this.element.classList.toggle("acting", turn?.to_act === this.side);
    if (seats[this.side] !== this.seat || !this.driver.busy) this.list.value = seats[this.side];
    this.seat = seats[this.side];
    this.list.title = seatLabel(this.seat);
    this.hero.hidden = !camp.hero;
    refill(this.hero, camp.hero);
    fill(
      this.figures,
      h("span", { class: "focus" }, tr("Focus"), " ", h("b", {}, camp.secret ? `≈${camp.focus}` : camp.focus)),
      charges(camp),
      camp.hero && h("span", { class: "mana" }, tr("Mana"), " ", h("b", {}, camp.mana ?? "?")),
    );
  }

  /** @param {string} seat */
  #reseat(seat) {
    const { driver, side } = this;
    const takesOver = isAgent(this.seat) && !isAgent(seat);
    const reveals = takesOver || Object.values({ ...driver.showing.seats, [side]: seat }).every(isAgent);
    if (!reveals || mayReveal(driver.showing)) driver.reseat(side, seat);
    else this.list.value = this.seat;
  }
}

/** @param {Api["Camp"]} camp */
function charges({ focus, focus_cap, charge }) {
  const one = (/** @type {number} */ at) => h("i", { "--share": Math.max(0, Math.min(1, focus / charge - at)) });
  return h(
    "span",
    { class: "charges", "aria-hidden": "true" },
    Array.from({ length: Math.min(12, focus_cap / charge) }, (_, at) => one(at)),
  );
}
