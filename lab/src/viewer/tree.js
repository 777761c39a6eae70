// A game with its variations. It knows no rules: every node comes ready-made from Rust.

/** @typedef {"xiangqi" | "chess"} Game */
/** @typedef {number} Square The rank times 16, plus the file. */

/**
 * A position, and the move that led to it.
 * @typedef {object} Step
 * @property {string} fen
 * @property {string} [move] In coordinates.
 * @property {string} [text] As it is shown.
 * @property {Square[]} [squares] Where the move began and ended.
 * @property {Square} [check] The king that is in check.
 * @property {string} [preface]
 * @property {string} [comment]
 * @property {number[]} [glyphs] PGN's numeric annotation glyphs.
 */

/**
 * What `GameRecord::to_tree` writes.
 * @typedef {object} FlatTree
 * @property {Game} game
 * @property {[string, string][]} tags
 * @property {string[]} players
 * @property {string} result
 * @property {string} notation
 * @property {number} firstPly
 * @property {(Step & {parent?: number})[]} nodes The root first, and a parent before its children.
 */

/**
 * `ply` counts from the first player's move number 1. The first child continues the line.
 * @typedef {Step & {ply: number, parent?: MoveNode, children: MoveNode[]}} MoveNode
 */

/** @param {FlatTree} flat @returns {MoveNode} The root. */
export function growTree({ nodes, firstPly }) {
  /** @type {MoveNode[]} */
  const grown = [];
  for (const { parent, ...step } of nodes) {
    const isRoot = parent === undefined;
    grown.push(isRoot ? { ...step, ply: firstPly, children: [] } : addChild(grown[parent], step));
  }
  return grown[0];
}

/** @param {MoveNode} parent @param {Step} step */
export function addChild(parent, step) {
  /** @type {MoveNode} */
  const child = { ...step, ply: parent.ply + 1, parent, children: [] };
  parent.children.push(child);
  return child;
}

/** The node and those that continue it. @param {MoveNode} node */
export function lineFrom(node) {
  const line = [];
  for (let next = node; next; next = next.children[0]) line.push(next);
  return line;
}

/** @param {MoveNode} node */
export function lineEnd(node) {
  return lineFrom(node).at(-1) ?? node;
}

/** The moves from the root to the node. @param {MoveNode} node */
export function pathTo(node) {
  const path = [];
  for (let next = node; next.parent; next = next.parent) path.push(next);
  return path.reverse();
}

/** Its place among the moves of its position: 0 for the main one. @param {MoveNode} node */
export function rankOf(node) {
  return node.parent?.children.indexOf(node) ?? 0;
}

/** The first move of the node's variation, unless it is on the main line. @param {MoveNode} node */
export function variationStart(node) {
  return pathTo(node).findLast(rankOf);
}

/** @typedef {"first" | "back" | "next" | "last" | "above" | "below"} Direction */

/** @type {Record<string, Direction | undefined>} */
export const DIRECTION_OF_KEY = {
  Home: "first",
  ArrowLeft: "back",
  ArrowRight: "next",
  End: "last",
  ArrowUp: "above",
  ArrowDown: "below",
};

/**
 * Where a step leads. Above and below are the other variations at the nearest fork.
 * @param {MoveNode} node
 * @param {Direction} direction
 * @returns {MoveNode}
 */
export function neighbour(node, direction) {
  /** @param {number} offset */
  const sibling = (offset) => node.parent?.children[rankOf(node) + offset];
  const start = variationStart(node);
  const ways = {
    first: () => pathTo(node)[0]?.parent,
    back: () => node.parent,
    next: () => node.children[0],
    last: () => lineEnd(node),
    above: () => start?.parent?.children[rankOf(start) - 1],
    below: () => sibling(1) ?? start?.parent?.children[rankOf(start) + 1],
  };
  return ways[direction]() ?? node;
}
