/// <reference lib="esnext.disposable" preserve="true" />
import { encodeBatch } from "./batch.js";
import { encodeLab, encodeQuota, encodeRunOptions, viewBytes } from "./encode.js";
import type { TraceEvent } from "./events.js";
import { Handle } from "./handle.js";
import { native } from "./native.js";
import type {
  CheckOptions,
  CompareOptions,
  DrawOptions,
  ExplainOptions,
  GradeOptions,
  PlotOptions,
  QuizOptions,
  RecordOptions,
  RunOptions,
  Settings,
  SimulateOptions,
} from "./options.js";
import type {
  Amount,
  Facts,
  Finalizer,
  Generation,
  GenStats,
  Json,
  LabLine,
  LabText,
  Leak,
  ObjectDescription,
  ObjectId,
  Operation,
  OperationHelp,
  OptionHelp,
  ProgressCallback,
  Quota,
  Reference,
  Report,
  Roots,
  Slot,
  Stats,
  Value,
  Why,
} from "./types.js";
import { getValue, inspect, setValue } from "./values.js";

type Lab = string | Uint8Array | ArrayBuffer;

/** The version of the library. */
export const version = native.version();

/** Runs operations on a fresh heap, and gives one result each. A failure is an `error: ` string. */
export function run(operations: readonly Operation[]): Json[] {
  const heap = new Heap();
  try {
    return heap.run(operations);
  } finally {
    heap.close();
  }
}

/** A simulated heap. The method of an operation that fails throws a `HeapError`. */
export class Heap {
  readonly #handle = new Handle();

  /** Runs a batch, and gives one result each. A failure is an `error: ` string. */
  run(operations: readonly Operation[]): Json[] {
    return this.#handle.ask(native.execJson, encodeBatch(operations)) as Json[];
  }

  /**
   * Runs the contents of a lab file. Throws a `RefusedError`, and runs nothing, if a line cannot be
   * read or an option is wrong.
   */
  runLab(lab: Lab, options?: RunOptions & { answer?: "entries" | undefined }): LabLine[];
  runLab(lab: Lab, options: RunOptions & { answer: "text" }): LabText[];
  runLab(lab: Lab, options: RunOptions & { answer: "results" }): Json[];
  runLab(lab: Lab, options?: RunOptions): LabText[] | Json[];
  runLab(lab: Lab, options?: RunOptions): unknown {
    const bytes = encodeLab(lab);
    return this.#handle.ask(native.runLab, bytes, bytes.length, encodeRunOptions(options));
  }

  /** Caps what operations may use. Past a quota they fail with `too large`. */
  setQuota(quota: Quota): void {
    this.#handle.ask(native.setQuota, encodeQuota(quota));
  }

  /**
   * Has `callback` called during long work, or stops that with null. If it throws, the request is
   * cancelled and the call that was running throws the same value.
   */
  setProgress(callback: ProgressCallback | null): void {
    if (callback !== null && typeof callback !== "function") {
      throw new TypeError("the progress callback must be a function or null");
    }
    this.#handle.setProgress(callback);
  }

  /** Whether the heap has been closed. */
  get closed(): boolean {
    return this.#handle.closed;
  }

  /** Frees the heap now rather than when it is collected. Closing it again does nothing. */
  close(): void {
    this.#handle.close();
  }

  /** Closes the heap at the end of a `using` block. */
  [Symbol.dispose](): void {
    this.close();
  }

  /** Allocates an object of `size` bytes, collecting first if the limit demands it. */
  alloc(size: number, finalizer?: Finalizer | null): ObjectId {
    return this.#handle.call("alloc", size, finalizer) as ObjectId;
  }

  /** Allocates `n` objects linked by their `next` fields, and gives the first. */
  chain(n: number, size: number): ObjectId {
    return this.#handle.call("chain", n, size) as ObjectId;
  }

  /**
   * Allocates `n` objects, storing every `keep`-th in `field` of the object in the global `holder`.
   * Gives the last one stored.
   */
  churn(n: number, size: number, keep: number, holder: string, field: string): Reference {
    return this.#handle.call("churn", n, size, keep, holder, field) as Reference;
  }

