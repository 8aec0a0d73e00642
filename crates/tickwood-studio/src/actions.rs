//! What menus, keys and dialogs can ask for.

use egui::{Context, Key, KeyboardShortcut, Modifiers};
use tickwood_editor::Template;
use tickwood_editor::debug::Transport;
use tickwood_inspect::record::{RecordError, Recording};
use tickwood_worlds::Kind;

use crate::Studio;
use crate::dialogs::{Dialog, Purpose};
use crate::files::{TabId, Unsaved, first_message};
use crate::host::{IS_WEB, file_name};
use crate::session::Session;
use crate::sources::{Replay, Source};

#[derive(Clone)]
pub enum Action {
    New,
    NewFrom(&'static Template),
    Open,
    OpenPath(String),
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
/// The keys, given the tab in view.
fn keys(shown: TabId) -> [(Modifiers, Key, Action); 5] {
    [
        (Modifiers::COMMAND, Key::N, Action::New),
        (Modifiers::COMMAND, Key::O, Action::Open),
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
            self.quitting = false;
        }
    }

    fn attempt(&mut self, context: &Context, action: Action) -> Result<(), String> {
        match action {
            Action::New => self.files.add_blank(),
            Action::NewFrom(template) => {
                let name = format!("{}.tw", template.name().to_lowercase().replace(' ', "-"));
                let id = self.files.add(&name, template.text(), Vec::new());
                self.files.show(id);
            }
            Action::Open => self.ask_to_open(context),
            Action::OpenPath(path) => self.open(&path)?,
            Action::Save(id) => self.save(id)?,
            Action::SaveAndClose(id) => {
                self.save(id)?;
                if self.files.get(id).is_some_and(|tab| !tab.editor.is_dirty()) {
                    self.attempt(context, Action::Close(id))?;
                }
            }
            Action::SaveAs(id) => self.ask_where(Purpose::Save(id))?,
            Action::ExportPicture => self.ask_where(Purpose::Picture)?,
            Action::ExportRecording => self.ask_where(Purpose::Recording)?,
            Action::Write(purpose, path) => self.write(purpose, &path)?,
            Action::Close(id) if self.files.get(id).is_some_and(|tab| tab.editor.is_dirty()) => {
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

    /// Opens a tree file of any kind, or a recording.
    pub fn open(&mut self, path: &str) -> Result<(), String> {
        let failed = |why: String| format!("{path} cannot be opened: {why}");
        let path = self.files.host.locate(path);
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

    fn save(&mut self, id: TabId) -> Result<(), String> {
        let Some(path) = self.files.get(id).and_then(|tab| tab.path.clone()) else {
            return self.ask_where(Purpose::Save(id));
        };
        match self.files.save(id, &path) {
            Ok(()) => self.tell_written(&path),
            Err(Unsaved::Conflict) => self.dialog = Some(Dialog::Conflict(id, path)),
            Err(Unsaved::Failed(why)) => return Err(format!("{path} was not saved: {why}")),
        }
        Ok(())
    }

    pub(crate) fn write(&mut self, purpose: Purpose, path: &str) -> Result<(), String> {
        let written = match purpose {
            Purpose::Save(id) => self.files.save_as(id, path),
            Purpose::Picture => match self.editor().svg() {
                Some(svg) => self.files.host.write(path, svg.as_bytes()),
                None => Err("the text has a syntax error".into()),
            },
            Purpose::Recording => self.recorded().and_then(|it| self.files.host.write(path, &it)),
        };
        written.map_err(|why| format!("{path} was not saved: {why}"))?;
        self.tell_written(path);
        Ok(())
    }

    fn recorded(&self) -> Result<Vec<u8>, String> {
        let session = self.session.as_ref().ok_or("nothing is running")?;
        let mut bytes = Vec::new();
        let recording = session.source.recording(session.focus).ok_or("no tick is recorded")?;
        recording.write(&mut bytes).map_err(|it| it.to_string())?;
        Ok(bytes)
    }

    fn tell_written(&mut self, path: &str) {
        self.tell(format!("{} {}", if IS_WEB { "Downloaded" } else { "Saved" }, file_name(path)));
    }
}
