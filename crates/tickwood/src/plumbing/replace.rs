//! Replaces a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// Replaces or creates a regular file. It keeps its permissions, and a link to it stays a link.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut draft = draft_for(path)?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(follow_links(path)?).map(drop).map_err(|failed| failed.error)
}

/// Tries whether [`replace_file`] could begin, and changes nothing.
pub fn check_replaceable(path: &Path) -> io::Result<()> {
    draft_for(path).map(drop)
}

/// An empty file that can take the place of `path`.
fn draft_for(path: &Path) -> io::Result<NamedTempFile> {
    let permissions = fs::metadata(path).ok().map(|found| found.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::other("it is read-only"));
    }
    let target = follow_links(path)?;
    // Made this way, it has the permissions of any new file and not those of a temporary one.
    let draft =
        tempfile::Builder::new().make_in(folder_of(&target), |path| File::create_new(path))?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    Ok(draft)
}

/// The folder that a file is in, which is `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Where a chain of links ends, whether or not a file is there.
pub fn follow_links(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 64;
    let mut path = path.to_path_buf();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its links lead in a circle"))
}
