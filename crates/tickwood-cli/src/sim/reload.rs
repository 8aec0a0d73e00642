//! The user's behavior files, and applying edits of them to a running world.

use std::path::{Path, PathBuf};

use tickwood::{Document, Report};
use tickwood_worlds::{Kind, World};

use crate::error::{Error, Result};
use crate::watcher::Watcher;
use crate::{files, load, terminal};

pub struct BehaviorFile {
    pub path: PathBuf,
    /// The group of agents that it drives.
    pub group: usize,
    /// The file as it was at the start.
    pub document: Document,
    watcher: Option<Watcher>,
}

impl BehaviorFile {
    pub fn read(path: &Path, group: usize, watch: bool) -> Result<Self> {
        if watch && files::is_stdin(path) {
            return Err(Error::usage("--watch needs a file, not standard input"));
        }
        let document = load::document(path)?;
        let watcher = watch.then(|| Watcher::new(path, &document));
        Ok(Self { path: path.into(), group, document, watcher })
    }

    /// Applies a saved edit, if there is one. A broken edit leaves the old behavior running.
    pub fn follow(&mut self, world: &mut dyn World, kind: &Kind) {
        let Some(edit) = self.watcher.as_mut().and_then(Watcher::poll) else { return };
        let tick = world.ticks();
        let group = kind.groups()[self.group];
        let applied = edit
            .map_err(Error::from)
            .and_then(|document| world.replace(self.group, &document).map_err(Error::from));
        match applied {
            Ok(report) => {
                terminal::note(format_args!("tick {tick}: reloaded the behavior of the {group}"));
                note_report(&report);
            }
            Err(error) => {
                error.report();
                terminal::note(format_args!("tick {tick}: kept the old behavior of the {group}"));
            }
        }
    }
}

/// Says on standard error what a change of behavior kept and dropped.
pub fn note_report(report: &Report) {
    for line in report.to_string().lines() {
        terminal::note(format_args!("  {}", terminal::safe(line)));
    }
}
