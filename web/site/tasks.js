/**
 * Work for the engine that follows from the state of the page. `key` holds all that it depends on.
 * @typedef {{key: unknown[], run: (signal: AbortSignal) => Promise<void>}} Task
 */

/** Runs one task at a time, and each only once for as long as it is the one wanted. */
export class TaskSlot {
  /** @type {unknown[]} */
  #key = [];
  #controller = new AbortController();
  #onError;

  /** @param {(error: unknown) => void} onError */
  constructor(onError) {
    this.#onError = onError;
  }

  /** @param {Task | undefined} task */
  want(task) {
    const key = task?.key ?? [];
    if (areSame(key, this.#key)) return;
    this.#controller.abort();
    [this.#key, this.#controller] = [key, new AbortController()];
    const { signal } = this.#controller;
    task?.run(signal).catch((error) => signal.aborted || this.#onError(error));
  }
}

/** @param {unknown[]} left @param {unknown[]} right */
export function areSame(left, right) {
  return left.length === right.length && left.every((part, index) => part === right[index]);
}
