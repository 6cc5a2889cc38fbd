// Results keep the engine's snake_case keys, so that they are the same in every language.

/** An object's id, such as `"o1"`. */
export type ObjectId = string;
export type Reference = ObjectId | null;
export type Generation = "nursery" | "old";
/** `log` records the object in the finalizer log; `revive:NAME` also stores it in that global. */
export type Finalizer = "log" | `revive:${string}`;

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** An operation's name and then its arguments, such as `["alloc", 16]`. */
export type Operation = readonly unknown[];

export interface Settings {
  /** The age, from 1 to 15, at which a minor collection promotes a survivor. */
  promote_age?: number | undefined;
  /** The allocations between automatic major collections, or null for none. */
  collect_every?: number | null | undefined;
}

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
  fields: Record<string, ObjectId>;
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

export interface Why {
  reason: "reachable" | "finalizer" | "old" | "held by old" | "garbage";
  root: Root | null;
  path: { object: ObjectId; field?: string }[];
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

export interface OperationHelp {
  name: string;
  parameters: { name: string; kind: string; optional: boolean }[];
  result: string;
  summary: string;
}

/** What one operation of a lab did. */
export interface LabLine {
  line: number;
  /** The operation as JSON, with ids for names. */
  operation: Json;
  result: Json;
  /** The operation as text for a reader. */
  source: string;
  /** The result as text for a reader, with names and ranges. */
  shown: string;
  /** The name given with `as`. */
  name?: string;
  /** The prediction as typed. */
  predicted?: string;
  /** True if the prediction has a `?`. */
  blank?: boolean;
  /** The prediction as JSON. Absent, like `correct`, if it is all blank. */
  expected?: Json;
  correct?: boolean;
  /** The narrated events, if `record` asked for steps. */
  steps?: (HeapEvent & Report)[];
}

/** An object whose keys the manual lists. */
export type Facts = Record<string, Json>;

export type HeapEvent = Facts & { event: string };
