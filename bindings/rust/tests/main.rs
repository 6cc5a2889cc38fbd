//! Tests of the public interface, in one program so that the engine is linked once.

mod allocation;
mod conformance;
mod events;
mod explainer;
mod fields;
mod labs;
mod methods;
mod options;
mod progress;
mod requests;

use std::fs;
use std::path::{Path, PathBuf};

/// The files of one kind in a folder of the checkout. There is at least one.
fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let paths: Vec<_> = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|found| found == extension))
        .collect();
    assert!(!paths.is_empty(), "{folder} has no .{extension} files");
    paths
}
