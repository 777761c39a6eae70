import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { piecesOf } from "#viewer/board.js";
import { range } from "#viewer/dom.js";
import { PIECE_LETTERS } from "#viewer/pieces.js";
import { GEOMETRY } from "#viewer/surface.js";
import { button, choice, icon, iconButton, pieceView } from "../widgets.js";
import { Panel } from "./panel.js";

/** @import { Square } from "#viewer/tree.js" */

const FIELDS = { board: 0, turn: 1, castling: 2 };
const CASTLINGS = "KQkq";

/** Edits a FEN. Whether it is a legal position is for Rust to say. */
export class SetupPanel extends Panel {
  /** What a tap does: puts down the piece of this letter, erases, or picks a piece up. */
  #tool = "hand";

  open() {
    this.#tool = "hand";
    this.#setDraft(this.app.session.draft ?? this.app.session.current.fen);
  }

  get #draft() {
    return this.app.session.draft ?? "";
  }

  get #fields() {
    return this.#draft.trim().split(/\s+/);
  }

  get #pieces() {
    return piecesOf(this.app.session.game, this.#draft);
  }

  /** @param {string | undefined} draft */
  #setDraft(draft) {
    this.app.session.draft = draft;
    this.app.changed();
  }

  /** An edited position has no past. @param {keyof FIELDS} name @param {string} value */
  #setField(name, value) {
    const [board, turn = "w", castling = "-"] = this.#fields;
    const fields = [board, turn, /^\d/.test(castling) ? "-" : castling, "-", "0", "1"];
    this.#setDraft(fields.with(FIELDS[name], value).join(" "));
  }

  /** @param {Map<Square, string>} pieces */
  #setPieces(pieces) {
    const { files, ranks } = GEOMETRY[this.app.session.game];
    const rows = range(ranks).map((rank) =>
      range(files)
        .map((file) => pieces.get(16 * rank + file) ?? " ")
        .join(""),
    );
    this.#setField(
      "board",
      rows
        .reverse()
        .join("/")
        .replace(/ +/g, (gap) => String(gap.length)),
    );
  }

  /** @override */
  step() {
    return { fen: this.#draft };
  }

  /** @override @param {Square} square */
  targets(square) {
    return this.#pieces.has(square) ? [] : undefined;
  }

  /** @override @param {Square} square @param {Square | undefined} selected */
  tap(square, selected) {
    if (this.#tool === "hand") return super.tap(square, selected);
    const pieces = this.#pieces;
    if (this.#tool === "erase" || pieces.get(square) === this.#tool) pieces.delete(square);
    else pieces.set(square, this.#tool);
    this.#setPieces(pieces);
    return true;
  }

  /** A piece that is dropped off the board is removed. @override @param {Square} from @param {Square | undefined} to */
  drop(from, to) {
    const pieces = this.#pieces;
    const letter = pieces.get(from);
    pieces.delete(from);
    if (letter && to !== undefined) pieces.set(to, letter);
    this.#setPieces(pieces);
    return true;
  }

  #check() {
    try {
      return { tree: this.app.rules.tree({ fen: this.#draft }), objection: "" };
    } catch (error) {
      return { objection: String(error) };
    }
  }

  /** @override */
  view() {
    const { app } = this;
    const { say, session } = app;
    const { tree, objection } = this.#check();
    const sides = say.sides[session.game].map((name, side) => ["wb"[side], name]);
    const turn = this.#fields[FIELDS.turn] === "b" ? "b" : "w";
    /** @param {{target: HTMLInputElement}} event */
    const onType = ({ target }) => this.#setDraft(target.value);
    const finish = () => {
      this.#setDraft(undefined);
      if (tree) app.load(tree);
    };
    return html`
      <div class="actions">
        <h2>${say.setUp}</h2>
        ${button(say.cancel, () => this.#setDraft(undefined))}
        ${button(say.done, finish, { icon: "done", isMain: true, isDisabled: !tree })}
      </div>
      ${this.#palette()}
      <p class="objection" role="status">${objection}</p>
      <div class="actions">
        ${button(say.clearBoard, () => this.#setPieces(new Map()))}
        ${button(say.startPosition, () => this.#setDraft(app.facts.startFen))}
        ${iconButton("flip", say.flip, () => app.flip())}
      </div>
      <div class="form">
        <span>${say.toMove}</span>
        ${choice(say.toMove, sides, turn, (side) => this.#setField("turn", side))}
        ${session.game === "chess" ? this.#castlings() : ""}
        <label for="fen">FEN</label>
        <input id="fen" type="text" spellcheck="false" maxlength="200" .value=${live(this.#draft)} @input=${onType} />
      </div>
    `;
  }

  #palette() {
    const { say, session } = this.app;
    /** @param {string} tool @param {string} name @param {unknown} picture */
    const toolView = (tool, name, picture) => {
      const choose = () => {
        this.#tool = tool;
        this.app.redraw();
      };
      return html`<button title=${name} aria-label=${name} aria-pressed=${tool === this.#tool} @click=${choose}>
        ${picture}
      </button>`;
    };
    const letters = [...PIECE_LETTERS[session.game]];
    const pieces = letters.map((it) =>
      toolView(it, say.piece(session.game, it), pieceView(session.game, it)),
    );
    const half = pieces.length / 2;
    return html`<div class="palette">
      <div>${toolView("hand", say.movePieces, icon("hand"))}${pieces.slice(0, half)}</div>
      <div>${toolView("erase", say.erase, icon("erase"))}${pieces.slice(half)}</div>
    </div>`;
  }

  #castlings() {
    const { say } = this.app;
    const rights = this.#fields[FIELDS.castling] ?? "";
    const boxes = [...CASTLINGS].map((letter, index) => {
      const toggled = [...CASTLINGS].filter((it) => rights.includes(it) !== (it === letter));
      const toggle = () => this.#setField("castling", toggled.join("") || "-");
      return html`<label>
        <input type="checkbox" .checked=${live(rights.includes(letter))} @change=${toggle} />
        ${say.sides.chess[index >> 1]} ${index % 2 ? "O-O-O" : "O-O"}
      </label>`;
    });
    return html`<span>${say.castling}</span><div class="castlings">${boxes}</div>`;
  }
}
