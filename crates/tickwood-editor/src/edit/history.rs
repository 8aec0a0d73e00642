//! Undo and redo, as the stretches of text that each step replaced.

/// At `start`, `kept` is to take the place of the next `length` bytes.
#[derive(Clone, Debug)]
struct Patch {
    start: usize,
    length: usize,
    kept: String,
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
        Self { start, length: from.len() - end, kept: to[..to.len() - end].into() }
    }

    /// Changes `text`, and gives the patch that changes it back.
    fn apply(self, text: &mut String) -> Self {
        let range = self.start..self.start + self.length;
        let back = Self { length: self.kept.len(), kept: text[range.clone()].into(), ..self };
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
            self.undo();
        }
        self.undo.push(Patch::between(&text, &self.text));
        self.redo.clear();
        self.text = text;
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self) -> bool {
        self.undo.pop().map(|patch| self.redo.push(patch.apply(&mut self.text))).is_some()
    }

    pub fn redo(&mut self) -> bool {
        self.redo.pop().map(|patch| self.undo.push(patch.apply(&mut self.text))).is_some()
    }
}
