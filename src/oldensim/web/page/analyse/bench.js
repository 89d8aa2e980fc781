// What the three analyses share: choices, a button that starts and cancels, progress, and the result.
import { fill, h } from "../core/dom.js";
import { tr } from "../core/speech.js";
import { changes } from "./choices.js";

/**
 * @typedef {object} Analysis
 * @property {string} title of its tab
 * @property {string} verb on its button
 * @property {import("./runs.js").Run<Json>} run
 * @property {() => Json} question null while there is nothing to ask
 * @property {() => boolean} [stillHolds] whether the result does, though the question has changed
 * @property {() => object} length
 * @property {() => Child} choices beside the button
 * @property {() => Child} [editor] above it
 * @property {() => Child} result or, with none yet, what it will be
 */

/** @param {Analysis} analysis */
export function start({ run, question, length }) {
  if (question()) run.start(question(), length());
}

/**
 * The button is never replaced, so that a click or the focus is not lost while results come in.
 * @param {Analysis} analysis
 * @param {AbortSignal} signal
 */
export function bench(analysis, signal) {
  const { run } = analysis;
  const button = h("button", { id: "run", onclick: () => (run.running ? run.cancel() : start(analysis)) });
  const progress = h("progress", { class: "grow", "aria-label": tr("Progress") });
  const [editor, choices] = [h("div", { class: "column editor" }), h("div", { class: "choices" })];
  const [status, result] = [h("p", { role: "status" }), h("div", { class: "column result" })];

  function drawRun() {
    const [question, { job, running, error }] = [analysis.question(), run];
    const stale = Boolean(job?.result) && !run.answers(question) && !analysis.stillHolds?.();
    const [said, kind] = error
      ? [error, "fault"]
      : stale
        ? [tr("Out of date: the fight or your choices have changed since this was run."), "stale"]
        : [job?.ended === "cancelled" ? tr("Cancelled. This is what had finished.") : "", "muted"];
    if (status.textContent !== said) status.textContent = said;
    status.className = kind;
    button.textContent = running ? tr("Cancel") : analysis.verb;
    button.className = running ? "" : "primary";
    button.disabled = !(running || question);
    progress.hidden = !running;
    if (job?.result) progress.value = job.progress;
    else progress.removeAttribute("value");
    result.setAttribute("aria-busy", String(running));
    fill(result, analysis.result());
  }

  function draw() {
    fill(editor, analysis.editor?.());
    fill(choices, analysis.choices());
    drawRun();
  }

  run.addEventListener("change", drawRun, { signal });
  changes.addEventListener("change", draw, { signal });
  draw();
  return [editor, h("div", { class: "row controls" }, choices, button, progress), status, result];
}
