//! The cases that C and every binding share.

use std::fs;

use heaplab::{Error, Heap, Value};
use serde::Deserialize;

#[derive(Deserialize)]
struct Case {
    name: String,
    steps: Vec<(Value, Value)>,
}

fn cases() -> impl Iterator<Item = Case> {
    crate::files("tests/conformance/cases", "json")
        .into_iter()
        .flat_map(|path| serde_json::from_slice::<Vec<Case>>(&fs::read(path).unwrap()).unwrap())
}

#[test]
fn cases_pass_as_one_batch() {
    for case in cases() {
        let (operations, results): (Vec<_>, Vec<_>) = case.steps.into_iter().unzip();
        assert_eq!(heaplab::run(operations), Ok(results), "{}", case.name);
    }
}

#[test]
fn cases_pass_a_step_at_a_time() {
    for case in cases() {
        let mut heap = Heap::new();
        for (operation, result) in case.steps {
            assert_eq!(heap.run([&operation]), Ok(vec![result]), "{}: {operation}", case.name);
        }
    }
}

#[test]
fn every_error_in_the_cases_has_a_variant_that_displays_its_code() {
    let errors: Vec<_> = cases()
        .flat_map(|case| case.steps)
        .filter_map(|(_, result)| Some((Error::from_result(&result)?, result)))
        .collect();
    assert!(!errors.is_empty());
    for (error, result) in errors {
        assert!(!matches!(error, Error::Other(_)), "{result} has no variant");
        assert_eq!(result, format!("error: {error}"));
    }
}
