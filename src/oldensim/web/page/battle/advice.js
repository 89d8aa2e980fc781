// The advised moves, on request.

import { fill, h } from "../core/dom.js";
import { runJob } from "../core/jobs.js";
import { tr } from "../core/speech.js";
import { dotted, figure, percent } from "../core/writing.js";

const SHOWN = 3;

export class Adviser {
  /**
   * @param {import("./driver.js").Driver} driver
   * @param {import("./inspector.js").Inspector} inspector
   */
  constructor(driver, inspector) {
    this.driver = driver;
    this.inspector = inspector;
    this.element = h("section", { class: "panel advice" });
    this.asking = new AbortController();
  }

  button() {
    return h("button", { id: "advise", onclick: () => this.#ask() }, tr("Advise me"), " ", h("kbd", {}, "A"));
  }

  /** Advice is for one position. */
  reset() {
    this.asking.abort();
    this.inspector.advised = null;
    fill(this.element);
  }

  async #ask() {
    this.reset();
    this.asking = new AbortController();
    const { id: battle, viewer: side } = this.driver.showing;
    const signal = AbortSignal.any([this.asking.signal, this.driver.signal]);
    const [progress, body] = [h("progress", { value: 0 }), h("div")];
    const close = h("button", { class: "quiet", "aria-label": tr("Close"), onclick: () => this.#close() }, "×");
    fill(
      this.element,
      h("div", { class: "row" }, h("h3", {}, tr("Advice")), h("span", { class: "grow" }, progress), close),
      body,
    );
    const show = (/** @type {import("../core/jobs.js").Job<Api["Advised"]>} */ job) => {
      progress.value = job.progress;
      fill(body, job.result && this.#draw(job.result));
    };
    const { result } = await runJob("advise", { battle, side }, show, signal).finally(() => progress.remove());
    this.inspector.advised = result?.options[0]?.action ?? null;
    this.inspector.foresee(this.inspector.action);
  }

  #close() {
    this.reset();
    this.inspector.foresee(null);
  }

  /** @param {Api["Advised"]} advice */
  #draw({ options, players, notes }) {
    const line = options[0]?.line.map(({ side, words }) => h("li", { class: `side-${side}` }, words));
    return [
      options.slice(0, SHOWN).map((option, place) => this.#option(option, place)),
      h("p", { class: "muted small" }, [players, ...notes].join(" ")),
      h("details", { class: "small" }, h("summary", {}, tr("A line of play")), h("ol", { class: "packets" }, line)),
    ];
  }

  /**
   * @param {Api["AdvisedAction"]} option
   * @param {number} place
   */
  #option({ action, words, chance, gold, told_apart }, place) {
    const look = () => this.inspector.foresee(action);
    const facts = chance &&
      gold && [
        tr("wins {low}–{high}%", { low: Math.floor(100 * chance.low), high: Math.ceil(100 * chance.high) }),
        tr("costs {gold} gold", { gold: figure(gold.mean) }),
        place > 0 && !told_apart && tr("too close to tell"),
      ];
    return h(
      "button",
      {
        id: `advised-${place}`,
        class: "option",
        onpointerenter: look,
        onfocus: look,
        onclick: () => this.driver.play(action),
      },
      h("span", {}, words),
      h("b", {}, chance && percent(chance.value, 0)),
      h("small", {}, facts && dotted(facts)),
    );
  }
}
