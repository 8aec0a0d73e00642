//! The editor widget and the studio, drawn through Godot's canvas.
//!
//! The `godot` crate is built without `Control`, so the controls are the scripts in
//! `addons/tickwood/editor`, and the classes here are their insides.

mod fonts;
mod input;
mod painter;
mod player;
mod studio;
mod surface;
mod textures;

use godot::classes::{ResourceLoader, Script};
use godot::prelude::*;
use tickwood::Document;

/// The script whose manifest the document uses.
fn actor_script(document: &Document) -> Option<Gd<Script>> {
    let used = document.used.iter().filter_map(|file| file.source.as_ref());
    let mut scripts = used.filter_map(|source| crate::manifests::script_path(source.name()));
    scripts.find_map(|path| {
        let exists = ResourceLoader::singleton().exists(path);
        exists.then(|| try_load(path).ok())?
    })
}
