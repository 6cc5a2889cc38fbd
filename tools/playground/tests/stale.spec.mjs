// Nothing from an earlier lab, run or snapshot is shown as the present one's.
/* global Worker */
import { readFileSync } from "node:fs";

import { linkTo, root } from "./browser.mjs";
import {
  append,
  drop,
  editor,
  expect,
  narration,
  open,
  paste,
  press,
  results,
  status,
  test,
} from "./user.mjs";

const lab = "alloc 8\nset_global g o1\nlimit 16000\nlive => [o1]\n";
const endlessLine = "churn 10000000000 8 1 g x";
const snapshot = readFileSync(new URL("tests/explain/tiny-snapshot.json", root));
const dialog = (page) => page.getByRole("dialog");

async function expectClearedButForPicture(page) {
  await expect(results(page)).toHaveCount(0);
  await expect(page.locator("#position")).toHaveAttribute("max", "0");
  for (const text of ["#narration", "#report", "#collector-table"]) {
    await expect(page.locator(text)).toBeEmpty();
  }
  await expect(page.locator(".cell:visible, .current-line")).toHaveCount(0);
  const isChartBlank = (canvas) =>
    canvas
      .getContext("2d")
      .getImageData(0, 0, canvas.width, canvas.height)
      .data.every((byte) => byte === 0);
  expect(await page.locator("#chart").evaluate(isChartBlank)).toBe(true);
}

async function expectCleared(page) {
  await expectClearedButForPicture(page);
  await expect(page.locator(".box, .arrow")).toHaveCount(0);
  await expect(page.locator("#caption")).toBeEmpty();
}

test("a lab with a mistake shows nothing of the lab before, in any panel", async ({ page }) => {
  for (const [tab, content] of [
    ["Memory", "#chart[width]"],
    ["Why alive?", "#report:not(:empty)"],
    ["Textbook collectors", ".cell"],
  ]) {
    await open(page, lab);
    await page.getByLabel(tab, { exact: true }).check();
    await expect(page.locator(content)).toBeVisible();
    await page.goto(linkTo("colect"));
    await expect(status(page)).toContainText("Line 1");
    await page.keyboard.press("Home");
    await expectCleared(page);
  }
});

test("a mistake typed in leaves only the picture, marked as out of date", async ({ page }) => {
  await open(page, lab);
  await append(page, "x");
  await expect(page.locator("#caption")).toContainText("Out of date");
  await expect(page.locator("#picture")).toHaveCSS("opacity", "0.35");
  await expectClearedButForPicture(page);
  await page.keyboard.press("Backspace");
  await expect(page.locator("#picture")).toHaveCSS("opacity", "1");
  await expect(narration(page)).toContainText("Line 4");
});

test("a long run outdates the one before, and Stop clears it", async ({ page }) => {
  await open(page, lab);
  await editor(page).press("Control+End");
  await paste(page, endlessLine);
  await expect(status(page)).toBeEmpty();
  await expect(page.locator("#caption")).toContainText("Out of date");
  await press(page, "Stop");
  await expect(status(page)).toContainText("Stopped");
  await expectCleared(page);
  await editor(page).press("Control+z");
  await expect(status(page)).toHaveText("Predictions: 1 of 1 right.");

  await page.goto(linkTo(lab + endlessLine));
  await press(page, "Stop");
  await expectCleared(page);
});

test("a snapshot takes the place of one that is still being read", async ({ page }) => {
  // Stands in for a large file: the first one reaches its worker only when the test says so.
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (...message) {
      const send = () => post.apply(this, message);
      if (message[0].argumentList?.[0]?.value?.name !== "slow.heapsnapshot") return send();
      globalThis.release = () => {
        const answered = new Promise((resolve) => this.addEventListener("message", resolve));
        send();
        return this.isTerminated || answered.then(() => {});
      };
    };
    const terminate = Worker.prototype.terminate;
    Worker.prototype.terminate = function () {
      this.isTerminated = true;
      terminate.call(this);
    };
  });
  await open(page, "live");
  await drop(page, "slow.heapsnapshot", snapshot.subarray(0, -30));
  await page.waitForFunction(() => globalThis.release);
  await drop(page, "quick.heapsnapshot", snapshot);
  await expect(dialog(page)).toContainText(/quick[^]*8 objects/);
  await page.evaluate(() => globalThis.release());
  await expect(dialog(page)).toContainText(/quick[^]*8 objects/);

  await press(page, "Close");
  await drop(page, "short.heapsnapshot", snapshot.subarray(0, -30));
  await expect(dialog(page)).toContainText(/short[^]*(ends|cut|truncated)/);
  await drop(page, "mine.lab", "alloc 77");
  await expect(dialog(page)).toBeHidden();
});
