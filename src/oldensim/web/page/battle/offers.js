// The buttons of what the side to act may do.

import { h } from "../core/dom.js";
import { tr } from "../core/speech.js";
import { dotted } from "../core/writing.js";
import { USUAL } from "./aiming.js";

/** @type {Record<string, string>} */
const KEYS = { wait: "W", skip: "S" };

/**
 * Those that have a digit for their key.
 * @param {Api["Offer"][]} offers
 */
function numbered(offers) {
  return offers.filter((offer) => ["attack", "ability", "hero", "tower"].includes(offer.do) && offer.key !== USUAL);
}

/**
 * @param {import("./aiming.js").Aiming} aiming
 * @param {(offer: Api["Offer"]) => unknown} consider the pointer or the focus is on it
 */
export function drawOffers(aiming, consider = () => {}) {
  const { offers, aims } = aiming;
  const digits = numbered(offers);
  const book = h("div", { id: "spellbook", popover: "auto", class: "spellbook", onkeydown: leaf });
  const button = (/** @type {Api["Offer"]} */ offer) => {
    const key = KEYS[offer.key] ?? (digits.includes(offer) && digits.indexOf(offer) + 1);
    const onclick = () => {
      if (offer.refusal || (["flee", "surrender"].includes(offer.do) && !confirm(tr("Give up the battle?")))) return;
      if (offer.do === "cast") book.hidePopover();
      aiming.choose(offer);
      if (!offer.action) aiming.board.svg.focus({ preventScroll: true });
    };
    const state = { "aria-disabled": offer.refusal && "true", "aria-pressed": offer === aiming.offer && "true" };
    const look = () => consider(offer);
    return h(
      "button",
      { id: `offer-${offer.key}`, class: "offer", ...state, onclick, onpointerenter: look, onfocus: look },
      h("span", {}, offer.title, " ", key && h("kbd", {}, key)),
      (offer.refusal || offer.cost) && h("small", {}, dotted([offer.cost, offer.refusal])),
    );
  };
  const spells = offers.filter((offer) => offer.do === "cast");
  const others = offers.filter((offer) => !["cast", "place"].includes(offer.do) && offer.key !== USUAL);
  const ready = spells.filter((offer) => !offer.refusal).length;
  const casting = aiming.offer?.do === "cast" ? aiming.offer : null;
  book.append(...spells.map(button));
  return [
    aims?.finish &&
      h(
        "button",
        { id: "finish", class: "primary", onclick: () => aiming.listener.play(aims.finish) },
        tr("Use on these"),
      ),
    spells.length > 0 && [
      h(
        "button",
        { id: "open-spellbook", class: "offer", popovertarget: "spellbook", "aria-pressed": casting && "true" },
        h("span", {}, tr("Spellbook"), " ", h("kbd", {}, "B")),
        h("small", {}, casting?.title ?? tr("{ready} of {all} ready", { ready, all: spells.length })),
      ),
      book,
    ],
    others.map(button),
    aiming.offer &&
      aiming.offer.key !== USUAL &&
      h(
        "button",
        { id: "cancel-aim", class: "quiet", onclick: () => aiming.cancel() },
        tr("Cancel"),
        " ",
        h("kbd", {}, "Esc"),
      ),
  ];
}

/**
 * In the spellbook the arrow keys move from spell to spell.
 * @param {Json} event
 */
function leaf(event) {
  if (!event.key.startsWith("Arrow")) return;
  event.preventDefault();
  event.stopPropagation();
  event.target[/Left|Up/.test(event.key) ? "previousElementSibling" : "nextElementSibling"]?.focus();
}

/**
 * The keys that choose and aim an offer.
 * @param {import("./aiming.js").Aiming} aiming
 * @returns {Record<string, () => unknown>}
 */
export function offerKeys(aiming) {
  const press = (/** @type {string} */ id) => () => document.getElementById(id)?.click();
  const digits = numbered(aiming.offers).map((offer, at) => [at + 1, press(`offer-${offer.key}`)]);
  const letters = Object.entries(KEYS).map(([key, letter]) => [letter.toLowerCase(), press(`offer-${key}`)]);
  const openBook = () => {
    press("open-spellbook")();
    document.querySelector("#spellbook")?.querySelector("button")?.focus();
  };
  return {
    ...Object.fromEntries([...digits, ...letters]),
    b: openBook,
    t: () => aiming.nextTarget(),
    r: () => aiming.nextOrigin(),
    escape: () => aiming.offer?.key !== USUAL && aiming.cancel(),
  };
}

/**
 * What the player is to do next.
 * @param {import("./aiming.js").Aiming} aiming
 * @param {string | false} placing what to say in the tactics phase
 */
export function promptOf({ aims, offer }, placing) {
  return aims?.prompt ?? (placing || (offer ? "…" : tr("It cannot move or attack. Pick an action below")));
}
