import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Heap, RefusedError } from "heaplab";

test("a snapshot is imported, and anything else is refused", () => {
  const heap = new Heap();
  assert.throws(() => heap.importSnapshot(Buffer.from("[]")), RefusedError);
  const file = new URL("../../../tests/explain/tiny-snapshot.json", import.meta.url);
  assert.deepEqual(heap.importSnapshot(readFileSync(file)), { objects: 8, bytes: 280 });
  assert.match(heap.explain().text, /No leak found/);
});
