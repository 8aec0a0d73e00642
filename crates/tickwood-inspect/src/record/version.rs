//! One version of a behavior: as stored, and compiled again without the game.
//!
//! Frozen: a recording holds a behavior's source, and names its nodes, transitions and variables
//! by number. So a document that a release has accepted must compile for good, and to the same
//! numbers. Only terms may be numbered anew, since their table is stored. The fields and variants
//! of [`Blueprint`] are frozen as those in `entry.rs` are. The test
//! `a_recording_holds_the_run_that_was_printed`, in the command's `tests/released`, pins the
//! numbers for every built-in.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tickwood::document::{BinaryOp, Item, UnaryOp};
use tickwood::program::{NodeId, NodeInfo, Program, TermForm, TermId, TermInfo, VariableId};
use tickwood::{Catalog, Diagnostic, Document, Library, LoadError, Source, Text, Value};

use super::{Step, wire};
use crate::{script, words};

/// All that is needed to compile a behavior again without the game: its files, and the game's
/// declarations.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Blueprint {
    /// Tells it from the other versions of one recording.
    pub(super) id: u32,
    entry: String,
    /// The main file, then those that it uses.
    files: Vec<File>,
    manifest: String,
    /// The ids that the game gave them. A recording is refused if compiling gives others.
    variables: Vec<Variable>,
    /// The game's own, since a host's node may read variables that no document mentions.
    terms: Vec<Term>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct File {
    name: String,
    text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Variable {
    #[serde(with = "wire")]
    id: VariableId,
    name: String,
}

fn variables(program: &Program) -> Vec<Variable> {
    program.variables().map(|it| Variable { id: it.id(), name: it.name().into() }).collect()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Term {
    pub text: String,
    pub form: Form,
    pub operands: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Form {
    Constant,
    Variable(u32),
    Condition,
    Received,
    Latch,
    Random,
    Not,
    And,
    Or,
    Other,
    NamedConstant,
    /// Asks the query with this name.
    Query(Text),
    Field,
    /// Its operands do not show its value: a list's item or length, the time, or `in_state`.
    Derived,
}

impl Term {
    fn of(term: TermInfo) -> Self {
        let form = match term.form() {
            TermForm::Constant => Form::Constant,
            TermForm::Variable(id) => Form::Variable(id.index() as u32),
            TermForm::Condition(_) => Form::Condition,
            TermForm::Received(_) => Form::Received,
            TermForm::Latch => Form::Latch,
            TermForm::Function("chance" | "random") => Form::Random,
            TermForm::Unary(UnaryOp::Not) => Form::Not,
            TermForm::Binary(BinaryOp::And) => Form::And,
            TermForm::Binary(BinaryOp::Or) => Form::Or,
            TermForm::NamedConstant(_) => Form::NamedConstant,
            TermForm::Query(name) => Form::Query(name.into()),
            TermForm::Field(_) => Form::Field,
            TermForm::Index
            | TermForm::InState(_)
            | TermForm::Function("len" | "curve" | "dt" | "age" | "time_in_state") => Form::Derived,
            _ => Form::Other,
        };
        let operands = term.operands().map(|it| it.id().index() as u32).collect();
        Self { text: words::clip(&words::expression(term).to_string(), 200), form, operands }
    }
}

impl Blueprint {
    pub(super) fn new(id: u32, program: &Program, manifest: &str) -> Self {
        let files = files(program.document());
        Self { files, manifest: manifest.into(), ..Self::without_files(id, program) }
    }

    fn without_files(id: u32, program: &Program) -> Self {
        let terms = (0..).map_while(|index| program.term(TermId::new(index)));
        Self {
            id,
            entry: program.entry().into(),
            files: Vec::new(),
            manifest: String::new(),
            variables: variables(program),
            terms: terms.map(Term::of).collect(),
        }
    }
}

fn files(document: &Document) -> Vec<File> {
    let written: Vec<_> = document.files().map(as_written).collect();
    let overrides = document.files().flat_map(|file| &file.items).any(Item::overrides);
    // What an override replaces goes by files' names, which a printed file does not keep.
    if overrides && written.iter().any(Option::is_none) {
        return vec![printed(&document.flattened())];
    }
    let files = written.into_iter().zip(document.files());
    files.map(|(written, file)| written.unwrap_or_else(|| printed(file))).collect()
}

/// A file's own text if that is what the document says, so that lines match the author's.
fn as_written(document: &Document) -> Option<File> {
    let source = document.source.as_ref()?;
    let says_it = Document::parse(source).is_ok_and(|it| it.items == document.items);
    says_it.then(|| File { name: source.name().into(), text: source.text().into() })
}

fn printed(document: &Document) -> File {
    let name = document.source.as_ref().map(|source| format!("{} (as .tw)", source.name()));
    File { name: name.unwrap_or("<document>".into()), text: document.to_string() }
}

/// A recorded behavior, compiled again. Its node and variable ids are those that the game had.
#[derive(Debug)]
pub struct Version {
    pub(super) blueprint: Arc<Blueprint>,
    document: Document,
    catalog: Catalog,
    program: Arc<Program>,
}

impl Version {
    pub(super) fn new(blueprint: Arc<Blueprint>) -> Result<Self, LoadError> {
        let parse = |name: &str, text: &str| Document::parse(&Source::new(name, text));
        let mut files = blueprint.files.iter().map(|file| parse(&file.name, &file.text));
        let mut document = files.next().transpose()?.unwrap_or_default();
        document.used = files.collect::<Result<_, _>>()?;
        let catalog = Catalog::from_manifest(&parse("<manifest>", &blueprint.manifest)?);
        let entry = Some(blueprint.entry.as_str());
        let behavior = script::compile(&document, entry, &catalog, &Library::new())?;
        let program = behavior.program().clone();
        if variables(&program) != blueprint.variables {
            let error = Diagnostic::error("other-variables", "its variables are not the game's");
            let help = "give the recorder the catalog of the library that compiled the behavior";
            return Err(error.with_help(help).into());
        }
        Ok(Self { blueprint, document, catalog, program })
    }

    /// A program that is at hand, so that its files need not be printed or parsed. Its blueprint
    /// lacks them, so it serves only a recording that stays in memory.
    pub(crate) fn of_running(program: &Arc<Program>, catalog: &Catalog) -> Self {
        Self {
            blueprint: Arc::new(Blueprint::without_files(0, program)),
            document: program.document().clone(),
            catalog: catalog.clone(),
            program: program.clone(),
        }
    }

    /// The main file as it was recorded, with those that it uses.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// What the game offered.
    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    /// Its nodes and variables.
    pub fn program(&self) -> &Arc<Program> {
        &self.program
    }

    /// The text of the expression that a [`Step::Evaluated`](super::Step::Evaluated) names.
    pub fn expression(&self, term: TermId) -> Option<&str> {
        self.term(term).map(|term| term.text.as_str())
    }

    /// The query's name and answer, if that is what the step holds.
    pub(crate) fn query_answer<'a>(&'a self, step: &'a Step) -> Option<(&'a Text, &'a Value)> {
        let Step::Evaluated { term, value, .. } = step else { return None };
        if let Form::Query(name) = &self.term(*term)?.form { Some((name, value)) } else { None }
    }

    pub(crate) fn term(&self, term: TermId) -> Option<&Term> {
        self.blueprint.terms.get(term.index())
    }

    /// Ids in a moment were checked when it was added, so the fallback is for callers' own.
    pub(crate) fn node(&self, id: NodeId) -> NodeInfo<'_> {
        self.program.node(id).unwrap_or(self.program.root())
    }

    pub(super) fn slot(&self, variable: VariableId) -> Option<usize> {
        self.blueprint.variables.binary_search_by_key(&variable, |it| it.id).ok()
    }
}
