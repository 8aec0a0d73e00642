//! Ties together the editors of a project of many files.

use std::collections::{BTreeMap, BTreeSet};

use tickwood::{Catalog, LoadError};

use crate::Editor;
use crate::edit::{Delivery, SharedStore, tidy};

/// The files of a project, open or not, for the host's editors to share.
///
/// An editor in a workspace finds the files that it uses, and those that use it. A rename then
/// reaches them all, as one step that can be undone in any of them. An editor's
/// [`name`](Editor::name) is its path here.
///
/// ```
/// use tickwood::Catalog;
/// use tickwood_editor::{Editor, Workspace};
///
/// let mut workspace = Workspace::new();
/// workspace.set_file("body.tw", "var hp: int");
/// let mut bat = Editor::new(Catalog::new());
/// bat.open("ai/bat.tw", "use \"../body.tw\"\ntree Bat { wait_until(hp < 3) }");
/// let mut editors = vec![bat];
///
/// // Each frame, after drawing:
/// let reached = workspace.sync(&mut editors);
/// editors.extend(reached);
/// assert_eq!(editors[0].diagnostics().count(), 0);
/// ```
#[derive(Debug, Default)]
pub struct Workspace {
    store: SharedStore,
    saved: BTreeMap<String, String>,
    /// The files whose text is an editor's.
    open: BTreeSet<String>,
    /// The files that have moved since the last [`sync`](Self::sync), in order.
    moves: Vec<Move>,
    /// The store's revision that the editors have caught up with.
    synced: u64,
}

#[derive(Debug)]
struct Move {
    from: String,
    to: String,
}

impl Workspace {
    /// A workspace without files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives a file's text as it is saved. While the file has an editor, that one's text counts.
    pub fn set_file(&mut self, path: &str, text: &str) {
        let path = tidy(path);
        self.saved.insert(path.clone(), text.into());
        if !self.open.contains(&path) {
            self.revert(&path);
        }
    }

    /// Forgets a file's saved text.
    pub fn remove_file(&mut self, path: &str) {
        let path = tidy(path);
        self.saved.remove(&path);
        if !self.open.contains(&path) {
            self.revert(&path);
        }
    }

    /// Gives a file another path. The next [`sync`](Self::sync) renames its editor, and edits the
    /// `use` lines that lead to it and from it.
    pub fn move_file(&mut self, from: &str, to: &str) {
        let from = tidy(from);
        let to = tidy(to);
        let mut store = self.store.lock();
        for rewrite in store.rewrites(&store.project().move_file(&from, &to)) {
            store.send(Delivery { rewrite, step: None, origin: to.clone() });
        }
        store.move_file(&from, &to);
        if let Some(text) = self.saved.remove(&from) {
            self.saved.insert(to.clone(), text);
        }
        if self.open.remove(&from) {
            self.open.insert(to.clone());
        }
        self.moves.push(Move { from, to });
    }

    /// The present text of a file, open or not.
    pub fn text(&self, path: &str) -> Option<String> {
        self.store.lock().text(&tidy(path)).map(Into::into)
    }

    /// The paths that `use` lines lead to, and that have neither a text nor an editor.
    pub fn missing(&self) -> Vec<String> {
        self.store.lock().project().missing().map(Into::into).collect()
    }

    /// Why the files that this one uses cannot all be loaded.
    #[doc(hidden)]
    pub fn load_error(&self, path: &str) -> Option<LoadError> {
        self.store.lock().project().load_error(path)
    }

    /// The files that use this one, directly or not.
    #[doc(hidden)]
    pub fn users(&self, path: &str) -> Vec<String> {
        let mut users = self.store.lock().project().dependents(path);
        users.remove(&tidy(path));
        users.into_iter().collect()
    }

    /// Brings the editors up to date with one another. Call it once a frame with all that are
    /// open, one for each path at most. It costs little when nothing has changed.
    ///
    /// It gives a new, unsaved editor for each file that an edit has reached and that had none.
    #[must_use = "the new editors hold changes that are saved nowhere else"]
    pub fn sync<'a>(&mut self, editors: impl IntoIterator<Item = &'a mut Editor>) -> Vec<Editor> {
        let mut editors: Vec<_> = editors.into_iter().collect();
        for Move { from, to } in self.moves.drain(..) {
            let moved = editors.iter_mut().filter(|editor| editor.buffer.path() == from);
            moved.for_each(|editor| editor.set_name(&to));
        }
        let mut reached = self.deliver(&mut editors);
        let mut all: Vec<_> =
            editors.into_iter().map(|editor| &mut *editor).chain(&mut reached).collect();
        let open = all.iter().map(|editor| editor.buffer.path()).collect();
        for path in std::mem::replace(&mut self.open, open) {
            if !self.open.contains(&path) {
                self.revert(&path);
            }
        }
        let mut has_joined = false;
        for editor in &mut all {
            if editor.buffer.join(&self.store) {
                has_joined = true;
                editor.repair_view();
            }
            self.store.lock().set_text(&editor.buffer.path(), editor.text());
        }
        let revision = self.store.lock().revision;
        if std::mem::replace(&mut self.synced, revision) != revision || has_joined {
            for editor in all {
                editor.change(|buffer| buffer.follow_store());
            }
        }
        reached
    }

    /// Hands each change to its file's editor. Gives the editors that it had to make.
    fn deliver(&mut self, editors: &mut [&mut Editor]) -> Vec<Editor> {
        let deliveries = std::mem::take(&mut self.store.lock().deliveries);
        let mut made = BTreeMap::new();
        for delivery in deliveries {
            let path = &delivery.rewrite.path;
            let editor = match editors.iter().position(|editor| editor.buffer.path() == *path) {
                Some(index) => &mut *editors[index],
                None => {
                    made.entry(path.clone()).or_insert_with(|| self.open_for(&delivery, editors))
                }
            };
            editor.receive(&delivery);
        }
        made.into_values().collect()
    }

    /// An editor for the file that `delivery` is for, set up like the one that it came from.
    fn open_for(&self, delivery: &Delivery, editors: &[&mut Editor]) -> Editor {
        let origin = editors.iter().find(|editor| editor.buffer.path() == delivery.origin);
        let mut editor = Editor::new(Catalog::new());
        if let Some(model) = origin.or(editors.first()) {
            editor.set_catalog(model.buffer.host().clone());
            editor.set_options(model.options.clone());
        }
        let path = &delivery.rewrite.path;
        editor.recover(path, self.saved.get(path).map(String::as_str), &delivery.rewrite.before);
        editor
    }

    /// Lets a file's saved text count, or nothing if it has none.
    fn revert(&self, path: &str) {
        match self.saved.get(path) {
            Some(text) => self.store.lock().set_text(path, text),
            None => self.store.lock().remove(path),
        }
    }
}

impl Editor {
    fn receive(&mut self, delivery: &Delivery) {
        // What is being typed here outlives a change from elsewhere.
        let typed = self.inspector.typed().cloned();
        if let Err(refusal) = self.change(|buffer| buffer.receive(delivery)) {
            self.panels.complain(refusal.to_string());
        }
        if let Some(typed) = typed {
            self.inspector.drop_typing();
            self.inspector.restore(typed);
        }
    }
}
