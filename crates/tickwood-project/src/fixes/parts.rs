//! Adds the member, field or tree that a name such as `Stance.Angry` lacks.

use tickwood::catalog::BuiltinId;
use tickwood::document::{Item, Node, Param, Tree};
use tickwood::syntax::{self, TokenKind};
use tickwood::{Document, FullType, Source, Span, Type};

use crate::{Change, Edit};

/// A declaration of an enum, a slot or an event, and its file.
pub(super) struct Owner<'d> {
    source: &'d Source,
    item: &'d Item,
}

/// Each declaration of the type, or else the event, with this name. Files must agree on them.
pub(super) fn owners<'d>(document: &'d Document, name: &str) -> Option<Vec<Owner<'d>>> {
    let mut owners = Vec::new();
    for file in document.files() {
        let source = file.source.as_ref()?;
        let named = file.items.iter().filter(|item| item.name() == Some(name));
        let named = named.filter(|it| matches!(it, Item::Enum(_) | Item::Slot(_) | Item::Event(_)));
        owners.extend(named.map(|item| Owner { source, item }));
    }
    if owners.iter().any(|owner| !matches!(owner.item, Item::Event(_))) {
        owners.retain(|owner| !matches!(owner.item, Item::Event(_)));
    }
    (!owners.is_empty()).then_some(owners)
}

/// `wanted` is the type that the name's place in `user` asks for.
pub(super) fn add(
    owners: &[Owner],
    name: &str,
    wanted: Option<FullType>,
    user: &Source,
) -> Option<Change> {
    // A fix changes only the file whose problem it is.
    let are_here = owners.iter().all(|owner| owner.source == user);
    let (title, edits): (_, Option<_>) = match owners.first()?.item {
        Item::Slot(slot) => {
            let mut tree = Tree::new(name, Node::from(BuiltinId::Succeed));
            tree.fills = Some(slot.name.clone());
            tree.params.clone_from(&slot.params);
            tree.params.iter_mut().for_each(|param| param.default = None);
            let end = user.text().len();
            let gap = if user.text().ends_with('\n') { "\n" } else { "\n\n" };
            let text = format!("{gap}{}\n", Item::Tree(tree));
            ("Add that tree", Some(vec![Edit::new(user, Span::new(end, end), text)]))
        }
        _ if !are_here => return None,
        Item::Enum(_) => {
            ("Add that member", owners.iter().map(|it| add_member(it, name)).collect())
        }
        _ => {
            let ty = wanted.unwrap_or(Type::Float.into());
            let field = Param::new(name, ty.ty()).with_type(ty);
            ("Add that field", owners.iter().map(|it| add_field(it, &field)).collect())
        }
    };
    Some(Change::new(title, edits?))
}

fn insert(owner: &Owner, at: u32, text: String) -> Option<Edit> {
    Some(Edit::new(owner.source, Span { start: at, end: at }, text))
}

fn add_member(owner: &Owner, name: &str) -> Option<Edit> {
    let Item::Enum(declared) = owner.item else { return None };
    let last = declared.members.last()?;
    let name = syntax::name(name);
    let text = owner.source.text();
    let (_, indent) = text.get(..last.span.start as usize)?.rsplit_once('\n').unwrap_or(("", "-"));
    let rest = text.get(last.span.end as usize..)?.lines().next().unwrap_or_default();
    // On a line of its own, it must not come between the last member and its comment.
    if indent.trim().is_empty() && (last.comments.beside.is_some() || rest.trim().is_empty()) {
        return insert(owner, last.span.end + rest.len() as u32, format!("\n{indent}{name}"));
    }
    insert(owner, last.span.end, format!(", {name}"))
}

fn add_field(owner: &Owner, field: &Param) -> Option<Edit> {
    let after_name = owner.item.span().end;
    let tokens = syntax::tokens(owner.source.text().get(after_name as usize..)?);
    let mut tokens = tokens.filter(|token| token.kind() != TokenKind::Comment);
    let Some(mut last) = tokens.next().filter(|first| first.kind() == TokenKind::OpenParen) else {
        return insert(owner, after_name, format!("({field})"));
    };
    let mut depth = 1;
    for token in tokens {
        match token.kind() {
            TokenKind::OpenParen => depth += 1,
            TokenKind::CloseParen => depth -= 1,
            _ => {}
        }
        if depth == 0 {
            let separator = match last.kind() {
                TokenKind::OpenParen => "",
                TokenKind::Comma => " ",
                _ => ", ",
            };
            return insert(owner, after_name + last.span().end, format!("{separator}{field}"));
        }
        last = token;
    }
    None
}
