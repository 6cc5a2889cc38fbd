// Results keep the engine's snake_case keys, so that they are the same in every language.
import type { TraceEvent } from "./events.js";

/** An object's id, such as `"o1"`. */
export type ObjectId = string;
export type Reference = ObjectId | null;
/** What a field may hold instead of a reference. An integer too large for a number is a bigint. */
export type Value = boolean | number | bigint | string;
export type Generation = "nursery" | "old";
/** `log` records the object in the finalizer log; `revive:NAME` also stores it in that global. */
export type Finalizer = "log" | `revive:${string}`;

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** An operation's name and then its arguments, such as `["alloc", 16]`. */
export type Operation = readonly unknown[];

/** A key left out keeps its value, and null lifts it. */
export interface Quota {
  /** The objects in the heap. */
  objects?: number | null | undefined;
  /** The objects allocated and visited since this quota was last set. */
  work?: number | null | undefined;
  /** The size of one answer. */
  responseBytes?: number | null | undefined;
}

/** Is told how far the running request has got. Throwing cancels it. */
export type ProgressCallback = (done: number, total: number) => void;

export interface Stats {
  objects: number;
  bytes: number;
  collections: number;
  freed: number;
}

export interface GenStats {
  young_objects: number;
  young_bytes: number;
  old_objects: number;
  old_bytes: number;
  minor_collections: number;
  major_collections: number;
  /** The old objects, dead or alive, that point at a young one. */
  remembered: number;
}

export interface ObjectDescription {
  id: ObjectId;
  size: number;
  label: string | null;
  gen: Generation;
  /** Null once the object is old. */
  age: number | null;
  finalizer: Finalizer | null;
  finalized: boolean;
  /** The fields that hold an ordinary reference. */
  fields: Record<string, ObjectId>;
  /** The fields that hold a value, if there are any. */
  values?: Record<string, Value>;
  /** The fields that hold a weak reference, if there are any. */
  weak?: Record<string, ObjectId>;
  /** Each key's value, if the object is the table of any ephemerons. */
  ephemerons?: Record<ObjectId, ObjectId>;
  /** V8's own id, for an imported object. */
  source_id?: number;
}

export interface Amount {
  objects: number;
  bytes: number;
}

export type Root = { global: string } | { frame: number; local: string };

/** Where a reference is held. */
export type Slot = Root | { object: ObjectId; field: string };

/** Where an ephemeron's value is held. */
export type EphemeronSlot = Record<"table" | "key", ObjectId>;

export interface Why {
  reason: "reachable" | "finalizer" | "old" | "held by old" | "garbage";
  root: Root | null;
  /** From each object but the last, a `field` leads on, or the ephemeron of `table` and `key`. */
  path: { object: ObjectId; field?: string; table?: ObjectId; key?: ObjectId }[];
}

export interface Leak {
  object: ObjectId;
  label: string | null;
  retained: Amount;
  pile: Amount;
  why: Why;
}

/** Facts for programs, and the same in words. */
export interface Report {
  text: string;
  [fact: string]: Json;
}

export interface Roots {
  globals: Record<string, ObjectId>;
  /** Each frame's locals, bottom frame first. */
  frames: Record<string, ObjectId>[];
}

export interface OptionHelp {
  name: string;
  type: string;
  /** Null if there is none. */
  default: Json;
  nullable: boolean;
  summary: string;
  /** The range of an integer. */
  least?: number;
  most?: number;
  choices?: string[];
  /** The collectors that take it, if not all do. */
  only_for?: string[];
  /** The keys of each item of a list. */
  items?: OptionHelp[];
}

export interface OperationHelp {
  name: string;
  /** Such as `alloc size [finalizer]`. */
  usage: string;
  parameters: { name: string; kind: string; optional: boolean; choices?: string[] }[];
  options: OptionHelp[];
  result: string;
  summary: string;
}

/** What one operation of a lab did, for a reader. */
export interface LabText {
  line: number;
  /** The operation as text for a reader. */
  source: string;
  /** The result as text for a reader, with names and ranges. */
  shown: string;
  /** Why the operation failed. It is there exactly when it did. */
  hint?: string;
  /** The name given with `as`. */
  name?: string;
  /** The prediction as typed. */
  predicted?: string;
  /** True if the prediction has a `?`. */
  blank?: boolean;
  /** The prediction as JSON. Absent, like `correct`, if it is all blank. */
  expected?: Json;
  correct?: boolean;
  /** The narrated events, if the run asked for `steps`. */
  steps?: (TraceEvent & Report)[];
}

/** What one operation of a lab did. */
export interface LabLine extends LabText {
  /** The operation as JSON, with ids for names. */
  operation: Json;
  result: Json;
}

/** An object whose keys the manual lists. */
export type Facts = Record<string, Json>;

export type HeapEvent = Facts & { event: string };
