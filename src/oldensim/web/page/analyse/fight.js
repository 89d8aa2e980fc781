// The fight that is analysed, in short, and who plays it.

import { BoardView } from "../board/board.js";
import { about } from "../core/about.js";
import { ask, Refusal } from "../core/api.js";
import { nameOf, stackName } from "../core/catalogue.js";
import { fill, h } from "../core/dom.js";
import { draft, SIDES } from "../core/draft.js";
import { agentOptions } from "../core/seats.js";
import { sideName, tr } from "../core/speech.js";
import { dotted, span } from "../core/writing.js";
import { changes, choice } from "./choices.js";

/** @param {Json} stack as a scenario states it */
export function counted(stack) {
  return `${span(stack.count)}\u00a0${stackName(stack)}`;
}

/** @param {Json} army */
export function armyNames(army) {
  const stacks = /** @type {Json[]} */ (army?.stacks ?? []).map(counted);
  return stacks.length || !army?.guards ? stacks : [nameOf("sites", army.guards)];
}

/** @param {AbortSignal} signal */
export function fightPanel(signal) {
  const [board, armies, place] = [new BoardView(), h("div", { class: "column" }), h("p")];
  let shown = "";

  async function draw() {
    const scenario = draft();
    const text = JSON.stringify(scenario);
    if (text === shown) return;
    shown = text;
    fill(
      armies,
      SIDES.map((side) => army(side, scenario[side])),
    );
    /** @type {Api["Opening"] | Error} */
    const opening = await ask("POST", "/openings", { scenario }, { signal }).catch((error) => error);
    if (text !== shown) return;
    if (opening instanceof Error && !(opening instanceof Refusal)) throw opening;
    const rules = tr("Rule set {name}", { name: scenario.rules ?? about.rules });
    place.className = opening instanceof Error ? "fault" : "muted small";
    fill(place, opening instanceof Error ? opening.message : dotted([opening.circumstances, rules]));
    if (!(opening instanceof Error)) board.draw(opening.board);
  }

  changes.addEventListener("change", draw, { signal });
  draw();
  const title = h("h2", { class: "grow" }, tr("The fight"));
  const heading = h("div", { class: "row" }, title, h("a", { href: "#/setup" }, tr("Change it in Set up")));
  return h("section", { class: "panel column fight" }, heading, board.element, armies, place);
}

/**
 * @param {string} side
 * @param {Json} stated
 */
function army(side, stated) {
  const hero = stated?.hero && (stated.hero.name ? nameOf("heroes", stated.hero.name) : tr("Hero"));
  const title = h("h3", { class: `side-${side}` }, sideName(side), " ", hero && h("span", { class: "tag" }, hero));
  return h("div", {}, title, h("p", {}, armyNames(stated).join(" · ")));
}

export function playersPanel() {
  const options = [["", tr("agent::Automatic")], ...agentOptions()];
  return h(
    "section",
    { class: "panel column players" },
    h("h2", {}, tr("Who plays")),
    h(
      "div",
      { class: "row" },
      SIDES.map((side) => choice(side, sideName(side), options)),
    ),
    h("p", { class: "muted small" }, tr("A win chance is that of these agents. You may play better, or worse.")),
    h("p", { class: "muted small" }, tr("The guards agent only approximates how the game plays neutral armies.")),
  );
}
