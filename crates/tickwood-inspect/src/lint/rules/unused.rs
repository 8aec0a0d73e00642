//! Constants and enums that nothing uses.

use std::collections::HashSet;

use tickwood::document::{Expr, Item, Node};
use tickwood::names::{self, Symbol, Usage};

use super::{Id, Model, Report};
use crate::words::quoted;

pub(super) fn constants<'a>(model: &Model<'a>, id: Id) -> Vec<Report<'a>> {
    let reports = unused(model, id, |item| matches!(item, Item::Const(it) if !it.overrides));
    let report = |item: &'a Item| {
        let Item::Const(constant) = item else { return None };
        let message = format!(
            "nothing reads the constant {}, so changing it has no effect",
            quoted(&constant.name)
        );
        let report = Report::new(model, id, message, HELP);
        Some(Report { span: constant.span, related: vec![&constant.comments], ..report })
    };
    reports.into_iter().filter_map(report).collect()
}

pub(super) fn enums<'a>(model: &Model<'a>, id: Id) -> Vec<Report<'a>> {
    let reports = unused(model, id, |item| matches!(item, Item::Enum(_)));
    let report = |item: &'a Item| {
        let Item::Enum(declared) = item else { return None };
        let message = format!("nothing uses the enum {}", quoted(&declared.name));
        let report = Report::new(model, id, message, HELP);
        Some(Report { span: declared.span, related: vec![&declared.comments], ..report })
    };
    reports.into_iter().filter_map(report).collect()
}

const HELP: &str = "use it or remove it; what only other files use can go in a file without trees";

/// The file's own items of one sort that nothing names, when its first node is looked at.
fn unused<'a>(model: &Model<'a>, id: Id, is_of_sort: fn(&Item) -> bool) -> Vec<&'a Item> {
    let own = &model.document.items;
    if id != 0 || !own.iter().any(is_of_sort) {
        return Vec::new();
    }
    let mentions = names::resolve(model.document, model.catalog);
    let in_trees = mentions.iter().filter(|it| it.usage != Usage::Declare);
    let in_trees = in_trees.filter(|it| matches!(it.symbol, Symbol::Constant(_) | Symbol::Type(_)));
    let mut used: HashSet<&str> = in_trees.map(|it| &**it.symbol.name()).collect();
    // What a used file or the game declares too is not this file's to remove.
    let elsewhere = model.document.used.iter().flat_map(|file| &file.items);
    used.extend(elsewhere.chain(model.catalog.types()).filter_map(Item::name));
    for name in own.iter().flat_map(names_in_test) {
        used.extend([name, name.rsplit_once('.').map_or(name, |(stem, _)| stem)]);
    }
    own.iter()
        .filter(|it| is_of_sort(it) && it.name().is_some_and(|it| !used.contains(it)))
        .collect()
}

fn names_in_test(item: &Item) -> impl Iterator<Item = &str> {
    let steps = if let Item::Test(test) = item { &test.steps[..] } else { &[] };
    let args = steps.iter().flat_map(Node::walk).flat_map(|step| &step.args);
    args.flat_map(|arg| arg.value.walk()).filter_map(Expr::as_name)
}
