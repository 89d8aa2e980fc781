// Compare with my game: the player makes the real game's actions on the board, and enters what it showed.
import { Aiming } from "../battle/aiming.js";
import { arrowsOf } from "../battle/inspector.js";
import { drawOffers, offerKeys, promptOf } from "../battle/offers.js";
import { BoardView } from "../board/board.js";
import { ask, Refusal, request } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { download } from "../core/files.js";
import { bindKeys } from "../core/keys.js";
import { latest } from "../core/latest.js";
import { sideName, tr } from "../core/speech.js";
import { drawFindings, drawVerdict } from "./findings.js";
import { Script } from "./script.js";
import { StepView } from "./step.js";

/** @type {Mount} */
export async function mount(root, detail, signal) {
  const example = detail === "example";
  const script = new Script(example);
  const link = (/** @type {string} */ address, /** @type {string} */ text) =>
    h("a", { id: `to-${address.replace("/", "-")}`, href: `#/${address}` }, text);
  const intro = example
    ? [
        tr("A worked example, with made-up figures. Change one to see an objection, or make the next action."),
        " ",
        link("compare", tr("Back to my own fight")),
      ]
    : [
        tr("Check the rules against the real game. It starts from your set-up, which may be a position in mid-battle."),
        " ",
        link("setup", script.start ? tr("Change it in Set up") : tr("Set up the fight first")),
        " · ",
        link("compare/example", tr("See a worked example")),
      ];
  root.append(h("p", { class: "intro" }, intro));
  if (script.start) new Comparison(root, script, signal);
}

class Comparison {
  /**
   * @param {HTMLElement} root
   * @param {Script} script
   * @param {AbortSignal} signal
   */
  constructor(root, script, signal) {
    this.script = script;
    /** @type {Api["Audited"] | null} */
    this.audited = null;
    /** @type {StepView[]} */
    this.steps = [];
    this.added = false;
    /** @type {BoardView} */
    this.board = new BoardView({
      point: (hex, point) => this.aiming.point(hex, point),
      pick: (hex, point) => this.aiming.pick(hex, point),
    });
    /** @type {Aiming} */
    this.aiming = new Aiming(this.board, {
      fetch: (key, picks) => ask("POST", "/audits/aims", { scenario: script.scenario, key, picks }, { signal }),
      aimed: (aim) => this.board.route(aim ? arrowsOf(this.board, aim.action) : []),
      play: (action) => this.#add(action),
      changed: () => this.#drawActions(),
    });
    this.refresh = latest(
      root,
      () => ask("POST", "/audits", { scenario: script.scenario }, { signal }),
      (answer) => this.#show(answer),
    );
    this.status = h("p", { id: "status", class: "status", "aria-live": "polite" });
    this.actions = h("div", { id: "actions", class: "actions" });
    this.verdict = h("section", { id: "verdict", class: "panel verdict", "aria-live": "polite" });
    this.list = h("ol", { id: "steps", class: "column steps" });
    this.tools = h("div", { class: "row" });
    this.findings = h("section", { id: "findings", class: "panel column findings" });
    bindKeys(() => offerKeys(this.aiming), signal);
    this.list.addEventListener("keydown", ({ key }) => key === "Escape" && this.board.svg.focus());
    const keys = tr("Keys: T next target, R another side to strike from, Enter to act, Esc from a field to the board.");
    root.append(
      h(
        "div",
        { class: "position" },
        this.board.element,
        this.status,
        this.actions,
        h("p", { class: "keys muted small" }, keys),
      ),
      h("div", { class: "column entered" }, this.verdict, this.list, this.tools, this.findings),
    );
    this.refresh();
  }

  /** @param {Json} action */
  #add(action) {
    this.script.add(action);
    this.added = true;
    this.#moved();
  }

  /** Nothing can be aimed until the new position is known. */
  #moved() {
    for (const step of this.steps.splice(this.script.actions.length + 1)) step.element.remove();
    this.aiming.begin([]);
    this.refresh();
  }

  /** @param {Api["Audited"] | Refusal} answer */
  #show(answer) {
    const { script } = this;
    const audited = answer instanceof Refusal ? null : answer;
    const first = this.steps.length === 0;
    this.audited = audited;
    if (audited && !audited.objection) script.settle();
    const outdated = script.isForAnotherStart && (script.actions.length > 0 || script.seen.length > 0);
    const advice = tr(
      "The set-up has changed since these actions were entered, and they do not fit it. Change it back, remove actions, or start again.",
    );
    fill(
      this.verdict,
      outdated && h("p", { id: "outdated", class: "warning" }, "⚠ ", advice),
      answer instanceof Refusal ? h("p", { class: "fault" }, answer.message) : drawVerdict(answer),
    );
    fill(this.findings, audited && drawFindings(audited));
    if (audited) this.board.draw(audited.board, audited.active);
    this.board.element.hidden = !this.board.board.tokens.length;
    for (const step of audited?.steps ?? []) this.#step(step.number).draw(step, audited?.board.tokens ?? []);
    this.aiming.begin(audited?.offers ?? []);
    this.#drawTools();
    const shown = this.steps[audited?.objection?.action ?? this.steps.length - 1]?.element;
    if (shown && (this.added || first)) this.list.scrollTop = shown.offsetTop;
    if (this.added) shown?.querySelector("input")?.focus();
    this.added = false;
  }

  /** @param {number} number */
  #step(number) {
    if (!this.steps[number]) {
      this.steps[number] = new StepView(number, (entries, typing) => {
        this.script.see(number, entries);
        this.refresh(typing);
      });
      this.list.append(this.steps[number].element);
    }
    return this.steps[number];
  }

  #drawTools() {
    const { script } = this;
    const removeLast = () => {
      script.removeLast();
      this.#moved();
    };
    const reset = () => {
      if (!confirm(tr("Forget the actions and numbers that you entered?"))) return;
      script.reset();
      for (const step of this.steps.splice(0)) step.element.remove();
      this.#moved();
    };
    const report = async () => {
      const response = await request("POST", "/audits/report", { scenario: script.scenario });
      download("oldensim-report.toml", await response.blob());
    };
    const title = tr("Add your game's version to it, and attach it to an issue. A report that fits is evidence too.");
    const any = Boolean(this.audited?.entries);
    fill(
      this.tools,
      script.actions.length > 0 &&
        h("button", { id: "remove-last", onclick: removeLast }, tr("Remove the last action")),
      !script.isUntouched && h("button", { id: "start-again", onclick: reset }, tr("Start again")),
      h("span", { class: "grow" }),
      any && h("button", { id: "report", class: "primary", onclick: report }, tr("Download the report")),
      any && h("p", { class: "muted small note" }, title),
    );
  }

  #drawActions() {
    fill(this.status, this.#statusText());
    fill(this.actions, drawOffers(this.aiming));
  }

  #statusText() {
    if (!this.audited) return null;
    const { objection, to_act, active, round, offers } = this.audited;
    if (objection) return tr("The board cannot go on past what does not fit. Correct it, or send the report.");
    if (!to_act) return tr("The battle is over");
    if (!offers.length) return tr("No more actions can be compared here.");
    const token = this.board.token(active);
    return [
      round ? tr("Round {round}", { round }) : tr("Tactics phase"),
      " · ",
      h("b", { class: `side-${to_act}` }, token ? `${token.name} ${token.mark}` : sideName(to_act)),
      " · ",
      promptOf(this.aiming, !round && tr("Pick a stack, and then its hex")),
    ];
  }
}
