//! `in_state` and `time_in_state`.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::vec::Vec;

use super::{Checker, Mention, Outcome, Symbol};
use crate::catalog::NodeKind;
use crate::document::{Expr, Node, Tree};
use crate::ir::{Op, Term, TermId};
use crate::{Span, Text, Type};

/// The states of the tree being checked.
#[derive(Default)]
pub(super) struct States<'d> {
    /// By name: the machines that have such a state, by their place in [`Tree::nodes`].
    machines: BTreeMap<&'d str, Vec<usize>>,
    /// Those that `in_state` asks about, each with a number.
    asked: BTreeMap<Text, u32>,
    /// The template of the innermost machine around what is being checked.
    pub innermost: Option<usize>,
}

impl<'d> States<'d> {
    pub fn of(tree: &'d Tree, is_left_out: impl Fn(&Node) -> bool) -> Self {
        let mut states = Self::default();
        let mut next = 0;
        for (index, node) in tree.nodes().enumerate() {
            if index >= next && is_left_out(node) {
                next = index + node.walk().count();
            }
            if index < next {
                continue;
            }
            for state in node.machine.iter().flat_map(|machine| &machine.states) {
                states.machines.entry(&state.name).or_default().push(index);
            }
        }
        states
    }
}

impl Checker<'_> {
    pub(super) fn in_state(&mut self, state: &Expr) -> Outcome<TermId> {
        let span = state.span;
        let Some(name) = state.as_name() else {
            let message = "expected the name of a state".into();
            return Err(self.error("bad-argument", span, message, "write it without quotes"));
        };
        let Some(machines) = self.states.machines.get(name) else {
            self.note(|| Mention::unknown(name, span));
            let advice =
                "only the machines written in this tree count; pass a `bool` to a called tree";
            let remedy = self.remedy(name, self.states.machines.keys().copied(), advice.into());
            let message = format!("this tree has no state named `{name}`");
            return Err(self.unknown("unknown-state", span, message, remedy));
        };
        let machine = machines[0];
        if machines.last() != Some(&machine) {
            let message = format!("two machines of this tree have a state named `{name}`");
            return Err(self.error("ambiguous-state", span, message, "rename one"));
        }
        let tree = self.tree_name();
        self.note(|| Mention::new(Symbol::State { tree, machine, name: name.into() }, span));
        let next = self.states.asked.len() as u32;
        let number = *self.states.asked.entry(name.into()).or_insert(next);
        self.push(Term::leaf(Op::AskedState(number), Type::Bool), span)
    }

    pub(super) fn time_in_state(&mut self, span: Span) -> Outcome<TermId> {
        let Some(machine) = self.states.innermost else {
            let message = "`time_in_state()` is written in no state".into();
            let help = "use it in a state or a transition, or pass it to this tree as an argument";
            return Err(self.error("misplaced-function", span, message, help));
        };
        self.push(Term::leaf(Op::Machine(machine as u32), Type::Duration), span)
    }

    /// Gives each state that was asked about its number, now that the whole tree is checked.
    pub(super) fn number_asked_states(&mut self, tree: usize) {
        let asked = core::mem::take(&mut self.states).asked;
        let tree = &mut self.out.trees[tree];
        for template in &mut self.out.templates[tree.templates.clone()] {
            if template.kind == NodeKind::State {
                template.asked = asked.get(&template.name).copied();
            }
        }
        tree.asked_states = asked.keys().cloned().collect();
        tree.asked_states.sort_by_key(|name| asked[name]);
    }
}
