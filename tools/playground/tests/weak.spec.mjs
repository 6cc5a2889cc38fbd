// Values, weak references and ephemerons in the picture.
/* global getComputedStyle */
import { arrow, box, expect, narration, open, press, test } from "./user.mjs";

const keysOf = (locator) =>
  locator.evaluateAll((all) => all.map(({ dataset }) => dataset.key).sort());

async function expectKeys(page, selector, keys) {
  await expect.poll(() => keysOf(page.locator(`#picture ${selector}`)), selector).toEqual(keys);
}

test("arrows of each kind differ in line, head and course, and are in the legend", async ({
  page,
}) => {
  const join = (to) => [
    `set_field o1 a ${to}`,
    `set_weak o1 b ${to}`,
    `set_ephemeron o1 ${to} ${to}`,
  ];
  await open(page, ["chain 2 8", "set_global g o1", ...join("o2"), ...join("o1")].join("\n"));
  const lookOf = (path) => {
    const { strokeDasharray, markerEnd } = getComputedStyle(path);
    return { line: strokeDasharray, head: markerEnd, course: path.getAttribute("d") };
  };
  for (const ends of ["o1>o2", "o1>o1"]) {
    const looks = await Promise.all(
      [ends, `${ends} weak`, `${ends} ephemeron`].map((key) => arrow(page, key).evaluate(lookOf)),
    );
    for (const part of ["line", "head", "course"]) {
      expect(new Set(looks.map((look) => look[part])).size, `${ends} ${part}`).toBe(3);
    }
    for (const [kind, { line, head }] of [
      ["weak", looks[1]],
      ["ephemeron", looks[2]],
    ]) {
      await expect(page.locator(`#legend-${kind}`)).toBeVisible();
      expect(await page.locator(`#legend .${kind}`).evaluate(lookOf)).toMatchObject({ line, head });
    }
  }
  await open(page, "alloc 8");
  await expect(page.locator("#legend svg:visible")).toHaveCount(0);
});

test("each store lights the arrows that it makes, or else its box", async ({ page }) => {
  const stores = [
    ["set_field o1 f o2", ["o1>o2"]],
    ["set_weak o1 w o2", ["o1>o2 weak"]],
    ["set_value o2 n o3", ["o2"]],
    ["set_ephemeron o1 o2 o3", ["o1>o2 weak", "o1>o3 ephemeron"]],
    ["swap_fields o1 w o2 n", ["o1", "o2>o2 weak"]],
    ["set_ephemeron o1 o2 null", ["o1"]],
  ];
  await open(page, ["chain 3 8", ...stores.map(([line]) => line)].join("\n"));
  for (const [line, lit] of stores.toReversed()) {
    await expect(narration(page)).toContainText(line);
    await expectKeys(page, ".current", lit);
    await press(page, "Line back");
  }
});

test("a collection marks through an ephemeron, and crosses out what it clears", async ({
  page,
}) => {
  const lab = [
    ...["Table", "Key", "Value", "DeadKey", "DeadValue"].map((name) => `alloc 8 as ${name}`),
    "set_global table Table",
    "set_field Table key Key",
    "set_weak Table peek Value",
    "set_weak Table gone DeadKey",
    "set_ephemeron Table Key Value",
    "set_ephemeron Table DeadKey DeadValue",
    "collect",
  ];
  await open(page, lab.join("\n"));
  const pair = ["o1>o4 weak", "o1>o5 ephemeron"];
  const steps = [
    { lit: [] },
    { lit: ["globals>o1", "o1"] },
    { lit: ["o1>o2", "o2"] },
    { lit: ["o1>o3 ephemeron", "o3"] },
    // One arrow stands for both the weak field and the pair's key.
    { lit: ["o1>o4 weak"], crosses: ["✗ 1 of 2"] },
    { lit: pair, crosses: ["✗", "✗"], cleared: pair },
    { lit: ["o4"], crosses: ["✗", "✗"], cleared: pair },
  ];
  for (const { lit, crosses = [], cleared = [] } of steps) {
    await press(page, "Step on");
    await expectKeys(page, ".current", lit);
    await expectKeys(page, ".arrow.cleared", cleared);
    await expect(page.locator(".cross")).toHaveText(crosses);
  }
  await press(page, "To the end");
  await expectKeys(page, ".arrow", [
    "globals>o1",
    "o1>o2",
    "o1>o2 weak",
    "o1>o3 ephemeron",
    "o1>o3 weak",
  ]);
  await expect(page.locator(".cross")).toHaveCount(0);
});

test("a chosen object shows all that it holds, and its path through an ephemeron", async ({
  page,
}) => {
  const lab = [
    "chain 2 8 as T",
    "alloc 8 as V",
    "set_global g T",
    "set_value T n 8.0",
    "set_weak T w V",
    "set_ephemeron T o2 V",
  ];
  await open(page, lab.join("\n"));
  await box(page, "o1").click();
  await expect(page.locator("#contents")).toContainText(
    "values: {n: 8.0}, weak: {w: o3 (V)}, ephemerons: {o2: o3 (V)}",
  );
  await box(page, "o3").click();
  await expect(arrow(page, "o1>o3 ephemeron")).toHaveClass(/highlighted/);
  await expect(arrow(page, "o1>o3 weak")).not.toHaveClass(/highlighted|current/);
});

test("boxes full of values stay in view and apart, and keep the garbage secret", async ({
  page,
}) => {
  const fill = (id, value) => [..."abcde"].map((field) => `set_value ${id} ${field} ${value}`);
  const long = `"${"many words ".repeat(9)}"`;
  const lab = [
    "alloc 8",
    "alloc 8",
    ...fill("o1", long),
    ...fill("o2", long),
    "live => ?",
    ...fill("o1", 1),
    ...fill("o2", 2),
  ];
  await open(page, lab.join("\n"));
  await expect(box(page, "o2")).toContainText('a = "many words');
  await expect(box(page, "o2")).not.toContainText("garbage");
  const edges = async (locator) => {
    const { y, height } = await locator.boundingBox();
    return [y, y + height];
  };
  const [top, bottom] = await edges(page.locator("#picture"));
  const boxes = await Promise.all(["o1", "o2"].map((id) => edges(box(page, id).locator(".face"))));
  const downwards = [top, ...boxes.sort(([a], [b]) => a - b).flat(), bottom];
  expect(downwards).toEqual(downwards.toSorted((a, b) => a - b));
});
