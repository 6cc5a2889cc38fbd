import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";

import { RefusedError, run, version } from "heaplab";

import { heapFor, read, throughMethod } from "./support.mjs";

const cycle = {};
cycle.left = cycle.right = cycle;
const nested = (depth) => Array.from({ length: depth }).reduce((inner) => [inner], 8);

test("the package and the library have one version", () => {
  assert.equal(version, JSON.parse(read("package.json")).version);
});

test("a value that JSON cannot hold fails only its own operation", (t) => {
  const values = [NaN, Infinity, 8n, "\ud800", "a\udc00", Symbol(), () => 8, cycle, new Map()];
  values.push(new Date(), { toJSON: () => 8 }, { "\ud800": 1 }, nested(63), nested(100_000));
  for (const value of [...values, undefined]) {
    const steps = [
      [["alloc", 8], "o1"],
      [["alloc", value], "error: invalid size"],
      [["alloc", 8, value], "error: invalid finalizer"],
      [["limit", value], "error: invalid limit"],
      [["set_global", value, null], "error: invalid name"],
      [["set_global", "g", value], "error: unknown object"],
      [["set_field", "o9", value, null], "error: unknown object"],
      [["configure", value], "error: invalid setting"],
      [["configure", { collect_every: value }], "error: invalid setting"],
      [["alloc", 8], "o2"],
    ];
    const operations = steps.map(([operation]) => operation);
    const expected = steps.map(([, result]) => result);
    assert.deepEqual(run(operations), expected);
    assert.deepEqual(run([value, [value]]), Array(2).fill("error: invalid arguments"));
    if (value === undefined) continue;
    const heap = heapFor(t);
    assert.deepEqual(
      operations.map((operation) => throughMethod(heap, operation)),
      expected,
    );
  }
});

test("a hole in an array is not null", () => {
  const operation = Object.assign(Array(2), ["limit"]);
  const results = run(Object.assign(Array(2), [operation]));
  assert.deepEqual(results, ["error: invalid limit", "error: invalid arguments"]);
});

test("the deepest argument that is sent does not refuse the request", () => {
  assert.deepEqual(run([["alloc", nested(62)]]), ["error: invalid size"]);
});

test("numbers are judged by value, however JavaScript prints them", (t) => {
  const heap = heapFor(t);
  const errors = [
    [2 ** 53, "too large"],
    [1e21, "too large"],
    [-1e21, "invalid size"],
  ];
  errors.push([8.5, "invalid size"], [-0, "invalid size"], [true, "invalid size"]);
  for (const [size, code] of errors) {
    assert.deepEqual(run([["alloc", size]]), [`error: ${code}`]);
    assert.throws(() => heap.alloc(size), { name: "HeapError", code, message: `alloc: ${code}` });
  }
  assert.equal(heap.inspect(heap.alloc(2 ** 53 - 1)).size, 2 ** 53 - 1);
});

test("in a method, undefined leaves out an option but never stands for null", (t) => {
  const heap = heapFor(t);
  assert.equal(heap.inspect(heap.alloc(8, undefined)).finalizer, null);
  heap.configure({ promote_age: 1, collect_every: undefined });
  heap.setGlobal("g", "o1");
  heap.minor();
  assert.equal(heap.gen("o1"), "old");
  assert.throws(() => heap.setGlobal("g", undefined), { code: "invalid arguments" });
  assert.throws(() => heap.setGlobal(undefined, "o1"), { code: "invalid name" });
});

test("any name survives, by method and by batch", (t) => {
  const names = [
    "__proto__",
    "constructor",
    "error",
    'a"b',
    "a\\b",
    "\\ud800",
    "a\0b",
    "\n",
    "\x7f",
  ];
  names.push(
    "é",
    "\u0141",
    "😀",
    "error: no frame",
    "x".repeat(64),
    "x".repeat(65),
    "x".repeat(5000),
  );
  for (const name of names) {
    const heap = heapFor(t);
    const object = heap.alloc(8);
    heap.setField(object, name, object);
    heap.label(object, name);
    assert.deepEqual(heap.run([["set_global", name, object]]), [true]);
    assert.equal(heap.getGlobal(name), object);
    assert.equal(heap.inspect(object).label, name);
    assert.deepEqual(Object.entries(heap.inspect(object).fields), [[name, object]]);
    assert.deepEqual(Object.entries(heap.roots().globals), [[name, object]]);
  }
});

test("a batch outgrows its buffer at any point without loss", () => {
  for (const letter of ["x", "é"]) {
    for (let length = 1; length < 300; length++) {
      const name = letter.repeat(length);
      const stores = Array(length).fill(["set_field", "o1", name, "o1"]);
      const results = run([["alloc", 8], [], ...stores, ["get_field", "o1", name]]);
      assert.deepEqual(results, [
        "o1",
        "error: invalid arguments",
        ...stores.map(() => true),
        "o1",
      ]);
    }
  }
});

test("values from another realm are ordinary", () => {
  assert.deepEqual(run(runInNewContext('[["configure", {promote_age: 3}]]')), [true]);
});

test("a batch that is not an array is refused", () => {
  assert.deepEqual(run([]), []);
  for (const request of [undefined, null, "[]", {}, 8n]) {
    assert.throws(() => run(request), RefusedError);
  }
});
