// Redrawing the screen's regions. A reply from the server must not disturb a click, a drag or a half-typed word.
import { fill, h } from "../core/dom.js";

/**
 * @param {() => void} first draws what the regions read
 * @param {AbortSignal} signal
 */
export function painter(first, signal) {
  /** @type {{element: HTMLElement, draw: () => Child, drawn: Node | null}[]} */
  const regions = [];
  let [busy, due] = [false, false];

  /** @param {boolean} edited the user has changed something, so no old control may stay */
  function paint(edited) {
    due = busy && !edited;
    if (due || signal.aborted) return;
    first();
    const typing = !edited && document.activeElement instanceof HTMLInputElement ? document.activeElement : null;
    for (const each of regions) {
      const fresh = h("div", {}, each.draw());
      if (!edited && fresh.isEqualNode(each.drawn)) continue;
      each.drawn = fresh.cloneNode(true);
      fill(each.element, [...fresh.childNodes]);
    }
    const twin = document.activeElement;
    if (typing?.type !== "text" || !(twin instanceof HTMLInputElement) || twin === typing) return;
    twin.value = typing.value;
    twin.setSelectionRange(typing.selectionStart, typing.selectionEnd);
  }

  const hold = () => {
    busy = true;
  };
  const release = () =>
    setTimeout(() => {
      busy = false;
      if (due) paint(false);
    });
  for (const type of ["pointerdown", "compositionstart"]) addEventListener(type, hold, { signal });
  for (const type of ["pointerup", "pointercancel", "contextmenu", "compositionend", "change"])
    addEventListener(type, release, { signal, capture: true });

  /**
   * @param {string} classes
   * @param {() => Child} draw
   */
  function region(classes, draw) {
    const element = h("div", { class: classes });
    regions.push({ element, draw, drawn: null });
    return element;
  }

  return { region, paint };
}
