// The empty boards. A square is 100 wide, and the one at the top left is centred on the origin.

import { range, shape } from "./dom.js";

/** @import { Game } from "./tree.js" */

/** `margin` is the room around the outermost centres, across and down. */
export const GEOMETRY = {
  xiangqi: { files: 9, ranks: 10, margin: [68, 88] },
  chess: { files: 8, ranks: 8, margin: [50, 50] },
};

const RIVER = "楚河漢界";
const NUMERALS = "一二三四五六七八九";
const FILE_LETTERS = "abcdefghi";

/** The board's left, top, width and height. @param {Game} game */
export function bounds(game) {
  const { files, ranks, margin } = GEOMETRY[game];
  const [across, down] = margin;
  return [-across, -down, 100 * (files - 1) + 2 * across, 100 * (ranks - 1) + 2 * down];
}

/**
 * @param {Game} game
 * @param {boolean} isFlipped
 * @param {string} notation The edges are labelled as it names them.
 */
export function drawSurface(game, isFlipped, notation) {
  const [x, y, width, height] = bounds(game);
  const wood = shape("rect", { class: "wood", x, y, width, height });
  return game === "xiangqi"
    ? [wood, ...drawGrid(), ...labelGrid(isFlipped, notation)]
    : [wood, drawDarkSquares(), ...labelSquares(isFlipped)];
}

/** @param {string} kind @param {number} x @param {number} y @param {string | number} text */
function label(kind, x, y, text) {
  return shape("text", { class: kind, x, y }, String(text));
}

function drawGrid() {
  const ranks = range(10).map((row) => `M0 ${100 * row}h800`);
  const files = range(9).map((file) => `M${100 * file} 0v${file % 8 ? "400m0 100v400" : 900}`);
  const palaces = [0, 700].map((y) => `M300 ${y}l200 200m0-200l-200 200`);
  const pawns = [300, 600].flatMap((y) => range(5).map((index) => cornerMarks(200 * index, y)));
  const cannons = [200, 700].flatMap((y) => [cornerMarks(100, y), cornerMarks(700, y)]);
  return [
    shape("path", { class: "grid", d: [ranks, files, palaces, pawns, cannons].flat().join("") }),
    shape("rect", { class: "frame", x: -9, y: -9, width: 818, height: 918 }),
    ...[150, 250, 550, 650].map((x, index) => label("river", x, 471, RIVER[index])),
  ];
}

/** The marks around a point on which a pawn or a cannon starts. @param {number} x @param {number} y */
function cornerMarks(x, y) {
  const sides = [-1, 1].filter((side) => x + side > 0 && x + side < 800);
  return sides
    .flatMap((side) =>
      [-1, 1].map((up) => `M${x + 7 * side} ${y + 21 * up}v${-14 * up}h${14 * side}`),
    )
    .join("");
}

/** @param {boolean} isFlipped @param {string} notation */
function labelGrid(isFlipped, notation) {
  const isChinese = ["chinese", "traditional"].includes(notation);
  if (isChinese || notation === "wxf") {
    /** @param {number} index @param {boolean} isRed */
    const number = (index, isRed) => (isRed && isChinese ? NUMERALS[index] : index + 1);
    return range(9).flatMap((index) => [
      label("label", 100 * index, -56, number(index, isFlipped)),
      label("label", 800 - 100 * index, 977, number(index, !isFlipped)),
    ]);
  }
  const firstRank = ["coordinates-1-10", "pychess"].includes(notation) ? 1 : 0;
  return [
    ...range(9).map((x) => label("label", 100 * x, 975, FILE_LETTERS[isFlipped ? 8 - x : x])),
    ...range(10).map((y) => label("label", -56, 100 * y + 9, firstRank + (isFlipped ? y : 9 - y))),
  ];
}

function drawDarkSquares() {
  const dark = range(64).filter((index) => ((index >> 3) + index) % 2);
  const squares = dark.map((at) => `M${100 * (at % 8) - 50} ${100 * (at >> 3) - 50}h100v100h-100z`);
  return shape("path", { class: "dark", d: squares.join("") });
}

/** @param {boolean} isFlipped */
function labelSquares(isFlipped) {
  return range(8).flatMap((index) => {
    const kind = index % 2 ? "label" : "label on-dark";
    const counted = isFlipped ? 7 - index : index;
    return [
      label(kind, 100 * index + 41, 744, FILE_LETTERS[counted]),
      label(kind, -41, 670 - 100 * index, counted + 1),
    ];
  });
}
