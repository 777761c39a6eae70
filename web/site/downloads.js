// The large files. Each is fetched when it is first needed, and kept for visits without a network.

import { cacheName } from "./cache.js";

/** @type {Map<string, Promise<ArrayBuffer>>} */
const downloads = new Map();

export class DownloadError extends Error {}

/** @param {string} name A key of `FILES`. */
export function download(name) {
  const bytes =
    downloads.get(name) ??
    fetchAndKeep(FILES[name]).catch((cause) => {
      downloads.delete(name);
      throw new DownloadError(name, { cause });
    });
  downloads.set(name, bytes);
  return bytes;
}

/** @param {string} url */
async function fetchAndKeep(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(response.statusText);
  const copy = response.clone();
  // Few hosts compress a kind of file that they do not know, so the build has done it.
  const unpacked = response.body?.pipeThrough(new DecompressionStream("gzip"));
  const bytes = await new Response(unpacked).arrayBuffer();
  // The service worker cannot keep them: it does not see the requests of a first visit.
  globalThis.caches
    ?.open(cacheName())
    .then((cache) => cache.put(url, copy))
    .catch(console.warn);
  return bytes;
}

/** @type {Promise<WebAssembly.Module> | undefined} */
let module;

/** Compiled once, for the page and its workers. */
export function engineModule() {
  module ??= download("engine.wasm").then((bytes) => WebAssembly.compile(bytes));
  return module;
}
