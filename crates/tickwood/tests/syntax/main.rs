//! The parser, the formatter and the loading of used files.

mod builtins;
mod errors;
mod format;
mod generate;
mod limits;
mod load;
mod manual;
mod parse;
mod partial;
mod properties;
mod tokens;

use tickwood::{Document, LoadError};

#[track_caller]
fn parse(text: &str) -> Document {
    text.parse().unwrap_or_else(|error| panic!("{error}\nin:\n{text}"))
}

/// Each finding as `line:column message | help`.
fn findings(error: &LoadError) -> Vec<String> {
    let describe = |found: &tickwood::Diagnostic| {
        let (source, span) = found.place().expect("every error has a place");
        let (line, column) = source.position(span.start);
        format!("{line}:{column} {} | {}", found.message(), found.help().unwrap_or(""))
    };
    error.diagnostics().iter().map(describe).collect()
}
