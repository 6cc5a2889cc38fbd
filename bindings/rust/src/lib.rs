//! A simulated heap for teaching garbage collection.
//!
//! [`Heap`] has a typed method for each operation, and runs batches and lab files. [`run`] runs one
//! batch on a fresh heap. The engine is compiled with the crate and linked statically.
//!
//! ```
//! let mut heap = heaplab::Heap::new();
//! let kept = heap.alloc(16)?;
//! let garbage = heap.alloc(16)?;
//! heap.set_global("root", Some(kept))?;
//! assert_eq!(heap.collect()?, [garbage]);
//! # Ok::<(), heaplab::Error>(())
//! ```

mod answers;
mod arguments;
mod error;
mod events;
mod explanations;
mod ffi;
mod handle;
mod heap;
mod labs;
mod object_id;
mod operations;
mod options;
mod progress;

pub use answers::*;
pub use arguments::*;
pub use error::Error;
pub use events::*;
pub use explanations::*;
pub use handle::version;
pub use heap::{Heap, run};
pub use labs::LabLine;
pub use object_id::ObjectId;
pub use options::*;
pub use serde_json::{Value, json};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct Guide;
