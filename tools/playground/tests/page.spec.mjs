// The page as a whole: its examples, its looks and its safety.
/* global document, innerWidth */
import { readdirSync } from "node:fs";

import AxeBuilder from "@axe-core/playwright";

import { pageUrl, root } from "./browser.mjs";
import { box, expect, menu, open, openExample, press, status, test } from "./user.mjs";

test("it opens on a drawn example, and every example's predictions are right", async ({ page }) => {
  await page.goto(pageUrl);
  await expect(box(page, "o1")).toBeVisible();
  const names = await page.locator("#labs option").allTextContents();
  const files = readdirSync(new URL("examples", root)).filter((name) => name.endsWith(".lab"));
  expect(names[0]).toBe("first.lab");
  expect(names.toSorted()).toEqual(files.toSorted());
  for (const name of names) {
    await menu(page).selectOption(name);
    await expect(status(page), name).toHaveText(/^Predictions: (\d+) of \1 right\.$/);
  }
});

test("the theme button works", async ({ page }) => {
  await open(page, "alloc 8");
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(255, 255, 255)");
  await press(page, "Light or dark");
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(21, 24, 29)");
});

test("a hostile name stays text", async ({ page }) => {
  const name = '"><img src=x onerror=f()>';
  const quoted = JSON.stringify(name);
  await open(page, `alloc 8\nlabel o1 ${quoted}\nset_global ${quoted} o1\nroots`);
  await box(page, "o1").click();
  await expect(page.locator("#report")).toContainText("<img");
  await page.getByLabel("Textbook collectors").check();
  await expect(page.locator("#collector-table")).toContainText(name);
  await expect(box(page, "o1")).toContainText(name);
  await expect(page.locator('img[src="x"]')).toHaveCount(0);
});

for (const [colorScheme, width] of [
  ["light", 1440],
  ["dark", 375],
]) {
  test(`it is accessible in ${colorScheme} at ${width} pixels`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    await openExample(page, "fragmentation.lab");
    await page.getByLabel("Textbook collectors").check();
    await expect(page.locator(".cell").first()).toBeVisible();
    await press(page, "Copy link");
    await expect(page.getByRole("alert")).toBeVisible();
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
    expect(await page.evaluate(() => document.body.scrollWidth <= innerWidth)).toBe(true);
  });
}
