/** @import { Game } from "#viewer/tree.js" */

/** @type {Game[]} */
export const GAMES = ["xiangqi", "chess"];
export const TABS = /** @type {const} */ (["analysis", "review", "play", "mate"]);
export const MOST_LINES = 5;

/** An empty language, theme or notation follows the browser. */
export const DEFAULT_SETTINGS = {
  game: GAMES[0],
  tab: /** @type {typeof TABS[number]} */ ("analysis"),
  language: "",
  theme: "",
  notation: "",
  rules: "asian",
  isAnalysing: true,
  lines: 3,
  side: 0,
  level: 4,
  handicap: "",
  checksOnly: false,
  reviewMilliseconds: 200,
};

/** @typedef {typeof DEFAULT_SETTINGS} Settings */

/** @param {string} chosen @returns {"en" | "zh"} */
export function languageOf(chosen) {
  const known = [chosen, ...navigator.languages].find((tag) => /^(en|zh)\b/i.test(tag));
  return known?.toLowerCase().startsWith("zh") ? "zh" : "en";
}

/** The notation for Xiangqi. Rust writes chess in SAN, whichever it is. @param {Settings} settings */
export function notationOf({ notation, language }) {
  if (notation) return notation;
  if (languageOf(language) === "en") return "wxf";
  return /-(hant|tw|hk|mo)\b/i.test(navigator.language) ? "traditional" : "chinese";
}
