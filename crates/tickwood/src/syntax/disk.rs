//! Loads files from disk.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::load::{self, Files};
use crate::{Document, LoadError, Source, Span, limits};

impl Document {
    /// Reads and parses a `.tw` file and every file that it uses.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        let path = path.as_ref();
        let name = path.to_string_lossy();
        let source = match read(path) {
            Ok(bytes) => Source::decode(&name, &bytes)?,
            Err(error) => {
                let error = load::unreadable(&name, &cause(&error));
                return Err(error.at(&Source::new(&name, ""), Span::default()).into());
            }
        };
        Self::load_at(&source, path)
    }

    /// Parses `source` as if it were the file at `path`, and reads the files that it uses from disk.
    ///
    /// This suits text that has not been saved yet.
    pub fn load_at(source: &Source, path: impl AsRef<Path>) -> Result<Self, LoadError> {
        load::load(source, &mut Disk::new(source.name(), path))
    }
}

/// The files on disk that one file uses. Each has one name, by whichever links it is reached.
#[derive(Debug)]
pub struct Disk {
    paths: BTreeMap<String, PathBuf>,
    names: BTreeMap<PathBuf, String>,
}

impl Disk {
    /// Starts from the file at `path`, which messages call `name`.
    pub fn new(name: &str, path: impl AsRef<Path>) -> Self {
        let mut disk = Self { paths: BTreeMap::new(), names: BTreeMap::new() };
        disk.remember(name.into(), path.as_ref().into());
        disk
    }

    fn remember(&mut self, name: String, path: PathBuf) -> String {
        let real = fs::canonicalize(&path).unwrap_or_else(|_| path.clone());
        let name = self.names.entry(real).or_insert(name).clone();
        self.paths.entry(name.clone()).or_insert(path);
        name
    }
}

impl Files for Disk {
    fn locate(&mut self, user: &str, path: &str) -> String {
        let folder = self.paths.get(user).and_then(|user| user.parent());
        let parts: Vec<_> = load::path_parts(path).collect();
        let path = folder.unwrap_or(Path::new("")).join(parts.join("/"));
        let name = path.to_string_lossy().into_owned();
        let tidy = load::join_path("", &name);
        // Through a linked folder, `a/..` is not where it seems to be.
        let same = tidy == name || fs::canonicalize(&tidy).ok() == fs::canonicalize(&path).ok();
        self.remember(if same { tidy } else { name }, path)
    }

    fn read(&mut self, name: &str) -> Result<Vec<u8>, String> {
        let path = self.paths.get(name).map_or(Path::new(name), PathBuf::as_path);
        // Opening a pipe or a device could wait forever.
        if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            return Err("it is not a regular file".into());
        }
        read(path).map_err(|error| cause(&error))
    }
}

/// Reads one byte past the limit at most, which is enough to refuse the file.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn cause(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file".into(),
        io::ErrorKind::IsADirectory => "it is a folder".into(),
        io::ErrorKind::PermissionDenied => "permission is denied".into(),
        _ => error.to_string(),
    }
}
