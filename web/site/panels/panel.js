import { showPromotionDialog } from "../dialogs/promotion.js";

/** @import { Arrow } from "#viewer/board.js" */
/** @import { Square, Step } from "#viewer/tree.js" */
/** @import { App } from "../app.js" */
/** @import { Task } from "../tasks.js" */

/** One way to use the board. Unless it says otherwise, both sides' legal moves go into the record. */
export class Panel {
  /** @param {App} app */
  constructor(app) {
    this.app = app;
  }

  /** What stands above the move list. @returns {unknown} */
  view() {
    return undefined;
  }

  /** What the engine should be doing. @returns {Task | undefined} */
  task() {
    return undefined;
  }

  /** The position on the board. @returns {Step} */
  step() {
    return this.app.session.current;
  }

  /** @returns {Arrow[]} */
  arrows() {
    return [];
  }

  /** The first player's expected points, for the score bar. @returns {number | undefined} */
  points() {
    return undefined;
  }

  /** The moves that the user may make. */
  moves() {
    return this.app.situation.legal;
  }

  /** Where a piece may go, if it can be picked up. @param {Square} square @returns {Square[] | undefined} */
  targets(square) {
    const moves = this.moves().filter(({ from }) => from === square);
    return moves.length > 0 ? [...new Set(moves.map(({ targets }) => targets[0]))] : undefined;
  }

  /**
   * @param {Square} square
   * @param {Square | undefined} selected
   * @returns {boolean} Whether it did something, and so picks up no piece.
   */
  tap(square, selected) {
    return selected !== undefined && selected !== square && this.drop(selected, square);
  }

  /** @param {Square} from @param {Square | undefined} to @returns {boolean} Whether it may go there. */
  drop(from, to) {
    const moves = this.moves().filter((it) => it.from === from && it.targets.includes(to ?? -1));
    if (moves.length > 1) showPromotionDialog(this.app, moves);
    else if (moves[0]) this.app.move(moves[0].move);
    return moves.length > 0;
  }

  /** Takes the user's move. @param {Step} step */
  play(step) {
    this.app.addLine([step]);
  }
}
