import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { Heap, HeapError } from "heaplab";

export const root = fileURLToPath(new URL("../../..", import.meta.url));

export function read(...path) {
  return readFileSync(join(root, ...path), "utf8");
}

export function heapFor(context) {
  const heap = new Heap();
  context.after(() => heap.close());
  return heap;
}

export function camelCase(name) {
  return name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
}

/** Runs an operation through its method, and gives what a batch would. */
export function throughMethod(heap, [name, ...parameters]) {
  try {
    const result = heap[camelCase(name)](...parameters);
    return result === undefined ? true : result;
  } catch (error) {
    if (!(error instanceof HeapError)) throw error;
    return `error: ${error.code}`;
  }
}
