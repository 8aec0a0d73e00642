//! What the inspector holds: text that is being typed, and answers that are slow to work out.

use egui::{Id, Rect};

use crate::edit::Edit;
use crate::{ItemRef, NodeRef};

#[derive(Debug, Default)]
pub(crate) struct Inspector {
    pub typing: Option<Typing>,
    /// The label of a field that is to get the focus, and how many more frames to look for it.
    pub focus: Option<(&'static str, u8)>,
    /// How often a name is used, with the revision that it was counted in.
    pub uses: Option<(ItemRef, u64, usize)>,
    /// What a node does, with the revision that it was said of.
    pub words: Option<(NodeRef, u64, String)>,
}

#[derive(Debug)]
pub(crate) struct Typing {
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
