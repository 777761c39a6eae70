import { expect } from "@playwright/test";
import { native, searchInPage } from "../tools/programs.js";
import { GAMES, test } from "./player.js";

const DEPTH = 10;
/** A middlegame, and an ending from which the search reaches the built-in tables. */
const POSITIONS = {
  xiangqi: [
    "1r1akabr1/4n2c1/3Rb4/pC2p1pRp/1nc6/6P2/P1p1P3P/1C4N2/N8/2BAKAB2 b - - 13 17",
    "3aka3/9/2n6/2R6/9/9/9/9/9/3K5 b - - 0 1",
  ],
  chess: [
    "r1b1qrk1/pp1n4/2p1p2p/3p1pp1/2PP4/3BPNP1/PPQ2PP1/R1R3K1 b - - 2 17",
    "8/5k2/2R5/p4r2/8/1K6/8/8 w - - 4 61",
  ],
};

for (const { game, start } of GAMES) {
  test(`${game}: the search makes the same nodes as the native one`, async ({ player, page }) => {
    await player.visit({ game });
    const fens = [start, ...POSITIONS[game]];
    const reports = await searchInPage(page, { game, fens, budget: { depth: DEPTH } });
    const expected = fens.map((fen) => {
      const answer = JSON.parse(native("analyze", "--fen", fen, "--depth", DEPTH, "--json"));
      return answer.positions[0].nodes;
    });
    expect(reports.map(({ nodes }) => nodes)).toEqual(expected);
  });
}
