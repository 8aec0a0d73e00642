//! What an editor asks about a project of many `.tw` files: problems and their fixes, definitions,
//! references, rename and completion.
//!
//! A [`Project`] has no files, windows or sockets of its own. The host gives it texts by path, half
//! typed or not, and gets back places and edits.
//!
//! ```
//! use tickwood::Catalog;
//! use tickwood_project::Project;
//!
//! let mut project = Project::new(Catalog::new());
//! project.set_text("body.tw", "var pos: vec2");
//! project.set_text("ai/bat.tw", "use \"../body.tw\"\ntree Bat { chek(pos.y > 2) }");
//!
//! let fix = project.problems("ai/bat.tw")[0].fixes()[0].clone();
//! assert_eq!(fix.title(), "Change to check");
//! project.apply(&fix)?;
//! assert!(project.problems("ai/bat.tw").is_empty());
//!
//! let pos = project.mention_at("body.tw", 5).unwrap().symbol.clone();
//! let rename = project.rename("body.tw", &pos, "place")?;
//! project.apply(&rename)?;
//! assert!(project.source("ai/bat.tw").unwrap().text().ends_with("{ check(place.y > 2) }"));
//! # Ok::<(), tickwood_project::Refusal>(())
//! ```
//!
//! Offsets and spans count the bytes of a [`Source`](tickwood::Source)'s text, which has `\n` line
//! ends and no byte-order mark.
//!
//! A name means what it would if the file that is asked about were loaded with all that it uses.
//! Answers are worked out when they are first asked for, and kept until one of those files changes.

mod change;
mod completion;
mod file;
mod fixes;
mod loading;
mod mentions;
mod moving;
mod problems;
mod project;
#[doc(hidden)]
pub mod reading;
mod references;
mod rename;
mod shared;
mod test_blocks;
mod view;
mod vocabulary;
mod written;

pub use change::{Change, Edit, Refusal};
pub use completion::{Completion, CompletionKind, SignatureAt, Wanted};
pub use moving::use_path;
pub use problems::Problem;
pub use project::Project;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/projects.md")]
struct ProjectsPage;
