// What the battle was played with, whether its record verifies, and the tools that go with it.

import { request } from "../core/api.js";
import { dropDown, h } from "../core/dom.js";
import { download } from "../core/files.js";
import { remember, remembered } from "../core/settings.js";
import { tr } from "../core/speech.js";
import { contentName, dotted } from "../core/writing.js";
import { covers, isShared, mayReveal } from "./secrets.js";

/** How slowly packets are shown; 0 is not at all. */
export function pace() {
  return remembered("pace", matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 1);
}

/** @param {import("./driver.js").Driver} driver */
export function drawDetails(driver) {
  const { id, rules, content, place, fault, seats, shows_all, viewer, turn } = driver.showing;
  const save = async () => {
    if (!mayReveal(driver.showing)) return;
    if (!shows_all) await request("POST", `/battles/${id}/reveal`, undefined);
    download(`battle-${id}.json`, await (await request("GET", `/battles/${id}/record`, undefined)).blob());
    if (!shows_all) driver.seeAll(false);
  };
  const seeAll = (/** @type {Json} */ { target }) => {
    target.checked &&= mayReveal(driver.showing);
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
    h("p", { class: "small muted" }, dotted([tr("Rules {rules}", { rules }), contentName(content), place])),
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
      h("button", { id: "keys", class: "quiet", popovertarget: "help" }, tr("Help"), " ", h("kbd", {}, "?")),
    ),
    h(
      "label",
      { class: "row small" },
      tr("Animation"),
      dropDown(
        { id: "pace" },
        paces.toSorted(([a], [b]) => Number(b) - Number(a)),
        String(pace()),
        (value) => remember("pace", Number(value)),
      ),
    ),
    turn &&
      (players === 1 || viewer !== "all") &&
      tick(tr("Show both sides' secrets"), { id: "secrets", checked: viewer === "all", onchange: seeAll }),
    isShared(driver.showing) &&
      tick(tr("Cover the screen between turns"), {
        id: "cover",
        checked: covers(),
        onchange: ({ target }) => remember("cover", target.checked),
      }),
  ];
}
