//! A folder of files: opening it, and creating, renaming and deleting its files.

use std::collections::BTreeSet;

use super::{Files, Tab, TabId};
use crate::host::{below, file_name, folder_of};

/// How many files and folders may be looked at for each comparison with the disk.
const VISITS_AT_A_TIME: usize = 3000;

pub struct Project {
    pub root: String,
    /// Its `.tw` files from the root, in the order of a tree: in each folder, folders come first.
    pub files: Vec<String>,
    /// The folders that are shown shut, from the root.
    pub folded: BTreeSet<String>,
    /// Whether the folder is too large to be listed whole.
    pub is_cut_short: bool,
    /// A large folder is listed less often.
    turns_to_skip: usize,
}

/// What it takes to put a deleted file back.
pub struct Deleted {
    pub path: String,
    /// None if it was gone already.
    bytes: Option<Vec<u8>>,
    tab: Option<Tab>,
}

impl Project {
    pub fn name(&self) -> &str {
        Some(file_name(&self.root)).filter(|name| !name.is_empty()).unwrap_or(&self.root)
    }

    /// Counts a comparison with the disk, and says whether this one is to list the folder.
    pub(super) fn is_due(&mut self) -> bool {
        let left = self.turns_to_skip.checked_sub(1);
        self.turns_to_skip = left.unwrap_or(0);
        left.is_none()
    }
}

/// Sorts the parts of a path, as [`Project::files`] has them.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SortedPart {
    is_file: bool,
    lowercase: String,
    name: String,
}

fn sorted_parts(path: &str) -> Vec<SortedPart> {
    let part = |name: &str| SortedPart {
        is_file: !name.ends_with('/'),
        lowercase: name.to_lowercase(),
        name: name.into(),
    };
    path.split_inclusive('/').map(part).collect()
}

impl Files {
    pub fn root(&self) -> Option<&str> {
        self.project.as_ref().map(|project| &*project.root)
    }

