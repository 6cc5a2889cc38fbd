//! Progress closures: reporting, cancelling, panicking and being dropped.

use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, TryRecvError};
use std::thread;

use heaplab::{Error, Heap, ObjectId};

const ROUNDS: u64 = 2_000_000;

fn long_work(heap: &mut Heap) -> Result<Option<ObjectId>, Error> {
    heap.limit(Some(1 << 20))?;
    let holder = heap.alloc(8)?;
    heap.set_global("holder", Some(holder))?;
    heap.churn(ROUNDS, 16, 1000, "holder", "last")
}

#[test]
fn reports_follow_a_heap_to_another_thread() {
    let (sender, reports) = mpsc::channel();
    let mut heap = Heap::new();
    heap.set_progress(move |done, total| {
        sender.send((done, total)).unwrap();
        ControlFlow::Continue(())
    });
    thread::spawn(move || long_work(&mut heap)).join().unwrap().unwrap();
    let seen: Vec<_> = reports.try_iter().collect();
    assert!(seen.len() > 1 && seen.is_sorted(), "{seen:?}");
    assert!(seen.iter().all(|&(done, total)| done <= total && total >= ROUNDS), "{seen:?}");
    assert_eq!(reports.try_recv(), Err(TryRecvError::Disconnected), "the closure was not dropped");
}

#[test]
fn breaking_cancels_until_the_closure_is_cleared() {
    let mut heap = Heap::new();
    heap.set_progress(|_, _| ControlFlow::Break(()));
    assert_eq!(long_work(&mut heap), Err(Error::Interrupted));
    heap.clear_progress();
    assert!(long_work(&mut heap).is_ok());
}

#[test]
fn a_panic_cancels_and_reaches_the_caller() -> Result<(), Error> {
    let mut heap = Heap::new();
    heap.set_progress(|_, _| panic::panic_any(42));
    let payload = panic::catch_unwind(AssertUnwindSafe(|| long_work(&mut heap))).unwrap_err();
    assert_eq!(payload.downcast_ref(), Some(&42));
    let stats = heap.stats()?;
    assert!(stats.objects + stats.freed < ROUNDS);
    heap.set_progress(|_, _| ControlFlow::Continue(()));
    long_work(&mut heap).map(drop)
}
