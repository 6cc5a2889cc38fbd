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
