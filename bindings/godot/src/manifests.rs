//! `goblin.gd.tw` declares what `goblin.gd` offers. Godot makes its text from the script, and keeps
//! a copy on disk for the tools that cannot run scripts.

use std::collections::BTreeSet;
use std::path::Path;

use godot::classes::{FileAccess, ResourceLoader};
use godot::global::Error;
use godot::prelude::*;
use tickwood::document::Item;
use tickwood::plumbing::replace_file;
use tickwood::{Catalog, Document};

use crate::{files, leaves, output};

/// Without a script of this name, the manifest has the leaf classes alone.
const CLASSES_ONLY: &str = "/leaves.gd";

const HEADING: &str = "// Godot writes this file from the project's scripts. Do not edit it.";

/// The script that `path` is the manifest of, if it is one.
pub fn script_path(path: &str) -> Option<&str> {
    path.strip_suffix(".tw").filter(|it| it.ends_with(".gd"))
}

pub fn text(path: &str) -> Result<String, String> {
    let script_path = script_path(path).unwrap_or(path);
    let script = if ResourceLoader::singleton().exists(script_path) {
        Some(leaves::load_compiled(script_path).ok_or(format!("`{script_path}` has errors"))?)
    } else if script_path.ends_with(CLASSES_ONLY) {
        None
    } else {
        return Err(format!("there is no script `{script_path}`"));
    };
    // An exported script has lost its comments, and the copy on disk still has them.
    let described = written(path).map(|it| Catalog::from_manifest(&it)).unwrap_or_default();
    let manifest = leaves::manifest(script.as_ref(), &described);
    Ok(format!("{HEADING}\n\n{manifest}"))
}

fn written(path: &str) -> Option<Document> {
    Document::parse(&files::source_on_disk(path).ok()?).ok()
}

/// Writes each manifest that a file of the project uses.
pub fn update_all() -> Error {
    let mut used = BTreeSet::new();
    find_used("res://", &mut used);
    let mut outcome = Error::OK;
    for path in used {
        if let Err(cause) = update(&path) {
            output::error(&format!("cannot write `{path}`: {cause}"));
            outcome = Error::ERR_FILE_CANT_WRITE;
        }
    }
    outcome
}

fn find_used(folder: &str, used: &mut BTreeSet<String>) {
    for name in ResourceLoader::singleton().list_directory(folder).as_slice() {
        let path = format!("{folder}{name}");
        if path.ends_with('/') && !FileAccess::file_exists(&format!("{path}.gdignore")) {
            find_used(&path, used);
        } else if path.ends_with(".tw") && script_path(&path).is_none() {
            used.extend(used_by(&path).into_iter().filter(|it| script_path(it).is_some()));
        }
    }
}

/// A file that is half typed still needs its manifest, so each `use` line is parsed by itself.
fn used_by(path: &str) -> Vec<String> {
    let Ok(source) = files::source_on_disk(path) else { return Vec::new() };
    let lines = source.text().lines().filter(|line| line.contains("use"));
    let items = lines.filter_map(|line| line.parse::<Document>().ok()).flat_map(|it| it.items);
    let located = |item| match item {
        Item::Use(line) => Some(files::locate(path, &line.path)),
        _ => None,
    };
    items.filter_map(located).collect()
}

fn update(path: &str) -> Result<(), String> {
    let text = text(path)?;
    match files::source_on_disk(path) {
        Ok(old) if old.text() == text => return Ok(()),
        Ok(old) if !old.text().starts_with(HEADING) => {
            return Err("a file that Godot did not write has that name".into());
        }
        _ => {}
    }
    let place = files::on_this_computer(path);
    replace_file(Path::new(&place), text.as_bytes()).map_err(|error| error.to_string())
}
