import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { range } from "#viewer/dom.js";
import { scoreText } from "#viewer/review.js";
import { ENDINGS, NETWORK } from "../engine.js";
import { MOST_LINES } from "../settings.js";
import { iconButton, lineView, rulingView, select } from "../widgets.js";
import { Panel } from "./panel.js";

/** @import { Arrow } from "#viewer/board.js" */
/** @import { MoveNode } from "#viewer/tree.js" */
/** @import { Line, Report } from "../engine.js" */
/** @import { Task } from "../tasks.js" */

/** A page that is left open should not drain a battery. */
const USUAL_MILLISECONDS = 30_000;

export class AnalysisPanel extends Panel {
  /** The latest report. It stays, dimmed, until the next position has one. @type {{node: MoveNode, report: Report} | undefined} */
  #latest;
  #isSearching = false;
  /** The position that the user wants searched with no limit. @type {MoveNode | undefined} */
  #unlimited;

  /** @override @returns {Task | undefined} */
  task() {
    const { context, engine, session, settings, situation } = this.app;
    if (!settings.isAnalysing || situation.legal.length === 0) return undefined;
    const [node, { lines }, { game }] = [session.current, settings, context];
    const milliseconds = node === this.#unlimited ? undefined : USUAL_MILLISECONDS;
    /** @param {Report} report */
    const onNews = (report) => {
      // The first score does not wait for the endings: the search starts again when they come.
      if (report.depth === 1 && !engine.has(game, ENDINGS)) {
        engine.equip(game).then(() => this.app.changed(), console.warn);
      }
      this.#latest = { node, report };
      this.app.redraw();
    };
    return {
      key: [this, node, context, lines, milliseconds, engine.has(game, ENDINGS)],
      run: async (signal) => {
        this.#isSearching = true;
        await engine.supply(game, NETWORK);
        const job = { analyse: { place: session.place(node), lines, budget: { milliseconds } } };
        onNews(await engine.run(context, job, { signal, onNews }));
        this.#isSearching = false;
      },
    };
  }

  get #report() {
    const { session, settings } = this.app;
    const isFresh = settings.isAnalysing && this.#latest?.node === session.current;
    return isFresh ? this.#latest?.report : undefined;
  }

  /** @override @returns {Arrow[]} */
  arrows() {
    const lines = this.#report?.lines ?? [];
    /** @type {Arrow[]} */
    const arrows = lines.map(({ steps }, index) => ({
      squares: steps[0].squares ?? [],
      kind: index ? "other" : "best",
    }));
    return arrows.reverse();
  }

  /** @override */
  points() {
    const { settings, situation } = this.app;
    if (!settings.isAnalysing) return undefined;
    if (situation.legal.length === 0) return situation.ruling?.points;
    return this.#latest?.report.lines[0]?.points;
  }

  /** @override */
  view() {
    const { app } = this;
    const { say, settings, situation } = app;
    const counts = range(MOST_LINES).map((index) => [index + 1, say.lines(index + 1)]);
    const isWanted = settings.isAnalysing && situation.legal.length > 0;
    return html`
      <div class="engine">
        <input
          type="checkbox"
          role="switch"
          aria-label=${say.engine}
          .checked=${live(settings.isAnalysing)}
          @change=${() => app.configure({ isAnalysing: !settings.isAnalysing })}
        />
        ${isWanted ? this.#status() : html`<span class="detail">${say.engine}</span>`}
        ${select(say.lineCount, counts, settings.lines, (lines) => app.configure({ lines: Number(lines) }))}
      </div>
      ${rulingView(situation.ruling)} ${isWanted ? this.#lines() : ""}
    `;
  }

  #status() {
    const [{ say, session }, report] = [this.app, this.#latest?.report];
    if (!report) return html`<span class="detail">${say.loading}</span>`;
    const deepen = () => {
      this.#unlimited = session.current;
      this.app.changed();
    };
    const canDeepen = !this.#isSearching && this.#unlimited !== session.current;
    return html`
      <output class="score">${scoreText(report.lines[0])}</output>
      <span class="detail">
        <span class="depth">${say.depth(report.depth)}</span>
        ${this.#isSearching ? html`<span>${say.speed(report.speed)}</span>` : ""}
      </span>
      ${canDeepen ? iconButton("deeper", say.deeper, deepen) : ""}
    `;
  }

  #lines() {
    const { node, report } = this.#latest ?? {};
    const rows = range(this.app.settings.lines).map((index) => {
      const line = report?.lines[index];
      return html`<li>${line && node ? this.#line(node, line) : ""}</li>`;
    });
    return html`<ol class="lines" ?inert=${!this.#report}>${rows}</ol>`;
  }

  /** @param {MoveNode} node @param {Line} line */
  #line(node, line) {
    const { points, steps } = line;
    return html`
      <span class="chip ${points < 0.5 ? "second" : "first"}">${scoreText(line)}</span>
      ${lineView(node, steps, (index) => this.app.addLine(steps.slice(0, index + 1), index))}
      ${iconButton("add", this.app.say.addLine, () => this.app.addLine(steps))}
    `;
  }
}
