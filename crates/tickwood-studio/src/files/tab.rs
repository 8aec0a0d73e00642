//! One open file: its editor, and where its text came from.

use tickwood::document::Item;
use tickwood::{Catalog, Document, LoadError, Source};
use tickwood_editor::debug::Debugger;
use tickwood_editor::{Editor, Event, Options};

use crate::host::{Host, file_name, with_extension};

/// Tells tabs apart for as long as the studio runs.
pub type TabId = u64;

pub struct Tab {
    pub id: TabId,
    pub editor: Editor,
    pub debugger: Debugger,
    /// The game's nodes, as its editor has them.
    pub catalog: Catalog,
    /// Where it is saved, if anywhere. No two tabs have the same.
    pub path: Option<String>,
    /// Its path, or the name to suggest when it is first saved.
    pub name: String,
    /// The digest of the file as it was last read or written here.
    pub base: Option<u64>,
    /// The digest of what someone else has put there since.
    pub conflict: Option<u64>,
    /// The name and text of the files that came with it from a world, a recording or a game.
    pub bundled: Vec<(String, String)>,
    /// Why a file that it uses could not be loaded.
    pub missing: Option<String>,
    /// What its import guessed or dropped.
    pub warnings: Vec<String>,
    /// Whether it came with what is running, and goes with that unless it is edited or saved.
    pub is_borrowed: bool,
    /// Without a file, the text that it began with: a template's, or a world's.
    pub original: Option<String>,
    /// Whether it has anything to undo or redo.
    pub was_edited: bool,
}

impl Tab {
    pub fn new(id: TabId, name: &str, text: &str, catalog: Catalog) -> Self {
        let mut editor = Editor::new(catalog.clone());
        editor.set_options(Options::new().keep_keys());
        editor.open(name, text);
        Self { catalog, ..Self::around(id, editor) }
    }

    /// A tab for an editor that already has its text.
    pub fn around(id: TabId, editor: Editor) -> Self {
        Self {
            id,
            name: editor.name().into(),
            editor,
            debugger: Debugger::new(),
            catalog: Catalog::new(),
            path: None,
            base: None,
            conflict: None,
            bundled: Vec::new(),
            missing: None,
            warnings: Vec::new(),
            is_borrowed: false,
            original: None,
            was_edited: false,
        }
    }

    /// A tab for a `.tw` file, or an unsaved one for what a Behavior3 or Olympe file converts to.
    pub fn of_file(
        id: TabId,
        path: &str,
        bytes: &[u8],
        catalog: Catalog,
        host: &Host,
    ) -> Result<Self, LoadError> {
        let source = Source::decode(path, bytes)?;
        if tickwood_import::is_foreign(&source) {
            let opened = tickwood_import::open(&source, |path| host.read(path))?;
            let text = opened.document.to_string();
            let mut tab = Self::new(id, &with_extension(path, "tw"), &text, catalog);
            tab.editor.mark_unsaved();
            tab.warnings = opened.warnings.iter().map(|it| it.message().into()).collect();
            return Ok(tab);
        }
        let tab = Self::new(id, path, &text_of(path, bytes)?, catalog);
        Ok(Self { path: Some(path.into()), base: Some(digest(bytes)), ..tab })
    }

    pub fn title(&self) -> &str {
        file_name(&self.name)
    }

    /// Whether closing it would lose nothing, and nobody would miss it.
    pub fn is_blank(&self) -> bool {
        self.path.is_none()
            && self.editor.text().is_empty()
            && !self.was_edited
            && !self.is_unsaved()
    }

    /// Whether it has an edit, or text in a field, that its file lacks.
    pub fn is_unsaved(&self) -> bool {
        self.editor.has_unsaved_work()
    }

    /// Takes note of what its editor reports.
    pub fn handle(&mut self, event: &Event) {
        self.debugger.handle(event);
        self.was_edited |= matches!(event, Event::Edited(_));
    }

    /// Takes note of the changes that were made to its editor while that was not drawn.
    pub fn catch_up(&mut self) {
        for event in self.editor.take_events() {
            self.handle(&event);
        }
    }

    /// Replaces the text with its file's. Undo brings the old text back.
    pub fn adopt(&mut self, bytes: &[u8]) -> Result<(), LoadError> {
        self.editor.set_text(&text_of(&self.name, bytes)?);
        self.editor.mark_saved();
        self.base = Some(digest(bytes));
        self.conflict = None;
        Ok(())
    }

    /// Leaves it with its text and no file.
    pub fn detach(&mut self) {
        self.path = None;
        self.base = None;
        self.conflict = None;
        // Only opening it anew takes an editor out of its workspace.
        self.editor.commit_typing();
        let text = self.editor.text().to_owned();
        self.editor.recover(&self.name, None, &text);
    }

    pub fn set_catalog(&mut self, catalog: &Catalog) {
        if self.catalog != *catalog {
            self.catalog = catalog.clone();
            self.editor.set_catalog(catalog.clone());
        }
    }

    /// Accepts that saving will overwrite what is on disk now.
    pub fn keep_mine(&mut self) {
        self.base = self.conflict.take();
        self.editor.mark_unsaved();
    }

    /// The paths on its `use` lines.
    pub fn uses(&self) -> Vec<&str> {
        let items = self.editor.document().into_iter().flat_map(|document| &document.items);
        items
            .filter_map(|item| if let Item::Use(it) = item { Some(&*it.path) } else { None })
            .collect()
    }

    /// Hands the editor the files that its text uses, if they have changed.
    pub fn set_used(&mut self, loaded: Result<Vec<Document>, LoadError>) {
        self.missing = loaded.as_ref().err().map(first_message);
        let used = loaded.unwrap_or_default();
        if self.editor.document().is_ok_and(|document| document.used != used) {
            self.editor.set_used(used);
        }
    }
}

/// The text of a file. UTF-8 stays as it is, so that saving keeps its line ends.
pub fn text_of(path: &str, bytes: &[u8]) -> Result<String, LoadError> {
    let source = Source::decode(path, bytes)?;
    Ok(str::from_utf8(bytes).unwrap_or(source.text()).into())
}

/// The first error, with its place, and with quotes where a terminal has backticks.
pub fn first_message(error: &LoadError) -> String {
    let Some(first) = error.diagnostics().first() else { return error.to_string() };
    let message = first.message().replace('`', "\"");
    match first.place() {
        Some((source, span)) => {
            let file = file_name(source.name());
            let (line, _) = source.position(span.start);
            format!("{message} ({file}, line {line})")
        }
        None => message,
    }
}

/// FNV-1a. Drafts store it, so it must not change with the compiler as std's hashers may.
pub fn digest(bytes: &[u8]) -> u64 {
    let mix = |hash: u64, byte: &u8| (hash ^ u64::from(*byte)).wrapping_mul(0x0100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix)
}
