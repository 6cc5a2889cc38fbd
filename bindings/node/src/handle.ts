// Owns one C handle: its lifetime, its progress callback and every call on it.
import { isMainThread } from "node:worker_threads";

import { decodeAnswer, decodeResult } from "./decode.js";
import { encodeCall, encodeWord } from "./encode.js";
import { HeapError } from "./errors.js";
import { native, registerReport, type Pointer } from "./native.js";
import { shortRequest, writeShortRequest } from "./short-request.js";
import type { ProgressCallback } from "./types.js";

/** The C handle, in an object of its own so that it can be freed after its Handle is collected. */
interface Allocation {
  pointer: Pointer | null;
}

const allocations = new Set<Allocation>();

function free(allocation: Allocation): void {
  if (allocation.pointer !== null) native.free(allocation.pointer);
  allocation.pointer = null;
  allocations.delete(allocation);
}

const abandoned = new FinalizationRegistry(free);

// Finalizers do not run when a worker ends, and its process goes on.
if (!isMainThread) {
  process.once("exit", () => {
    allocations.forEach(free);
  });
}

function closedError(): HeapError {
  return new HeapError("closed", "the heap is closed");
}

interface WatchedCall {
  handle: Handle;
  /** What the progress callback threw. It is wrapped, because undefined can be thrown too. */
  failure?: { thrown: unknown };
}

/** The running calls that may report progress. A callback may call another heap, so they nest. */
const watchedCalls: WatchedCall[] = [];

/** One C callback serves every heap: koffi can register only so many, and never collects them. */
let sharedReport: Pointer | undefined;

export class Handle {
  readonly #allocation: Allocation = { pointer: native.new() };
  #progress: ProgressCallback | null = null;

  constructor() {
    if (this.closed) throw new HeapError("host out of memory", "there is no memory for a new heap");
    allocations.add(this.#allocation);
    abandoned.register(this, this.#allocation, this);
  }

  get closed(): boolean {
    return this.#allocation.pointer === null;
  }

  close(): void {
    abandoned.unregister(this);
    this.#progress = null;
    free(this.#allocation);
  }

  setProgress(callback: ProgressCallback | null): void {
    const report = callback && (sharedReport ??= registerReport(Handle.#report));
    native.setProgress(this.#pointer(), report, null);
    this.#progress = callback;
  }

  /** Calls a C function that answers JSON. Throws if it refuses. */
  ask<Input extends unknown[]>(
    nativeFunction: (heap: Pointer, ...input: Input) => string,
    ...input: Input
  ): unknown {
    return decodeAnswer(this.#watch(nativeFunction, ...input));
  }

  /** Runs one operation. Throws if it fails. */
  call(...words: [name: string, ...unknown[]]): unknown {
    return decodeResult(this.answer(words), words[0]);
  }

  /** Runs one operation and gives the answer's JSON. `encode` writes any word that is not plain. */
  answer(words: readonly unknown[], encode = encodeWord): string {
    // Inside a progress callback, the running call may still be using the shared buffer.
    if (watchedCalls.length !== 0 || !writeShortRequest(words)) {
      return this.#watch(native.execJson, encodeCall(words, encode));
    }
    return this.#progress === null
      ? native.execJsonAt(this.#pointer(), shortRequest)
      : this.#watch(native.execJsonAt, shortRequest);
  }

  #pointer(): Pointer {
    if (this.#allocation.pointer === null) throw closedError();
    return this.#allocation.pointer;
  }

  /** Calls a C function, and then throws whatever the progress callback threw during it. */
  #watch<Input extends unknown[]>(
    nativeFunction: (heap: Pointer, ...input: Input) => string,
    ...input: Input
  ): string {
    const call: WatchedCall = { handle: this };
    let answer: string;
    watchedCalls.push(call);
    try {
      answer = nativeFunction(this.#pointer(), ...input);
    } finally {
      watchedCalls.pop();
    }
    if (call.failure) throw call.failure.thrown;
    if (this.closed) throw closedError();
    return answer;
  }

  static readonly #report = (
    _user: null,
    done: number | bigint,
    total: number | bigint,
  ): number => {
    const call = watchedCalls.at(-1);
    if (call === undefined) return 0;
    const callback = call.handle.#progress;
    try {
      if (!call.failure) callback?.(Number(done), Number(total));
    } catch (thrown) {
      call.failure = { thrown };
    }
    return call.failure || call.handle.closed ? 1 : 0;
  };
}
