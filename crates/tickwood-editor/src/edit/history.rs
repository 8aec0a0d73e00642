//! Undo and redo, as the stretches of text that each step replaced.

use super::shared_step::SharedStep;

/// Undo or redo.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Way {
    Back,
    Forward,
}

/// At `start`, `kept` is to take the place of the next `length` bytes.
#[derive(Clone, Debug)]
struct Patch {
    start: usize,
    length: usize,
    kept: String,
    /// What applying it is a part of, if that reaches other files.
    shared: Option<SharedStep>,
}

impl Patch {
    /// What turns `from` into `to`.
    fn between(from: &str, to: &str) -> Self {
        let same = |(a, b): &(char, char)| a == b;
        let width = |(c, _): (char, char)| c.len_utf8();
        let start: usize = from.chars().zip(to.chars()).take_while(same).map(width).sum();
        let from = &from[start..];
        let to = &to[start..];
        let end: usize = from.chars().rev().zip(to.chars().rev()).take_while(same).map(width).sum();
        Self { start, length: from.len() - end, kept: to[..to.len() - end].into(), shared: None }
    }

    /// Changes `text`, and gives the patch that changes it back.
    fn apply(self, text: &mut String) -> Self {
        let range = self.start..self.start + self.length;
        let back = Self {
            start: self.start,
            length: self.kept.len(),
            kept: text[range.clone()].into(),
            shared: self.shared.as_ref().map(SharedStep::reversed),
        };
        text.replace_range(range, &self.kept);
        back
    }
}

/// A text and the way back to each earlier one.
#[derive(Clone, Debug, Default)]
pub(super) struct History {
    text: String,
    undo: Vec<Patch>,
    redo: Vec<Patch>,
}

impl History {
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Moves on to `text`. With `join`, this step and the last are undone as one.
    pub fn push(&mut self, text: String, join: bool) {
        if join {
            self.travel(Way::Back);
        }
        self.undo.push(Patch::between(&text, &self.text));
        self.redo.clear();
        self.text = text;
    }

    /// Moves on to `text`, as this file's part of `step`.
    pub fn push_shared(&mut self, text: String, step: &SharedStep) {
        self.push(text, false);
        if let Some(patch) = self.undo.last_mut() {
            patch.shared = Some(step.reversed());
        }
    }

    fn next(&self, way: Way) -> Option<&Patch> {
        match way {
            Way::Back => self.undo.last(),
            Way::Forward => self.redo.last(),
        }
    }

    pub fn can_travel(&self, way: Way) -> bool {
        self.next(way).is_some()
    }

    /// What the next step this way is a part of, if that reaches other files.
    pub fn next_shared(&self, way: Way) -> Option<&SharedStep> {
        self.next(way)?.shared.as_ref()
    }

    /// Takes one step, and says whether there was one.
    pub fn travel(&mut self, way: Way) -> bool {
        let (from, to) = match way {
            Way::Back => (&mut self.undo, &mut self.redo),
            Way::Forward => (&mut self.redo, &mut self.undo),
        };
        let Some(patch) = from.pop() else { return false };
        to.push(patch.apply(&mut self.text));
        true
    }
}
