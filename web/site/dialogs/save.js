import { html } from "lit-html";
import { element } from "#viewer/dom.js";
import { linkTo } from "../link.js";
import { button, iconButton } from "../widgets.js";

/** @import { App } from "../app.js" */

/** @param {App} app */
export function showSaveDialog(app) {
  const { say, session } = app;
  /** @param {() => unknown} action */
  const finishing = (action) => async () => {
    try {
      await action();
    } catch (error) {
      app.report(error);
    }
    app.show();
  };
  /** @param {string | Promise<string>} text */
  const copy = async (text) => {
    if (!navigator.clipboard) throw say.cannotCopy;
    await navigator.clipboard.writeText(await text);
    app.notify(say.copied);
  };
  /** @param {"pgn" | "xqf"} format */
  const file = (format) => app.rules.file(session.record(), format);
  /** @param {"pgn" | "xqf"} format */
  const saveButton = (format) => {
    const name = `${session.players.filter(Boolean).join(" - ") || session.game}.${format}`;
    const save = () => {
      const { blob, losses } = file(format);
      handOver(blob, name);
      if (losses.length > 0) app.notify(say.savedWithout(losses));
    };
    return button(say.saveAs(format.toUpperCase()), finishing(save), { icon: "save" });
  };
  /** @param {string} name @param {string} text */
  const field = (name, text) => html`
    <span>${name}</span>
    <div class="copyable">
      <input type="text" readonly aria-label=${name} .value=${text} />
      ${iconButton(
        "copy",
        say.copy(name),
        finishing(() => copy(text)),
      )}
    </div>
  `;
  const view = () => html`
    <div class="menu">
      ${saveButton("pgn")} ${session.game === "xiangqi" ? saveButton("xqf") : ""}
      ${button(
        say.copy("PGN"),
        finishing(() => copy(file("pgn").blob.text())),
        { icon: "copy" },
      )}
    </div>
    <div class="form">${field("FEN", session.current.fen)} ${field(say.link, linkTo(app))}</div>
  `;
  app.show({ title: say.save, view });
}

/** @param {Blob} file @param {string} name */
function handOver(file, name) {
  const href = URL.createObjectURL(file);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
