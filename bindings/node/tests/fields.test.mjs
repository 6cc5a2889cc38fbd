// What a field holds besides a reference, and ephemerons. Strict equality tells -0 from 0.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";

import { heapFor } from "./support.mjs";

const numbers = [
  0,
  -0,
  1,
  -1,
  0.1,
  0.5,
  2 ** 53 - 1,
  2 ** 53,
  2 ** 60,
  -(2 ** 63),
  1e21,
  5e-324,
  Number.MAX_VALUE,
];
const strings = ["", "o1", "8", "true", "null", '"\\\n', "\0", "é😀", "x".repeat(5000)];
const likeErrors = ["error: object freed", "error: too large", "error: ", 'error: "\\'];

function assertComesBack(heap, box, value, expected = value) {
  heap.setValue(box, "__proto__", value);
  assert.equal(heap.getValue(box, "__proto__"), expected);
  assert.deepEqual(Object.entries(heap.inspect(box).values), [["__proto__", expected]]);
}

function assertComesBackInBatch(heap, box, value) {
  const results = heap.run([
    ["set_value", box, "__proto__", value],
    ["get_value", box, "__proto__"],
  ]);
  assert.deepEqual(results, [true, value]);
  assert.equal(heap.getValue(box, "__proto__"), value);
}

test("a value comes back exactly", (t) => {
  const heap = heapFor(t);
  const box = heap.alloc(8);
  for (const value of [true, false, ...numbers, ...strings, ...likeErrors]) {
    assertComesBack(heap, box, value);
    assertComesBackInBatch(heap, box, value);
  }
});

test("any finite number comes back exactly", (t) => {
  const heap = heapFor(t);
  const box = heap.alloc(8);
  for (let seed = 0; seed < 1000; seed++) {
    const number = createHash("sha256").update(String(seed)).digest().readDoubleLE();
    if (!Number.isFinite(number)) continue;
    assertComesBack(heap, box, number);
    assertComesBackInBatch(heap, box, number);
  }
});

test("a BigInt keeps its value", (t) => {
  const heap = heapFor(t);
  const box = heap.alloc(8);
  for (const value of [2n ** 53n, 2n ** 53n + 1n, 2n ** 64n - 1n, -(2n ** 63n), 10n ** 308n + 1n]) {
    assertComesBack(heap, box, value);
  }
  for (const value of [8n, -8n, 2n ** 53n - 1n]) {
    assertComesBack(heap, box, value, Number(value));
  }
});

test("an invalid value leaves the field alone", (t) => {
  const heap = heapFor(t);
  const box = heap.alloc(8);
  heap.setValue(box, "x", 1);
  const invalid = [null, [], {}, NaN, Infinity, "\ud800", Symbol(), new Date(), 10n ** 309n];
  for (const value of invalid) {
    assert.throws(() => heap.setValue(box, "x", value), { code: "invalid value" });
  }
  for (const value of [...invalid, undefined, 8n]) {
    assert.deepEqual(heap.run([["set_value", box, "x", value]]), ["error: invalid value"]);
  }
  assert.equal(heap.getValue(box, "x"), 1);
});

test("getValue throws real failures", (t) => {
  const heap = heapFor(t);
  heap.runLab('alloc 8 as A\nset_value A x 1\nset_value A error "error: object freed"');
  assert.equal(heap.getValue("o1", "unset"), null);
  assert.throws(() => heap.getValue("o1", ""), { code: "invalid field" });
  assert.throws(() => heap.getValue("A", "x"), { code: "unknown object" });
  heap.collect();
  assert.throws(() => heap.getValue("o1", "error"), { code: "object freed" });
});

test("a quota is not taken for a value", (t) => {
  const heap = heapFor(t);
  const box = heap.alloc(8);
  heap.setValue(box, "long", "x".repeat(5000));
  heap.setValue(box, "short", "error: too large");
  heap.setQuota({ responseBytes: 1000, work: 0 });
  assert.throws(() => heap.getValue(box, "long"), { code: "too large" });
  assert.equal(heap.getValue(box, "short"), "error: too large");
});

test("weak references and ephemerons", (t) => {
  const heap = heapFor(t);
  const [table, key, value] = [8, 8, 8].map((size) => heap.alloc(size));
  heap.setGlobal("table", table);
  heap.setGlobal("key", key);
  heap.setWeak(table, "last", key);
  heap.setEphemeron(table, key, value);
  assert.deepEqual(heap.collect(), []);
  assert.deepEqual([heap.getField(table, "last"), heap.getEphemeron(table, key)], [key, value]);
  const { fields, weak, ephemerons } = heap.inspect(table);
  assert.deepEqual([fields, weak, ephemerons], [{}, { last: key }, { [key]: value }]);
  const [first, last] = heap.why(value).path;
  assert.deepEqual([first.table, first.key, last], [table, key, { object: value }]);

  heap.setGlobal("key", null);
  heap.trace(true);
  assert.deepEqual(heap.collect(), [key, value]);
  assert.deepEqual(
    heap.events().filter((event) => "slot" in event),
    [
      { event: "clear_weak", slot: { object: table, field: "last" }, object: key },
      { event: "remove_ephemeron", slot: { table, key }, value },
    ],
  );
});
