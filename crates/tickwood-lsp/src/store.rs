//! Where texts come from: the editor's buffers, or else the disk.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use lsp_types::Uri;
use tickwood::syntax::{Disk, Files, join_path};

use crate::buffer::Buffer;
use crate::uri;

/// The coarsest clock of a file system. A second write within it can leave the stamp as it was.
const CLOCK_STEP: Duration = Duration::from_secs(2);

/// A file's name is its absolute path, and another buffer's is its URI.
#[derive(Default)]
pub struct Store {
    pub folders: Vec<String>,
    /// The one that was typed in last comes last.
    pub buffers: Vec<Buffer>,
    /// Each file that was asked of the disk, as it was then.
    stamps: BTreeMap<String, Stamp>,
    /// By a file's real path, the name that it was first reached by.
    names: BTreeMap<PathBuf, String>,
}

#[derive(PartialEq)]
enum Stamp {
    Missing,
    /// Too new to tell from the next write.
    Fresh,
    Written {
        time: Option<SystemTime>,
        bytes: u64,
        permissions: fs::Permissions,
    },
}

impl Stamp {
    fn of(path: &str) -> Self {
        let Ok(found) = fs::metadata(path) else { return Self::Missing };
        let time = found.modified().ok();
        if time.and_then(|time| time.elapsed().ok()).is_some_and(|age| age < CLOCK_STEP) {
            return Self::Fresh;
        }
        Self::Written { time, bytes: found.len(), permissions: found.permissions() }
    }
}

impl Store {
    pub fn buffer(&self, name: &str) -> Option<&Buffer> {
        self.buffers.iter().rfind(|buffer| buffer.name == name)
    }

    pub fn take_buffer(&mut self, uri: &Uri) -> Option<Buffer> {
        let position = self.buffers.iter().position(|buffer| buffer.uri == *uri)?;
        Some(self.buffers.remove(position))
    }

    pub fn uri(&self, name: &str) -> Uri {
        self.buffer(name).map_or_else(|| uri::from_path(name), |buffer| buffer.uri.clone())
    }

    pub fn name(&mut self, uri: &Uri) -> String {
        if let Some(buffer) = self.buffers.iter().find(|buffer| buffer.uri == *uri) {
            return buffer.name.clone();
        }
        match uri::to_path(uri) {
            Some(path) => self.identify(&path),
            // Without slashes, no tidying of paths can change it.
            None => uri.0.replace('/', "%2F").replace('\\', "%5C"),
        }
    }

    /// Where the paths on a file's `use` lines begin. For an untitled buffer, the editor's first folder.
    pub fn folder_of<'a>(&'a self, name: &'a str) -> Option<&'a str> {
        let first = self.folders.first().map(|folder| folder.trim_end_matches('/'));
        name.rsplit_once('/').map(|(folder, _)| folder).or(first)
    }

    /// The one name of the file at `path`, by whichever links it is reached.
    pub fn identify(&mut self, path: &str) -> String {
        let tidy = join_path("", path);
        let Ok(real) = fs::canonicalize(path) else { return tidy };
        let leads_here =
            |name: &str| name == path || fs::canonicalize(name).is_ok_and(|it| it == real);
        if let Some(known) = self.names.get(&real).filter(|known| leads_here(known)) {
            return known.clone();
        }
        // Through a linked folder, `a/..` is not where it seems to be.
        let name = if leads_here(&tidy) { tidy } else { path.into() };
        self.names.insert(real, name.clone());
        name
    }

    /// The files that were read from disk, or were missing there.
    pub fn watched(&self) -> impl Iterator<Item = &String> {
        self.stamps.keys()
    }

    /// Those of them that may have changed since.
    pub fn changed(&self) -> Vec<String> {
        let stamps = self.stamps.iter();
        let changed =
            stamps.filter(|(name, old)| **old == Stamp::Fresh || **old != Stamp::of(name));
        changed.map(|(name, _)| name.clone()).collect()
    }

    pub fn unwatch(&mut self, name: &str) {
        self.stamps.remove(name);
    }

    pub fn is_missing(&self, name: &str) -> bool {
        self.stamps.get(name) == Some(&Stamp::Missing)
    }
}

impl Files for Store {
    fn locate(&mut self, user: &str, path: &str) -> String {
        let path = path.replace('\\', "/");
        if uri::is_absolute(&path) {
            return self.identify(&path);
        }
        match self.folder_of(user) {
            Some(folder) => self.identify(&format!("{folder}/{path}")),
            None => join_path("", &path),
        }
    }

    fn read(&mut self, name: &str) -> Result<Vec<u8>, String> {
        if let Some(buffer) = self.buffer(name) {
            return Ok(buffer.text.clone().into());
        }
        if !uri::is_absolute(name) {
            return Err("the buffer is in no folder; save it first".into());
        }
        self.stamps.entry(name.into()).or_insert_with(|| Stamp::of(name));
        Disk::new(name, name).read(name)
    }
}
