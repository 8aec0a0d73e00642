//! Keeps `use` lines true when a file gets another path.

use tickwood::document::{Expr, Item};
use tickwood::syntax::join_path;

use crate::{Change, Edit, Project};

impl Project {
    /// The edits to `use` lines that moving the file at `from` to `to` calls for: in the files that
    /// use it, and in the file itself. They are for the files under their present paths.
    pub fn move_file(&self, from: &str, to: &str) -> Change {
        let from = join_path("", from);
        let to = join_path("", to);
        let moved = |path: &str| if path == from { to.clone() } else { path.to_owned() };
        Change::new(format!("Move {from} to {to}"), self.edits_for_moves(moved))
    }

    /// The same for any number of files at once. `moved` gives each file's path afterwards.
    #[doc(hidden)]
    pub fn edits_for_moves(&self, moved: impl Fn(&str) -> String) -> Vec<Edit> {
        let mut edits = Vec::new();
        for file in self.files.values() {
            for item in &file.use_lines.items {
                let Item::Use(line) = item else { continue };
                let user = moved(file.name());
                let target = moved(&join_path(file.name(), &line.path));
                if join_path(&user, &line.path) != target {
                    let path = Expr::literal(use_path(&user, &target).as_str());
                    edits.push(Edit::new(&file.source, line.span, path.to_string()));
                }
            }
        }
        edits
    }
}

/// What a `use` line in the file `user` says to reach the file `target`. Both paths are tidy.
///
/// ```
/// assert_eq!(tickwood_project::use_path("ai/bat.tw", "lib/body.tw"), "../lib/body.tw");
/// ```
pub fn use_path(user: &str, target: &str) -> String {
    let mut folders: Vec<_> = user.split('/').collect();
    folders.pop();
    let parts: Vec<_> = target.split('/').collect();
    let shared = folders.iter().zip(&parts).take_while(|(own, other)| own == other).count();
    let path = "../".repeat(folders.len() - shared) + &parts[shared..].join("/");
    // No relative path leads to another drive.
    if join_path(user, &path) == target { path } else { target.into() }
}
