//! The user's files on a disk.

mod store;

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::time::SystemTime;

use tickwood::plumbing::{read_bounded, replace_file};
use walkdir::WalkDir;

use self::store::Store;
use super::{Listing, is_left_out, is_tree_file};

/// Recordings are the largest files that the studio reads.
const MOST_BYTES: usize = 1 << 30;
/// Someone will open their home folder.
const MOST_VISITED: usize = 100_000;

pub struct Host {
    pub store: Store,
    /// The files that it has written, until an engine around the studio has been told.
    pub written: BTreeSet<String>,
}

/// Differs once a file has been written to.
#[derive(PartialEq)]
pub struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
}

impl Host {
    pub fn new(state: PathBuf) -> Self {
        Self { store: Store::new(state), written: BTreeSet::new() }
    }

    /// The one name of a file, by whichever links it is reached.
    pub fn locate(&self, path: &str) -> String {
        let whole = std::path::absolute(path).unwrap_or(path.into());
        let in_real_folder = || Some(whole.parent()?.canonicalize().ok()?.join(whole.file_name()?));
        let found = whole.canonicalize().ok().or_else(in_real_folder);
        let found = found.as_ref().unwrap_or(&whole).to_string_lossy();
        // Windows's verbatim prefix would stop `use "../x.tw"` from resolving.
        let plain = match found.strip_prefix(r"\\?\UNC") {
            Some(share) => format!(r"\{share}"),
            None => found.trim_start_matches(r"\\?\").into(),
        };
        plain.replace(MAIN_SEPARATOR, "/")
    }

    pub fn exists(&self, path: &str) -> bool {
        Path::new(path).exists()
    }

    pub fn is_folder(&self, path: &str) -> bool {
        Path::new(path).is_dir()
    }

    pub fn stamp(&self, path: &str) -> Option<Stamp> {
        let found = fs::metadata(path).ok()?;
        Some(Stamp { length: found.len(), modified: found.modified().ok() })
    }

    pub fn list(&self, folder: &str) -> Listing {
        let walk = WalkDir::new(folder).follow_links(true).min_depth(1).into_iter();
        let mut walk = walk.filter_entry(|it| !is_left_out(&it.file_name().to_string_lossy()));
        let mut listing = Listing::default();
        for entry in walk.by_ref().take(MOST_VISITED).flatten() {
            listing.visited += 1;
            let path = entry.path().to_str().filter(|_| entry.file_type().is_file());
            if let Some(path) = path.filter(|path| is_tree_file(path)) {
                listing.paths.push(path.replace(MAIN_SEPARATOR, "/"));
            }
        }
        listing.is_cut_short = walk.next().is_some();
        listing
    }

    pub fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        read(Path::new(path)).map_err(cause)
    }

    pub fn write(&mut self, path: &str, bytes: &[u8]) -> Result<(), String> {
        replace(Path::new(path), bytes).map_err(cause)?;
        self.written.insert(path.into());
        Ok(())
    }

    /// Writes something that the studio does not read again.
    pub fn export(&mut self, path: &str, bytes: &[u8]) -> Result<(), String> {
        self.write(path, bytes)
    }

    pub fn make_folder(&mut self, path: &str) -> Result<(), String> {
        fs::create_dir_all(path).map_err(cause)
    }

    pub fn rename(&mut self, from: &str, to: &str) -> Result<(), String> {
        fs::rename(from, to).map_err(cause)
    }

    pub fn remove(&mut self, path: &str) -> Result<(), String> {
        fs::remove_file(path).map_err(cause)
    }

    /// The paths of the files and folders that were dropped on the window since the last call.
    pub fn arrivals(&mut self, context: &egui::Context) -> Vec<Result<String, String>> {
        let path = |file: &egui::DroppedFileHandle| Ok(file.path().to_string_lossy().into_owned());
        context.input(|input| input.raw.dropped_files.iter().map(path).collect())
    }
}

/// Opening a pipe or a device could wait forever.
fn regular(path: &Path) -> io::Result<fs::Metadata> {
    match fs::metadata(path)? {
        found if found.is_dir() => Err(io::Error::other("it is a folder")),
        found if !found.is_file() => Err(io::Error::other("it is not a regular file")),
        found => Ok(found),
    }
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    if regular(path)?.len() > MOST_BYTES as u64 {
        return Err(io::Error::other("it is larger than 1 GiB"));
    }
    read_bounded(File::open(path)?, MOST_BYTES)
}

/// Replaces a regular file whole or not at all.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path.exists() {
        regular(path)?;
    }
    replace_file(path, bytes)
}

fn cause(error: io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder".into(),
        io::ErrorKind::PermissionDenied => "permission is denied".into(),
        _ => error.to_string(),
    }
}
