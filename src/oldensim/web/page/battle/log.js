// The battle in words, step by step, and the controls that move through it.
import { fill, h, refill, svg } from "../core/dom.js";
import { tr } from "../core/speech.js";

export class Log {
  /** @param {import("./driver.js").Driver} driver */
  constructor(driver) {
    this.driver = driver;
    this.list = h("ol", { class: "log", id: "log", tabindex: 0, "aria-label": tr("Log") });
    /** @type {Api["Showing"] | null} */
    this.drawn = null;
    this.slider = h("input", { id: "scrub", type: "range", min: 0, "aria-label": tr("Step") });
    this.slider.addEventListener("input", () => driver.goTo(this.slider.valueAsNumber));
    this.count = h("span", { id: "step", class: "muted small" });
    this.buttons = h("div", { class: "transport" });
    this.element = h(
      "section",
      { class: "panel story" },
      this.list,
      h("div", { class: "row" }, this.slider, this.count),
      this.buttons,
    );
  }

  draw() {
    const { driver } = this;
    const { showing, beat } = driver;
    if (showing !== this.drawn)
      fill(
        this.list,
        showing.log.map((entry) => this.#entry(entry)),
      );
    this.drawn = showing;
    const told = showing.beats.slice(0, beat ?? undefined).filter(({ text }) => text).length;
    const current = this.list.querySelector(".current");
    current
      ?.querySelectorAll("p")
      .forEach((line, at) => void line.classList.toggle("ahead", beat !== null && at >= told));
    if (current instanceof HTMLElement) {
      const bottom = current.offsetTop + current.offsetHeight + 40;
      this.list.scrollTop = Math.min(current.offsetTop, Math.max(this.list.scrollTop, bottom - this.list.clientHeight));
    }
    this.slider.max = String(showing.last);
    if (!driver.busy || driver.running) this.slider.value = String(showing.at);
    this.count.textContent = `${showing.at} / ${showing.last}`;
    refill(this.buttons, this.#transport());
  }

  /** @param {Api["Entry"]} entry */
  #entry({ at, sentences, others }) {
    const { driver } = this;
    const when = at === driver.showing.at ? "current" : at > driver.showing.at ? "ahead" : "";
    const other = (/** @type {number} */ position, /** @type {number} */ number) => {
      const onclick = (/** @type {Event} */ event) => {
        event.stopPropagation();
        driver.follow(position);
      };
      return h(
        "button",
        { id: `line-${position}`, class: "tag", onclick },
        "↳ ",
        tr("Other line {number}", { number: number + 1 }),
      );
    };
    const lines = sentences.map(({ type, side, text }) => h("p", { class: `${type} ${side ?? ""}` }, text));
    return h("li", { class: when, onclick: () => driver.goTo(at) }, lines, others.map(other));
  }

  #transport() {
    const { driver } = this;
    const { at, last } = driver.showing;
    const [atStart, atEnd] = [at === 0, at === last && driver.beat === null];
    /** @type {[string, string, string, boolean, () => unknown][]} */
    const buttons = [
      ["first", "M3 3v10M13 3L5 8l8 5z", tr("To the start"), atStart, () => driver.goTo(0)],
      ["back", "M8 3L2 8l6 5zM14 3L8 8l6 5z", tr("Back one action"), atStart, () => driver.stepAction(-1)],
      ["back-packet", "M10 4L6 8l4 4L6 8z", tr("Back one packet"), atStart, () => driver.stepPacket(-1)],
      driver.running
        ? ["play", "M4 3h2v10H4zM10 3h2v10h-2z", tr("Pause"), false, () => driver.togglePlaying()]
        : ["play", "M4 2l10 6-10 6z", tr("playback::Play"), atEnd && !driver.othersToAct, () => driver.togglePlaying()],
      ["on-packet", "M6 4l4 4-4 4 4-4z", tr("On one packet"), atEnd, () => driver.stepPacket(1)],
      ["on", "M2 3l6 5-6 5zM8 3l6 5-6 5z", tr("On one action"), atEnd, () => driver.stepAction(1)],
      ["last", "M13 3v10M3 3l8 5-8 5z", tr("To the end"), atEnd, () => driver.goTo(Infinity)],
    ];
    return buttons.map(([id, d, title, idle, onclick]) =>
      h(
        "button",
        { id, title, "aria-label": title, "aria-disabled": idle && "true", onclick },
        svg("svg", { viewBox: "0 0 16 16" }, svg("path", { d })),
      ),
    );
  }
}
