import { html } from "lit-html";
import { ReviewView } from "#viewer/review.js";
import { withEngine } from "../engine.js";
import { areSame } from "../tasks.js";
import { button, select } from "../widgets.js";
import { Panel } from "./panel.js";

/** @import { Review } from "#viewer/review.js" */
/** @import { FlatTree, MoveNode } from "#viewer/tree.js" */
/** @import { Task } from "../tasks.js" */

const MILLISECONDS = [200, 1000, 4000];

/** A review goes on in a worker of its own, for as long as the main line stays the same. */
export class ReviewPanel extends Panel {
  /** The end of the line that is being reviewed. @type {MoveNode | undefined} */
  #end;
  /** @type {{key: unknown[], view: ReviewView} | undefined} */
  #drawn;

  get isRunning() {
    return this.#end === this.app.session.end;
  }

  start() {
    const { session } = this.app;
    [this.#end, session.review] = [session.end, undefined];
    this.app.configure({ tab: "review" });
  }

  #stop() {
    this.#end = undefined;
    this.app.changed();
  }

  /** @returns {Task | undefined} */
  backgroundTask() {
    if (!this.isRunning) this.#end = undefined;
    return this.#end && { key: [this.#end], run: (signal) => this.#run(signal) };
  }

  /** @param {AbortSignal} signal */
  async #run(signal) {
    const { context, session, settings } = this.app;
    const review = {
      record: session.record(),
      budget: { milliseconds: settings.reviewMilliseconds },
    };
    /** @param {Review} news */
    const onNews = (news) => {
      session.review = news;
      this.app.redraw();
    };
    try {
      /** @type {FlatTree} */
      const annotated = await withEngine(async (engine) => {
        await engine.equip(context.game);
        return engine.run(context, { review }, { signal, onNews });
      });
      this.app.edit(() => session.merge(annotated));
    } finally {
      if (!signal.aborted) this.#stop();
    }
  }

  get #view() {
    const { say, session } = this.app;
    if (!session.review) return undefined;
    const key = [session, session.review, say];
    if (!this.#drawn || !areSame(key, this.#drawn.key)) {
      this.#drawn = {
        key,
        view: new ReviewView(session.review, session, say, (node) => this.app.go(node)),
      };
    }
    return this.#drawn.view;
  }

  /** @override */
  arrows() {
    return this.#view?.arrowsOf(this.app.session.current) ?? [];
  }

  /** @override */
  points() {
    return this.#view?.opinionOf(this.app.session.current)?.points;
  }

  /** @override */
  view() {
    const { say, session } = this.app;
    const plies = session.end.ply - session.root.ply;
    if (plies === 0) return html`<p class="detail">${say.nothingToReview}</p>`;
    this.#view?.select(session.current);
    return html`${this.#view?.element}${this.isRunning ? this.#progress(plies) : this.#starter()}`;
  }

  /** @param {number} plies */
  #progress(plies) {
    const { say, session } = this.app;
    const done = session.review?.moves.length ?? 0;
    return html`<div class="reviewing">
      <progress aria-label=${say.tabs.review} max=${plies} value=${done}></progress>
      <span class="detail">${done} / ${plies}</span>
      ${button(say.stop, () => this.#stop(), { icon: "stop" })}
    </div>`;
  }

  #starter() {
    const { app } = this;
    const { say, session, settings } = app;
    const times = MILLISECONDS.map((time, index) => [time, say.reviewTimes[index]]);
    /** @param {string} time */
    const setTime = (time) => app.configure({ reviewMilliseconds: Number(time) });
    const label = session.review ? say.reviewAgain : say.startReview;
    return html`<div class="reviewing">
      ${select(say.reviewTime, times, settings.reviewMilliseconds, setTime)}
      ${button(label, () => this.start(), { icon: "review", isMain: !session.review })}
    </div>`;
  }
}
