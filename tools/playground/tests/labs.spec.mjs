// The user's own labs: starting, naming, keeping and returning to them.
/* global localStorage, window */
import { linkTo, pageUrl } from "./browser.mjs";
import {
  append,
  box,
  chosen,
  deleteLab,
  drop,
  editor,
  expect,
  menu,
  notice,
  open,
  openStored,
  ownLabs,
  paste,
  press,
  save,
  savedText,
  test,
  type,
} from "./user.mjs";

const showsSize = (page, size) => expect(box(page, "o1")).toContainText(`${size} byte`);

test("New starts a lab, which is listed by its title until it is renamed", async ({ page }) => {
  await open(page, "live");
  await press(page, "New");
  await type(page, "# Ring\nalloc 11");
  await press(page, "New");
  await type(page, "# Ring");
  await expect(ownLabs(page)).toHaveText(["Ring", "Ring (2)"]);
  await press(page, "Rename…");
  await type(page, "<b>Q: 1\n");
  await expect(ownLabs(page)).toHaveText(["<b>Q: 1", "Ring"]);
  await page.reload();
  expect(await save(page)).toEqual({ name: "bQ 1.lab", text: "# Ring" });
  await deleteLab(page);
  await expect(ownLabs(page)).toHaveText(["Ring"]);
  await menu(page).selectOption({ label: "Ring" });
  await showsSize(page, 11);
});

test("writing over the whole of a lab starts another", async ({ page }) => {
  await openStored(page, { "one (1)": "alloc 11\n" });
  await editor(page).press("Control+a");
  await type(page, "alloc 22");
  await expect(ownLabs(page)).toHaveCount(2);
  await expect(notice(page)).toContainText("“one (1)” is still listed");
  await editor(page).press("Control+a");
  await paste(page, "alloc 33");
  await expect(ownLabs(page)).toHaveText(["alloc 22", "alloc 33", "one (1)"]);

  // Undoing it returns to the same lab, not to a copy.
  await editor(page).press("Control+a");
  await page.keyboard.press("Delete");
  await page.keyboard.press("Control+z");
  await expect(chosen(page)).toHaveText("alloc 33");
  await expect(ownLabs(page)).toHaveCount(3);
  await menu(page).selectOption("one (1)");
  await showsSize(page, 11);
});

test("reload, Back and Forward give the same lab, of whatever kind", async ({ page }) => {
  await openStored(page, { "own (1)": "alloc 11" });
  await menu(page).selectOption("promotion.lab");
  await drop(page, "mine.lab", "alloc 22");
  await showsSize(page, 22);
  await page.goto(linkTo("alloc 33"));
  const labs = [
    ["own (1)", "alloc 11"],
    ["promotion.lab", "minor"],
    ["mine.lab", "alloc 22"],
    ["alloc 33", "alloc 33"],
  ];
  for (const [title, text] of labs.toReversed()) {
    await expect(editor(page)).toContainText(text);
    await page.reload();
    await expect(editor(page)).toContainText(text);
    if (title !== "own (1)") await page.goBack();
  }
  for (const [title, text] of labs.slice(1)) {
    await page.goForward();
    await expect(editor(page)).toContainText(text);
    await expect(chosen(page)).toHaveText(title);
  }
  await expect(ownLabs(page)).toHaveCount(1);
});

test("a file is there on the next visit, and is saved under its name", async ({
  page,
  context,
}) => {
  await open(page, "live");
  await drop(page, "s101.lab", "# Week 1\nalloc 2");
  await showsSize(page, 2);
  const next = await context.newPage();
  await next.goto(pageUrl);
  await showsSize(next, 2);
  await append(next, "2");
  await expect(ownLabs(next)).toHaveText(["Week 1 · s101.lab"]);
  expect(await save(next)).toEqual({ name: "s101.lab", text: "# Week 1\nalloc 22" });
});

test("after Copy link and a reload, edits go to the same lab", async ({ page }) => {
  await openStored(page, { "own (1)": "alloc 41 # é & 100%" });
  await press(page, "Copy link");
  expect(page.url()).toBe(linkTo("alloc 41 # é & 100%"));
  await page.reload();
  await append(page, "!");
  await expect(ownLabs(page)).toHaveText(["own (1)"]);
  expect(page.url()).toBe(pageUrl);
});

test("editing a link or an example starts a copy", async ({ page }) => {
  await open(page, "alloc 4");
  await append(page, "2");
  await page.reload();
  await showsSize(page, 42);
  await menu(page).selectOption("first.lab");
  await append(page, "#");
  await expect(ownLabs(page)).toHaveText(["alloc 42", "Your first collection"]);
});

test("the first release's labs and links open whole", async ({ page }) => {
  const labs = {
    "first (1)": "# Mine\nalloc 8 # é & 100%\n",
    "Shared lab (2)": '[["alloc", 8]]',
    "copying sheet 5 (1)": "",
  };
  await openStored(page, labs);
  await expect(chosen(page)).toHaveText("Mine · first (1)");
  for (const [name, text] of Object.entries(labs)) {
    await menu(page).selectOption(name);
    expect(await save(page)).toEqual({ name: `${name}.lab`, text });
  }
  await page.goto(`${pageUrl}#lab=alloc+41+%23+%C3%A9+%26+1%2B1%25%0Alive`);
  await showsSize(page, 41);
  expect(await savedText(page)).toBe("alloc 41 # é & 1+1%\nlive");
});

test("when storage is full, edits stay in the tab until there is room", async ({ page }) => {
  await openStored(page, { "own (1)": "alloc 1", "spare (1)": "# Spare\n".repeat(100) });
  await showsSize(page, 1);
  await page.evaluate(() => {
    let filler = "";
    for (let step = 2 ** 22; step >= 1; step /= 2) {
      try {
        localStorage.setItem("filler", filler + "x".repeat(step));
        filler += "x".repeat(step);
      } catch {
        // Try half as much.
      }
    }
  });
  await append(page, "23");
  await expect(page.getByText("not keeping your edits")).toBeVisible();
  await menu(page).selectOption("spare (1)");
  await deleteLab(page);
  await expect(page.getByText("not keeping your edits")).toBeHidden();
  await page.reload();
  const texts = [];
  for (const id of await ownLabs(page).evaluateAll((all) => all.map(({ value }) => value))) {
    await menu(page).selectOption({ value: id });
    texts.push(await savedText(page));
  }
  expect(texts.sort()).toEqual(["alloc 1", "alloc 123"]);
});

test("without storage, edits stay in the tab, and leaving it asks first", async ({ page }) => {
  await page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("forbidden", "SecurityError");
      },
    });
  });
  await open(page, "alloc 1");
  await append(page, "2");
  await expect(page.getByText("not keeping your edits")).toBeVisible();
  await menu(page).selectOption("first.lab");
  await menu(page).selectOption({ label: "alloc 12" });
  await showsSize(page, 12);
  const asked = [];
  page.on("dialog", (dialog) => {
    asked.push(dialog.type());
    void dialog.accept();
  });
  await page.reload();
  expect(asked).toEqual(["beforeunload"]);
  await showsSize(page, 12);
});
