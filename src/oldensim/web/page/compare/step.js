// One action's form: the hint, each packet, and morale.
import { dropDown, fill, h } from "../core/dom.js";
import { tr } from "../core/speech.js";
import { enter, entriesOf, wholeIn } from "./entries.js";

/** @typedef {import("./entries.js").Row} Row */

/** @type {Record<string, Json>} */
const LUCK = { "": {}, lucky: { lucky: true }, unlucky: { unlucky: true }, plain: { lucky: false, unlucky: false } };
const LUCKS = [
  ["", "–"],
  ["lucky", tr("luck::Lucky")],
  ["unlucky", tr("luck::Unlucky")],
  ["plain", tr("luck::Neither")],
];
const MOODS = [
  ["", "–"],
  ["false", tr("No morale event")],
  ["good", tr("It acted again")],
  ["bad", tr("The next stack lost its turn")],
  ["bad,bad", tr("The next two lost their turns")],
];
/** @type {Record<string, string[]>} */
const MARKS = {
  fits: ["✓", tr("mark::Fits")],
  differs: ["✗", tr("mark::Does not fit")],
  unchecked: ["…", tr("Not checked")],
};

/** @param {string | null | undefined} standing */
export function mark(standing) {
  const [sign, title] = MARKS[standing ?? ""] ?? [];
  return sign ? h("span", { class: `mark ${standing}`, role: "img", title, "aria-label": title }, sign) : null;
}

export class StepView {
  /**
   * @param {number} number
   * @param {(entries: Json[], typing: boolean) => unknown} changed
   */
  constructor(number, changed) {
    this.id = `step-${number}`;
    this.changed = changed;
    /** @type {Row[]} */
    this.rows = [];
    /** @type {Map<string, string>} what was typed, for a hint has no entry until it has both ends */
    this.typed = new Map();
    this.layout = "";
    this.heading = h("h3");
    this.form = h("div", { class: "form" });
    this.element = h("li", { id: this.id, class: "panel" }, this.heading, this.form);
  }

  /**
   * The fields are made again only if the packets have changed, so typing is not disturbed.
   * @param {Api["SheetStep"]} step
   * @param {Api["Token"][]} tokens
   */
  draw(step, tokens) {
    const { number, words, side, standing } = step;
    const refusal = standing === "differs" && mark(standing);
    const unchecked = standing === "unchecked" && h("span", { class: "tag" }, tr("Not checked"));
    const title = h("span", { class: `grow ${side ? `side-${side}` : ""}` }, number > 0 && `${number}. `, words);
    fill(this.heading, title, refusal, unchecked);
    this.element.classList.toggle("muted", Boolean(unchecked));
    this.form.inert = Boolean(unchecked);
    if (unchecked) return this.#mark([]);

    const hinted = step.rows.some(({ kind }) => kind === "hint") || !step.hinted;
    const added = this.rows.filter((row) => isExtra(row) && !Object.keys(row.entry).length && !row.standing);
    /** @type {Row[]} */
    const rows = [...(hinted ? [] : [blank("hint")]), ...step.rows, ...added];
    const of = (/** @type {string} */ kind) => rows.filter((row) => row.kind === kind);
    this.rows = ["hint", "packet", "stack", "morale"].flatMap(of);
    this.step = step;
    this.targets = step.by_chance ? tokens.filter((token) => token.mark) : [];
    this.#lay();
  }

  #lay() {
    const lines = this.rows.filter(({ kind }) => kind !== "morale");
    const moody = Boolean(this.step?.number || this.step?.moody || this.rows.length > lines.length);
    const layout = JSON.stringify([lines.map((row) => [row.kind, row.words, row.picks_out]), moody]);
    this.element.hidden = !moody && !lines.length;
    if (layout !== this.layout) {
      this.layout = layout;
      const focused = document.activeElement;
      const first = lines.findIndex(({ kind }) => kind === "packet");
      const heads = ["", tr("Damage"), tr("Killed"), tr("Luck"), ""].map((head) => h("span", {}, head));
      const line = (/** @type {Row} */ row, /** @type {number} */ at) => [
        at === first && h("div", { class: "line muted small", "aria-hidden": "true" }, heads),
        this.#line(row.kind, row.kind === "hint" ? tr("The range in the hint") : row.words, this.#fields(row, at), at),
      ];
      fill(this.form, lines.map(line), moody && this.#line("morale", tr("Morale"), this.#morale(), -1));
      const again = document.activeElement;
      if (again !== focused && again instanceof HTMLInputElement) again.selectionStart = again.value.length;
    }
    const moods = this.rows.slice(lines.length).map((row) => row.standing);
    this.#mark([...lines.map((row) => row.standing), moods.includes("differs") ? "differs" : moods[0]]);
  }

