//! Sentences about one node.

use tickwood::catalog::{BuiltinId, NodeKind, Origin, Signature};
use tickwood::document::{Expr, ExprKind, Node};
use tickwood::{Catalog, Value};

use super::{code, wording};
use crate::vocabulary::Abort;
use crate::words::{self, quoted};

/// What a sentence about its parent calls a node.
pub(super) fn title(node: &Node) -> String {
    match &node.label {
        Some(label) => format!("\"{}\"", words::clip(label, 60)),
        None if node.below().next().is_some() => format!("the {}", quoted(&node.name)),
        None => quoted(&node.name),
    }
}

pub(super) fn describe(node: &Node, catalog: &Catalog) -> String {
    let signature = catalog.get(&node.name);
    if let Some(machine) = &node.machine {
        let history = signature.and_then(|signature| signature.argument(&node.args, "history"));
        let settle = signature.and_then(|signature| signature.argument(&node.args, "settle"));
        return super::machine::machine(machine, history, words::is_on(settle));
    }
    let Some(signature) = signature else { return "Nothing declares this name.".into() };
    let subject = Subject { node, signature, catalog };
    let sentences = signature.builtin.and_then(|builtin| wording::sentences(builtin, &subject));
    let mut text = sentences.unwrap_or_else(|| subject.declared());
    if signature.builtin.is_some() && words::is_on(subject.argument("force")) {
        text += " It waits for no `commit` or `wind_down`.";
    }
    text
}

/// The node that is being explained.
pub(super) struct Subject<'a> {
    pub node: &'a Node,
    pub signature: &'a Signature,
    pub catalog: &'a Catalog,
}

impl Subject<'_> {
    /// The argument for a parameter, or else its default.
    pub fn argument(&self, parameter: &str) -> Option<&Expr> {
        let param = self.signature.params.iter().find(|param| param.name == parameter)?;
        self.signature.argument(&self.node.args, parameter).or(param.default.as_ref())
    }

    /// An argument as a sentence shows it.
    pub fn shown(&self, parameter: &str) -> Option<String> {
        self.argument(parameter).map(|value| match value.kind {
            ExprKind::Literal(Value::Int(_) | Value::Float(_) | Value::Duration(_)) => {
                value.to_string()
            }
            _ => code(value),
        })
    }

    /// Whether an option is set to this word.
    pub fn has_word(&self, parameter: &str, word: &str) -> bool {
        self.argument(parameter).and_then(Expr::as_name) == Some(word)
    }

    /// A guard's `abort`; `None` for any other node.
    pub fn abort(&self) -> Option<Abort> {
        let word = self.argument(Abort::PARAMETER).and_then(Expr::as_name);
        let is_guard = self.signature.builtin == Some(BuiltinId::Guard);
        is_guard.then(|| word.map_or(Abort::DEFAULT, Abort::from_word))
    }

    pub fn child(&self, index: usize) -> String {
        let is_parked = |it: &&Node| self.catalog.builtin(it) == Some(BuiltinId::Disabled);
        let mut children = self.node.children.iter().filter(|it| !is_parked(it));
        children.nth(index).map_or("its child".into(), title)
    }

    /// What the catalog knows of a node that has no sentence of its own.
    fn declared(&self) -> String {
        let kind = match (self.signature.origin, self.signature.kind) {
            (Origin::Tree, _) => "Runs that tree here, and gives its answer.",
            (Origin::Slot, _) => {
                "Runs the tree that this variable names, and gives its answer. Fails while it is \
                 `none`. When it names another tree, halts the running one and starts that."
            }
            (_, NodeKind::Query) => "A query, which can only stand in an expression.",
            (Origin::Builtin, _) => "",
            (_, NodeKind::Condition) => "Asks the game; succeeds if true and fails if not.",
            (_, NodeKind::InstantAction) => "An action that finishes in one tick.",
            (_, NodeKind::Action) => "An action that may take many ticks.",
            _ => "The game decides how this runs what is below it, and what it answers.",
        };
        let doc = self.signature.doc.split("allow(").next().unwrap_or_default();
        format!("{kind} {}", words::clip(doc, 400)).trim().into()
    }
}
