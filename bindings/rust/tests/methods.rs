//! The typed methods and their types.

use heaplab::{Error, Finalizer, Generation, Heap, ObjectId, Settings, json};

fn id(number: u64) -> ObjectId {
    ObjectId::new(number).unwrap()
}

#[test]
fn fields_are_stored_copied_and_swapped() -> Result<(), Error> {
    let mut heap = Heap::new();
    let (a, b) = (heap.alloc(8)?, heap.alloc(8)?);
    let awkward = "\"é\0\\\n";
    heap.set_field(a, awkward, Some(b))?;
    heap.copy_field(a, awkward, b, "copy")?;
    heap.swap_fields(b, "copy", a, "swapped")?;
    assert_eq!(heap.get_field(b, "copy")?, None);
    assert_eq!(heap.inspect(a)?.fields, [(awkward.into(), b), ("swapped".into(), b)].into());
    heap.set_field(a, awkward, None)?;
    assert_eq!(heap.get_field(a, awkward)?, None);
    Ok(())
}

#[test]
fn globals_and_locals_are_roots() -> Result<(), Error> {
    let mut heap = Heap::new();
    let (a, b) = (heap.alloc(8)?, heap.alloc(8)?);
    heap.set_global("g", Some(a))?;
    assert_eq!(heap.push_frame()?, 1);
    heap.set_local("x", Some(b))?;
    assert_eq!((heap.get_global("g")?, heap.get_local("x")?), (Some(a), Some(b)));
    assert_eq!(json!(heap.roots()?), json!({"globals": {"g": "o1"}, "frames": [{"x": "o2"}]}));
    assert_eq!(heap.pop_frame()?, 0);
    assert_eq!(heap.collect()?, [b]);
    assert_eq!(
        json!(heap.stats()?),
        json!({"objects": 1, "bytes": 8, "collections": 1, "freed": 1})
    );
    Ok(())
}

#[test]
fn loops_allocate_many_objects() -> Result<(), Error> {
    let mut heap = Heap::new();
    let head = heap.chain(3, 8)?;
    assert_eq!(heap.live()?, [id(1), id(2), id(3)]);
    heap.set_global("list", Some(head))?;
    assert_eq!(heap.churn(5, 16, 2, "list", "last")?, Some(id(7)));
    assert_eq!(heap.churn(1, 16, 2, "list", "last")?, None);
    Ok(())
}

#[test]
fn finalizers_log_and_revive() -> Result<(), Error> {
    let mut heap = Heap::new();
    let logged = heap.alloc_with_finalizer(8, Finalizer::Log)?;
    let revived = heap.alloc_with_finalizer(24, Finalizer::Revive("a:\"b"))?;
    heap.label(revived, Some("Phoenix"))?;
    assert_eq!(heap.minor()?, []);
    assert_eq!(heap.finalizer_log()?, [logged, revived]);
    assert_eq!(heap.get_global("a:\"b")?, Some(revived));
    let expected = json!({"id": "o2", "size": 24, "label": "Phoenix", "gen": "nursery", "age": 1,
                          "finalizer": "revive:a:\"b", "finalized": true, "fields": {}});
    assert_eq!(json!(heap.inspect(revived)?), expected);
    Ok(())
}

#[test]
fn settings_left_out_keep_their_value() -> Result<(), Error> {
    let mut heap = Heap::new();
    heap.configure(Settings::new().promote_age(1).collect_every(Some(1)))?;
    heap.configure(Settings::new().collect_every(None))?;
    let kept = heap.alloc(8)?;
    heap.alloc(8)?;
    heap.set_global("g", Some(kept))?;
    assert_eq!(heap.generation(kept)?, Generation::Nursery);
    assert_eq!(heap.minor()?, [id(2)]);
    assert_eq!(heap.generation(kept)?, Generation::Old);
    let stats = heap.gen_stats()?;
    assert_eq!((stats.old_bytes, stats.minor_collections, stats.major_collections), (8, 1, 0));
    Ok(())
}

#[test]
fn failures_are_specific() -> Result<(), Error> {
    let mut heap = Heap::new();
    let freed = heap.alloc(8)?;
    heap.collect()?;
    assert_eq!(heap.inspect(freed), Err(Error::ObjectFreed));
    assert_eq!(heap.inspect(id(u64::MAX)), Err(Error::UnknownObject));
    assert_eq!(heap.alloc(0), Err(Error::InvalidSize));
    assert_eq!(heap.alloc(u64::MAX), Err(Error::TooLarge));
    assert_eq!(heap.set_global("", None), Err(Error::InvalidName));
    assert_eq!(heap.configure(Settings::new().promote_age(16)), Err(Error::InvalidSetting));
    heap.limit(Some(8))?;
    assert_eq!(heap.alloc(9), Err(Error::OutOfMemory));
    heap.limit(None)?;
    assert_eq!(heap.alloc(9), Ok(id(2)));
    Ok(())
}

#[test]
fn ids_are_exact_text_and_sort_by_number() {
    for number in [1, 10, u64::MAX] {
        assert_eq!(id(number).to_string(), format!("o{number}"));
        assert_eq!(format!("o{number}").parse(), Ok(id(number)));
    }
    for text in ["", "o", "o0", "o01", "O1", "o+1", "o-1", "1", "o1 ", "o18446744073709551616"] {
        assert_eq!(text.parse::<ObjectId>(), Err(Error::UnknownObject), "{text}");
    }
    assert!(id(2) < id(10));
}
