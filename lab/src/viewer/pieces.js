// The pieces, each drawn around the origin in a square of 100.

import { shape } from "./dom.js";

/** @import { Game } from "./tree.js" */

/** The letters of FEN, the first player's first. */
export const PIECE_LETTERS = { xiangqi: "KABNRCPkabnrcp", chess: "KQRBNPkqrbnp" };
const CHARACTERS = "帥仕相傌俥炮兵將士象馬車砲卒";

/** @param {number} x @param {number} y @param {number} r */
const ball = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
/** @param {number} y @param {number} width */
const collar = (y, width) =>
  `M${50 - width / 2} ${y}h${width}a3.5 3.5 0 0 1 0 7h${-width}a3.5 3.5 0 0 1 0-7z`;
/** @param {number} width */
const foot = (width) => `M${50 - width / 2} 88v-4q0-7 8-7h${width - 16}q8 0 8 7v4z`;

/**
 * Each chess piece's solid parts from back to front, and the lines engraved on them.
 * @type {Record<string, {parts: string[], engraving?: string}>}
 */
const FIGURES = {
  K: {
    parts: [
      "M47 8h6v7h7v6h-7v11h-6V21h-7v-6h7z",
      "M50 56c-14-13-11-27 0-27s14 14 0 27z",
      "M32 77C30 66 16 61 16 49c0-16 25-18 34 5c9-23 34-21 34-5c0 12-14 17-16 28z",
      foot(52),
    ],
    engraving: "M34 69q16-5 32 0M50 56v9",
  },
  Q: {
    parts: [
      "M31 77L16 33l17 20l-1-30l13 26l5-31l5 31l13-26l-1 30l17-20L69 77z",
      ball(15, 30, 5) + ball(31, 20, 5) + ball(50, 15, 5) + ball(69, 20, 5) + ball(85, 30, 5),
      foot(52),
    ],
    engraving: "M33 68q17-6 34 0",
  },
  R: {
    parts: ["M32 77l4-37h28l4 37z", "M27 17h11v8h7v-8h10v8h7v-8h11v17l-8 7H35l-8-7z", foot(54)],
    engraving: "M33 33h34M37 70h26",
  },
  B: {
    parts: [
      "M34 77l6-10h20l6 10z",
      "M50 19C36 29 29 39 30 48c1 7 5 11 9 14h22c4-3 8-7 9-14C71 39 64 29 50 19z",
      ball(50, 15, 5),
      collar(61, 26),
      foot(50),
    ],
    engraving: "M58 34l-9 14",
  },
  N: {
    parts: [
      "M32 77c0-13 14-17 17-31c-4 5-10 6-15 8c-3 2-4 6-8 6c-5 0-11-4-10-9c3-7 10-13 14-22" +
        "c2-4 5-7 9-8l1-10l9 8c21 2 28 25 24 58z",
      foot(54),
    ],
    engraving: `${ball(36, 34, 1.2)}M23 51v.5M54 27c11 6 14 22 12 42`,
  },
  P: { parts: ["M34 77q10-11 10-27h12q0 16 10 27z", ball(50, 32, 13), collar(44, 22), foot(46)] },
};

/** @param {Game} game @param {string} letter */
export function drawPiece(game, letter) {
  const side = letter === letter.toUpperCase() ? "first" : "second";
  const parts = game === "xiangqi" ? drawDisc(letter) : [drawFigure(letter)];
  return shape("g", { class: `piece ${side}`, "data-piece": letter }, ...parts);
}

/** @param {string} letter */
function drawDisc(letter) {
  const character = CHARACTERS[PIECE_LETTERS.xiangqi.indexOf(letter)];
  return [
    shape("circle", { class: "shadow", cx: 1.5, cy: 6, r: 45 }),
    shape("circle", { class: "edge", cy: 2.5, r: 44 }),
    shape("circle", { class: "face", cy: -1, r: 43.5 }),
    shape("circle", { class: "ring", cy: -1, r: 36.5 }),
    shape("text", { class: "character", y: 17 }, character),
  ];
}

/** @param {string} letter */
function drawFigure(letter) {
  const { parts, engraving = "" } = FIGURES[letter.toUpperCase()];
  return shape(
    "g",
    { class: "figure", transform: "translate(-50 -49)" },
    ...parts.map((d) => shape("path", { d })),
    shape("path", { class: "engraving", d: engraving }),
  );
}
