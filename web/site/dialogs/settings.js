import { html } from "lit-html";
import { choice, select } from "../widgets.js";

/** @import { App } from "../app.js" */

/** @param {App} app */
export function showSettingsDialog(app) {
  const view = () => {
    const { say, settings, facts } = app;
    const languages = [
      ["", say.automatic],
      ["zh", "中文"],
      ["en", "English"],
    ];
    const themes = [
      ["", say.automatic],
      ["light", say.light],
      ["dark", say.dark],
    ];
    const notations = [
      ["chinese", "炮二平五 马８进７"],
      ["traditional", "炮二平五 馬８進７"],
      ["wxf", "C2.5 H8+7"],
      ["iccs", "H2-E2 H9-G7"],
    ];
    const ruleSets = facts.ruleSets.map((name) => [name, say.ruleSets[name] ?? name]);
    return html`
      <div class="form">
        <span>${say.language}</span>
        ${choice(say.language, languages, settings.language, (language) => app.configure({ language }))}
        <span>${say.theme}</span>
        ${choice(say.theme, themes, settings.theme, (theme) => app.configure({ theme }))}
        <span>${say.notation}</span>
        ${select(say.notation, notations, app.context.notation, (notation) => app.configure({ notation }))}
        <span>${say.rules}</span>
        ${select(say.rules, ruleSets, settings.rules, (rules) => app.configure({ rules }))}
      </div>
      <dl class="keys">${say.keys.map(([key, action]) => html`<dt><kbd>${key}</kbd></dt><dd>${action}</dd>`)}</dl>
      <p class="detail">${say.about} <a href=${FILES["credits.txt"]} target="_blank">${say.credits}</a></p>
    `;
  };
  app.show({
    get title() {
      return app.say.settings;
    },
    view,
  });
}
