// What the right side defends: nothing, a map object or a town.
import { nameOf, rowOf, rowsOf } from "../core/catalogue.js";
import { dropDown, field, h } from "../core/dom.js";
import { tr } from "../core/speech.js";
import { pickInDialog } from "../widgets/picker.js";
import { choice, numberBox, numbers } from "./controls.js";
import { drop, put, stacksOf } from "./model.js";

/** @typedef {import("./model.js").Setup} Setup */

/**
 * Stated stacks take the place of drawn guards, and are not scaled.
 * @param {Json} scenario
 * @param {string} side
 * @param {Json[]} stacks
 */
export function stateStacks(scenario, side, stacks) {
  put(scenario[side], "stacks", stacks);
  if (side === "left") return;
  drop(scenario, "difficulty", "week");
  drop(scenario.right, "variant");
}

/** @param {Setup} setup */
export function drawDefender(setup) {
  const { scenario } = setup;
  const now = scenario.right.guards ? "guards" : scenario.siege ? "siege" : "army";
  const kind = (/** @type {string} */ key, /** @type {string} */ label, /** @type {string} */ table) => {
    const lacking = !rowsOf(table).length;
    const onclick = () => !lacking && (key === "guards" ? pickSite(setup) : key !== now && become(setup, key));
    const state = { "aria-pressed": `${key === now}`, "aria-disabled": lacking && "true" };
    return h("button", { id: `defender-${key}`, title: lacking && tr("Needs the game"), ...state, onclick }, label);
  };
  const kinds = [
    kind("army", tr("defender::Army"), "creatures"),
    kind("guards", tr("Guarded object"), "sites"),
    kind("siege", tr("defender::Town"), "towns"),
  ];
  return [
    h("div", { class: "switch" }, kinds),
    now === "guards" && drawSite(setup),
    now === "siege" && drawSiege(setup),
  ];
}

/**
 * Each place has its own arena, so what was fitted to the last one goes.
 * @param {Json} scenario
 */
function leavePlace(scenario) {
  drop(scenario, "arena", "obstacles", "siege");
  drop(scenario.right, "guards", "variant", "retreat");
  for (const stack of stacksOf(scenario)) drop(stack, "at");
}

/**
 * @param {Setup} setup
 * @param {string} kind
 */
function become(setup, kind) {
  const { scenario } = setup;
  setup.edit(() => {
    stateStacks(scenario, "right", scenario.right.stacks ?? (scenario.right.guards ? shownGuards(setup) : []));
    leavePlace(scenario);
    if (kind !== "siege") return;
    const faction = rowOf("creatures", scenario.right.stacks?.[0].creature)?.group;
    const town = rowsOf("towns").find((row) => row.group === faction) ?? rowsOf("towns")[0];
    scenario.siege = { faction: town.id, fortification: 1 };
  });
}

/** @param {Setup} setup */
async function pickSite(setup) {
  const site = await pickInDialog(tr("Guarded object"), { table: "sites" });
  if (!site) return;
  setup.edit(() => {
    leavePlace(setup.scenario);
    setup.scenario.right = { guards: site.id };
  });
}

/** @param {Setup} setup */
function shownGuards(setup) {
  return setup.tokensOf("right").map((token) => ({ creature: token.row, count: token.count }));
}

/** @param {Setup} setup */
function drawSite(setup) {
  const { scenario } = setup;
  const { right } = scenario;
  const site = rowOf("sites", right.guards);
  const name = h("button", { id: "site", onclick: () => pickSite(setup) }, nameOf("sites", right.guards), " …");
  if (right.stacks && !right.variant) {
    const redraw = () => setup.edit(() => drop(right, "stacks"));
    return [
      name,
      h("button", { id: "draw-guards", class: "quiet", onclick: redraw }, tr("Back to the game's own guards")),
    ];
  }
  const levels = rowsOf("difficulties").map((row) => [
    row.id === "hard" && !scenario.difficulty ? "" : row.id,
    row.name,
  ]);
  const scaling = site?.uses.includes("scales") && [
    field(tr("Difficulty"), choice(setup, scenario, "difficulty", { id: "difficulty" }, levels)),
    field(tr("Week number"), numberBox(setup, scenario, "week", { id: "week", placeholder: 1 })),
  ];
  const variants = [["", tr("By chance")], ...numbers(1, site?.top ?? 1)];
  const variant = field(tr("Set of guards"), choice(setup, right, "variant", { id: "variant" }, variants));
  return [name, h("div", { class: "row fields" }, scaling, variant)];
}

/** @param {Setup} setup */
export function drawnGuards(setup) {
  const line = (/** @type {Api["Token"]} */ { mark, count, name }) =>
    h("li", { class: "line" }, h("span", { class: "mark" }, mark), h("b", { class: "count" }, count), name);
  const state = () => setup.edit(() => stateStacks(setup.scenario, "right", shownGuards(setup)));
  return [
    h("ol", { class: "stacks drawn" }, setup.tokensOf("right").map(line)),
    h("button", { id: "edit-guards", onclick: state }, tr("Edit these stacks")),
  ];
}

/** @param {Setup} setup */
function drawSiege(setup) {
  const { siege } = setup.scenario;
  const town = rowOf("towns", siege.faction);
  // Which offer each level has taken. The offers of another town stand in the same order.
  const taken = (town?.parts ?? []).map((offers) => offers.findIndex((key) => siege.upgrades?.includes(key)));
  const rebuild = (/** @type {Json} */ changes) =>
    setup.edit(() => {
      Object.assign(siege, changes);
      const levels = rowOf("towns", siege.faction)?.parts.slice(0, siege.fortification + 1) ?? [];
      put(siege, "upgrades", levels.map((offers, level) => offers[taken[level]]).filter(Boolean));
      drop(siege, "damaged");
      drop(setup.scenario, "arena");
    });
  const upgrade = (/** @type {string[]} */ offers, /** @type {number} */ level) => {
    const options = [["-1", tr("By chance")], ...offers.map((key, at) => [String(at), nameOf("defences", key)])];
    const list = dropDown({ id: `upgrade-${level}` }, options, String(taken[level]), (at) => {
      taken[level] = Number(at);
      rebuild({});
    });
    return offers.length > 0 && field(tr("Upgrade {level}", { level }), list);
  };
  const towns = rowsOf("towns").map((row) => [row.id, row.name]);
  const levels = numbers(0, town?.top ?? 0).map((pair) => pair.map(String));
  const walls = dropDown({ id: "fortification" }, levels, String(siege.fortification), (level) =>
    rebuild({ fortification: Number(level) }),
  );
  return h(
    "div",
    { class: "row fields" },
    field(
      tr("defender::Town"),
      dropDown({ id: "town" }, towns, siege.faction, (faction) => rebuild({ faction })),
    ),
    field(tr("Fortification"), walls),
    field(tr("Buildings"), numberBox(setup, siege, "buildings", { id: "buildings", placeholder: 10 })),
    town?.parts.slice(0, siege.fortification + 1).map(upgrade),
  );
}