    /// A path from the project's root, if it lies there.
    pub fn shortened<'a>(&self, path: &'a str) -> &'a str {
        self.root().and_then(|root| below(root, path)).unwrap_or(path)
    }

    /// Turns to a folder, or to none, with the files that were last open in it. Unsaved files stay.
    pub fn set_project(&mut self, root: Option<&str>) {
        if self.root() == root {
            return;
        }
        // A failure shows in the banner for the next one.
        let _ = self.store_layout();
        self.close_all(|tab| tab.path.is_some() && !tab.is_unsaved());
        self.closed.clear();
        for path in std::mem::take(&mut self.known).keys() {
            self.workspace.remove_file(path);
        }
        self.project = root.map(|root| Project {
            root: root.into(),
            files: Vec::new(),
            folded: BTreeSet::new(),
            is_cut_short: false,
            turns_to_skip: 0,
        });
        self.list_project();
        if root.is_some() {
            self.recall_layout();
        }
        self.load_used();
    }

    pub fn list_project(&mut self) {
        let Some(project) = &mut self.project else { return };
        let listing = self.host.list(&project.root);
        let from_root = listing.paths.iter().filter_map(|path| below(&project.root, path));
        project.files = from_root.map(str::to_owned).collect();
        project.files.sort_by_cached_key(|path| sorted_parts(path));
        project.is_cut_short = listing.is_cut_short;
        project.turns_to_skip = listing.visited / VISITS_AT_A_TIME;
        listing.paths.iter().for_each(|path| self.learn(path));
    }

    /// Whether a file of this path exists, or is open and waits to be saved there.
    pub fn is_taken(&self, path: &str) -> bool {
        self.host.exists(path) || self.at(path).is_some()
    }

    fn prepare(&mut self, path: &str) -> Result<(), String> {
        if self.is_taken(path) {
            return Err("a file with this name already exists".into());
        }
        self.host.make_folder(folder_of(path))
    }

    /// Writes a new file, and shows it.
    pub fn create(&mut self, path: &str, text: &str) -> Result<TabId, String> {
        self.prepare(path)?;
        self.host.write(path, text.as_bytes())?;
        self.list_project();
        self.open_path(path)
    }

    /// Moves a file, and mends the `use` lines that lead to it and from it. Gives the paths of the
    /// other files that had one.
    ///
    /// A file without unsaved work is saved at once, so that the project on disk still loads.
    pub fn rename(&mut self, from: &str, to: &str) -> Result<Vec<String>, String> {
        self.follow_disk();
        self.list_project();
        self.learn(from);
        self.load_used();
        // Where letter case is ignored, the new name can be the file's own.
        let is_recased =
            from.eq_ignore_ascii_case(to) && self.host.locate(from) == self.host.locate(to);
        if !is_recased {
            self.prepare(to)?;
        }
        self.host.rename(from, to)?;
        let mut mended = self.follow_moves(&[(from.into(), to.into())]);
        mended.retain(|path| path != to);
        Ok(mended)
    }

    /// Mends the tabs and the `use` lines, now that each file has moved from its first path to its
    /// second. Gives the paths of the files whose text has changed.
    pub fn follow_moves(&mut self, moves: &[(String, String)]) -> Vec<String> {
        let had_work: BTreeSet<_> = self.unsaved().map(|tab| tab.id).collect();
        let texts: Vec<_> =
            self.tabs.iter().map(|it| (it.id, it.editor.text().to_owned())).collect();
        let last_before = self.last_id;
        for (from, to) in moves {
            self.follow_move(from, to);
        }

        let is_mended =
            |tab: &&Tab| !texts.iter().any(|(id, text)| *id == tab.id && text == tab.editor.text());
        let mended: Vec<_> =
            self.tabs.iter().filter(is_mended).map(|tab| (tab.id, tab.name.clone())).collect();
        for (id, path) in &mended {
            if !had_work.contains(id) && !self.would_overwrite(*id) {
                // One that cannot be written stays open, and says why when the user saves it.
                let _ = self.save_as(*id, path);
            }
        }
        self.close_all(|tab| tab.id > last_before && !tab.is_unsaved());
        self.list_project();
        mended.into_iter().map(|(_, path)| path).collect()
    }

    fn follow_move(&mut self, from: &str, to: &str) {
        if let Some(tab) = self.at_mut(from) {
            tab.name = to.into();
            tab.path = Some(to.into());
        }
        if let Some(known) = self.known.remove(from) {
            self.known.insert(to.into(), known);
        }
        if let Some(marks) = self.closed.remove(from) {
            self.closed.insert(to.into(), marks);
        }
        self.workspace.move_file(from, to);
        self.load_used();
    }

    /// Removes a file and its tab. [`Self::undelete`] brings both back.
    pub fn delete(&mut self, path: &str) -> Result<(), String> {
        let bytes = self.host.exists(path).then(|| self.host.read(path)).transpose()?;
        if bytes.is_some() {
            self.host.remove(path)?;
        }
        let position = self.tabs.iter().position(|tab| tab.path.as_deref() == Some(path));
        let tab = position.map(|position| self.tabs.remove(position));
        self.deleted = Some(Deleted { path: path.into(), bytes, tab });
        self.learn_again(path);
        self.list_project();
        self.close_all(|_| false);
        Ok(())
    }

    pub fn undelete(&mut self) -> Result<(), String> {
        let Some(deleted) = self.deleted.take() else { return Ok(()) };
        let written = self.prepare(&deleted.path).and_then(|()| match &deleted.bytes {
            Some(bytes) => self.host.write(&deleted.path, bytes),
            None => Ok(()),
        });
        if written.is_err() {
            self.deleted = Some(deleted);
            return written;
        }
        self.learn_again(&deleted.path);
        self.list_project();
        if let Some(tab) = deleted.tab {
            self.active = self.push(tab);
        }
        self.load_used();
        Ok(())
    }
}
