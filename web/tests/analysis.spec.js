import { expect } from "@playwright/test";
import { GAMES, test } from "./player.js";

for (const { game, start, opening, written, rivals, writtenRivals, horse } of GAMES) {
  test(`${game}: pieces move by taps and by dragging, and only legally`, async ({
    player,
    page,
  }) => {
    await player.visit({ game });
    await player.touch(horse.square);
    await expect(page.locator(".target")).toHaveCount(horse.targets);
    await player.drag(horse.illegal);
    await player.expectPosition(start);
    await player.move(opening[0]);
    await player.drag(opening[1]);

    const king = page.locator("[data-piece=K]");
    const before = await king.boundingBox();
    await player.press("Flip the board");
    expect((await king.boundingBox()).y).toBeLessThan(before.y - 200);
    await player.move(opening[2]);
    await expect(player.mainLine).toHaveText(written);
  });

  test(`${game}: variations are walked, promoted, deleted and kept over a reload`, async ({
    player,
    page,
  }) => {
    await player.visit({ game, moves: opening });
    for (const rival of rivals) {
      await player.press(player.mainLine.first());
      await player.move(rival);
    }
    await expect(player.variations).toContainText(writtenRivals);
    for (const [key, move] of [
      ["ArrowUp", writtenRivals[0]],
      ["ArrowLeft", written[0]],
      ["End", written[2]],
      ["ArrowLeft", written[1]],
      ["ArrowDown", writtenRivals[0]],
    ]) {
      await page.keyboard.press(key);
      await expect(player.current).toContainText(move);
    }

    await player.press("This move");
    await page.getByLabel("Comment").fill("my idea");
    await player.press("Promote the variation");
    await page.reload();
    await expect(player.mainLine).toHaveText([written[0], writtenRivals[0]]);
    await expect(player.current).toHaveText(writtenRivals[0]);
    await expect(page.locator(".comment")).toHaveText("my idea");

    await player.press("This move");
    await player.press("Delete from here");
    await expect(player.mainLine).toHaveText(written);
    await player.press("Undo");
    await expect(player.mainLine).toHaveText([written[0], writtenRivals[0]]);
    await player.press("To the start");
    await player.expectPosition(start);
  });

  test(`${game}: the engine shows five lines, one goes into the record, and it stops`, async ({
    player,
    page,
  }) => {
    await player.visit({ game }, { isAnalysing: true });
    await page.getByLabel("Number of lines").selectOption("5");
    await expect(page.locator(".arrow")).toHaveCount(5);
    await expect(page.locator(".chip")).toHaveText(Array(5).fill(/^[+−]?\d\.\d\d$/));
    await expect(page.locator(".depth")).toHaveText(/Depth (8|9|\d\d)/);
    await player.press(player.button("Add the line to the record").first());
    await expect(player.mainLine.nth(2)).toBeVisible();
    await expect(page.locator(".lines:not([inert]) .number").first()).toHaveText("1…");

    await player.press(page.getByRole("switch"));
    await expect(page.locator(".arrow")).toHaveCount(0);
    // A worker that was still searching could not answer.
    expect(await page.workers()[0].evaluate(() => "idle")).toBe("idle");
  });
}

test("scores are for the first player, whoever is to move", async ({ player, page }) => {
  await player.visit({ fen: "4k3/8/8/8/8/8/1r6/r3K3 w", game: "chess" }, { isAnalysing: true });
  await expect(page.getByRole("meter")).toHaveAttribute("aria-valuenow", "0");
  await player.visit({ fen: "r3k3/8/8/8/8/8/1r6/4K3 b", game: "chess" });
  await expect(page.locator(".score")).toHaveText("−M1");
});

test("castling, en passant, a chosen promotion and a typed move", async ({ player, page }) => {
  await player.visit({ game: "chess", fen: "r3k3/6P1/8/3pP3/8/8/8/4K2R w Kq d6" });
  await player.move("e5d6", "e8a8", "e1g1", "c8b8", "g7g8");
  await player.press("White knight");
  await player.press("This move");
  await page.getByLabel("Type the next move").fill("rxd6");
  await page.keyboard.press("Enter");
  await expect(player.mainLine).toHaveText(["exd6", "O-O-O", "O-O", "Kb8", "g8=N", "Rxd6"]);
});

test("playing on after a resignation keeps the result, and deleting a mate drops it", async ({
  player,
  page,
}) => {
  await player.visit({});
  await player.paste("1. f3 e5 2. g4 0-1");
  await player.press("To the end");
  await player.move("a7a6");
  await expect(page.locator(".result")).toHaveText("0-1");
  await player.move("a2a3", "d8h4");
  await page.keyboard.press("Delete");
  await expect(player.mainLine).toHaveCount(5);
  await expect(page.locator(".result")).toHaveCount(0);
});
