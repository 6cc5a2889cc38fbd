// The C ABI, as compiled to WebAssembly.

import { WASI } from "@bjorn3/browser_wasi_shim";

import type { Entry, Refusal } from "./answers";

type Pointer = number;

interface Exports {
  memory: WebAssembly.Memory;
  malloc(bytes: number): Pointer;
  free(block: Pointer): void;
  heaplab_new(): Pointer;
  heaplab_free(heap: Pointer): void;
  heaplab_exec_json(heap: Pointer, request: Pointer): Pointer;
  heaplab_run_lab(heap: Pointer, text: Pointer, length: number, options: Pointer): Pointer;
  heaplab_import(heap: Pointer, format: Pointer, bytes: Pointer, length: number): Pointer;
  heaplab_set_quota(heap: Pointer, json: Pointer): Pointer;
  report_progress_to_host(heap: Pointer): void;
}

export type Quota = Partial<Record<"objects" | "work" | "response_bytes", number | null>>;

/** These hold for one run of a lab, and no line of the lab can change them. */
export interface RunOptions {
  steps?: number;
  until_line?: number;
  until_collection?: number;
  answer?: "entries" | "results" | "text";
}

/** Returns a function that makes heaps. */
export async function loadEngine(
  module: WebAssembly.Module,
  progress: (share: number) => void,
): Promise<() => Heap> {
  const wasi = new WASI([], [], [], { debug: false });
  const instance = await WebAssembly.instantiate(module, {
    wasi_snapshot_preview1: wasi.wasiImport,
    host: { progress },
  });
  const exports = instance.exports as unknown as Exports;
  wasi.initialize({ exports });
  return () => new Heap(exports);
}

export class Heap {
  readonly #c: Exports;
  readonly #handle: Pointer;

  constructor(exports: Exports) {
    this.#c = exports;
    this.#handle = exports.heaplab_new();
    exports.report_progress_to_host(this.#handle);
  }

  close(): void {
    this.#c.heaplab_free(this.#handle);
  }

  run(operations: unknown[]): unknown[] {
    return this.#send(JSON.stringify(operations), (text) =>
      this.#parse(this.#c.heaplab_exec_json(this.#handle, text)),
    ) as unknown[];
  }

  call(...operation: unknown[]): unknown {
    return this.run([operation])[0];
  }

  runLab(lab: string, options: RunOptions = {}): Entry[] | Refusal {
    return this.#parse(this.#runLab(lab, options)) as Entry[] | Refusal;
  }

  /** Runs a lab for its effect on the heap, without the cost of reading the answer. */
  replay(lab: string, options: RunOptions): void {
    this.#runLab(lab, { ...options, answer: "results" });
  }

  importSnapshot(snapshot: Uint8Array): Partial<Refusal> {
    return this.#send("v8", (format) =>
      this.#send(snapshot, (bytes, length) =>
        this.#parse(this.#c.heaplab_import(this.#handle, format, bytes, length)),
      ),
    ) as Partial<Refusal>;
  }

  setQuota(quota: Quota): void {
    this.#send(JSON.stringify(quota), (text) => this.#c.heaplab_set_quota(this.#handle, text));
  }

  #runLab(lab: string, options: RunOptions): Pointer {
    return this.#send(JSON.stringify(options), (json) =>
      this.#send(lab, (text, length) => this.#c.heaplab_run_lab(this.#handle, text, length, json)),
    );
  }

  // Addresses past 2 GiB arrive as negative numbers, hence each `>>> 0`.
  #send<T>(data: string | Uint8Array, use: (start: Pointer, length: number) => T): T {
    const bytes = typeof data === "string" ? new TextEncoder().encode(data) : data;
    const start = this.#c.malloc(bytes.length + 1) >>> 0;
    if (start === 0) throw new RangeError("out of memory");
    const memory = new Uint8Array(this.#c.memory.buffer, start, bytes.length + 1);
    memory.set(bytes);
    memory[bytes.length] = 0;
    const result = use(start, bytes.length);
    this.#c.free(start);
    return result;
  }

  #parse(answer: Pointer): unknown {
    const bytes = new Uint8Array(this.#c.memory.buffer, answer >>> 0);
    return JSON.parse(new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0))));
  }
}
