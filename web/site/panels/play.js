import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { addChild, pathTo } from "#viewer/tree.js";
import { recordOf } from "../rules.js";
import { button, choice, rulingView, select } from "../widgets.js";
import { Panel } from "./panel.js";

/** @import { Arrow } from "#viewer/board.js" */
/** @import { MoveNode, Step } from "#viewer/tree.js" */
/** @import { Report } from "../engine.js" */
/** @import { Place } from "../rules.js" */
/** @import { Task } from "../tasks.js" */

/** The levels from which each of `say.strength` applies. */
const GRADES = [0, 3, 9, 15, 20];
const THINKING = { milliseconds: 1000 };
const HINTING = { milliseconds: 400 };
/** A quicker reply would be over before the user has seen their own move land. */
const LEAST_MILLISECONDS = 350;

/** A game against the engine. It is the record's main line. */
export class PlayPanel extends Panel {
  /** @type {{node: MoveNode, step?: Step} | undefined} */
  #hint;

  /** @param {MoveNode} node */
  #isUsersTurn(node) {
    return node.ply % 2 === this.app.session.match?.side;
  }

  get #isOver() {
    return this.app.session.result !== "*";
  }

  /** @override */
  moves() {
    const { match, current, end } = this.app.session;
    const mayMove = !match || (this.#isUsersTurn(current) && !(this.#isOver && current === end));
    return mayMove ? super.moves() : [];
  }

  /** A move with no game going on starts one. @override @param {Step} step */
  play(step) {
    const { app } = this;
    if (!app.session.match) this.#start(app.session.place(), app.situation.turn);
    this.#append(app.session.current, step);
  }

  /** @param {MoveNode} node @param {Step} step */
  #append(node, step) {
    this.app.edit((session) => {
      // What was played here before becomes a variation, even if it began with the same move.
      session.current = addChild(node, step);
      session.makeMain(session.current);
      session.result = "*";
    });
  }

  /** @param {Place} place @param {number} side */
  #start(place, side) {
    const { app } = this;
    const { level } = app.settings;
    const names = [app.say.you, app.say.opponent(level)];
    const [first, second] = side ? names.reverse() : names;
    /** @type {[string, string][]} */
    const tags = [
      [app.session.game === "xiangqi" ? "Red" : "White", first],
      ["Black", second],
      ["Date", new Date().toLocaleDateString("sv").replaceAll("-", ".")],
    ];
    const result = app.rules.situation(place).ruling?.result;
    const state = { path: place.moves.map(() => 0), isFlipped: side === 1, match: { side, level } };
    app.load(app.rules.tree({ ...recordOf(place), tags, result }), state);
  }

  /** @override @returns {Task | undefined} */
  task() {
    const { context, session } = this.app;
    const { match, end } = session;
    if (!match || this.#isOver) return undefined;
    if (!this.#isUsersTurn(end)) {
      return {
        key: [this, end, context],
        run: async (signal) => {
          const pause = new Promise((resolve) => setTimeout(resolve, LEAST_MILLISECONDS));
          const step = await this.#think(end, match.level, THINKING, signal);
          await pause;
          if (!signal.aborted) this.#append(end, step);
        },
      };
    }
    const hint = this.#hint;
    if (hint?.node !== session.current) return undefined;
    return {
      key: [hint],
      run: async (signal) => {
        hint.step = await this.#think(hint.node, this.app.facts.maxLevel, HINTING, signal);
        this.app.redraw();
      },
    };
  }

  /** @param {MoveNode} node @param {number} level @param {object} budget @param {AbortSignal} signal */
  async #think(node, level, budget, signal) {
    const { context, engine, session } = this.app;
    await engine.equip(context.game);
    /** @type {Report} */
    const report = await engine.run(
      context,
      { play: { place: session.place(node), level, budget } },
      { signal },
    );
    return report.lines[0].steps[0];
  }

  get #hintedStep() {
    return this.#hint?.node === this.app.session.current ? this.#hint.step : undefined;
  }

  /** @override @returns {Arrow[]} */
  arrows() {
    const squares = this.#hintedStep?.squares;
    return squares ? [{ squares, kind: "best" }] : [];
  }

  /** @override */
  view() {
    return this.app.session.match ? this.#matchView() : this.#form();
  }

  #form() {
    const { app } = this;
    const { say, settings, session, facts } = app;
    const sides = say.sides[session.game].map((name, side) => [side, name]);
    const handicaps = [
      ["", say.noHandicap],
      ...facts.handicaps.map(({ key, name }) => [key, name]),
    ];
    const handicap = facts.handicaps.find(({ key }) => key === settings.handicap);
    const start = { fen: handicap?.fens[1 - settings.side] ?? facts.startFen, moves: [] };
    const isAtStart = session.current.fen === facts.startFen;
    /** @param {{target: HTMLInputElement}} event */
    const setLevel = ({ target }) => app.configure({ level: target.valueAsNumber });
    return html`
      <div class="form">
        <span>${say.yourSide}</span>
        ${choice(say.yourSide, sides, settings.side, (side) => app.configure({ side: Number(side) }))}
        <label for="level">${say.level}</label>
        <div class="slider">
          <input id="level" type="range" max=${facts.maxLevel} .value=${live(settings.level)} @input=${setLevel} />
          <span>${settings.level} · ${say.strength[GRADES.findLastIndex((least) => settings.level >= least)]}</span>
        </div>
        <span>${say.handicap}</span>
        ${select(say.handicap, handicaps, handicap?.key ?? "", (key) => app.configure({ handicap: key }))}
      </div>
      <div class="actions">
        ${button(say.startGame, () => this.#start(start, settings.side), { icon: "play", isMain: true })}
        ${isAtStart ? "" : button(say.playFromHere, () => this.#start(session.place(), settings.side))}
      </div>
    `;
  }

  #matchView() {
    const { app } = this;
    const { say, session } = app;
    const usersLast = pathTo(session.end).findLast((node) => !this.#isUsersTurn(node));
    const takeBack = () =>
      app.edit(() => {
        if (usersLast) session.remove(usersLast);
        session.result = "*";
      });
    const undo = button(say.takeBack, takeBack, { icon: "undo", isDisabled: !usersLast });
    if (this.#isOver) {
      const leave = () => {
        session.match = undefined;
        app.changed();
      };
      return html`
        ${rulingView(this.#ruling())}
        <div class="actions">
          ${button(say.newGame, leave, { isMain: true })}
          ${button(say.tabs.review, () => app.panels.review.start(), { icon: "review" })} ${undo}
        </div>
      `;
    }
    const hint = () => {
      this.#hint = { node: session.current };
      app.changed();
    };
    const resign = () =>
      app.edit(() => {
        session.result = session.match?.side ? "1-0" : "0-1";
      });
    const isWaiting = !this.#isUsersTurn(session.end);
    const hinted = this.#hintedStep?.text;
    return html`
      <p class="status ${isWaiting ? "busy" : ""}" role="status">
        ${isWaiting ? say.thinking : hinted ? say.tryMove(hinted) : say.yourTurn}
      </p>
      <div class="actions">
        ${undo}
        ${button(say.hint, hint, { icon: "hint", isDisabled: isWaiting || this.moves().length === 0 })}
        ${button(say.resign, resign, { icon: "resign" })}
      </div>
    `;
  }

  #ruling() {
    const { rules, say, session } = this.app;
    return rules.situation(session.place(session.end)).ruling ?? { text: say.resigned };
  }
}
