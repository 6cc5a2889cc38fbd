//! Lab files.

use std::fs;

use heaplab::{Error, Heap, Value, json};

#[test]
fn the_examples_predict_correctly() {
    for path in crate::files("examples", "lab") {
        let lines = Heap::new().run_lab(fs::read(&path).unwrap()).unwrap();
        assert!(!lines.is_empty(), "{path:?}");
        assert_eq!(lines.iter().find(|line| line.correct == Some(false)), None, "{path:?}");
    }
}

#[test]
fn lines_carry_names_predictions_and_verdicts() -> Result<(), Error> {
    let mut heap = Heap::new();
    let lines = heap.run_lab("alloc 8 as A\n\nget_field A x => null\nlive => []\nlive => ?")?;
    let [named, right, wrong, blank] = &lines[..] else { panic!("{lines:?}") };
    assert_eq!((named.name.as_deref(), &named.expected), (Some("A"), &None));
    assert_eq!((right.line, &right.operation), (3, &json!(["get_field", "o1", "x"])));
    assert_eq!((&right.expected, right.correct), (&Some(Value::Null), Some(true)));
    assert_eq!((&wrong.result, wrong.correct), (&json!(["o1"]), Some(false)));
    assert_eq!((blank.blank, blank.correct), (true, None));
    assert_eq!(heap.run_lab("collect => [A]")?[0].correct, Some(true));
    Ok(())
}

#[test]
fn an_unreadable_line_refuses_the_whole_lab() {
    let mut heap = Heap::new();
    for lab in [&b"alloc 8\ncolect"[..], b"alloc 8\nget_global \xff"] {
        let refused = heap.run_lab(lab);
        assert!(matches!(refused, Err(Error::InvalidRequest { line: Some(2), .. })), "{refused:?}");
    }
    assert_eq!(heap.live(), Ok(vec![]));
}

#[test]
fn an_empty_lab_has_no_lines() {
    assert_eq!(Heap::new().run_lab(""), Ok(vec![]));
}
