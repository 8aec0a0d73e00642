//! The project's names, in the editor's terms.

use tickwood::Type;
use tickwood_project::{Completion, Wanted};

use crate::ItemRef;
use crate::edit::Buffer;
use crate::location::Subject;

impl Buffer {
    /// The names of one sort that can be used in `tree`, or outside any.
    pub fn names(&self, tree: Option<&str>, wanted: Wanted) -> Vec<Completion> {
        self.project().names(self.source().name(), tree, wanted)
    }

    /// The variables and parameters that an expression in `tree` can name.
    pub fn variables(&self, tree: Option<&str>) -> Vec<(String, Type)> {
        let variables = self.names(tree, Wanted::Variable).into_iter();
        variables.filter_map(|variable| Some((variable.name, variable.ty?))).collect()
    }

    pub fn events(&self) -> Vec<String> {
        self.names(None, Wanted::Event).into_iter().map(|event| event.name).collect()
    }

    /// What this file means by `name`.
    pub fn subject(&self, name: &ItemRef) -> Subject {
        Subject { path: self.source().name().into(), symbol: name.symbol() }
    }
}
