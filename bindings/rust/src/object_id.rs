//! Object ids, which are text such as `o7` in JSON and numbers in Rust.

use std::fmt;
use std::num::NonZeroU64;
use std::str::{self, FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::Error;

/// An object's id, which displays and serializes as `o1`, `o2`, ... Ids sort in allocation order.
///
/// An id is not a root, and does not know which heap gave it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId(NonZeroU64);

impl ObjectId {
    /// The id with this number, or `None` for 0.
    pub fn new(number: u64) -> Option<Self> {
        NonZeroU64::new(number).map(Self)
    }

    /// The number after the `o`.
    pub fn number(self) -> u64 {
        self.0.get()
    }

    /// Spells the id on the stack. With `format_args!`, `set_field` would take a fifth longer.
    #[inline]
    fn with_text<T>(self, consume: impl FnOnce(&str) -> T) -> T {
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(self.number()).as_bytes();
        let mut text = [b'o'; "o18446744073709551615".len()];
        text[1..=digits.len()].copy_from_slice(digits);
        consume(str::from_utf8(&text[..=digits.len()]).expect("digits are ASCII"))
    }
}

impl FromStr for ObjectId {
    type Err = Error;

    /// Takes only an id's exact text, so that `o01` never turns into `o1`.
    #[inline]
    fn from_str(text: &str) -> Result<Self, Error> {
        text.strip_prefix('o')
            .filter(|digits| !digits.starts_with(['0', '+']))
            .and_then(|digits| digits.parse().ok())
            .map(Self)
            .ok_or(Error::UnknownObject)
    }
}

impl fmt::Display for ObjectId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.with_text(|text| formatter.pad(text))
    }
}

impl fmt::Debug for ObjectId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl Serialize for ObjectId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.with_text(|text| serializer.serialize_str(text))
    }
}

impl<'de> Deserialize<'de> for ObjectId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(IdVisitor)
    }
}

struct IdVisitor;

impl de::Visitor<'_> for IdVisitor {
    type Value = ObjectId;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object id such as \"o1\"")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<ObjectId, E> {
        text.parse().map_err(|_| E::invalid_value(de::Unexpected::Str(text), &self))
    }
}
