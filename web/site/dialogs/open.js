import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { detailsOf, titleOf } from "#viewer/heading.js";
import { withEngine } from "../engine.js";
import { restoreFile, storeFile } from "../storage.js";
import { button, icon } from "../widgets.js";

/** @import { Heading } from "#viewer/heading.js" */
/** @import { FlatTree } from "#viewer/tree.js" */
/** @import { App } from "../app.js" */
/** @import { Engine } from "../engine.js" */

/** @typedef {{games: Heading[], faults: string[], faultCount: number}} Listing */
/** @typedef {{file: File, games: Heading[]}} Library A file of many games. */

/** A longer list is narrowed by searching it. */
const MOST_ROWS = 200;

/** Opens records. Nothing on the board changes until a whole game has been read. */
export class Opener {
  /** @type {Library | undefined} */
  #library;
  /** @type {string[]} */
  #faults = [];
  #progress = "";
  #filter = "";
  #controller = new AbortController();
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    restoreFile("library").then((library) => {
      this.#library ??= library;
    }, console.warn);
  }

  show() {
    this.#faults = [];
    this.#app.show({
      title: this.#app.say.open,
      view: () => this.#view(),
      onClose: () => this.#controller.abort(),
    });
  }

  /** @param {string} text */
  openText(text) {
    this.open(new File([text], ""));
  }

  /** @param {File} file */
  open(file) {
    const { say, facts, context } = this.#app;
    this.#work(async (engine, signal) => {
      if (file.size > facts.maxFileBytes) throw say.tooLarge(facts.maxFileBytes >> 20);
      // A copy, so that the list still holds if the file on the disk changes.
      const copy = new File([await file.arrayBuffer()], file.name);
      /** @param {number} count */
      const onNews = (count) => this.#setProgress(say.gamesRead(count));
      /** @type {Listing} */
      const { games, faults, faultCount } = await engine.run(
        context,
        { list: { name: file.name } },
        { signal, onNews, file: copy },
      );
      const others = faultCount - faults.length;
      this.#faults = others > 0 ? [...faults, say.moreFaults(others)] : faults;
      if (games.length === 0) throw say.noGame;
      if (games.length === 1) return this.#read(engine, signal, copy, 0);
      [this.#library, this.#filter] = [{ file: copy, games }, ""];
      storeFile("library", this.#library).catch(console.warn);
    });
  }

  /** @param {(engine: Engine, signal: AbortSignal) => Promise<void>} work */
  async #work(work) {
    this.#controller.abort();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    this.show();
    this.#setProgress(this.#app.say.reading);
    try {
      await withEngine((engine) => work(engine, signal));
    } catch (error) {
      if (!signal.aborted) this.#faults.push(String(error));
    }
    if (signal === this.#controller.signal) this.#setProgress("");
  }

  /**
   * @param {Engine} engine
   * @param {AbortSignal} signal
   * @param {File} file
   * @param {number} index
   */
  async #read(engine, signal, file, index) {
    const app = this.#app;
    /** @type {FlatTree} */
    const tree = await engine.run(
      app.context,
      { read: { name: file.name, index } },
      { signal, file },
    );
    app.load(tree);
    if (app.settings.tab === "play") app.configure({ tab: "analysis" });
    if (this.#faults.length === 0) app.show();
    else this.#faults.push(app.say.openedInSpite);
  }

  /** @param {string} progress */
  #setProgress(progress) {
    this.#progress = progress;
    this.#app.redraw();
  }

  #view() {
    const { say } = this.#app;
    /** @param {{target: HTMLInputElement}} event */
    const onFile = ({ target }) => {
      if (target.files?.[0]) this.open(target.files[0]);
      target.value = "";
    };
    /** @param {SubmitEvent & {target: HTMLFormElement}} event */
    const onPaste = (event) => {
      event.preventDefault();
      this.openText(String(new FormData(event.target).get("text")));
    };
    return html`
      <form @submit=${onPaste}>
        <textarea name="text" rows="3" required spellcheck="false" aria-label=${say.pasteHere} placeholder=${say.pasteHere}></textarea>
        <div class="actions">
          <label class="button">${icon("open")}${say.chooseFile}<input type="file" @change=${onFile} /></label>
          ${button(say.openText, undefined, { icon: "paste", isMain: true })}
        </div>
      </form>
      <p class="status busy" ?hidden=${!this.#progress}>${this.#progress}</p>
      <ul class="objection" role="alert">${this.#faults.map((fault) => html`<li>${fault}</li>`)}</ul>
      ${this.#library ? this.#libraryView(this.#library) : ""}
    `;
  }

  /** @param {Library} library */
  #libraryView({ file, games }) {
    const { say } = this.#app;
    const words = this.#filter.toLowerCase().split(/\s+/);
    const rows = [];
    for (const [index, game] of games.entries()) {
      const [title, details] = [titleOf(game) || say.untitled, detailsOf(game)];
      if (!words.every((word) => `${index + 1} ${title} ${details}`.toLowerCase().includes(word)))
        continue;
      const choose = () => this.#work((engine, signal) => this.#read(engine, signal, file, index));
      rows.push(html`<li><button @click=${choose}>
        <span class="detail">${index + 1}</span>
        <span>${title}<small class="detail">${details}</small></span>
        <span>${game.result.replace("*", "").replaceAll("1/2", "½")}</span>
      </button></li>`);
      if (rows.length === MOST_ROWS) break;
    }
    /** @param {{target: HTMLInputElement}} event */
    const onFilter = ({ target }) => {
      this.#filter = target.value;
      this.#app.redraw();
    };
    const hint = say.searchGames(games.length);
    return html`
      <h3>${file.name}</h3>
      <input type="search" aria-label=${hint} placeholder=${hint} .value=${live(this.#filter)} @input=${onFilter} />
      <ol class="library">${rows}</ol>
      ${rows.length === MOST_ROWS ? html`<p class="detail">${say.firstGames(MOST_ROWS)}</p>` : ""}
    `;
  }
}
