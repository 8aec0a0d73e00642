//! The ordinary ways in which the same file gets saved differently.

use serde_json::Value;
use tickwood::Source;
use tickwood_import::Format;

use crate::support::*;

/// Writes JSON with each object's keys reversed, and each number or truth value as `spell` says.
fn rewritten(value: &Value, spell: fn(&Value) -> String) -> String {
    let join = |parts: Vec<String>| parts.join(",");
    match value {
        Value::Object(entries) => {
            let entry = |(key, value): (&String, _)| {
                format!("{}:{}", Value::from(key.as_str()), rewritten(value, spell))
            };
            format!("{{{}}}", join(entries.iter().rev().map(entry).collect()))
        }
        Value::Array(items) => {
            format!("[{}]", join(items.iter().map(|it| rewritten(it, spell)).collect()))
        }
        Value::Number(_) | Value::Bool(_) => spell(value),
        _ => value.to_string(),
    }
}

#[test]
fn every_variation_gives_the_same_text_and_warnings() {
    for (json, expected) in FIXTURES {
        let value: Value = serde_json::from_str(json).unwrap();
        let utf16 = || format!("\u{feff}{json}").encode_utf16().collect::<Vec<_>>().into_iter();
        let messages = |opened: &tickwood_import::Opened| {
            Vec::from_iter(opened.warnings.iter().map(|warning| warning.message().to_owned()))
        };
        let mut variations = vec![
            format!("\u{feff}{json}").into_bytes(),
            json.replace('\n', "\r\n").replace("  ", "\t").into_bytes(),
            utf16().flat_map(u16::to_le_bytes).collect(),
            utf16().flat_map(u16::to_be_bytes).collect(),
            rewritten(&value, |it| it.to_string()).into_bytes(),
            rewritten(&value, |it| it.as_f64().map_or(it.to_string(), |it| format!("{it:e}")))
                .into_bytes(),
        ];
        // In the nested format a string is always text.
        if open(json).format != Format::Behavior3Nested {
            variations.push(rewritten(&value, |it| format!("\"{it}\"")).into_bytes());
        }
        for bytes in variations {
            let source = Source::decode("other name", &bytes).unwrap();
            let opened = tickwood_import::open(&source, no_files).unwrap();
            assert_eq!(opened.document.to_string(), expected);
            assert_eq!(messages(&opened), messages(&open(json)));
        }
    }
}
