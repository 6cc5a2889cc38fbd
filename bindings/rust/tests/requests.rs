//! Raw requests, batches and quotas.

use std::collections::BTreeMap;

use heaplab::{Error, Heap, Quota, json};

#[test]
fn the_crate_and_the_engine_have_one_version() {
    assert_eq!(heaplab::version(), env!("CARGO_PKG_VERSION"));
}

#[test]
fn a_heap_lasts_between_requests_and_failures_are_results() {
    let mut heap = Heap::new();
    assert_eq!(heap.exec_json(r#"[["alloc", 8]]"#), Ok(r#"["o1"]"#));
    assert_eq!(heap.exec_json(r#"[["pop_frame"], ["live"]]"#), Ok(r#"["error: no frame",["o1"]]"#));
}

#[test]
fn a_malformed_request_is_refused_with_its_position() {
    let mut heap = Heap::new();
    let error = heap.exec_json("[[\"alloc\", 8]\n [\"live\"]]").unwrap_err();
    let Error::InvalidRequest { message, line: Some(2), column: Some(2) } = &error else {
        panic!("{error:?}")
    };
    assert_eq!(error.to_string(), format!("invalid request at line 2, column 2: {message}"));
    assert_eq!(heap.live(), Ok(vec![]));
}

#[test]
fn a_nul_does_not_cut_a_request_short() {
    let mut heap = Heap::new();
    for request in ["[[\"alloc\", 8]]\0", "[[\"alloc\", 8]]\0more"] {
        assert_eq!(heap.exec_json(request), Err(Error::InteriorNul { offset: 14 }));
    }
    assert_eq!(heap.live(), Ok(vec![]));
}

#[test]
fn a_batch_must_be_a_list_that_json_can_hold() {
    let mut heap = Heap::new();
    assert!(matches!(heap.run(json!({"alloc": 8})), Err(Error::InvalidRequest { .. })));
    assert!(matches!(heap.run([BTreeMap::from([((1, 2), 3)])]), Err(Error::Encoding(_))));
    assert_eq!(heap.run([("alloc", 8)]), Ok(vec![json!("o1")]));
}

#[test]
fn quotas_are_kept_until_lifted() -> Result<(), Error> {
    let mut heap = Heap::new();
    heap.set_quota(Quota::new().objects(Some(1)))?;
    heap.set_quota(Quota::new().work(Some(1000)).response_bytes(Some(1000)))?;
    heap.alloc(8)?;
    assert_eq!(heap.alloc(8), Err(Error::TooLarge));
    heap.set_quota(Quota::new().objects(None))?;
    heap.alloc(8)?;
    let refused = heap.set_quota(Quota::new().work(Some(u64::MAX)));
    assert!(matches!(refused, Err(Error::InvalidRequest { line: None, .. })), "{refused:?}");
    Ok(())
}
