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

/// What a field may hold instead of a reference: a number, a string or a boolean.
///
/// NaN, an infinity, and JSON of any other kind give [`Error::InvalidValue`](crate::Error).
pub trait FieldValue: Serialize {}

macro_rules! field_values {
    ($($type:ty),*) => { $(impl FieldValue for $type {})* };
}

field_values!(bool, i8, i16, i32, i64, isize, u8, u16, u32, u64, usize, f32, f64);
field_values!(str, String, serde_json::Value);
impl<T: FieldValue + ?Sized> FieldValue for &T {}

/// Which of several equally small cuts to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Near {
    /// The one nearest the object.
    Object,
    /// The one nearest the roots.
    Roots,
}
