//! Compiles a behavior as the game's library will, from that library's manifest alone.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::catalog::{Origin, Signature};
use crate::compile::{as_declared, compile};
use crate::document::{Arg, Item, VarDecl};
use crate::ir::{HostDef, HostParam, Operation, Program};
use crate::library::{MEMORY_NOTE, NOTES_HEADING, NOTES_VERSION, VARIABLE_NOTE, VERSION_NOTE};
use crate::{Catalog, Diagnostic, Document, LoadError, Span, Type, Value, syntax};

pub(super) struct StandIns {
    catalog: Catalog,
    /// By node: the bytes of its memory, if it is told of starts and halts.
    memory: BTreeMap<String, usize>,
    /// By node: the variables that it is passed, by their position among its parameters.
    variables: BTreeMap<String, BTreeMap<usize, &'static str>>,
}

impl StandIns {
    pub fn new(manifest: Document) -> Result<Self, LoadError> {
        let catalog = Catalog::from_manifest(&manifest);
        let mut stand_ins = Self { catalog, memory: BTreeMap::new(), variables: BTreeMap::new() };
        let text = manifest.source.as_ref().map_or("", |source| source.text());
        let notes = text.rsplit_once(NOTES_HEADING).map_or("", |(_, notes)| notes);
        for line in notes.lines().filter_map(|line| line.trim().strip_prefix("//")) {
            let version = line.strip_prefix(VERSION_NOTE).and_then(|it| it.parse::<u32>().ok());
            if let Some(version) = version.filter(|&version| version > NOTES_VERSION) {
                return Err(newer(&manifest, line, version).into());
            }
            if stand_ins.read_note(line).is_none() {
                return Err(unreadable(&manifest, line).into());
            }
        }
        Ok(stand_ins)
    }

    fn read_note(&mut self, line: &str) -> Option<()> {
        if let Some(note) = line.strip_prefix(MEMORY_NOTE) {
            let (node, arg) = parse(note)?;
            self.memory.insert(node, number(&arg)?);
        } else if let Some(note) = line.strip_prefix(VARIABLE_NOTE) {
            let (node, arg) = parse(note)?;
            let position = number(&arg)?;
            // A `Var` has a static name, and a build script soon ends.
            self.variables.entry(node).or_default().insert(position, arg.name?.leak());
        }
        Some(())
    }

    /// The program, and its plain code.
    pub fn compile(&self, document: &Document) -> Result<(Program, Vec<Operation>), LoadError> {
        let find = |declared: &Signature| self.definition(&declared.name, document);
        let (program, [plain, _]) = compile(document, &self.catalog, None, &find)?;
        Ok((program, plain))
    }

    fn definition(&self, name: &str, document: &Document) -> Option<HostDef> {
        let mut host = as_declared(self.catalog.get(name).filter(|it| it.origin == Origin::Host)?);
        if let Some(&size) = self.memory.get(name) {
            host.tracked = true;
            host.memory.size = size;
        }
        for (&position, &variable) in self.variables.get(name).into_iter().flatten() {
            let mut declared = self.catalog.variables().chain(variables_of(document));
            let ty = declared.find(|it| it.name == variable).map(VarDecl::full_type);
            let param = HostParam::Variable(variable, ty.unwrap_or(Type::Int.into()));
            host.params.insert(position.min(host.params.len()), param);
        }
        Some(host)
    }
}

fn variables_of(document: &Document) -> impl Iterator<Item = &VarDecl> {
    document.items_in_effect().filter_map(|item| match item {
        Item::Var(variable) => Some(variable),
        _ => None,
    })
}

/// A node's name and its one argument.
fn parse(note: &str) -> Option<(String, Arg)> {
    let [node] = syntax::parse_nodes(note).ok()?.try_into().ok()?;
    let [arg] = node.args.try_into().ok()?;
    Some((node.name, arg))
}

fn number(arg: &Arg) -> Option<usize> {
    let Value::Int(number) = arg.value.as_literal()? else { return None };
    // Offsets into an agent's bytes have 32 bits.
    usize::try_from(number).ok().filter(|&number| number <= 1 << 24)
}

fn unreadable(manifest: &Document, line: &str) -> Diagnostic {
    Diagnostic::error("syntax", "generated code cannot read this line of the manifest")
        .with_help(format!(
            "write `//{MEMORY_NOTE}Walk(4)` or `//{VARIABLE_NOTE}Near(range = 0)`, as \
             `Library::manifest` does"
        ))
        .at(&manifest.source, span_of(manifest, line))
}

fn newer(manifest: &Document, line: &str, version: u32) -> Diagnostic {
    let message = format!(
        "the manifest's last lines have version {version}, and this release reads up to \
         {NOTES_VERSION}"
    );
    Diagnostic::error("syntax", message)
        .with_help("upgrade Tickwood, or write the manifest again with `Library::manifest`")
        .at(&manifest.source, span_of(manifest, line))
}

fn span_of(manifest: &Document, line: &str) -> Span {
    let text = manifest.source.as_ref().map_or("", |source| source.text());
    let start = text.rfind(line).unwrap_or(0);
    Span::new(start, start + line.len())
}

#[cfg(test)]
mod tests {
    use alloc::string::ToString;

    use super::*;

    /// It is never rewritten.
    const VERSION_1: &str = include_str!("../../tests/engine/golden/notes-v1.manifest");

    #[test]
    fn notes_of_version_1_are_read() {
        let stand_ins = StandIns::new(VERSION_1.parse().unwrap()).unwrap();
        assert_eq!(stand_ins.memory, [("Walk".into(), 4), ("Wave it".into(), 0)].into());
        assert_eq!(stand_ins.variables, [("Tired".into(), [(1, "stamina")].into())].into());
    }

    #[test]
    fn newer_notes_are_refused() {
        let newer = VERSION_1.replace("version: 1", "version: 2");
        let error = StandIns::new(newer.parse().unwrap()).err().unwrap().to_string();
        assert!(error.contains("have version 2, and this release reads up to 1"), "{error}");
    }
}
