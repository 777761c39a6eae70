// @ts-check

/**
 * @typedef {object} TreeNode
 * @property {string} name
 * @property {string} facts
 * @property {string} fen
 * @property {boolean} isPass
 * @property {number} nodes
 * @property {TreeNode[]} children
 */

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @type {TreeNode[]} */
const roots = JSON.parse(find("#tree").dataset.roots ?? "[]");
/** @type {Map<TreeNode, HTMLDetailsElement>} */
const rows = new Map();

/** @param {string} tag @param {string} text */
const element = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });

/** @param {string} fen */
function drawPieces(fen) {
  const [step, margin] = [find(".board").dataset.step, find(".board").dataset.margin].map(Number);
  const ranks = fen.split(" ")[0].replace(/\d/g, (run) => " ".repeat(Number(run))).split("/");
  find(".pieces").replaceChildren();
  for (const [row, rank] of ranks.entries()) {
    for (const { 0: letter, index: file } of rank.matchAll(/\S/g)) {
      const piece = /** @type {Element} */ (find(`#piece-${letter}`).cloneNode(true));
      piece.removeAttribute("id");
      piece.setAttribute("transform", `translate(${margin + step * (file + 0.5)} ${step * (row + 0.5)})`);
      find(".pieces").append(piece);
    }
  }
}

/** @param {TreeNode[]} path from a root */
function choose(path) {
  const node = path[path.length - 1];
  document.querySelector("[aria-current]")?.removeAttribute("aria-current");
  rows.get(node)?.firstElementChild?.setAttribute("aria-current", "true");
  find("#chosen").textContent = path.map((step) => step.name).join(" › ");
  find("#fen").textContent = node.fen;
  drawPieces(node.fen);
}

/** @param {TreeNode[]} path */
function unfold(path) {
  const node = path[path.length - 1];
  const row = rows.get(node);
  if (row?.children.length === 1) row.append(...node.children.map((child) => makeRow([...path, child])));
  if (row) row.open = true;
}

/** @param {TreeNode[]} path */
function makeRow(path) {
  const node = path[path.length - 1];
  const [row, summary] = [document.createElement("details"), document.createElement("summary")];
  summary.append(element("b", node.name), node.facts);
  if (node.nodes > 1) summary.append(element("small", `${node.nodes} nodes`));
  summary.classList.toggle("pass", node.isPass);
  summary.classList.toggle("leaf", node.nodes === 1);
  summary.onfocus = summary.onclick = () => choose(path);
  row.ontoggle = () => row.open && unfold(path);
  row.append(summary);
  rows.set(node, row);
  return row;
}

/** @param {TreeNode[]} nodes @param {TreeNode[]} path @returns {TreeNode[][]} */
const pathsToPasses = (nodes, path) =>
  nodes.flatMap((node) => [
    ...(node.isPass ? [[...path, node]] : []),
    ...pathsToPasses(node.children, [...path, node]),
  ]);

const passes = pathsToPasses(roots, []);
let shownPasses = 0;
find("#next-pass").hidden = passes.length === 0;
find("#next-pass").onclick = () => {
  const path = passes[shownPasses++ % passes.length];
  for (let length = 1; length <= path.length; length++) unfold(path.slice(0, length));
  choose(path);
  find("[aria-current]").scrollIntoView({ block: "center" });
};

find("#tree").append(...roots.map((root) => makeRow([root])));
unfold(roots.slice(-1));
choose(roots.slice(-1));
