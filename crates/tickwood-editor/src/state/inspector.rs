//! What the inspector holds between frames.

use egui::{Id, Rect};
use serde::{Deserialize, Serialize};

use crate::edit::Edit;
use crate::sort::Input;
use crate::{NodeRef, Selection};

/// How many frames a field has to appear in, once it is asked for.
const PATIENCE: u8 = 3;

#[derive(Debug, Default)]
pub(crate) struct Inspector {
    pub typing: Option<Typing>,
    /// The label of a field that is to get the focus.
    pub focus: Option<&'static str>,
    /// Text from a stored view, until its field is drawn.
    pub restored: Option<Typed>,
    /// How many more frames those two wait.
    pub frames_left: u8,
    pub explanation: Option<Explanation>,
    pub builder: Option<ConditionBuilder>,
}

/// A condition that is being put together from lists.
#[derive(Debug)]
pub(crate) struct ConditionBuilder {
    /// The field that it is for.
    pub input: Input,
    /// The variable or condition that it asks about.
    pub subject: String,
    /// The position among the comparisons that suit the subject.
    pub comparison: usize,
    pub value: String,
    pub checked: Option<Checked>,
    /// How tall its card was last drawn.
    pub height: f32,
}

/// What an edit would bring, kept because finding out checks the whole document.
#[derive(Debug)]
pub(crate) struct Checked {
    pub edit: Edit,
    pub revision: u64,
    pub flaw: Option<String>,
}

impl ConditionBuilder {
    pub fn new(input: Input) -> Self {
        Self {
            input,
            subject: String::new(),
            comparison: 0,
            value: String::new(),
            checked: None,
            height: 0.0,
        }
    }

    pub fn set_subject(&mut self, subject: &str) {
        *self = Self { subject: subject.into(), ..Self::new(self.input.clone()) };
    }
}

/// What a node does, in plain words.
#[derive(Debug)]
pub(crate) struct Explanation {
    pub node: NodeRef,
    pub revision: u64,
    pub words: String,
}

/// The text in a field, and which field that is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Typed {
    pub selection: Selection,
    pub label: String,
    pub text: String,
}

/// Text that is being typed, and is not yet part of the document.
#[derive(Debug)]
pub(crate) struct Typing {
    pub field: Id,
    pub typed: Typed,
    /// What the field shows while nothing is typed.
    pub original: String,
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
    pub fn new(field: Id, typed: Typed) -> Self {
        let original = typed.text.clone();
        Self { field, typed, original, edit: None, flaw: None, area: Rect::NOTHING, seen: true }
    }
}

impl Inspector {
    pub fn drop_typing(&mut self) {
        self.typing = None;
    }

    pub fn wants_focus(&self) -> bool {
        self.focus.is_some() || self.restored.is_some() || self.typing.is_some()
    }

    pub fn ask_for_focus(&mut self, label: &'static str) {
        self.focus = Some(label);
        self.frames_left = PATIENCE;
    }

    pub fn restore(&mut self, typed: Typed) {
        self.restored = Some(typed);
        self.frames_left = PATIENCE;
    }

    /// What would be lost if the editor went away now.
    pub fn typed(&self) -> Option<&Typed> {
        let changed = self.typing.as_ref().filter(|typing| typing.typed.text != typing.original);
        changed.map(|typing| &typing.typed).or(self.restored.as_ref())
    }
}
