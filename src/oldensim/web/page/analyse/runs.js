// A job of this screen. It outlives a visit to another screen, and a reload finds it again.
import { ask, Refusal } from "../core/api.js";
import { cancelJob, followJob } from "../core/jobs.js";
import { alike } from "./choices.js";

/** @template {"simulate" | "optimise"} Kind */
export class Run extends EventTarget {
  /**
   * @param {string} name
   * @param {Kind} kind
   */
  constructor(name, kind) {
    super();
    this.key = `oldensim.run.${name}`;
    this.kind = kind;
    /** @type {import("../core/jobs.js").Job<import("../core/jobs.js").Results[Kind]> | null} */
    this.job = null;
    /** @type {Json} what was asked, apart from the length */
    this.question = null;
    /** @type {string | null} */
    this.error = null;
    this.running = false;
    this.following = new AbortController();
    /** @type {Promise<string | null>} */
    this.id = Promise.resolve(null);
    const kept = JSON.parse(sessionStorage.getItem(this.key) ?? "null");
    if (kept) this.#follow(kept.question, Promise.resolve(kept.id), false);
  }

  /**
   * In place of the one before.
   * @param {Json} question
   * @param {object} length
   */
  start(question, length) {
    const begin = async () => (await ask("POST", `/jobs/${this.kind}`, { ...question, ...length })).id;
    return this.#follow(question, this.cancel().then(begin), true);
  }

  async cancel() {
    const id = this.running && (await this.id.catch(() => null));
    if (id) await cancelJob(id);
  }

  /**
   * The variants' names do not count, as they change with the language.
   * @param {Json} question
   */
  answers(question) {
    const gist = (/** @type {Json} */ asked) => ({
      ...asked,
      variants: /** @type {Json[] | undefined} */ (asked?.variants)?.map(({ scenario }) => scenario),
    });
    return alike(gist(question), gist(this.question));
  }

  /**
   * @param {Json} question
   * @param {Promise<string>} coming its id
   * @param {boolean} asked whether the player is waiting for it; an earlier one that is gone is no news
   */
  async #follow(question, coming, asked) {
    this.following.abort();
    this.following = new AbortController();
    const { signal } = this.following;
    const tell = (/** @type {object} */ news) => {
      if (!signal.aborted) Object.assign(this, news).dispatchEvent(new Event("change"));
    };
    tell({ question, id: coming, job: null, error: null, running: true });
    try {
      const id = await coming;
      sessionStorage.setItem(this.key, JSON.stringify({ id, question }));
      await followJob(id, (job) => tell({ job, error: job.error, running: !job.ended }), signal);
    } catch (error) {
      if (signal.aborted) return;
      sessionStorage.removeItem(this.key);
      if (!(error instanceof Refusal)) throw error;
      tell({ error: asked || this.job ? error.message : null, running: false });
    }
  }
}
