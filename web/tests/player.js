// A user of the page, with a mouse or a finger, and what the tests share about the two games.

import { test as base, expect } from "@playwright/test";
import { SITE, serve } from "../tools/programs.js";

export const GAMES = [
  {
    game: "xiangqi",
    name: "Xiangqi",
    first: "Red",
    start: "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w",
    opening: ["h2e2", "h9g7", "h0g2"],
    written: ["C2.5", "H8+7", "H2+3"],
    rivals: ["b9c7", "b7e7"],
    writtenRivals: ["H2+3", "C2.5"],
    horse: { square: "b0", targets: 2, illegal: "b0b1" },
    blunder: {
      record:
        "1. 炮二平五 车９进１ 2. 车一进一 车９平２ 3. 车一平二 车２平８ 4. 马八进七 车８平４ 5. 车二平六 车４进７ *",
      move: "R2.6??",
    },
    mateIn1: { fen: "4k4/1R7/9/9/9/9/9/9/9/R2K5 w", move: "a0a9" },
    mateIn2: "3aka3/9/9/9/9/9/9/9/1R7/R2K5 w",
    repetition: {
      fen: "3k5/9/9/9/9/9/9/9/9/R3K4 w",
      moves: "a0a9,d9d8,a9a8,d8d9,a8a9,d9d8,a9a8,d8d9",
      last: "a8a9",
      ruling: /Black wins.*perpetual check/i,
    },
    kings: { squares: ["e0", "d9"], piece: "general", fen: "3k5/9/9/9/9/9/9/9/9/4K4" },
    misplaced: { piece: "Red elephant", square: "e7", objection: /elephant can never stand on e7/ },
  },
  {
    game: "chess",
    name: "Chess",
    first: "White",
    start: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w",
    opening: ["e2e4", "e7e5", "g1f3"],
    written: ["e4", "e5", "Nf3"],
    rivals: ["c7c5", "e7e6"],
    writtenRivals: ["c5", "e6"],
    horse: { square: "b1", targets: 2, illegal: "b1b3" },
    blunder: { record: "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0", move: "Nf6??" },
    mateIn1: { fen: "4k3/1R6/8/8/8/8/8/R3K3 w", move: "a1a8" },
    mateIn2: "kbK5/pp6/1P6/8/8/8/8/R7 w",
    repetition: {
      fen: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w",
      moves: "g1f3,g8f6,f3g1,f6g8,g1f3,g8f6,f3g1",
      last: "f6g8",
      ruling: /draw.*repetition/i,
    },
    kings: { squares: ["e1", "d8"], piece: "king", fen: "3k4/8/8/8/8/8/8/4K3" },
    misplaced: { piece: "White pawn", square: "a8", objection: /pawn can never stand on a8/ },
  },
];

class Player {
  constructor(page, server, hasTouch) {
    Object.assign(this, { page, server, hasTouch });
    this.board = page.locator(".board");
    this.mainLine = page.locator(".moves > .move");
    this.variations = page.locator(".variation");
    this.current = page.locator(".move[aria-current]");
  }

  /** The engine is off unless it is wanted, so that the tests do not starve each other. */
  async visit(fields, { isAnalysing = false } = {}) {
    await this.page.addInitScript((isAnalysing) => {
      localStorage["liangyi.settings"] ??= JSON.stringify({ version: 1, isAnalysing });
    }, isAnalysing);
    await this.page.goto(`${this.server.url}#${new URLSearchParams(fields)}`);
    await this.board.waitFor();
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async press(target) {
    const locator = typeof target === "string" ? this.button(target) : target;
    await (this.hasTouch ? locator.tap() : locator.click());
  }

  tab(name) {
    return this.press(this.page.getByRole("tab", { name }));
  }

  fen() {
    return this.board.getAttribute("aria-label");
  }

  async expectPosition(fen) {
    await expect.poll(() => this.fen()).toContain(fen);
  }

  /** Where a square is on the screen. */
  point(square) {
    return this.board.evaluate((board, [file, rank]) => {
      scrollTo(0, 0);
      const [right, top, firstRank] = board.dataset.game === "chess" ? [7, 7, 1] : [8, 9, 0];
      const [x, y] = [file.charCodeAt(0) - 97, top - (rank - firstRank)];
      const isFlipped = document.querySelector(".bar.flipped");
      const point = isFlipped
        ? new DOMPoint(100 * (right - x), 100 * (top - y))
        : new DOMPoint(100 * x, 100 * y);
      return point.matrixTransform(board.getScreenCTM()).toJSON();
    }, square);
  }

  async touch(square) {
    const { x, y } = await this.point(square);
    await (this.hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
  }

  async move(...moves) {
    for (const move of moves) {
      await this.touch(move.slice(0, 2));
      await this.touch(move.slice(2));
    }
  }

  async drag(move) {
    const [from, to] = [await this.point(move.slice(0, 2)), await this.point(move.slice(2))];
    if (this.hasTouch) {
      const device = await this.page.context().newCDPSession(this.page);
      const send = (type, ...points) =>
        device.send("Input.dispatchTouchEvent", {
          type,
          touchPoints: points.map(({ x, y }) => ({ x, y })),
        });
      await send("touchStart", from);
      await send("touchMove", to);
      await send("touchEnd");
    } else {
      await this.page.mouse.move(from.x, from.y);
      await this.page.mouse.down();
      await this.page.mouse.move(to.x, to.y, { steps: 3 });
      await this.page.mouse.up();
    }
  }

  async paste(text) {
    await this.press("Open");
    await this.page.locator("dialog textarea").fill(text);
    await this.press("Open the text");
  }

  async choose(file) {
    await this.press("Open");
    await this.page.locator("[type=file]").setInputFiles(file);
  }

  /** The path of the saved file. */
  async save(format) {
    await this.press("Save");
    const download = this.page.waitForEvent("download");
    await this.press(`Save as ${format}`);
    const path = base.info().outputPath((await download).suggestedFilename());
    await (await download).saveAs(path);
    return path;
  }
}

export const test = base.extend({
  player: async ({ page, hasTouch }, use) => {
    const [server, mishaps] = [await serve(SITE), []];
    page.on("pageerror", (error) => mishaps.push(error));
    page.on("dialog", (dialog) => mishaps.push(dialog.message()));
    page.on("request", (request) => {
      if (!request.url().startsWith("blob:") && !request.url().startsWith(server.url))
        mishaps.push(request.url());
    });
    await use(new Player(page, server, hasTouch));
    server.close();
    expect(mishaps).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
      page.viewportSize().width,
    );
  },
});
