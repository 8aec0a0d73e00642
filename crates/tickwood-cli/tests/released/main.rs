//! What the command of release 0.1.0 printed and stored.
//!
//! That release made the recordings, the save, the saved test and the `.jsonl` files in `files/`.
//! Nothing writes them again: a test that fails here has found a broken promise.

mod json;
mod stored;

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value as Json;

/// Uses every built-in of the release, as a test of the core crate shows.
const BUILTINS: &str = include_str!("../../../tickwood/tests/released/files/builtins.tw");

fn files() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/files"))
}

/// Runs the command in a copy of the files, expects this exit code, and gives its output.
#[track_caller]
fn tickwood(line: &str, exit_code: i32) -> String {
    let folder = tempfile::tempdir().unwrap();
    for file in fs::read_dir(files()).unwrap() {
        let file = file.unwrap();
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    fs::write(folder.path().join("builtins.tw"), BUILTINS).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_tickwood"));
    let output = command.args(line.split(' ')).current_dir(&folder).output().unwrap();
    let out = String::from_utf8(output.stdout).unwrap();
    let err = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(exit_code), "{line}\n{out}{err}");
    out
}

fn objects(lines: &str) -> Vec<Json> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn stored_objects(name: &str) -> Vec<Json> {
    objects(&fs::read_to_string(files().join(name)).unwrap())
}
