//! Mermaid flowcharts.

use std::collections::BTreeSet;

use tickwood::{Catalog, Diagnostic, Document};

use super::graph::{Graph, GraphBox, Line, Link, Shape};

/// Mermaid's default `maxEdges`, before its version 13.
const MAX_EDGES: usize = 500;
/// Its default `maxTextSize`.
const MAX_LENGTH: usize = 50_000;

/// What Mermaid still finds after it has decoded a label's entities: math, line breaks, icons and
/// its own marks for an entity. Each is a first character and what follows it.
const MARKUP: [(char, &str); 6] =
    [('$', "$"), ('\\', "n"), ('\\', "\\"), (':', "fa-"), ('ﬂ', "°"), ('¶', "ß")];
/// Breaks such markup up, and shows as nothing.
const WORD_JOINER: &str = "#8288;";

/// The trees as a Mermaid flowchart, one subgraph each.
pub fn mermaid(document: &Document, catalog: &Catalog) -> String {
    let mut out = String::from("flowchart TD\n");
    let mut classes = BTreeSet::new();
    for (number, graph) in Graph::all(document, catalog).iter().enumerate() {
        out += &format!("  subgraph t{number} [\"{}\"]\n    direction TB\n", escape(&graph.title));
        for GraphBox { id, lines, shape, color } in &graph.boxes {
            let label = lines.iter().map(|line| escape(line)).collect::<Vec<_>>().join("<br>");
            let (open, close) = match shape {
                Shape::Plain => ("[", "]"),
                Shape::Condition | Shape::Marker => ("([", "])"),
                Shape::Decorator => ("{{", "}}"),
                Shape::Call => ("[[", "]]"),
                Shape::State => ("(", ")"),
            };
            let class = color.to_string().replace('#', "c");
            let ink = color.ink();
            out += &format!("    {id}{open}\"{label}\"{close}:::{class}\n");
            classes.insert(format!("  classDef {class} fill:{color},stroke:{color},color:{ink}\n"));
        }
        for Link { from, to, label, line } in &graph.links {
            let line = match line {
                Line::Child => "---",
                Line::ReactiveChild => "-.-",
                Line::Transition => "==>",
            };
            out += &if label.is_empty() {
                format!("    {from} {line} {to}\n")
            } else {
                format!("    {from} {line}|\"{}\"| {to}\n", escape(label))
            };
        }
        out += &format!("  end\n  style t{number} fill:none,stroke:#D5D9E0\n");
    }
    out.extend(classes);
    out
}

/// Why Mermaid, with its default settings, would refuse what [`mermaid`] draws. Empty if it would
/// not.
pub fn mermaid_warnings(document: &Document, catalog: &Catalog) -> Vec<Diagnostic> {
    let edges = Graph::all(document, catalog).iter().map(|graph| graph.links.len()).sum();
    // JavaScript measures a text in UTF-16.
    let length = mermaid(document, catalog).encode_utf16().count();
    let limits = [
        (edges, MAX_EDGES, "edges", "maxEdges"),
        (length, MAX_LENGTH, "characters", "maxTextSize"),
    ];
    let mut warnings = Vec::new();
    for (count, limit, unit, setting) in limits {
        if count > limit {
            let message = format!("the drawing has {count} {unit}, and Mermaid takes {limit}");
            let help = format!("draw one tree at a time, use SVG, or raise Mermaid's `{setting}`");
            warnings.push(Diagnostic::warning("mermaid-limit", message).with_help(help));
        }
    }
    warnings
}

/// Mermaid finds HTML, Markdown, math and icons in a label, so only plain punctuation is kept.
fn escape(text: &str) -> String {
    if text.is_empty() {
        return " ".into();
    }
    let starts_with_letter = text.starts_with(char::is_alphabetic);
    let mut escaped = String::new();
    for (at, c) in text.char_indices() {
        let before = &text[..at];
        let after = &text[at + c.len_utf8()..];
        let is_plain = match c {
            // A line that holds `direction LR` anywhere is read as that statement.
            ' ' if before.ends_with("direction") => false,
            '_' => {
                before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric)
            }
            ' ' | '(' | ')' | ',' | '.' | '=' | '!' | '?' | '+' | '-' | '/' => starts_with_letter,
            c => c.is_alphanumeric(),
        };
        if is_plain {
            escaped.push(c);
        } else {
            escaped += &format!("#{};", u32::from(c));
        }
        if MARKUP.iter().any(|&(first, rest)| c == first && after.starts_with(rest)) {
            escaped += WORD_JOINER;
        }
    }
    escaped
}
