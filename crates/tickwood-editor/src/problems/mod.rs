//! Errors and lints, each tied to the part that it is about, with the fixes that it offers.

mod locate;

pub(crate) use locate::{locate, part_at};

use tickwood::{Diagnostic, Severity, Span};
use tickwood_project::Change;

use crate::edit::Buffer;
use crate::outline::Outline;
use crate::{ItemRef, NodeRef, Selection, StateRef, TransitionRef};

#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub diagnostic: Diagnostic,
    pub about: Selection,
    /// Where it is in this file's text, if it is in this file.
    pub span: Option<Span>,
    pub fixes: Vec<Change>,
}

/// What is wrong with a file: errors first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Problems {
    pub all: Vec<Problem>,
}

fn worst<'a>(problems: impl Iterator<Item = &'a Problem>) -> Option<Severity> {
    problems.map(|it| it.diagnostic.severity()).min_by_key(|&it| it != Severity::Error)
}

impl Problems {
    pub fn of(buffer: &Buffer) -> Self {
        let path = buffer.source().name();
        let problem = |diagnostic: &Diagnostic, about, fixes| {
            let place = diagnostic.place().filter(|(source, _)| source.name() == path);
            let span = place.map(|(_, span)| span);
            Problem { diagnostic: diagnostic.clone(), about, span, fixes }
        };
        let document = match buffer.document() {
            Ok(document) => document,
            Err(error) => {
                let errors = error.diagnostics().iter();
                let all = errors.map(|error| problem(error, Selection::Nothing, Vec::new()));
                return Self { all: all.collect() };
            }
        };
        let mut all = Vec::new();
        let mut faulty = Vec::new();
        for found in buffer.project().problems(path) {
            let is_here = |tree: &str| document.trees().any(|own| own.name == tree);
            let about = match found.lint().filter(|lint| is_here(lint.tree())) {
                Some(lint) => {
                    let node = NodeRef::new(lint.tree(), lint.node());
                    lint.state().map_or(node.clone().into(), |state| node.state(state).into())
                }
                None => locate(document, found.diagnostic()),
            };
            if found.lint().is_none() {
                faulty.push(about.clone());
            } else if faulty.contains(&about) {
                // A node that is still being built needs no advice yet.
                continue;
            }
            all.push(problem(found.diagnostic(), about, found.fixes().to_vec()));
        }
        Self { all }
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.all.iter().filter(|it| it.diagnostic.severity() == severity).count()
    }

    pub fn at<'a>(&'a self, about: &'a Selection) -> impl Iterator<Item = &'a Problem> {
        self.all.iter().filter(move |it| it.about == *about && *about != Selection::Nothing)
    }

    pub fn worst_at(&self, about: &Selection) -> Option<Severity> {
        worst(self.at(about))
    }

    /// The worst problem of `node` or of anything below it.
    pub fn worst_within(&self, node: &NodeRef, outline: &Outline) -> Option<Severity> {
        worst(
            self.all
                .iter()
                .filter(|it| it.about.anchor().is_some_and(|it| outline.contains(node, it))),
        )
    }

    pub fn worst_in_tree(&self, tree: &str) -> Option<Severity> {
        worst(self.all.iter().filter(|it| match &it.about {
            Selection::Item(ItemRef::Node(name)) => name == tree,
            about => about.anchor().is_some_and(|node| node.tree == tree),
        }))
    }

    /// The worst problem of a transition, or of its block.
    pub fn worst_in_transition(&self, at: &TransitionRef, outline: &Outline) -> Option<Severity> {
        worst(self.all.iter().filter(|it| match &it.about {
            Selection::Transition(own) if own == at => true,
            about => about.anchor().is_some_and(|node| outline.block_of(node) == Some(at)),
        }))
    }

    /// The worst problem of a state, of its nodes, or of a transition that has no arrow to show it.
    pub fn worst_in_state(&self, state: &StateRef, outline: &Outline) -> Option<Severity> {
        let inside = |node| outline.ancestry(node).any(|place| place.list.state() == Some(state));
        worst(self.all.iter().filter(|it| match &it.about {
            Selection::State(at) if at == state => true,
            Selection::Transition(at) if at.machine == state.machine => {
                at.from == Some(state.index) && it.diagnostic.code() == "unknown-state"
            }
            about => about.anchor().is_some_and(inside),
        }))
    }
}
