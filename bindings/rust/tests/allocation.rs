//! Typed calls stay off Rust's allocator.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use heaplab::{Error, Finalizer, Heap, Settings};

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call is passed on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn typed_calls_allocate_only_for_results_that_own_memory() -> Result<(), Error> {
    let mut heap = Heap::new();
    let before = ALLOCATIONS.get();
    let object = heap.alloc_with_finalizer(16, Finalizer::Revive("saved"))?;
    heap.set_field(object, "next", Some(object))?;
    heap.get_field(object, "next")?;
    heap.configure(Settings::new().promote_age(3))?;
    heap.generation(object)?;
    heap.stats()?;
    assert_eq!(heap.pop_frame(), Err(Error::NoFrame));
    assert_eq!(ALLOCATIONS.get(), before);
    heap.live()?;
    assert!(ALLOCATIONS.get() > before);
    Ok(())
}
