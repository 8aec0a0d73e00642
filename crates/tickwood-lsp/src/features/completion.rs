//! Completion, signature help and hover.

use lsp_types::{
    ActiveParameter, CompletionItem, CompletionItemKind, CompletionItemLabelDetails, Hover,
    InsertTextFormat, ParameterInformation, ParameterInformationLabel, SignatureHelp,
    SignatureInformation, TextDocumentPositionParams, TextEdit,
};
use tickwood::document::Expr;
use tickwood::plumbing::visible;
use tickwood::syntax;
use tickwood_project::reading::{self, CallShape};
use tickwood_project::{Completion, CompletionKind, use_path};

use super::{Cursor, Session};
use crate::lines::Lines;
use crate::{markdown, uri};

impl Session<'_> {
    pub(super) fn completion(
        &mut self,
        params: &TextDocumentPositionParams,
    ) -> Option<Vec<CompletionItem>> {
        let cursor = self.cursor(params)?;
        if let Some(paths) = self.paths(&cursor) {
            return Some(paths);
        }
        let mut offers = self.workspace.project.completions(cursor.name(), cursor.offset);
        // Some editors take a dot for the start of a new word, and would show every name after it.
        offers.retain(|offer| {
            let typed = cursor.lines.source.text()[offer.span.range()].trim_start_matches('`');
            typed.rfind('.').is_none_or(|dot| offer.name.starts_with(&typed[..=dot]))
        });
        let shapes = reading::call_shapes(&self.workspace.project, cursor.name());
        let items = offers.into_iter().map(|offer| {
            let is_call = matches!(
                offer.kind,
                CompletionKind::Node | CompletionKind::Tree | CompletionKind::Query
            );
            let shape = shapes.get(&offer.name).filter(|_| is_call);
            self.item(offer, shape, &cursor.lines)
        });
        Some(items.collect())
    }

    /// The items for the path on a `use` line.
    fn paths(&self, cursor: &Cursor) -> Option<Vec<CompletionItem>> {
        let project = &self.workspace.project;
        let (span, files) = reading::usable_paths(project, cursor.name(), cursor.offset)?;
        let user = format!("{}/", self.workspace.store.folder_of(cursor.name())?);
        let items = files.iter().filter(|file| uri::is_absolute(file)).map(|file| {
            let quoted = Expr::literal(use_path(&user, file).as_str()).to_string();
            let label = quoted[1..quoted.len() - 1].to_owned();
            CompletionItem {
                kind: Some(CompletionItemKind::File),
                text_edit: Some(TextEdit::new(cursor.lines.range(span), label.clone()).into()),
                label,
                ..CompletionItem::default()
            }
        });
        Some(items.collect())
    }

    fn item(&self, offer: Completion, shape: Option<&CallShape>, lines: &Lines) -> CompletionItem {
        let snippet = shape.filter(|_| self.client.takes_snippets);
        let snippet = snippet.and_then(|shape| snippet_for(&offer, shape, lines.source.text()));
        let insert_text_format = snippet.is_some().then_some(InsertTextFormat::Snippet);
        let mut text = snippet.unwrap_or_else(|| offer.text());
        let after = lines.source.text()[offer.span.end as usize..].trim_start_matches([' ', '\t']);
        if offer.kind == CompletionKind::Argument && after.starts_with('=') {
            text = syntax::name(&offer.name).into();
        }
        let rank = rank(&offer);
        let ty = offer.full_type.map(|ty| visible(&ty.to_string()).into_owned());
        let description = shape.map(|shape| shape.sort.into()).or(ty.clone());
        let name = visible(&offer.name).into_owned();
        let label = match offer.kind {
            CompletionKind::Argument => format!("{name} ="),
            _ => name.clone(),
        };
        // Editors match what has been typed, backtick and all.
        let is_quoted = lines.source.text()[offer.span.range()].starts_with('`');
        let filter_text = if is_quoted { format!("`{name}`") } else { name };
        let is_markdown = self.client.markdown_in_completion;
        let documentation = Some(offer.doc).filter(|doc| !doc.is_empty());
        CompletionItem {
            kind: Some(item_kind(offer.kind)),
            detail: shape.map(|shape| visible(&shape.head).into()).or(ty),
            label_details: Some(CompletionItemLabelDetails { detail: None, description }),
            insert_text_format,
            documentation: documentation
                .map(|it| markdown::content(None, &[it], is_markdown).into()),
            sort_text: Some(format!("{rank}{label}")),
            filter_text: Some(filter_text).filter(|text| *text != label),
            text_edit: Some(TextEdit::new(lines.range(offer.span), text).into()),
            label,
            ..CompletionItem::default()
        }
    }

    pub(super) fn signature_help(
        &mut self,
        params: &TextDocumentPositionParams,
    ) -> Option<SignatureHelp> {
        let cursor = self.cursor(params)?;
        let project = &self.workspace.project;
        let (call, given) = reading::describe_call(project, cursor.name(), cursor.offset)?;
        // Offsets into a label count UTF-16, whatever columns count.
        let mut passed = 0;
        let mut units = 0;
        let mut units_before = |byte: usize| {
            units += call.head[passed..byte].encode_utf16().count() as u32;
            passed = byte;
            units
        };
        let parameters = call.params.iter().map(|bytes| {
            let label = if self.client.takes_parameter_offsets {
                ParameterInformationLabel::Tuple((
                    units_before(bytes.start),
                    units_before(bytes.end),
                ))
            } else {
                ParameterInformationLabel::String(call.head[bytes.clone()].into())
            };
            ParameterInformation { label, documentation: None }
        });
        let parameters = Some(parameters.collect());
        let doc = markdown::content(None, &call.paragraphs, self.client.markdown_in_signature);
        // With none given, editors would mark the first.
        let active = given.unwrap_or(call.params.len()) as u32;
        let signature = SignatureInformation {
            label: call.head,
            documentation: (!doc.value.is_empty()).then(|| doc.into()),
            parameters,
            active_parameter: None,
        };
        Some(SignatureHelp {
            signatures: vec![signature],
            active_signature: Some(0),
            active_parameter: Some(ActiveParameter::Int(active)),
        })
    }

    pub(super) fn hover(&mut self, params: &TextDocumentPositionParams) -> Option<Hover> {
        let cursor = self.cursor(params)?;
        let (span, found) =
            reading::describe(&self.workspace.project, cursor.name(), cursor.offset)?;
        let is_markdown = self.client.markdown_in_hover;
        let contents = markdown::content(Some(&found.head), &found.paragraphs, is_markdown);
        Some(Hover { contents: contents.into(), range: Some(cursor.lines.range(span)) })
    }
}

