//! Text that is being typed into a field, and is not yet part of the document.

use egui::Pos2;

use crate::edit::Edit;
use crate::problems::locate;
use crate::state::Typing;
use crate::words::sentence;
use crate::{Editor, Selection};

impl Editor {
    /// Opens the inspector and puts the cursor in a field, with its text selected.
    pub(crate) fn focus_field(&mut self, label: &'static str) {
        self.inspector.ask_for_focus(label);
        self.panels.inspector_open = true;
    }

    /// Makes the edit that has been typed into a field, as Enter would. If the text makes no
    /// sense there, it is dropped and the user is told.
    pub fn commit_typing(&mut self) {
        match self.inspector.typing.take().and_then(|typing| typing.edit) {
            Some(Ok(edit)) => _ = self.perform(edit),
            Some(Err(reason)) => self.panels.complain(format!("Not changed. {reason}")),
            None => {}
        }
    }

    pub(crate) fn press_ends_typing(&mut self, press: Pos2) {
        let elsewhere = |typing: &Typing| !typing.area.contains(press);
        if self.inspector.typing.as_ref().is_some_and(elsewhere) {
            self.commit_typing();
        }
    }

    /// Ends a frame: what was typed into a field that has gone is not lost.
    pub(crate) fn finish_typing(&mut self) {
        if self.inspector.frames_left == 0 {
            self.inspector.focus = None;
            if let Some(lost) = self.inspector.restored.take() {
                self.panels.complain(format!("The field that held this is gone: {}", lost.text));
            }
        }
        self.inspector.frames_left = self.inspector.frames_left.saturating_sub(1);
        if self.inspector.typing.as_mut().is_some_and(|typing| !std::mem::take(&mut typing.seen)) {
            self.commit_typing();
        }
    }

    /// Works out what the text typed so far would do.
    pub(super) fn judge(&self, typing: &mut Typing, make: impl Fn(&str) -> Result<Edit, String>) {
        let rehearsed = make(&typing.typed.text).and_then(|edit| Ok((self.rehearse(&edit)?, edit)));
        typing.flaw = rehearsed.as_ref().ok().and_then(|(flaw, _)| flaw.clone());
        typing.edit = Some(rehearsed.map(|(_, edit)| edit));
    }

    /// Tries an edit on a copy. Gives its refusal, or else the first error that it would bring.
    pub(super) fn rehearse(&self, edit: &Edit) -> Result<Option<String>, String> {
        let document =
            self.buffer.preview(edit).map_err(|refusal| sentence(&refusal.to_string()))?;
        let in_expression =
            matches!(edit, Edit::SetArg { .. } | Edit::SetArgs(..) | Edit::SetTransition(..));
        let flaw = tickwood::check(&document, self.buffer.host()).into_iter().find(|error| {
            let is_new = self.diagnostics().all(|known| known.message() != error.message());
            let is_here = || {
                self.selection != Selection::Nothing && locate(&document, error) == self.selection
            };
            if in_expression {
                error.code() != "child-count" && is_here()
            } else {
                is_new && !matches!(edit, Edit::Rename(..) | Edit::RenameState(..))
            }
        });
        Ok(flaw.map(|error| sentence(error.message())))
    }
}
