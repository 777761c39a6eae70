import { html } from "lit-html";
import { moveNumber } from "#viewer/moves.js";
import { variationStart } from "#viewer/tree.js";
import { button } from "../widgets.js";

/** @import { App } from "../app.js" */

/** What can be done with the current move. @param {App} app */
export function showMoveDialog(app) {
  const { say, session } = app;
  const node = session.current;
  /** @param {() => void} action */
  const closing = (action) => () => {
    app.show();
    action();
  };
  const promote = closing(() => app.edit(() => session.promote(node)));
  const makeMain = closing(() => app.edit(() => session.makeMain(node)));
  /** @param {{target: HTMLTextAreaElement}} event */
  const onComment = ({ target }) =>
    app.edit(() => {
      node.comment = target.value;
    });
  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  const onMove = (event) => {
    event.preventDefault();
    closing(() => app.move(String(new FormData(event.target).get("move"))))();
  };
  const isDisabled = !variationStart(node);
  const view = () => html`
    <div class="menu">
      ${button(say.promote, promote, { icon: "promote", isDisabled })}
      ${button(say.makeMain, makeMain, { icon: "main", isDisabled })}
      ${button(
        say.deleteMove,
        closing(() => app.remove()),
        { icon: "remove", isDisabled: !node.parent },
      )}
    </div>
    <textarea
      rows="3"
      aria-label=${say.comment}
      placeholder=${say.comment}
      ?disabled=${app.panels.review.isRunning}
      .value=${node.comment ?? ""}
      @input=${onComment}
    ></textarea>
    <form @submit=${onMove} ?hidden=${app.panel.moves().length === 0}>
      <input
        name="move"
        type="text"
        required
        autocomplete="off"
        autocapitalize="off"
        aria-label=${say.typeMove}
        placeholder=${say.typeMove}
      />
    </form>
  `;
  app.show({
    title: node.parent ? `${moveNumber(node.ply, true)} ${node.text}` : say.startPosition,
    view,
  });
}
