//! The edits that mend a problem: a likely spelling, a missing declaration, or a lint's own fix.

mod guess;
mod parts;

use tickwood::document::{
    ConstDecl, Declaration, EnumDecl, EventDecl, Expr, HostKind, Item, Node, SlotDecl, VarDecl,
};
use tickwood::names::{Mention, Usage};
use tickwood::syntax::{self, Token, TokenKind};
use tickwood::{Diagnostic, Document, FullType, Span, Type};
use tickwood_inspect::lint;

use crate::file::{File, spelled};
use crate::{Change, Edit};

pub(crate) fn from_lint(fix: &lint::Fix, file: &File) -> Change {
    let edits = fix.edits().iter().map(|edit| Edit::new(&file.source, edit.span, &edit.text));
    Change::new(fix.title(), edits.collect())
}

/// An error in a used file has its fixes among that file's problems. `document` is the file with
/// those that it uses, and `unknown` are the mentions of names that nothing declares.
pub(crate) fn for_error(
    error: &Diagnostic,
    file: &File,
    document: &Document,
    unknown: &[Mention],
) -> Vec<Change> {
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
    if let Some((owner, part)) = mention.symbol.name().split_once('.')
        && error.code() == "unknown-name"
        && let Some(owners) = parts::owners(document, owner)
    {
        fixes.extend(parts::add(&owners, part, mention.full_type.clone(), source));
        return fixes;
    }
    let is_call = mention.span != span;
    let items = declarations(error.code(), mention, is_call, file, document);
    fixes.extend(items.into_iter().filter_map(|item| declare(file, item, span)));
    fixes
}

/// The items that would give an unknown name a meaning that suits its place.
fn declarations(
    code: &str,
    mention: &Mention,
    is_call: bool,
    file: &File,
    document: &Document,
) -> Vec<Item> {
    let name = &**mention.symbol.name();
    let item = file.item_at(mention.span.start);
    let usage = match (item, node_at(file, mention.span)) {
        (Some(Item::Tree(tree)), Some(node)) => {
            Some(guess::Usage { document, tree, node, name: mention.span })
        }
        _ => None,
    };
    let params = usage.as_ref().map(guess::Usage::params).unwrap_or_default();
    let declaration = |kind| {
        let mut declaration = Declaration::new(kind, name);
        declaration.params.clone_from(&params);
        declaration
    };
    let node = |kind| Item::Declaration(declaration(kind));
    let variable = |ty: FullType| Item::Var(VarDecl::new(name, ty.ty()).with_type(ty));
    let constant = |ty: FullType| {
        let zero = (ty.ty() != Type::Enum).then(|| Expr::literal(ty.ty().zero()))?;
        Some(Item::Const(ConstDecl::new(name, ty, zero)))
    };
    let ty = mention.full_type.clone().or_else(|| usage.as_ref()?.assigned_type());
    // Outside a tree's nodes, a value must be constant.
    let needs_constant = usage.is_none();
    match (code, ty.as_ref().map(FullType::ty)) {
        ("unknown-type", _) => match item {
            Some(Item::Tree(tree)) if tree.fills_span == mention.span => {
                let mut slot = SlotDecl::new(name);
                slot.params.clone_from(&tree.params);
                vec![Item::Slot(slot)]
            }
            _ => vec![Item::Enum(EnumDecl::new(name, ["First"])), Item::Slot(SlotDecl::new(name))],
        },
        ("unknown-name", _) if needs_constant && !is_call => {
            Vec::from_iter(constant(ty.unwrap_or(Type::Float.into())))
        }
        ("unknown-node", _) => match node_at(file, mention.span).map(|it| it.children.len()) {
            None | Some(0) => vec![node(HostKind::Action), node(HostKind::Condition)],
            Some(1) => vec![node(HostKind::Decorator)],
            Some(_) => vec![node(HostKind::Composite)],
        },
        ("unknown-name", _) if is_call => {
            let mut query = declaration(HostKind::Query);
            query.result = Some(Type::Float.into());
            vec![node(HostKind::Condition), Item::Declaration(query)]
        }
        ("unknown-name", Some(Type::Bool)) if mention.usage != Usage::Write => {
            vec![variable(Type::Bool.into()), node(HostKind::Condition)]
        }
        // An `int` is often only the first value of a `float`.
        ("unknown-name", Some(Type::Int)) if mention.ty.is_none() => {
            vec![variable(Type::Int.into()), variable(Type::Float.into())]
        }
        ("unknown-name", Some(_)) => Vec::from_iter(ty.map(variable)),
        ("unknown-name", None) => {
            [Type::Float, Type::Int, Type::Bool].map(|it| variable(it.into())).into()
        }
        ("unknown-event", _) => {
            let mut event = EventDecl::new(name);
            event.fields.clone_from(&params);
            vec![Item::Event(event)]
        }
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
        Item::Enum(_) => 1,
        Item::Const(_) => 2,
        Item::Slot(_) => 3,
        Item::Var(_) => 4,
        Item::Event(_) => 5,
        Item::Declaration(_) => 6,
        _ => 7,
    }
}

/// Adds `item` before the first that usually comes after it, or else before the one that uses it.
fn declare(file: &File, item: Item, used_at: Span) -> Option<Change> {
    let items = &file.document.items;
    let next = items.iter().position(|other| rank(other) > rank(&item));
    let next = next.or(file.item_index(used_at.start))?;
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
        Item::Var(variable) => &variable.full_type().to_string(),
        Item::Declaration(node) => node.kind.keyword(),
        Item::Const(_) => "constant",
        Item::Enum(_) => "enum",
        Item::Slot(_) => "slot",
        _ => "event",
    };
    let article = if what.starts_with(['a', 'e', 'i', 'A', 'E', 'I', 'O']) { "an" } else { "a" };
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
                _ => {
                    !start.starts_line()
                        && matches!(&text[token.span().range()], "instant" | "override")
                }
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
        let step = if indent.starts_with('\t') { "\t" } else { "  " };
        format!("{step}{state}\n{indent}")
    } else {
        format!("; {state} ")
    };
    let edit = Edit::new(&file.source, Span { start: brace, end: brace }, inserted);
    Some(Change::new("Add that state", vec![edit]))
}
