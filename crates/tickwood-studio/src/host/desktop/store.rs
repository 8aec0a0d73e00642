//! Drafts and settings in a folder that all of a user's studios share.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::{cause, replace};
use crate::host::DraftFile;

const LOCK: &str = "lock";
const DRAFT: &str = "draft.json";
const SETTINGS: &str = "settings";

pub struct Store {
    /// Holds the settings, and a folder for each studio that has had a draft.
    folder: PathBuf,
    own: Option<OwnFolder>,
}

struct OwnFolder {
    path: PathBuf,
    /// While this is held, other studios leave the folder alone. A crash releases it.
    _lock: File,
}

impl Store {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, own: None }
    }

    pub fn setting(&self, key: &str) -> Option<String> {
        fs::read_to_string(self.setting_path(key)).ok()
    }

    pub fn set_setting(&mut self, key: &str, text: &str) -> Result<(), String> {
        fs::create_dir_all(self.folder.join(SETTINGS)).map_err(cause)?;
        replace(&self.setting_path(key), text.as_bytes()).map_err(cause)
    }

    fn setting_path(&self, key: &str) -> PathBuf {
        self.folder.join(SETTINGS).join(format!("{key}.json"))
    }

    /// Replaces this studio's draft.
    pub fn keep_draft(&mut self, text: &str) -> Result<(), String> {
        let folder = self.own_folder().map_err(cause)?;
        replace(&folder.join(DRAFT), text.as_bytes()).map_err(cause)
    }

    pub fn has_draft(&self) -> bool {
        self.own.as_ref().is_some_and(|own| own.path.join(DRAFT).exists())
    }

    /// Removes this studio's draft.
    pub fn drop_draft(&mut self) {
        if let Some(own) = &self.own {
            // One that stays is only offered once more.
            let _ = fs::remove_file(own.path.join(DRAFT));
        }
    }

    pub fn remove_abandoned(&mut self, key: &str) {
        let _ = fs::remove_file(key);
    }

    /// The drafts of the studios that are no longer running.
    pub fn abandoned_drafts(&mut self) -> Vec<DraftFile> {
        let mut found = Vec::new();
        for folder in entries(&self.folder) {
            // A shared lock, so that two studios that look at once do not take each other for its owner.
            let Ok(lock) = File::open(folder.join(LOCK)) else { continue };
            if lock.try_lock_shared().is_err() {
                continue;
            }
            let drafts = entries(&folder).filter(|it| it.extension() == Some("json".as_ref()));
            found.extend(drafts.filter_map(|path| {
                let text = fs::read_to_string(&path).ok()?;
                let owner = folder.to_string_lossy().into();
                Some(DraftFile { owner, key: path.to_string_lossy().into(), text })
            }));
            if entries(&folder).count() == 1 {
                let _ = fs::remove_file(folder.join(LOCK)).and_then(|()| fs::remove_dir(folder));
            }
        }
        found
    }

    fn own_folder(&mut self) -> io::Result<PathBuf> {
        if let Some(own) = self.own.as_ref().filter(|own| own.path.join(LOCK).exists()) {
            return Ok(own.path.clone());
        }
        fs::create_dir_all(&self.folder)?;
        let path = tempfile::Builder::new().prefix("studio-").tempdir_in(&self.folder)?.keep();
        // It gets its name once it is held, or another studio could clear the folder away.
        let unnamed = path.join("new");
        let lock = File::create(&unnamed)?;
        lock.lock()?;
        fs::rename(unnamed, path.join(LOCK))?;
        self.own = Some(OwnFolder { path: path.clone(), _lock: lock });
        Ok(path)
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let found = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = found.map(|entry| entry.path()).collect();
    paths.sort();
    paths.into_iter()
}
