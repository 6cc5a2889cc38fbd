export { HeapError, RefusedError, type ErrorCode } from "./errors.js";
export { Heap, run, version } from "./heap.js";
export type * from "./types.js";
