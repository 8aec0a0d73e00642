//! Teaches Godot the extension `.tw`. It calls this from any thread.

use std::sync::OnceLock;

use godot::classes::{FileAccess, IResourceFormatLoader, ResourceLoader};
use godot::global::Error;
use godot::prelude::*;
use tickwood::Document;
use tickwood::document::Item;

use crate::behavior::TickwoodBehavior;
use crate::{files, leaves, manifests, output};

const CLASS: &str = "TickwoodBehavior";

static REGISTERED: OnceLock<InstanceId> = OnceLock::new();

#[derive(GodotClass)]
#[class(init, tool, internal, base = ResourceFormatLoader)]
struct TickwoodLoader;

#[godot_api]
impl IResourceFormatLoader for TickwoodLoader {
    fn get_recognized_extensions(&self) -> PackedStringArray {
        PackedStringArray::from([GString::from("tw")])
    }

    fn handles_type(&self, class: StringName) -> bool {
        class == CLASS || class == "Resource"
    }

    fn get_resource_type(&self, path: GString) -> GString {
        if path.get_extension().to_lower() == "tw" { CLASS.into() } else { GString::new() }
    }

    fn get_dependencies(&self, path: GString, _add_types: bool) -> PackedStringArray {
        dependencies(&path.to_string()).iter().map(GString::from).collect()
    }

    /// A file with mistakes loads too, so that it can be edited and then reloads.
    fn load(&self, path: GString, _original: GString, _threads: bool, _cache: i32) -> Variant {
        match files::source_on_disk(&path.to_string()) {
            Ok(source) => TickwoodBehavior::with_text(source.text()).to_variant(),
            Err(error) => {
                output::load_error(&error);
                Error::ERR_FILE_CANT_READ.to_variant()
            }
        }
    }
}

/// What an export must take along with this file.
fn dependencies(path: &str) -> Vec<String> {
    let Ok(source) = files::source_on_disk(path) else { return Vec::new() };
    if let Some(script) = manifests::script_path(path) {
        return Vec::from_iter(FileAccess::file_exists(script).then(|| script.to_owned()));
    }
    let mut found = Vec::new();
    for item in Document::parse(&source).unwrap_or_default().items {
        let Item::Use(line) = item else { continue };
        let used = files::locate(path, &line.path);
        if manifests::script_path(&used).is_none() || FileAccess::file_exists(&used) {
            found.push(used);
        }
    }
    let named = files::words(source.text());
    let classes = leaves::classes().into_iter().filter(|it| named.contains(it.node.as_str()));
    found.extend(classes.flat_map(|class| class.paths));
    found.sort();
    found.dedup();
    found
}

pub fn register() {
    let loader = TickwoodLoader::new_gd();
    ResourceLoader::singleton().add_resource_format_loader(&loader);
    _ = REGISTERED.set(loader.instance_id());
}

pub fn unregister() {
    let loader =
        REGISTERED.get().and_then(|&id| Gd::<TickwoodLoader>::try_from_instance_id(id).ok());
    if let Some(loader) = loader {
        ResourceLoader::singleton().remove_resource_format_loader(&loader);
    }
}
