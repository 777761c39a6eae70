// Links to a position: `#game=chess&fen=…&moves=e2e4,e7e5`. No server is sent what follows the `#`.

import { recordOf } from "./rules.js";
import { GAMES } from "./settings.js";

/** @import { App } from "./app.js" */

/** @param {App} app */
export function linkTo({ session, facts }) {
  const { fen, moves } = session.place();
  const parts = [
    `game=${session.game}`,
    (fen !== facts.startFen || moves.length === 0) && `fen=${fen.replaceAll(" ", "+")}`,
    moves.length > 0 && `moves=${moves}`,
  ];
  return new URL(`#${parts.filter(Boolean).join("&")}`, location.href).href;
}

function fields() {
  return new URLSearchParams(location.hash.slice(1));
}

export function gameOfLink() {
  return GAMES.find((game) => game === fields().get("game"));
}

/** Shows what the address names, and takes it off so that a reload keeps later work. @param {App} app */
export function followLink(app) {
  const [game, fen, line] = [gameOfLink(), fields().get("fen"), fields().get("moves")];
  history.replaceState(null, "", location.pathname + location.search);
  if (game) app.configure({ game });
  if (fen === null && line === null) return;
  const moves = line?.split(/[, ]+/).filter(Boolean) ?? [];
  try {
    const tree = app.rules.tree(recordOf({ fen: fen ?? app.facts.startFen, moves }));
    app.load(tree, { path: moves.map(() => 0) });
    app.configure({ tab: "analysis" });
  } catch (error) {
    app.notify(app.say.badLink(String(error)));
  }
}
