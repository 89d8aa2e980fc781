// The verdict, and what helps to tell a slip from a wrong rule.
import { h } from "../core/dom.js";
import { language, tr } from "../core/speech.js";
import { mark } from "./step.js";

/** @param {Api["Audited"]} audited */
export function drawVerdict({ objection, entries, rules, steps }) {
  if (objection) {
    const where = objection.action ? tr("Action {number}", { number: objection.action }) : steps[0].words;
    return [
      h("h2", { class: "differs" }, mark("differs"), " ", tr("Does not fit rules {rules}", { rules })),
      h("p", { id: "objection" }, tr("{head}: {rest}", { head: where, rest: objection.message })),
    ];
  }
  if (entries) {
    const said =
      entries > 1 ? tr("The rules give all {entries} entries.", { entries }) : tr("The rules give your entry.");
    return [h("h2", { class: "fits" }, mark("fits"), " ", tr("Fits rules {rules}", { rules })), h("p", {}, said)];
  }
  const next =
    steps.length > 1
      ? tr("Enter what the game showed. One hint or one strike is enough; leave the rest empty.")
      : tr("On the board, make the first action as it was made in your game.");
  return [h("h2", {}, tr("Nothing to compare yet")), h("p", {}, next)];
}

/** @param {Api["Audited"]} audited */
export function drawFindings({ objection, other_rules, inferred, drawn }) {
  const other = (/** @type {[string, boolean]} */ [rules, fits]) => {
    const said = fits ? tr("Fits rules {rules}", { rules }) : tr("Does not fit rules {rules}", { rules });
    return [mark(fits ? "fits" : "differs"), " ", said];
  };
  const factor = (/** @type {string[]} */ [name, value]) => h("span", { class: "tag" }, name, " ", h("b", {}, value));
  const rule = (/** @type {Api["Unconfirmed"]} */ { id, evidence, text }) => [
    h("span", { class: "tag" }, evidence),
    " ",
    h("span", { lang: "en" }, text, " ", h("code", { class: "muted" }, id)),
  ];
  const factors = objection?.factors ?? [];
  const english = language !== "en" && tr("The rules' own texts are in English only.");
  return [
    section("hints", tr("It may be a slip"), objection?.hints ?? []),
    factors.length > 0 &&
      h(
        "div",
        { id: "factors" },
        h("h4", {}, tr("What the damage formula read: compare it with the game's panels")),
        h("div", { class: "row" }, factors.map(factor)),
      ),
    section("other-rules", tr("The other rule set"), Object.entries(other_rules).map(other)),
    section("doubts", tr("In doubt"), objection?.doubts ?? []),
    section("drawn", tr("Drawn by chance"), drawn, [
      tr("It is unlikely to be what you met."),
      " ",
      h("a", { href: "#/setup" }, tr("State it in Set up")),
    ]),
    section("inferred", tr("Supposed, to make it fit"), inferred, tr("If the game showed otherwise, enter that.")),
    section("open-rules", tr("Unconfirmed rules that bear on it"), (objection?.rules ?? []).map(rule), english),
  ];
}

/**
 * @param {string} id
 * @param {string} title
 * @param {Child[]} items
 * @param {Child} [note]
 */
function section(id, title, items, note) {
  const list = items.map((item) => h("li", {}, item));
  return (
    items.length > 0 &&
    h("div", { id }, h("h4", {}, title), h("ul", {}, list), note && h("p", { class: "muted small" }, note))
  );
}
