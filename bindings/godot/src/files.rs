//! Reads `.tw` files by their Godot paths, from a folder or a pack, and notices when they change.

use std::collections::{BTreeMap, HashSet};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use godot::classes::file_access::ModeFlags;
use godot::classes::{FileAccess, ResourceLoader};
use godot::prelude::*;
use tickwood::syntax::{Files, join_path};
use tickwood::{Diagnostic, Document, LoadError, Source, limits};

use crate::behavior::{self, TickwoodBehavior};
use crate::{manifests, settings};

/// A file's time and length. One that is missing, or in a pack, has none.
type Stamp = Option<(SystemTime, u64)>;

/// Each watched file's stamp when it was last looked at.
static STAMPS: Mutex<BTreeMap<String, Stamp>> = Mutex::new(BTreeMap::new());

pub struct Loaded {
    pub document: Result<Document, LoadError>,
    /// All the files that it tried to read, with its own.
    pub paths: Vec<String>,
}

/// Parses a behavior and the files that it uses.
pub fn load(source: &Source) -> Loaded {
    let mut files = Reader { paths: vec![source.name().into()] };
    let document = Document::parse(source).and_then(|mut document| {
        let errors = document.load_used(&mut files);
        if errors.is_empty() { Ok(document) } else { Err(errors.into()) }
    });
    Loaded { document, paths: files.paths }
}

struct Reader {
    paths: Vec<String>,
}

impl Files for Reader {
    fn locate(&mut self, user: &str, path: &str) -> String {
        locate(user, path)
    }

    fn read(&mut self, path: &str) -> Result<Vec<u8>, String> {
        self.paths.push(path.into());
        read(path)
    }
}

/// The file that a `use` line in `user` names. A player's file needs `res://` to reach the game's.
pub fn locate(user: &str, path: &str) -> String {
    join_path(if path.contains("://") { "" } else { user }, path)
}

/// A manifest made afresh, or else the text of the loaded resource, or else the file.
pub fn read(path: &str) -> Result<Vec<u8>, String> {
    if manifests::script_path(path).is_some() {
        return manifests::text(path).map(String::into_bytes);
    }
    match loaded(path) {
        Some(resource) => Ok(behavior::source(&resource).text().into()),
        None => {
            stamps().insert(path.into(), stamp(path));
            read_disk(path)
        }
    }
}

pub fn loaded(path: &str) -> Option<Gd<TickwoodBehavior>> {
    ResourceLoader::singleton().get_cached_ref(path)?.try_cast().ok()
}

fn read_disk(path: &str) -> Result<Vec<u8>, String> {
    if !FileAccess::file_exists(path) {
        return Err("there is no such file".into());
    }
    let mut file = FileAccess::open(path, ModeFlags::READ).ok_or("it cannot be opened")?;
    // One byte more than the limit is enough for the parser to refuse it.
    let length = file.get_length().min(limits::FILE_BYTES as u64 + 1);
    Ok(file.get_buffer(length as i64).to_vec())
}

pub fn source_on_disk(path: &str) -> Result<Source, LoadError> {
    stamps().entry(path.into()).or_insert_with(|| stamp(path));
    let unreadable =
        |cause| Diagnostic::error("unreadable", format!("cannot read `{path}`: {cause}"));
    Source::decode(path, &read_disk(path).map_err(unreadable)?)
}

/// Whether the file has changed since it was first read, or since this last said so.
pub fn has_changed(path: &str) -> bool {
    let now = stamp(path);
    stamps().insert(path.into(), now).is_some_and(|before| before != now)
}

fn stamps() -> MutexGuard<'static, BTreeMap<String, Stamp>> {
    STAMPS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Godot's own times are whole seconds, and would miss a second save within one.
fn stamp(path: &str) -> Stamp {
    let metadata = std::fs::metadata(on_this_computer(path)).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

pub fn on_this_computer(path: &str) -> String {
    settings::project("globalize_path", vslice![path]).to_string()
}

/// Each name that `text` holds, be it only in a comment.
pub fn words(text: &str) -> HashSet<&str> {
    text.split(|it: char| !it.is_alphanumeric() && it != '_').collect()
}
