//! Mistakes with lists and the nodes that go through them.

use tickwood::Value;
use tickwood::catalog::{BuiltinId, NodeKind};
use tickwood::document::{BinaryOp, Expr, ExprKind};

use super::{Fix, Id, Model, Report};
use crate::vocabulary::{CURVE, LEN, is_random_function};
use crate::words::{counted, quoted};

/// Asks `check` about each part of a node's expressions, and puts the reports there.
fn in_expressions<'a>(
    model: &Model<'a>,
    id: Id,
    check: impl Fn(&'a Expr) -> Option<Report<'a>>,
) -> Vec<Report<'a>> {
    let terms = model[id].expressions().flat_map(Expr::walk);
    terms.filter_map(|term| Some(Report { span: term.span, ..check(term)? })).collect()
}

pub(super) fn bad_curve<'a>(model: &Model<'a>, id: Id) -> Vec<Report<'a>> {
    in_expressions(model, id, |term| {
        let ExprKind::Call(name, args) = &term.kind else { return None };
        let written = &args.get(1).filter(|_| model.is_function(name, CURVE))?.value;
        let Value::List(points) = model.value(id, written)? else { return None };
        let x = |point: &Value| if let Value::Vec2([x, _]) = *point { Some(x) } else { None };
        let xs: Vec<f64> = points.values().iter().map(x).collect::<Option<_>>()?;
        let (cause, help) = match xs.windows(2).find(|pair| pair[0] >= pair[1]) {
            Some(pair) => (
                format!("its point at x = {} follows one at x = {}", pair[1], pair[0]),
                "give each point a greater x than the one before",
            ),
            None if xs.is_empty() => ("it has no point".into(), "add one, as in `[vec2(0, 0)]`"),
            None => return None,
        };
        let message = format!("this `curve` always faults, because {cause}");
        Some(Report::new(model, id, message, help).fixed_by(sort(model, id, written, &xs)))
    })
}

/// Sorts the points of a list that is written in place, unless two have one x.
fn sort(model: &Model, id: Id, written: &Expr, xs: &[f64]) -> Option<Fix> {
    let ExprKind::List(points) = &written.kind else { return None };
    let mut sorted: Vec<_> = xs.iter().zip(points).collect();
    sorted.sort_by(|a, b| a.0.total_cmp(b.0));
    if sorted.is_empty() || sorted.windows(2).any(|pair| pair[0].0 == pair[1].0) {
        return None;
    }
    let sorted = ExprKind::List(sorted.into_iter().map(|(_, point)| point.clone()).collect());
    Fix::new("Sort the points", [model.replace(id, written, &sorted.into())])
}

pub(super) fn bad_index<'a>(model: &Model<'a>, id: Id) -> Vec<Report<'a>> {
    // With `len` beside it, a short list is provided for.
    let mut terms = model[id].expressions().flat_map(Expr::walk);
    let asks_length = terms.any(|it| matches!(&it.kind, ExprKind::Call(name, _) if name == LEN));
    in_expressions(model, id, |term| {
        let ExprKind::Index(list, written) = &term.kind else { return None };
        let Value::Int(index) = model.value(id, written)? else { return None };
        let Ok(index) = usize::try_from(index) else {
            let message =
                format!("{} always faults, because an index cannot be negative", quoted(term));
            let help = "items count from 0, and the last is at `len(list) - 1`";
            let report = Report::new(model, id, message, help);
            return Some(report.fixed_by(from_the_end(model, id, list, written)));
        };
        let Value::List(items) = model.value(id, list).filter(|_| !asks_length)? else {
            return None;
        };
        let count = items.values().len();
        let message = format!(
            "{} always faults, because the list has {}",
            quoted(term),
            counted(count, "item")
        );
        (index >= count).then(|| Report::new(model, id, message, "items count from 0"))
    })
}

/// Turns the `-1` of `route[-1]` into `len(route) - 1`.
fn from_the_end(model: &Model, id: Id, list: &Expr, index: &Expr) -> Option<Fix> {
    let ExprKind::Literal(Value::Int(back)) = index.kind else { return None };
    if list.as_name().is_none() || !model.is_function(LEN, LEN) {
        return None;
    }
    let length = Expr::call(LEN, [list.clone().into()]);
    let new = Expr::binary(BinaryOp::Subtract, length, Expr::literal(back.checked_neg()?));
    Fix::new("Count from the end", [model.replace(id, index, &new)])
}

pub(super) fn same_score<'a>(model: &Model<'a>, id: Id) -> Option<Report<'a>> {
    let entry = Some(&model[id]).filter(|it| it.is(BuiltinId::PickBest))?;
    let item = entry.first_argument()?.as_name()?;
    let variable = model.variables.get(entry.tree, item)?;
    let score = entry.argument("score")?;
    let may_differ = |term: &'a Expr| match &term.kind {
        ExprKind::Name(name) => match model.variables.get(entry.tree, name) {
            // A parameter stands for the caller's expression, which may read the item.
            Some(read) => {
                std::ptr::eq(read, variable) || read.is_parameter || variable.is_parameter
            }
            // The game may pass the item's variable to a query that is given nothing.
            None => {
                let kind = model.catalog.get(name).map(|it| it.kind);
                let is_asked = matches!(kind, Some(NodeKind::Query | NodeKind::Condition));
                is_asked && variable.is_global || !is_asked && !is_known(model, entry.tree, name)
            }
        },
        ExprKind::Call(name, args) => {
            is_random_function(name) || args.is_empty() && model.is_asked(name)
        }
        _ => false,
    };
    // One score for all says "the first for which `where` holds".
    let takes_first = entry.argument("where").is_some() && model.value(id, score).is_some();
    if takes_first || score.walk().any(may_differ) {
        return None;
    }
    let message = format!(
        "{} does not depend on {}, so every item has the same score and the first is picked",
        quoted(score),
        quoted(item),
    );
    let help = format!("use {} in the score; it holds each item in turn", quoted(item));
    Some(Report { span: score.span, ..Report::new(model, id, message, help) })
}

/// Whether a name that is no variable is a constant, a field or `none`, and not a misspelling.
fn is_known<'a>(model: &Model<'a>, tree: usize, name: &'a str) -> bool {
    model.values.is_constant(Some(tree), name)
        || model.readers.event_of_field(model, tree, name).is_some()
        || Expr::name(name).as_literal().is_some()
}

pub(super) fn shared_item<'a>(model: &Model<'a>, id: Id) -> Option<Report<'a>> {
    let entry = Some(&model[id]).filter(|it| it.is(BuiltinId::ForEach))?;
    let item = entry.first_argument()?.as_name()?;
    model.variables.get(entry.tree, item).filter(|variable| variable.is_shared)?;
    let running = model[entry.only_child()?].facts.running?;
    let message = format!(
        "{} is shared, so another agent's `for_each` changes it while {} is running",
        quoted(item),
        model[running].title(),
    );
    Some(Report::new(model, id, message, "keep the item in a `var` of the tree"))
}
