//! Text that is being typed into a field, and is not yet part of the document.

use egui::{Id, Pos2, Rect};

use super::Inspector;
use crate::edit::Edit;
use crate::panels::sentence;
use crate::problems::locate;
use crate::{Editor, Selection};

#[derive(Debug)]
pub(super) struct Typing {
    pub field: Id,
    pub text: String,
    /// The edit that the text would make, or why it can make none. `None` until the first key.
    pub edit: Option<Result<Edit, String>>,
    /// The error that the edit would bring. It can be made all the same, and mended later.
    pub flaw: Option<String>,
    /// The field with its suggestions. A press elsewhere ends the typing.
    pub area: Rect,
    /// Whether the field was drawn in this frame.
    pub seen: bool,
}

impl Typing {
    pub fn new(field: Id, text: &str) -> Self {
        Self { field, text: text.into(), edit: None, flaw: None, area: Rect::NOTHING, seen: true }
    }
}

impl Inspector {
    pub fn drop_typing(&mut self) {
        self.typing = None;
    }

    pub fn wants_focus(&self) -> bool {
        self.focus.is_some() || self.typing.is_some()
    }
}

impl Editor {
    /// Opens the inspector and puts the cursor in a field, with its text selected.
    pub(crate) fn focus_field(&mut self, label: &'static str) {
        self.inspector.focus = Some((label, 3));
        self.panels.inspector_open = true;
    }

    /// Makes the edit that has been typed, if there is one.
    pub(crate) fn commit_typing(&mut self) {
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
        let focus = self.inspector.focus.take();
        self.inspector.focus =
            focus.and_then(|(label, frames)| Some((label, frames.checked_sub(1)?)));
        if self.inspector.typing.as_mut().is_some_and(|typing| !std::mem::take(&mut typing.seen)) {
            self.commit_typing();
        }
    }

    /// Works out what the text typed so far would do.
    pub(super) fn judge(&self, typing: &mut Typing, make: impl Fn(&str) -> Result<Edit, String>) {
        let rehearsed = make(&typing.text).and_then(|edit| Ok((self.rehearse(&edit)?, edit)));
        typing.flaw = rehearsed.as_ref().ok().and_then(|(flaw, _)| flaw.clone());
        typing.edit = Some(rehearsed.map(|(_, edit)| edit));
    }

    /// Tries an edit on a copy. Gives its refusal, or else the first error that it would bring.
    fn rehearse(&self, edit: &Edit) -> Result<Option<String>, String> {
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
