//! One step of undo that spans several files.

use std::sync::Arc;

/// The text of one file before a step and after it.
#[derive(Clone, Debug)]
pub(crate) struct Rewrite {
    pub path: String,
    pub before: Arc<str>,
    pub after: Arc<str>,
}

/// Each file's history holds the whole step, so it can be undone from any of them.
#[derive(Clone, Debug)]
pub(crate) struct SharedStep {
    files: Arc<[Rewrite]>,
    is_reversed: bool,
}

impl SharedStep {
    pub fn new(files: Vec<Rewrite>) -> Self {
        Self { files: files.into(), is_reversed: false }
    }

    /// The step that takes this one back.
    pub fn reversed(&self) -> Self {
        Self { files: self.files.clone(), is_reversed: !self.is_reversed }
    }

    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.files, &other.files) && self.is_reversed == other.is_reversed
    }

    pub fn rewrites(&self) -> impl Iterator<Item = Rewrite> {
        self.files.iter().cloned().map(|mut file| {
            if self.is_reversed {
                std::mem::swap(&mut file.before, &mut file.after);
            }
            file
        })
    }
}
