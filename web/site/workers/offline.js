// The service worker, which lets the page start without a network.

import { cacheName } from "../cache.js";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PAGE = new URL(".", location.href).href;
const URLS = Object.values(FILES).map((name) => new URL(name, PAGE).href);

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOldFiles()));
worker.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));

async function install() {
  // A game's own files are kept by downloads.js, if the visitor chooses that game.
  const common = URLS.filter((url) => !/\/(xiangqi|chess)-[^/]*$/.test(url));
  const cache = await caches.open(cacheName());
  await cache.addAll([new Request(PAGE, { cache: "reload" }), ...common]);
  await worker.skipWaiting();
}

async function dropOldFiles() {
  const cache = await caches.open(cacheName());
  const old = (await cache.keys()).filter(({ url }) => url !== PAGE && !URLS.includes(url));
  await Promise.all(old.map((request) => cache.delete(request)));
  await worker.clients.claim();
}

/** Only the page can be out of date: every other name holds a hash. @param {Request} request */
async function respond(request) {
  const cache = await caches.open(cacheName());
  const kept = await cache.match(request);
  if (request.mode !== "navigate") return kept ?? fetch(request);
  return fetch(request).catch(async () => kept ?? (await cache.match(PAGE)) ?? Response.error());
}
