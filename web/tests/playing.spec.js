import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { native } from "../tools/programs.js";
import { GAMES, test } from "./player.js";

for (const {
  game,
  first,
  start,
  opening,
  written,
  blunder,
  mateIn1,
  mateIn2,
  repetition,
} of GAMES) {
  test(`${game}: a game is played, with a hint, a move taken back and a resignation`, async ({
    player,
    page,
  }) => {
    await player.visit({ game });
    await player.tab("Play");
    await page.getByLabel("Level").fill("2");
    await player.press("Start a game");
    await expect(page.locator(".heading")).toContainText("You – Liangyi level 2");
    await player.move(opening[0]);
    await page.reload();
    await expect(player.mainLine).toHaveText([written[0], /./]);
    await player.press("Hint");
    await expect(page.locator(".arrow")).toHaveCount(1);
    await player.press("Take back");
    await player.expectPosition(start);
    await player.press("Resign");
    await expect(page.locator(".result")).toHaveText("0-1");

    await player.press("New game");
    await player.press("Black");
    await page.getByLabel("Odds given").selectOption("rook");
    await player.press("Start a game");
    await expect(page.locator(".board [data-piece=R]")).toHaveCount(1);
    await expect(player.mainLine).toHaveCount(1);
    await expect(page.locator(".status")).toHaveText("Your move");
  });

  test(`${game}: the player is told why the game ended`, async ({ player, page }) => {
    await player.visit({ game, fen: mateIn1.fen });
    await player.tab("Play");
    await player.move(mateIn1.move);
    await expect(page.locator(".ruling")).toContainText(
      new RegExp(`${first} wins.*checkmate`, "i"),
    );
    await expect(page.locator(".result")).toHaveText("1-0");

    await player.visit({ game, fen: repetition.fen, moves: repetition.moves });
    await player.tab("Play");
    await player.move(repetition.last);
    await expect(page.locator(".ruling strong")).toContainText(repetition.ruling);
    if (game === "xiangqi")
      await expect(page.locator(".ruling th")).toHaveText([/idle/i, /check/i, /idle/i, /check/i]);
  });

  test(`${game}: a mate is solved as the native program solves it`, async ({ player, page }) => {
    const [{ mate }] = JSON.parse(native("solve", "--fen", mateIn2, "--json")).positions;
    await player.visit({ game, fen: mateIn2 });
    await player.tab("Mate");
    await player.press(`Find a mate for ${first}`);
    await expect(page.locator(".status")).toContainText(`mate in ${mate}, the shortest`);
    await player.press("Add the line to the record");
    await expect(player.mainLine).toHaveCount(2 * mate - 1);
    await expect(page.locator(".result")).toHaveText("1-0");

    await player.press("New");
    await player.press(`Find a mate for ${first}`);
    await expect(page.locator(".status")).toContainText("not proved");
    await player.press("Stop");
    await player.press(page.getByLabel("By checks only"));
    await player.press(`Find a mate for ${first}`);
    await expect(page.locator(".status")).toContainText("no mate by checks");
  });

  test(`${game}: a review marks the blunder, and its graph and summary lead to it`, async ({
    player,
    page,
  }) => {
    await player.visit({ game });
    await player.paste(blunder.record);
    await expect(player.mainLine.first()).toBeVisible();
    await player.tab("Review");
    await player.press("Review the game");
    await expect(page.getByRole("progressbar")).toBeVisible();
    await expect(page.locator(".moves > .blunder").last()).toHaveText(blunder.move);
    await page.reload();
    await expect(page.locator(".accuracy")).toHaveText([/\d%/, /\d%/]);
    await player.press(page.locator(".player .blunder").first());
    await expect(player.current).toHaveClass(/blunder/);
    await expect(page.locator(".arrow")).toHaveCount(1);

    await player.press("To the start");
    await page.locator(".graph circle.blunder").last().click();
    await expect(player.current).toHaveText(blunder.move);
    expect(readFileSync(await player.save("PGN"), "utf8")).toContain("$4");
  });
}
