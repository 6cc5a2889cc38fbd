import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Heap, run } from "heaplab";

import { camelCase, heapFor, read, root, throughMethod } from "./support.mjs";

const [help] = run([["help"]]);
const folder = join("tests", "conformance", "cases");
const files = readdirSync(join(root, folder)).filter((file) => file.endsWith(".json"));

/** A method cannot misspell its name or pass on an extra argument. */
function fitsMethod(operation) {
  const entry = Array.isArray(operation) && help.find(({ name }) => name === operation[0]);
  return entry && operation.length - 1 <= entry.parameters.length;
}

test("there are cases", () => assert.notEqual(files.length, 0));

for (const file of files) {
  test(`${file}, as batches and through methods`, (t) => {
    for (const { name, steps } of JSON.parse(read(folder, file))) {
      const operations = steps.map(([operation]) => operation);
      const expected = steps.map(([, result]) => result);
      assert.deepEqual({ name, results: run(operations) }, { name, results: expected });

      const heap = heapFor(t);
      const results = operations.map((operation) =>
        fitsMethod(operation) ? throughMethod(heap, operation) : heap.run([operation])[0],
      );
      assert.deepEqual({ name, results }, { name, results: expected });
    }
  });
}

test("every operation in help has a method with its parameters", () => {
  assert.notEqual(help.length, 0);
  for (const { name, parameters } of help) {
    const method = Heap.prototype[camelCase(name)];
    assert.equal(typeof method, "function", `Heap has no method for ${name}`);
    assert.equal(method.length, parameters.length, `the parameters of ${name}`);
  }
});

test("every example lab runs, with no wrong prediction", (t) => {
  const labs = readdirSync(join(root, "examples")).filter((file) => file.endsWith(".lab"));
  assert.notEqual(labs.length, 0);
  for (const lab of labs) {
    const lines = heapFor(t).runLab(read("examples", lab));
    assert(
      lines.some(({ correct }) => correct),
      lab,
    );
    assert.deepEqual(
      lines.filter(({ correct }) => correct === false),
      [],
      lab,
    );
  }
});
