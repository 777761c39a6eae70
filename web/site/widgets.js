// The small parts that the panels and dialogs are made of.

import { html } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { unsafeHTML } from "lit-html/directives/unsafe-html.js";
import { shape } from "#viewer/dom.js";
import { moveNumber } from "#viewer/moves.js";
import { drawPiece } from "#viewer/pieces.js";
import { ICONS } from "./icons.js";

/** @import { Game, MoveNode, Step } from "#viewer/tree.js" */
/** @import { Ruling } from "./rules.js" */

/** @typedef {keyof typeof ICONS} IconName */
/** @typedef {(string | number)[][]} Options Pairs of a value and its name. */

/** @param {IconName} name */
export function icon(name) {
  return html`<span class="icon" aria-hidden="true">${unsafeHTML(ICONS[name])}</span>`;
}

/**
 * @param {string} label
 * @param {(() => unknown) | undefined} action None submits the form around it.
 * @param {{icon?: IconName, isMain?: boolean, isDisabled?: boolean}} looks
 */
export function button(label, action, { icon: name, isMain = false, isDisabled = false } = {}) {
  return html`<button class="button ${isMain ? "main" : ""}" ?disabled=${isDisabled} @click=${action}>
    ${name ? icon(name) : ""}${label}
  </button>`;
}

/** @param {IconName} name @param {string} label @param {() => unknown} action */
export function iconButton(name, label, action, isDisabled = false) {
  return html`<button class="tool" title=${label} aria-label=${label} ?disabled=${isDisabled} @click=${action}>
    ${icon(name)}
  </button>`;
}

/**
 * A row of buttons, one of which is pressed.
 * @param {string} label
 * @param {Options} options
 * @param {string | number} chosen
 * @param {(value: string) => void} onChoose
 */
export function choice(label, options, chosen, onChoose) {
  const buttons = options.map(
    ([value, name]) =>
      html`<button aria-pressed=${value === chosen} @click=${() => onChoose(String(value))}>${name}</button>`,
  );
  return html`<div class="choice" role="group" aria-label=${label}>${buttons}</div>`;
}

/**
 * @param {string} label
 * @param {Options} options
 * @param {string | number} chosen
 * @param {(value: string) => void} onChoose
 */
export function select(label, options, chosen, onChoose) {
  /** @param {{target: HTMLSelectElement}} event */
  const onChange = ({ target }) => onChoose(target.value);
  const items = options.map(
    ([value, name]) => html`<option value=${value} .selected=${value === chosen}>${name}</option>`,
  );
  return html`<select aria-label=${label} @change=${onChange}>${items}</select>`;
}

/** @param {Game} game @param {string} letter */
export function pieceView(game, letter) {
  return guard([game, letter], () =>
    shape("svg", { viewBox: "-50 -50 100 102" }, drawPiece(game, letter)),
  );
}

/** Moves that are not in the record yet. @param {MoveNode} node @param {Step[]} steps @param {(index: number) => void} onChoose */
export function lineView(node, steps, onChoose) {
  const moves = steps.map(({ text }, index) => {
    const number = html`<span class="number">${moveNumber(node.ply + index + 1, index === 0)}</span>`;
    return html`<button class="move" tabindex="-1" @click=${() => onChoose(index)}>${number}${text}</button>`;
  });
  return html`<span class="line">${moves}</span>`;
}

/** Why a game is over. @param {Ruling | null} ruling */
export function rulingView(ruling) {
  if (!ruling) return "";
  const { moves = [], ground } = ruling.repetition ?? {};
  const rows = moves.map(
    ({ side, written, name, why }) =>
      html`<tr><td>${side}</td><td>${written}</td><th>${name}</th><td class="detail">${why}</td></tr>`,
  );
  return html`<div class="ruling" role="status">
    <strong>${ruling.text}</strong>
    ${ground ? html`<table>${rows}</table><p>${ground}</p>` : ""}
  </div>`;
}
