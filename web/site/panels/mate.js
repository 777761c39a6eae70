import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { button, lineView, rulingView } from "../widgets.js";
import { Panel } from "./panel.js";

/** @import { Arrow } from "#viewer/board.js" */
/** @import { MoveNode, Step } from "#viewer/tree.js" */
/** @import { Task } from "../tasks.js" */

/** @typedef {{text: string, steps: Step[], nodes: number}} Solution */

const MILLISECONDS = 60_000;

export class MatePanel extends Panel {
  /** @type {{node: MoveNode, checks: boolean, isRunning: boolean, solution?: Solution} | undefined} */
  #asked;

  /** What was asked of the current position. */
  get #attempt() {
    return this.#asked?.node === this.app.session.current ? this.#asked : undefined;
  }

  /** @override @returns {Task | undefined} */
  task() {
    const [{ context, engine, session }, attempt] = [this.app, this.#attempt];
    if (!attempt?.isRunning) return undefined;
    /** @param {Solution} solution */
    const onNews = (solution) => {
      attempt.solution = solution;
      this.app.redraw();
    };
    const solve = { place: session.place(), checks: attempt.checks, milliseconds: MILLISECONDS };
    return {
      key: [attempt, context],
      run: async (signal) => {
        onNews(await engine.run(context, { solve }, { signal, onNews }));
        attempt.isRunning = false;
      },
    };
  }

  /** @override @returns {Arrow[]} */
  arrows() {
    const squares = this.#attempt?.solution?.steps[0]?.squares;
    return squares ? [{ squares, kind: "best" }] : [];
  }

  /** @override */
  view() {
    const [{ app }, attempt] = [this, this.#attempt];
    const { say, session, settings, situation } = app;
    if (situation.ruling) return rulingView(situation.ruling);
    const toggle = () => {
      if (attempt?.isRunning) attempt.isRunning = false;
      else this.#asked = { node: session.current, checks: settings.checksOnly, isRunning: true };
      app.changed();
    };
    const solve = say.solveFor(say.sides[session.game][situation.turn]);
    return html`
      <div class="actions">
        ${button(attempt?.isRunning ? say.stop : solve, toggle, { icon: attempt?.isRunning ? "stop" : "mate", isMain: true })}
        <label>
          <input
            type="checkbox"
            .checked=${live(settings.checksOnly)}
            @change=${() => app.configure({ checksOnly: !settings.checksOnly })}
          />
          ${say.checksOnly}
        </label>
      </div>
      ${attempt?.solution ? this.#solutionView(attempt.solution, attempt.isRunning) : ""}
    `;
  }

  /** @param {Solution} solution @param {boolean} isRunning */
  #solutionView({ text, steps, nodes }, isRunning) {
    const { app } = this;
    return html`
      <p class="status ${isRunning ? "busy" : ""}" role="status">
        ${text} <span class="detail">${app.say.nodes(nodes)}</span>
      </p>
      <div class="solution" ?hidden=${steps.length === 0}>
        ${lineView(app.session.current, steps, (index) => app.addLine(steps, index))}
        ${button(app.say.addLine, () => app.addLine(steps), { icon: "add" })}
      </div>
    `;
  }
}
