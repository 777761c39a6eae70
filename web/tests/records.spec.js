import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { native } from "../tools/programs.js";
import { GAMES, test } from "./player.js";

const MARKUP = "<img src=x onerror=alert(1)>";

function file(name, contents) {
  const path = test.info().outputPath(name);
  writeFileSync(path, contents);
  return path;
}

function converted(path) {
  const { moves, notes, result } = JSON.parse(native("convert", path, "--to", "jsonl"));
  return { moves, notes, result };
}

for (const { game, name, first, start, opening, written, rivals, kings, misplaced } of GAMES) {
  const [one, two, three] = opening;
  const pgn = (player) =>
    `[${first} "${player}"]\n[Black "B"]\n\n1. ${one} {${MARKUP}} ${two} (1... ${rivals[0]} {好}) 2. ${three} 1-0\n\n`;

  test(`${game}: a pasted game keeps its text as text, and is saved whole`, async ({
    player,
    page,
  }) => {
    await player.visit({});
    await player.paste(pgn(MARKUP));
    await expect(player.mainLine).toHaveText(written);
    await expect(player.button(name)).toHaveAttribute("aria-pressed", "true");
    await expect(page.locator(".heading")).toContainText(MARKUP);
    await expect(page.locator(".comment").first()).toHaveText(MARKUP);

    for (const format of game === "xiangqi" ? ["PGN", "XQF"] : ["PGN"]) {
      const saved = await player.save(format);
      expect(converted(saved)).toEqual(converted(file("original.pgn", pgn("A"))));
      await player.press("New");
      await expect(player.mainLine).toHaveCount(0);
      await player.choose(saved);
      await expect(player.mainLine).toHaveText(written);
    }
  });

  test(`${game}: a file of many games gives a list, which outlives a reload`, async ({
    player,
    page,
  }) => {
    await player.visit({ game });
    const games = Array.from({ length: 300 }, (_, index) => pgn(`Player${index + 1}`));
    await player.choose(
      file("many.pgn", games.toSpliced(5, 0, `[Event "bad"]\n1. ${two} *\n\n`).join("")),
    );
    await expect(page.getByRole("alert")).toContainText("game 6");
    await page.getByLabel("Search 300 games").fill("player277");
    await expect(page.locator(".library li")).toHaveCount(1);
    await player.press(page.locator(".library button"));
    await expect(page.locator(".heading")).toContainText("Player277");
    await page.reload();
    await player.press("Open");
    await player.press(page.locator(".library button").nth(1));
    await expect(page.locator(".heading")).toContainText("Player2 – B");
  });

  test(`${game}: a bad file or link gets a message and leaves the game alone`, async ({
    player,
    page,
  }) => {
    await player.visit({ game, moves: opening });
    const huge = file("huge.pgn", pgn("A"));
    truncateSync(huge, (64 << 20) + 1);
    for (const [path, message] of [
      [huge, /64 MiB/],
      [file("illegal.pgn", `1. ${one} ${one} *`), /move 1/],
      [file("empty.pgn", ""), /No game/],
      [file("cut.xqf", "XQ\x12\0\0\0"), /No game|cannot/],
    ]) {
      await player.choose(path);
      await expect(page.getByRole("alert")).toContainText(message);
      await player.press("Close");
    }
    await player.visit({ game, moves: MARKUP.replaceAll(" ", "/") });
    await expect(page.locator(".toast")).toContainText("<img/src");
    await expect(player.mainLine).toHaveText(written);
  });

  test(`${game}: a FEN and a link are copied, and lead back to the position`, async ({
    player,
    page,
    context,
  }) => {
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    await player.visit({ game, moves: opening });
    const fen = await player.fen();
    const copy = async (what) => {
      await player.press("Save");
      await player.press(`Copy ${what}`);
      await expect(page.locator("dialog")).toHaveCount(0);
      return page.evaluate(() => navigator.clipboard.readText());
    };
    const link = await copy("Link");
    expect(await copy("FEN")).toBe(fen);
    await player.press("New");
    await player.expectPosition(start);
    await page.keyboard.press("ControlOrMeta+v");
    await player.expectPosition(fen);
    await page.goto(link);
    await expect(player.mainLine).toHaveText(written);
    await player.expectPosition(fen);
  });

  test(`${game}: a position is set up, and a wrong one is refused with its cause`, async ({
    player,
    page,
  }) => {
    await player.visit({ game });
    await player.press("Set up");
    await player.press("Clear");
    await expect(page.locator(".objection")).toContainText("has no king");
    for (const [index, side] of [first, "Black"].entries()) {
      await player.press(`${side} ${kings.piece}`);
      await player.touch(index ? kings.squares[1] : "a3");
    }
    await player.press("Move pieces");
    await player.drag(`a3${kings.squares[0]}`);
    await player.press(misplaced.piece);
    await player.touch(misplaced.square);
    await page.reload();
    await expect(page.locator(".objection")).toContainText(misplaced.objection);
    await expect(player.button("Done")).toBeDisabled();
    await player.press("Remove pieces");
    await player.touch(misplaced.square);
    await player.press("Black");
    await player.press("Done");
    await player.expectPosition(`${kings.fen} b`);
    await expect(page.getByRole("tablist")).toBeVisible();
  });
}

test("a record in GBK and a list of EPD open", async ({ player, page }) => {
  await player.visit({});
  await player.choose(
    file("gbk.pgn", Buffer.from("312e20c5dab6fec6bdcee520c2eda3b8bdf8a3b7", "hex")),
  );
  await expect(player.mainLine).toHaveText(["C2.5", "H8+7"]);
  const problems = GAMES.map(({ game, mateIn2 }) => `${mateIn2} - - dm 2; id "${game} problem";\n`);
  await player.choose(file("mates.epd", problems.join("")));
  await player.press(page.getByText("chess problem"));
  await player.expectPosition(GAMES[1].mateIn2);
});

test("variations nested as deeply as a record allows are shown, stored and saved", async ({
  player,
  page,
}) => {
  const shuffle = ["Nf3", "Nf6", "Ng1", "Ng8"];
  const opened = Array.from(
    { length: 990 },
    (_, ply) => `${ply % 2 ? "a6" : "a3"} (${shuffle[ply % 4]} `,
  );
  await player.visit({});
  await player.choose(file("deep.pgn", `1. ${opened.join("")}${")".repeat(990)} *`));
  await expect(player.variations).toHaveCount(990);
  await page.reload();
  await expect(player.variations).toHaveCount(990);
  expect(readFileSync(await player.save("PGN"), "utf8").split("(")).toHaveLength(991);
});
