// The page's speed in Chromium, beside the native program's and, if its folder is given,
// Fairy-Stockfish's WebAssembly build. They take turns on the positions of `liangyi bench`.
//
//     LIANGYI=target/release/liangyi node web/tools/bench.js [FOLDER]

import { chromium } from "@playwright/test";
import { CHROMIUM, native, SITE, searchInPage, serve } from "./programs.js";

/** @import { Browser, Page } from "@playwright/test" */

const ROUNDS = 3;
const MILLISECONDS = 300;
const SWITCHES = 20;
/** The headers that the peer's threads need. */
const ISOLATION = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

/** @param {number[]} numbers */
function median(numbers) {
  return numbers.toSorted((left, right) => left - right)[numbers.length >> 1];
}

/** @param {number[]} speeds */
function mean(speeds) {
  return speeds.reduce((sum, speed) => sum + speed) / speeds.length;
}

/** @param {string} game */
function positions(game) {
  return native("bench", game, "--depth", 1).match(/\S+\/.*/g) ?? [];
}

/** @param {string} fen */
function nativeSpeed(fen) {
  const answer = native(
    "analyze",
    "--fen",
    fen,
    "--movetime",
    MILLISECONDS,
    "--hash",
    32,
    "--json",
  );
  const [{ nodes, seconds }] = JSON.parse(answer).positions;
  return nodes / seconds;
}

/** @param {Page} page @param {string} game @param {string[]} fens @returns {Promise<number[]>} */
function peerSpeeds(page, game, fens) {
  const task = { game, fens, milliseconds: MILLISECONDS };
  return page.evaluate(async ({ game, fens, milliseconds }) => {
    const engine = await Reflect.get(globalThis, "Stockfish")();
    /** @type {(line: string) => void} */
    let hear = () => {};
    engine.addMessageListener((/** @type {string} */ line) => hear(line));
    engine.postMessage(`setoption name UCI_Variant value ${game}`);
    engine.postMessage("setoption name Hash value 32");
    const speeds = [];
    for (const fen of fens) {
      const search = new Promise((resolve) => {
        let speed = 0;
        hear = (line) => {
          speed = Number(line.match(/ nps (\d+)/)?.[1] ?? speed);
          if (line.startsWith("bestmove")) resolve(speed);
        };
      });
      for (const line of ["ucinewgame", `position fen ${fen}`, `go movetime ${milliseconds}`])
        engine.postMessage(line);
      speeds.push(await search);
    }
    engine.terminate();
    return speeds;
  }, task);
}

/** Milliseconds from the start of a first visit to a score on the screen. @param {Page} page @param {string} url */
async function firstScore(page, url) {
  await page.addInitScript(() => {
    new MutationObserver((_, observer) => {
      if (!document.querySelector(".score")) return;
      performance.mark("score");
      observer.disconnect();
    }).observe(document, { childList: true, subtree: true });
  });
  await page.goto(url);
  await page.locator(".score").waitFor();
  return page.evaluate(() => performance.getEntriesByName("score")[0].startTime);
}

/** Milliseconds from a key that changes the position, during a search, to the new lines. @param {Page} page */
async function answerTimes(page) {
  await page.waitForTimeout(1000);
  await page.getByLabel("Add the line").first().click();
  const times = [];
  for (let turn = 0; turn < SWITCHES; turn += 1) {
    await page.waitForTimeout(200 + 7 * turn);
    const measure = async (/** @type {string} */ key) => {
      const start = performance.now();
      dispatchEvent(new KeyboardEvent("keydown", { key }));
      while (document.querySelector(".lines[inert]")) await new Promise(requestAnimationFrame);
      return performance.now() - start;
    };
    times.push(await page.evaluate(measure, turn % 2 ? "ArrowLeft" : "ArrowRight"));
  }
  await page.getByRole("switch").click();
  return times;
}

/** @param {Browser} browser @param {string} game @param {string} url @param {Page | undefined} peer */
async function measure(browser, game, url, peer) {
  const fens = positions(game);
  const [loads, answers, speeds, toNative, toPeer] = /** @type {number[][]} */ ([
    [],
    [],
    [],
    [],
    [],
  ]);
  for (let round = 0; round < ROUNDS; round += 1) {
    const page = await browser.newPage({ locale: "en" });
    loads.push(await firstScore(page, `${url}#game=${game}`));
    answers.push(...(await answerTimes(page)));
    const reports = await searchInPage(page, {
      game,
      fens,
      budget: { milliseconds: MILLISECONDS },
    });
    await page.close();
    const speed = mean(reports.map((report) => report.speed));
    speeds.push(speed);
    toNative.push(speed / mean(fens.map(nativeSpeed)));
    if (peer) toPeer.push(speed / mean(await peerSpeeds(peer, game, fens)));
  }
  const spread = (/** @type {number[]} */ times) =>
    `${median(times).toFixed(0)} ms, at worst ${Math.max(...times).toFixed(0)}`;
  console.log(
    `${game}: ${(median(speeds) / 1e6).toFixed(2)} M nodes/s, ${median(toNative).toFixed(2)} of native`,
  );
  if (peer) console.log(`${game}: ${median(toPeer).toFixed(2)} times Fairy-Stockfish`);
  console.log(`${game}: first score ${spread(loads)}; a new position ${spread(answers)}`);
}

const [folder] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath: CHROMIUM });
const [site, peerSite] = [await serve(SITE), folder ? await serve(folder, ISOLATION) : undefined];
const peer = peerSite && (await browser.newPage());
await peer?.goto(`${peerSite?.url}package.json`);
await peer?.addScriptTag({ url: "stockfish.js" });
for (const game of ["xiangqi", "chess"]) await measure(browser, game, site.url, peer);
await browser.close();
site.close();
peerSite?.close();
