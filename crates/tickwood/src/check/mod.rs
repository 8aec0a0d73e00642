//! Resolves a document's names and checks its types, reporting every error it can.

mod args;
mod calls;
mod coerce;
mod constants;
mod declare;
mod events;
mod expr;
mod function;
mod machine;
mod mention;
mod name;
mod node;
mod overrides;
mod scope;
mod slots;
mod states;
mod types;
mod values;

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use crate::catalog::{Catalog, Signature};
use crate::document::{Document, Tree};
use crate::ir::{Enum, Template, Term};
use crate::{Diagnostic, FullType, Source, Span, Text, Value, limits, suggest, syntax};
pub use constants::Constants;
pub use function::functions;
pub use mention::{Mention, Symbol, Usage, resolve};
use scope::{Local, Scope};

/// A document whose names are resolved and whose types agree.
#[derive(Default)]
pub(crate) struct Checked<'d> {
    pub trees: Vec<CheckedTree<'d>>,
    pub templates: Vec<Template>,
    pub terms: Vec<Term>,
    pub globals: Vec<Variable>,
    pub events: Vec<CheckedEvent>,
    /// Those of all events, each under its full name.
    pub fields: Vec<Variable>,
    pub enums: BTreeMap<Text, Enum>,
    pub constants: BTreeMap<Text, Value>,
    /// By node and parameter: the defaults that the host gives.
    pub host_defaults: BTreeMap<Text, BTreeMap<String, Value>>,
    /// The host nodes that are declared, as the document sees them.
    pub hosts: Vec<Signature>,
}

pub(crate) struct CheckedTree<'d> {
    pub tree: &'d Tree,
    pub source: Option<&'d Source>,
    pub locals: Vec<Variable>,
    pub templates: Range<usize>,
    /// By parameter.
    pub defaults: Vec<Option<Value>>,
    /// The states that `in_state` asks about.
    pub asked_states: Vec<Text>,
    /// Whether an `override` stands in its place.
    pub is_replaced: bool,
}

pub(crate) struct CheckedEvent {
    pub name: Text,
    pub fields: Range<usize>,
}

pub(crate) struct Variable {
    pub name: Text,
    pub ty: FullType,
    pub initial: Value,
    pub shared: bool,
}

/// Stands for an error that has been reported.
pub(crate) struct Reported;

type Outcome<T> = Result<T, Reported>;

struct Checker<'d> {
    out: Checked<'d>,
    scope: Scope<'d>,
    /// By term.
    types: Vec<FullType>,
    states: states::States<'d>,
    errors: Vec<Diagnostic>,
    /// Set when a limit is passed, after which nothing more is looked at.
    stopped: bool,
    source: Option<&'d Source>,
    /// The name of the tree being checked.
    tree: Option<Text>,
    locals: BTreeMap<&'d str, Local>,
    nodes_in_tree: u32,
    /// The length of all full names that repeat that of a tree, an enum or an event.
    name_bytes: usize,
    /// The size of all texts and lists that constant expressions have given.
    value_bytes: usize,
    /// The arguments that are no terms: those for each tree of a slot, and fields that are left out.
    unwritten: usize,
    /// What the names stand for, if this run is to find that and not the errors.
    mentions: Option<Vec<Mention>>,
}

pub(crate) fn check<'d>(
    document: &'d Document,
    catalog: &Catalog,
) -> Result<Checked<'d>, Vec<Diagnostic>> {
    let mut checker = Checker::new(None);
    checker.items(document, catalog);
    if !checker.stopped {
        checker.calls();
    }
    if checker.errors.is_empty() {
        return Ok(checker.out);
    }
    checker.errors.sort_by_cached_key(|error| {
        let (source, span) = error.place()?;
        Some((document.files().position(|file| file.source.as_ref() == Some(source)), span.start))
    });
    Err(checker.errors)
}

impl<'d> Checker<'d> {
    fn new(mentions: Option<Vec<Mention>>) -> Self {
        Self {
            out: Checked::default(),
            scope: Scope::default(),
            types: Vec::new(),
            states: states::States::default(),
            errors: Vec::new(),
            stopped: false,
            source: None,
            tree: None,
            locals: BTreeMap::new(),
            nodes_in_tree: 0,
            name_bytes: 0,
            value_bytes: 0,
            unwritten: 0,
            mentions,
        }
    }

