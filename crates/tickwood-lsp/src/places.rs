//! The project's places, diagnostics and edits, in the protocol's terms.

use std::collections::HashMap;

use lsp_types as lsp;
use tickwood::plumbing::visible;
use tickwood::{Diagnostic, Severity, Source, Span};
use tickwood_project::Edit;

use crate::client::Client;
use crate::lines::Lines;
use crate::workspace::Workspace;

/// It counts each file's lines once.
pub struct Places<'w> {
    workspace: &'w Workspace,
    lines: HashMap<String, Lines>,
}

impl<'w> Places<'w> {
    pub fn new(workspace: &'w Workspace) -> Self {
        Self { workspace, lines: HashMap::new() }
    }

    pub fn range(&mut self, source: &Source, span: Span) -> lsp::Range {
        if self.lines.get(source.name()).is_none_or(|lines| lines.source != *source) {
            self.lines.insert(source.name().into(), self.workspace.lines(source));
        }
        self.lines[source.name()].range(span)
    }

    pub fn location(&mut self, source: &Source, span: Span) -> lsp::Location {
        lsp::Location::new(self.workspace.store.uri(source.name()), self.range(source, span))
    }

    pub fn diagnostic(&mut self, found: &Diagnostic) -> lsp::Diagnostic {
        let related = found.related().iter().map(|it| lsp::DiagnosticRelatedInformation {
            location: self.location(&it.source, it.span),
            message: visible(&it.label).into(),
        });
        let related: Vec<_> = related.collect();
        let severity = match found.severity() {
            Severity::Error => lsp::DiagnosticSeverity::Error,
            _ => lsp::DiagnosticSeverity::Warning,
        };
        lsp::Diagnostic {
            range: found.place().map(|(source, span)| self.range(source, span)).unwrap_or_default(),
            severity: Some(severity),
            code: Some(lsp::Code::String(found.code().into())),
            source: Some("tickwood".into()),
            message: message(found).into(),
            related_information: (!related.is_empty()).then_some(related),
            ..lsp::Diagnostic::default()
        }
    }

    /// The new text gets the line ends of the buffer that it goes into.
    pub fn text_edit(&mut self, source: &Source, span: Span, text: &str) -> lsp::TextEdit {
        let buffer = self.workspace.store.buffer(source.name());
        let text = text.replace('\n', buffer.map_or("\n", |buffer| buffer.line_end()));
        lsp::TextEdit::new(self.range(source, span), text)
    }

    /// `edits` come by file.
    pub fn workspace_edit(&mut self, edits: &[Edit], client: &Client) -> lsp::WorkspaceEdit {
        let store = &self.workspace.store;
        let mut whole = lsp::WorkspaceEdit::default();
        for in_file in edits.chunk_by(|a, b| a.source.name() == b.source.name()) {
            let name = in_file[0].source.name();
            let edits = in_file.iter().map(|it| self.text_edit(&it.source, it.span, &it.text));
            if client.checks_versions {
                let text_document = lsp::OptionalVersionedTextDocumentIdentifier {
                    version: store.buffer(name).map(|buffer| buffer.version),
                    text_document_identifier: lsp::TextDocumentIdentifier::new(store.uri(name)),
                };
                let edits = edits.map(lsp::Edit::TextEdit).collect();
                let change = lsp::TextDocumentEdit { text_document, edits };
                whole.document_changes.get_or_insert_default().push(change.into());
            } else {
                whole.changes.get_or_insert_default().insert(store.uri(name), edits.collect());
            }
        }
        whole
    }
}

/// The mistake, and on a second line the remedy.
pub fn message(found: &Diagnostic) -> String {
    match found.help() {
        Some(help) => format!("{}\nhelp: {}", visible(found.message()), visible(help)),
        None => visible(found.message()).into(),
    }
}
