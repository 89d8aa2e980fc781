// The two sides above the board, and the order of turns.
import { about } from "../core/about.js";
import { dropDown, h } from "../core/dom.js";
import { sideName, tr } from "../core/speech.js";

/**
 * @param {Api["Camp"]} camp
 * @param {import("./driver.js").Driver} driver
 * @param {(id: string) => unknown} inspect
 */
export function drawCamp(camp, driver, inspect) {
  const { side } = camp;
  const { seats, shows_all, turn } = driver.showing;
  const people = { player: tr("Player"), bot: tr("Bot through the API") };
  const options = Object.entries({ ...people, ...about.agents, [camp.seat]: camp.label });
  const reseat = (/** @type {string} */ seat) => {
    const wanted = { ...seats, [side]: seat };
    const takesOver = seat in people && !(camp.seat in people);
    const reveals = !shows_all && (takesOver || !Object.values(wanted).some((each) => each in people));
    if (reveals && !confirm(tr("That reveals both sides' secrets for the rest of this battle. Go on?")))
      return driver.stage.draw();
    return driver.reseat(wanted);
  };
  const label = tr("Who plays: {side}", { side: sideName(side) });
  return h(
    "div",
    { class: `camp ${side}${turn?.to_act === side ? " acting" : ""}` },
    h(
      "div",
      { class: "row" },
      h("b", { class: `side-${side}` }, sideName(side)),
      dropDown({ id: `seat-${side}`, "aria-label": label }, options, camp.seat, reseat),
      camp.hero &&
        h(
          "button",
          {
            id: `hero-${side}`,
            class: "quiet hero",
            onclick: () => inspect(side),
            onpointerenter: () => inspect(side),
          },
          camp.hero,
        ),
    ),
    h(
      "div",
      { class: "row small" },
      h("span", { class: "focus" }, tr("Focus"), " ", h("b", {}, camp.secret ? `≈${camp.focus}` : camp.focus)),
      charges(camp),
      camp.hero && h("span", { class: "mana" }, tr("Mana"), " ", h("b", {}, camp.mana ?? "?")),
    ),
  );
}

/** @param {Api["Camp"]} camp */
function charges({ focus, focus_cap, charge }) {
  const one = (/** @type {number} */ at) => h("i", { "--share": Math.max(0, Math.min(1, focus / charge - at)) });
  return h(
    "span",
    { class: "charges", "aria-hidden": "true" },
    Array.from({ length: Math.min(12, focus_cap / charge) }, (_, at) => one(at)),
  );
}

/**
 * @param {Api["Showing"]} showing
 * @param {(id: string) => unknown} inspect
 */
export function drawQueue({ turn, board, round }, inspect) {
  const chip = (/** @type {string} */ id, /** @type {string} */ when) => {
    const token = board.tokens.find((each) => each.id === id);
    const now = when === "now" && id === turn?.active;
    const look = () => inspect(id);
    return (
      token &&
      h(
        "button",
        {
          id: `turn-${when}-${token.mark}`,
          class: `chip ${token.side} ${when}`,
          "aria-current": now && "true",
          onclick: look,
          onpointerenter: look,
        },
        h("span", {}, token.name),
        h("small", {}, `${token.mark} · ${token.count}`),
      )
    );
  };
  return [
    round > 0 && turn?.queue.map((id) => chip(id, "now")),
    Boolean(turn?.next_queue.length) &&
      h("span", { class: "next-round muted small" }, tr("Round {round}", { round: round + 1 })),
    turn?.next_queue.map((id) => chip(id, "next")),
  ];
}
