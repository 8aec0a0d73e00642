//! Turns behaviors into Rust, in a game's build script.
//!
//! It writes the plain code of the [IR](crate::ir) as functions over an agent's bytes, and calls
//! [the engine](crate::generated::Engine) for what is rare.

mod behavior;
mod controls;
mod halts;
mod machine;
mod operations;
mod stand_ins;
mod stretch;
mod terms;
mod text;
mod weighted;

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{env, fs, println};

use crate::ir::{NodeId, Operation, Program, TermId};
use crate::{Document, LoadError, plumbing};
use stand_ins::StandIns;

/// Turns `.tw` files into Rust. Call it from `build.rs`, with paths from the package's folder.
///
/// `manifest` holds the text of the game's [`Library::manifest`](crate::Library::manifest), and
/// `generated("its file name");` in the game's [`leaves!`](crate::leaves) adds the code. So does
/// its path as it is given here, if that stays inside the package. Each file is generated for the
/// tree that [`Library::compile`](crate::Library::compile) runs. A mistake fails the build with its
/// place, and a change to any file that is used builds again.
///
/// ```no_run
/// tickwood::generate("ai/leaves.tw", ["ai/goblin.tw", "ai/boss.tw"]);
/// ```
pub fn generate(manifest: impl AsRef<Path>, behaviors: impl IntoIterator<Item = impl AsRef<Path>>) {
    let behaviors: Vec<PathBuf> = behaviors.into_iter().map(|it| it.as_ref().into()).collect();
    if let Err(error) = write_code(manifest.as_ref(), &behaviors) {
        error.lines().for_each(|line| println!("cargo::error={line}"));
    }
}

fn write_code(manifest: &Path, behaviors: &[PathBuf]) -> Result<(), String> {
    let targets = targets_for(manifest)?;
    let stand_ins = load(manifest).and_then(StandIns::new).map_err(|error| error.to_string())?;
    let mut blocks = Vec::new();
    let mut errors = Vec::new();
    for path in behaviors {
        match load(path).and_then(|document| stand_ins.compile(&document)) {
            Ok((program, operations)) => blocks.push(behavior::write(&program, &operations)),
            Err(error) => errors.push(error.to_string()),
        }
    }
    if !errors.is_empty() {
        return Err(errors.join("\n"));
    }
    let code = format!("// Written by `tickwood::generate`.\n[\n{}]\n", blocks.concat());
    let code = text::indented(&code);
    targets.iter().try_for_each(|target| {
        fs::create_dir_all(plumbing::folder_of(target))
            .and_then(|()| plumbing::replace_file(target, code.as_bytes()))
            .map_err(|error| format!("cannot write {}: {error}", target.display()))
    })
}

/// The files that `leaves!` may include for this manifest: by its name, and by its path.
fn targets_for(manifest: &Path) -> Result<BTreeSet<PathBuf>, String> {
    // One build script's calls all write to one folder.
    static TAKEN: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

    let folder = env::var_os("OUT_DIR").ok_or("call `tickwood::generate` from `build.rs`")?;
    let folder = Path::new(&folder).join("tickwood");
    let name = manifest.file_name().unwrap_or_default().to_string_lossy();
    let target = folder.join(format!("{name}.rs"));
    if !TAKEN.lock().unwrap_or_else(PoisonError::into_inner).insert(target.clone()) {
        return Err(format!(
            "code is generated twice for a manifest named `{name}`: list all its behaviors in one \
             call, and give different manifests different names"
        ));
    }
    let is_inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    let by_path = folder.join(manifest).with_added_extension("rs");
    let by_path = manifest.components().all(is_inside).then_some(by_path);
    Ok(by_path.into_iter().chain([target]).collect())
}

fn load(path: &Path) -> Result<Document, LoadError> {
    // After an error Cargo runs the script again anyway.
    let document = Document::load(path)?;
    for source in document.files().filter_map(|file| file.source.as_ref()) {
        println!("cargo::rerun-if-changed={}", plumbing::visible(source.name()));
    }
    Ok(document)
}

/// Writes the functions of one behavior.
struct Generator<'p> {
    program: &'p Program,
    operations: &'p [Operation],
    functions: Vec<String>,
    /// The first nodes of the stretches that generated code ticks itself.
    ticked: BTreeSet<NodeId>,
    /// The nodes that have a function to halt them.
    halted: BTreeSet<NodeId>,
    /// The terms that have a function of their own.
    long_terms: BTreeSet<TermId>,
    /// By term: how many its text spells out.
    term_sizes: Vec<usize>,
}
