// The controls that the set-up's panels are made of. Each edits one key of the draft.
import { describe, nameOf } from "../core/catalogue.js";
import { dropDown, fill, h } from "../core/dom.js";
import { tr } from "../core/speech.js";
import { prose } from "../widgets/prose.js";
import { put } from "./model.js";

/** @typedef {import("./model.js").Setup} Setup */

/** @type {Set<string>} the ids of what is unfolded */
export const unfolded = new Set();

/**
 * A number or a range. Other text goes into the draft as it is, and the server says what is wrong with it.
 * @param {Setup} setup
 * @param {Json} holder
 * @param {string} key
 * @param {Attributes & {id: string}} attributes
 */
export function numberBox(setup, holder, key, attributes) {
  const oninput = (/** @type {Json} */ { target }) => {
    target.defaultValue = target.value;
    setup.edit(() => put(holder, key, read(target.value)), attributes.id);
  };
  const value = spelt(holder[key]);
  const invalid = !/^(-?\d+|\d+-\d+)?$/.test(value) && "true";
  const usual = { class: "number", autocomplete: "off", maxlength: 20, "aria-invalid": invalid };
  return h("input", { ...usual, value, oninput, ...attributes });
}

/** @param {string} typed */
function read(typed) {
  const text = typed.normalize("NFKC").trim();
  const range = text.match(/^(\d{1,9})\s*[-–—~]\s*(\d{1,9})$/);
  return range ? [Number(range[1]), Number(range[2])] : /^[+-]?\d{1,15}$/.test(text) ? Number(text) : text;
}

/** @param {Json} number or range */
export function spelt(number) {
  return [number].flat().join("-");
}

/**
 * A drop-down list whose value "" leaves the key out.
 * @param {Setup} setup
 * @param {Json} holder
 * @param {string} key
 * @param {Attributes} attributes
 * @param {Json[][]} options each a value and its label
 */
export function choice(setup, holder, key, attributes, options) {
  const stated = holder[key] ?? "";
  const all = options.some(([value]) => value === stated) ? options : [...options, [stated, String(stated)]];
  const choose = (/** @type {string} */ text) => setup.set(holder, key, all.find(([v]) => String(v) === text)?.[0]);
  const texts = all.map(([value, label]) => [String(value), String(label)]);
  return dropDown(attributes, texts, String(stated), choose);
}

/**
 * @param {number} least
 * @param {number} most
 */
export function numbers(least, most) {
  return Array.from({ length: most - least + 1 }, (_, at) => [least + at, least + at]);
}

/**
 * A box for words, which count once they are entered, or when a main button is pressed.
 * @param {Setup} setup
 * @param {Attributes & {id: string}} attributes
 * @param {(text: string) => Promise<() => unknown>} parse gives the edit that the text stands for
 */
export function typedBox(setup, attributes, parse) {
  const { id } = attributes;
  async function take() {
    const typed = setup.pending.get(id);
    const change = typed && (await parse(typed.text));
    if (!change || setup.pending.get(id) !== typed) return;
    setup.pending.delete(id);
    setup.edit(change);
  }
  const oninput = (/** @type {Json} */ { target }) => {
    target.defaultValue = target.value;
    if (target.value.trim()) setup.pending.set(id, { text: target.value, take });
    else setup.pending.delete(id);
  };
  // A box of one line would run the lines of a pasted list together.
  const onpaste = (/** @type {ClipboardEvent} */ event) => {
    const lines =
      event.clipboardData
        ?.getData("text")
        .trim()
        .split(/\s*\n\s*/) ?? [];
    if (lines.length < 2) return;
    event.preventDefault();
    input.setRangeText(lines.join("; "), input.selectionStart ?? 0, input.selectionEnd ?? 0, "end");
    oninput(event);
  };
  const value = setup.pending.get(id)?.text ?? "";
  const input = h("input", { class: "grow", autocomplete: "off", value, oninput, onpaste, ...attributes });
  return form(take, input, h("button", { id: `${id}-enter` }, tr("typed::Use")));
}

/**
 * @param {() => unknown} submit
 * @param {Child[]} children
 */
export function form(submit, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  return h("form", { class: "row", onsubmit }, children);
}

/**
 * A small button that shows a sign.
 * @param {string} id
 * @param {string} sign
 * @param {string} label
 * @param {(() => unknown) | false} onclick false if it can do nothing now; it still holds the focus
 */
export function signButton(id, sign, label, onclick) {
  const state = { "aria-label": label, title: label, "aria-disabled": !onclick && "true" };
  return h("button", { id, class: "quiet sign", ...state, onclick }, sign);
}

/**
 * Takes an item out of a list, and hands the focus on.
 * @param {Setup} setup
 * @param {{id: string, name: string, next: string}} button `next` is the id of what gets the focus
 * @param {() => unknown} remove
 */
export function removeButton(setup, { id, name, next }, remove) {
  return signButton(`${id}-remove`, "×", tr("Remove {name}", { name }), () => {
    setup.edit(remove);
    if (document.activeElement === document.body) document.getElementById(next)?.focus({ preventScroll: true });
  });
}

/**
 * @param {Json} holder
 * @param {string} key of a list
 * @param {Json} item
 */
export function without(holder, key, item) {
  put(
    holder,
    key,
    holder[key].filter((/** @type {Json} */ each) => each !== item),
  );
}

/**
 * @param {Json} holder
 * @param {string} key of a list
 * @param {Json} item
 */
export function append(holder, key, item) {
  holder[key] = [...(holder[key] ?? []), item];
}

/**
 * A button that folds and unfolds whatever is drawn while `unfolded` has its id.
 * @param {Setup} setup
 * @param {Attributes & {id: string}} attributes
 * @param {Child[]} children
 */
export function folder(setup, attributes, ...children) {
  const { id } = attributes;
  const onclick = () => {
    if (!unfolded.delete(id)) unfolded.add(id);
    setup.redraw(true);
  };
  return h("button", { class: "folder", "aria-expanded": `${unfolded.has(id)}`, onclick, ...attributes }, children);
}

/**
 * A panel that is one line until it is opened.
 * @param {Setup} setup
 * @param {{id: string, title: string, summary: string}} head
 * @param {() => Child} body
 */
export function foldedPanel(setup, { id, title, summary }, body) {
  const head = folder(setup, { id }, h("b", {}, title), h("span", { class: "muted" }, summary));
  return h("section", { class: "panel column" }, head, unfolded.has(id) && body());
}

/**
 * A row's name, which unfolds its description.
 * @param {Setup} setup
 * @param {{id: string, table: string, key: string, level?: number}} named
 * @param {Child[]} controls for the rest of its line
 */
export function describedLine(setup, { id, table, key, level }, ...controls) {
  const name = folder(setup, { id, title: tr("What it does") }, h("span", {}, nameOf(table, key)));
  return h("li", {}, h("div", { class: "line" }, name, controls), unfolded.has(id) && description(table, key, level));
}

/**
 * @param {string} table
 * @param {string} key
 * @param {number} [level]
 */
export function description(table, key, level) {
  const box = h("div", { class: "description" });
  describe(table, key, level).then(
    (lines) => fill(box, lines.length ? prose(lines) : tr("It has no effect in battle.")),
    (error) => fill(box, error.message),
  );
  return box;
}
