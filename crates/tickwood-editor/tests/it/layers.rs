//! The crate's modules import one another one way only.

use std::path::{Path, PathBuf};

/// From the bottom up. A module imports only those before it.
const LAYERS: &str = "address place location words options look values outline overlay templates edit \
                      sort problems view canvas state editor scope_names selecting changes \
                      needs declaring tuning view_state workspace clipboard commands \
                      canvas_ui inspector panels debug";

/// The module of each name that is imported from the crate's root, or by a module's own name.
fn module_of(name: &str) -> &str {
    match name {
        "ItemRef" | "NodeRef" | "Part" | "Selection" | "StateRef" | "TransitionRef" => "address",
        "List" | "Place" => "place",
        "Options" | "Panel" => "options",
        "Overlay" => "overlay",
        "Template" => "templates",
        "Location" => "location",
        "Moves" => "edit",
        "Editor" | "Event" => "editor",
        _ => name,
    }
}

fn files(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.into()],
    }
}

/// The names that directly follow `crate::` in code.
fn imports(text: &str) -> Vec<&str> {
    let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    let paths = code.flat_map(|line| line.split("crate::").skip(1));
    let names = paths.flat_map(|path| match path.strip_prefix('{') {
        Some(list) => list.split(", ").collect(),
        None => vec![path],
    });
    names.filter_map(|name| name.split(|c: char| !c.is_alphanumeric() && c != '_').next()).collect()
}

#[test]
fn no_module_imports_one_above_it() {
    let layers: Vec<_> = LAYERS.split(' ').collect();
    let layer = |module: &str| layers.iter().position(|known| *known == module);
    for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("src").read_dir().unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        if module == "lib" {
            continue;
        }
        assert!(layer(module).is_some(), "give `{module}` a place in {}", file!());
        for file in files(&path) {
            for name in imports(&std::fs::read_to_string(&file).unwrap()) {
                assert!(layer(module_of(name)) <= layer(module), "{file:?} imports `{name}`");
            }
        }
    }
}
