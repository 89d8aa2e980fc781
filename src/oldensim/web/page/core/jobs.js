// Long jobs on the server: starting, following and cancelling them.
import { ask, Refusal } from "./api.js";

const POLL_MS = 200;

/**
 * @template Result
 * @typedef {Omit<Api["Job"], "result"> & {result: Result | null}} Job
 */

/**
 * @typedef {{simulate: Api["Simulated"], advise: Api["Advised"], optimise: Api["Optimised"], play: Api["PlayedAgain"]}} Results
 */

/**
 * Polls until the job has ended, however it ends, and gives its last state. `onProgress` hears each one.
 * @param {string} id
 * @param {(job: Job<Json>) => unknown} onProgress
 * @param {AbortSignal} [signal] stops the polling, but not the job
 * @returns {Promise<Job<Json>>}
 */
export async function followJob(id, onProgress, signal) {
  for (;;) {
    const job = await ask("GET", `/jobs/${id}`, undefined, { signal });
    signal?.throwIfAborted();
    onProgress(job);
    if (job.ended) return job;
    await new Promise((wake) => setTimeout(wake, POLL_MS));
  }
}

/**
 * What has finished is kept, so whoever follows the job hears of it once more.
 * @param {string} id
 */
export function cancelJob(id) {
  return ask("DELETE", `/jobs/${id}`).catch(() => {}); // one that the server has forgotten is as good as cancelled
}

/**
 * Starts a job and follows it. It throws a `Refusal` if the job fails, and cancels the job if the signal aborts.
 * @template {keyof Results} Kind
 * @param {Kind} kind
 * @param {object} body
 * @param {(job: Job<Results[Kind]>) => unknown} onProgress
 * @param {AbortSignal} signal
 * @returns {Promise<Job<Results[Kind]>>}
 */
export async function runJob(kind, body, onProgress, signal) {
  const { id } = await ask("POST", `/jobs/${kind}`, body); // with no signal, or a job could be left with its id unknown
  const job = await followJob(id, onProgress, signal).catch((error) => {
    cancelJob(id);
    throw error;
  });
  if (job.error) throw new Refusal(job.error);
  return job;
}