  /** Stores a reference, or null, in a field. */
  setField(object: ObjectId, field: string, value: Reference): void {
    this.#handle.call("set_field", object, field, value);
  }

  /** Reads a field's reference, weak or not. A field that holds none gives null. */
  getField(object: ObjectId, field: string): Reference {
    return this.#handle.call("get_field", object, field) as Reference;
  }

  /** Stores what one field holds in another. */
  copyField(src: ObjectId, srcField: string, dst: ObjectId, dstField: string): void {
    this.#handle.call("copy_field", src, srcField, dst, dstField);
  }

  /** Exchanges what two fields hold. */
  swapFields(a: ObjectId, aField: string, b: ObjectId, bField: string): void {
    this.#handle.call("swap_fields", a, aField, b, bField);
  }

  /** Stores a number, a string or a boolean in a field. */
  setValue(object: ObjectId, field: string, value: Value): void {
    setValue(this.#handle, object, field, value);
  }

  /** Reads a field's value. A field that holds none gives null. */
  getValue(object: ObjectId, field: string): Value | null {
    return getValue(this.#handle, object, field);
  }

  /** Stores a reference that does not keep `target` alive, or null, in a field. */
  setWeak(object: ObjectId, field: string, target: Reference): void {
    this.#handle.call("set_weak", object, field, target);
  }

  /** Keeps `value` alive for as long as both `table` and `key` are. Null removes the pair. */
  setEphemeron(table: ObjectId, key: ObjectId, value: Reference): void {
    this.#handle.call("set_ephemeron", table, key, value);
  }

  /** Reads the value that a table pairs with a key. */
  getEphemeron(table: ObjectId, key: ObjectId): Reference {
    return this.#handle.call("get_ephemeron", table, key) as Reference;
  }

  /** Stores a reference, or null, in a global variable. */
  setGlobal(name: string, value: Reference): void {
    this.#handle.call("set_global", name, value);
  }

  /** Reads a global variable. */
  getGlobal(name: string): Reference {
    return this.#handle.call("get_global", name) as Reference;
  }

  /** Pushes an empty stack frame, and gives the depth afterwards. */
  pushFrame(): number {
    return this.#handle.call("push_frame") as number;
  }

  /** Drops the top frame with its locals, and gives the depth afterwards. */
  popFrame(): number {
    return this.#handle.call("pop_frame") as number;
  }

  /** Stores a reference, or null, in a local of the top frame. */
  setLocal(name: string, value: Reference): void {
    this.#handle.call("set_local", name, value);
  }

  /** Reads a local of the top frame. */
  getLocal(name: string): Reference {
    return this.#handle.call("get_local", name) as Reference;
  }

  /** Caps the bytes in use, or lifts the cap with null. */
  limit(bytes: number | null): void {
    this.#handle.call("limit", bytes);
  }

  /** Runs a major collection, and gives the ids it freed. */
  collect(): ObjectId[] {
    return this.#handle.call("collect") as ObjectId[];
  }

  /** Runs a minor collection, and gives the ids it freed. */
  minor(): ObjectId[] {
    return this.#handle.call("minor") as ObjectId[];
  }

  /** Lists every object in the heap, garbage included. */
  live(): ObjectId[] {
    return this.#handle.call("live") as ObjectId[];
  }

  /** Counts objects, bytes, collections and objects freed. */
  stats(): Stats {
    return this.#handle.call("stats") as Stats;
  }

  /** Counts objects, bytes and collections by generation. */
  genStats(): GenStats {
    return this.#handle.call("gen_stats") as GenStats;
  }

  /** Lists the objects whose finalizers have run, in the order they ran. */
  finalizerLog(): ObjectId[] {
    return this.#handle.call("finalizer_log") as ObjectId[];
  }

  /** Tells whether an object is in the nursery or old. */
  gen(object: ObjectId): Generation {
    return this.#handle.call("gen", object) as Generation;
  }

  /** Changes the settings given. If one is invalid, none is applied. */
  configure(settings: Settings): void {
    this.#handle.call("configure", settings);
  }

  /** Gives an object a type name for pictures and reports, or removes it with null. */
  label(object: ObjectId, text: string | null): void {
    this.#handle.call("label", object, text);
  }

  /** Describes one object and its fields. */
  inspect(object: ObjectId): ObjectDescription {
    return inspect(this.#handle, object);
  }

  /** Lists the globals and every frame's locals. */
  roots(): Roots {
    return this.#handle.call("roots") as Roots;
  }

  /** Lists the operations, or for "run" the options of `runLab`. */
  help(): OperationHelp[];
  help(topic: "run"): OptionHelp[];
  help(topic?: "run"): unknown {
    return this.#handle.call("help", topic);
  }

  /** Loads a `.heapsnapshot` into a fresh heap. "v8-earlier" then takes one to compare with. */
  importSnapshot(snapshot: Uint8Array | ArrayBuffer, format: "v8" | "v8-earlier" = "v8"): Amount {
    const bytes = viewBytes(snapshot);
    // toLowerCase throws for a number, which koffi would take for an address.
    return this.#handle.ask(native.import, format.toLowerCase(), bytes, bytes.length) as Amount;
  }

  /** Tells why an object is still in the heap, with the shortest path. */
  why(object: ObjectId): Why {
    return this.#handle.call("why", object) as Why;
  }

  /** Counts what is reachable only through an object, itself included. */
  retained(object: ObjectId): Amount {
    return this.#handle.call("retained", object) as Amount;
  }

  /** Lists the fewest references to clear to make an object unreachable. */
  cut(object: ObjectId, near?: "object" | "roots"): Slot[] {
    return this.#handle.call("cut", object, near) as Slot[];
  }

  /** Lists up to `k` places where memory piles up, largest first. */
  leaks(k: number): Leak[] {
    return this.#handle.call("leaks", k) as Leak[];
  }

  /** Reports on the heap, or on one object. */
  explain(options?: ExplainOptions): Report {
    return this.#handle.call("explain", options) as Report;
  }

  /** Notes what labs do, so that reports can cite lines. `watch` follows one object's end. */
  record(on: boolean, options?: RecordOptions): void {
    this.#handle.call("record", on, options);
  }

  /** Starts or stops noting every step that the heap takes. */
  trace(on: boolean): void {
    this.#handle.call("trace", on);
  }

  /** Lists the steps traced since the last time, and forgets them. */
  events(): TraceEvent[] {
    return this.#handle.call("events") as TraceEvent[];
  }

  /** As `events`, with a sentence for each. */
  narrate(): (TraceEvent & Report)[] {
    return this.#handle.call("narrate") as (TraceEvent & Report)[];
  }

  /** Shows what a textbook collector would do to the heap as it is. */
  simulate(collector: string, options?: SimulateOptions): Facts {
    return this.#handle.call("simulate", collector, options) as Facts;
  }

  /** Sets every collector side by side on the heap as it is. */
  compare(options?: CompareOptions): Facts {
    return this.#handle.call("compare", options) as Facts;
  }

  /** Draws the heap. `dot` is the picture in Graphviz's language. */
  draw(options?: DrawOptions): Facts & { dot: string } {
    return this.#handle.call("draw", options) as Facts & { dot: string };
  }

  /** Charts memory over time since `record` was turned on. */
  plot(options?: PlotOptions): Facts {
    return this.#handle.call("plot", options) as Facts;
  }

  /** Writes a worksheet and its key, or with no topic lists the topics. */
  quiz(options: QuizOptions & { topic: string }): Facts & { sheet: string; key: string };
  quiz(options?: QuizOptions): Facts;
  quiz(options?: QuizOptions): Facts {
    return this.#handle.call("quiz", options) as Facts;
  }

  /** Marks `submissions`, each against its own predictions or against a `handout`. */
  check(options: CheckOptions): Facts & Report {
    return this.#handle.call("check", options) as Facts & Report;
  }

  /** Starts testing a student's collector, or goes on with the `output` that it gave. */
  grade(options?: GradeOptions): Facts {
    return this.#handle.call("grade", options) as Facts;
  }
}