  /** @param {(string | null | undefined)[]} standings of the lines in order */
  #mark(standings) {
    for (const [at, line] of [...this.form.querySelectorAll("[data-kind]")].entries()) {
      line.classList.toggle("differs", standings[at] === "differs");
      fill(/** @type {Element} */ (line.lastElementChild), mark(standings[at]));
    }
  }

  /**
   * @param {string} kind
   * @param {string} words
   * @param {Child} fields
   * @param {number} at
   */
  #line(kind, words, fields, at) {
    const row = this.rows[at];
    const remove = () => this.#change(this.rows.toSpliced(at, 1));
    const add = () => {
      const end = this.rows.findLastIndex((each) => ["hint", "packet"].includes(each.kind)) + 1;
      this.rows.splice(end, 0, blank("packet", tr("A hit that the rules do not give")));
      this.#lay();
      document.getElementById(`${this.id}-${end}-damage`)?.focus();
    };
    const extra = row && (isExtra(row) || kind === "stack");
    const label = h(
      "span",
      { class: "words" },
      words,
      extra && h("button", { id: `${this.id}-${at}-remove`, class: "quiet small", onclick: remove }, tr("Remove")),
      row?.picks_out.target && Boolean(this.targets?.length) && this.#target(row, at),
      !row && h("button", { id: `${this.id}-add`, class: "quiet small", onclick: add }, "+ ", tr("Another hit")),
    );
    return h("div", { class: "line", "data-kind": kind, role: "group", "aria-label": words }, label, fields, h("span"));
  }

  /**
   * @param {Row} row
   * @param {number} at
   */
  #fields({ kind, entry }, at) {
    const id = `${this.id}-${at}`;
    const set = (/** @type {Json} */ values, typing = true) => {
      enter(this.rows[at], values);
      this.changed(entriesOf(this.rows), typing);
    };
    if (kind === "stack") return null;
    if (kind === "hint") {
      const both = () => {
        const [least, most] = [low, high].map((input) => wholeIn(input.value) ?? Number.NaN);
        const begun = low.value || high.value;
        high.setCustomValidity(begun && !(least <= most) ? tr("Give both ends, the lower first") : "");
        set({ range: least <= most ? [least, most] : undefined });
      };
      const low = this.#number(`${id}-low`, tr("range::from"), entry.range?.[0], both, true);
      const high = this.#number(`${id}-high`, tr("range::to"), entry.range?.[1], both, true);
      low.addEventListener("keydown", (event) => {
        if (!["-", "~"].includes(event.key)) return; // the game writes 40-60
        event.preventDefault();
        high.focus();
      });
      return [low, high, h("span")];
    }
    const luck = entry.lucky
      ? "lucky"
      : entry.unlucky
        ? "unlucky"
        : (entry.lucky ?? entry.unlucky) === false && "plain";
    const setLuck = (/** @type {string} */ key) => set({ lucky: undefined, unlucky: undefined, ...LUCK[key] }, false);
    return [
      this.#number(`${id}-damage`, tr("Damage"), entry.damage, (damage) => set({ damage })),
      this.#number(`${id}-killed`, tr("Killed"), entry.killed, (killed) => set({ killed })),
      dropDown({ id: `${id}-luck`, "aria-label": tr("Luck") }, LUCKS, luck || "", setLuck),
    ];
  }

  /**
   * What is no whole number is marked, and counts as not seen.
   * @param {string} id
   * @param {string} label
   * @param {number | undefined} value
   * @param {(value: number | undefined) => unknown} set
   */
  #number(id, label, value, set, prompted = false) {
    const oninput = () => {
      const number = wholeIn(input.value);
      this.typed.set(id, input.value);
      input.setCustomValidity(Number.isNaN(number) ? tr("Give a whole number") : "");
      set(Number.isNaN(number) ? undefined : number);
      input.title = input.validationMessage;
    };
    const typing = { inputmode: "numeric", autocomplete: "off", maxlength: 20, placeholder: prompted && label };
    const shown = value ?? (prompted ? this.typed.get(id) : undefined);
    const input = h("input", { id, "aria-label": label, ...typing, value: shown, oninput });
    return input;
  }

  /**
   * Where chance chose the target, the player says whom it hit.
   * @param {Row} row
   * @param {number} at
   */
  #target(row, at) {
    const options = (this.targets ?? []).map(({ id, name, mark }) => [id, `${name} ${mark}`]);
    const known = options.some(([id]) => id === row.picks_out.target);
    const choose = (/** @type {string} */ target) => {
      enter(this.rows[at], { target });
      this.changed(entriesOf(this.rows), false);
    };
    const attributes = { id: `${this.id}-${at}-target`, "aria-label": tr("Whom it hit") };
    return known && dropDown(attributes, options, row.picks_out.target, choose);
  }

  #morale() {
    const chosen = String(this.rows.filter(({ kind }) => kind === "morale").map(({ entry }) => entry.morale));
    const options = MOODS.some(([key]) => key === chosen) ? MOODS : [...MOODS, [chosen, tr("As the file has it")]];
    const choose = (/** @type {string} */ keys) => {
      const moods = keys ? keys.split(",").map((morale) => ({ ...blank("morale"), entry: { morale } })) : [];
      this.#change([...this.rows.filter(({ kind }) => kind !== "morale"), ...moods]);
    };
    return dropDown({ id: `${this.id}-morale`, "aria-label": tr("Morale") }, options, chosen, choose);
  }

  /** @param {Row[]} rows */
  #change(rows) {
    this.rows = rows;
    this.#lay();
    this.changed(entriesOf(rows), false);
  }
}

/**
 * @param {string} kind
 * @returns {Row}
 */
function blank(kind, words = "") {
  return { kind, words, picks_out: {}, entry: {}, standing: null };
}

/** @param {Row} row */
function isExtra(row) {
  return row.kind === "packet" && !row.picks_out.source;
}
