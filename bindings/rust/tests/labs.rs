//! Lab files.

use std::fs;

use heaplab::{Error, Heap, RunOptions, Value, json};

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

const FAILING: &str = "alloc 8 as A\ncollect\ngen A";

#[test]
fn options_hold_for_one_run() -> Result<(), Error> {
    let mut heap = Heap::new();
    let lines =
        heap.run_lab_with(FAILING, RunOptions::new().steps(5).first_line(10).until_line(10))?;
    assert_eq!((lines.len(), lines[0].line), (1, 10));
    assert_eq!(lines[0].steps[0].facts["event"], "alloc");
    let lines = heap.run_lab(FAILING)?;
    assert!(lines.iter().map(|line| (line.line, line.steps.len())).eq([(1, 0), (2, 0), (3, 0)]));
    Ok(())
}

#[test]
fn a_run_can_stop_at_a_collection() -> Result<(), Error> {
    let options = RunOptions::new().until_line(2).until_collection(1);
    assert_eq!(Heap::new().run_lab_results(FAILING, options)?, ["o1", "error: interrupted"]);
    Ok(())
}

#[test]
fn only_a_failed_line_has_a_hint() -> Result<(), Error> {
    let entries = Heap::new().run_lab(FAILING)?;
    assert!(entries.iter().map(|line| line.hint.is_some()).eq([false, false, true]));
    let text = Heap::new().run_lab_text(FAILING, RunOptions::new())?;
    assert_eq!((&text[2].hint, text[2].shown.as_str()), (&entries[2].hint, "error: object freed"));
    Ok(())
}

#[test]
fn a_bad_option_refuses_the_run() {
    let mut heap = Heap::new();
    for options in [RunOptions::new().steps(0), RunOptions::new().until_collection(1)] {
        let refused = heap.run_lab_with(FAILING, options);
        assert!(matches!(refused, Err(Error::InvalidRequest { .. })), "{refused:?}");
    }
    assert_eq!(heap.stats().unwrap().freed, 0);
}
