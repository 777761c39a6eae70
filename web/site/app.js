// The state of the page, and every way to change it. Each ends in `changed`, from which the engine's
// work, the stored copy and the picture all follow.

import { Board } from "#viewer/board.js";
import { MoveList } from "#viewer/moves.js";
import { lineFrom, neighbour } from "#viewer/tree.js";
import { Opener } from "./dialogs/open.js";
import { DownloadError } from "./downloads.js";
import { NETWORK } from "./engine.js";
import { MESSAGES } from "./messages.js";
import { AnalysisPanel } from "./panels/analysis.js";
import { MatePanel } from "./panels/mate.js";
import { PlayPanel } from "./panels/play.js";
import { ReviewPanel } from "./panels/review.js";
import { SetupPanel } from "./panels/setup.js";
import { Rules } from "./rules.js";
import { Session } from "./session.js";
import { languageOf, notationOf } from "./settings.js";
import { restore, store } from "./storage.js";
import { areSame, TaskSlot } from "./tasks.js";
import { draw } from "./view.js";

/** @import { Direction, FlatTree, Game, MoveNode, Step } from "#viewer/tree.js" */
/** @import { Engine } from "./engine.js" */
/** @import { Panel } from "./panels/panel.js" */
/** @import { Context, Situation } from "./rules.js" */
/** @import { State } from "./session.js" */
/** @import { Settings } from "./settings.js" */

const TOAST_MILLISECONDS = 7000;

export class App {
  board = new Board();
  moveList = new MoveList((node) => this.go(node));
  opener = new Opener(this);
  /** @type {{title: string, view: () => unknown, onClose?: () => void} | undefined} */
  dialog;
  /** @type {{text: string, undo?: () => void} | undefined} */
  toast;

  /** @type {Partial<Record<Game, Session>>} */
  #sessions = {};
  #foreground = new TaskSlot((error) => this.report(error));
  #background = new TaskSlot((error) => this.report(error));
  /** @type {{key: unknown[], value: Situation} | undefined} */
  #situation;
  /** @type {Panel | undefined} */
  #lastPanel;
  #isDrawDue = false;
  #canStore = true;

  /** @param {Settings} settings @param {Engine} engine */
  constructor(settings, engine) {
    this.engine = engine;
    this.settings = settings;
    this.context = contextOf(settings);
    this.rules = new Rules(this.context);
    this.facts = this.rules.facts();
    this.panels = {
      analysis: new AnalysisPanel(this),
      review: new ReviewPanel(this),
      play: new PlayPanel(this),
      mate: new MatePanel(this),
      setup: new SetupPanel(this),
    };
  }

  get say() {
    return MESSAGES[languageOf(this.settings.language)];
  }

  /** @returns {Session} */
  get session() {
    const { game } = this.settings;
    this.#sessions[game] ??=
      restore(
        game,
        ({ record, ...state }) => new Session(this.rules.tree(record), state),
        () => this.notify(this.say.setAside),
      ) ?? new Session(this.rules.tree({ fen: this.facts.startFen }));
    return this.#sessions[game];
  }

  /** @returns {Panel} */
  get panel() {
    return this.panels[this.session.draft === undefined ? this.settings.tab : "setup"];
  }

  /** What the rules say of the current position. */
  get situation() {
    const key = [this.session.current, this.context];
    if (!this.#situation || !areSame(key, this.#situation.key)) {
      this.#situation = { key, value: this.rules.situation(this.session.place()) };
    }
    return this.#situation.value;
  }

