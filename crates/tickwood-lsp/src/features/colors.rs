//! Semantic tokens. They have only the protocol's standard names, which every theme knows.

use lsp_types::{Position, Range, SemanticToken, SemanticTokens, TextDocumentIdentifier};
use serde::Deserialize;
use tickwood_project::reading::{self, Role};

use super::Session;

pub const TYPES: [&str; 15] = [
    "keyword",
    "function",
    "class",
    "variable",
    "parameter",
    "property",
    "enum",
    "enumMember",
    "event",
    "type",
    "comment",
    "string",
    "number",
    "operator",
    "namespace",
];
pub const MODIFIERS: [&str; 3] = ["declaration", "readonly", "defaultLibrary"];
const DECLARATION: u32 = 1 << 0;
const READONLY: u32 = 1 << 1;
const DEFAULT_LIBRARY: u32 = 1 << 2;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ColorsParams {
    text_document: TextDocumentIdentifier,
    /// `None` is the whole file.
    range: Option<Range>,
}

impl Session<'_> {
    pub(super) fn colors(&mut self, params: &ColorsParams) -> Option<SemanticTokens> {
        let lines = self.lines(&params.text_document)?;
        let mut data = Vec::new();
        let mut last = Position::default();
        for colored in reading::colors(&self.workspace.project, lines.source.name()) {
            let Range { start, end } = lines.range(colored.span);
            if params.range.is_some_and(|wanted| end <= wanted.start || wanted.end <= start) {
                continue;
            }
            let (name, modifiers) = style(colored.role);
            data.push(SemanticToken {
                delta_line: start.line - last.line,
                delta_start: start.character
                    - if start.line == last.line { last.character } else { 0 },
                length: end.character - start.character,
                token_type: TYPES.iter().position(|known| *known == name)? as u32,
                token_modifiers_bitset: modifiers
                    | if colored.is_declaration { DECLARATION } else { 0 },
            });
            last = start;
        }
        Some(SemanticTokens { result_id: None, data })
    }
}

fn style(role: Role) -> (&'static str, u32) {
    match role {
        Role::Keyword => ("keyword", 0),
        Role::BuiltinNode => ("keyword", DEFAULT_LIBRARY),
        Role::BuiltinFunction => ("function", DEFAULT_LIBRARY),
        Role::BuiltinType => ("type", DEFAULT_LIBRARY),
        Role::Node => ("function", 0),
        Role::Tree => ("class", 0),
        Role::Variable => ("variable", 0),
        Role::Constant => ("variable", READONLY),
        Role::Parameter => ("parameter", 0),
        Role::Field => ("property", 0),
        Role::Type => ("enum", 0),
        Role::Member => ("enumMember", 0),
        Role::Event => ("event", 0),
        Role::State => ("namespace", 0),
        Role::Comment => ("comment", 0),
        Role::Text => ("string", 0),
        Role::Number => ("number", 0),
        Role::Operator => ("operator", 0),
    }
}
