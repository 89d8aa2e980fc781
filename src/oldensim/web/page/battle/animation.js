// Showing a step's beats on the board, one after another.
import { centre, distanceTo, WIDTH } from "../board/geometry.js";
import { svg } from "../core/dom.js";

const HEX_MS = 70;
const BLOW_MS = 220;
const FIGURE_MS = 650;
const PAUSE_MS = 260;
const QUIET = ["focus", "mana"];

/**
 * Whether a player stops to look at it.
 * @param {Api["Beat"]} beat
 */
export function isStop(beat) {
  return Boolean(beat.text) && !QUIET.includes(beat.type);
}

/**
 * @param {Api["Board"]} board
 * @param {Api["Beat"][]} beats
 * @returns {Api["Board"]}
 */
export function after(board, beats) {
  const tokens = new Map(board.tokens.map((token) => [token.id, token]));
  for (const { target, token } of beats) {
    if (token) tokens.set(token.id, token);
    else if (target) tokens.delete(target);
  }
  return { obstacles: board.obstacles, tokens: [...tokens.values()] };
}

/**
 * What floats over the piece that it is about.
 * @param {Api["Beat"]} beat
 */
export function figureOf({ type, amount, killed, luck }) {
  const fallen = killed > 0 ? ` †${killed}` : "";
  if (type === "damage") return `${luck > 0 ? "★" : ""}−${amount}${fallen}`;
  return type === "heal" ? `+${amount}` : fallen.trim();
}

/**
 * Takes the board from before the beat to after it.
 * @param {import("../board/board.js").BoardView} view
 * @param {Api["Beat"]} beat
 * @param {number} pace 1 is usual, and 2 twice as slow
 */
export async function animate(view, beat, pace) {
  const [source, target] = [view.token(beat.source), view.token(beat.target)];
  /** @type {(element: Element | undefined, frames: Keyframe[], ms: number) => Promise<unknown> | undefined} */
  const run = (element, frames, ms) => element?.animate(frames, ms * pace).finished;
  if (target && beat.path.length) {
    const frames = [target.at, ...beat.path].map((hex) => shift(target.at, hex, 1));
    const length = Math.max(beat.path.length, distanceTo(target.at, centre(beat.path[beat.path.length - 1])) / WIDTH);
    await run(view.drawn(target.id), frames, 100 + HEX_MS * length);
  } else if (source && target && beat.type === "damage") {
    const far = distanceTo(source.at, centre(target.at)) > 2.1 * WIDTH;
    const { x, y } = centre(source.at);
    const missile = far ? view.effects.appendChild(svg("circle", { cx: x, cy: y, r: 6 })) : null;
    const shares = far ? [0, 1] : [0, 0.4, 0];
    await run(
      missile ?? view.drawn(source.id),
      shares.map((share) => shift(source.at, target.at, share)),
      BLOW_MS,
    );
    missile?.remove();
  }
  view.draw(after(view.board, [beat]));
  if (target && figureOf(beat)) {
    const figure = view.effects.appendChild(svg("text", centre(target.at), figureOf(beat)));
    const rising = [
      { translate: "0 -14px" },
      { translate: "0 -36px", opacity: 1, offset: 0.75 },
      { translate: "0 -42px", opacity: 0 },
    ];
    await run(figure, rising, FIGURE_MS);
    figure.remove();
  } else if (isStop(beat) && !beat.path.length) {
    await run(view.effects, [], PAUSE_MS);
  }
}

/**
 * @param {Hex} from
 * @param {Hex} to
 * @param {number} share of the way
 */
function shift(from, to, share) {
  const [a, b] = [centre(from), centre(to)];
  return { translate: `${(b.x - a.x) * share}px ${(b.y - a.y) * share}px` };
}