  /** @param {Partial<Settings>} changes */
  configure(changes) {
    Object.assign(this.settings, changes);
    const [old, context] = [this.context, contextOf(this.settings)];
    if (!areSame(Object.values(old), Object.values(context))) {
      [this.context, this.rules] = [context, new Rules(context)];
      this.facts = this.rules.facts();
    }
    // Even with the engine off, so that the game works offline from now on.
    if (context.game !== old.game) this.engine.supply(context.game, NETWORK).catch(console.warn);
    if (context.notation !== old.notation) {
      for (const session of Object.values(this.#sessions)) {
        const tree = this.rules.tree(session.record());
        this.#sessions[session.game] = new Session(tree, session.state());
      }
    }
    this.changed();
  }

  /** @param {MoveNode} node */
  go(node) {
    this.session.current = node;
    this.changed();
  }

  /** @param {Direction} direction */
  step(direction) {
    this.go(neighbour(this.session.current, direction));
  }

  flip() {
    this.session.isFlipped = !this.session.isFlipped;
    this.changed();
  }

  /** The user's move, in any notation. @param {string} text @returns {boolean} Whether it is legal. */
  move(text) {
    try {
      this.panel.play(this.rules.step(this.session.place(), text));
      return true;
    } catch (error) {
      this.report(error);
      return false;
    }
  }

  /** Adds a line after the current move, and goes to one of its own. @param {Step[]} steps */
  addLine(steps, index = 0) {
    this.edit((session) => {
      const room = this.facts.maxPlies - (session.current.ply - session.root.ply);
      session.current =
        session.add(session.current, steps.slice(0, room))[index] ?? session.current;
    });
  }

  /** Changes the record. @param {(session: Session) => void} change */
  edit(change) {
    const { session } = this;
    const { end } = session;
    change(session);
    session.revision += 1;
    if (session.end !== end) {
      // A result that the rules gave goes with its position. A resignation or an agreed draw stays.
      const [was, is] = [end, session.end].map((node) => this.rules.situation(session.place(node)));
      session.result = is.ruling?.result ?? (was.ruling ? "*" : session.result);
      if (!lineFrom(session.root).includes(end)) session.review = undefined;
    }
    this.changed();
  }

  /** Deletes the current move and all that follows it. */
  remove() {
    if (!this.session.current.parent) return;
    this.#offerUndo(this.say.deleted);
    this.edit((session) => session.remove(session.current));
  }

  /** Replaces the record of its game. @param {FlatTree} tree @param {State} [state] */
  load(tree, state) {
    this.configure({ game: tree.game });
    const old = this.session;
    const session = new Session(tree, { isFlipped: old.isFlipped, ...state });
    const blank = new Session(this.rules.tree({ fen: this.facts.startFen }));
    const isLoss = old.tags.length > 0 || !(old.hasMovesOf(blank) || old.hasMovesOf(session));
    if (isLoss) this.#offerUndo(this.say.replaced);
    this.#sessions[tree.game] = session;
    this.changed();
  }

  /** @param {string} text */
  #offerUndo(text) {
    const [record, state] = [this.session.record(), this.session.state()];
    this.notify(text, () => {
      const tree = this.rules.tree(record);
      this.#sessions[tree.game] = new Session(tree, { ...state, draft: undefined });
      this.toast = undefined;
      this.configure({ game: tree.game });
    });
  }

  /** @param {string} text @param {() => void} [undo] */
  notify(text, undo) {
    const toast = { text, undo };
    this.toast = toast;
    this.redraw();
    setTimeout(() => {
      if (this.toast === toast) this.toast = undefined;
      this.redraw();
    }, TOAST_MILLISECONDS);
  }

  /** @param {unknown} error */
  report(error) {
    this.notify(error instanceof DownloadError ? this.say.cannotDownload : String(error));
  }

  /** Opens a dialog, or with none closes it. @param {App["dialog"]} [dialog] */
  show(dialog) {
    if (!dialog) this.dialog?.onClose?.();
    this.dialog = dialog;
    this.redraw();
  }

  changed() {
    if (this.panel !== this.#lastPanel) this.board.select(undefined, []);
    this.#lastPanel = this.panel;
    this.#foreground.want(this.panel.task());
    this.#background.want(this.panels.review.backgroundTask());
    const { session, settings } = this;
    const couldStore = this.#canStore;
    this.#canStore =
      store("settings", settings) &&
      store(session.game, { record: session.record(), ...session.state() });
    if (couldStore && !this.#canStore) this.notify(this.say.cannotStore);
    draw(this);
  }

  /** Starts the engine's work again, as after a download that failed. */
  retry() {
    this.#foreground.want(undefined);
    this.changed();
  }

  /** Draws with the next frame, for what changes often and is not stored. */
  redraw() {
    if (this.#isDrawDue) return;
    this.#isDrawDue = true;
    requestAnimationFrame(() => {
      this.#isDrawDue = false;
      draw(this);
    });
  }
}

/** @param {Settings} settings @returns {Context} */
export function contextOf(settings) {
  const { game, language, rules } = settings;
  return { game, language: languageOf(language), notation: notationOf(settings), rules };
}
