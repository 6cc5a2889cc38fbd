//! Times a file of requests through the crate, for tests/bench/wide.py.

use std::error::Error;
use std::time::Instant;

use heaplab::{Heap, Value};

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("name a file of requests")?;
    let text = std::fs::read_to_string(path)?;
    let requests: Vec<Option<Value>> =
        text.lines().map(|line| serde_json::from_str(line).ok()).collect();
    let mut heap = Heap::new();
    heap.run(&requests[0])?;
    let start = Instant::now();
    for request in &requests[1..] {
        match request {
            Some(operations) => drop(heap.run(operations)?),
            None => heap = Heap::new(),
        }
    }
    println!("{}", 1000.0 * start.elapsed().as_secs_f64());
    Ok(())
}
