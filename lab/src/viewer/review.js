// A review: the graph of the chances, and each player's summary.

import { element, shape } from "./dom.js";
import { lineFrom } from "./tree.js";

/** @import { Arrow } from "./board.js" */
/** @import { MoveNode } from "./tree.js" */
/** @import { VIEWER_WORDS } from "./words.js" */

/** @typedef {{cp?: number, mate?: number, forfeit?: number}} Worth */
/** @typedef {{score: Worth, points: number, mark?: string | null, better?: string[], note?: string | null}} Opinion For the first player. */

/**
 * What `Review::to_page_json` writes.
 * @typedef {object} Review
 * @property {Opinion | null} start
 * @property {Opinion[]} moves
 * @property {{accuracy: number | null, marks: Record<string, number>}[]} players
 * @property {string[]} summary A sentence on each player, and perhaps one on the losing move.
 * @property {{sides: string[], marks: Record<string, string>}} names
 */

/** Larger scores are wins that the endgame tables know. */
const TABLE_WIN = 14_000;

/** A score in a few characters. @param {Opinion} opinion */
export function scoreText({ score: { cp, mate }, points }) {
  if (mate) return `${mate > 0 ? "+" : "−"}M${Math.abs(mate)}`;
  if (cp === undefined || Math.abs(cp) > TABLE_WIN) return points > 0.5 ? "1–0" : "0–1";
  return `${["−", "", "+"][Math.sign(cp) + 1]}${(Math.abs(cp) / 100).toFixed(2)}`;
}

export class ReviewView {
  #cursor = shape("line", { class: "cursor", y1: 0, y2: "100%" });
  #score = element("output");
  #note = element("p", { class: "note" });
  /** @type {Map<MoveNode, Opinion>} */
  #opinions = new Map();
  #line;
  #onChoose;
  #current;

  /**
   * @param {Review} review
   * @param {{root: MoveNode, players: string[]}} game
   * @param {typeof VIEWER_WORDS.en} words
   * @param {(node: MoveNode) => void} onChoose
   */
  constructor(review, { root, players }, words, onChoose) {
    this.#line = lineFrom(root);
    this.#onChoose = onChoose;
    this.#current = root;
    for (const [ply, opinion] of [review.start, ...review.moves].entries()) {
      if (opinion) this.#opinions.set(this.#line[ply], opinion);
    }
    const cards = players.map((name, side) => this.#card(review, side, name, words.accuracy));
    this.element = element(
      "div",
      { class: "review" },
      element("div", { class: "graph" }, this.#graph(words.chances), this.#score),
      ...cards,
      this.#note,
      ...review.summary.slice(2).map((sentence) => element("p", {}, sentence)),
    );
  }

  /** @param {MoveNode} node */
  opinionOf(node) {
    return this.#opinions.get(node);
  }

  /** The better move, if the node's is marked and the record has one. @param {MoveNode} node @returns {Arrow[]} */
  arrowsOf(node) {
    const [better] = this.opinionOf(node)?.better ?? [];
    const squares = node.parent?.children.find(({ move }) => move === better)?.squares;
    return squares && this.opinionOf(node)?.mark ? [{ squares, kind: "best" }] : [];
  }

  /** @param {MoveNode} node */
  select(node) {
    const opinion = this.opinionOf(node);
    this.#current = node;
    this.#score.textContent = opinion ? scoreText(opinion) : "";
    this.#note.textContent = opinion?.note ?? "";
    const x = opinion ? `${this.#across(node)}%` : "-10";
    for (const end of ["x1", "x2"]) this.#cursor.setAttribute(end, x);
  }

  /** In per cent of the graph's width. @param {MoveNode} node */
  #across(node) {
    return (100 * (node.ply - this.#line[0].ply + 0.5)) / this.#line.length;
  }

  /** @param {string} label */
  #graph(label) {
    const points = [...this.#opinions].map(([node, { points, mark }]) => ({
      x: this.#across(node),
      y: 95 - 90 * points,
      mark,
    }));
    const reached = (100 * points.length) / this.#line.length;
    const outline = `M0 100V${points[0]?.y ?? 100}${points.map(({ x, y }) => `L${x} ${y}`).join("")}H${reached}`;
    const graph = shape(
      "svg",
      { role: "img", "aria-label": label },
      shape(
        "svg",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
        shape("rect", { class: "second", width: reached, height: 100 }),
        shape("path", { class: "first", d: `${outline}V100z` }),
      ),
      shape("line", { class: "level", x1: 0, x2: "100%", y1: "50%", y2: "50%" }),
      this.#cursor,
      ...points.flatMap(({ x, y, mark }) =>
        mark ? shape("circle", { class: mark, cx: `${x}%`, cy: `${y}%`, r: 4.5 }) : [],
      ),
    );
    /** @param {PointerEvent} event */
    const scrub = ({ buttons, clientX }) => {
      const { left, width } = graph.getBoundingClientRect();
      const node = this.#line[Math.floor((this.#line.length * (clientX - left)) / width)];
      if (buttons === 1 && node && node !== this.#current) this.#onChoose(node);
    };
    graph.addEventListener("pointerdown", scrub);
    graph.addEventListener("pointermove", scrub);
    return graph;
  }

  /** @param {Review} review @param {number} side @param {string} name @param {string} caption */
  #card({ players, names, summary }, side, name, caption) {
    const { accuracy, marks } = players[side];
    const counts = Object.entries(marks).filter(([, count]) => count > 0);
    const buttons = counts.map(([mark, count]) => {
      const button = element(
        "button",
        { class: mark },
        names.marks[mark],
        element("b", {}, String(count)),
      );
      button.addEventListener("click", () => this.#goToNext(side, mark));
      return button;
    });
    return element(
      "div",
      { class: "player", title: summary[side] },
      element("span", { class: `name ${side ? "second" : "first"}` }, name || names.sides[side]),
      element(
        "span",
        { class: "accuracy" },
        element("b", {}, accuracy === null ? "–" : `${Math.round(accuracy)}%`),
        caption,
      ),
      ...buttons,
    );
  }

  /** @param {number} side @param {string} mark */
  #goToNext(side, mark) {
    const marked = this.#line.filter(
      (node) => node.ply % 2 !== side && this.opinionOf(node)?.mark === mark,
    );
    this.#onChoose(marked.find((node) => node.ply > this.#current.ply) ?? marked[0]);
  }
}
