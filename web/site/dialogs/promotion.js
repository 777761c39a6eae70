import { html } from "lit-html";
import { PIECE_LETTERS } from "#viewer/pieces.js";
import { pieceView } from "../widgets.js";

/** @import { App } from "../app.js" */
/** @import { LegalMove } from "../rules.js" */

/** @param {App} app @param {LegalMove[]} moves One for each piece that the pawn may become. */
export function showPromotionDialog(app, moves) {
  const { game } = app.session;
  const choices = [...PIECE_LETTERS[game]].map((letter) => {
    const move = moves.find(({ promotion }) => promotion === letter)?.move;
    if (!move) return "";
    const choose = () => {
      app.show();
      app.move(move);
    };
    return html`<button aria-label=${app.say.piece(game, letter)} @click=${choose}>${pieceView(game, letter)}</button>`;
  });
  app.show({
    title: app.say.promoteTo,
    view: () => html`<div class="palette"><div>${choices}</div></div>`,
  });
}
