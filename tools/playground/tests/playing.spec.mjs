// Stepping through a lab, and what the picture and the panels show.

import { box, expect, narration, open, openExample, press, results, test } from "./user.mjs";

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

test("record lines in a lab do not disturb stepping", async ({ page }) => {
  const records = ["record true", "record false", "record false {until_line: 0}"];
  await open(page, ["alloc 8", ...records, "alloc 8", "collect", "alloc 8"].join("\n"));
  await expect(results(page)).toHaveText(["o1", "error: invalid setting", "o2", "[o1, o2]", "o3"]);
  await expect(page.locator(".box .title")).toHaveText(["o1", "o2", "globals"]);
  await press(page, "Step on");
  await press(page, "Step on");
  await expect(narration(page)).toContainText("Free o1");
  await expect(box(page, "o1")).toHaveClass(/free/);
  await expect(box(page, "o2")).toHaveClass(/untouched/);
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

test("the menus offer what the table of operations declares", async ({ page }) => {
  await open(page, "alloc 8\nsimulate incremental {barrier: yuasa}");
  const choices = (id) => page.locator(`#${id} option`);
  await expect(choices("collector")).toHaveText([
    "mark-sweep",
    "compacting",
    "copying",
    "counting",
    "incremental",
  ]);
  await expect(choices("barrier")).toHaveText(["dijkstra", "steele", "yuasa", "none"]);
  await expect(page.getByLabel("Barrier")).toHaveValue("yuasa");
  await page.getByLabel("Script").fill("[scan");
  await page.keyboard.press("Tab");
  await expect(page.locator("#collector-table")).toContainText("A script is a list");
  await page.getByLabel("Collector", { exact: true }).selectOption("copying");
  await expect(page.getByLabel("Barrier")).toBeHidden();
  await press(page, "Practise…");
  await expect(choices("level")).toHaveText(["level 1", "level 2", "level 3"]);
});
