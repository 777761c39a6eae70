// The modules of this folder serve both the analysis board and `annotate --html`. The second joins
// them into one script, so each import takes one line and no two modules share a top-level name.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} T
 * @param {T} parent
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children Strings stay text.
 */
function filled(parent, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) parent.setAttribute(name, String(value));
  parent.append(...children);
  return parent;
}

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function element(name, attributes = {}, ...children) {
  return filled(document.createElement(name), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Name
 * @param {Name} name
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function shape(name, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);
}

/** @param {number} length */
export function range(length) {
  return Array.from({ length }, (_, index) => index);
}
