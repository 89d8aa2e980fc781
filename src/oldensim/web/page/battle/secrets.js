// Keeping each side's secrets from whoever else is at the screen.
import { h } from "../core/dom.js";
import { remembered } from "../core/settings.js";
import { sideName, tr } from "../core/speech.js";

/** @param {Api["Showing"]} showing */
export function mayReveal({ shows_all }) {
  return shows_all || confirm(tr("That reveals both sides' secrets for the rest of this battle. Go on?"));
}

/** @param {Api["Showing"]} showing */
export function isShared({ seats, viewer }) {
  return viewer !== "all" && Object.values(seats).every((seat) => seat === "player");
}

export function covers() {
  return remembered("cover", true);
}

/**
 * Hides the screen until this view's player is at it. Draw the view as soon as this ends: the old one is back by then.
 * @param {HTMLElement} root
 * @param {Api["Showing"]} showing
 */
export async function cover(root, showing) {
  const { viewer: side, turn } = showing;
  if (!isShared(showing) || !covers() || !turn?.camps.some(({ hero }) => hero)) return; // only a hero has secrets
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { class: "cover" },
    h("h2", { class: `side-${side}` }, tr("{side} is to act", { side: sideName(side) })),
    h("p", {}, tr("The other player should look away now.")),
    h("button", { id: "uncover", class: "primary", onclick: () => dialog.close() }, tr("Show the board")),
  );
  root.append(dialog);
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
  dialog.remove();
}