    /// Checks the declarations, and then each tree by itself.
    fn items(&mut self, document: &'d Document, catalog: &Catalog) {
        self.declare(document, catalog);
        for index in 0..self.out.trees.len() {
            self.tree(index);
        }
    }

    fn report(&mut self, span: Span, error: Diagnostic) -> Reported {
        if !self.stopped && !self.only_resolves() {
            self.errors.push(error.at(self.source, span));
            self.stopped = self.errors.len() >= limits::DIAGNOSTICS;
        }
        Reported
    }

    fn error(&mut self, code: &'static str, span: Span, message: String, help: &str) -> Reported {
        self.report(span, Diagnostic::error(code, message).with_help(help))
    }

    fn past_limit(&mut self, span: Span, limit: Limit) -> Reported {
        self.report(span, limit.error());
        self.stopped = true;
        Reported
    }
    fn count_unwritten(&mut self, arguments: usize, span: Span) -> Outcome<()> {
        self.unwritten = self.unwritten.saturating_add(arguments);
        if self.unwritten > 2 * limits::TERMS {
            return Err(self.past_limit(span, Limit::Terms));
        }
        Ok(())
    }

    /// `owner.name`, unless such names have taken too much memory.
    fn full_name(&mut self, owner: &str, name: &str, span: Span) -> Outcome<Text> {
        self.name_bytes += owner.len() + name.len();
        if self.name_bytes > limits::FILE_BYTES {
            return Err(self.past_limit(span, Limit::Names));
        }
        Ok(format!("{owner}.{name}").into())
    }

    /// The one of the `known` names that was probably meant, or else the general advice.
    fn remedy<'a>(
        &self,
        typed: &str,
        known: impl IntoIterator<Item = &'a str>,
        otherwise: String,
    ) -> Remedy {
        let meant = if self.only_resolves() { None } else { suggest(typed, known) };
        meant.map_or(Remedy::Advice(otherwise), |name| Remedy::Meant(name.into()))
    }

    /// Reports the name that `span` begins with as unknown.
    fn unknown(
        &mut self,
        code: &'static str,
        span: Span,
        message: String,
        remedy: Remedy,
    ) -> Reported {
        let error = Diagnostic::error(code, message);
        let error = match remedy {
            Remedy::Advice(help) => error.with_help(help),
            Remedy::Meant(name) => {
                let is_literal = matches!(name.as_str(), "true" | "false");
                let written = if is_literal { name.as_str().into() } else { syntax::name(&name) };
                error
                    .with_help(format!("did you mean `{name}`?"))
                    .with_suggestion(self.name_span(span), written)
            }
        };
        self.report(span, error)
    }
}

/// What to do about an unknown name.
enum Remedy {
    /// Write this name.
    Meant(String),
    Advice(String),
}

#[derive(Clone, Copy)]
pub(crate) enum Limit {
    NodeDepth,
    CallDepth,
    TermDepth,
    Nodes,
    Calls,
    Terms,
    Names,
    Values,
}

impl Limit {
    pub fn error(self) -> Diagnostic {
        let (code, message) = match self {
            Self::Names => {
                let message =
                    "the full names of variables, members and fields are past the limit of 16 MiB";
                return Diagnostic::error("too-large", message)
                    .with_help("shorten the name of the tree, enum or event");
            }
            Self::Values => {
                let message = "constants and starting values are past the limit of 16 MiB";
                return Diagnostic::error("too-large", message)
                    .with_help("each use of a text or list in another of them counts");
            }
            Self::NodeDepth => ("too-deep", "nodes nest deeper than the limit of 256"),
            Self::CallDepth => ("too-deep", "calls nest deeper than the limit of 256"),
            Self::TermDepth => ("too-deep", "an expression nests deeper than the limit of 256"),
            Self::Nodes => ("too-large", "the tree is past the limit of 250,000 nodes"),
            Self::Calls => ("too-large", "the tree is past the limit of 500,000 calls"),
            Self::Terms => ("too-large", "expressions are past the limit of 1,000,000 terms"),
        };
        Diagnostic::error(code, message)
            .with_help("the limit counts after each call is replaced by the tree that it calls")
    }
}
