//! The declarations of `include/heaplab/heaplab.h`.

use std::ffi::{c_char, c_int, c_void};

#[repr(C)]
pub struct RawHeap {
    _opaque: [u8; 0],
}

pub type Report = unsafe extern "C" fn(user: *mut c_void, done: u64, total: u64) -> c_int;

unsafe extern "C" {
    pub safe fn heaplab_new() -> *mut RawHeap;
    pub safe fn heaplab_version() -> *const c_char;
    pub fn heaplab_free(heap: *mut RawHeap);
    pub fn heaplab_exec_json(heap: *mut RawHeap, request: *const c_char) -> *const c_char;
    pub fn heaplab_run_lab(
        heap: *mut RawHeap,
        text: *const c_char,
        length: usize,
        options: *const c_char,
    ) -> *const c_char;
    pub fn heaplab_import(
        heap: *mut RawHeap,
        format: *const c_char,
        bytes: *const c_void,
        length: usize,
    ) -> *const c_char;
    pub fn heaplab_set_quota(heap: *mut RawHeap, json: *const c_char) -> *const c_char;
    pub fn heaplab_set_progress(heap: *mut RawHeap, report: Option<Report>, user: *mut c_void);
}
