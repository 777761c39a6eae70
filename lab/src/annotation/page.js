// Brings each game's section of the page to life.

import { Board } from "../viewer/board.js";
import { element } from "../viewer/dom.js";
import { detailsOf, titleOf } from "../viewer/heading.js";
import { MoveList } from "../viewer/moves.js";
import { ReviewView } from "../viewer/review.js";
import { DIRECTION_OF_KEY, growTree, neighbour } from "../viewer/tree.js";
import { VIEWER_WORDS } from "../viewer/words.js";

/** @import { Review } from "../viewer/review.js" */
/** @import { Direction, FlatTree, MoveNode } from "../viewer/tree.js" */

const CONTROLS = /** @type {const} */ ([
  ["flip", "⇅"],
  ["first", "|‹"],
  ["back", "‹"],
  ["next", "›"],
  ["last", "›|"],
]);

/** Steps through the game that was last touched. @type {((direction: Direction) => void) | undefined} */
let steer;

/** @param {HTMLElement} section @param {FlatTree} tree @param {Review} review */
function present(section, tree, review) {
  const words = VIEWER_WORDS[document.documentElement.lang === "zh" ? "zh" : "en"];
  const root = growTree(tree);
  let [current, isFlipped] = [root, false];
  /** @param {MoveNode} node */
  const show = (node) => {
    current = node;
    const { game, notation } = tree;
    board.show({ game, notation, isFlipped, step: node, arrows: summary.arrowsOf(node) });
    list.select(node);
    summary.select(node);
  };
  /** @param {Direction | "flip"} action */
  const act = (action) => {
    if (action === "flip") isFlipped = !isFlipped;
    show(action === "flip" ? current : neighbour(current, action));
  };
  const [board, list] = [new Board(), new MoveList(show)];
  const summary = new ReviewView(review, { root, players: tree.players }, words, show);
  const buttons = CONTROLS.map(([action, sign]) => {
    const button = element("button", { title: words[action], "aria-label": words[action] }, sign);
    button.addEventListener("click", () => act(action));
    return button;
  });
  section.append(
    element("h1", {}, titleOf(tree), element("small", {}, detailsOf(tree))),
    element("div", {}, board.element, element("div", { class: "controls" }, ...buttons)),
    element("aside", {}, summary.element, list.element),
  );
  section.addEventListener("pointerdown", () => {
    steer = act;
  });
  steer ??= act;
  if (document.querySelectorAll("section").length === 1)
    document.title = titleOf(tree) || document.title;
  list.draw(root, tree.result);
  show(root);
}

if (matchMedia("(prefers-color-scheme: dark)").matches)
  document.documentElement.dataset.theme = "dark";

for (const section of document.querySelectorAll("section")) {
  const { tree = "", review = "" } = section.dataset;
  present(section, JSON.parse(tree), JSON.parse(review));
}

document.addEventListener("keydown", (event) => {
  const direction = DIRECTION_OF_KEY[event.key];
  // Up and down are left to scroll a page of many games.
  if (!direction || event.altKey || direction === "above" || direction === "below") return;
  event.preventDefault();
  steer?.(direction);
});
