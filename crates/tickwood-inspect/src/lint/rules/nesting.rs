//! Levels that add nothing, and trees too deep to read.

use tickwood::catalog::{BuiltinId, NodeKind};

use super::{Fix, Id, Model, Report};

/// The most levels that one tree may have. A call starts the count anew.
const MOST_LEVELS: usize = 10;

/// The node that could stand in place of `id`, if `id` changes nothing. A label is reason enough.
fn replacement(model: &Model, id: Id) -> Option<Id> {
    let only_child = |id: Id| model[id].only_child().filter(|_| model[id].node.label.is_none());
    let entry = &model[id];
    let child = only_child(id)?;
    if entry.is(BuiltinId::Invert) && model[child].is(BuiltinId::Invert) {
        return only_child(child);
    }
    let passes_on = entry.is_sequence() || entry.is_selector();
    (passes_on && model[child].kind()? == NodeKind::Composite).then_some(child)
}

pub(super) fn needless<'a>(model: &Model<'a>, id: Id) -> Option<Report<'a>> {
    let first = replacement(model, id)?;
    if model[id].parent.is_some_and(|parent| replacement(model, parent).is_some()) {
        return None;
    }
    let kept = std::iter::successors(Some(first), |&inner| replacement(model, inner)).last()?;
    let message = match model[id].builtin? {
        BuiltinId::Invert => "these two `invert`s cancel out".into(),
        name => format!("this `{name}` has one child, and only passes its answer on"),
    };
    let help = format!("put {} in its place", model[kept].title());
    let fix = Fix::new("Remove the extra levels", [model.lift(id, kept)]);
    Some(Report::new(model, id, message, help).fixed_by(fix))
}

/// Reports a tree's first node past the limit, when its root is looked at.
pub(super) fn too_deep<'a>(model: &Model<'a>, root: Id) -> Option<Report<'a>> {
    if model[root].parent.is_some() {
        return None;
    }
    let id = (root..model[root].end)
        .find(|&id| model[id].depth > MOST_LEVELS && !model[id].is_disabled)?;
    let title = model[id].title();
    let message = format!("{title} lies more than {MOST_LEVELS} levels deep in one tree");
    let help = "move a branch into a `tree` of its own, and call it by name";
    Some(Report::new(model, id, message, help))
}
