// Quick duel: two stacks, the exchange and its odds.

import { about } from "../core/about.js";
import { ask, Refusal } from "../core/api.js";
import { rowOf } from "../core/catalogue.js";
import { dropDown, field, fill, h } from "../core/dom.js";
import { latest } from "../core/latest.js";
import { remember, remembered } from "../core/settings.js";
import { tr } from "../core/speech.js";
import { figure } from "../core/writing.js";
import { drawForecast } from "../widgets/forecast.js";
import { FighterView, NOBODY, stated } from "./fighter.js";

const ROLES = /** @type {const} */ (["attacker", "defender"]);
const DISTANCES = Array.from({ length: 12 }, (_, at) => String(at + 1));
const FRESH = { attacker: { ...NOBODY }, defender: { ...NOBODY }, distance: "", ability: "", rules: "" };

/** @type {Mount} */
export async function mount(root, _detail, signal) {
  const duel = remembered("duel", structuredClone(FRESH));
  for (const role of ROLES) if (!rowOf("creatures", duel[role].creature)) duel[role].creature = "";
  const views = {
    attacker: new FighterView("attacker", (key, value) => change("attacker", key, value)),
    defender: new FighterView("defender", (key, value) => change("defender", key, value)),
  };
  const controls = h("div", { class: "row controls" });
  const result = h("div", { id: "exchange", class: "column", "aria-live": "polite" });
  /** @type {Api["Duelled"] | null} */
  let last = null; // of these two stacks, so that it outlasts a refusal
  const refresh = latest(root, fetch, show);

  /** @returns {Promise<Api["Duelled"] | null>} */
  async function fetch() {
    const fault = views.attacker.fault() || views.defender.fault();
    if (fault) throw new Refusal(fault);
    if (!duel.attacker.creature || !duel.defender.creature) return null;
    const options = { distance: duel.distance || null, ability: duel.ability || null, rules: duel.rules || null };
    const body = { attacker: stated(duel.attacker), defender: stated(duel.defender), ...options };
    return ask("POST", "/duels", body, { signal });
  }

  /** @param {Api["Duelled"] | Refusal | null} answer */
  function show(answer) {
    if (!(answer instanceof Refusal)) last = answer;
    for (const role of ROLES) views[role].show(last?.[role] ?? null);
    drawControls();
    if (answer instanceof Refusal) return fill(result, h("p", { class: "fault" }, "⚠ ", answer.message));
    const prompt = duel.attacker.creature
      ? tr("Now pick the defender.")
      : tr("Pick an attacker and a defender. The exchange and its odds appear here, at equal cost.");
    fill(result, answer ? drawExchange(answer) : h("p", { class: "muted" }, prompt));
  }

  /**
   * @param {"attacker" | "defender"} role
   * @param {keyof typeof NOBODY} key
   * @param {string} value
   */
  function change(role, key, value) {
    const other = role === "attacker" ? "defender" : "attacker";
    duel[role][key] = value;
    if (key === "count") [duel[role].held, duel[other].held] = ["", views[other].inputs.count.value];
    if (key !== "creature") return keep(true);
    duel[role].wounds = duel[role].held = duel[other].held = "";
    set(role === "attacker" ? { attacker: duel.attacker, distance: "", ability: "" } : { defender: duel.defender });
  }

  /** @param {Partial<typeof FRESH>} changes */
  function set(changes) {
    Object.assign(duel, changes);
    for (const role of ROLES) views[role].draw(duel[role]);
    if (["attacker", "defender"].some((role) => role in changes)) last = null;
    keep(false);
  }

  /** @param {boolean} typing */
  function keep(typing) {
    remember("duel", duel);
    refresh(typing);
  }

  function drawControls() {
    const choice = (/** @type {"distance" | "ability" | "rules"} */ key, /** @type {string[][]} */ options) =>
      dropDown({ id: `duel-${key}` }, options, duel[key] || (key === "rules" ? about.rules : ""), (value) =>
        set({ [key]: value }),
      );
    const twice = (/** @type {string} */ value) => [value, value];
    const natural = last && !duel.distance ? tr("Natural ({hexes})", { hexes: last.distance }) : tr("Natural");
    const abilities = Object.entries(last?.abilities ?? (duel.ability ? { [duel.ability]: duel.ability } : {}));
    const swap = () => set({ attacker: duel.defender, defender: duel.attacker, distance: "", ability: "" });
    const match = () => set({ defender: { ...duel.defender, count: "", held: "" } });
    fill(
      controls,
      field(tr("duel::With"), choice("ability", [["", tr("Plain attack")], ...abilities])),
      field(tr("Distance"), choice("distance", [["", natural], ...DISTANCES.map(twice)])),
      field(tr("Rule set"), choice("rules", about.rule_sets.map(twice))),
      h("span", { class: "grow" }),
      h("button", { id: "swap", onclick: swap }, "⇄ ", tr("Swap")),
      h("button", { id: "equal-cost", onclick: match }, tr("Equal cost")),
    );
  }

  root.append(
    views.attacker.choice,
    views.defender.choice,
    h("section", { class: "panel column result" }, controls, result),
    views.attacker.details,
    views.defender.details,
  );
  drawControls();
  set({});
}

/** @param {Api["Duelled"]} duelled */
function drawExchange({ attacker, defender, manner, forecast }) {
  const named = (/** @type {Api["Contender"]} */ { count, who }) => `${figure(count)} ${who}`;
  const words = tr("{attacker} against {defender}", { attacker: named(attacker), defender: named(defender) });
  const run = (/** @type {Api["Telling"]} */ { label, lines }) =>
    h(
      "details",
      {},
      h("summary", {}, label),
      h(
        "ol",
        { class: "packets" },
        lines.map((line) => h("li", {}, line)),
      ),
    );
  const outer = forecast.runs.length > 1 ? [forecast.runs[0], forecast.runs[2]] : [];
  const drawn = drawForecast({ ...forecast, words });
  drawn.querySelector("h3")?.after(h("p", { id: "manner" }, manner));
  drawn.querySelector(".packets")?.after(...outer.map(run));
  return drawn;
}
