//! A variant that runs a helper's tree, because of the order of its overrides.
//!
//! Such a file may have no node, so this is no rule of the [`Model`](super::model::Model).

use std::collections::{HashMap, HashSet};

use tickwood::document::{Item, Tree};
use tickwood::syntax::join_path;
use tickwood::{Diagnostic, Document, Span};

use super::{Finding, allows};
use crate::words::quoted;

pub(super) const CODE: &str = "wrong-entry";

pub(super) fn wrong_entry(document: &Document) -> Option<(Span, Finding)> {
    let first = document.items.iter().find(|item| item.overrides())?;
    let comments = match first {
        Item::Const(constant) => &constant.comments,
        Item::Tree(tree) => &tree.comments,
        _ => return None,
    };
    if own_entry(document).is_some() || allows(comments, CODE) {
        return None;
    }
    let entry = &document.entry()?.name;
    let has_the_entry = |file: &&Document| own_entry(file).is_some_and(|own| own.name == *entry);
    let helper = path(document.used.iter().find(has_the_entry)?)?;
    let above = users_of(&helper, document);
    let is_above = |file: &&Document| path(file).is_some_and(|path| above.contains(&path));
    let meant = quoted(&document.used.iter().filter(is_above).find_map(own_entry)?.name);
    let message = format!(
        "this file runs {} and not {meant}, because it overrides {} first",
        quoted(entry),
        quoted(first.name()?),
    );
    let help = format!(
        "begin with an override of something in the file of {meant}, or add a tree that calls {meant}"
    );
    let diagnostic =
        Diagnostic::warning(CODE, message).with_help(help).at(&document.source, first.span());
    Some((
        first.span(),
        Finding { diagnostic, tree: entry.clone(), node: 0, state: None, fix: None },
    ))
}

fn own_entry(file: &Document) -> Option<&Tree> {
    file.trees().find(|tree| !tree.overrides && tree.fills.is_none())
}

fn path(file: &Document) -> Option<String> {
    Some(join_path("", file.source.as_ref()?.name()))
}

/// The paths of the used files that use the one at `helper`, directly or not.
fn users_of(helper: &str, document: &Document) -> HashSet<String> {
    let mut users = HashMap::<String, Vec<String>>::new();
    for file in &document.used {
        let Some(user) = path(file) else { continue };
        for item in &file.items {
            if let Item::Use(line) = item {
                users.entry(join_path(&user, &line.path)).or_default().push(user.clone());
            }
        }
    }
    let mut found = HashSet::new();
    let mut pending = users.remove(helper).unwrap_or_default();
    while let Some(user) = pending.pop() {
        pending.extend(users.remove(&user).unwrap_or_default());
        found.insert(user);
    }
    found
}
