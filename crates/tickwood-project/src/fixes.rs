//! The edits that mend a problem: a likely spelling, a missing declaration, or a lint's own fix.

use tickwood::document::{Declaration, EventDecl, HostKind, Item, Node, VarDecl};
use tickwood::names::{Mention, Usage};
use tickwood::syntax::{self, Token, TokenKind};
use tickwood::{Diagnostic, Span, Type};
use tickwood_inspect::lint;

use crate::file::{File, spelled};
use crate::{Change, Edit};

pub(crate) fn from_lint(fix: &lint::Fix, file: &File) -> Change {
    let edits = fix.edits().iter().map(|edit| Edit::new(&file.source, edit.span, &edit.text));
    Change::new(fix.title(), edits.collect())
}

/// An error in a used file has its fixes among that file's problems. `unknown` are the mentions
/// of names that nothing declares.
pub(crate) fn for_error(error: &Diagnostic, file: &File, unknown: &[Mention]) -> Vec<Change> {
    let Some((source, span)) = error.place().filter(|(source, _)| **source == file.source) else {
        return Vec::new();
    };
    let respellings = error.suggestions().iter().map(|suggestion| {
        let title = format!("Change to {}", spelled(&suggestion.text));
        Change::new(title, vec![Edit::new(source, suggestion.span, &suggestion.text)])
    });
    let mut fixes: Vec<_> = respellings.collect();
    let is_here = |it: &&Mention| it.span.start == span.start && it.source.as_ref() == Some(source);
    let Some(mention) = unknown.iter().find(is_here) else { return fixes };
    if error.code() == "unknown-state" {
        fixes.extend(add_state(file, mention));
    }
    let is_call = mention.span != span;
    let items = declarations(error.code(), mention, is_call, file);
    fixes.extend(items.into_iter().filter_map(|item| declare(file, item)));
    fixes
}

/// The items that would give an unknown name a meaning that suits its place.
fn declarations(code: &str, mention: &Mention, is_call: bool, file: &File) -> Vec<Item> {
    let name = &**mention.symbol.name();
    let node = |kind| Item::Declaration(Declaration::new(kind, name));
    let variable = |ty| Item::Var(VarDecl::new(name, ty));
    match (code, mention.ty) {
        ("unknown-node", _) => match node_at(file, mention.span).map(|it| it.children.len()) {
            None | Some(0) => vec![node(HostKind::Action), node(HostKind::Condition)],
            Some(1) => vec![node(HostKind::Decorator)],
            Some(_) => vec![node(HostKind::Composite)],
        },
        ("unknown-name", _) if is_call => vec![node(HostKind::Condition)],
        ("unknown-name", Some(Type::Bool)) if mention.usage != Usage::Write => {
            vec![variable(Type::Bool), node(HostKind::Condition)]
        }
        ("unknown-name", Some(ty)) => vec![variable(ty)],
        ("unknown-name", None) => [Type::Float, Type::Int, Type::Bool].map(variable).into(),
        ("unknown-event", _) => vec![Item::Event(EventDecl::new(name))],
        _ => Vec::new(),
    }
}

/// The innermost node around `span`.
fn node_at(file: &File, span: Span) -> Option<&Node> {
    let Item::Tree(tree) = file.item_at(span.start)? else { return None };
    tree.nodes().filter(|node| node.extent.contains(span)).last()
}

/// The usual order of items in a file.
fn rank(item: &Item) -> u8 {
    match item {
        Item::Use(_) => 0,
        Item::Var(_) => 1,
        Item::Event(_) => 2,
        Item::Declaration(_) => 3,
        _ => 4,
    }
}

/// Adds `item` before the first that usually comes after it.
fn declare(file: &File, item: Item) -> Option<Change> {
    let items = &file.document.items;
    let next = items.iter().position(|other| rank(other) > rank(&item))?;
    // Tokens are cut from the name of the item before, and count their bytes from there.
    let from = next.checked_sub(1).map_or(0, |previous| items[previous].span().start);
    let text = file.source.text().get(from as usize..items[next].span().start as usize)?;
    let mut before: Vec<_> = syntax::tokens(text).collect();
    let start = pop_item_start(&mut before, text)?;
    let follows_its_like = next > 0 && rank(&items[next - 1]) == rank(&item);
    let (at, inserted) = match before.last() {
        Some(last) if follows_its_like && start.starts_line() => {
            (last.span().end, format!("\n{item}"))
        }
        Some(_) if !start.starts_line() => (start.span().start, format!("\n{item}\n\n")),
        _ => (start.span().start, format!("{item}\n\n")),
    };
    let what = match &item {
        Item::Var(variable) => variable.ty.name(),
        Item::Declaration(node) => node.kind.keyword(),
        _ => "event",
    };
    let article = if what.starts_with(['a', 'e', 'i']) { "an" } else { "a" };
    let edit = Edit::new(&file.source, Span { start: from + at, end: from + at }, inserted);
    let mut change = Change::new(format!("Declare as {article} {what}"), vec![edit]);
    change.declaration = Some(item);
    Some(change)
}

/// Takes an item's keywords, and the comments directly above them, off the tokens before its name.
/// Gives the first of those.
fn pop_item_start(tokens: &mut Vec<Token>, text: &str) -> Option<Token> {
    let mut start = tokens.pop()?;
    loop {
        let belongs = |token: &mut Token| {
            let between = &text[token.span().end as usize..start.span().start as usize];
            match token.kind() {
                TokenKind::Comment => token.starts_line() && between.matches('\n').count() == 1,
                _ => !start.starts_line() && &text[token.span().range()] == "instant",
            }
        };
        let Some(earlier) = tokens.pop_if(belongs) else { return Some(start) };
        start = earlier;
    }
}

/// Adds the state at the end of the machine whose transition names it.
fn add_state(file: &File, target: &Mention) -> Option<Change> {
    let text = file.source.text();
    let brace = node_at(file, target.span)?.extent.end.checked_sub(1)?;
    if !text.get(brace as usize..)?.starts_with('}') {
        return None;
    }
    let state = format!("state {} {{}}", syntax::name(target.symbol.name()));
    let indent = &text[file.line_start(brace)..brace as usize];
    let inserted = if indent.trim().is_empty() {
        format!("  {state}\n{indent}")
    } else {
        format!("; {state} ")
    };
    let edit = Edit::new(&file.source, Span { start: brace, end: brace }, inserted);
    Some(Change::new("Add that state", vec![edit]))
}
