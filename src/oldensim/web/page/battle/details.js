// What the battle was played with, whether its record verifies, and the tools that go with it.
import { request } from "../core/api.js";
import { dropDown, h } from "../core/dom.js";
import { download } from "../core/files.js";
import { remember, remembered } from "../core/settings.js";
import { tr } from "../core/speech.js";

/** How slowly packets are shown; 0 is not at all. */
export function pace() {
  return remembered("pace", matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 1);
}

export function covers() {
  return remembered("cover", true);
}

/** @param {import("./driver.js").Driver} driver */
export function drawDetails(driver) {
  const { id, rules, content, place, fault, seats, shows_all, viewer, turn } = driver.showing;
  const mayReveal = () =>
    shows_all || confirm(tr("That reveals both sides' secrets for the rest of this battle. Go on?"));
  const save = async () => {
    if (!mayReveal()) return;
    if (!shows_all) await request("POST", `/battles/${id}/reveal`, undefined);
    download(`battle-${id}.json`, await (await request("GET", `/battles/${id}/record`, undefined)).blob());
    if (!shows_all) driver.seeAll(false);
  };
  const seeAll = (/** @type {Json} */ { target }) => {
    target.checked &&= mayReveal();
    driver.seeAll(target.checked);
  };
  const players = Object.values(seats).filter((seat) => seat === "player").length;
  const paces = Object.entries({
    2: tr("pace::Slow"),
    1: tr("pace::Normal"),
    0.4: tr("pace::Fast"),
    0: tr("pace::Instant"),
  });
  const tick = (/** @type {string} */ label, /** @type {Attributes} */ attributes) =>
    h("label", { class: "small" }, h("input", { type: "checkbox", ...attributes }), label);
  return [
    h("p", { class: "small muted" }, [tr("Rules {rules}", { rules }), content, place].filter(Boolean).join(" · ")),
    fault
      ? h(
          "p",
          { id: "verified", class: "small fault" },
          "✗ ",
          tr("This record does not verify, so it can only be watched: {fault}", { fault }),
        )
      : shows_all && h("p", { id: "verified", class: "small" }, "✓ ", tr("The record verifies, step by step.")),
    h(
      "div",
      { class: "row" },
      h("button", { id: "save", onclick: save }, tr("Save record")),
      dropDown(
        { id: "pace", "aria-label": tr("Animation"), title: tr("Animation") },
        paces.toSorted(([a], [b]) => Number(b) - Number(a)),
        String(pace()),
        (value) => remember("pace", Number(value)),
      ),
      h("button", { id: "keys", class: "quiet", popovertarget: "help" }, tr("Help"), " ", h("kbd", {}, "?")),
    ),
    turn &&
      (players === 1 || viewer !== "all") &&
      tick(tr("Show both sides' secrets"), { id: "secrets", checked: viewer === "all", onchange: seeAll }),
    players === 2 &&
      viewer !== "all" &&
      tick(tr("Cover the screen between turns"), {
        id: "cover",
        checked: covers(),
        onchange: ({ target }) => remember("cover", target.checked),
      }),
  ];
}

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
