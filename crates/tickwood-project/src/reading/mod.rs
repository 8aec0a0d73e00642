//! What a text editor shows of a file: descriptions, an outline, folds and colors.
//!
//! This is for `tickwood-lsp`, and is no part of the stable API.

#![allow(missing_docs)]

mod calls;
mod colors;
mod describe;
mod folds;
mod outline;

use tickwood::Span;
use tickwood::document::{ExprKind, Item, Test};
use tickwood::names::Mention;
use tickwood::syntax::{self, TokenKind};

use crate::Project;

pub use calls::{CallShape, call_shapes};
pub use colors::{Colored, Role, colors};
pub use describe::{Description, describe, describe_call};
pub use folds::{Fold, FoldKind, folds};
pub use outline::{Section, SectionKind, outline};

/// The part of a mention's token that is its symbol's name, as `Wary` is of `Stance.Wary`. A token
/// in backticks is taken whole.
pub fn name_span(mention: &Mention) -> Span {
    if mention.span.range().len() != mention.written.len() {
        return mention.span;
    }
    let start = mention.span.range().start + mention.offset;
    Span::new(start, start + mention.symbol.name().len())
}

/// The file that the path at this byte of a `use` line leads to.
pub fn used_at<'p>(project: &'p Project, path: &str, offset: u32) -> Option<&'p str> {
    let file = project.file(path)?;
    match file.item_at(offset)? {
        Item::Use(line) if offset <= line.span.end => Some(file.links.target(&line.path)?),
        _ => None,
    }
}

/// If this byte is in the path of a `use` line, which may lack its closing quote: the text between
/// the quotes, and the files that it could lead to.
pub fn usable_paths(project: &Project, path: &str, offset: u32) -> Option<(Span, Vec<String>)> {
    let file = project.file(path)?;
    let start = file.line_start(offset);
    let line = &file.source.text()[start..];
    let mut tokens = syntax::tokens(line);
    tokens.next().filter(|word| &line[word.span().range()] == "use")?;
    let quoted = tokens.next().filter(|token| !token.starts_line())?;
    let bytes = quoted.span().range();
    let end = bytes.end - usize::from(quoted.kind() == TokenKind::Text);
    let inside = Span::new(start + bytes.start + 1, start + end);
    if !line[bytes].starts_with('"') || !(inside.start..=inside.end).contains(&offset) {
        return None;
    }
    // To use one of these would close a cycle.
    let users = project.dependents(path);
    let others = project.paths().filter(|other| !users.contains(*other));
    Some((inside, others.map(String::from).collect()))
}

/// The tree that a test's `run` step picks.
pub fn tree_run_by(test: &Test) -> Option<&str> {
    let run = test.steps.iter().find(|step| step.name == "run")?;
    match &run.args.first()?.value.kind {
        ExprKind::Name(name) | ExprKind::Call(name, _) => Some(name),
        _ => None,
    }
}
