//! Files and drafts on a disk.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tickwood::plumbing::{read_bounded, replace_file};

/// Recordings are the largest files that the studio reads.
const MOST_BYTES: usize = 1 << 30;
const LOCK: &str = "lock";

pub struct Host {
    /// Holds one folder of drafts for each studio that has had any.
    drafts: PathBuf,
    /// This studio's folder. While the lock is held, other studios leave it alone.
    own: Option<(PathBuf, File)>,
}

impl Host {
    pub fn new(drafts: PathBuf) -> Self {
        Self { drafts, own: None }
    }

    /// The one name of a file, by whichever links it is reached.
    pub fn locate(&self, path: &str) -> String {
        let found = fs::canonicalize(path).or_else(|_| std::path::absolute(path));
        let found = found.map_or(path.into(), |path| path.to_string_lossy().into_owned());
        // Windows's verbatim prefix would stop `use "../x.tw"` from resolving.
        found.strip_prefix(r"\\?\").filter(|it| !it.starts_with("UNC")).unwrap_or(&found).into()
    }

    pub fn exists(&self, path: &str) -> bool {
        Path::new(path).exists()
    }

    pub fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        read(Path::new(path)).map_err(|error| cause(&error))
    }

    pub fn write(&mut self, path: &str, bytes: &[u8]) -> Result<(), String> {
        replace(Path::new(&self.locate(path)), bytes).map_err(|error| cause(&error))
    }

    /// The paths of the files that were dropped on the window since the last call.
    pub fn arrivals(&mut self, context: &egui::Context) -> Vec<String> {
        let path = |file: &egui::DroppedFileHandle| file.path().to_string_lossy().into_owned();
        context.input(|input| input.raw.dropped_files.iter().map(path).collect())
    }

    /// Stores a draft, and gives the key that removes it.
    pub fn keep_draft(&mut self, number: u64, text: &str) -> Result<String, String> {
        let folder = self.own_folder().map_err(|error| cause(&error))?;
        let path = folder.join(format!("{number}.json"));
        replace(&path, text.as_bytes()).map_err(|error| cause(&error))?;
        Ok(path.to_string_lossy().into())
    }

    pub fn remove_draft(&mut self, key: &str) {
        // One that stays is only offered once more.
        let _ = fs::remove_file(key);
    }

    /// The key and text of each draft whose studio is no longer running.
    pub fn abandoned_drafts(&self) -> Vec<(String, String)> {
        let mut found = Vec::new();
        for folder in entries(&self.drafts) {
            if !File::open(folder.join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok()) {
                continue;
            }
            let drafts = entries(&folder).filter(|it| it.extension() == Some("json".as_ref()));
            found.extend(drafts.filter_map(|path| {
                Some((path.to_string_lossy().into(), fs::read_to_string(&path).ok()?))
            }));
            if entries(&folder).count() == 1 {
                let _ = fs::remove_file(folder.join(LOCK)).and_then(|()| fs::remove_dir(folder));
            }
        }
        found
    }

    fn own_folder(&mut self) -> io::Result<PathBuf> {
        if let Some((folder, _)) = self.own.as_ref().filter(|(folder, _)| folder.is_dir()) {
            return Ok(folder.clone());
        }
        fs::create_dir_all(&self.drafts)?;
        let folder = tempfile::Builder::new().prefix("studio-").tempdir_in(&self.drafts)?.keep();
        let lock = File::create(folder.join(LOCK))?;
        lock.lock()?;
        self.own = Some((folder.clone(), lock));
        Ok(folder)
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let found = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = found.map(|entry| entry.path()).collect();
    paths.sort();
    paths.into_iter()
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

fn cause(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder".into(),
        io::ErrorKind::PermissionDenied => "permission is denied".into(),
        _ => error.to_string(),
    }
}
