// Blanks, their boxes, and worksheets.

import { linkTo } from "./browser.mjs";
import {
  answer,
  answerBox,
  append,
  box,
  drop,
  editor,
  expect,
  open,
  press,
  results,
  save,
  savedText,
  status,
  test,
  type,
} from "./user.mjs";

const sheet =
  "alloc 8 as C\nalloc 8 as E\nlive => ?  # why?\ncollect => ?\nstats => {bytes: ?, freed: ?}";
const verdicts = (page) => page.locator(".result.right, .result.wrong");
const reveals = (page) => page.getByRole("button", { name: "Reveal" });

test("a blank keeps its answer until it is entered or revealed", async ({ page }) => {
  await open(page, sheet);
  await expect(box(page, "o1")).not.toContainText("garbage");
  await expect(results(page)).toHaveText(["o1", "o2"]);
  // Enter goes on to the next box.
  await answer(page, 3, "[C, E]\n[C]\n0\n");
  await expect(verdicts(page)).toHaveText(["✓ right", /^✗ wrong/]);
  await expect(answerBox(page, 5)).toBeFocused();
  await press(page, "Reveal");
  await expect(results(page).last()).toContainText("freed: 2");
  await expect(answerBox(page, 5)).toHaveCount(0);
});

test("a revealed answer stays with its own question", async ({ page }) => {
  await open(page, "alloc 8\nlive => ?\nstats => ?");
  await reveals(page).last().click();
  await editor(page).press("Control+Home");
  await type(page, "\n");
  await expect(answerBox(page, 3)).toBeVisible();
  await expect(results(page)).toHaveText(["o1", /objects: 1/]);
});

test("answers still in their boxes are saved, linked and reloaded", async ({ page }) => {
  const filled = sheet.replace("?", "[C, E]").replace("freed: ?", "freed: 2");
  await open(page, sheet);
  await answer(page, 3, "[C, E]");
  await answerBox(page, 5).last().click();
  await type(page, "2");
  expect(await savedText(page)).toBe(filled);
  await expect(verdicts(page)).toHaveCount(0);
  await press(page, "Copy link");
  expect(page.url()).toBe(linkTo(filled));
  await page.reload();
  await expect(verdicts(page)).toHaveText(["✓ right"]);
  expect(await savedText(page)).toBe(filled);
});

test("an answer in a box survives its line being deleted and restored, moved or cut", async ({
  page,
}) => {
  await open(page, "alloc 8\nlive => ?\nminor => ?\nstats => ?\n");
  await answer(page, 2, "1");
  await answer(page, 3, "2");
  await answer(page, 4, "3");
  const keys = async (...all) => {
    for (const key of all) await editor(page).press(key, { delay: 50 });
  };
  for (const selecting of ["Control+Shift+End", "Control+a"]) {
    await keys("Control+Home", "ArrowDown", selecting, "Backspace", "Control+z");
    await expect(answerBox(page, 3)).toHaveValue("2");
    expect(await savedText(page)).toBe("alloc 8\nlive => 1\nminor => 2\nstats => 3\n");
  }
  await keys("Control+Home", "ArrowDown", "Alt+ArrowDown");
  await keys("Control+End", "ArrowUp", "Control+x", "Control+Home", "Control+v");
  expect(await savedText(page)).toBe("stats => 3\nalloc 8\nminor => 2\nlive => 1\n");
});

test("Undo after Enter takes back that answer, and no other", async ({ page }) => {
  await open(page, "live => ?\nminor => ?\nstats => ?");
  await answer(page, 3, "345");
  await answer(page, 1, "[]\n");
  await expect(verdicts(page)).toHaveCount(1);
  for (let presses = 0; presses < 3; presses += 1) await page.keyboard.press("Control+z");
  await expect(answerBox(page, 1)).toHaveValue("[]");
  await answer(page, 2, "7");
  for (let presses = 0; presses < 6; presses += 1) await page.keyboard.press("Control+z");
  await expect(answerBox(page, 3)).toHaveValue("345");
});

test("an answer stays in its box through edits and mistakes elsewhere", async ({ page }) => {
  await open(page, sheet);
  await answer(page, 4, "[E]");
  await editor(page).press("Control+Home");
  await type(page, "li\n");
  await expect(status(page)).toContainText("unknown operation");
  await page.keyboard.press("ArrowLeft");
  await type(page, "ve");
  await expect(results(page)).toHaveText(["[]", "o1", "o2"]);
  await expect(answerBox(page, 5)).toHaveValue("[E]");
});

test("a slip costs its own box alone, also after a reload", async ({ page }) => {
  await open(page, sheet);
  await answer(page, 3, "[C E]\n[C, E]\n[0 0]\n");
  for (const visit of ["typed", "reloaded"]) {
    await expect(status(page), visit).toContainText("Line 3: put a comma");
    await expect(answerBox(page, 5)).toHaveCount(1);
    await expect(verdicts(page)).toHaveText(["✓ right"]);
    await expect(page.locator(".slip")).toHaveText([/put a comma/, /put a comma/]);
    await expect(box(page, "o2")).toBeVisible();
    if (visit === "typed") await page.reload();
  }
  expect(await savedText(page)).toContain("live => [C E]  # why?");
  // A mistake outside a prediction still refuses the lab.
  await append(page, "\ngen Z => [");
  await expect(status(page)).toContainText("Line 6");
  await expect(results(page)).toHaveCount(0);
});

test("only the top level of a prediction may leave keys out", async ({ page }) => {
  const predictions = [
    "stats => {nonsense: none}",
    "simulate compacting => {addresses: {}}",
    "simulate counting => {counts: {A: 1}}",
    "simulate counting => {counts: {A: 1, B: 1}}",
  ];
  const heap = ["alloc 8 as A", "alloc 8 as B", "set_global a A", "set_global b B"];
  await open(page, [...heap, ...predictions].join("\n"));
  await expect(verdicts(page)).toHaveText([/^✗/, /^✗/, /^✗/, "✓ right"]);
});

test("Answer key gives the open sheet's key, after a reload and from a file", async ({ page }) => {
  const heading = (text) => text.split("\n")[0];
  await open(page, "live");
  await press(page, "Practise…");
  await page.getByLabel("Topic").selectOption("finalizers");
  await page.getByLabel("Level").selectOption("2");
  await press(page, "Start");
  await expect(editor(page)).toContainText("Worksheet: finalizers, level 2");
  const { text } = await save(page);
  await page.reload();
  expect(await savedText(page)).toBe(text);

  for (const from of ["reload", "file"]) {
    if (from === "file") await drop(page, "s101.lab", text.replaceAll("\n", "\r\n"));
    await expect(reveals(page).first()).toBeVisible();
    await press(page, "Practise…");
    await press(page, "Answer key");
    await expect(status(page), from).toHaveText(/^Predictions: (\d+) of \1 right\.$/);
    expect(heading(await savedText(page))).toBe(heading(text));
  }
});

test("with no sheet open, Answer key asks for the seed", async ({ page }) => {
  await open(page, "live");
  await press(page, "Practise…");
  await press(page, "Answer key");
  await expect(page.getByRole("textbox", { name: "Seed" })).toBeFocused();
  await type(page, "s7");
  await press(page, "Answer key");
  await expect(editor(page)).toContainText("level 1, for s7# The answer key");
});
