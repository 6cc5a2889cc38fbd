//! The heap: requests, batches, quotas and progress. More methods are in `operations` and `labs`.

use std::fmt;
use std::ops::ControlFlow;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::handle::Handle;
use crate::progress::Reporter;
use crate::{Amount, Error, Quota};

/// The request buffer shrinks to this after each call: enough for a typed call not to allocate.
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
        // Only text needs this check: serde_json escapes every NUL.
        if let Some(offset) = request.find('\0') {
            return Err(Error::InteriorNul { offset });
        }
        self.request.clear();
        self.request.reserve(request.len() + 1);
        self.request.extend_from_slice(request.as_bytes());
        self.send(Handle::exec_json)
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
        self.encode(quota)?;
        self.send(Handle::set_quota).map(drop)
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
        if let Some(rest) = answer.strip_prefix(r#"["error: "#) {
            return Err(Error::from_code(rest.trim_end_matches(['"', ']'])));
        }
        decode(answer).map(|[result]: [T; 1]| result)
    }

    /// Passes `json` to a C function, and decodes its answer.
    pub(crate) fn ask<T: DeserializeOwned>(
        &mut self,
        json: impl Serialize,
        function: impl for<'a> FnOnce(&'a mut Handle, &mut Vec<u8>) -> Result<&'a str, Error>,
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
        function: impl FnOnce(&'a mut Handle, &mut Vec<u8>) -> Result<&'a str, Error>,
    ) -> Result<&'a str, Error> {
        let answer = function(&mut self.handle, &mut self.request);
        self.request.clear();
        self.request.shrink_to(KEPT_REQUEST_BYTES);
        answer
    }
}

fn decode<T: DeserializeOwned>(answer: &str) -> Result<T, Error> {
    serde_json::from_str(answer).map_err(Error::decoding)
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
