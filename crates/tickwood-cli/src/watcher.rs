//! Notices when a behavior's files are saved.
//!
//! It polls, which suits a tick loop, and works on network drives and with editors that save by
//! renaming.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use tickwood::{Document, LoadError};

use crate::load;

const INTERVAL: Duration = Duration::from_millis(50);

/// When a file was last written, and its size. A missing file has none.
type Stamp = Option<(SystemTime, u64)>;

struct WatchedFile {
    path: PathBuf,
    seen: Stamp,
}

impl WatchedFile {
    fn new(path: &Path) -> Self {
        Self { path: path.into(), seen: stamp(path) }
    }
}

pub struct Watcher {
    /// The main file, then those that it uses.
    files: Vec<WatchedFile>,
    looked: Instant,
    /// Whether the last look found a change.
    settling: bool,
    /// Whether the last load lacked a file. Its path is not known, so each look tries again.
    lacking: Option<LoadError>,
}

impl Watcher {
    /// Watches `path`, from which `document` was loaded, and the files that it uses.
    pub fn new(path: &Path, document: &Document) -> Self {
        let files = vec![WatchedFile::new(path)];
        let mut watcher = Self { files, looked: Instant::now(), settling: false, lacking: None };
        watcher.follow(document);
        watcher
    }

    /// Loads the document again if a file has been saved. Cheap enough to call on every tick.
    pub fn poll(&mut self) -> Option<Result<Document, LoadError>> {
        if self.looked.elapsed() < INTERVAL {
            return None;
        }
        self.looked = Instant::now();
        let mut changed = false;
        for WatchedFile { path, seen } in &mut self.files {
            let now = stamp(path);
            changed |= std::mem::replace(seen, now) != now;
        }
        // Wait for one quiet interval, so as not to read a file that is half written.
        let saved = std::mem::replace(&mut self.settling, changed);
        if changed || !(saved || self.lacking.is_some()) {
            return None;
        }
        let result = load::document(&self.files[0].path);
        let repeated = !saved && self.lacking.as_ref() == result.as_ref().err();
        self.lacking = None;
        match &result {
            Ok(document) => self.follow(document),
            Err(error) => self.follow_error(error),
        }
        (!repeated).then_some(result)
    }

    fn follow(&mut self, document: &Document) {
        self.files.truncate(1);
        for source in document.used.iter().filter_map(|used| used.source.as_ref()) {
            self.add(source.name());
        }
    }

    fn follow_error(&mut self, error: &LoadError) {
        for diagnostic in error.diagnostics() {
            if diagnostic.code() == "unreadable" {
                self.lacking = Some(error.clone());
            }
            diagnostic.place().inspect(|(source, _)| self.add(source.name()));
        }
    }

    fn add(&mut self, name: &str) {
        let path = Path::new(name);
        if self.files.iter().all(|known| known.path != path) {
            self.files.push(WatchedFile::new(path));
        }
    }
}

fn stamp(path: &Path) -> Stamp {
    let found = fs::metadata(path).ok()?;
    Some((found.modified().ok()?, found.len()))
}
