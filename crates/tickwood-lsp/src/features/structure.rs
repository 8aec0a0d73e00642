//! Symbols and folds.

use lsp_types::{
    BaseSymbolInformation, DocumentSymbol, DocumentSymbolResponse, FoldingRange, FoldingRangeKind,
    Location, SymbolInformation, SymbolKind, WorkspaceSymbolParams,
};
use tickwood::plumbing::visible;
use tickwood_project::reading::{self, FoldKind, Section, SectionKind};

use super::{FileParams, Session};
use crate::lines::Lines;

/// The most symbols that a search gives. The editor asks again as more is typed.
const MOST_FOUND: usize = 1000;
/// Deeper sections are left out, since some editors read no JSON past 128 levels.
const MOST_LEVELS: usize = 50;

impl Session<'_> {
    pub(super) fn document_symbols(
        &mut self,
        params: &FileParams,
    ) -> Option<DocumentSymbolResponse> {
        let lines = self.lines(&params.text_document)?;
        if !self.client.nests_symbols {
            return Some(self.flat_symbols(&lines, |_| true).into());
        }
        let outline = reading::outline(&self.workspace.project, lines.source.name());
        Some(nested(&outline, &lines, MOST_LEVELS).into())
    }

    pub(super) fn workspace_symbols(
        &mut self,
        params: &WorkspaceSymbolParams,
    ) -> Vec<SymbolInformation> {
        self.workspace.finish_search();
        let query = params.query.to_lowercase();
        let has_its_letters = |name: &str| {
            let mut letters = name.chars().flat_map(char::to_lowercase);
            query.chars().all(|wanted| letters.any(|letter| letter == wanted))
        };
        let project = &self.workspace.project;
        let sources = project.paths().filter_map(|path| project.source(path));
        let found =
            sources.flat_map(|it| self.flat_symbols(&self.workspace.lines(it), has_its_letters));
        let mut found: Vec<_> = found.collect();
        // The shortest names are the closest matches.
        found.sort_by_key(|symbol| symbol.base_symbol_information.name.len());
        found.truncate(MOST_FOUND);
        found
    }

    #[expect(deprecated, reason = "the field must be given, though only as `None`")]
    fn flat_symbols(&self, lines: &Lines, wanted: impl Fn(&str) -> bool) -> Vec<SymbolInformation> {
        let uri = self.workspace.store.uri(lines.source.name());
        let outline = reading::outline(&self.workspace.project, lines.source.name());
        let mut pending: Vec<_> = outline.iter().rev().map(|section| (section, None)).collect();
        let mut symbols = Vec::new();
        while let Some((section, parent)) = pending.pop() {
            pending.extend(section.children.iter().rev().map(|child| (child, Some(section))));
            if wanted(&section.name) {
                let base_symbol_information = BaseSymbolInformation {
                    name: name(section),
                    kind: symbol_kind(section.kind),
                    tags: None,
                    container_name: parent.map(name),
                };
                let location = Location::new(uri.clone(), lines.range(section.extent));
                symbols.push(SymbolInformation {
                    base_symbol_information,
                    location,
                    deprecated: None,
                });
            }
        }
        symbols
    }

    pub(super) fn folds(&mut self, params: &FileParams) -> Option<Vec<FoldingRange>> {
        let lines = self.lines(&params.text_document)?;
        let folds = reading::folds(&self.workspace.project, lines.source.name());
        let ranges = folds.into_iter().map(|fold| FoldingRange {
            start_line: lines.position(fold.span.start).line,
            end_line: lines.position(fold.span.end).line,
            kind: match fold.kind {
                FoldKind::Block => None,
                FoldKind::Comments => Some(FoldingRangeKind::Comment),
                FoldKind::UseLines => Some(FoldingRangeKind::Imports),
            },
            ..FoldingRange::default()
        });
        Some(ranges.filter(|range| range.start_line < range.end_line).collect())
    }
}

#[expect(deprecated, reason = "the field must be given, though only as `None`")]
fn nested(sections: &[Section], lines: &Lines, levels: usize) -> Vec<DocumentSymbol> {
    let symbol = |section: &Section| DocumentSymbol {
        name: name(section),
        detail: Some(visible(&section.detail).into()),
        kind: symbol_kind(section.kind),
        range: lines.range(section.extent),
        selection_range: lines.range(section.span),
        children: (levels > 1).then(|| nested(&section.children, lines, levels - 1)),
        tags: None,
        deprecated: None,
    };
    sections.iter().map(symbol).collect()
}

/// The protocol allows no blank name.
fn name(section: &Section) -> String {
    let name = visible(&section.name);
    if name.trim().is_empty() { format!("\"{name}\"") } else { name.into() }
}

fn symbol_kind(kind: SectionKind) -> SymbolKind {
    match kind {
        SectionKind::Tree => SymbolKind::Class,
        SectionKind::Node => SymbolKind::Function,
        SectionKind::Branch => SymbolKind::Object,
        SectionKind::State => SymbolKind::Namespace,
        SectionKind::Variable => SymbolKind::Variable,
        SectionKind::Constant => SymbolKind::Constant,
        SectionKind::Type => SymbolKind::Enum,
        SectionKind::Member => SymbolKind::EnumMember,
        SectionKind::Event => SymbolKind::Event,
        SectionKind::Field => SymbolKind::Field,
        SectionKind::Test => SymbolKind::Method,
    }
}
