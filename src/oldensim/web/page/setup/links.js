// A scenario in an address: its JSON, deflated, in URL-safe base 64.
import { ask, Refusal } from "../core/api.js";
import { tr } from "../core/speech.js";

const MOST_LETTERS = 8000; // so one unpacks to a few megabytes at most

/**
 * @param {BlobPart} content
 * @param {CompressionStream | DecompressionStream} through
 */
function piped(content, through) {
  return new Response(new Blob([content]).stream().pipeThrough(through));
}

/** @param {Json} scenario */
export async function linkTo(scenario) {
  const bytes = await piped(JSON.stringify(scenario), new CompressionStream("deflate")).arrayBuffer();
  const letters = btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
  if (letters.length > MOST_LETTERS) throw new Refusal(tr("This scenario is too long for a link. Save it as a file."));
  return `${location.origin}/#/setup/${letters.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** @param {string} letters */
export async function scenarioIn(letters) {
  if (letters.length > MOST_LETTERS)
    throw new Refusal(tr("it is longer than {most} characters", { most: MOST_LETTERS }));
  const scenario = await unpacked(letters).catch(() => {
    throw new Refusal(tr("it is cut short or damaged"));
  });
  return ask("POST", "/scenarios", { scenario });
}

/** @param {string} letters */
async function unpacked(letters) {
  const bytes = Uint8Array.from(atob(letters.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));
  return piped(bytes, new DecompressionStream("deflate")).json();
}
