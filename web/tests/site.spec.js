import { expect } from "@playwright/test";
import { GAMES, test } from "./player.js";

test.use({ serviceWorkers: "allow" });

for (const { game, opening, written } of GAMES) {
  const other = GAMES.find((it) => it.game !== game);

  test(`${game}: one visit fetches this game alone, and is enough to work offline`, async ({
    player,
    page,
  }) => {
    await player.visit({ game, moves: opening }, { isAnalysing: true });
    await page.evaluate(() => navigator.serviceWorker.ready);
    const isKept = async () => {
      const cache = await caches.open((await caches.keys())[0]);
      return (await cache.keys()).some(({ url }) => url.includes("endings"));
    };
    await expect.poll(() => page.evaluate(isKept)).toBe(true);
    expect(player.server.requests.join()).toContain(`${game}-network`);
    expect(player.server.requests.join()).not.toContain(other.game);
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(false);

    player.server.close();
    await page.reload();
    await expect(player.mainLine).toHaveText(written);
    await expect(page.locator(".score")).toBeVisible();
    await player.press(other.name);
    await expect(page.locator(".toast")).toContainText("needs the network once");
    await player.move(other.opening[0]);
    await expect(player.mainLine).toHaveText([other.written[0]]);
  });
}

test("a game stored by a later version is set aside, not lost", async ({ player, page }) => {
  await player.visit({});
  const later = JSON.stringify({ version: 2, record: "new" });
  await page.evaluate((text) => sessionStorage.setItem("liangyi.xiangqi", text), later);
  await page.reload();
  await expect(page.locator(".toast")).toContainText("set aside");
  expect(await page.evaluate(() => localStorage["liangyi.xiangqi.unread"])).toBe(later);
});

test.describe("in a Chinese browser set to dark", () => {
  test.use({ locale: "zh-CN", colorScheme: "dark" });

  test("the page follows it, and the settings override it", async ({ player, page }) => {
    await player.visit({ moves: GAMES[0].opening });
    await expect(player.mainLine).toHaveText(["炮二平五", "马８进７", "马二进三"]);
    await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
    const fonts = () => [...document.fonts].map(({ status }) => status);
    await expect.poll(() => page.evaluate(fonts)).toEqual(["loaded"]);
    await player.press("摆棋");
    await player.press("清空");
    await expect(page.locator(".objection")).toHaveText(/^\p{Script=Han}+$/u);
    await player.press("取消");

    await player.press("设置");
    await player.press("浅色");
    await player.press("English");
    await page.getByLabel("Xiangqi notation").selectOption("iccs");
    await expect(player.mainLine).toHaveText(["H2-E2", "H9-G7", "H0-G2"]);
    await expect(page.locator("html")).toHaveAttribute("data-theme", "light");
  });
});
