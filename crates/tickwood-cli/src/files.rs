//! Reading, finding and safely writing files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tickwood::plumbing::{self, check_replaceable, folder_of, follow_links, replace_file};
use tickwood::{Diagnostic, Document, LoadError, Source, Span, limits};

use crate::error::{Error, Result};

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// Whether both paths lead to one file, which need not exist yet.
pub fn same(a: &Path, b: &Path) -> bool {
    let real = |path: &Path| {
        let path = follow_links(path).ok()?;
        let to_be = || Some(fs::canonicalize(folder_of(&path)).ok()?.join(path.file_name()?));
        fs::canonicalize(&path).ok().or_else(to_be)
    };
    real(a).is_some_and(|a| Some(a) == real(b))
}

/// The files that `document` was loaded from, beginning at `path`.
pub fn behind<'a>(path: &'a Path, document: &'a Document) -> impl Iterator<Item = &'a Path> {
    let used = document.used.iter().filter_map(|file| file.source.as_ref());
    used.map(|source| Path::new(source.name())).chain([path])
}

/// Refuses, before any work is done, an output that cannot be written or is one of the `others`.
pub fn check_output<'a>(path: &Path, others: impl IntoIterator<Item = &'a Path>) -> Result {
    if is_stdin(path) {
        return Err(Error::usage("this output needs a file's name, not `-`"));
    }
    if others.into_iter().any(|other| same(other, path)) {
        let name = name(path);
        return Err(Error::usage(format!(
            "that would overwrite `{name}`, which this command needs"
        )));
    }
    let refusal = match fs::metadata(path) {
        Ok(found) if found.is_dir() => "it is a folder".into(),
        Ok(found) if !found.is_file() => return Ok(()),
        _ if !folder_of(path).is_dir() => "its folder does not exist".into(),
        _ => match check_replaceable(path) {
            Ok(()) => return Ok(()),
            Err(error) => cause(&error),
        },
    };
    Err(Error::file("write", path, refusal))
}

/// What messages call the file.
pub fn name(path: &Path) -> String {
    if is_stdin(path) { "<stdin>".into() } else { path.to_string_lossy().into() }
}

/// Reads a file, or standard input for `-`. It stops once the text is too large to load.
pub fn read(path: &Path) -> std::result::Result<Vec<u8>, LoadError> {
    let result = if is_stdin(path) {
        read_bounded(io::stdin())
    } else {
        File::open(path).and_then(read_bounded)
    };
    result.map_err(|error| {
        let name = name(path);
        Diagnostic::error("unreadable", format!("cannot read `{name}`: {}", cause(&error)))
            .at(&Source::new(&name, ""), Span::default())
            .into()
    })
}

/// Reads a text file as an editor saved it.
pub fn read_source(path: &Path) -> std::result::Result<Source, LoadError> {
    Source::decode(&name(path), &read(path)?)
}

/// Reads a file that another names. It must be a regular one: a pipe could block forever.
pub fn read_named(path: &str) -> std::result::Result<Vec<u8>, String> {
    match fs::metadata(path) {
        Ok(found) if !found.is_file() => Err("it is not a regular file".into()),
        _ => File::open(path).and_then(read_bounded).map_err(|error| cause(&error)),
    }
}

fn read_bounded(from: impl Read) -> io::Result<Vec<u8>> {
    plumbing::read_bounded(from, limits::FILE_BYTES)
}

/// A document as `.tw` text, unless indentation makes that too large to load again.
pub fn text(document: &Document) -> Option<String> {
    let mut room = vec![0; limits::FILE_BYTES];
    let mut rest = &mut room[..];
    write!(rest, "{document}").ok()?;
    let length = limits::FILE_BYTES - rest.len();
    room.truncate(length);
    String::from_utf8(room).ok()
}

/// An error in plain words.
pub fn cause(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder".into(),
        io::ErrorKind::IsADirectory => "it is a folder".into(),
        io::ErrorKind::PermissionDenied => "permission is denied".into(),
        _ => error.to_string(),
    }
}

/// The paths, with each folder replaced by the `.tw` files under it, in order of name.
pub fn expand(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for path in paths {
        let before = found.len();
        if path.is_dir() {
            search(path, &mut found)?;
        } else {
            found.push(path.clone());
        }
        if found.len() == before {
            return Err(Error::input(format!("there is no .tw file under `{}`", path.display())));
        }
    }
    Ok(found)
}

/// Skips hidden entries, build caches and linked folders, which could lead in a circle.
fn search(folder: &Path, found: &mut Vec<PathBuf>) -> Result {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let mut entries = entries.map_err(|error| Error::file("read", folder, cause(&error)))?;
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_key(fs::DirEntry::file_name);
    for path in entries.iter().map(fs::DirEntry::path) {
        if path.is_dir() && !path.is_symlink() && !path.join("CACHEDIR.TAG").exists() {
            search(&path, found)?;
        } else if path.is_file() && path.extension().is_some_and(|it| it.eq_ignore_ascii_case("tw"))
        {
            found.push(path);
        }
    }
    Ok(())
}

/// Replaces a file whole or not at all. It keeps its permissions, and a link to it stays a link.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result {
    replace(path, bytes.as_ref()).map_err(|error| Error::file("write", path, cause(&error)))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A device or a pipe, such as `/dev/stdout`, is written to and not replaced.
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return fs::write(path, bytes);
    }
    replace_file(path, bytes)
}
