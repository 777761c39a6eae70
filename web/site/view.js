// The whole page, drawn from the state of the app.

import { html, render } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { detailsOf, titleOf } from "#viewer/heading.js";
import { bounds } from "#viewer/surface.js";
import { showMoveDialog } from "./dialogs/move.js";
import { showSaveDialog } from "./dialogs/save.js";
import { showSettingsDialog } from "./dialogs/settings.js";
import { GAMES, TABS } from "./settings.js";
import { button, choice, icon, iconButton } from "./widgets.js";

/** @import { Game } from "#viewer/tree.js" */
/** @import { App } from "./app.js" */

export const DARK = matchMedia("(prefers-color-scheme: dark)");

/** @param {App} app */
export function draw(app) {
  const { board, context, moveList, panel, session, settings } = app;
  const { game, notation, isFlipped } = session;
  const root = document.documentElement;
  const [, , width, height] = bounds(game);
  root.style.setProperty("--ratio", String(width / height));
  root.lang = context.language;
  Object.assign(root.dataset, { game, theme: settings.theme || (DARK.matches ? "dark" : "light") });
  render(html`${header(app)}${main(app)}${toast(app)}${dialog(app)}`, document.body);
  board.show({ game, notation, isFlipped, step: panel.step(), arrows: panel.arrows() });
  moveList.select(session.current);
  const modal = document.querySelector("dialog");
  if (modal && !modal.open) modal.showModal();
}

/** @param {App} app */
function header(app) {
  const { say, settings } = app;
  const games = GAMES.map((game) => [game, say.games[game]]);
  /** @param {string} game */
  const chooseGame = (game) => app.configure({ game: /** @type {Game} */ (game) });
  /** @param {import("./widgets.js").IconName} name @param {string} label @param {() => void} action */
  const tool = (name, label, action) =>
    html`<button class="tool" title=${label} aria-label=${label} @click=${action}>
      ${icon(name)}<span class="caption">${label}</span>
    </button>`;
  return html`<header>
    <h1><img src=${FILES["icon.svg"]} alt="" /><span><b lang="zh">两仪</b> Liangyi</span></h1>
    ${choice(say.game, games, settings.game, chooseGame)}
    <nav>
      ${tool("fresh", say.newBoard, () => app.load(app.rules.tree({ fen: app.facts.startFen })))}
      ${tool("open", say.open, () => app.opener.show())}
      ${tool("setup", say.setUp, () => app.panels.setup.open())}
      ${tool("save", say.save, () => showSaveDialog(app))}
      ${tool("settings", say.settings, () => showSettingsDialog(app))}
    </nav>
  </header>`;
}

/** @param {App} app */
function main(app) {
  const { panel, say, session } = app;
  const points = panel.points();
  const side =
    session.draft === undefined
      ? html`${tabs(app)}<section class="panel">${panel.view()}</section>${record(app)}${controls(app)}`
      : html`<section class="panel setup">${panel.view()}</section>`;
  return html`<main>
    <div class="stage">
      <div
        class="bar ${session.isFlipped ? "flipped" : ""} ${points === undefined ? "idle" : ""}"
        role="meter"
        aria-label=${say.chances}
        aria-valuenow=${Math.round(100 * (points ?? 0.5))}
        style="--points: ${points ?? 0.5}"
      ></div>
      ${app.board.element}
    </div>
    <aside>${side}</aside>
  </main>`;
}

/** @param {App} app */
function tabs(app) {
  const buttons = TABS.map(
    (
      tab,
    ) => html`<button role="tab" aria-selected=${tab === app.settings.tab} @click=${() => app.configure({ tab })}>
      ${icon(tab)}${app.say.tabs[tab]}
    </button>`,
  );
  return html`<div class="tabs" role="tablist">${buttons}</div>`;
}

/** @param {App} app */
function record({ moveList, say, session }) {
  const [title, details] = [titleOf(session), detailsOf(session)];
  const list = guard([session, session.revision], () => {
    moveList.draw(session.root, session.result);
    return moveList.element;
  });
  moveList.element.dataset.empty = say.noMoves;
  return html`
    <p class="heading" ?hidden=${!title && !details}><b>${title}</b> <span class="detail">${details}</span></p>
    ${list}
  `;
}

/** @param {App} app */
function controls(app) {
  const { say, session } = app;
  const [isAtStart, isAtEnd] = [!session.current.parent, session.current.children.length === 0];
  return html`<div class="controls">
    ${iconButton("flip", say.flip, () => app.flip())}
    ${iconButton("first", say.first, () => app.step("first"), isAtStart)}
    ${iconButton("back", say.back, () => app.step("back"), isAtStart)}
    ${iconButton("next", say.next, () => app.step("next"), isAtEnd)}
    ${iconButton("last", say.last, () => app.step("last"), isAtEnd)}
    ${iconButton("more", say.thisMove, () => showMoveDialog(app))}
  </div>`;
}

/** @param {App} app */
function toast({ toast, say }) {
  return html`<div class="toast" role="status" ?hidden=${!toast}>
    <span>${toast?.text}</span>${toast?.undo ? button(say.undo, toast.undo) : ""}
  </div>`;
}

/** @param {App} app */
function dialog(app) {
  if (!app.dialog) return "";
  const close = () => app.show();
  /** @param {MouseEvent} event */
  const onBackdrop = ({ target, currentTarget }) => target === currentTarget && close();
  return html`<dialog aria-labelledby="dialog-title" @close=${close} @mousedown=${onBackdrop}>
    <div tabindex="-1" autofocus>
      <div class="title">
        <h2 id="dialog-title">${app.dialog.title}</h2>
        ${iconButton("close", app.say.close, close)}
      </div>
      ${app.dialog.view()}
    </div>
  </dialog>`;
}
