// Failed lines, and the sentences that say why.

import {
  append,
  box,
  expect,
  hints,
  narration,
  open,
  press,
  results,
  status,
  test,
} from "./user.mjs";

test("each failed line says why, once its blank is revealed", async ({ page }) => {
  const lab = [
    "alloc 8 as A",
    "collect",
    "gen A => error: object freed",
    "set_field A B",
    "pop_frame => ?",
  ];
  await open(page, lab.join("\n"));
  await expect(hints(page)).toHaveText([/line 2/, /set_field object field value/]);
  await expect(narration(page)).toContainText("set_field object field value");
  await press(page, "Step on");
  await expect(narration(page)).toHaveText("Line 5: pop_frame");
  await press(page, "Reveal");
  await expect(hints(page)).toHaveCount(3);
  await expect(narration(page).locator(".hint")).toHaveText(await hints(page).last().textContent());
  await append(page, "\ngc");
  await expect(status(page)).toContainText(/Line 6: .*collect/);
  await expect(hints(page)).toHaveCount(0);
});

test("a hint that quotes the lab stays text", async ({ page }) => {
  await open(page, 'configure {"<img src=x>": 1}');
  await expect(hints(page)).toContainText("<img src=x>");
  await expect(narration(page)).toContainText("<img src=x>");
  await expect(page.locator('img[src="x"]')).toHaveCount(0);
});

test("a stored value is shown as a value, whatever it looks like", async ({ page }) => {
  const values = ['"error: too large"', '"error: object freed"', "true", "18446744073709551615"];
  const lines = values.flatMap((value) => [`set_value o1 f ${value}`, "get_value o1 f"]);
  await open(page, ["alloc 8", ...lines].join("\n"));
  await expect(results(page)).toContainText([
    "o1",
    "too large",
    "object freed",
    ...values.slice(2),
  ]);
  await expect(page.locator(".result:not(.plain), .hint")).toHaveCount(0);
  await expect(status(page)).toBeEmpty();
  await expect(box(page, "o1")).toContainText(values.at(-1));
});
