// The page's end of a worker that runs src/thinker.rs.

import { download, engineModule } from "./downloads.js";

/** @import { Opinion } from "#viewer/review.js" */
/** @import { Step } from "#viewer/tree.js" */
/** @import { Context } from "./rules.js" */

/** @typedef {Opinion & {steps: Step[]}} Line */
/** @typedef {{depth: number, nodes: number, speed: number, lines: Line[]}} Report */

/**
 * @template News
 * @typedef {{signal?: AbortSignal, onNews?: (news: News) => void, file?: Blob}} Extras
 */

/** @typedef {{ticket: string, news?: string, result?: string, refusal?: string}} Reply */

export const NETWORK = "network.eval";
export const ENDINGS = "endings.pack";

export class Engine {
  /** @type {Promise<Worker> | undefined} */
  #started;
  /** @type {Set<string>} */
  #supplied = new Set();
  /** @type {Map<string, (reply: Reply) => void>} */
  #listeners = new Map();

  /** Downloads one of a game's files for the worker. @param {string} game @param {string} name */
  async supply(game, name) {
    const [worker, bytes] = await Promise.all([this.#start(), download(`${game}-${name}`)]);
    if (this.has(game, name)) return;
    this.#supplied.add(`${game}-${name}`);
    worker.postMessage({ supply: { game, name, bytes } });
  }

  /** @param {string} game @param {string} name */
  has(game, name) {
    return this.#supplied.has(`${game}-${name}`);
  }

  /** Supplies all that a search can use. It can do without the endings. @param {string} game */
  async equip(game) {
    await this.supply(game, NETWORK);
    await this.supply(game, ENDINGS).catch(console.warn);
  }

  /**
   * Does a job after those before it. It is refused with a string, a message for the user.
   * @template Result
   * @template [News=Result]
   * @param {Context} context
   * @param {object} job
   * @param {Extras<News>} extras
   * @returns {Promise<Result>}
   */
  async run(context, job, { signal, onNews, file } = {}) {
    const worker = await this.#start();
    signal?.throwIfAborted();
    // A busy worker gets no messages, but it can see that a URL has been revoked.
    const ticket = URL.createObjectURL(new Blob());
    return new Promise((resolve, reject) => {
      const finish = () => {
        URL.revokeObjectURL(ticket);
        this.#listeners.delete(ticket);
      };
      signal?.addEventListener("abort", () => {
        finish();
        reject(signal.reason);
      });
      this.#listeners.set(ticket, ({ news, result, refusal }) => {
        if (news !== undefined) return onNews?.(JSON.parse(news));
        finish();
        return result === undefined ? reject(refusal) : resolve(JSON.parse(result));
      });
      const [settings, json] = [context, job].map((value) => JSON.stringify(value));
      worker.postMessage({ run: { ticket, settings, job: json, file } });
    });
  }

  /** Frees the worker's memory. The next job starts another. @param {string} [refusal] */
  close(refusal) {
    for (const [ticket, listener] of this.#listeners) listener({ ticket, refusal });
    this.#started?.then((worker) => worker.terminate());
    this.#started = undefined;
    this.#supplied.clear();
  }

  #start() {
    this.#started ??= this.#spawn();
    return this.#started;
  }

  async #spawn() {
    const worker = new Worker(FILES["thinker.js"]);
    worker.onmessage = ({ data }) => this.#listeners.get(data.ticket)?.(data);
    worker.onerror = (event) => this.close(event.message ?? FILES["thinker.js"]);
    worker.postMessage({ module: await engineModule() });
    return worker;
  }
}

/**
 * Lends a worker of its own to work that should not hold up the analysis.
 * @template Result
 * @param {(engine: Engine) => Promise<Result>} work
 */
export async function withEngine(work) {
  const engine = new Engine();
  try {
    return await work(engine);
  } finally {
    engine.close();
  }
}
