//! What menus, keys and dialogs can ask for.

use egui::{Context, Key, KeyboardShortcut, Modifiers};
use tickwood_editor::debug::Transport;
use tickwood_editor::{Location, Template};
use tickwood_inspect::record::{RecordError, Recording};
use tickwood_worlds::Kind;

use crate::Studio;
use crate::app::Errand;
use crate::dialogs::{Dialog, Naming, Purpose};
use crate::files::{TabId, first_message};
use crate::host::{IS_WEB, file_name};
use crate::session::Session;
use crate::sources::{Replay, Source};

#[derive(Clone)]
pub enum Action {
    New,
    NewFrom(&'static Template),
    /// Asks for the name of a new file in this folder of the project.
    NewIn(String),
    /// Writes a file with this text at a path.
    Create(String, &'static str),
    NewProject,
    CreateProject(String),
    Open,
    OpenFolder,
    /// Opens a file or a folder.
    OpenPath(String),
    GoTo(Location),
    CloseProject,
    AskRename(String),
    Rename {
        from: String,
        to: String,
    },
    AskDelete(String),
    Delete(String),
    Undelete,
    ToggleFiles,
    Recover,
    Complain(String),
    SaveAll,
    /// Closes the window without saving.
    Leave,
    #[cfg(target_arch = "wasm32")]
    DownloadProject,
    #[cfg(target_arch = "wasm32")]
    AskRemoveProject,
    #[cfg(target_arch = "wasm32")]
    RemoveProject,
    #[cfg(target_arch = "wasm32")]
    PickFonts,
    Save(TabId),
    /// Saves a tab, and closes it if that succeeds at once.
    SaveAndClose(TabId),
    SaveAs(TabId),
    ExportPicture,
    ExportRecording,
    /// Writes to a path that the user has agreed to.
    Write(Purpose, String),
    /// Closes a tab, asking first if it is unsaved.
    Close(TabId),
    CloseUnsaved(TabId),
    Reload(TabId),
    DryRun,
    RunWorld(&'static Kind),
    AskAddress,
    Connect(String),
    Restart,
    Stop,
}

const SHIFTED: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
const WITH_ALT: Modifiers = Modifiers::COMMAND.plus(Modifiers::ALT);

/// The keys, given the tab in view. Of two that differ in Shift, the one with it comes first.
fn keys(shown: TabId) -> [(Modifiers, Key, Action); 8] {
    [
        (Modifiers::COMMAND, Key::N, Action::New),
        (SHIFTED, Key::O, Action::OpenFolder),
        (Modifiers::COMMAND, Key::O, Action::Open),
        (Modifiers::COMMAND, Key::B, Action::ToggleFiles),
        (WITH_ALT, Key::S, Action::SaveAll),
        (SHIFTED, Key::S, Action::SaveAs(shown)),
        (Modifiers::SHIFT, Key::F5, Action::Stop),
        (Modifiers::NONE, Key::F5, Action::Restart),
    ]
}

impl Action {
    pub fn pressed(context: &Context, shown: TabId) -> Option<Self> {
        let pressed =
            |(held, key, _): &(_, _, _)| context.input_mut(|it| it.consume_key(*held, *key));
        keys(shown).into_iter().find(pressed).map(|(_, _, action)| action)
    }

    /// Its keys, as this system writes them.
    pub fn keys(&self, context: &Context) -> String {
        let same =
            |(_, _, it): &(_, _, Self)| std::mem::discriminant(it) == std::mem::discriminant(self);
        let keys = match self {
            Self::Save(_) => Some((Modifiers::COMMAND, Key::S)),
            // The browser keeps that one for itself.
            Self::New if IS_WEB => None,
            _ => keys(0).into_iter().find(same).map(|(held, key, _)| (held, key)),
        };
        keys.map(|(held, key)| context.format_shortcut(&KeyboardShortcut::new(held, key)))
            .unwrap_or_default()
    }
}

impl Studio {
    pub(crate) fn act(&mut self, context: &Context, action: Action) {
        if let Err(error) = self.attempt(context, action) {
            self.dialog = Some(Dialog::Error(error));
            self.errand = None;
        }
    }

    fn attempt(&mut self, context: &Context, action: Action) -> Result<(), String> {
        context.request_repaint();
        match action {
            Action::New => self.new_file(None),
            Action::NewFrom(template) => self.new_file(Some(template)),
            Action::NewIn(folder) => {
                self.ask_name(Naming::File(""), &format!("{folder}untitled.tw"))
            }
            Action::Create(path, text) => self.create(&path, text)?,
            Action::NewProject => self.ask_for_new_project(),
            Action::CreateProject(root) => self.create_project(&root)?,
            Action::Open => self.ask_to_open(),
            Action::OpenFolder => self.ask_for_folder(),
            Action::OpenPath(path) => self.open(&path)?,
            Action::GoTo(location) => self.go_to(&location)?,
            Action::CloseProject => self.turn_to_project(None),
            Action::AskRename(path) => self.ask_to_rename(path),
            Action::Rename { from, to } => self.rename(&from, &to)?,
            Action::AskDelete(path) => self.ask_to_delete(path),
            Action::Delete(path) => self.delete(&path)?,
            Action::Undelete => {
                self.files.undelete().map_err(|why| format!("The file cannot come back: {why}"))?
            }
            Action::ToggleFiles => self.looks.shows_files ^= true,
            Action::Recover => self.recover(),
            Action::Complain(why) => return Err(why),
            Action::SaveAll => self.save_all()?,
            Action::Leave => self.errand = Some(Errand::Leave),
            #[cfg(target_arch = "wasm32")]
            Action::DownloadProject => self.download_project()?,
            #[cfg(target_arch = "wasm32")]
            Action::AskRemoveProject => self.dialog = Some(Dialog::RemoveProject),
            #[cfg(target_arch = "wasm32")]
            Action::RemoveProject => self.remove_project()?,
            #[cfg(target_arch = "wasm32")]
            Action::PickFonts => self.files.host.pick_fonts(context),
            Action::Save(id) => self.save(id)?,
            Action::SaveAndClose(id) => {
                self.save(id)?;
                if self.files.get(id).is_some_and(|tab| !tab.is_unsaved()) {
                    self.attempt(context, Action::Close(id))?;
                }
            }
            Action::SaveAs(id) => self.ask_where(Purpose::Save(id))?,
            Action::ExportPicture => self.ask_where(Purpose::Picture)?,
            Action::ExportRecording => self.ask_where(Purpose::Recording)?,
            Action::Write(purpose, path) => self.write(purpose, &path)?,
            Action::Close(id) if self.files.get(id).is_some_and(|tab| tab.is_unsaved()) => {
                self.dialog = Some(Dialog::Unsaved(id));
            }
            Action::Close(id) | Action::CloseUnsaved(id) => {
                self.session.take_if(|session| session.is_dry_run() && session.runs(id));
                self.files.close(id);
            }
            Action::Reload(id) => {
                self.files.reload(id).map_err(|why| format!("The file cannot be loaded: {why}"))?
            }
            Action::DryRun => self.dry_run(),
            Action::RunWorld(kind) => self.run_world(kind)?,
            Action::AskAddress => self.dialog = Some(Dialog::address()),
            Action::Connect(address) => self.connect(&address),
            Action::Restart => self.restart()?,
            Action::Stop => self.stop(),
        }
        Ok(())
    }

    /// Opens a folder, a tree file of any kind, or a recording.
    pub fn open(&mut self, path: &str) -> Result<(), String> {
        let failed = |why: String| format!("{path} cannot be opened: {why}");
        let path = self.files.locate(path);
        if self.files.host.is_folder(&path) {
            self.open_project(&path);
            return Ok(());
        }
        if let Some(id) = self.files.at(&path).map(|tab| tab.id) {
            self.files.show(id);
            return Ok(());
        }
        let bytes = self.files.host.read(&path).map_err(failed)?;
        match Recording::read(&bytes[..]) {
            Ok(recording) if !bytes.is_empty() => {
                self.stop();
                let replay = Replay::new(file_name(&path), recording);
                let transport = Transport::for_recording(replay.history(0));
                self.session = Some(Session::new(replay, transport));
                Ok(())
            }
            Ok(_) | Err(RecordError::NotARecording) => {
                self.files.open(&path, &bytes).map(drop).map_err(|it| failed(first_message(&it)))
            }
            Err(error) => Err(failed(error.to_string())),
        }
    }
}
