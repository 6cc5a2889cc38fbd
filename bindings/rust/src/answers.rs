//! What operations answer.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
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
    /// The fields that hold an ordinary reference.
    pub fields: References,
    /// The fields that hold a number, a string or a boolean.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub values: BTreeMap<String, Value>,
    /// The fields that hold a weak reference.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub weak: References,
    /// Each key's value, for the ephemerons whose table it is.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub ephemerons: BTreeMap<ObjectId, ObjectId>,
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
    /// How it is written, such as `alloc size [finalizer]`.
    pub usage: String,
    /// What it takes, in order.
    pub parameters: Vec<Parameter>,
    /// The keys that its options may have.
    pub options: Vec<OptionInfo>,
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
    /// The words that it takes, if it is a choice.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<String>,
}

/// One option of an [`Operation`] or of a lab's run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OptionInfo {
    /// Its key.
    pub name: String,
    /// The type of value that it takes.
    #[serde(rename = "type")]
    pub kind: String,
    /// Its value when left out, or null if it has none.
    pub default: Value,
    /// Whether it takes null.
    pub nullable: bool,
    /// What it means, in one line.
    pub summary: String,
    /// The least integer that it takes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub least: Option<u64>,
    /// The greatest integer that it takes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub most: Option<u64>,
    /// The words that it takes, if it is a choice.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<String>,
    /// The collectors that take it, if not all do.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub only_for: Vec<String>,
    /// The keys of each item, if it is a list of objects.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub items: Vec<OptionInfo>,
}
