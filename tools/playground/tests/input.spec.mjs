// Text and files on their way in, and the page's limits.

import { linkTo } from "./browser.mjs";
import {
  answer,
  answerBox,
  append,
  box,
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
  results,
  savedText,
  test,
  type,
} from "./user.mjs";

const mebibyte = 2 ** 20;
const comments = (length) => `${"#".repeat(63)}\n`.repeat(length / 64 + 1).slice(0, length);

test("a dropped file is opened, or refused with the cause", async ({ page }) => {
  await open(page, "live");
  await drop(page, "mine.lab", Buffer.from("\uFEFFalloc 77\r\nlive\r\n"));
  await expect(box(page, "o1")).toContainText("77 bytes");
  await drop(page, "wide.lab", Buffer.from("\uFEFFalloc 8", "utf16le"));
  await expect(notice(page)).toContainText(/wide\.lab.*UTF-16/);
});

test("an oversized lab is refused by every route", async ({ page }) => {
  const large = `#${"x".repeat(mebibyte)}`;
  const choose = (text) =>
    page
      .locator("#file")
      .setInputFiles({ name: "large.lab", mimeType: "text/plain", buffer: Buffer.from(text) });
  const routes = {
    paste: () => paste(page, large),
    "dropped text": () => drop(page, undefined, large),
    "dropped file": () => drop(page, "large.lab", large),
    "chosen file": () => choose(`#${"€".repeat(1.5 * mebibyte)}`),
    link: () => page.goto(linkTo(large)),
  };
  await openStored(page, { "own (1)": "alloc 11" });
  for (const [route, take] of Object.entries(routes)) {
    await take();
    await expect(page.locator(".cm-line"), route).toHaveText([/^alloc 11(o1)?$/]);
    await expect(notice(page), route).toContainText("up to 1 MiB");
    await press(page, "Dismiss");
  }
  await page.reload();
  await expect(ownLabs(page)).toHaveText(["own (1)"]);
  expect(await savedText(page)).toBe("alloc 11");
});

test("typing stops at the limit, in the text and in a box", async ({ page }) => {
  const lab = "live => ?\n" + comments(mebibyte - 11);
  await openStored(page, { "full (1)": lab });
  await answer(page, 1, "[]x");
  await expect(answerBox(page, 1)).toHaveValue("[]");
  await press(page, "Dismiss");
  await editor(page).press("Control+Home");
  await type(page, "y");
  await expect(notice(page)).toContainText("up to 1 MiB");
  expect((await savedText(page)) === lab.replace("?", "[]")).toBe(true);
});

test("an oversized lab that is already stored opens whole, and can be cut down", async ({
  page,
}) => {
  const lab = `alloc 11\n${comments(1_200_000)}`;
  await openStored(page, { "large (1)": lab });
  await expect(box(page, "o1")).toContainText("11 bytes");
  await expect(menu(page)).toContainText("first.lab");
  await press(page, "Copy link");
  await expect(notice(page)).toContainText("too long for a link");
  await append(page, "");
  await page.keyboard.press("Backspace");
  await page.reload();
  expect((await savedText(page)) === lab.slice(0, -1)).toBe(true);
});

test("a quota ends a huge run", async ({ page }) => {
  await open(page, "chain 100000000 8");
  await expect(results(page)).toHaveText("error: too large");
});
