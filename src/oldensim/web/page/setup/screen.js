// Setting up a fight. `detail` may be a scenario from a link.
import { about } from "../core/about.js";
import { ask, Refusal } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { draft } from "../core/draft.js";
import { openButton } from "../core/files.js";
import { notify } from "../core/notices.js";
import { tr } from "../core/speech.js";
import { drawArmy } from "./army.js";
import { drawBattlefield, drawOthers } from "./battlefield.js";
import { drawGame } from "./game.js";
import { scenarioIn } from "./links.js";
import { emptySidesOf, Setup } from "./model.js";
import { painter } from "./painting.js";
import { Placing } from "./placing.js";
import { drawPosition } from "./position.js";
import { drawFiling, drawStarting, openExamples } from "./toolbar.js";

/** @type {Mount} */
export async function mount(root, detail, signal) {
  const [scenario, game] = await Promise.all([firstScenario(), drawGame()]);
  const linked = detail && (await scenarioIn(detail).catch(refuseLink));
  if (signal.aborted) return;
  // Or a reload would put the link's scenario over later edits.
  if (detail) history.replaceState(null, "", "#/setup");
  const setup = new Setup(scenario);
  const placing = new Placing(setup);
  const { region, paint } = painter(() => placing.draw(), signal);

  const examples = h("button", { id: "examples", onclick: () => openExamples(setup) }, tr("Examples"));
  const filing = h(
    "div",
    { class: "row filing" },
    examples,
    openButton(tr("Open file")),
    region("row", () => drawFiling(setup)),
  );
  const more = region("column", () => [drawOthers(setup), drawBattlefield(setup), drawPosition(setup, placing)]);
  fill(
    root,
    !about.has_game && game,
    h(
      "div",
      { class: "toolbar" },
      filing,
      region("row starting", () => drawStarting(setup)),
      placing.refusal,
    ),
    h(
      "div",
      { class: "desk" },
      region("panel army left", () => drawArmy(setup, "left")),
      region("panel army right", () => drawArmy(setup, "right")),
      h(
        "div",
        { class: "stage" },
        placing.element,
        region("tools", () => placing.tools()),
      ),
      h("div", { class: "column more" }, more, about.has_game && game),
    ),
  );
  setup.redraw = paint;
  paint(true);
  signal.addEventListener("abort", () => setup.stop());
  addEventListener("keydown", (event) => press(event, setup, placing), { signal });
  if (linked) setup.replace(linked);
  else await setup.check();
}

/** The draft, with ids for any names in it. One that is refused stays as it is, to be mended. */
async function firstScenario() {
  const scenario = draft();
  const asItIs = { left: {}, right: {}, ...scenario };
  if (scenario && emptySidesOf(asItIs).length) return asItIs;
  if (scenario) return ask("POST", "/scenarios", { scenario }).catch(() => asItIs);
  /** @type {Api["Example"][]} */
  const examples = await ask("GET", "/examples");
  return examples.find((example) => example.scenario)?.scenario ?? asItIs;
}

/** @param {Error} error */
function refuseLink(error) {
  if (!(error instanceof Refusal)) throw error;
  notify(tr("The link cannot be opened: {reason}. Your set-up is unchanged.", { reason: error.message }), true);
}

/**
 * @param {KeyboardEvent} event
 * @param {Setup} setup
 * @param {Placing} placing
 */
function press(event, setup, placing) {
  if (/** @type {Element} */ (event.target).closest("input, dialog")) return;
  const key = event.key.toLowerCase();
  if (key === "escape") {
    placing.editingObstacles = false;
    placing.hold(null);
  } else if ((event.ctrlKey || event.metaKey) && (key === "z" || key === "y")) {
    event.preventDefault();
    placing.held = null;
    setup.step(key === "z" && !event.shiftKey);
  }
}
