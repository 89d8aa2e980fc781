// Heroes and armies that are kept by name between fights.
import { ask } from "../core/api.js";
import { nameOf } from "../core/catalogue.js";
import { fill, h } from "../core/dom.js";
import { notify } from "../core/notices.js";
import { tr } from "../core/speech.js";
import { dotted } from "../core/writing.js";
import { openDialog } from "../widgets/dialog.js";
import { form, signButton, spelt } from "./controls.js";
import { stateStacks } from "./defender.js";
import { heroSummary } from "./hero.js";
import { drop, put } from "./model.js";

/** @typedef {"armies" | "heroes"} Kind */

/** @type {Record<string, string>} by side, the name last loaded or saved */
const lastNames = {};

/**
 * @param {import("./model.js").Setup} setup
 * @param {string} side
 */
export async function openKept(setup, side) {
  await setup.enter();
  /** @type {Api["Kept"]} */
  let kept = await ask("GET", "/named");
  const army = setup.scenario[side];
  const [lists, fault] = [h("div", { class: "column" }), h("p", { class: "fault", role: "alert" })];
  const naming = { id: "kept-name", "aria-label": tr("kept::Name"), placeholder: tr("kept::Name"), maxlength: 100 };
  const none = !Object.keys({ ...kept.armies, ...kept.heroes }).length;
  const box = h("input", { ...naming, class: "grow", autocomplete: "off", value: lastNames[side], autofocus: none });
  const tell = (/** @type {Error} */ error) => fill(fault, error.message);

  /** @param {Kind} kind */
  async function save(kind) {
    const name = box.value.trim().replace(/\s+/g, " ");
    if (!name) return fill(fault, tr("Give it a name first."));
    const replace = Object.hasOwn(kept[kind], name);
    if (replace && !confirm(tr("Replace the saved “{name}”?", { name }))) return;
    const stacks = army.stacks?.filter((/** @type {Json} */ stack) => !stack.summoned);
    await ask("POST", `/named/${kind}`, {
      name,
      replace,
      value: kind === "heroes" ? army.hero : { hero: army.hero, stacks },
    });
    lastNames[side] = name;
    dialog.close();
    notify(tr("“{name}” is saved.", { name }));
  }

  /**
   * @param {Kind} kind
   * @param {string} name
   */
  function load(kind, name) {
    const value = /** @type {Json} */ (kept[kind][name]);
    lastNames[side] = name;
    dialog.close();
    setup.edit(() => {
      if (kind === "armies") stateStacks(setup.scenario, side, value.stacks);
      put(army, "hero", kind === "armies" ? value.hero : value);
      if (!army.hero || !army.guards) return;
      stateStacks(setup.scenario, side, army.stacks);
      drop(army, "guards");
    });
  }

  /**
   * @param {Kind} kind
   * @param {string} name
   */
  async function forget(kind, name) {
    if (!confirm(tr("Delete the saved “{name}”?", { name }))) return;
    kept = await ask("DELETE", `/named/${kind}`, undefined, { query: { name } });
    draw();
    box.focus();
  }

  /**
   * @param {Kind} kind
   * @param {string} title
   */
  function list(kind, title) {
    const line = (/** @type {[string, Json]} */ [name, value], /** @type {number} */ at) => {
      const summary = h("span", { class: "muted small" }, kind === "heroes" ? heroSummary(value) : armySummary(value));
      const loading = {
        id: `kept-${kind}-${at}`,
        class: "entry-card",
        autofocus: true,
        onclick: () => load(kind, name),
      };
      const remove = signButton(`kept-${kind}-${at}-delete`, "×", tr("Remove {name}", { name }), () =>
        forget(kind, name).catch(tell),
      );
      return h("div", { class: "line" }, h("button", loading, h("b", {}, name), summary), remove);
    };
    const lines = Object.entries(kept[kind]).map(line);
    return lines.length > 0 && h("div", { class: "cards" }, h("h4", {}, title), lines);
  }

  function draw() {
    const both = [list("armies", tr("Load an army")), list("heroes", tr("Load a hero"))];
    fill(
      lists,
      both.some(Boolean)
        ? both
        : h("p", { class: "muted" }, tr("Save your army once, and load it for each new fight.")),
    );
  }

  const saveHero = { id: "save-hero", type: "button", disabled: !army.hero, onclick: () => save("heroes").catch(tell) };
  const saving = form(
    () => save("armies").catch(tell),
    box,
    h(
      "button",
      { id: "save-army", class: "primary", disabled: !army.stacks },
      army.hero ? tr("Save army and hero") : tr("Save army"),
    ),
    h("button", saveHero, tr("Save hero alone")),
  );
  draw();
  const dialog = openDialog(tr("Saved armies and heroes"), [lists, saving, fault]);
}

/** @param {Json} army */
function armySummary({ hero, stacks }) {
  const told = stacks.map(
    (/** @type {Json} */ { count, creature }) => `${spelt(count)} ${nameOf("creatures", creature ?? "plain")}`,
  );
  return dotted([hero && (hero.name ? nameOf("heroes", hero.name) : tr("Hero")), ...told]);
}
