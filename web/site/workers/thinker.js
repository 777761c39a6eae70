// The worker that engine.js talks to.

import { initSync, Thinker } from "../../generated/liangyi_web.js";

/** Asking whether a job is still wanted costs about a millisecond. */
const MILLISECONDS_BETWEEN_CHECKS = 25;

/** @type {Thinker} */
let thinker;
let present = { ticket: "", isCancelled: false, checked: 0 };

/** What src/host.rs imports. */
const host = {
  isCancelled() {
    if (!present.isCancelled && performance.now() > present.checked + MILLISECONDS_BETWEEN_CHECKS) {
      present.isCancelled = isRevoked(present.ticket);
      present.checked = performance.now();
    }
    return present.isCancelled;
  },
  /** @param {string} news */
  tell(news) {
    postMessage({ ticket: present.ticket, news });
  },
};
Object.assign(globalThis, { host });

/**
 * Shared memory would be the usual stop flag, but it needs headers that static hosts do not send.
 * This request never leaves the browser.
 * @param {string} url
 */
function isRevoked(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  try {
    request.send();
    return false;
  } catch {
    return true;
  }
}

/** @param {{ticket: string, settings: string, job: string, file?: Blob}} request */
function run({ ticket, settings, job, file }) {
  if (isRevoked(ticket)) return;
  present = { ticket, isCancelled: false, checked: performance.now() };
  const bytes = new Uint8Array(file ? new FileReaderSync().readAsArrayBuffer(file) : []);
  try {
    postMessage({ ticket, result: thinker.run(settings, job, bytes) });
  } catch (refusal) {
    // Anything else has left the instance in no state to go on, and the page replaces the worker.
    if (typeof refusal !== "string") throw refusal;
    postMessage({ ticket, refusal });
  }
}

self.onmessage = ({ data }) => {
  if (data.module) {
    initSync({ module: data.module });
    thinker = new Thinker(Math.random() * 2 ** 32);
  } else if (data.supply) {
    const { game, name, bytes } = data.supply;
    thinker.supply(game, name, new Uint8Array(bytes));
  } else {
    run(data.run);
  }
};
