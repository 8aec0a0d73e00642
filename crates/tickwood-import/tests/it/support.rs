use serde_json::{Value, json};
use tickwood::{Catalog, Document, LoadError, Severity, Source};
use tickwood_import::{Opened, Options};

/// Each fixture, and the text that it must become.
pub const FIXTURES: [(&str, &str); 4] = [
    (include_str!("../fixtures/miner.b3"), include_str!("../fixtures/miner.tw")),
    (include_str!("../fixtures/sentry.json"), include_str!("../fixtures/sentry.tw")),
    (include_str!("../fixtures/shepherd.ats"), include_str!("../fixtures/shepherd.tw")),
    (include_str!("../fixtures/heron.nested.json"), include_str!("../fixtures/heron.tw")),
];

pub fn no_files(_: &str) -> Result<Vec<u8>, &'static str> {
    Err("there are no other files")
}

pub fn try_open(json: impl ToString) -> Result<Opened, LoadError> {
    tickwood_import::open(&Source::new("tree.json", &json.to_string()), no_files)
}

/// Imports a sound file.
#[track_caller]
pub fn open(json: impl ToString) -> Opened {
    sound(try_open(json).unwrap())
}

#[track_caller]
pub fn open_native(json: impl ToString) -> Opened {
    let source = Source::new("tree.json", &json.to_string());
    sound(Options::new().with_native(true).open(&source, no_files).unwrap())
}

/// Asserts what holds of every import: its text is formatted, reads back and has no errors.
#[track_caller]
pub fn sound(opened: Opened) -> Opened {
    let text = opened.document.to_string();
    let parsed: Document = text.parse().unwrap_or_else(|error| panic!("{text}\n{error}"));
    assert_eq!(parsed.to_string(), text);
    for document in [&opened.document, &parsed] {
        let mut findings = tickwood::check(document, &Catalog::new());
        findings.retain(|finding| finding.severity() == Severity::Error);
        assert!(findings.is_empty(), "{text}\n{}", LoadError::from(findings));
    }
    opened
}

/// The entry tree's root on one line.
pub fn root(opened: &Opened) -> String {
    let root = opened.document.trees().next().unwrap().root.as_ref().unwrap().to_string();
    root.lines().map(str::trim).collect::<Vec<_>>().join(" ")
}

pub fn codes(opened: &Opened) -> Vec<&str> {
    opened.warnings.iter().map(|warning| warning.code()).collect()
}

#[track_caller]
pub fn assert_has_line(opened: &Opened, line: &str) {
    let text = opened.document.to_string();
    assert!(text.lines().any(|found| found.trim() == line), "no `{line}` in\n{text}");
}

/// Asserts that the first error has this code, a place, and these words.
#[track_caller]
pub fn assert_refused(json: impl ToString, code: &str, words: &str) {
    let error = try_open(json).map(drop).unwrap_err();
    let first = &error.diagnostics()[0];
    assert!(first.code() == code && first.message().contains(words), "{error}");
    assert!(first.place().is_some());
}

/// A Behavior3 tree whose root is the node `a`.
pub fn b3(nodes: Value) -> Value {
    json!({"root": "a", "nodes": nodes})
}

/// A nested Behavior3 tree.
pub fn nested(root: Value) -> Value {
    json!({"root": root})
}

/// A flat Olympe tree whose root is node 1.
pub fn flat(nodes: Value) -> Value {
    json!({"rootNodeId": 1, "nodes": nodes})
}
