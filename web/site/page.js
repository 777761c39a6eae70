// Where the page starts.

import { DIRECTION_OF_KEY } from "#viewer/tree.js";
import { App } from "./app.js";
import { showMoveDialog } from "./dialogs/move.js";
import { Engine, NETWORK } from "./engine.js";
import { followLink, gameOfLink } from "./link.js";
import { MESSAGES } from "./messages.js";
import { Pointer } from "./pointer.js";
import { loadRules } from "./rules.js";
import { DEFAULT_SETTINGS, languageOf } from "./settings.js";
import { restore } from "./storage.js";
import { DARK } from "./view.js";

// For the tests and the benchmark, which search to a fixed depth.
export { Engine };

/** What can wait is kept out of the way of the first score for this long. */
const SETTLING_MILLISECONDS = 700;

async function start() {
  const stored = restore("settings", (values) => values, console.warn);
  const settings = { ...DEFAULT_SETTINGS, ...stored };
  settings.game = gameOfLink() ?? settings.game;
  // The worker starts while the page does. Whatever needs the network reports a failure.
  const engine = new Engine();
  engine.supply(settings.game, NETWORK).catch(console.warn);
  await loadRules();

  const app = new App(settings, engine);
  new Pointer(app).listen();
  listen(app);
  document.querySelector("#splash")?.remove();
  followLink(app);
  app.changed();
  const keepOffline = () => navigator.serviceWorker?.register("offline.js").catch(console.warn);
  setTimeout(keepOffline, SETTLING_MILLISECONDS);
}

/** @param {App} app */
function listen(app) {
  addEventListener("keydown", (event) => onKey(app, event));
  addEventListener("hashchange", () => followLink(app));
  addEventListener("online", () => app.retry());
  addEventListener("pointerdown", (event) => dismissToast(app, event), { capture: true });
  DARK.addEventListener("change", () => app.redraw());
  addEventListener("paste", (event) => {
    const { files, types } = event.clipboardData ?? new DataTransfer();
    if (isTyping(event) || types.length === 0) return;
    if (files[0]) app.opener.open(files[0]);
    else app.opener.openText(event.clipboardData?.getData("text") ?? "");
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (file || !isTyping(event)) event.preventDefault();
    if (file) app.opener.open(file);
  });
  app.moveList.element.addEventListener("contextmenu", (event) => {
    const node = app.moveList.nodeOf(event);
    if (!node) return;
    event.preventDefault();
    app.go(node);
    showMoveDialog(app);
  });
}

/** On a phone it may hide what the user is reaching for. @param {App} app @param {Event} event */
function dismissToast(app, { target }) {
  if (!app.toast || (target instanceof Element && target.closest(".toast"))) return;
  app.toast = undefined;
  app.redraw();
}

/** @param {Event} event */
function isTyping({ target }) {
  return (
    target instanceof Element && target.matches("textarea, select, input:not([type=checkbox])")
  );
}

/** @param {App} app @param {KeyboardEvent} event */
function onKey(app, event) {
  const isModified = event.altKey || event.ctrlKey || event.metaKey;
  if (isModified || isTyping(event) || app.dialog || app.session.draft !== undefined) return;
  const direction = DIRECTION_OF_KEY[event.key];
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = {
    f: () => app.flip(),
    e: () => app.configure({ isAnalysing: !app.settings.isAnalysing }),
    m: () => showMoveDialog(app),
    Delete: () => app.remove(),
  };
  const action = direction ? () => app.step(direction) : actions[event.key];
  if (action) event.preventDefault();
  action?.();
}

start().catch((error) => {
  document.querySelector("#splash")?.append(MESSAGES[languageOf("")].cannotStart(String(error)));
  throw error;
});
