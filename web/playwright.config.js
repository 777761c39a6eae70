import { defineConfig } from "@playwright/test";
import { CHROMIUM } from "./tools/programs.js";

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  workers: 2,
  reporter: "dot",
  timeout: 60_000,
  expect: { timeout: 15_000 },
  use: {
    launchOptions: { executablePath: CHROMIUM },
    locale: "en-GB",
    reducedMotion: "reduce",
    serviceWorkers: "block",
  },
  projects: [
    { name: "desktop", use: { viewport: { width: 1280, height: 800 } } },
    {
      name: "phone",
      testIgnore: ["engine.spec.js", "annotate.spec.js"],
      use: { viewport: { width: 390, height: 750 }, hasTouch: true, isMobile: true },
    },
  ],
});
