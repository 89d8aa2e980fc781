// Which game is in use, and giving its folder.

import { about } from "../core/about.js";
import { ask } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { tr } from "../core/speech.js";
import { contentName } from "../core/writing.js";
import { form } from "./controls.js";

/** In plain sight while the starter pack is in use, and otherwise folded. */
export async function drawGame() {
  /** @type {Api["GameInUse"]} */
  const { path, variable } = await ask("GET", "/game");
  const label = tr("The game's folder, or its Core.zip");
  const box = h("input", { id: "game-path", class: "grow", "aria-label": label, placeholder: label, maxlength: 1000 });
  const button = h("button", { id: "game-use" }, tr("Use this game"));
  const status = h("p", { id: "game-status", class: "small", role: "status" });
  async function choose() {
    if (button.disabled) return;
    if (!box.value.trim()) return box.focus();
    button.disabled = true;
    fill(status, tr("Reading the game…"));
    try {
      await ask("PUT", "/game", { path: box.value });
      location.reload();
    } catch (error) {
      button.disabled = false;
      fill(status, h("span", { class: "fault" }, /** @type {Error} */ (error).message));
    }
  }
  box.title = tr("In Steam: right-click the game, Manage, Browse local files.");
  const overruled =
    variable &&
    h("p", { class: "muted small" }, tr("At the next start, {variable} wins over this choice.", { variable }));
  const choosing = [form(choose, box, button), status, overruled];
  if (!about.has_game) {
    const words = tr(
      "It has a part of the creatures and spells, and no named heroes, map objects or sieges. Give the game's folder for all of them.",
    );
    return h(
      "section",
      { id: "game", class: "starter" },
      h("p", {}, h("b", {}, tr("The starter pack is in use, not your game.")), " ", words),
      choosing,
    );
  }
  const summary = h(
    "summary",
    {},
    h("b", {}, tr("folder::The game")),
    " ",
    h("span", { class: "muted" }, contentName(about.content)),
  );
  return h("details", { id: "game", class: "panel" }, summary, h("p", { class: "muted small" }, path), choosing);
}
