// The functions of heaplab.h.
import koffi, { type LibraryHandle } from "koffi";

import { buildOnce, libraryPath } from "./build.js";

export type Pointer = bigint;

function loadLibrary(): LibraryHandle {
  try {
    return koffi.load(libraryPath);
  } catch {
    // The package was packed on another kind of machine, or against a newer C library.
    console.error("heaplab: building the library for this machine, which happens only once");
    buildOnce();
    return koffi.load(libraryPath);
  }
}

const library = loadLibrary();

interface Functions {
  new: () => Pointer | null;
  free: (heap: Pointer) => void;
  version: () => string;
  execJson: (heap: Pointer, request: Uint8Array | string) => string;
  execJsonAt: (heap: Pointer, request: Pointer) => string;
  runLab: (heap: Pointer, text: Uint8Array, length: number, options: string | null) => string;
  import: (heap: Pointer, format: string, bytes: Uint8Array, length: number) => string;
  setQuota: (heap: Pointer, json: string) => string;
  setProgress: (heap: Pointer, report: Pointer | null, user: null) => void;
}

export const native: Functions = {
  new: library.func("void *heaplab_new()"),
  free: library.func("void heaplab_free(void *)"),
  version: library.func("const char *heaplab_version()"),
  execJson: library.func("const char *heaplab_exec_json(void *, const char *)"),
  execJsonAt: library.func("const char *heaplab_exec_json(void *, const void *)"),
  runLab: library.func("const char *heaplab_run_lab(void *, const void *, size_t, const char *)"),
  import: library.func("const char *heaplab_import(void *, const char *, const void *, size_t)"),
  setQuota: library.func("const char *heaplab_set_quota(void *, const char *)"),
  setProgress: library.func("void heaplab_set_progress(void *, void *, void *)"),
};

export type Report = (user: null, done: number | bigint, total: number | bigint) => number;

/** Gives a C function pointer that lasts as long as the thread. */
export function registerReport(report: Report): Pointer {
  const type = koffi.proto("int", ["void *", "uint64_t", "uint64_t"]);
  return koffi.register(report, koffi.pointer(type));
}

export function addressOf(buffer: ArrayBuffer): Pointer {
  return koffi.address(buffer);
}
