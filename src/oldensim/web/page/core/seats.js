// Who may play a side, in a player's words.
import { about } from "./about.js";
import { tr } from "./speech.js";

/** @type {Record<string, string>} */
const OUTSIDERS = { player: tr("Player"), bot: tr("Bot through the API") };
/** @type {Record<string, string>} the built-in agents, each with a hint of its strength */
const BUILT_IN = {
  random: tr("Aimless AI (random)"),
  quick: tr("Easy AI (quick)"),
  hasty: tr("Good AI (hasty)"),
  greedy: tr("Strong AI (greedy)"),
  search: tr("Strongest AI, slow (search)"),
  guards: tr("Neutral AI, approximate (guards)"),
};

/** @param {string} seat */
export function isAgent(seat) {
  return !Object.hasOwn(OUTSIDERS, seat);
}

/** @param {string} seat */
export function seatLabel(seat) {
  return new Map(Object.entries({ ...OUTSIDERS, ...BUILT_IN })).get(seat) ?? tr("AI: {name}", { name: seat });
}

/** For a drop-down list. */
export function agentOptions() {
  return Object.keys(about.agents).map((seat) => [seat, seatLabel(seat)]);
}

export function seatOptions() {
  return [["player", OUTSIDERS.player], ...agentOptions(), ["bot", OUTSIDERS.bot]];
}
