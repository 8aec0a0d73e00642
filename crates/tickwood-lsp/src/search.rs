//! Finds the `.tw` files under the editor's folders, again and again.
//!
//! Editors watch files unevenly or not at all, so the server looks for itself.

use std::fs;
use std::path::Path;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// A search is followed by a rest this many times as long, so that a vast folder keeps no core busy.
const REST: u32 = 50;

#[derive(Default)]
pub struct Search {
    running: Option<JoinHandle<Found>>,
    rests_until: Option<Instant>,
}

struct Found {
    paths: Vec<String>,
    took: Duration,
}

impl Search {
    /// Starts on a thread, in place of any search that is under way.
    pub fn start(&mut self, folders: &[String]) {
        let folders = folders.to_vec();
        let search = move || {
            let start = Instant::now();
            let mut paths = Vec::new();
            folders.iter().for_each(|folder| search(folder, &mut paths));
            Found { paths, took: start.elapsed() }
        };
        self.running = thread::Builder::new().name("lsp search".into()).spawn(search).ok();
    }

    pub fn is_due(&self) -> bool {
        self.running.is_none() && self.rests_until.is_none_or(|time| Instant::now() >= time)
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub fn has_ended(&self) -> bool {
        self.running.as_ref().is_some_and(JoinHandle::is_finished)
    }

    /// Waits for the search that is under way, and gives its paths.
    pub fn finish(&mut self) -> Option<Vec<String>> {
        let Found { paths, took } = self.running.take()?.join().ok()?;
        self.rests_until = Some(Instant::now() + REST * took);
        Some(paths)
    }
}

/// Skips what `tickwood check` does: hidden entries, build caches and linked folders.
fn search(folder: &str, found: &mut Vec<String>) {
    let folder = folder.trim_end_matches('/');
    let mut entries: Vec<_> =
        fs::read_dir(format!("{folder}/")).into_iter().flatten().flatten().collect();
    entries.sort_by_cached_key(fs::DirEntry::file_name);
    for entry in entries {
        let name = entry.file_name();
        let Some(name) = name.to_str().filter(|name| !name.starts_with('.')) else { continue };
        let path = format!("{folder}/{name}");
        if entry.file_type().is_ok_and(|it| it.is_dir()) {
            if !Path::new(&path).join("CACHEDIR.TAG").exists() {
                search(&path, found);
            }
        } else if is_tw(Path::new(&path)) {
            found.push(path);
        }
    }
}

fn is_tw(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("tw")) && path.is_file()
}
