// Moving pieces with a mouse or a finger: by two taps, or by dragging.

/** @import { Square } from "#viewer/tree.js" */
/** @import { App } from "./app.js" */

/** A press that strays less than this is a tap. */
const DRAG_PIXELS = 5;

export class Pointer {
  /** @type {{square: Square, x: number, y: number, wasSelected: boolean, isDrag: boolean} | undefined} */
  #press;
  /** Whether the last press made a move or picked a piece up. */
  #isTaken = false;
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  listen() {
    const { element } = this.#app.board;
    element.addEventListener("pointerdown", (event) => this.#down(event));
    element.addEventListener("pointermove", (event) => this.#move(event));
    element.addEventListener("pointerup", (event) => this.#up(event));
    element.addEventListener("pointercancel", () => this.#release());
    // Only a touch that does nothing here may scroll the page, or become a click on what it opens.
    element.addEventListener("touchstart", (event) => this.#isTaken && event.preventDefault(), {
      passive: false,
    });
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (!event.isPrimary || event.button !== 0) return;
    const { board, panel } = this.#app;
    const [from, square] = [board.selected, board.squareAt(event)];
    board.select(undefined, []);
    this.#isTaken = square !== undefined && panel.tap(square, from);
    if (square === undefined || this.#isTaken) return;
    const targets = panel.targets(square);
    if (!targets) return;
    this.#isTaken = true;
    board.select(square, targets);
    board.element.setPointerCapture(event.pointerId);
    this.#press = { square, x: event.x, y: event.y, wasSelected: square === from, isDrag: false };
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    if (!press || !event.isPrimary) return;
    press.isDrag ||= Math.hypot(event.x - press.x, event.y - press.y) > DRAG_PIXELS;
    if (press.isDrag) this.#app.board.carry(press.square, event);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const [press, { board, panel }] = [this.#press, this.#app];
    if (!press || !event.isPrimary) return;
    const square = board.squareAt(event);
    // The position may have changed under the pointer, which drops the selection.
    const isDropped = square !== press.square && board.selected === press.square;
    if (isDropped || press.wasSelected) board.select(undefined, []);
    if (isDropped) panel.drop(press.square, square);
    this.#release();
  }

  #release() {
    if (this.#press) this.#app.board.carry(this.#press.square);
    this.#press = undefined;
  }
}
