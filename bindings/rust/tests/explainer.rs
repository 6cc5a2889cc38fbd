use heaplab::{Amount, ExplainOptions, Heap, Near, Reason, RecordOptions, Slot};

#[test]
fn a_leak_in_a_lab_is_explained() {
    let mut heap = Heap::new();
    heap.record(true, RecordOptions::new()).unwrap();
    heap.run_lab("chain 100 8 as Log\nset_global log Log").unwrap();
    let leak = heap.leaks(1).unwrap().remove(0);
    assert_eq!(leak.why.reason, Reason::Reachable);
    assert_eq!(heap.retained(leak.object).unwrap(), Amount { objects: 100, bytes: 800 });
    assert_eq!(
        heap.cut(leak.object, Near::Roots).unwrap(),
        [Slot::Global { global: "log".into() }]
    );
    assert!(heap.explain(ExplainOptions::new()).unwrap().text.contains("stored on line 2"));
}

#[test]
fn a_snapshot_is_imported() {
    let snapshot = include_bytes!("../../../tests/explain/tiny-snapshot.json");
    let mut heap = Heap::new();
    assert!(heap.import_snapshot("[]").is_err());
    assert_eq!(heap.import_snapshot(snapshot).unwrap(), Amount { objects: 8, bytes: 280 });
    assert_eq!(heap.compare_with_earlier(snapshot).unwrap().objects, 8);
}
