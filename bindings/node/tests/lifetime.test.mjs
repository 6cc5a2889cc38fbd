import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Worker } from "node:worker_threads";

import { Heap } from "heaplab";

import { native } from "../../../build/npm/native.js";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

/** Finalizers run in later turns of the event loop. Rounds are counted, so a slow machine is no matter. */
async function collectUntil(isDone) {
  for (let round = 0; !isDone(); round++) {
    assert(round < 1000, "the finalizers never ran");
    collectGarbage();
    await setImmediate();
  }
}

function startWorker(body, workerData) {
  const source = `
    import { parentPort, workerData } from "node:worker_threads";
    import { Heap } from "${new URL("../../../build/npm/index.js", import.meta.url)}";
    import { native } from "${new URL("../../../build/npm/native.js", import.meta.url)}";
    ${body}`;
  return new Worker(new URL(`data:text/javascript,${encodeURIComponent(source)}`), { workerData });
}

test("a heap that nothing reaches is freed, even if its callback refers to it", async (t) => {
  // A mock's record of a call would keep the caller alive.
  const free = native.free;
  let [frees, collected] = [0, 0];
  native.free = (heap) => (frees++, free(heap));
  t.after(() => (native.free = free));
  const registry = new FinalizationRegistry(() => collected++);
  (() => {
    const [open, closed] = [new Heap(), new Heap()];
    open.setProgress(() => open.close());
    closed.close();
    registry.register(open);
    registry.register(closed);
  })();
  await collectUntil(() => collected === 2 && frees >= 2);
  // One more finalizer's turn, in which the closed heap must not be freed again.
  registry.register({});
  await collectUntil(() => collected === 3);
  assert.equal(frees, 2);
});

test("closing frees once, and every later use is an error", (t) => {
  const free = t.mock.method(native, "free");
  const heap = new Heap();
  assert.equal(heap.closed, false);
  heap[Symbol.dispose]();
  assert.equal(heap.closed, true);
  heap.close();
  assert.equal(free.mock.callCount(), 1);
  const uses = { alloc: 8, configure: {}, run: [], runLab: "", setQuota: {}, setProgress: null };
  for (const [method, argument] of Object.entries(uses)) {
    assert.throws(() => heap[method](argument), { name: "HeapError", code: "closed" });
  }
});

test("workers use their own heaps and callbacks at the same time", async () => {
  const body = `
    const heap = new Heap();
    let reported = false;
    heap.setProgress(() => { reported = true; });
    for (let count = 0; count < 50000; count++) heap.alloc(workerData);
    heap.chain(950000, workerData);
    parentPort.postMessage([heap.stats().bytes, reported]);`;
  const sizes = [1, 20, 300];
  const messages = await Promise.all(sizes.map((size) => once(startWorker(body, size), "message")));
  assert.deepEqual(
    messages.flat(),
    sizes.map((size) => [size * 1e6, true]),
  );
});

test("a worker's open heaps are freed when it exits", async () => {
  const frees = new Int32Array(new SharedArrayBuffer(4));
  const body = `
    const free = native.free;
    native.free = (heap) => { workerData[0]++; free(heap); };
    globalThis.kept = [new Heap(), new Heap()];`;
  await once(startWorker(body, frees), "exit");
  assert.equal(frees[0], 2);
});

test("terminating a worker in the middle of a call leaves the process sound", async () => {
  const worker = startWorker(`
    const heap = new Heap();
    heap.setGlobal("holder", heap.alloc(8));
    heap.setProgress(() => parentPort.postMessage("working"));
    for (;;) heap.churn(1e7, 8, 1e7, "holder", "last");`);
  await once(worker, "message");
  assert.equal(await worker.terminate(), 1);
});
