//! Finds text in every tree.

use crate::look::Look;
use crate::state::{Offer, Pick};
use crate::words::clauses;
use crate::{Editor, Selection, TransitionRef};

/// More results than anyone would scroll through.
const MOST: usize = 200;

impl Editor {
    /// The nodes, states and transitions whose names, labels, arguments or comments hold each
    /// word of `query`.
    pub(super) fn search(&self, query: &str) -> Vec<Offer> {
        let outline = self.buffer.outline();
        let catalog = self.buffer.catalog();
        let query = query.to_lowercase();
        let mut offers = Vec::new();
        let mut offer = |look, text: &str, more: String, selection: Selection| {
            let all = format!("{text} {more}").to_lowercase();
            if offers.len() < MOST && query.split_whitespace().all(|word| all.contains(word)) {
                let note = selection.anchor().map(|node| node.tree.clone()).unwrap_or_default();
                let about =
                    more.strip_prefix(text).unwrap_or(&more).trim().chars().take(160).collect();
                offers.push(Offer {
                    look,
                    text: text.into(),
                    note,
                    about,
                    pick: Pick::Show(selection),
                });
            }
        };
        for (at, node) in outline.all_nodes() {
            let args = node.args.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
            let head =
                if args.is_empty() { node.name.clone() } else { format!("{}({args})", node.name) };
            let more =
                [&*head].into_iter().chain(node.comments.lines()).collect::<Vec<_>>().join(" ");
            let text = node.label.as_ref().unwrap_or(&head);
            offer(Look::of(catalog.get(&node.name)), text, more, at.clone().into());
            let Some(machine) = &node.machine else { continue };
            let states = || machine.states.iter().enumerate();
            for (index, state) in states() {
                offer(
                    Look::STATE,
                    &state.name,
                    state.comments.lines().collect(),
                    at.state(index).into(),
                );
            }
            let lists = states().map(|(index, state)| (Some(index), &state.transitions));
            for (from, list) in lists.chain([(None, &machine.any)]) {
                for (index, transition) in list.iter().enumerate() {
                    let text = format!("to {}", transition.to.name());
                    let selection =
                        Selection::Transition(TransitionRef { machine: at.clone(), from, index });
                    offer(Look::TRANSITION, &text, clauses(transition).join(" "), selection);
                }
            }
        }
        offers
    }
}
