// All about one stack, object, hero or ability.

import { written } from "../board/geometry.js";
import { h } from "../core/dom.js";
import { tr } from "../core/speech.js";
import { dotted } from "../core/writing.js";
import { prose } from "../widgets/prose.js";

/** @type {Record<string, string>} */
const SIGNS = { positive: "▲", negative: "▼", neutral: "◆" };

/**
 * @param {Api["Showing"]} showing
 * @param {string | null} id of a piece or a side
 */
export function drawCard({ board, turn }, id) {
  const camp = turn?.camps.find(({ side }) => side === id);
  const token = board.tokens.find((each) => each.id === id);
  if (camp) {
    const note =
      camp.secret &&
      h(
        "p",
        { class: "muted small" },
        tr("Its skills, spells, artifacts and mana are secret. Its Focus is added up from what you have seen."),
      );
    return h(
      "div",
      { class: "piece-card" },
      h("h3", { class: `side-${id}` }, camp.hero),
      stats(camp.attributes),
      statuses(camp.statuses),
      note,
    );
  }
  if (!token) return null;
  const card = turn?.cards[token.id];
  const size =
    token.count === token.start
      ? String(token.count)
      : tr("{count} of {start}", { count: token.count, start: token.start });
  const facts = dotted([token.mark && size, written(token.at), card?.turn]);
  return h(
    "div",
    { class: "piece-card", "data-id": token.id },
    h(
      "h3",
      { class: `side-${token.side}` },
      token.name,
      " ",
      token.mark,
      " ",
      h("span", { class: "muted small" }, facts),
    ),
    card ? drawFacts(card) : token.statuses.map(({ name }) => h("p", {}, name)),
  );
}

/** @param {Api["Card"]} card */
export function drawFacts(card) {
  return [stats(card.stats), statuses(card.statuses), prose(card.about)];
}

/** @param {Api["Offer"]} offer */
export function drawAbility({ title, cost, refusal, about }) {
  const heading = h("h3", {}, title, " ", h("span", { class: "muted small" }, cost));
  return (
    about.length > 0 &&
    h("div", { class: "piece-card" }, heading, refusal && h("p", { class: "fault" }, refusal), prose(about))
  );
}

/** @param {Api["Stat"][]} list */
function stats(list) {
  const one = (/** @type {Api["Stat"]} */ { label, value, change }) => {
    const sign = change > 0 ? "positive" : "negative";
    return h(
      "div",
      {},
      h("dt", {}, label),
      h("dd", { class: change !== 0 && sign }, change !== 0 && SIGNS[sign], value),
    );
  };
  return h("dl", { class: "stats" }, list.map(one));
}

/** @param {Api["Effect"][]} list */
function statuses(list) {
  return list.map(({ name, sign, lasts, about }) =>
    h(
      "div",
      { class: "status" },
      h("b", { class: sign }, SIGNS[sign], " ", name),
      " ",
      h("span", { class: "muted small" }, lasts),
      prose(about),
    ),
  );
}