/// A node that has its line to itself gets the parentheses and braces that it needs.
fn snippet_for(offer: &Completion, shape: &CallShape, text: &str) -> Option<String> {
    let is_blank = |character: char| character == ' ' || character == '\t';
    let before = text[..offer.span.start as usize].trim_end_matches(is_blank);
    let after = text[offer.span.end as usize..].trim_start_matches(is_blank);
    let is_alone = before.ends_with('\n') && (after.is_empty() || after.starts_with('\n'));
    let rest = match (shape.needs_arguments, shape.needs_block) {
        _ if !is_alone => return None,
        (true, true) => "($1) {\n\t$0\n}",
        (true, false) => "($0)",
        (false, true) => " {\n\t$0\n}",
        (false, false) => return None,
    };
    Some(offer.text().replace('\\', "\\\\").replace('$', "\\$") + rest)
}

fn item_kind(kind: CompletionKind) -> CompletionItemKind {
    match kind {
        CompletionKind::Node => CompletionItemKind::Method,
        CompletionKind::Tree => CompletionItemKind::Class,
        CompletionKind::Function | CompletionKind::Query => CompletionItemKind::Function,
        CompletionKind::Variable => CompletionItemKind::Variable,
        CompletionKind::Argument => CompletionItemKind::Property,
        CompletionKind::Event => CompletionItemKind::Event,
        CompletionKind::State => CompletionItemKind::Module,
        CompletionKind::Constant => CompletionItemKind::Constant,
        CompletionKind::Type => CompletionItemKind::Enum,
        CompletionKind::Member => CompletionItemKind::EnumMember,
        CompletionKind::Field => CompletionItemKind::Field,
        _ => CompletionItemKind::Keyword,
    }
}

/// What is particular to the place comes first, and what is at hand everywhere last.
fn rank(offer: &Completion) -> u8 {
    match offer.kind {
        CompletionKind::Argument => 1,
        _ if offer.fits => 0,
        CompletionKind::State | CompletionKind::Event | CompletionKind::Variable => 2,
        CompletionKind::Function => 4,
        _ => 3,
    }
}
