//! The studio as a tab of an engine's editor.

use std::collections::BTreeSet;
use std::path::PathBuf;

use egui::{Context, RawInput, Ui};
use tickwood::Catalog;
use tickwood_worlds::Settings;

use crate::Studio;
use crate::actions::Action;
use crate::files::TabId;
use crate::host::{below, inside};
use crate::session::Session;

/// A studio whose project, looks and game are an engine's. Paths count from the project's root.
pub struct Embedded {
    studio: Studio,
    root: String,
    /// The tabs that have been offered the engine's nodes since those last changed.
    supplied: BTreeSet<TabId>,
    /// Whether the engine runs a game that has a link.
    is_playing: bool,
}

impl Embedded {
    /// Opens the project in `root` as it was left. Drafts and open tabs are kept in `state`.
    pub fn new(root: &str, state: PathBuf) -> Self {
        let mut studio = Studio::new(state, Settings::new(1));
        studio.is_embedded = true;
        let root = studio.files.locate(root);
        studio.files.set_project(Some(&root));
        Self { studio, root, supplied: BTreeSet::new(), is_playing: false }
    }

    /// What it is made of.
    pub fn studio(&self) -> &Studio {
        &self.studio
    }

    /// Draws a frame, in the style that `ui` has.
    pub fn ui(&mut self, ui: &mut Ui) {
        self.studio.ui(ui);
    }

    /// Keeps up with a running game while no frame is drawn. `input` says that the view is hidden.
    pub fn work_while_hidden(&mut self, context: &Context, input: &RawInput) {
        if self.is_playing || self.connected().is_some() {
            self.studio.note_input(input);
            self.studio.work_while_hidden(context);
        }
    }

    /// Shows a file, or a dialog that says why not.
    pub fn open(&mut self, context: &Context, path: &str) {
        // A file behind a link is known by its path in the project only once it has been listed.
        self.studio.files.list_project();
        self.studio.act(context, Action::OpenPath(inside(&self.root, path)));
    }

    /// Asks for the name of a new file in `folder`, which is empty or ends in a slash.
    pub fn ask_for_new_file(&mut self, context: &Context, folder: &str) {
        self.studio.act(context, Action::NewIn(folder.into()));
    }

    /// The names of the tabs with unsaved work.
    pub fn unsaved(&self) -> Vec<&str> {
        let files = &self.studio.files;
        files.unsaved().map(|tab| files.label(tab)).collect()
    }

    /// Saves all that needs no question. The rest waits in a dialog, and in the draft.
    pub fn save_all(&mut self, context: &Context) {
        self.studio.act(context, Action::SaveAll);
        self.studio.store_work();
    }

    /// Brings the draft and the list of open tabs up to date.
    pub fn store_work(&mut self) {
        self.studio.store_work();
    }

    /// The files of the project that have been written since the last call.
    pub fn take_written(&mut self) -> Vec<String> {
        let written = std::mem::take(&mut self.studio.files.host.written);
        written.iter().filter_map(|path| below(&self.root, path)).map(Into::into).collect()
    }

    /// Takes in what has changed on disk. Frames do so by themselves.
    pub fn follow_disk(&mut self) {
        self.studio.files.list_project();
        self.studio.follow_others();
    }

    /// Mends the tabs and the `use` lines, after the engine has moved each file from its first
    /// path to its second. Call it before the next frame, which would take the files for deleted.
    pub fn follow_moves(&mut self, moves: &[(String, String)]) {
        let whole =
            |(from, to): &(String, String)| (inside(&self.root, from), inside(&self.root, to));
        let moves: Vec<_> = moves.iter().map(whole).collect();
        self.studio.files.follow_moves(&moves);
    }

    /// Has every tab ask for its nodes again.
    pub fn forget_catalogs(&mut self) {
        self.supplied.clear();
    }

    /// Gives the engine's nodes to each tab that has yet to get them. `catalog_of` is given the
    /// tab's path, if it has one, and then those of the files that use it.
    pub fn supply_catalogs(&mut self, mut catalog_of: impl FnMut(&[&str]) -> Catalog) {
        for id in self.studio.files.tabs.iter().map(|tab| tab.id).collect::<Vec<_>>() {
            // A game that is connected has said itself which nodes it has.
            if self.connected().is_some_and(|game| game.runs(id)) || !self.supplied.insert(id) {
                continue;
            }
            let files = &mut self.studio.files;
            let Some(tab) = files.get(id).filter(|tab| !tab.is_borrowed) else { continue };
            let users = tab.path.iter().flat_map(|path| files.users(path));
            let paths: Vec<_> = tab.path.iter().cloned().chain(users).collect();
            let paths: Vec<_> = paths.iter().filter_map(|path| below(&self.root, path)).collect();
            let catalog = catalog_of(&paths);
            files.get_mut(id).into_iter().for_each(|tab| tab.set_catalog(&catalog));
        }
    }

    /// Debugs the game whose link is, or is about to be, at `address`.
    pub fn note_game_started(&mut self, address: &str) {
        self.is_playing = true;
        self.studio.connect(address);
    }

    /// Stops waiting for a game that never answered. One that did leaves its timeline.
    pub fn note_game_ended(&mut self) {
        self.is_playing = false;
        let game = self.studio.session.as_ref().and_then(|session| session.game());
        if game.is_some_and(|game| !game.was_reached()) {
            self.studio.stop();
        }
    }

    /// Whether a connected game stands still, as it does at a breakpoint.
    pub fn holds_game(&self) -> bool {
        self.connected().is_some_and(|game| game.transport.is_paused())
    }

    fn connected(&self) -> Option<&Session> {
        self.studio.session.as_ref().filter(|it| it.game().is_some() && it.source.is_live())
    }
}
