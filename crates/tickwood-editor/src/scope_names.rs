//! The project's names, in the editor's terms.

use tickwood::document::{EventDecl, Expr, Item};
use tickwood::names::Constants;
use tickwood::{FullType, Value};
use tickwood_project::{Completion, Wanted};

use crate::ItemRef;
use crate::edit::Buffer;
use crate::location::Subject;
use crate::values::Domain;
use crate::words::sentence;

impl Buffer {
    /// The names of one sort that can be used in `tree`, or outside any.
    pub fn names(&self, tree: Option<&str>, wanted: Wanted) -> Vec<Completion> {
        self.project().names(self.source().name(), tree, wanted)
    }

    /// The variables and parameters that an expression in `tree` can name.
    pub fn variables(&self, tree: Option<&str>) -> Vec<(String, FullType)> {
        self.typed_names(tree, Wanted::Variable)
    }

    /// Those of the [`names`](Self::names) that have a type.
    pub fn typed_names(&self, tree: Option<&str>, wanted: Wanted) -> Vec<(String, FullType)> {
        let names = self.names(tree, wanted).into_iter();
        names
            .filter_map(|it| Some((it.name, it.full_type.or(it.ty.map(FullType::from))?)))
            .collect()
    }

    /// The enums and slots of the files and of the game, each once.
    pub fn types(&self) -> Vec<Item> {
        let outline = self.outline();
        let mut types: Vec<Item> = Vec::new();
        for item in outline.items().chain(self.host().types()) {
            if matches!(item, Item::Enum(_) | Item::Slot(_))
                && types.iter().all(|it| it.name() != item.name())
            {
                types.push(item.clone());
            }
        }
        types
    }

    pub fn event(&self, name: &str) -> Option<EventDecl> {
        match self.outline().item(&ItemRef::Event(name.into())) {
            Some(Item::Event(event)) => Some(event.clone()),
            _ => self.host().event_declarations().find(|event| event.name == name).cloned(),
        }
    }

    pub fn domain(&self, ty: &FullType) -> Domain {
        let members =
            |name| Constants::new(&self.outline().document, self.host()).members(name).to_vec();
        Domain::new(ty.clone(), ty.enum_name().map(members).unwrap_or_default())
    }

    /// The value of a constant expression, or why it has none of that type.
    pub fn evaluate(&self, expr: &Expr, ty: &FullType) -> Result<Value, String> {
        let outline = self.outline();
        let value = Constants::new(&outline.document, self.host()).value(expr, Some(ty), None);
        value.map_err(|error| {
            error.diagnostics().first().map(|it| sentence(it.message())).unwrap_or_default()
        })
    }

    pub fn events(&self) -> Vec<String> {
        self.names(None, Wanted::Event).into_iter().map(|event| event.name).collect()
    }

    /// What this file means by `name`.
    pub fn subject(&self, name: &ItemRef) -> Subject {
        Subject { path: self.source().name().into(), symbol: name.symbol() }
    }
}
