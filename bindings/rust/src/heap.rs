//! The heap: requests, batches, quotas and progress. More methods are in `operations` and `labs`.

use std::ffi::CStr;
use std::fmt;
use std::ops::ControlFlow;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::ERROR_PREFIX;
use crate::handle::Handle;
use crate::progress::Reporter;
use crate::{Amount, Error, Quota};

/// Enough for typed calls, without holding on to the memory of a large batch.
const KEPT_REQUEST_BYTES: usize = 4096;

/// Runs a list of operations on a fresh heap, as [`Heap::run`] does.
pub fn run(operations: impl Serialize) -> Result<Vec<Value>, Error> {
    Heap::new().run(operations)
}

/// A simulated heap, freed on drop. It may move between threads.
pub struct Heap {
    handle: Handle,
    request: Vec<u8>,
}

impl Heap {
    /// Makes an empty heap.
    ///
    /// # Panics
    ///
    /// If the machine has no memory for one.
    pub fn new() -> Self {
        let handle = Handle::new().expect("the machine has no memory for a new heap");
        Self { handle, request: Vec::with_capacity(KEPT_REQUEST_BYTES) }
    }

    /// Runs a JSON array of operations and gives the JSON array of their results.
    ///
    /// An operation that fails has `"error: CODE"` as its result. `Err` means that the request was
    /// refused and nothing ran.
    pub fn exec_json(&mut self, request: &str) -> Result<&str, Error> {
        self.request.clear();
        self.request.reserve(request.len() + 1);
        self.request.extend_from_slice(request.as_bytes());
        let answer = self.send(Handle::exec_json)?;
        if answer.starts_with('[') {
            return Ok(answer);
        }
        Err(Error::from_refusal(answer).unwrap_or_else(|| Error::decoding(answer)))
    }

    /// Runs anything that serializes as a list of operations, and gives one result each.
    ///
    /// Failures are reported as by [`exec_json`](Self::exec_json).
    pub fn run(&mut self, operations: impl Serialize) -> Result<Vec<Value>, Error> {
        self.ask(operations, Handle::exec_json)
    }

    /// Loads a V8 `.heapsnapshot` into a fresh heap.
    pub fn import_snapshot(&mut self, snapshot: impl AsRef<[u8]>) -> Result<Amount, Error> {
        decode(self.handle.import(c"v8", snapshot.as_ref())?)
    }

    /// Takes an earlier snapshot of the same process, so that reports cover only what is new.
    pub fn compare_with_earlier(&mut self, snapshot: impl AsRef<[u8]>) -> Result<Amount, Error> {
        decode(self.handle.import(c"v8-earlier", snapshot.as_ref())?)
    }

    /// Caps what operations may use. Past a quota they fail with [`Error::TooLarge`].
    pub fn set_quota(&mut self, quota: Quota) -> Result<(), Error> {
        self.ask::<bool>(quota, Handle::set_quota).map(drop)
    }

    /// Has `report(done, total)` called often during long work, on the calling thread.
    ///
    /// [`ControlFlow::Break`] cancels the request with [`Error::Interrupted`]. A panic cancels it
    /// too, and continues once the engine has returned; the heap stays usable.
    pub fn set_progress(
        &mut self,
        report: impl FnMut(u64, u64) -> ControlFlow<()> + Send + 'static,
    ) {
        self.handle.set_progress(Some(Reporter::new(report)));
    }

    /// Stops reporting progress, and drops the closure.
    pub fn clear_progress(&mut self) {
        self.handle.set_progress(None);
    }

    /// Runs one operation, given as a tuple of its name and arguments.
    pub(crate) fn call<T: DeserializeOwned>(
        &mut self,
        operation: impl Serialize,
    ) -> Result<T, Error> {
        self.encode([operation])?;
        let answer = self.send(Handle::exec_json)?;
        // Checked before decoding, because some result types would accept a failure's string.
        if answer.starts_with(r#"["error: "#) {
            let [result]: [&str; 1] = decode(answer)?;
            return Err(Error::from_code(&result[ERROR_PREFIX.len()..]));
        }
        decode(answer).map(|[result]: [T; 1]| result)
    }

    /// Passes `json` to a C function, and decodes its answer.
    pub(crate) fn ask<T: DeserializeOwned>(
        &mut self,
        json: impl Serialize,
        function: impl for<'a> FnOnce(&'a mut Handle, &CStr) -> Result<&'a str, Error>,
    ) -> Result<T, Error> {
        self.encode(json)?;
        decode(self.send(function)?)
    }

    fn encode(&mut self, request: impl Serialize) -> Result<(), Error> {
        self.request.clear();
        serde_json::to_writer(&mut self.request, &request)
            .map_err(|cause| Error::Encoding(cause.to_string()))
    }

    #[inline]
    fn send<'a>(
        &'a mut self,
        function: impl FnOnce(&'a mut Handle, &CStr) -> Result<&'a str, Error>,
    ) -> Result<&'a str, Error> {
        self.request.push(0);
        let answer = match CStr::from_bytes_until_nul(&self.request).expect("it ends in NUL") {
            text if text.count_bytes() + 1 == self.request.len() => {
                function(&mut self.handle, text)
            }
            cut_short => Err(Error::InteriorNul { offset: cut_short.count_bytes() }),
        };
        self.request.clear();
        self.request.shrink_to(KEPT_REQUEST_BYTES);
        answer
    }
}

/// An answer that is not the `T` expected is a refusal.
fn decode<'a, T: Deserialize<'a>>(answer: &'a str) -> Result<T, Error> {
    serde_json::from_str(answer)
        .map_err(|cause| Error::from_refusal(answer).unwrap_or_else(|| Error::decoding(cause)))
}

impl Default for Heap {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Heap {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Heap").finish_non_exhaustive()
    }
}
