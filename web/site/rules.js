// What the page asks Rust and has answered at once: see src/queries.rs.

import initialise, { answer } from "../generated/liangyi_web.js";
import { engineModule } from "./downloads.js";

/** @import { FlatTree, Game, Square, Step } from "#viewer/tree.js" */

/** @typedef {{game: Game, language: string, notation: string, rules: string}} Context */
/** @typedef {{fen: string, moves: string[]}} Place A position with its history. */

/**
 * A game without what Rust can work out. `parent` counts the moves from 1.
 * @typedef {object} FlatRecord
 * @property {string} fen
 * @property {[string, string][]} [tags]
 * @property {string} [result]
 * @property {string} [comment]
 * @property {(Partial<Step> & {parent: number})[]} [moves]
 */

/** @typedef {{move: string, from: Square, targets: Square[], promotion: string | null}} LegalMove */
/** @typedef {{side: string, written: string, name: string, why: string}} LabelledMove */
/** @typedef {{moves: LabelledMove[], ground: string}} Repetition */
/** @typedef {{result?: string, points?: number, text: string, repetition?: Repetition | null}} Ruling */
/** @typedef {{turn: number, legal: LegalMove[], ruling: Ruling | null}} Situation */

/**
 * @typedef {object} Facts
 * @property {string} startFen
 * @property {string[]} ruleSets
 * @property {{key: string, name: string, fens: string[]}[]} handicaps By the side that gives them.
 * @property {number} maxLevel
 * @property {number} maxPlies
 * @property {number} maxFileBytes
 */

export async function loadRules() {
  await initialise({ module_or_path: await engineModule() });
}

/** Each method throws a string, a message for the user, at what breaks the rules. */
export class Rules {
  #settings;

  /** @param {Context} context */
  constructor(context) {
    this.#settings = JSON.stringify(context);
  }

  /** @returns {Facts} */
  facts() {
    return this.#ask({ facts: {} });
  }

  /** @param {FlatRecord} record @returns {FlatTree} */
  tree(record) {
    return this.#ask({ tree: record });
  }

  /** @param {Place} place @returns {Situation} */
  situation(place) {
    return this.#ask({ situation: place });
  }

  /** @param {Place} place @param {string} text A move in any notation. @returns {Step} */
  step(place, text) {
    return this.#ask({ step: { place, text } });
  }

  /** @param {FlatRecord} record @param {"pgn" | "xqf"} format @returns {{blob: Blob, losses: string[]}} */
  file(record, format) {
    const { contents, losses } = this.#ask({ file: { record, format } });
    const part = format === "pgn" ? contents : new Uint8Array(contents);
    // Without a type, some browsers add `.txt` to the name.
    return { blob: new Blob([part], { type: "application/octet-stream" }), losses };
  }

  /** @param {object} query */
  #ask(query) {
    return JSON.parse(answer(this.#settings, JSON.stringify(query)));
  }
}

/** The record of one line. @param {Place} place @returns {FlatRecord} */
export function recordOf({ fen, moves }) {
  return { fen, moves: moves.map((move, parent) => ({ move, parent })) };
}
