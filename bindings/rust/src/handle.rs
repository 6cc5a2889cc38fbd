//! Owns a C handle, and makes each C function safe to call.

use std::ffi::{CStr, c_char};
use std::ptr::{self, NonNull};
use std::sync::Arc;

use crate::Error;
use crate::ffi::{self, RawHeap};
use crate::progress::{self, Reporter};

/// The engine's version, such as `"0.1.0"`.
pub fn version() -> &'static str {
    // SAFETY: the string is static and terminated.
    let version = unsafe { CStr::from_ptr(ffi::heaplab_version()) };
    version.to_str().expect("a version is ASCII")
}

pub struct Handle {
    raw: NonNull<RawHeap>,
    // The engine holds a pointer to this. Under Rust's aliasing rules, moving a Box would
    // invalidate that pointer, and moving an Arc does not.
    reporter: Option<Arc<Reporter>>,
}

// SAFETY: any thread may use a handle, one at a time, and the reporter's closure is Send.
unsafe impl Send for Handle {}

impl Handle {
    pub fn new() -> Option<Self> {
        NonNull::new(ffi::heaplab_new()).map(|raw| Self { raw, reporter: None })
    }

    pub fn exec_json(&mut self, request: &mut Vec<u8>) -> Result<&str, Error> {
        // SAFETY: the handle is live and the request is terminated.
        unsafe { self.answer(|raw| ffi::heaplab_exec_json(raw, terminate(request))) }
    }

    pub fn run_lab(&mut self, text: &[u8], options: &mut Vec<u8>) -> Result<&str, Error> {
        let (start, length) = (text.as_ptr().cast(), text.len());
        // SAFETY: the text is passed with its length, and the options are terminated.
        unsafe { self.answer(|raw| ffi::heaplab_run_lab(raw, start, length, terminate(options))) }
    }

    pub fn import(&mut self, format: &CStr, bytes: &[u8]) -> Result<&str, Error> {
        let (start, length) = (bytes.as_ptr().cast(), bytes.len());
        // SAFETY: the format is terminated, and the bytes are passed with their length.
        unsafe { self.answer(|raw| ffi::heaplab_import(raw, format.as_ptr(), start, length)) }
    }

    pub fn set_quota(&mut self, json: &mut Vec<u8>) -> Result<&str, Error> {
        // SAFETY: the handle is live and the text is terminated.
        unsafe { self.answer(|raw| ffi::heaplab_set_quota(raw, terminate(json))) }
    }

    pub fn set_progress(&mut self, reporter: Option<Reporter>) {
        let reporter = reporter.map(Arc::new);
        let report = reporter.is_some().then_some(progress::report as ffi::Report);
        let user = reporter.as_ref().map_or(ptr::null(), Arc::as_ptr);
        // SAFETY: `self` keeps the reporter until the engine is given another or is freed.
        unsafe { ffi::heaplab_set_progress(self.raw.as_ptr(), report, user.cast_mut().cast()) };
        self.reporter = reporter;
    }

    /// # Safety
    ///
    /// `call` must return a terminated string that lasts until the next call on the handle.
    #[inline]
    unsafe fn answer(
        &mut self,
        call: impl FnOnce(*mut RawHeap) -> *const c_char,
    ) -> Result<&str, Error> {
        let answer = call(self.raw.as_ptr());
        if let Some(reporter) = &self.reporter {
            reporter.resume_panic();
        }
        // SAFETY: the result borrows `self`, so there is no next call while it is in use.
        let answer = unsafe { CStr::from_ptr(answer) }.to_str().map_err(Error::decoding)?;
        if answer.starts_with(r#"{"error":"#) {
            return Err(Error::from_refusal(answer));
        }
        Ok(answer)
    }
}

/// Makes a C string in place. Going through a checked `CStr` adds about a tenth to a typed call.
fn terminate(text: &mut Vec<u8>) -> *const c_char {
    text.push(0);
    text.as_ptr().cast()
}

impl Drop for Handle {
    fn drop(&mut self) {
        // SAFETY: the handle is live, and nothing else owns it.
        unsafe { ffi::heaplab_free(self.raw.as_ptr()) }
    }
}
