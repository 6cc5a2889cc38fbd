import { readdirSync, readFileSync } from "node:fs";
import { crc32 } from "node:zlib";

import { expect, test } from "@playwright/test";

import { loadEngine } from "../src/engine.ts";
import { root } from "./browser.mjs";

const read = (path) => readFileSync(new URL(path, root));
const list = (folder) => readdirSync(new URL(folder, root));
const newHeap = await loadEngine(new WebAssembly.Module(read("build/wasm/engine.wasm")), () => {});

for (const file of list("tests/conformance/cases")) {
  test(`WebAssembly conforms to ${file}`, () => {
    for (const { name, steps } of JSON.parse(read(`tests/conformance/cases/${file}`))) {
      const heap = newHeap();
      const results = heap.run(steps.map(([operation]) => operation));
      expect(results, name).toEqual(steps.map(([, result]) => result));
      heap.close();
    }
  });
}

test("a seed gives the same sheets as it does natively", () => {
  const heap = newHeap();
  const { seeds, crc32: checksum } = JSON.parse(read("tests/classroom/sheets.json"));
  const sheets = heap
    .call("quiz")
    .topics.flatMap((topic) =>
      [1, 2, 3].flatMap((level) =>
        seeds.map((seed) => heap.call("quiz", { topic, level, seed }).sheet),
      ),
    );
  expect(crc32(sheets.join(""))).toBe(checksum);
});

test("the page is at most 4 MB", () => {
  expect(read("build/playground.html").length).toBeLessThan(4_000_000);
});
