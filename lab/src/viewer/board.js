// The board of either game, as SVG.

import { shape } from "./dom.js";
import { signOf } from "./moves.js";
import { drawPiece } from "./pieces.js";
import { bounds, drawSurface, GEOMETRY } from "./surface.js";

/** @import { Game, Square, Step } from "./tree.js" */

/** @typedef {{squares: Square[], kind: "best" | "other"}} Arrow */

/**
 * @typedef {object} Scene
 * @property {Game} game
 * @property {string} notation
 * @property {Step} step
 * @property {boolean} [isFlipped]
 * @property {Arrow[]} [arrows]
 */

/** The pieces of a FEN, by their letters. @param {Game} game @param {string} fen */
export function piecesOf(game, fen) {
  /** @type {Map<Square, string>} */
  const pieces = new Map();
  const rows = fen.trim().split(" ")[0].split("/");
  for (const [row, text] of rows.entries()) {
    const letters = [...text.replace(/\d/g, (gap) => " ".repeat(Number(gap)))];
    for (const [file, letter] of letters.entries()) {
      if (letter !== " ") pieces.set(16 * (GEOMETRY[game].ranks - 1 - row) + file, letter);
    }
  }
  return pieces;
}

export class Board {
  #layers = {
    surface: shape("g", { class: "surface" }),
    traces: shape("g"),
    pieces: shape("g", { class: "pieces" }),
    targets: shape("g"),
    arrows: shape("g"),
  };
  element = shape("svg", { class: "board", role: "img" }, ...Object.values(this.#layers));
  /** @type {Square | undefined} */
  selected;

  /** @type {Scene} */
  #scene = { game: "xiangqi", notation: "", step: { fen: "" } };
  /** @type {Map<Square, SVGGElement>} */
  #pieces = new Map();

  /** @param {Scene} scene */
  show(scene) {
    const { game, notation, step, isFlipped = false, arrows = [] } = scene;
    const old = this.#scene;
    this.#scene = { ...scene, isFlipped };
    const isNewBoard =
      game !== old.game || notation !== old.notation || isFlipped !== old.isFlipped;
    if (isNewBoard) {
      this.element.dataset.game = game;
      this.element.setAttribute("viewBox", bounds(game).join(" "));
      this.#layers.surface.replaceChildren(...drawSurface(game, isFlipped, notation));
      this.#layers.pieces.replaceChildren();
      this.#pieces.clear();
    }
    if (isNewBoard || step.fen !== old.step.fen) {
      this.element.setAttribute("aria-label", step.fen);
      this.#arrange(piecesOf(game, step.fen));
      this.select(undefined, []);
    }
    this.#layers.traces.replaceChildren(
      ...(step.squares ?? []).map((square, index) => this.#spot(square, index ? "to" : "from")),
      ...(step.check === undefined ? [] : [this.#spot(step.check, "check")]),
    );
    this.#layers.arrows.replaceChildren(
      ...arrows.map((it) => this.#arrow(it)),
      ...this.#badge(step),
    );
  }

  /** Marks a piece and where it may go. @param {Square | undefined} square @param {Square[]} targets */
  select(square, targets) {
    this.selected = square;
    const dots = targets.map((target) => {
      const [cx, cy] = this.#centre(target);
      const isCapture = this.#pieces.has(target);
      const kind = isCapture ? "target capture" : "target";
      return shape("circle", { class: kind, cx, cy, r: isCapture ? 46 : 14 });
    });
    const selected = square === undefined ? [] : [this.#spot(square, "selected")];
    this.#layers.targets.replaceChildren(...selected, ...dots);
  }

  /**
   * Holds a square's piece under the pointer, or with no pointer puts it back.
   * @param {Square} square
   * @param {MouseEvent} [pointer]
   */
  carry(square, pointer) {
    const piece = this.#pieces.get(square);
    if (!piece) return;
    if (pointer && piece.nextSibling) this.#layers.pieces.append(piece);
    piece.classList.toggle("carried", Boolean(pointer));
    moveTo(piece, pointer ? this.#pointOf(pointer) : this.#centre(square));
  }

  /** @param {{clientX: number, clientY: number}} pointer @returns {Square | undefined} */
  squareAt(pointer) {
    const { files, ranks } = GEOMETRY[this.#scene.game];
    const [column, row] = this.#pointOf(pointer).map((length) => Math.round(length / 100));
    if (column < 0 || column >= files || row < 0 || row >= ranks) return undefined;
    return this.#scene.isFlipped ? 16 * row + files - 1 - column : 16 * (ranks - 1 - row) + column;
  }

  /** @param {{clientX: number, clientY: number}} pointer */
  #pointOf({ clientX, clientY }) {
    const toBoard = this.element.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toBoard);
    return [x, y];
  }

  /** @param {Square} square */
  #centre(square) {
    const { files, ranks } = GEOMETRY[this.#scene.game];
    const [file, rank] = [square & 15, square >> 4];
    const cell = this.#scene.isFlipped ? [files - 1 - file, rank] : [file, ranks - 1 - rank];
    return cell.map((index) => 100 * index);
  }

  /** A piece that left one square slides to where its like appears. @param {Map<Square, string>} wanted */
  #arrange(wanted) {
    const gone = [...this.#pieces].filter(([at, piece]) => wanted.get(at) !== piece.dataset.piece);
    for (const [square] of gone) this.#pieces.delete(square);
    for (const [square, letter] of wanted) {
      if (this.#pieces.has(square)) continue;
      const index = gone.findIndex(([, piece]) => piece.dataset.piece === letter);
      const piece = index < 0 ? drawPiece(this.#scene.game, letter) : gone.splice(index, 1)[0][1];
      this.#layers.pieces.append(piece);
      // A transition starts only from a style that has been computed since the piece was appended.
      if (index >= 0) piece.getBoundingClientRect();
      piece.classList.remove("carried");
      moveTo(piece, this.#centre(square));
      this.#pieces.set(square, piece);
    }
    for (const [, piece] of gone) piece.remove();
  }

  /** @param {Square} square @param {string} kind */
  #spot(square, kind) {
    const [x, y] = this.#centre(square);
    return this.#scene.game === "xiangqi" || kind === "check"
      ? shape("circle", { class: `spot ${kind}`, cx: x, cy: y + 1, r: kind === "from" ? 22 : 50 })
      : shape("rect", { class: `spot ${kind}`, x: x - 50, y: y - 50, width: 100, height: 100 });
  }

  /** @param {Arrow} arrow */
  #arrow({ squares, kind }) {
    const [[x, y], [toX, toY]] = squares.map((square) => this.#centre(square));
    const tip = Math.hypot(toX - x, toY - y) - 8;
    const degrees = (180 * Math.atan2(toY - y, toX - x)) / Math.PI;
    const [shaft, head] = kind === "other" ? [5.5, 17] : [8, 23];
    const neck = tip - 1.5 * head;
    return shape("path", {
      class: `arrow ${kind}`,
      d: `M30 ${-shaft}H${neck}V${-head}L${tip} 0L${neck} ${head}V${shaft}H30a1 1 0 0 1 0 ${-2 * shaft}z`,
      transform: `translate(${x} ${y}) rotate(${degrees})`,
    });
  }

  /** The last move's `?` or `!`, on the shoulder of its piece. @param {Step} step */
  #badge(step) {
    const sign = signOf(step);
    if (!sign || !step.squares) return [];
    const [x, y] = this.#centre(step.squares[1]);
    const place = { class: `badge ${sign.kind}`, transform: `translate(${x + 30} ${y - 30})` };
    return [shape("g", place, shape("circle", { r: 19 }), shape("text", { y: 8 }, sign.text))];
  }
}

/** @param {SVGGElement} piece @param {number[]} point */
function moveTo(piece, [x, y]) {
  piece.style.transform = `translate(${x}px, ${y}px)`;
}
