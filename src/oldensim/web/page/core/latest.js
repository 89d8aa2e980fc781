// Following what the user types, with one request in flight.
import { Refusal } from "./api.js";

const PAUSE_MS = 250;

/**
 * Gives a function to call at each change. Only the answer to the latest is shown.
 * @template Answer
 * @param {HTMLElement} root it is marked as busy meanwhile
 * @param {() => Promise<Answer>} fetch
 * @param {(answer: Answer | Refusal) => unknown} show
 * @returns {(typing?: boolean) => void} while typing, it waits for a pause
 */
export function latest(root, fetch, show) {
  let [changes, asking, timer] = [0, false, 0];
  async function run() {
    timer = 0;
    if (asking) return;
    const asked = changes;
    asking = true;
    const answer = await fetch()
      .catch((error) => (error instanceof Refusal ? error : Promise.reject(error)))
      .finally(() => {
        asking = false;
      });
    if (asked !== changes) return void (timer || run());
    root.setAttribute("aria-busy", "false");
    show(answer);
  }
  return (typing = false) => {
    changes += 1;
    root.setAttribute("aria-busy", "true");
    clearTimeout(timer);
    timer = setTimeout(run, typing ? PAUSE_MS : 0);
  };
}
