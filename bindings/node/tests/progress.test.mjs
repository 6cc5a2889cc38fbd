import assert from "node:assert/strict";
import { test } from "node:test";

import { Heap, RefusedError } from "heaplab";

import { heapFor } from "./support.mjs";

const ENDLESS = 1e10;

function watched(context, callback) {
  const heap = heapFor(context);
  heap.setGlobal("holder", heap.alloc(8));
  heap.setProgress(callback);
  return heap;
}

const churn = (heap, n) => heap.churn(n, 8, n, "holder", "last");

test("progress rises, and null stops the reports", (t) => {
  const reports = [];
  const heap = watched(t, (done, total) => reports.push({ done, total }));
  churn(heap, 2e6);
  assert(reports.at(-1).done > reports[0].done);
  assert(reports.every(({ done, total }) => typeof done === "number" && done <= total));
  reports.length = 0;
  heap.setProgress(null);
  churn(heap, 2e6);
  assert.deepEqual(reports, []);
  assert.throws(() => heap.setProgress(8), TypeError);
});

test("whatever the callback throws cancels any kind of call and is rethrown", (t) => {
  const calls = [
    (heap) => churn(heap, ENDLESS),
    (heap) => heap.run([["churn", ENDLESS, 8, ENDLESS, "holder", "last"]]),
    (heap) => heap.runLab(`churn ${ENDLESS} 8 ${ENDLESS} holder last`),
  ];
  for (const call of calls) {
    for (const thrown of [new Error("stop"), undefined]) {
      const heap = watched(t, () => {
        throw thrown;
      });
      assert.throws(
        () => call(heap),
        (caught) => caught === thrown,
      );
      assert.equal(heap.getGlobal("holder"), "o1");
    }
  }
});

test("the callback may close its heap", (t) => {
  const heap = watched(t, () => heap.close());
  assert.throws(() => churn(heap, ENDLESS), { code: "closed" });
  assert(heap.closed);
});

test("a call from the callback is refused, and does not disturb the running one", (t) => {
  let refusals = 0;
  const heap = watched(t, () => {
    heap.setProgress(null);
    assert.throws(() => heap.getGlobal("x".repeat(60)), RefusedError);
    refusals++;
  });
  const last = churn(heap, 2e6);
  assert.equal(refusals, 1);
  assert.deepEqual(heap.inspect("o1").fields, { last });
});

test("the callback may use another heap, which has its own callback", (t) => {
  const inner = watched(t, () => {
    throw new RangeError("inner");
  });
  let reports = 0;
  const outer = watched(t, () => {
    inner.setGlobal("x".repeat(60), null);
    assert.throws(() => churn(inner, ENDLESS), RangeError);
    reports++;
  });
  const last = churn(outer, 2e6);
  assert(reports > 1);
  assert.deepEqual(outer.inspect("o1").fields, { last });
});

test("more heaps can have callbacks than koffi has slots", (t) => {
  const heaps = Array.from({ length: 9000 }, () => new Heap());
  t.after(() => heaps.forEach((heap) => heap.close()));
  const reporters = new Set();
  heaps.forEach((heap, at) => heap.setProgress(() => reporters.add(at)));
  heaps.at(-1).chain(1e6, 8);
  assert.deepEqual([...reporters], [8999]);
});
