//! A document in plain English.

mod gist;
mod machine;
mod node;
mod wording;

use tickwood::document::{Node, Tree};
use tickwood::{Catalog, Document};
use unicode_width::UnicodeWidthStr;

use crate::parts::{Kind, Part, parts};
use crate::words;

const COLUMNS: usize = 96;

/// Says what each branch of each tree does, and which result each decorator changes.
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
    let catalog = catalog.with_document(document);
    let trees =
        document.trees().enumerate().map(|(index, tree)| of_tree(tree, index == 0, &catalog));
    trees.collect::<Vec<_>>().join("\n")
}

/// What [`explain`] says of one node, as a paragraph, such as for a tooltip.
///
/// `catalog` should [include](Catalog::with_document) the node's document.
pub fn explain_node(node: &Node, catalog: &Catalog) -> String {
    let gist = gist::gist(node, catalog).map(|gist| gist + " ").unwrap_or_default();
    words::visible(&(gist + &node::describe(node, catalog)))
}

fn of_tree(tree: &Tree, is_entry: bool, catalog: &Catalog) -> String {
    let mut out = words::visible(&format!("tree {}", words::heading(tree))) + "\n";
    let role = match tree.root {
        None => "It has no node yet.",
        _ if is_entry => "The entry. Once it succeeds or fails, the next tick starts it afresh.",
        _ => "Runs where it is called. Each call has its own progress, cooldowns and variables.",
    };
    paragraph(&mut out, 2, role);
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
