//! Calls of a slot's variable that can only fail.

use tickwood::syntax;

use super::{Id, Model, Report};
use crate::words::quoted;

pub(super) fn empty<'a>(model: &Model<'a>, id: Id) -> Option<Report<'a>> {
    let entry = &model[id];
    let slot = entry.slot?;
    let name = &entry.node.name;
    if !model.is_filled(slot) {
        let message =
            format!("{} always fails, because no tree fills {}", quoted(name), quoted(slot));
        let help = format!(
            "add a tree with `fills {}`; if only other files do, say `// allow(empty-slot)`",
            syntax::name(slot)
        );
        return Some(Report::new(model, id, message, help));
    }
    let tree = model.trees[entry.tree].tree;
    let variable = model.variables.get(entry.tree, name)?;
    if variable.is_global || variable.is_parameter || variable.has_start || variable.is_written() {
        return None;
    }
    let message = format!(
        "{} always fails, because nothing in {} gives this variable a tree",
        quoted(name),
        quoted(&tree.name),
    );
    let help = "give it a starting value or `set` it; or declare it outside the tree, for the game \
                to set";
    Some(Report::new(model, id, message, help))
}
