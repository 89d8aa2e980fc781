// The keys, and the board's marks.
import { h } from "../core/dom.js";
import { tr } from "../core/speech.js";

export function drawHelp() {
  const keys = [
    ["← ↑ → ↓  Enter", tr("On the board: move the cursor, and act there")],
    ["T", tr("Next target")],
    ["R", tr("Next side to attack from")],
    ["1-9  B", tr("Abilities, and the spellbook")],
    ["W  S", tr("Wait, or skip the turn")],
    ["U  A", tr("Undo, or ask for advice")],
    ["[  ]", tr("Back or on by one action")],
    [",  .", tr("Back or on by one packet")],
    [tr("key::Space"), tr("Play or pause")],
  ];
  return h(
    "div",
    { id: "help", class: "panel help", popover: "auto" },
    h("h2", {}, tr("Help")),
    h(
      "p",
      {},
      tr(
        "Point at a hex or an enemy to see what would happen, and click to do it. Point near an enemy's edge to attack from that side. Right-click a stack to keep its card open.",
      ),
    ),
    h(
      "p",
      {},
      tr(
        "On the board, −3–5 is creatures lost, −(40) is HP lost, † is a stack that dies, and ⚠ is friendly fire. ↗ marks a shooter, » Long Reach, ▲ a good status and ▼ a bad one.",
      ),
    ),
    h(
      "table",
      {},
      keys.map(([key, job]) => h("tr", {}, h("td", {}, job), h("td", {}, h("kbd", {}, key)))),
    ),
  );
}
