// The move list: the main line as a table, with comments and variations between its rows.

import { element } from "./dom.js";
import { lineFrom } from "./tree.js";

/** @import { MoveNode, Step } from "./tree.js" */

/** The glyphs that judge a move, by their numbers in PGN. */
const SIGNS = new Map([
  [1, { text: "!", kind: "good" }],
  [2, { text: "?", kind: "mistake" }],
  [3, { text: "!!", kind: "good" }],
  [4, { text: "??", kind: "blunder" }],
  [5, { text: "!?", kind: "good" }],
  [6, { text: "?!", kind: "inaccuracy" }],
]);
/** Deeper variations are indented no further. */
const MOST_INDENTS = 6;

/** @param {Step} step */
export function signOf({ glyphs = [] }) {
  return glyphs.map((glyph) => SIGNS.get(glyph)).find(Boolean);
}

/** The number before the move that leads to `ply`. @param {number} ply @param {boolean} opensLine */
export function moveNumber(ply, opensLine) {
  if (ply % 2) return `${(ply + 1) / 2}.`;
  return opensLine ? `${ply / 2}…` : "";
}

/** A comment without commands for programs, such as `[%clk 0:05:00]`. @param {string} [comment] */
function prose(comment = "") {
  return comment.replace(/\[%[^[\]]*\]/g, "").trim();
}

export class MoveList {
  element = element("div", { class: "moves" });
  /** @type {Map<MoveNode, HTMLElement>} */
  #buttons = new Map();
  /** @type {WeakMap<Element, MoveNode>} */
  #nodes = new WeakMap();
  /** @type {HTMLElement | undefined} */
  #current;

  /** @param {(node: MoveNode) => void} onChoose */
  constructor(onChoose) {
    this.element.addEventListener("click", (event) => {
      const node = this.nodeOf(event);
      if (node) onChoose(node);
    });
  }

  /** The move that an event happened on. @param {Event} event */
  nodeOf({ target }) {
    const button = target instanceof Element && target.closest(".move");
    return button ? this.#nodes.get(button) : undefined;
  }

  /** @param {MoveNode} root @param {string} result */
  draw(root, result) {
    this.#buttons.clear();
    this.element.replaceChildren();
    this.#addComment(root.comment);
    let opensRow = true;
    for (const node of lineFrom(root).slice(1)) {
      const isFirst = node.ply % 2 === 1;
      if (this.#addComment(node.preface) || opensRow || isFirst) {
        this.element.append(element("span", { class: "row" }, String(Math.ceil(node.ply / 2))));
        if (!isFirst) this.element.append(element("span", { class: "gap" }, "…"));
      }
      this.element.append(this.#button(node, ""));
      const variations = node.parent?.children.slice(1) ?? [];
      opensRow = this.#addComment(node.comment) || variations.length > 0;
      for (const variation of variations) this.#addVariation(variation, 0);
    }
    if (result !== "*") {
      this.element.append(element("p", { class: "result" }, result.replaceAll("1/2", "½")));
    }
  }

  /** Marks a move and scrolls the list, but never the page, to it. @param {MoveNode} node */
  select(node) {
    const [list, button] = [this.element, this.#buttons.get(node)];
    if (button === this.#current) return;
    this.#current?.removeAttribute("aria-current");
    this.#current = button;
    button?.setAttribute("aria-current", "true");
    // In a short list it comes to the top, since a phone may show no more than that.
    const above = Math.max(list.clientHeight / 2 - 70, 4);
    list.scrollTop = button ? button.offsetTop - above : 0;
  }

  /** @param {string | undefined} comment @returns {boolean} Whether there was anything to add. */
  #addComment(comment) {
    const text = prose(comment);
    if (text) this.element.append(element("p", { class: "comment" }, text));
    return Boolean(text);
  }

  /** @param {MoveNode} start @param {number} depth */
  #addVariation(start, depth) {
    /** @type {HTMLElement | undefined} */
    let paragraph;
    for (const node of lineFrom(start)) {
      const number = moveNumber(node.ply, !paragraph);
      if (!paragraph) {
        paragraph = element("p", { class: node === start ? "variation" : "variation resumed" });
        paragraph.style.setProperty("--depth", String(Math.min(depth, MOST_INDENTS)));
        this.element.append(paragraph);
      }
      const [before, after] = [node.preface, node.comment]
        .map(prose)
        .map((text) => (text ? element("span", { class: "comment" }, text) : ""));
      paragraph.append(before, this.#button(node, number), after);
      for (const rival of node === start ? [] : (node.parent?.children.slice(1) ?? [])) {
        this.#addVariation(rival, depth + 1);
        paragraph = undefined;
      }
    }
  }

  /** @param {MoveNode} node @param {string} number */
  #button(node, number) {
    const sign = signOf(node);
    const button = element(
      "button",
      { class: `move ${sign?.kind ?? ""}`, type: "button", tabindex: -1 },
      number && element("span", { class: "number" }, number),
      `${node.text}${sign?.text ?? ""}`,
    );
    this.#buttons.set(node, button);
    this.#nodes.set(button, node);
    return button;
  }
}
