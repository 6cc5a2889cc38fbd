// Two tabs on the same labs.
/* global addEventListener, localStorage */
import { pageUrl } from "./browser.mjs";
import {
  answer,
  append,
  chosen,
  deleteLab,
  editor,
  expect,
  menu,
  notice,
  openStored,
  ownLabs,
  press,
  results,
  savedText,
  test,
  type,
} from "./user.mjs";

async function secondTab(page, prepare = () => {}) {
  const tab = await page.context().newPage();
  await tab.addInitScript(prepare);
  await tab.goto(pageUrl);
  await expect(results(tab).first()).toBeVisible();
  return tab;
}

test("each tab shows what the other types, answers and renames", async ({ page }) => {
  await openStored(page, { "a (1)": "alloc 8\nlive => ?\n" });
  const other = await secondTab(page);
  await append(page, "minor");
  await expect(results(other)).toHaveText(["o1", "[o1]"]);
  await answer(other, 2, "[]");
  await expect(results(page)).toHaveText(["o1", /wrong/, "[o1]"]);
  // The cursor has stayed where it was.
  await type(page, " #");
  await expect(editor(other)).toContainText("#");
  expect(await savedText(other)).toBe("alloc 8\nlive => []\nminor #");
  await press(other, "Rename…");
  await type(other, "B\n");
  await expect(ownLabs(page)).toHaveText(["B"]);
});

test("a tab that has missed an edit does not write over it", async ({ page }) => {
  await openStored(page, { "a (1)": "alloc 1" });
  const asleep = await secondTab(page, () => {
    addEventListener("storage", (event) => event.stopImmediatePropagation());
  });
  await append(page, "2");
  await asleep.waitForFunction(() => localStorage.getItem("heaplab:lab:a (1)") === "alloc 12");
  await append(asleep, "3");
  await expect(ownLabs(page)).toHaveCount(2);
  expect([await savedText(page), await savedText(asleep)]).toEqual(["alloc 12", "alloc 13"]);
});

test("Delete spares work done in the other tab since it was pressed", async ({ page }) => {
  await openStored(page, { "a (1)": "alloc 1" });
  const other = await secondTab(page);
  await press(other, "Delete…");
  await append(page, "2");
  await expect(other.locator(".cm-content")).toContainText("alloc 12");
  await press(other, "Delete");
  await expect(notice(other)).toContainText("not deleted");
  await expect(ownLabs(page)).toHaveText(["a (1)"]);
});

test("a deleted lab leaves the other tab's list, but not its editor", async ({ page }) => {
  await openStored(page, { "a (1)": "alloc 1", "b (1)": "alloc 2", "c (1)": "alloc 3" });
  const other = await secondTab(page);
  await menu(page).selectOption("b (1)");
  await deleteLab(page);
  await expect(ownLabs(other)).toHaveText(["a (1)", "c (1)"]);
  await expect(chosen(other)).toHaveText("a (1)");

  await page.goBack();
  await expect(chosen(page)).toHaveText("a (1)");
  await deleteLab(page);
  await expect(notice(other)).toContainText("Another tab deleted");
  await other.reload();
  await append(other, "1");
  await expect(ownLabs(page)).toHaveText(["a (1)", "c (1)"]);
  expect(await savedText(other)).toBe("alloc 11");
});
