// Typing in the editor, and completion.

import {
  append,
  editor,
  expect,
  open,
  paste,
  pause,
  results,
  savedText,
  status,
  test,
  type,
} from "./user.mjs";

const options = (page) => page.locator(".cm-completionLabel");

test("what was typed stays, and Enter starts a line", async ({ page }) => {
  const start = "alloc 8 as Parent\nalloc 8 as Child\nalloc 8 as Holder\nalloc 8 as C\n";
  const typed = "set_field C next C\nget_field Parent child\ngen C => old\nlive\n";
  await open(page, start);
  await append(page, typed);
  await type(page, "gen Ch");
  await expect(options(page)).toHaveText(["Child"]);
  await type(page, "\n");
  expect(await savedText(page)).toBe(`${start}${typed}gen Ch\n`);
});

test("Tab or a click completes, and results and mistakes are placed", async ({ page }) => {
  await open(page, "alloc 8 as Apple\n");
  await append(page, "set_gl");
  await expect(page.getByRole("listbox")).toContainText("set_globalname value");
  await page.getByRole("option", { name: "set_global" }).click();
  await type(page, " g Ap");
  await expect(options(page)).toHaveText(["Apple"]);
  await page.keyboard.press("Tab");
  await type(page, "\ncollect => [o1]\ngen o1 => old");
  await expect(results(page)).toHaveText(["o1", "✗ wrong: it is []", "✓ right"]);
  await type(page, "\n  colect");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("colect");
  await expect(status(page)).toContainText(/Line 5: .*collect/);
});

test("names are offered only where an object can stand", async ({ page }) => {
  const names = ["Node", "né-2"];
  const places = [
    ["set_field ", names],
    ["set_field Node ", []],
    ['SET_FIELD Node "a b" ', [...names, "null"]],
    ["set_global ", []],
    ["gen Node => ", []],
    ["collect => [Node, ", names],
    ["gen # ", []],
    ['label Node "a ', []],
    ["alloc 8 as ", []],
  ];
  const start = ["alloc 8 as Node", "alloc 8 log as né-2", "set_field Node as Node # as Not"];
  await open(page, "live");
  await editor(page).press("Control+a");
  await paste(page, [...start, ...places.map(([line]) => line), "alloc 8 as Next"].join("\n"));
  await editor(page).press("Control+Home");
  for (let line = 0; line < start.length; line += 1) await page.keyboard.press("ArrowDown");
  for (const [line, offered] of places) {
    await page.keyboard.press("End");
    await type(page, "n");
    await pause(page);
    await expect
      .poll(async () => (await options(page).allTextContents()).sort(), line)
      .toEqual(offered.toSorted());
    await page.keyboard.press("Escape");
    await page.keyboard.press("ArrowDown");
  }
});

test("choices, options and their values are offered from the table", async ({ page }) => {
  const places = [
    ["simulate co", ["compacting", "copying", "counting"]],
    ["cut Node ", ["object", "roots"]],
    ["trace ", ["false", "true"]],
    ["configure {", ["collect_every", "promote_age"]],
    ['configure {"promote_age": 3, ', ["collect_every"]],
    ["configure {collect_every:n", ["null"]],
    ["simulate counting {", ["addresses", "base", "header", "table"]],
    ["simulate copying {addresses: {Node: 0}, to", ["to_space"]],
    ["simulate copying {order: ", ["breadth", "depth"]],
    ["draw {highlight: N", ["Node"]],
    ["check {submissions: [{na", ["name"]],
  ];
  const placesWithNone = [
    "draw {most: 5} ",
    "draw {} => {",
    'quiz {seed: "a, ',
    "draw { # a, ",
    "compare {addresses: {",
  ];
  const all = [...places, ...placesWithNone.map((line) => [line, []])];
  await open(page, "live");
  await editor(page).press("Control+a");
  await paste(page, ["alloc 8 as Node", ...all.map(([line]) => line)].join("\n"));
  await editor(page).press("Control+Home");
  for (const [line, offered] of all) {
    for (const key of ["Escape", "ArrowDown", "End", "Control+Space"])
      await page.keyboard.press(key);
    if (offered.length === 0) await pause(page);
    await expect
      .poll(async () => (await options(page).allTextContents()).sort(), line)
      .toEqual(offered);
  }
});

test("an option comes with its help, and leads on to its values", async ({ page }) => {
  await open(page, "alloc 8\n");
  await append(page, "simulate copying {");
  await expect(page.getByRole("option", { name: /^order/ })).toContainText("depth | breadth");
  await type(page, "or");
  await expect(page.locator(".cm-completionInfo")).toContainText(/\w+ \w+ \w+/);
  await page.keyboard.press("Tab");
  await expect(options(page)).toHaveText(["breadth", "depth"]);
  await page.keyboard.press("Tab");
  await type(page, "}");
  expect(await savedText(page)).toBe("alloc 8\nsimulate copying {order: breadth}");
});

test("a value is coloured as what it is", async ({ page }) => {
  const values = ["-2.5e3", "true", "3rd", "as-is", "http://x", '"a # b" # c'];
  await open(page, ["alloc 8", ...values.map((value) => `set_value o1 f ${value}`)].join("\n"));
  const coloured = (kind) => page.locator(`.cm-line:not(:first-child) .tok-${kind}`);
  await expect(coloured("keyword")).toHaveText(values.map(() => "set_value"));
  await expect(coloured("number").filter({ hasNotText: "o1" })).toHaveText(["-2.5e3", "true"]);
  await expect(coloured("string")).toHaveText(['"a # b"']);
  await expect(coloured("comment")).toHaveText(["# c"]);
  await expect(coloured("operator")).toHaveCount(0);
});
