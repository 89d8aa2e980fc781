// The optimiser's plan beside the player's own.

import { BoardView } from "../board/board.js";
import { h } from "../core/dom.js";
import { draft, keepDraft, SIDES } from "../core/draft.js";
import { sideName, tr } from "../core/speech.js";
import { figure, inGold, percent } from "../core/writing.js";
import { waiting } from "./chance.js";
import { agents, alike, changed, choice, chosen, length, lengthChoice } from "./choices.js";
import { estimated, notes, points, signed, table } from "./figures.js";
import { Run } from "./runs.js";

const run = new Run("plan", "optimise");
const CHANCES = [0.5, 0.8, 0.9, 0.95, 0.99];

/** @type {import("./bench.js").Analysis} */
export const planning = {
  title: tr("Optimise"),
  verb: tr("Find a plan"),
  run,
  question: () => ({
    scenario: draft(),
    agents: agents(),
    side: chosen("side", "left"),
    chance: Number(chosen("aim")) || null,
    place: Boolean(chosen("place")),
  }),
  stillHolds: isInUse,
  length: () => length("search"),
  choices: () => [
    choice("aim", tr("What to find"), [
      ["", tr("The best split and placement")],
      ...CHANCES.map((chance) => [
        String(chance),
        tr("The smallest army that wins {chance}", { chance: percent(chance) }),
      ]),
    ]),
    choice(
      "side",
      tr("For which side"),
      SIDES.map((side) => [side, sideName(side)]),
    ),
    choice("place", tr("Choose hexes"), [
      ["", tr("With a tactics phase")],
      ["anyway", tr("Even without one")],
    ]),
    lengthChoice("search", tr("About 20 seconds"), [2000], [1, 5]),
  ],
  result() {
    const result = run.job?.result;
    if (!result) {
      return waiting(run, tr("Tries other ways to split and place your army, then checks the best on fresh seeds."));
    }
    const [count, plans] = [figure(result.battles), figure(result.plans)];
    const tried = tr("{count} battles, of {plans} plans.", { count, plans });
    const searchers = tr("Searched with {players}.", { players: result.players.join(" · ") });
    const title = run.running ? tr("The best so far") : tr("The plan found");
    return [
      h("h3", { id: "verdict" }, run.running ? tried : result.words),
      result.warning && h("p", { class: "stale" }, result.warning),
      !run.running && result.army && h("div", { class: "row" }, adoption()),
      h("div", { class: "plans" }, drawn("own", tr("Your plan"), result.own), drawn("found", title, result.found)),
      result.checks.map(checked),
      notes([`${tried} ${searchers}`, ...result.notes]),
    ];
  },
};

/**
 * @param {string} name
 * @param {string} title
 * @param {Api["DrawnPlan"] | null} plan
 */
function drawn(name, title, plan) {
  if (!plan) return null;
  const board = new BoardView();
  board.draw(plan.board);
  const worth = h("span", { class: "muted" }, inGold(plan.gold));
  const slots = h(
    "p",
    { class: "small" },
    tr("Slots in order: {slots}", { slots: plan.slots.map((slot) => slot.replace(" ", "\u00a0")).join(" · ") }),
  );
  return h("figure", { class: name }, h("figcaption", {}, h("b", {}, title), " ", worth), board.element, slots);
}

/** @param {Api["FreshCheck"]} check */
function checked({ players, own, found, difference }) {
  const loss = (/** @type {Api["MeanLoss"] | null} */ lost, digits = 0) =>
    lost && `${figure(lost.mean, digits)} ± ${figure(lost.error, digits)}`;
  const cells = (/** @type {Api["Judged"]} */ { chance, creatures, gold, battles, truncated }) => [
    estimated(chance),
    loss(creatures, 1),
    loss(gold),
    [figure(battles), truncated > 0 && h("div", { class: "muted small" }, tr("Cut off"), " ", figure(truncated))],
  ];
  return table(
    "check",
    [
      tr("Fresh seeds, {players}", { players }),
      tr("Win chance"),
      tr("Creatures lost"),
      tr("Gold lost"),
      tr("count::Battles"),
    ],
    [
      [tr("Your plan"), ...cells(own)],
      [tr("The plan found"), ...cells(found)],
      [tr("Difference"), estimated(difference.chance, points), "", estimated(difference.gold, signed), ""],
    ],
  );
}

/** The fight that was asked about, with the advised plan. */
function planned() {
  const result = run.job?.result;
  return result?.army && { ...run.question.scenario, [result.side]: result.army };
}

function isInUse() {
  return alike(planned(), draft());
}

/** A plan fits only the fight that it was made for. */
function adoption() {
  const [own, isPlanned] = [run.question.scenario, isInUse()];
  const onclick = () => {
    keepDraft(isPlanned ? own : planned());
    changed();
  };
  const button = {
    id: "use-plan",
    class: !isPlanned && "primary",
    disabled: !(isPlanned || alike(own, draft())),
    onclick,
  };
  return [
    h("button", button, isPlanned ? tr("Go back to my plan") : tr("Use this plan")),
    isPlanned && h("span", {}, tr("The fight now uses this plan.")),
  ];
}
