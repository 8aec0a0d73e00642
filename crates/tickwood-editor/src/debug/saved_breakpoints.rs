//! Finds breakpoints again in a file that has changed.

use serde::{Deserialize, Serialize};

use super::breakpoints::{Breakpoint, Settings};
use super::debugger::Debugger;
use crate::{Editor, NodeRef, Part};

/// A [`Debugger`]'s breakpoints as plain data, to keep between runs. For the studio, whose layout
/// and drafts give them their version.
#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SavedBreakpoints(Vec<Saved>);

impl SavedBreakpoints {
    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// Users' files hold these fields by name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Saved {
    tree: String,
    node: usize,
    state: Option<usize>,
    head: String,
    #[serde(flatten)]
    settings: Settings,
}

impl Debugger {
    /// The breakpoints, for [`restore_breakpoints`](Self::restore_breakpoints).
    #[doc(hidden)]
    pub fn save_breakpoints(&self, editor: &Editor) -> SavedBreakpoints {
        let saved = |it: &Breakpoint| {
            Some(Saved {
                tree: it.part.node().tree.clone(),
                node: it.part.node().index,
                state: if let Part::State(state) = &it.part { Some(state.index) } else { None },
                head: head(editor, &it.part).or(it.head.clone())?,
                settings: it.settings.clone(),
            })
        };
        SavedBreakpoints(self.breakpoints.iter().filter_map(saved).collect())
    }

    /// Replaces the breakpoints. The file may have changed: each goes to the nearest node that is
    /// written as its own was, and the editor tells the user of those that have none.
    #[doc(hidden)]
    pub fn restore_breakpoints(&mut self, editor: &mut Editor, saved: &SavedBreakpoints) {
        let mut lost = Vec::new();
        self.breakpoints.clear();
        for Saved { tree, node, state, head, settings } in saved.0.iter().cloned() {
            let node = NodeRef::new(tree, node);
            let was_at = state.map_or(node.clone().into(), |state| node.state(state).into());
            // A text that does not parse has no nodes to compare with yet.
            let found = match editor.document() {
                Ok(_) => nearest(editor, &was_at, &head),
                Err(_) => Some(was_at),
            };
            match found.filter(|part| self.breakpoints.iter().all(|it| it.part != *part)) {
                Some(part) => {
                    self.breakpoints.push(Breakpoint { part, head: Some(head), settings })
                }
                None => lost.push(format!("`{head}`")),
            }
        }
        if !lost.is_empty() {
            let lost = lost.join(", ");
            editor.notify(format!("The file has changed, and has lost its breakpoint at {lost}."));
        }
    }

    /// The editor reports only its own file's edits, so those in a used file are followed here.
    pub(super) fn follow_used_files(&mut self, editor: &Editor) {
        let is_stale = self.followed.replace(editor.revision()) != Some(editor.revision());
        let outline = editor.buffer.outline();
        for breakpoint in self.breakpoints.iter_mut().filter(|it| is_stale || it.head.is_none()) {
            if let Some(head) = &breakpoint.head
                && outline.used_file(&breakpoint.part.node().tree).is_some()
                && let Some(part) = nearest(editor, &breakpoint.part, head)
            {
                breakpoint.part = part;
            }
            breakpoint.head = head(editor, &breakpoint.part).or(breakpoint.head.take());
        }
    }
}

/// A node's name and arguments, or its label, or a state's name.
fn head(editor: &Editor, part: &Part) -> Option<String> {
    let outline = editor.buffer.outline();
    let node = outline.node(part.node())?;
    Some(match (part, &node.label) {
        (Part::State(state), _) => node.machine.as_ref()?.states.get(state.index)?.name.clone(),
        (Part::Node(_), Some(label)) => label.clone(),
        (Part::Node(_), None) if node.args.is_empty() => node.name.clone(),
        (Part::Node(_), None) => {
            let args: Vec<_> = node.args.iter().map(|arg| arg.value.to_string()).collect();
            format!("{}({})", node.name, args.join(", "))
        }
    })
}

fn nearest(editor: &Editor, was_at: &Part, wanted: &str) -> Option<Part> {
    let outline = editor.buffer.outline();
    let NodeRef { tree, index } = was_at.node();
    let mut parts = Vec::new();
    for (position, node) in outline.tree(tree)?.nodes().enumerate() {
        let at = NodeRef::new(tree, position);
        let states = node.machine.as_ref().map_or(0, |machine| machine.states.len());
        match was_at {
            Part::Node(_) => parts.push(Part::from(at)),
            Part::State(_) => parts.extend((0..states).map(|state| Part::from(at.state(state)))),
        }
    }
    parts.retain(|part| head(editor, part).as_deref() == Some(wanted));
    parts.into_iter().min_by_key(|part| part.node().index.abs_diff(*index))
}
