import { readdirSync, readFileSync } from "node:fs";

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

test("the page is at most 4 MB", () => {
  expect(read("build/playground.html").length).toBeLessThan(4_000_000);
});
