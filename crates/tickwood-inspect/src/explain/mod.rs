//! A document in plain English.

mod data;
mod gist;
mod machine;
mod node;
mod wording;

use tickwood::document::{Node, Tree};
use tickwood::{Catalog, Document, Span};
use unicode_width::UnicodeWidthStr;

use self::data::Data;
use crate::parts::{self, Declared, Kind, Part, parts};
use crate::words;

const COLUMNS: usize = 96;

/// Says what each branch of each tree does, and which result each decorator changes. The file's
/// constants, enums, slots, queries and events with fields come first.
///
/// `catalog` is the host's, or [`Catalog::new`] if the file declares its own nodes. The text is
/// indented like the tree, wrapped, and safe for a terminal.
///
/// ```
/// use tickwood::{Catalog, Document};
///
/// let document: Document = "action Bark\ntree Dog { force_success { Bark } }".parse()?;
/// let text = tickwood_inspect::explain(&document, &Catalog::new());
/// assert!(text.contains("Turns the failure of `Bark` into success."));
/// # Ok::<(), tickwood::LoadError>(())
/// ```
pub fn explain(document: &Document, catalog: &Catalog) -> String {
    let mut sections = Vec::from_iter(of_data(document, catalog));
    let catalog = catalog.with_document(document);
    let entry = document.entry();
    for tree in parts::trees(document) {
        let is_entry = entry.is_some_and(|entry| std::ptr::eq(entry, tree));
        sections.push(of_tree(tree, is_entry, &catalog));
    }
    sections.join("\n")
}

fn of_data(document: &Document, catalog: &Catalog) -> Option<String> {
    let declared = Some(parts::data(document)).filter(|all| !all.is_empty())?;
    let mut data = Data::new(document, catalog);
    let mut out = String::new();
    for Declared { item, line } in declared {
        out.extend([&line, "\n"]);
        paragraph(&mut out, 2, &data.describe(item));
    }
    Some(out)
}

/// What [`explain`] says of one node, as a paragraph, such as for a tooltip.
///
/// `catalog` should [include](Catalog::with_document) the node's document.
pub fn explain_node(node: &Node, catalog: &Catalog) -> String {
    let gist = gist::gist(node, catalog).map(|gist| gist + " ").unwrap_or_default();
    words::visible(&(gist + &node::describe(node, catalog)))
}

/// The same for the node, state or transition of `tree` whose name or target stands at `span`.
pub fn explain_part(tree: &Tree, span: Span, catalog: &Catalog) -> Option<String> {
    let parts = parts(tree, catalog);
    let part = parts.iter().find(|part| part.span() == Some(span))?;
    Some(words::visible(&describe(&parts, part, catalog)))
}

fn of_tree(tree: &Tree, is_entry: bool, catalog: &Catalog) -> String {
    let mut out =
        words::visible(&format!("{} {}", parts::keyword(tree), words::heading(tree))) + "\n";
    let role = match tree.root {
        None => "It has no node yet.",
        _ if is_entry => "The entry. Once it succeeds or fails, the next tick starts it afresh.",
        _ if tree.fills.is_some() => {
            "Runs where a variable of its slot's type is called, while that names this tree."
        }
        _ => "Runs where it is called. Each call has its own progress, cooldowns and variables.",
    };
    let replaces = "Replaces the tree of this name in the used files, wherever it is called. ";
    paragraph(&mut out, 2, &[if tree.overrides { replaces } else { "" }, role].concat());
    let parts = parts(tree, catalog);
    // Where each part's sentences and children begin.
    let mut indents = Vec::with_capacity(parts.len());
    for part in &parts {
        let indent = part.parent.map_or(2, |parent| indents[parent]);
        let marker = part.number.map_or("- ".into(), |number| format!("{number}. "));
        let inner = indent + marker.len();
        let head = part.head(&parts);
        out.extend([&" ".repeat(indent), &marker, &words::visible(&head), "\n"]);
        paragraph(&mut out, inner, &describe(&parts, part, catalog));
        indents.push(inner);
    }
    out
}

/// What a part means.
fn describe(parts: &[Part], part: &Part, catalog: &Catalog) -> String {
    match part.kind {
        Kind::Node(node, _) => explain_node(node, catalog),
        Kind::State(state) => machine::state(state),
        Kind::Hook(hook) => machine::hook(hook),
        Kind::Transition(transition) => match part.parent.map(|parent| parts[parent].kind) {
            Some(Kind::State(state)) => machine::transition(transition, Some(state)),
            _ => machine::transition(transition, None),
        },
    }
}

/// Adds wrapped text. Deep in a tree it keeps half the width, and runs past the margin.
fn paragraph(out: &mut String, indent: usize, text: &str) {
    let room = COLUMNS.saturating_sub(indent).max(COLUMNS / 2);
    let mut lines: Vec<String> = Vec::new();
    let mut used = 0;
    for word in words::visible(text).split(' ') {
        match lines.last_mut().filter(|_| used + 1 + word.width() <= room) {
            Some(line) => {
                line.extend([" ", word]);
                used += 1 + word.width();
            }
            None => {
                lines.push(" ".repeat(indent) + word);
                used = word.width();
            }
        }
    }
    out.extend(lines.into_iter().map(|line| line + "\n"));
}

/// An expression in backticks, whole: an explanation must not cut a predicate short.
fn code(text: impl std::fmt::Display) -> String {
    format!("`{}`", text.to_string().replace('`', ""))
}
