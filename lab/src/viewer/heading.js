// What a game is called.

/** @typedef {{players: string[], tags: [string, string][], result: string}} Heading */

/** A tag's value, unless it is only a placeholder such as `????.??.??`. @param {Heading} game @param {string} name */
function tagOf({ tags }, name) {
  const value = tags.find((tag) => tag[0] === name)?.[1].replaceAll(".??", "") ?? "";
  return /[\p{L}\p{N}]/u.test(value) ? value : "";
}

/** @param {Heading} game */
export function titleOf(game) {
  const hasPlayers = game.players.some((name) => name && name !== "?");
  if (hasPlayers) return game.players.map((name) => name || "?").join(" – ");
  return tagOf(game, "Title") || tagOf(game, "Event");
}

/** @param {Heading} game */
export function detailsOf(game) {
  const details = ["Title", "Event", "Date"].map((name) => tagOf(game, name));
  return [...new Set(details)].filter((text) => text && text !== titleOf(game)).join(" · ");
}
