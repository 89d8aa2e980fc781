// The battles that are kept, and opening a record.
import { about } from "../core/about.js";
import { ask } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { openButton } from "../core/files.js";
import { language, sideName, tr } from "../core/speech.js";

/** @type {Mount} */
export async function mount(root, _, signal) {
  const list = h("ul", { class: "shelf" });
  const refresh = async () => {
    /** @type {Api["Listed"][]} */
    const battles = await ask("GET", "/battles", undefined, { signal });
    const none = h("li", { class: "panel muted" }, tr("Every battle that you play or open is kept here."));
    fill(list, battles.length ? battles.map((battle) => drawListed(battle, refresh)) : none);
  };
  const heading = h("h1", { class: "grow" }, tr("screen::Battles"));
  const fresh = h("button", { class: "primary", onclick: () => location.assign("#/setup") }, tr("Set up a fight"));
  root.append(h("div", { class: "row" }, heading, openButton(tr("Open a record")), fresh), list);
  await refresh();
}

/**
 * @param {Api["Listed"]} battle
 * @param {() => unknown} refresh
 */
function drawListed({ id, changed, seats, armies, steps, outcome }, refresh) {
  /** @type {Record<string, string>} */
  const labels = { player: tr("Player"), bot: tr("Bot through the API"), ...about.agents };
  const army = (/** @type {string} */ side) =>
    h("p", {}, h("b", { class: `side-${side}` }, labels[seats[side]] ?? seats[side]), " ", armies[side].join(" · "));
  const won = outcome === "left" || outcome === "right";
  const state = won ? tr("{side} won", { side: sideName(outcome) }) : outcome ? tr("No winner") : tr("Not over");
  const when = new Date(1000 * changed).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const facts = h("p", { class: "muted small" }, [state, tr("Steps: {steps}", { steps }), when].join(" · "));
  const remove = () => confirm(tr("Delete this battle for good?")) && ask("DELETE", `/battles/${id}`).then(refresh);
  return h(
    "li",
    { class: "panel" },
    h("a", { href: `#/battle/${id}` }, army("left"), army("right"), facts),
    h("button", { class: "quiet", onclick: remove }, tr("Delete")),
  );
}
