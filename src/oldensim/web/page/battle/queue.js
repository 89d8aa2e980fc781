// The order of turns, in this round and the next.
import { h } from "../core/dom.js";
import { tr } from "../core/speech.js";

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
