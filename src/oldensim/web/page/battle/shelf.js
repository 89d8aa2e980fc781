// The battles that are kept, and opening a record.

import { ask } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { openButton } from "../core/files.js";
import { seatLabel } from "../core/seats.js";
import { language, sideName, tr } from "../core/speech.js";

/** @type {Mount} */
export async function mount(root, _, signal) {
  const list = h("ul", { class: "shelf" });
  const refresh = async () => {
    /** @type {Api["Listed"][]} */
    const battles = await ask("GET", "/battles", undefined, { signal });
    const none = h("li", { class: "panel muted" }, tr("Every battle that you play or open is kept here."));
    fill(list, battles.length ? battles.map((battle, at) => drawListed(battle, at, refresh)) : none);
  };
  const heading = h("h1", { class: "grow" }, tr("screen::Battles"));
  const fresh = h("button", { class: "primary", onclick: () => location.assign("#/setup") }, tr("Set up a fight"));
  root.append(h("div", { class: "row" }, heading, openButton(tr("Open a record")), fresh), list);
  await refresh();
}

/**
 * @param {Api["Listed"]} battle
 * @param {number} at
 * @param {() => unknown} refresh
 */
function drawListed({ id, changed, seats, armies, steps, outcome }, at, refresh) {
  const army = (/** @type {string} */ side) =>
    h("p", {}, h("b", { class: `side-${side}` }, seatLabel(seats[side])), " ", armies[side].join(" · "));
  const won = outcome === "left" || outcome === "right";
  const state = won ? tr("{side} won", { side: sideName(outcome) }) : outcome ? tr("No winner") : tr("Not over");
  const when = new Date(1000 * changed).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const facts = h("p", { class: "muted small" }, [state, tr("Steps: {steps}", { steps }), when].join(" · "));
  const remove = () => confirm(tr("Delete this battle for good?")) && ask("DELETE", `/battles/${id}`).then(refresh);
  return h(
    "li",
    { class: "panel" },
    h("a", { href: `#/battle/${id}` }, army("left"), army("right"), facts),
    h("button", { id: `delete-${at}`, class: "quiet", onclick: remove }, tr("Delete")),
  );
}
