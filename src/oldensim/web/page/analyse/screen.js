// Analyse: the draft's win chance, its variants, and the optimiser.
import { fill, h } from "../core/dom.js";
import { draft } from "../core/draft.js";
import { tr } from "../core/speech.js";
import { bench, start } from "./bench.js";
import { chance } from "./chance.js";
import { changed } from "./choices.js";
import { comparison } from "./comparison.js";
import { fightPanel, playersPanel } from "./fight.js";
import { planning } from "./plan.js";

/** @type {Record<string, import("./bench.js").Analysis>} */
const ANALYSES = { chance, variants: comparison, optimise: planning };
let present = "chance";

/** @type {Mount} */
export async function mount(root, detail, signal) {
  if (!draft()) {
    const link = h("a", { href: "#/setup" }, tr("Set up a fight first."));
    return fill(root, h("p", { class: "panel" }, link));
  }
  const [tabs, body] = [h("div", { class: "tabs" }), h("div", { class: "column" })];
  let leaving = new AbortController();

  /** @param {string} name */
  function show(name) {
    present = name;
    history.replaceState(null, "", `#/analyse/${name}`); // so that a reload or Back does not run it again
    leaving.abort();
    leaving = new AbortController();
    const tab = (/** @type {[string, typeof chance]} */ [key, { title }]) =>
      h("button", { id: `tab-${key}`, "aria-current": key === name && "true", onclick: () => show(key) }, title);
    fill(tabs, Object.entries(ANALYSES).map(tab));
    fill(body, bench(ANALYSES[name], AbortSignal.any([signal, leaving.signal])));
  }

  const side = h("div", { class: "column aside" }, fightPanel(signal), playersPanel());
  fill(root, side, h("section", { class: "panel column" }, tabs, body));
  addEventListener("storage", changed, { signal }); // the draft, in another window
  if (detail === "run") start(chance);
  show(detail === "run" ? "chance" : Object.hasOwn(ANALYSES, detail) ? detail : present);
}
