//! The uses of a declaration, which are slow to find in a large project.

use std::sync::Arc;

use tickwood::names::{Mention, Usage};

use crate::edit::Buffer;
use crate::location::Subject;
use crate::{ItemRef, Location};

/// The inspector and the list may each ask about another name.
const KEPT: usize = 3;

#[derive(Debug, Default)]
pub(crate) struct Uses {
    /// What the list under the canvas shows, if it is open.
    pub listed: Option<Subject>,
    /// The row that was last followed to this file.
    pub visited: Option<Location>,
    /// Whether the list has yet to scroll to that row.
    pub has_just_opened: bool,
    pub to_delete: Option<Deletion>,
    found: Vec<Found>,
    /// The workspace's revision that they were found in.
    store_revision: u64,
}

/// A deletion that the user is being asked about.
#[derive(Clone, Debug)]
pub(crate) struct Deletion {
    pub name: ItemRef,
    /// The thing whose uses it can break.
    pub affected: Subject,
}

#[derive(Debug)]
struct Found {
    subject: Subject,
    uses: Arc<[Mention]>,
}

impl Uses {
    pub fn forget(&mut self) {
        self.found.clear();
    }

    /// Every mention but the declarations, by file and in written order.
    pub fn of(&mut self, subject: &Subject, buffer: &Buffer) -> Arc<[Mention]> {
        let revision = buffer.store().map_or(0, |store| store.lock().revision);
        if std::mem::replace(&mut self.store_revision, revision) != revision {
            self.forget();
        }
        if let Some(known) = self.found.iter().find(|known| known.subject == *subject) {
            return known.uses.clone();
        }
        let Subject { path, symbol } = subject;
        let mentions = buffer.surroundings().ask(|project| project.references(path, symbol));
        let uses: Arc<[_]> = mentions.into_iter().filter(|it| it.usage != Usage::Declare).collect();
        self.found.insert(0, Found { subject: subject.clone(), uses: uses.clone() });
        self.found.truncate(KEPT);
        uses
    }
}
