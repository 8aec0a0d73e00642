//! Which tabs hold the files of which role.

use super::Session;
use crate::files::{Files, Tab, TabId};
use crate::host::file_name;
use crate::sources::{Edits, OwnBehavior};

impl Session {
    /// Whether the tab holds the role's main file, or one that it uses.
    pub(super) fn includes(&self, files: &Files, role: usize, tab: &Tab) -> bool {
        let Some(main) = self.roles[role].tab.and_then(|id| files.get(id)) else { return false };
        let running = self.source.program(role, None).map(|program| program.document());
        let documents = main.editor.document().ok().into_iter().chain(running);
        let mut used = documents.flat_map(|it| &it.used).filter_map(|it| it.source.as_ref());
        main.id == tab.id
            || used.any(|source| source.name() == tab.name)
            || self.is_copy_of_used(role, main, tab)
    }

    /// Whether the tab stands for a file that a game's or a recording's behavior uses. The folders
    /// of those are not this machine's, so only the name can tell, unless both tabs are on disk.
    pub(super) fn is_copy_of_used(&self, role: usize, main: &Tab, tab: &Tab) -> bool {
        let mut used = self.roles[role].own.iter().flat_map(|own| own.files.iter().skip(1));
        (main.path.is_none() || tab.path.is_none())
            && used.any(|(name, _)| file_name(name) == tab.title())
    }

    /// The role's tabs, with the one in view first.
    pub(super) fn tabs_of(&self, files: &Files, role: usize) -> Vec<TabId> {
        let tabs = files.tabs.iter().filter(|tab| self.includes(files, role, tab));
        let mut tabs: Vec<_> = tabs.map(|tab| tab.id).collect();
        tabs.sort_by_key(|&id| id != files.active().id);
        tabs
    }

    /// The tab that the panels are about.
    pub(super) fn tab_in_focus(&self, files: &Files) -> Option<TabId> {
        self.tabs_of(files, self.focus).first().copied()
    }

    /// Turns to the role that the tab in view belongs to. Another copy of a game's main file, such
    /// as one that was recovered, becomes that role's tab.
    pub(super) fn follow_the_tab_in_view(&mut self, files: &mut Files) {
        let shown = files.active();
        let mut roles = std::iter::once(self.focus).chain(0..self.roles.len());
        let is_main = |&role: &usize| self.roles[role].tab == Some(shown.id);
        let is_used = |&role: &usize| self.includes(files, role, shown);
        if let Some(role) = roles.clone().find(is_main).or_else(|| roles.clone().find(is_used)) {
            self.focus = role;
            return;
        }
        let is_copy = |&role: &usize| {
            let main = self.roles[role].own.as_ref().and_then(|own| own.files.first());
            !shown.is_blank() && main.is_some_and(|(name, _)| file_name(name) == shown.title())
        };
        if let Some(role) = roles.find(is_copy) {
            self.focus = role;
            self.bind_own(files, role, files.active().id);
        }
    }

    /// Makes a tab that of a behavior that the source has brought.
    pub(super) fn bind_own(&mut self, files: &mut Files, role: usize, id: TabId) {
        let Some((tab, own)) = files.get_mut(id).zip(self.roles[role].own.as_ref()) else { return };
        tab.set_catalog(&own.catalog);
        if tab.path.is_none() && tab.bundled.is_empty() {
            tab.bundled = own.files.iter().skip(1).cloned().collect();
        }
        self.roles[role].tab = Some(id);
        files.load_used();
    }

    /// Shows a behavior that the source has brought, sparing the user's edits and own files.
    pub(super) fn adopt(&mut self, files: &mut Files, role: usize, behavior: OwnBehavior) {
        let before = self.roles[role].tab;
        let shown = files.active().id;
        let is_game = self.source.edits() == Edits::WhenSent;
        let behavior = self.roles[role].own.insert(behavior);
        let Some(((name, text), bundled)) = behavior.files.split_first() else { return };
        let current = before.and_then(|id| files.get(id));
        let current = current.filter(|tab| tab.title() == file_name(name)).map(|tab| tab.id);
        let mine = if is_game { current.or_else(|| open_own_copy(files, name)) } else { None };
        let id = mine.unwrap_or_else(|| files.borrow(name, text, bundled.into()));
        if let Some(tab) = files.get_mut(id).filter(|tab| tab.is_borrowed) {
            if !tab.is_unsaved() && tab.editor.text() != text {
                tab.editor.set_text(text);
                tab.editor.mark_saved();
                tab.original = Some(text.clone());
                tab.catch_up();
            }
            tab.bundled = bundled.into();
        }
        let theirs = file_name(name).to_owned();
        self.bind_own(files, role, id);
        let stays = files.get(shown).is_some_and(|tab| self.includes(files, role, tab));
        if before == Some(id) || role != self.focus || stays {
            return;
        }
        let sent = before.filter(|_| before == self.last_sent(role));
        let Some(sent) = sent.and_then(|it| files.get(it)).filter(|it| !it.is_borrowed) else {
            return files.show(id);
        };
        // Turning to the game's file would say "Same as the game" just when the user's has gone.
        let news = format!(
            "The game now runs {theirs}. Send to game gives it {} again, with the breakpoints.",
            sent.title()
        );
        files.show(shown);
        files.active_mut().editor.notify(news);
    }
}

/// The user's own file for one of a game's: of those with its name, the one whose path is most alike.
fn open_own_copy(files: &mut Files, name: &str) -> Option<TabId> {
    let in_project = files.project.iter().flat_map(|project| {
        project.files.iter().map(|file| format!("{}/{file}", project.root.trim_end_matches('/')))
    });
    // Of several that are as alike, the last wins, so one that is open does.
    let paths = in_project.chain(files.tabs.iter().filter_map(|tab| tab.path.clone()));
    let alike = paths.filter(|path| file_name(path) == file_name(name));
    let path = alike.max_by_key(|path| common_ending(path, name))?;
    let shown = files.active().id;
    let opened = files.open_path(&path).ok();
    if files.get(shown).is_some() {
        files.show(shown);
    }
    opened
}

/// How many of their last parts two paths share.
fn common_ending(one: &str, other: &str) -> usize {
    let parts = one.rsplit(['/', '\\']).zip(other.rsplit(['/', '\\']));
    parts.take_while(|(one, other)| one == other).count()
}
