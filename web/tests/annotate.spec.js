import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { native } from "../tools/programs.js";
import { GAMES } from "./player.js";

test("the page of `annotate --html` needs no other file, and steps through each game", async ({
  page,
}) => {
  const [pgn, html] = ["games.pgn", "games.html"].map((name) => test.info().outputPath(name));
  const markup = '</script><img src=x onerror="alert(1)">';
  writeFileSync(
    pgn,
    GAMES.map(({ blunder }) => blunder.record.replace("2. ", `{${markup}} 2. `)).join("\n\n"),
  );
  native("annotate", pgn, "--depth", 6, "--html", html, "--lang", "en", "--notation", "wxf");
  const events = [];
  for (const kind of ["pageerror", "dialog", "request"]) page.on(kind, () => events.push(kind));
  await page.goto(pathToFileURL(html).href);

  for (const [index, { start, written, blunder }] of GAMES.entries()) {
    const section = page.locator("section").nth(index);
    const current = section.locator("[aria-current]");
    await expect(section.locator(".moves")).toContainText(markup);
    await section.locator(".graph circle.blunder").last().click();
    await expect(current).toHaveText(blunder.move);
    await section.getByLabel("To the start").click();
    expect(await section.locator(".board").getAttribute("aria-label")).toContain(start);
    await expect(section.locator(".piece")).toHaveCount(32);
    await page.keyboard.press("ArrowRight");
    await expect(current).toHaveText(written[0]);
  }
  expect(events).toEqual(["request"]);
});
