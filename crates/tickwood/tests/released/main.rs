//! What release 0.1.0 wrote, and what it then did with it.
//!
//! That release made the snapshots and logs in `files/`. Nothing writes them again: a test that
//! fails here has found a broken promise.

mod frozen;
mod harbor;
mod snapshots;

use std::path::{Path, PathBuf};

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/files").join(name)
}

fn read(name: &str) -> Vec<u8> {
    std::fs::read(path(name)).unwrap()
}

/// Compares line by line, so that a failure shows the first difference alone.
#[track_caller]
fn assert_matches_file(lines: &[String], name: &str) {
    let stored = String::from_utf8(read(name)).unwrap();
    for (index, (line, stored)) in lines.iter().zip(stored.lines()).enumerate() {
        assert_eq!(line, stored, "{name}:{}", index + 1);
    }
    assert_eq!(lines.len(), stored.lines().count(), "the number of lines in {name}");
}
