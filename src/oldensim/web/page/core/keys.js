// Single keys as shortcuts, except where the user is typing.

/**
 * @param {() => Record<string, () => unknown>} bindings by the key's name in lower case
 * @param {AbortSignal} signal
 */
export function bindKeys(bindings, signal) {
  const listener = (/** @type {KeyboardEvent} */ event) => {
    const target = /** @type {Element} */ (event.target);
    const typing =
      target.closest("input:not([type=checkbox], [type=range]), select, textarea") ||
      document.querySelector("dialog[open]");
    const own =
      (event.key === " " && target.closest("button, summary, input")) ||
      (/^(Arrow|Home|End)/.test(event.key) && target.closest("input"));
    const action = bindings()[event.key.toLowerCase()];
    if (!action || typing || own || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key !== "Escape") event.preventDefault();
    if (!event.repeat || !/^\w$/.test(event.key)) action(); // a held S would skip turn after turn
  };
  addEventListener("keydown", listener, { signal });
}
