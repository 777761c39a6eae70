"use strict";

/** @type {((action: string) => void) | undefined} Steps through the game that was last touched. */
let steer;

/** @param {string} name @param {Object<string, string | number>} attributes @returns {SVGElement} */
function shape(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

/** @param {SVGElement} board @param {string} game @param {HTMLElement} move */
function draw(board, game, move) {
  const step = Number(board.dataset.step), margin = Number(board.dataset.margin);
  const traces = (move.dataset.squares?.split(" ") ?? []).map(square => {
    const [column, row] = square.split(",");
    return shape("rect", { class: "trace", x: margin + step * column, y: step * row, width: step, height: step });
  });
  const pieces = move.dataset.fen.split(" ")[0].split("/").flatMap((text, row) =>
    [...text.replace(/\d/g, gap => " ".repeat(gap))].flatMap((letter, column) => letter === " " ? [] :
      shape("use", { href: `#${game}-${letter}`, x: margin + step * (column + 0.5), y: step * (row + 0.5) })));
  board.querySelector(".pieces").replaceChildren(...traces, ...pieces);
  board.setAttribute("aria-label", move.dataset.fen);
}

/** @param {Element} line @returns {HTMLElement[]} */
function movesOf(line) {
  return [...line.querySelectorAll(":scope > .move")];
}

/** The move before this one, which for a variation's first is in the line around it.
 * @param {HTMLElement} move @returns {HTMLElement | undefined} */
function before(move) {
  const line = move.parentElement, moves = movesOf(line);
  if (move !== moves[0] || line.matches(".main")) return moves[moves.indexOf(move) - 1];
  let replaced = line;
  while (!replaced.matches(".move")) replaced = replaced.previousElementSibling;
  return before(replaced);
}

for (const section of document.querySelectorAll("section")) {
  const list = section.querySelector(".main"), main = movesOf(list);
  const strips = [...section.querySelectorAll(".strip")];
  let current = main[0];

  /** @param {HTMLElement | undefined} move */
  const show = move => {
    current = move ?? current;
    section.querySelectorAll(".current").forEach(element => element.classList.remove("current"));
    [current, strips[main.indexOf(current)]].forEach(element => element?.classList.add("current"));
    draw(section.querySelector(".board"), section.dataset.game, current);
    section.querySelector("output").textContent = current.dataset.score ?? "";
    list.scrollTop = Math.min(Math.max(list.scrollTop, current.offsetTop - list.clientHeight + 60), current.offsetTop);
  };
  /** @param {string} action */
  const step = action => {
    const line = movesOf(current.parentElement);
    show({ first: main[0], back: before(current), next: line[line.indexOf(current) + 1], last: main.at(-1) }[action]);
  };
  section.addEventListener("click", ({ target }) => {
    steer = step;
    if (target.dataset.action) step(target.dataset.action);
    else show(target.closest(".move") ?? main[strips.indexOf(target)]);
  });
  steer ??= step;
  show(current);
}

document.addEventListener("keydown", event => {
  const action = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last" }[event.key];
  if (action && steer && !event.altKey) {
    event.preventDefault();
    steer(action);
  }
});
