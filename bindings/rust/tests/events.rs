//! Traced steps.

use std::collections::BTreeSet;

use heaplab::{Error, Heap, json};

const EVERY_KIND_OF_STEP: &str = "
    trace true
    chain 2 8 as Table
    set_global table Table
    collect
    push_frame
    alloc 8 as Key
    set_local key Key
    set_field Table key Key
    set_weak Table key Key
    set_value Table size 1.5
    alloc 8 log as Value
    set_ephemeron Table Key Value
    minor
    pop_frame
    collect
    set_ephemeron Table Table Table
    set_ephemeron Table Table null";

fn traced() -> Result<Heap, Error> {
    let mut heap = Heap::new();
    heap.run_lab(EVERY_KIND_OF_STEP)?;
    Ok(heap)
}

#[test]
fn typed_events_hold_all_that_json_ones_do() -> Result<(), Error> {
    let events = traced()?.events()?;
    assert_eq!(json!(traced()?.typed_events()?), json!(events));
    let kinds: BTreeSet<_> = events.iter().map(|event| event["event"].as_str()).collect();
    assert_eq!(kinds.len(), 17, "every kind but `dropped`: {kinds:?}");
    Ok(())
}
