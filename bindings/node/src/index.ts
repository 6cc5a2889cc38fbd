export { HeapError, RefusedError, type ErrorCode } from "./errors.js";
export { Heap, run, version } from "./heap.js";
export type * from "./events.js";
export type * from "./options.js";
export type * from "./types.js";
