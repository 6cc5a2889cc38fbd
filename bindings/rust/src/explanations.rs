//! What the explainer answers.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::ObjectId;

/// Some objects and their total size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Amount {
    /// How many.
    pub objects: u64,
    /// Their bytes.
    pub bytes: u64,
}

/// A variable or a field that holds a reference.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
#[allow(missing_docs)]
pub enum Slot {
    Global { global: String },
    Local { frame: u64, local: String },
    Field { object: ObjectId, field: String },
}

/// Where an ephemeron's value is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EphemeronSlot {
    /// The object that has the pair.
    pub table: ObjectId,
    /// The pair's key.
    pub key: ObjectId,
}

/// Why an object is still in the heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reason {
    /// A root reaches it.
    Reachable,
    /// It, or something that reaches it, has a finalizer yet to run.
    Finalizer,
    /// It is old garbage.
    Old,
    /// It is young garbage that a dead old object reaches.
    #[serde(rename = "held by old")]
    HeldByOld,
    /// The next collection frees it.
    Garbage,
}

/// An object on a path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PathStep {
    /// The object.
    pub object: ObjectId,
    /// The field that leads on, unless this is the last step or is in [`Why::ephemerons`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub field: Option<String>,
}

/// The answer of [`Heap::why`](crate::Heap::why).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "WhyJson", into = "WhyJson")]
#[non_exhaustive]
pub struct Why {
    /// The first reason that applies.
    pub reason: Reason,
    /// The variable at the start of the path, if the object is reachable.
    pub root: Option<Slot>,
    /// The shortest path, ending with the object.
    pub path: Vec<PathStep>,
    /// The ephemeron that leads on from a step, by the step's index in `path`.
    pub ephemerons: BTreeMap<usize, EphemeronSlot>,
}

/// A [`Why`] as the engine writes it, with each ephemeron in its step.
#[derive(Serialize, Deserialize)]
struct WhyJson {
    reason: Reason,
    root: Option<Slot>,
    path: Vec<StepJson>,
}

#[derive(Serialize, Deserialize)]
struct StepJson {
    #[serde(flatten)]
    step: PathStep,
    #[serde(flatten)]
    ephemeron: Option<EphemeronSlot>,
}

impl From<WhyJson> for Why {
    fn from(WhyJson { reason, root, path }: WhyJson) -> Self {
        let ephemerons =
            path.iter().enumerate().filter_map(|(at, each)| Some((at, each.ephemeron?))).collect();
        Self { reason, root, path: path.into_iter().map(|each| each.step).collect(), ephemerons }
    }
}

impl From<Why> for WhyJson {
    fn from(Why { reason, root, path, ephemerons }: Why) -> Self {
        let with_ephemeron =
            |(at, step)| StepJson { step, ephemeron: ephemerons.get(&at).copied() };
        Self { reason, root, path: path.into_iter().enumerate().map(with_ephemeron).collect() }
    }
}

/// A place where memory piles up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Leak {
    /// Where it accumulates.
    pub object: ObjectId,
    /// That object's type name.
    pub label: Option<String>,
    /// What only that object holds.
    pub retained: Amount,
    /// The like objects that pile up, with the bytes that they hold.
    pub pile: Amount,
    /// Why it is alive.
    pub why: Why,
}

/// Facts for programs, and the same in words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    /// The words.
    pub text: String,
    /// The facts, as the manual describes them.
    #[serde(flatten)]
    pub facts: Map<String, Value>,
}
