// The bar that stays in view: where the scenario comes from and goes, who plays, and the two main buttons.

import { about } from "../core/about.js";
import { ask, request } from "../core/api.js";
import { dropDown, h } from "../core/dom.js";
import { SIDES } from "../core/draft.js";
import { download, go } from "../core/files.js";
import { notify } from "../core/notices.js";
import { seatOptions } from "../core/seats.js";
import { remember, remembered } from "../core/settings.js";
import { sideName, tr } from "../core/speech.js";
import { openDialog } from "../widgets/dialog.js";
import { linkTo } from "./links.js";

/** @typedef {import("./model.js").Setup} Setup */

let starting = false;

/** @param {Setup} setup */
export function drawFiling(setup) {
  const button = (
    /** @type {string} */ id,
    /** @type {string} */ label,
    /** @type {() => unknown} */ onclick,
    able = true,
  ) => h("button", { id, onclick, "aria-disabled": !able && "true" }, label);
  return [
    button("save", tr("Save file"), () => save(setup)),
    button("link", tr("Copy link"), () => copyLink(setup)),
    button("clear", tr("scenario::Clear"), () => setup.replace({ left: {}, right: {} })),
    button("undo", tr("Undo"), () => setup.step(true), setup.past.length > 0),
    button("redo", tr("edit::Redo"), () => setup.step(false), setup.future.length > 0),
  ];
}

/** @param {Setup} setup */
export async function openExamples(setup) {
  /** @type {Api["Example"][]} */
  const examples = await ask("GET", "/examples");
  const card = (/** @type {Api["Example"]} */ { id, title, about: words, scenario }) => {
    const onclick = () => {
      dialog.close();
      setup.replace(scenario);
    };
    const head = h("b", {}, title, " ", !scenario && h("span", { class: "tag" }, tr("Needs the game")));
    const state = { id: `example-${id}`, class: "entry-card", disabled: !scenario, autofocus: true, onclick };
    return h("button", state, head, h("span", { class: "muted small" }, words));
  };
  const dialog = openDialog(tr("Examples"), h("div", { class: "cards" }, examples.map(card)));
}

/** @param {Setup} setup */
async function save(setup) {
  const response = await request("POST", "/scenarios/toml", { scenario: await setup.ready() });
  download("scenario.toml", await response.blob());
}

/** @param {Setup} setup */
async function copyLink(setup) {
  const link = await linkTo(await setup.ready());
  try {
    await navigator.clipboard.writeText(link);
    notify(tr("The link is copied. It opens wherever oldensim is running."));
  } catch {
    const onfocus = (/** @type {Json} */ event) => event.target.select();
    openDialog(
      tr("Copy link"),
      h("input", { value: link, readonly: true, autofocus: true, "aria-label": tr("Copy link"), onfocus }),
    );
  }
}

/**
 * Those that the user has chosen, and otherwise the usual ones.
 * @param {Json} scenario
 * @returns {Record<string, string>}
 */
function seatsFor({ right }) {
  const chosen = Object.entries(remembered("seats", {}));
  const offered = chosen.filter(([, seat]) => seatOptions().some(([name]) => name === seat));
  return { left: "player", right: right.hero ? about.opponent : "guards", ...Object.fromEntries(offered) };
}

/** @param {Setup} setup */
export function drawStarting(setup) {
  const seats = seatsFor(setup.scenario);
  const seat = (/** @type {string} */ side) => {
    const friend = side === "right" && seats.left === "player";
    const options = seatOptions().map(([name, text]) => [name, friend && name === "player" ? tr("A friend") : text]);
    const label = tr("Who plays: {side}", { side: sideName(side) });
    const list = dropDown({ id: `seat-${side}`, "aria-label": label }, options, seats[side], (name) => {
      remember("seats", { ...remembered("seats", {}), [side]: name });
      setup.redraw(true);
    });
    return h("label", { class: `side-${side}`, title: label }, list);
  };
  const analyse = () => setup.ready().then(() => go("analyse/run"));
  return [
    SIDES.map(seat),
    h("button", { id: "play", class: "primary", onclick: () => play(setup) }, tr("battle::Play")),
    h("button", { id: "analyse", class: "primary", onclick: analyse }, tr("button::Win chance")),
  ];
}

/**
 * A double click begins one battle.
 * @param {Setup} setup
 */
async function play(setup) {
  if (starting) return;
  starting = true;
  try {
    const scenario = await setup.ready();
    const { id } = await ask("POST", "/battles", { scenario, seats: seatsFor(scenario) }, { query: { reply: false } });
    if (location.hash.startsWith("#/setup") || !location.hash) go(`battle/${id}`);
  } finally {
    starting = false;
  }
}
