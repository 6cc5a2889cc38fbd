// What a person sees on the page, and does to it.
/* global ClipboardEvent, DataTransfer, DragEvent, document, localStorage */
import { readFileSync } from "node:fs";

import { test as base, expect } from "@playwright/test";

import { linkTo, pageUrl, root } from "./browser.mjs";

export { expect };

const millisecondsPerKey = 50;
const millisecondsOfThought = 300;

// Every test also fails on an uncaught error, or a request for anything but the page itself.
export const test = base.extend({
  context: async ({ context }, use) => {
    const faults = [];
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(pageUrl) && !/^(blob|data):/.test(url)) faults.push(url);
    });
    await use(context);
    expect(faults).toEqual([]);
  },
});

export const box = (page, id) => page.locator(`.box[data-key="${id}"]`);
export const arrow = (page, key) => page.locator(`.arrow[data-key="${key}"]`);
export const narration = (page) => page.locator("#narration");
export const status = (page) => page.getByRole("status");
export const notice = (page) => page.getByRole("alert");
export const editor = (page) => page.getByRole("textbox", { name: "The lab" });
export const results = (page) => page.locator(".result");
export const hints = (page) => editor(page).locator(".hint");
export const answerBox = (page, line) => page.getByLabel(`Your answer for line ${line}`);
export const menu = (page) => page.locator("#labs");
export const chosen = (page) => menu(page).locator("option:checked");
export const ownLabs = (page) => menu(page).locator('[label="Your labs"] option');

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

export async function open(page, lab) {
  await page.goto(linkTo(lab));
  await expect(box(page, "globals")).toBeVisible();
}

export async function openExample(page, name) {
  await open(page, readFileSync(new URL(`examples/${name}`, root), "utf8"));
}

/** Long enough for a list of completions to open. */
export const pause = (page) => page.waitForTimeout(millisecondsOfThought);

/** Key by key, with a pause before each Enter. */
export async function type(page, text) {
  for (const part of text.split(/(\n)/)) {
    if (part === "\n") await pause(page);
    await page.keyboard.type(part, { delay: millisecondsPerKey });
  }
}

export async function append(page, text) {
  await editor(page).press("Control+End");
  await type(page, text);
}

export async function answer(page, line, text) {
  await answerBox(page, line).click();
  await type(page, text);
}

export async function paste(page, text) {
  await editor(page).evaluate((target, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    target.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

/** Drops `contents` on the editor, as a file if it has a name. */
export async function drop(page, name, contents) {
  await page.evaluate(
    ([name, contents]) => {
      const dataTransfer = new DataTransfer();
      const part = typeof contents === "string" ? contents : new Uint8Array(contents);
      if (name) dataTransfer.items.add(new File([part], name));
      else dataTransfer.setData("text/plain", contents);
      const target = document.querySelector(".cm-content");
      const { x: clientX, y: clientY } = target.getBoundingClientRect();
      target.dispatchEvent(
        new DragEvent("drop", { dataTransfer, clientX, clientY, bubbles: true }),
      );
    },
    [name, typeof contents === "string" ? contents : [...contents]],
  );
}

/** Presses Save, and answers the file. */
export async function save(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save")]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
}

export const savedText = async (page) => (await save(page)).text;

export async function deleteLab(page) {
  await press(page, "Delete…");
  await press(page, "Delete");
}

/** Opens the page on these labs, by name, as the first release stored them. The first is open. */
export async function openStored(page, labs) {
  // Any file shares the page's storage, and this one leaves no note of a lab in the history.
  await page.route(`${pageUrl}?blank`, (route) => route.fulfill({ contentType: "text/html" }));
  await page.goto(`${pageUrl}?blank`);
  await page.evaluate((labs) => {
    for (const [name, text] of labs) localStorage.setItem(`heaplab:lab:${name}`, text);
    localStorage.setItem("heaplab:last", labs[0][0]);
  }, Object.entries(labs));
  await page.goto(pageUrl);
}
