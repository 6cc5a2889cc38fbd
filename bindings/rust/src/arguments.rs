//! Arguments that are more than a number, a name or an id. The engine checks their values.

use serde::{Serialize, Serializer};

/// What runs, once, when a collection first finds an object unreachable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finalizer<'a> {
    /// Only records the object in the finalizer log.
    Log,
    /// Also stores the object in the global of this name.
    Revive(&'a str),
}

impl Serialize for Finalizer<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Log => serializer.serialize_str("log"),
            Self::Revive(global) => serializer.collect_str(&format_args!("revive:{global}")),
        }
    }
}

/// Declares a builder for a JSON object that holds only the keys that were set.
macro_rules! options {
    ($(#[$doc:meta])* $name:ident { $($(#[$key_doc:meta])* $key:ident: $type:ty,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
        #[must_use]
        pub struct $name {
            $(#[serde(skip_serializing_if = "Option::is_none")] $key: Option<$type>,)*
        }

        impl $name {
            /// Starts with no key set.
            pub fn new() -> Self {
                Self::default()
            }

            $(
                $(#[$key_doc])*
                pub fn $key(mut self, $key: $type) -> Self {
                    self.$key = Some($key);
                    self
                }
            )*
        }
    };
}

options! {
    /// Changes for [`Heap::configure`](crate::Heap::configure). A key left out keeps its value.
    Settings {
        /// The minor collections that an object survives to become old: 1 to 15, at first 2.
        promote_age: u32,
        /// Runs a major collection after this many allocations, or never, as at first.
        collect_every: Option<u64>,
    }
}

options! {
    /// Changes for [`Heap::set_quota`](crate::Heap::set_quota). A key left out keeps its value, and
    /// `None` lifts it.
    Quota {
        /// Caps the objects in the heap.
        objects: Option<u64>,
        /// Caps the objects allocated and visited from now on.
        work: Option<u64>,
        /// Caps the size of one answer.
        response_bytes: Option<u64>,
    }
}

/// Which of several equally small cuts to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Near {
    /// The one nearest the object.
    Object,
    /// The one nearest the roots.
    Roots,
}

options! {
    /// What [`Heap::explain`](crate::Heap::explain) reports on.
    ExplainOptions {
        /// One object, by its id or a lab's name for it, instead of the whole heap.
        object: String,
        /// How many suspects to describe.
        suspects: u32,
    }
}

options! {
    /// What [`Heap::record`](crate::Heap::record) notes besides stores.
    RecordOptions {
        /// The id or name of an object whose end is to be noted.
        watch: String,
        /// Narrate each line of a lab, with up to this many like steps in a row.
        steps: u32,
        /// Have labs stop after this line.
        until_line: u64,
        /// Interrupt that line as this collection of it, counted from 1, starts.
        until_collection: u64,
    }
}
