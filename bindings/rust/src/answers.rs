//! What operations and labs answer.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use crate::ObjectId;

/// Fields or variables, by name. Those that hold null are left out.
pub type References = BTreeMap<String, ObjectId>;

/// Where an object lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Generation {
    /// Young: any collection may free it.
    Nursery,
    /// Promoted: only a major collection frees it.
    Old,
}

/// The totals that [`Heap::stats`](crate::Heap::stats) gives.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stats {
    /// Objects in the heap, garbage included.
    pub objects: u64,
    /// Their total size.
    pub bytes: u64,
    /// Collections so far, triggered ones included.
    pub collections: u64,
    /// Objects freed so far.
    pub freed: u64,
}

/// The totals that [`Heap::gen_stats`](crate::Heap::gen_stats) gives.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GenStats {
    /// Objects in the nursery.
    pub young_objects: u64,
    /// Their total size.
    pub young_bytes: u64,
    /// Objects in the old generation.
    pub old_objects: u64,
    /// Their total size.
    pub old_bytes: u64,
    /// Minor collections so far.
    pub minor_collections: u64,
    /// Major collections so far.
    pub major_collections: u64,
    /// Old objects, dead or alive, that point at a young object now.
    pub remembered: u64,
}

/// One object, as [`Heap::inspect`](crate::Heap::inspect) describes it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Object {
    /// Its id.
    pub id: ObjectId,
    /// Its size in bytes.
    pub size: u64,
    /// Its type name.
    pub label: Option<String>,
    /// Where it lives.
    #[serde(rename = "gen")]
    pub generation: Generation,
    /// The minor collections it has survived, or `None` once it is old.
    pub age: Option<u32>,
    /// `log` or `revive:NAME`. It stays after it has run.
    pub finalizer: Option<String>,
    /// Whether the finalizer has run.
    pub finalized: bool,
    /// What it points at.
    pub fields: References,
    /// V8's own id, if it was imported.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source_id: Option<u64>,
}

/// The variables that [`Heap::roots`](crate::Heap::roots) lists.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Roots {
    /// The globals.
    pub globals: References,
    /// Each frame's locals, bottom frame first.
    pub frames: Vec<References>,
}

/// One row of [`Heap::help`](crate::Heap::help).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Operation {
    /// Its name in requests and labs.
    pub name: String,
    /// What it takes, in order.
    pub parameters: Vec<Parameter>,
    /// The kind of result that it gives.
    pub result: String,
    /// What it does, in one line.
    pub summary: String,
}

/// One parameter of an [`Operation`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Parameter {
    /// Its name.
    pub name: String,
    /// The kind of value that it takes.
    pub kind: String,
    /// Whether it may be left out.
    pub optional: bool,
}

/// One operation of a lab, with its result and the verdict on its prediction.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LabLine {
    /// The line number, from 1.
    pub line: usize,
    /// The operation as JSON, with ids in place of names.
    pub operation: Value,
    /// Its result, or `"error: CODE"`.
    pub result: Value,
    /// The operation as text for a reader.
    pub source: String,
    /// The result as text for a reader, with names and ranges.
    pub shown: String,
    /// The name given with `as`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The prediction as typed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub predicted: Option<String>,
    /// Whether the prediction has a `?`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub blank: bool,
    /// The prediction as JSON, unless there is none or it is all blank.
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub expected: Option<Value>,
    /// Whether the prediction was right, unless there is none or it is all blank.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub correct: Option<bool>,
    /// The narrated events, if [`Heap::record`](crate::Heap::record) asked for steps.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<crate::Report>,
}

/// Keeps a prediction of null apart from no prediction.
fn present<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Value>, D::Error> {
    Value::deserialize(deserializer).map(Some)
}
