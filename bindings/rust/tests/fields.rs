//! What a field holds besides a reference, and ephemerons.

use heaplab::{EphemeronSlot, Error, Event, FieldValue, Heap, MarkedFrom, Quota, Value, json};

/// Compares as text, which tells -0.0 from 0.0.
fn assert_comes_back(value: impl FieldValue) -> Result<(), Error> {
    let mut heap = Heap::new();
    let object = heap.alloc(8)?;
    heap.set_value(object, "x", &value)?;
    let by_method = heap.get_value(object, "x")?;
    let in_batch = heap.run([("get_value", object, "x")])?;
    let found = json!([by_method, in_batch[0], heap.inspect(object)?.values["x"]]);
    assert_eq!(found.to_string(), json!([value, value, value]).to_string());
    Ok(())
}

#[test]
fn a_value_comes_back_exactly() -> Result<(), Error> {
    [true, false].into_iter().try_for_each(assert_comes_back)?;
    [0, 1, -1, i64::MIN].into_iter().try_for_each(assert_comes_back)?;
    assert_comes_back(u64::MAX)?;
    [8.0, -0.0, 0.1, 5e-324, f64::MAX].into_iter().try_for_each(assert_comes_back)?;
    ["", "o1", "8", "true", "null", "\"\\\n\0é😀"].into_iter().try_for_each(assert_comes_back)?;
    ["error: object freed", "error: too large", "error: \"\\"]
        .into_iter()
        .try_for_each(assert_comes_back)
}

#[test]
fn any_finite_float_comes_back_exactly() -> Result<(), Error> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..1000)
        .map(|_| f64::from_bits(random.u64(..)))
        .filter(|number| number.is_finite())
        .try_for_each(assert_comes_back)
}

#[test]
fn an_invalid_value_leaves_the_field_alone() -> Result<(), Error> {
    let mut heap = Heap::new();
    let object = heap.alloc(8)?;
    heap.set_value(object, "x", 1)?;
    for number in [f64::NAN, f64::INFINITY] {
        assert_eq!(heap.set_value(object, "x", number), Err(Error::InvalidValue));
    }
    for value in [Value::Null, json!([]), json!({})] {
        assert_eq!(heap.set_value(object, "x", value), Err(Error::InvalidValue));
    }
    assert_eq!(heap.get_value(object, "x")?, Some(1.into()));
    Ok(())
}

#[test]
fn get_value_gives_real_failures() -> Result<(), Error> {
    let mut heap = Heap::new();
    let object = heap.alloc(8)?;
    heap.set_value(object, "long", "x".repeat(5000))?;
    heap.set_value(object, "short", "error: too large")?;
    assert_eq!(heap.get_value(object, "unset"), Ok(None));
    assert_eq!(heap.get_value(object, ""), Err(Error::InvalidField));
    heap.set_quota(Quota::new().response_bytes(Some(1000)))?;
    assert_eq!(heap.get_value(object, "long"), Err(Error::TooLarge));
    assert_eq!(heap.get_value(object, "short"), Ok(Some("error: too large".into())));
    heap.collect()?;
    assert_eq!(heap.get_value(object, "short"), Err(Error::ObjectFreed));
    Ok(())
}

#[test]
fn weak_references_and_ephemerons() -> Result<(), Error> {
    let mut heap = Heap::new();
    let (table, key, value) = (heap.alloc(8)?, heap.alloc(8)?, heap.alloc(8)?);
    let slot = EphemeronSlot { table, key };
    heap.set_global("table", Some(table))?;
    heap.set_global("key", Some(key))?;
    heap.set_weak(table, "last", Some(key))?;
    heap.set_ephemeron(table, key, Some(value))?;
    heap.trace(true)?;
    assert_eq!(heap.collect()?, []);
    let mark = Event::Mark { object: value, from: Some(MarkedFrom::Ephemeron(slot)) };
    assert!(heap.typed_events()?.contains(&mark));
    assert_eq!(heap.get_ephemeron(table, key)?, Some(value));
    let object = heap.inspect(table)?;
    assert_eq!((object.weak["last"], object.ephemerons), (key, [(key, value)].into()));
    let why = heap.why(value)?;
    assert_eq!(why.ephemerons, [(0, slot)].into());
    assert_eq!(heap.run([("why", value)])?, [json!(why)]);

    heap.set_global("key", None)?;
    assert_eq!(heap.collect()?, [key, value]);
    assert_eq!(heap.get_field(table, "last")?, None);
    assert!(heap.typed_events()?.contains(&Event::RemoveEphemeron { slot, value }));
    Ok(())
}
