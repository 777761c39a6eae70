// One game's board: its record, the place in it, and what is being done with it.

import { addChild, growTree, lineEnd, pathTo, rankOf, variationStart } from "#viewer/tree.js";

/** @import { Review } from "#viewer/review.js" */
/** @import { FlatTree, MoveNode, Step } from "#viewer/tree.js" */
/** @import { FlatRecord, Place } from "./rules.js" */

/**
 * @typedef {object} State
 * @property {number[]} [path] The rank of each move on the way to the current node.
 * @property {boolean} [isFlipped]
 * @property {{side: number, level: number}} [match] The user's side in a game with the engine.
 * @property {Review} [review] Of the main line.
 * @property {string} [draft] The FEN that is being set up.
 */

const MOVE_KEYS = ["fen", "moves", "parent", "move", "preface", "comment", "glyphs"];

export class Session {
  /** Rises whenever the record changes. */
  revision = 0;

  /** @param {FlatTree} tree @param {State} state */
  constructor(tree, { path = [], isFlipped = false, match, review, draft } = {}) {
    this.game = tree.game;
    this.tags = tree.tags;
    this.players = tree.players;
    this.result = tree.result;
    this.notation = tree.notation;
    this.root = growTree(tree);
    this.current = path.reduce((node, rank) => node.children[rank] ?? node, this.root);
    this.isFlipped = isFlipped;
    this.match = match;
    this.review = review;
    this.draft = draft;
  }

  /** The last node of the main line. */
  get end() {
    return lineEnd(this.root);
  }

  /** @returns {State} */
  state() {
    const { isFlipped, match, review, draft } = this;
    return { path: pathTo(this.current).map(rankOf), isFlipped, match, review, draft };
  }

  /** @returns {FlatRecord} */
  record() {
    const nodes = [this.root];
    const moves = [];
    for (const [parent, node] of nodes.entries()) {
      nodes.push(...node.children);
      for (const { move, preface, comment, glyphs } of node.children) {
        moves.push({ parent, move, preface, comment, glyphs });
      }
    }
    const { fen, comment } = this.root;
    return { fen, tags: this.tags, result: this.result, comment, moves };
  }

  /** Whether both have the same start, moves and notes. @param {Session} other */
  hasMovesOf(other) {
    const [ours, theirs] = [this, other].map((it) => JSON.stringify(it.record(), MOVE_KEYS));
    return ours === theirs;
  }

  /** @returns {Place} */
  place(node = this.current) {
    return { fen: this.root.fen, moves: pathTo(node).map(({ move }) => move ?? "") };
  }

  /**
   * Adds those of a line's moves that are not there yet.
   * @param {MoveNode} node
   * @param {Step[]} steps
   * @returns {MoveNode[]} The line's nodes.
   */
  add(node, steps) {
    let parent = node;
    return steps.map((step) => {
      parent = parent.children.find(({ move }) => move === step.move) ?? addChild(parent, step);
      return parent;
    });
  }

  /** Takes over the notes and the variations of another version of the game. @param {FlatTree} tree */
  merge(tree) {
    const pairs = [[this.root, growTree(tree)]];
    for (const [ours, theirs] of pairs) {
      [ours.comment, ours.glyphs] = [theirs.comment, theirs.glyphs];
      // A variation may begin with the very move that it replaces, so each is matched only once.
      const unmatched = [...ours.children];
      for (const child of theirs.children) {
        const index = unmatched.findIndex(({ move }) => move === child.move);
        pairs.push([index < 0 ? addChild(ours, child) : unmatched.splice(index, 1)[0], child]);
      }
    }
  }

  /** Lets the node's variation and the line that it branches from change places. @param {MoveNode} node */
  promote(node) {
    const start = variationStart(node);
    start?.parent?.children.unshift(...start.parent.children.splice(rankOf(start), 1));
  }

  /** @param {MoveNode} node */
  makeMain(node) {
    while (variationStart(node)) this.promote(node);
  }

  /** Deletes a move and all that follows it. @param {MoveNode} node */
  remove(node) {
    if (!node.parent) return;
    if (pathTo(this.current).includes(node)) this.current = node.parent;
    node.parent.children.splice(rankOf(node), 1);
  }
}
