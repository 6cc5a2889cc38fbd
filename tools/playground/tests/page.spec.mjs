/* global document, DataTransfer, DragEvent, innerWidth */
import { readdirSync, readFileSync } from "node:fs";

import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";

import { linkTo, pageUrl, root } from "./browser.mjs";

// Every test also fails on an uncaught error, or a request for anything but the page itself.
const test = base.extend({
  page: async ({ page }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(pageUrl) && !/^(blob|data):/.test(url)) faults.push(url);
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

const box = (page, id) => page.locator(`.box[data-key="${id}"]`);
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const narration = (page) => page.locator("#narration");
const status = (page) => page.getByRole("status");
const editor = (page) => page.getByRole("textbox", { name: "The lab" });

async function open(page, lab) {
  await page.goto(linkTo(lab));
  await expect(box(page, "globals")).toBeVisible();
}

async function openExample(page, name) {
  await open(page, readFileSync(new URL(`examples/${name}`, root), "utf8"));
}

async function drop(page, name, bytes) {
  await editor(page).evaluate(
    (target, [name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    [name, [...bytes]],
  );
}

test("it opens on a drawn example, and every example's predictions are right", async ({ page }) => {
  await page.goto(pageUrl);
  await expect(box(page, "o1")).toBeVisible();
  const names = await page.locator("#labs option").allTextContents();
  const files = readdirSync(new URL("examples", root)).filter((name) => name.endsWith(".lab"));
  expect(names[0]).toBe("first.lab");
  expect(names.toSorted()).toEqual(files.toSorted());
  for (const name of names) {
    await status(page).evaluate((line) => line.replaceChildren());
    await page.locator("#labs").selectOption(name);
    await expect(status(page), name).toHaveText(/^Predictions: (\d+) of \1 right\.$/);
  }
});

test("the editor completes, shows results and places errors", async ({ page }) => {
  await open(page, "alloc 8 as Apple\n");
  await editor(page).press("Control+End");
  await page.keyboard.type("set_gl");
  await expect(page.getByRole("listbox")).toContainText("set_globalname value");
  await page.getByRole("option", { name: "set_global" }).click();
  await page.keyboard.insertText(" g Apple\ncollect => [Apple]\ngen Apple => old");
  await expect(page.locator(".result")).toHaveText(["o1", "✗ wrong: it is []", "✓ right"]);
  await page.keyboard.insertText("\n  colect");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("colect");
  await expect(status(page)).toContainText(/Line 5: .*collect/);
});

test("a blank keeps its answer until it is filled in or revealed", async ({ page }) => {
  await open(page, "alloc 8 as A\ncollect => ?  # why?\nstats => {freed: ?}");
  await expect(box(page, "o1")).not.toContainText("garbage");
  await expect(page.locator(".result")).toHaveText(["o1"]);
  await page.getByLabel("Your answer for line 2").fill("[A]");
  await page.keyboard.press("Enter");
  await expect(page.locator(".result")).toHaveText(["o1", "✓ right"]);
  await press(page, "Reveal");
  await expect(page.locator(".result").last()).toContainText("freed: 1");
});

test("a collection is stepped through, and objects keep their places", async ({ page }) => {
  await open(page, "alloc 8\nalloc 8 log\nalloc 8\nset_global g o3\ncollect");
  const place = await box(page, "o3").getAttribute("transform");
  const steps = [
    ["A major collection starts", "o1", /untouched/],
    ["Mark o3, reached through the global g", "o3", /mark/],
    ["it is a candidate", "o2", /candidate/],
    ["Mark o2", "o2", /mark/],
    ["Free o1", "o1", /free/],
    ["Run the finalizer of o2", "o2", /finalize\b/],
    ["Promote o2", "o2", /promote/],
    ["Promote o3", "o3", /promote/],
    ["The major is over", "o3", /old/],
  ];
  for (const [words, id, look] of steps) {
    await page.keyboard.press("ArrowRight");
    await expect(narration(page)).toContainText(words);
    await expect(box(page, id)).toHaveClass(look);
    await expect(box(page, "o3")).toHaveAttribute("transform", place);
  }
  await expect(box(page, "o1")).toHaveCount(0);
  await press(page, "Line back");
  await expect(box(page, "o1")).toContainText("garbage");
  await page.locator("#position").fill("0");
  await expect(box(page, "o3")).toHaveCount(0);
  await press(page, "Play");
  await expect(box(page, "o3")).toHaveAttribute("transform", place);
});

test("a collection inside a loop shows the heap of that moment", async ({ page }) => {
  await open(page, "alloc 8\nset_global g o1\nlimit 24\nchurn 5 8 9 g x");
  await press(page, "Line back");
  await press(page, "Step on");
  await press(page, "Step on");
  await expect(narration(page)).toContainText("does not fit");
  await expect(page.locator(".box .title")).toHaveText(["o1", "o2", "o3", "globals"]);
});

test("choosing an object by keyboard explains it and shows its path", async ({ page }) => {
  await open(page, "chain 3 8\nset_global list o1");
  await box(page, "o2").press("Enter");
  await expect(page.locator("#report")).toContainText(/list[^]*next/);
  await expect(page.locator(".box.highlighted .title")).toHaveText(["o1", "o2"]);
  await expect(page.locator(".arrow.highlighted")).toHaveCount(2);
});

test("a big list folds, and the picture pans and zooms", async ({ page }) => {
  await open(page, "chain 10000 8\nset_global list o1");
  await expect(box(page, "o2")).toContainText("9,998 objects");
  const before = await box(page, "o1").boundingBox();
  await press(page, "Zoom in");
  expect((await box(page, "o1").boundingBox()).width).toBeGreaterThan(before.width);
  await page.locator("#picture").dragTo(page.locator("#narration"));
  expect((await box(page, "o1").boundingBox()).y).toBeGreaterThan(before.y + 100);
  await press(page, "Fit");
  expect(await box(page, "o1").boundingBox()).toEqual(before);
});

test("clicking the chart jumps there", async ({ page }) => {
  await openExample(page, "sawtooth.lab");
  await page.locator("#chart").click({ position: { x: 110, y: 60 } });
  await expect(narration(page)).toContainText(/churn.*A minor collection starts/);
});

test("the strip shows holes, sliding and copying", async ({ page }) => {
  await open(page, "alloc 8\nalloc 24\nset_global g o2");
  await page.getByLabel("Textbook collectors").check();
  await expect(page.locator(".cell small")).toHaveText(["8"]);
  await page.getByLabel("Collector", { exact: true }).selectOption("compacting");
  await expect(page.locator(".cell small")).toHaveText(["0"]);
  await press(page, "Collector step back");
  await expect(page.locator(".cell")).toHaveText(["8o2 → 0"]);
  await page.getByLabel("Collector", { exact: true }).selectOption("copying");
  await expect(page.locator('[data-title="to-space"] small')).toHaveText(["32"]);
});

test("dropped files are opened, explained or refused with the cause", async ({ page }) => {
  await open(page, "live");
  await drop(page, "mine.lab", Buffer.from("\uFEFFalloc 77\r\nlive\r\n"));
  await expect(box(page, "o1")).toContainText("77 bytes");
  await drop(page, "wide.lab", Buffer.from("\uFEFFalloc 8", "utf16le"));
  await expect(status(page)).toContainText("UTF-16");
  const snapshot = readFileSync(new URL("tests/explain/tiny-snapshot.json", root));
  await drop(page, "a.heapsnapshot", snapshot);
  await expect(page.getByRole("dialog")).toContainText("8 objects");
  await press(page, "Close");
  await drop(page, "b.heapsnapshot", snapshot.subarray(0, -30));
  await expect(page.getByRole("dialog")).toContainText(/ends|cut|truncated/);
});

test("edits survive a reload and a link, and a link carries the lab", async ({ page }) => {
  await page.goto(pageUrl);
  await editor(page).fill("alloc 41 # é & 100%");
  await page.reload();
  await expect(box(page, "o1")).toContainText("41 bytes");
  await press(page, "Copy link");
  expect(page.url()).toBe(linkTo("alloc 41 # é & 100%"));
  await page.goto(linkTo("alloc 42"));
  await expect(box(page, "o1")).toContainText("42 bytes");
  await editor(page).fill("alloc 43");
  await page.locator("#labs").selectOption("first (1)");
  await expect(box(page, "o1")).toContainText("41 bytes");
  await page.locator("#labs").selectOption("Shared lab (1)");
  await expect(box(page, "o1")).toContainText("43 bytes");
});

test("Stop ends a long run, and a quota ends a huge one", async ({ page }) => {
  await page.goto(linkTo("alloc 8\nset_global g o1\nlimit 16000\nchurn 10000000000 8 1 g x"));
  await press(page, "Stop");
  await expect(status(page)).toContainText("Stopped");
  await editor(page).fill("chain 100000000 8");
  await expect(page.locator(".result")).toHaveText("error: too large");
});

test("Practise opens a worksheet, and then its key", async ({ page }) => {
  await open(page, "live");
  await press(page, "Practise…");
  await page.getByLabel("Topic").selectOption("finalizers");
  await press(page, "Start");
  await expect(editor(page)).toContainText("Worksheet: finalizers, level 1");
  await expect(page.getByRole("button", { name: "Reveal" })).toHaveCount(3);
  await press(page, "Practise…");
  await press(page, "Answer key");
  await expect(status(page)).toHaveText("Predictions: 3 of 3 right.");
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
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
    expect(await page.evaluate(() => document.body.scrollWidth <= innerWidth)).toBe(true);
  });
}
