// Asking the server. A refusal that nobody catches is shown as a notice.
import { language, tr } from "./speech.js";

export class Refusal extends Error {}
/** The server could not be reached. The window hears "answered" whenever it is. */
export class Silence extends Refusal {}

/**
 * @typedef {{query?: Record<string, string | number | boolean | null | undefined>, signal?: AbortSignal}} Extras
 */

/**
 * @param {string} method
 * @param {string} path below /api
 * @param {unknown} body JSON, or a Blob
 * @param {Extras} extras
 */
export async function request(method, path, body, { query = {}, signal } = {}) {
  const given = Object.entries({ ...query, lang: language }).filter(([, value]) => (value ?? null) !== null);
  const address = `/api${path}?${new URLSearchParams(given.map(([key, value]) => [key, String(value)]))}`;
  const raw = body instanceof Blob;
  const headers = { "Content-Type": raw ? "application/octet-stream" : "application/json" };
  const response = await fetch(address, { method, headers, body: raw ? body : JSON.stringify(body), signal }).catch(
    (error) => {
      throw signal?.aborted ? error : new Silence(tr("oldensim does not answer. Start it again, and then go on."));
    },
  );
  dispatchEvent(new Event("answered"));
  if (response.ok) return response;
  if (response.status === 413) throw new Refusal(tr("That is larger than oldensim accepts."));
  throw new Refusal((await response.json().catch(() => ({}))).detail ?? `${response.status} ${response.statusText}`);
}

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {Extras} [extras]
 * @returns {Promise<Json>}
 */
export async function ask(method, path, body, extras) {
  const response = await request(method, path, body, extras);
  return response.status === 204 ? null : response.json();
}
