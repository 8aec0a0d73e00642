//! The parser, and then the formatter, checker, linter and engine on whatever it accepts.

#![no_main]

use tickwood::{Catalog, Document, Source};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let document = match Source::decode("fuzz.tw", bytes).and_then(|it| Document::parse(&it)) {
        Ok(document) => document,
        Err(error) => return assert!(!error.to_string().is_empty()),
    };
    let formatted = document.to_string();
    assert_eq!(formatted.parse::<Document>().unwrap().to_string(), formatted);
    let catalog = Catalog::new();
    tickwood::names::resolve(&document, &catalog);
    document.flattened();
    tickwood_inspect::lint::check(&document, &catalog);
    if tickwood::check(&document, &catalog).iter().map(ToString::to_string).next().is_none()
        && let Some(behavior) = tickwood_fuzz::compile(&document)
    {
        tickwood_fuzz::exercise(behavior.spawn(0));
    }
});
