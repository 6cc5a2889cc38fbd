//! The steps that a traced heap takes.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{EphemeronSlot, ObjectId, Slot};

/// One step, from [`Heap::typed_events`](crate::Heap::typed_events). `previous` is the object that
/// a slot referred to before a store, weakly or not.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Event {
    Alloc { object: ObjectId, size: u64 },
    Store { slot: Slot, value: Option<ObjectId>, previous: Option<ObjectId> },
    StoreValue { slot: Slot, value: Value, previous: Option<ObjectId> },
    StoreWeak { slot: Slot, value: ObjectId, previous: Option<ObjectId> },
    StoreEphemeron { slot: EphemeronSlot, value: Option<ObjectId>, previous: Option<ObjectId> },
    Barrier { slot: Slot, value: ObjectId },
    PopFrame { frame: u64 },
    Begin { kind: String, cause: String },
    Mark { object: ObjectId, from: Option<MarkedFrom> },
    ClearWeak { slot: Slot, object: ObjectId },
    Candidate { object: ObjectId },
    RemoveEphemeron { slot: EphemeronSlot, value: ObjectId },
    Free { object: ObjectId },
    Finalize { object: ObjectId },
    Age { object: ObjectId, age: u32 },
    Promote { object: ObjectId },
    End { kind: String, cause: String, bytes: u64, visited: u64 },
    Dropped { count: u64 },
}

/// What led the marker to an object.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum MarkedFrom {
    /// A variable or a field.
    Slot(Slot),
    /// An ephemeron whose table and key are both marked.
    Ephemeron(EphemeronSlot),
}
