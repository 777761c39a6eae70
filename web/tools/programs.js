// The programs that the tests and the benchmark run.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import sirv from "sirv";

const { env } = process;
export const SITE = join(import.meta.dirname, "../dist");
const LIANGYI = env.LIANGYI ?? join(import.meta.dirname, "../../target/debug/liangyi");

/** With none, Playwright takes its own. */
export const CHROMIUM =
  env.CHROMIUM ??
  env.PATH?.split(delimiter)
    .flatMap((folder) => ["chromium", "google-chrome"].map((name) => join(folder, name)))
    .find(existsSync);

/** What the native program prints. @param {(string | number)[]} parameters */
export function native(...parameters) {
  return execFileSync(LIANGYI, parameters.map(String), { encoding: "utf8" });
}

/**
 * Serves a folder below a path, as GitHub Pages does, and notes what is asked for.
 * @param {string} folder
 * @param {Record<string, string>} headers
 */
export async function serve(folder, headers = {}) {
  const files = sirv(folder, { dev: true });
  /** @type {string[]} */
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url ?? "");
    request.url = request.url?.startsWith("/site/")
      ? request.url.slice("/site".length)
      : "/elsewhere";
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${port}/site/`, requests, close };
}

/**
 * Searches each position from an empty hash table, in the engine of the page that is open.
 * @param {import("@playwright/test").Page} page
 * @param {{game: string, fens: string[], budget: object, lines?: number}} task
 * @returns {Promise<{nodes: number, speed: number, lines: object[]}[]>}
 */
export function searchInPage(page, task) {
  return page.evaluate(async ({ game, fens, budget, lines = 1 }) => {
    const { Engine } = await import(document.scripts[0].src);
    const engine = new Engine();
    const reports = [];
    const context = { game, language: "en", notation: "wxf", rules: "asian" };
    await engine.equip(game);
    for (const fen of fens) {
      await engine.run(context, { forget: {} });
      reports.push(
        await engine.run(context, { analyse: { place: { fen, moves: [] }, lines, budget } }),
      );
    }
    engine.close();
    return reports;
  }, task);
}
