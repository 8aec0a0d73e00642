//! Definitions, references, and the other places of the name at the cursor.

use lsp_types::{
    DocumentHighlight, DocumentHighlightKind, Location, Range, ReferenceParams,
    TextDocumentPositionParams,
};
use tickwood::names::{Mention, Usage};
use tickwood_project::reading::{self, name_span};

use super::Session;
use crate::places::Places;

impl Session<'_> {
    pub(super) fn definition(
        &mut self,
        params: &TextDocumentPositionParams,
    ) -> Option<Vec<Location>> {
        let cursor = self.cursor(params)?;
        let project = &self.workspace.project;
        if let Some(used) = reading::used_at(project, cursor.name(), cursor.offset) {
            project.source(used)?;
            return Some(vec![Location::new(self.workspace.store.uri(used), Range::default())]);
        }
        let symbol = &project.mention_at(cursor.name(), cursor.offset)?.symbol;
        Some(self.locations(&project.definitions(cursor.name(), symbol)))
    }

    pub(super) fn references(&mut self, params: &ReferenceParams) -> Option<Vec<Location>> {
        self.workspace.finish_search();
        let cursor = self.cursor(&params.text_document_position_params)?;
        let project = &self.workspace.project;
        let symbol = &project.mention_at(cursor.name(), cursor.offset)?.symbol;
        let mut found = project.references(cursor.name(), symbol);
        found.retain(|it| params.context.include_declaration || it.usage != Usage::Declare);
        Some(self.locations(&found))
    }

    pub(super) fn highlights(
        &mut self,
        params: &TextDocumentPositionParams,
    ) -> Option<Vec<DocumentHighlight>> {
        let cursor = self.cursor(params)?;
        let project = &self.workspace.project;
        let symbol = &project.mention_at(cursor.name(), cursor.offset)?.symbol;
        let same = project.mentions(cursor.name()).iter().filter(|it| it.symbol == *symbol);
        let highlights = same.map(|mention| {
            let kind = match mention.usage {
                Usage::Write => DocumentHighlightKind::Write,
                Usage::Read => DocumentHighlightKind::Read,
                _ => DocumentHighlightKind::Text,
            };
            DocumentHighlight { range: cursor.lines.range(name_span(mention)), kind: Some(kind) }
        });
        Some(highlights.collect())
    }

    fn locations(&self, mentions: &[Mention]) -> Vec<Location> {
        let mut places = Places::new(&self.workspace);
        let locate = |it: &Mention| Some(places.location(it.source.as_ref()?, name_span(it)));
        mentions.iter().filter_map(locate).collect()
    }
}
