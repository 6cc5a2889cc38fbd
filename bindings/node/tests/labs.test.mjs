import assert from "node:assert/strict";
import { test } from "node:test";

import { heapFor } from "./support.mjs";

test("a lab may be text or bytes", (t) => {
  const text = "alloc 8 as É\ncollect => [É]";
  const bytes = new TextEncoder().encode(text);
  const window = Buffer.from(`junk${text}junk`).subarray(4, -4);
  for (const lab of [text, bytes, bytes.buffer, window]) {
    const [first, second, ...rest] = heapFor(t).runLab(lab);
    assert.deepEqual([first.name, second.result, second.correct, rest], ["É", ["o1"], true, []]);
  }
});

test("an empty lab has no lines", (t) => {
  for (const lab of ["", new Uint8Array(), new ArrayBuffer(0)]) {
    assert.deepEqual(heapFor(t).runLab(lab), []);
  }
});

test("an unreadable lab is refused with its position, and nothing runs", (t) => {
  const heap = heapFor(t);
  const refusal = { name: "RefusedError", code: "invalid request", line: 2 };
  assert.throws(() => heap.runLab("alloc 8\n  colect"), {
    ...refusal,
    column: 3,
    message: /^line 2, column 3: .*colect/,
  });
  assert.throws(() => heap.runLab("alloc 8 # 😀\nget_global a\ud800"), { ...refusal, column: 13 });
  assert.deepEqual(heap.live(), []);
});

test("a lab of another type is a TypeError", (t) => {
  for (const lab of [8, 8n, null, [["live"]]])
    assert.throws(() => heapFor(t).runLab(lab), TypeError);
});

test("each quota applies, is kept when left out and is lifted by null", (t) => {
  const heap = heapFor(t);
  const tooLarge = { code: "too large" };
  heap.setQuota({ objects: 1 });
  heap.alloc(8);
  heap.setQuota({ objects: undefined, responseBytes: 100 });
  assert.throws(() => heap.alloc(8), tooLarge);
  assert.throws(() => heap.help(), tooLarge);
  heap.setQuota({ objects: null, work: 10 });
  assert.equal(heap.alloc(8), "o2");
  assert.throws(() => heap.chain(100, 8), tooLarge);
});

test("a bad quota is refused, never ignored", (t) => {
  for (const quota of [{ work: NaN }, { work: -1 }, { object: 1 }, null, new Map()]) {
    assert.throws(() => heapFor(t).setQuota(quota), { name: "RefusedError", line: undefined });
  }
});

const failing = "alloc 8 as A\ncollect\ngen A";

test("options hold for one run", (t) => {
  const heap = heapFor(t);
  const options = { steps: 5, first_line: 10, until_line: 10, answer: undefined };
  const [first, ...rest] = heap.runLab(failing, options);
  assert.deepEqual([first.line, first.steps[0].event, rest], [10, "alloc", []]);
  const lines = heap.runLab(failing).map(({ line, steps }) => steps ?? line);
  assert.deepEqual(lines, [1, 2, 3]);
});

test("a run can stop at a collection", (t) => {
  const heap = heapFor(t);
  const results = heap.runLab(failing, { until_line: 2, until_collection: 1, answer: "results" });
  assert.deepEqual(results, ["o1", "error: interrupted"]);
  assert.deepEqual(heap.live(), ["o1"]);
});

test("only a failed line has a hint", (t) => {
  for (const answer of ["entries", "text"]) {
    const lines = heapFor(t).runLab(failing, { answer });
    assert.deepEqual(
      lines.map((line) => "hint" in line),
      [false, false, true],
    );
    assert.equal("result" in lines[0], answer === "entries");
  }
});

test("a bad option refuses the run", (t) => {
  const heap = heapFor(t);
  for (const options of [
    { steps: 0 },
    { steps: NaN },
    { step: 1 },
    { until_collection: 1 },
    new Map(),
    "steps",
  ]) {
    assert.throws(() => heap.runLab(failing, options), { name: "RefusedError" });
  }
  assert.equal(heap.alloc(8), "o1");
});

test("record takes no option of a run", (t) => {
  const heap = heapFor(t);
  heap.record(true, { watch: "A" });
  assert.throws(() => heap.record(true, { steps: 5 }), { code: "invalid setting" });
});
