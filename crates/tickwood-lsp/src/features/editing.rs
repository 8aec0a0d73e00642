//! The requests that are answered with edits: fixes, renames, moved files and formatting.

use std::io::Write;

use lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, FileRename, PrepareRenamePlaceholder,
    RenameFilesParams, RenameParams, TextDocumentPositionParams, TextEdit, WorkspaceEdit,
};
use tickwood::document::Expr;
use tickwood::names::Symbol;
use tickwood::plumbing::visible;
use tickwood::{Document, Span, limits};
use tickwood_project::reading::name_span;

use super::{Failure, FileParams, Session};
use crate::places::Places;
use crate::uri;

impl Session<'_> {
    /// The fixes of the problems on the lines of the range, so that the cursor need not be exact.
    pub(super) fn code_actions(&mut self, params: &CodeActionParams) -> Option<Vec<CodeAction>> {
        let takes_fixes =
            |kind: &_| matches!(kind, CodeActionKind::QuickFix | CodeActionKind::Empty);
        if params.context.only.as_ref().is_some_and(|kinds| !kinds.iter().any(takes_fixes)) {
            return None;
        }
        let lines = self.lines(&params.text_document)?;
        let mut places = Places::new(&self.workspace);
        let mut near = Vec::new();
        for problem in self.workspace.problems(lines.source.name()) {
            let shown = places.diagnostic(problem.diagnostic());
            if shown.range.start.line <= params.range.end.line
                && params.range.start.line <= shown.range.end.line
            {
                near.push((problem, shown));
            }
        }
        let asked = params.range;
        near.sort_by_key(|(_, shown)| {
            shown.range.end < asked.start || asked.end < shown.range.start
        });
        let mut actions = Vec::new();
        for (problem, shown) in near {
            actions.extend(problem.fixes().iter().enumerate().map(|(index, fix)| CodeAction {
                title: visible(fix.title()).into(),
                kind: Some(CodeActionKind::QuickFix),
                diagnostics: Some(vec![shown.clone()]),
                is_preferred: Some(index == 0),
                edit: Some(places.workspace_edit(fix.edits(), &self.client)),
                ..CodeAction::default()
            }));
        }
        Some(actions)
    }

    pub(super) fn prepare_rename(
        &mut self,
        params: &TextDocumentPositionParams,
    ) -> Result<Option<PrepareRenamePlaceholder>, Failure> {
        let Some(cursor) = self.cursor(params) else { return Ok(None) };
        let found = self.workspace.project.mention_at(cursor.name(), cursor.offset);
        let Some(mention) = found else { return Ok(None) };
        let name = mention.symbol.name();
        if matches!(mention.symbol, Symbol::Builtin(_) | Symbol::Function(_)) {
            return Err(Failure::refusal(format!("\"{name}\" is a part of the language")));
        }
        let range = cursor.lines.range(name_span(mention));
        Ok(Some(PrepareRenamePlaceholder { range, placeholder: name.to_string() }))
    }

    pub(super) fn rename(&mut self, params: &RenameParams) -> Result<WorkspaceEdit, Failure> {
        self.workspace.catch_up();
        let no_name = || Failure::refusal("There is no name here");
        let cursor = self.cursor(&params.text_document_position_params).ok_or_else(no_name)?;
        let project = &self.workspace.project;
        let mention = project.mention_at(cursor.name(), cursor.offset).ok_or_else(no_name)?;
        // The user may have typed the backticks.
        let parsed = params.new_name.parse::<Expr>().ok();
        let new_name = parsed.as_ref().and_then(Expr::as_name).unwrap_or(&params.new_name);
        let change = project.rename(cursor.name(), &mention.symbol, new_name);
        let change = change.map_err(Failure::refusal)?;
        self.warnings.extend(change.warnings().iter().map(|it| visible(it).into_owned()));
        let mut edited = change.edits().iter().map(|edit| edit.source.name());
        if let Some(outside) = edited.find(|name| self.workspace.is_outside(name)) {
            self.warnings.push(format!(
                "{} is not in the editor's folders. Other files that use it may keep the old name.",
                visible(outside)
            ));
        }
        Ok(Places::new(&self.workspace).workspace_edit(change.edits(), &self.client))
    }

    /// Keeps `use` lines true, for files and folders that are about to move.
    pub(super) fn move_files(&mut self, params: &RenameFilesParams) -> Option<WorkspaceEdit> {
        self.workspace.catch_up();
        let read = |it: &FileRename| {
            Some(Move {
                from: self.workspace.store.name(&it.old_uri),
                to: uri::to_path(&it.new_uri)?,
            })
        };
        let moves: Vec<_> = params.files.iter().filter_map(read).collect();
        let moved = |path: &str| moves.iter().find_map(|it| it.apply(path)).unwrap_or(path.into());
        let edits = self.workspace.project.edits_for_moves(moved);
        (!edits.is_empty())
            .then(|| Places::new(&self.workspace).workspace_edit(&edits, &self.client))
    }

    /// A file with a syntax error is left as it is, without a word: editors format on every save.
    pub(super) fn format(&mut self, params: &FileParams) -> Result<Option<Vec<TextEdit>>, Failure> {
        let Some(lines) = self.lines(&params.text_document) else { return Ok(None) };
        let Ok(document) = Document::parse(&lines.source) else { return Ok(None) };
        let too_large = || Failure::refusal("The file would grow past the limit of 16 MiB");
        let formatted = formatted(&document).ok_or_else(too_large)?;
        let old = lines.source.text();
        if formatted == old {
            return Ok(Some(Vec::new()));
        }
        let (span, text) = difference(old, &formatted);
        Ok(Some(vec![Places::new(&self.workspace).text_edit(&lines.source, span, text)]))
    }
}

/// A file or a folder that gets another path.
struct Move {
    from: String,
    to: String,
}

impl Move {
    fn apply(&self, path: &str) -> Option<String> {
        let rest =
            path.strip_prefix(&self.from).filter(|it| it.is_empty() || it.starts_with('/'))?;
        Some(format!("{}{rest}", self.to.trim_end_matches('/')))
    }
}

/// `None` if indentation makes the text too large to load again.
fn formatted(document: &Document) -> Option<String> {
    let mut room = vec![0; limits::FILE_BYTES];
    let mut rest = &mut room[..];
    write!(rest, "{document}").ok()?;
    let length = limits::FILE_BYTES - rest.len();
    room.truncate(length);
    String::from_utf8(room).ok()
}

/// The lines of `old` between those that `new` begins and ends with too, and what replaces them.
fn difference<'n>(old: &str, new: &'n str) -> (Span, &'n str) {
    fn shared<'t>(a: impl Iterator<Item = &'t str>, b: impl Iterator<Item = &'t str>) -> usize {
        a.zip(b).take_while(|(a, b)| a == b).map(|(line, _)| line.len()).sum()
    }
    let start = shared(old.split_inclusive('\n'), new.split_inclusive('\n'));
    let end =
        shared(old[start..].split_inclusive('\n').rev(), new[start..].split_inclusive('\n').rev());
    (Span::new(start, old.len() - end), &new[start..new.len() - end])
}
