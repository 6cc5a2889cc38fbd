// The steps that a traced heap takes.
import type { EphemeronSlot, HeapEvent, ObjectId, Reference, Slot, Value } from "./types.js";

interface Collection {
  kind: "minor" | "major";
  cause: "explicit" | "pressure" | "rate";
}

/** Test `event` to learn the other keys. Later versions may add kinds, so skip unknown ones. */
export type TraceEvent = HeapEvent &
  (
    | { event: "alloc"; object: ObjectId; size: number }
    | { event: "store" | "store_weak"; slot: Slot; value: Reference; previous: Reference }
    | { event: "store_value"; slot: Slot; value: Exclude<Value, bigint>; previous: Reference }
    | { event: "store_ephemeron"; slot: EphemeronSlot; value: Reference; previous: Reference }
    | { event: "barrier"; slot: Slot; value: ObjectId }
    | { event: "pop_frame"; frame: number }
    | ({ event: "begin" } & Collection)
    | { event: "mark"; object: ObjectId; from: Slot | EphemeronSlot | null }
    | { event: "clear_weak"; slot: Slot; object: ObjectId }
    | { event: "remove_ephemeron"; slot: EphemeronSlot; value: ObjectId }
    | { event: "candidate" | "free" | "finalize" | "promote"; object: ObjectId }
    | { event: "age"; object: ObjectId; age: number }
    | ({ event: "end"; bytes: number; visited: number } & Collection)
    | { event: "dropped" | "folded"; count: number }
  );
