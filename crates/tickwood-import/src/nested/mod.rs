//! The nested Behavior3 format, which behavior3lua and behavior3-ts run.
//!
//! A variable's type depends on its uses in every file, so all the files are read before the
//! first node is written.

mod definitions;
mod disabled;
mod formula;
mod game;
mod read;
mod standard;
mod translate;
mod variables;
mod write;

use std::cell::OnceCell;

use tickwood::Source;

use self::definitions::Definitions;
use self::read::TreeFile;
use self::variables::Variables;
use self::write::Writer;
use crate::json::Json;
use crate::output::{Output, tree_name};
use crate::report::Quoted;
use crate::shape::Layers;
use crate::subtrees::{MOST_PATHS, SubtreeFile, Subtrees};
use crate::{Format, ReadFile, Result, b3};

/// Functions and options that translated nodes use, which no variable may hide.
const RESERVED: [&str; 4] = ["all", "ceil", "continue", "max"];

/// Fills `output` with the file's tree and its subtrees, and gives the entry tree.
pub(crate) fn import(
    source: &Source,
    layers: &Layers,
    native: bool,
    read_file: ReadFile,
    output: &mut Output,
) -> Result<usize> {
    for name in RESERVED.into_iter().chain([b3::IF_ELSE, b3::REPEAT_UNTIL_FAILURE]) {
        output.names.reserve(name);
    }
    let definitions = Definitions::find(source, read_file, output)?;
    let mut subtrees = Subtrees::new(read_file, "subtree", source);
    subtrees.project_root.clone_from(&definitions.folder);

    let at = layers.get("name").unwrap_or(layers.core.json);
    let entry = output.new_tree(tree_name(&layers.text("name"), "Main"), at)?;
    // Nodes borrow from their file's text, so each text needs a place that never moves.
    let subtree_files = vec![OnceCell::new(); MOST_PATHS];
    let files = read_files(source, layers, &mut subtrees, &subtree_files, output)?;
    let origins = subtree_files.iter().map_while(OnceCell::get);

    output.span_override = None;
    let variables = Variables::declare(&files, output)?;
    let mut writer = Writer::new(&files, &definitions, &variables, native, output);
    writer.write_tree(entry, None)?;
    for origin in origins {
        writer.write_tree(origin.tree, Some(origin))?;
    }
    Ok(entry)
}

/// The first file and all that it leads to, each at its tree's index.
fn read_files<'a>(
    source: &Source,
    layers: &Layers<'a>,
    subtrees: &mut Subtrees,
    subtree_files: &'a [OnceCell<SubtreeFile>],
    output: &mut Output,
) -> Result<Vec<TreeFile<'a>>> {
    let mut node_count = 0;
    let mut first = TreeFile::read(&layers.core, &mut node_count, output)?;
    follow_paths(&mut first, source, subtrees, output)?;
    let mut files = vec![first];
    for place in subtree_files {
        let Some(next) = subtrees.waiting.pop_front() else { break };
        let next = place.get_or_init(|| next);
        let layers = Layers::read(Json::parse(&next.source)?)?;
        let at = layers.core.json;
        if layers.format()? != Format::Behavior3Nested {
            return Err(at.error("not-a-tree", "a subtree must be a nested Behavior3 tree"));
        }
        if next.found_by_name {
            let path = Quoted(&next.path);
            let message =
                format!("{path} is absent, so this file of the same name is taken for it");
            output.report.warn(at.warning("guessed-subtree", message));
        }
        output.span_override = Some(next.span);
        let mut file = TreeFile::read(&layers.core, &mut node_count, output)?;
        follow_paths(&mut file, source, subtrees, output)?;
        files.push(file);
    }
    Ok(files)
}

/// Every path starts at the project's root, so all are sought from the first file.
fn follow_paths(
    file: &mut TreeFile,
    first: &Source,
    subtrees: &mut Subtrees,
    output: &mut Output,
) -> Result<()> {
    for node in file.nodes.iter_mut().filter(|node| node.runs) {
        if let Some(path) = &node.path {
            node.subtree = subtrees.tree(first, path, node.at, output)?;
        }
    }
    Ok(())
}
