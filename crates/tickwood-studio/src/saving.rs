//! Saving and exporting, and the questions before the window closes.

use egui::{Context, ViewportCommand};
use tickwood::plumbing::counted;

use crate::Studio;
use crate::actions::Action;
use crate::app::Errand;
use crate::dialogs::{Dialog, Purpose};
use crate::files::TabId;
use crate::host::{IS_WEB, file_name};

impl Studio {
    /// Saves a tab in its file, or opens the dialog that has to come first.
    pub(crate) fn save(&mut self, id: TabId) -> Result<(), String> {
        self.commit_typing(id);
        match self.files.get(id).and_then(|tab| tab.path.clone()) {
            None => self.ask_where(Purpose::Save(id)),
            Some(path) if self.files.would_overwrite(id) => {
                self.dialog = Some(Dialog::Conflict(id, path));
                Ok(())
            }
            Some(path) => self.write(Purpose::Save(id), &path),
        }
    }

    /// What was typed can be a rename, which makes other files unsaved.
    fn commit_typing(&mut self, id: TabId) {
        self.files.get_mut(id).into_iter().for_each(|tab| tab.editor.commit_typing());
        self.files.spread_edits();
    }

    /// Saves each tab that needs no question, and then turns to the first that does.
    pub(crate) fn save_all(&mut self) -> Result<(), String> {
        for id in self.files.unsaved().map(|tab| tab.id).collect::<Vec<_>>() {
            self.commit_typing(id);
        }
        let mut saved = Vec::new();
        let mut doubtful = None;
        for id in self.files.unsaved().map(|tab| tab.id).collect::<Vec<_>>() {
            let tab = self.files.get(id).filter(|tab| tab.editor.typed().is_none());
            let path = tab.and_then(|tab| tab.path.clone());
            match path.filter(|_| !self.files.would_overwrite(id)) {
                Some(path) => {
                    self.files.save_as(id, &path).map_err(|why| not_saved(&path, &why))?;
                    saved.push(path);
                }
                None => doubtful = doubtful.or(Some(id)),
            }
        }
        if !saved.is_empty() {
            self.tell(format!("Saved {}", counted(saved.len(), "file")));
            #[cfg(target_arch = "wasm32")]
            self.download_saved(&saved)?;
        }
        let Some(id) = doubtful else { return Ok(()) };
        self.files.show(id);
        self.errand.get_or_insert(Errand::SaveAll);
        // Recovered text is back in its field only once the tab has been drawn.
        if self.editor().typed().is_some() { Ok(()) } else { self.save(id) }
    }

    pub(crate) fn write(&mut self, purpose: Purpose, path: &str) -> Result<(), String> {
        let written = match purpose {
            Purpose::Save(id) => self.write_tab(id, path),
            Purpose::Picture => match self.editor().svg() {
                Some(svg) => self.files.host.export(path, svg.as_bytes()),
                None => Err("the text has a syntax error".into()),
            },
            Purpose::Recording => self.recorded().and_then(|it| self.files.host.export(path, &it)),
        };
        written.map_err(|why| not_saved(path, &why))?;
        self.tell(format!("{} {}", if IS_WEB { "Downloaded" } else { "Saved" }, file_name(path)));
        Ok(())
    }

    fn write_tab(&mut self, id: TabId, path: &str) -> Result<(), String> {
        self.commit_typing(id);
        // The download comes first, since it works even when the browser's storage does not.
        if let Some(tab) = self.files.get(id).filter(|_| IS_WEB) {
            let text = tab.editor.text().to_owned();
            self.files.host.export(path, text.as_bytes())?;
        }
        let beside = self.files.save_as(id, path)?;
        if IS_WEB { self.download(&beside) } else { Ok(()) }
    }

    fn download(&mut self, paths: &[String]) -> Result<(), String> {
        let host = &mut self.files.host;
        paths.iter().try_for_each(|path| host.export(path, &host.read(path)?))
    }

    /// Files of a project come in one archive, which keeps their folders.
    #[cfg(target_arch = "wasm32")]
    fn download_saved(&mut self, paths: &[String]) -> Result<(), String> {
        let is_loose = |path: &&String| self.files.shortened(path) == *path;
        let loose: Vec<_> = paths.iter().filter(is_loose).cloned().collect();
        if loose.len() < paths.len() {
            self.download_project()?;
        }
        self.download(&loose)
    }

    #[cfg(target_arch = "wasm32")]
    pub(crate) fn download_project(&mut self) -> Result<(), String> {
        let Some(root) = self.files.root().map(str::to_owned) else { return Ok(()) };
        let name = self.files.host.export_folder(&root).map_err(|why| not_saved(&root, &why))?;
        let note = if self.has_unsaved_work() { ", without your unsaved changes" } else { "" };
        self.tell(format!("Downloaded {name}{note}"));
        Ok(())
    }

    fn recorded(&self) -> Result<Vec<u8>, String> {
        let session = self.session.as_ref().ok_or("nothing is running")?;
        let mut bytes = Vec::new();
        let recording = session.source.recording(session.focus).ok_or("no tick is recorded")?;
        recording.write(&mut bytes).map_err(|it| it.to_string())?;
        Ok(bytes)
    }

    /// Goes on with saving all, or with closing the window, as far as that needs no answer.
    pub(crate) fn run_errand(&mut self, context: &Context) {
        if context.input(|input| input.viewport().close_requested()) {
            self.errand = self.errand.filter(|it| *it == Errand::Leave).or(Some(Errand::Quit));
        }
        match self.errand {
            Some(Errand::SaveAll) if self.dialog.is_none() => {
                self.errand = None;
                self.act(context, Action::SaveAll);
            }
            Some(Errand::Quit) if self.has_unsaved_work() => {
                context.send_viewport_cmd(ViewportCommand::CancelClose);
                self.dialog.get_or_insert(Dialog::Quit);
            }
            Some(Errand::Quit | Errand::Leave) => {
                self.store_work();
                context.send_viewport_cmd(ViewportCommand::Close);
            }
            Some(Errand::SaveAll) | None => {}
        }
    }
}

fn not_saved(path: &str, why: &str) -> String {
    format!("{path} was not saved: {why}")
}
