import { defineConfig } from "@playwright/test";

import { launchOptions } from "./tests/browser.mjs";

export default defineConfig({
  testDir: "tests",
  outputDir: "../../build/playground-tests",
  timeout: 90_000,
  expect: { timeout: 20_000 },
  workers: 1,
  reporter: "list",
  use: { launchOptions, viewport: { width: 1440, height: 810 } },
});
