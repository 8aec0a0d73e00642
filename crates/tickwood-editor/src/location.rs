//! Places in the files of a workspace.

use tickwood::names::Symbol;

/// A place in one file of a [`Workspace`](crate::Workspace). See [`Event::Open`](crate::Event::Open).
#[derive(Clone, Debug, PartialEq)]
pub struct Location {
    pub(crate) path: String,
    pub(crate) target: Target,
    /// The list of uses that led here, which stays open on arrival.
    pub(crate) listed: Option<Subject>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Target {
    /// Whatever is written at this byte.
    Offset(u32),
    Part(crate::Selection),
}

/// Something declared, as one file means its name.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Subject {
    pub path: String,
    pub symbol: Symbol,
}

impl Location {
    /// The file.
    pub fn path(&self) -> &str {
        &self.path
    }
}
