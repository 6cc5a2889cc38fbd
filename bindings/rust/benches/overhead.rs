//! What a batch and a typed call cost from Rust, as rows of a Markdown table.

use std::hint::black_box;
use std::time::Instant;

use heaplab::{Error, Heap, ObjectId, Value, json};

const OPERATIONS: usize = 1_000_000;
const RUNS: usize = 5;
const MOST_BATCH_RATIO: f64 = 1.5;
const MOST_CALL_NANOSECONDS: f64 = 250.0;

fn main() {
    println!("\n| Work | HeapLab | Beside | Ratio | Target |\n| --- | --- | --- | --- | --- |");
    batch();
    typed_call("alloc", |heap, _| heap.alloc(16));
    typed_call("set_field", |heap, object| heap.set_field(object, "next", Some(object)));
    typed_call("get_field", |heap, object| heap.get_field(object, "next"));
}

fn batch() {
    let operations = mixed_operations();
    let results = heaplab::run(&operations).unwrap();
    assert_eq!(results.iter().find_map(Error::from_result), None);
    let answer = serde_json::to_string(&results).unwrap();
    drop(results);

    let [ours, json] = medians(|| {
        [
            nanoseconds_each(|| heaplab::run(&operations).unwrap()),
            nanoseconds_each(|| {
                black_box(serde_json::to_vec(&operations).unwrap());
                serde_json::from_str::<Vec<Value>>(&answer).unwrap()
            }),
        ]
    });
    let ratio = ours / json;
    println!(
        "| Rust: 1M mixed operations, each | {ours:.1} ns | `serde_json` {json:.1} ns | {ratio:.2}x \
         | at most {MOST_BATCH_RATIO}x: {} |",
        verdict(ratio <= MOST_BATCH_RATIO)
    );
}

fn typed_call<T>(method: &str, call: impl Fn(&mut Heap, ObjectId) -> Result<T, Error>) {
    let [typed, raw] = medians(|| {
        let mut heap = Heap::new();
        let object = heap.alloc(16).unwrap();
        heap.set_field(object, "next", Some(object)).unwrap();
        [
            nanoseconds_each(|| repeat(|| call(&mut heap, black_box(object)).unwrap())),
            nanoseconds_each(|| repeat(|| heap.exec_json(black_box("[]")).unwrap().len())),
        ]
    });
    println!(
        "| Rust: a typed `{method}` | {typed:.1} ns | an empty request {raw:.1} ns | {:.1}x \
         | at most {MOST_CALL_NANOSECONDS} ns: {} |",
        typed / raw,
        verdict(typed <= MOST_CALL_NANOSECONDS)
    );
}

/// Allocations, stores and loads in no predictable order, with a minor collection now and then.
fn mixed_operations() -> Vec<Value> {
    const FIELDS: [&str; 4] = ["next", "left", "right", "value"];
    const BETWEEN_COLLECTIONS: usize = 5000;
    let mut random = fastrand::Rng::with_seed(1);
    let (mut newest, mut newest_collected) = (0, 0);
    let mut operations = Vec::with_capacity(OPERATIONS);
    for index in 1..=OPERATIONS {
        let (roll, field) = (random.u8(..100), FIELDS[random.usize(..FIELDS.len())]);
        // Objects since the last collection are certain to exist.
        let mut recent = || ObjectId::new(random.u64(newest_collected + 1..=newest));
        operations.push(if index % BETWEEN_COLLECTIONS == 0 {
            newest_collected = newest;
            json!(["minor"])
        } else if roll < 30 || newest == newest_collected {
            newest += 1;
            json!(["alloc", 8 * random.u64(1..=16)])
        } else if roll < 65 {
            json!(["set_field", recent(), field, recent()])
        } else if roll < 85 {
            json!(["get_field", recent(), field])
        } else if roll < 95 {
            json!(["set_global", format!("g{}", index % 100), recent()])
        } else {
            json!(["get_global", format!("g{}", index % 100)])
        });
    }
    operations
}

fn repeat<T>(mut call: impl FnMut() -> T) {
    for _ in 0..OPERATIONS {
        black_box(call());
    }
}

/// Dropping the result is not timed.
fn nanoseconds_each<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let _result = black_box(work());
    start.elapsed().as_secs_f64() * 1e9 / OPERATIONS as f64
}

/// The measurements of a round take turns, so that a slow spell hits them all alike.
fn medians<const N: usize>(mut round: impl FnMut() -> [f64; N]) -> [f64; N] {
    let rounds: [_; RUNS] = std::array::from_fn(|_| round());
    std::array::from_fn(|index| {
        let mut figures = rounds.map(|round| round[index]);
        figures.sort_by(f64::total_cmp);
        figures[RUNS / 2]
    })
}

fn verdict(met: bool) -> &'static str {
    if met { "met" } else { "MISSED" }
}
