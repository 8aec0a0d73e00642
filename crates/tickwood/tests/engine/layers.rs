//! Keeps ARCHITECTURE.md true: the order of the modules, and its worked example.

use std::fs;
use std::path::Path;

use tickwood::{Library, Status};

const PAGE: &str = include_str!("../../../../ARCHITECTURE.md");

/// The modules of the page's table of stages, in its order. Each row is one layer.
fn layers() -> Vec<Vec<&'static str>> {
    let stages = PAGE.split_once("\n## The stages").unwrap().1;
    let rows = stages.split("\n## ").next().unwrap().lines().filter(|it| it.starts_with("| `"));
    let modules = |row: &'static str| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2);
    rows.map(|row| modules(row).collect()).collect()
}

/// The code of a file or a folder, without comments.
fn code_in(path: &Path) -> String {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| code_in(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    text.lines().filter(|line| !line.trim_start().starts_with("//")).collect()
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// What a module names at the crate's root: modules, and items that the root exports.
fn imports(code: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for (at, prefix) in code.match_indices("crate::") {
        let rest = &code[at + prefix.len()..];
        match rest.strip_prefix('{') {
            Some(group) => names.extend(words(group.split('}').next().unwrap())),
            None => names.extend(words(rest).next()),
        }
    }
    names
}

#[test]
fn each_module_imports_only_its_own_layer_and_those_above_it_in_the_table() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let layers = layers();
    let layer_of = |module: &str| layers.iter().position(|layer| layer.contains(&module));
    let root = code_in(&source.join("lib.rs"));
    let exporter = |name: &str| {
        let exports = root.split("pub use ").skip(1).map(|it| it.split(';').next().unwrap());
        let mut exports = exports.filter(|export| words(export).skip(1).any(|word| word == name));
        words(exports.next()?).next()
    };
    let mut wrong = Vec::new();
    for entry in fs::read_dir(&source).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        if module == "lib" {
            continue;
        }
        let own = layer_of(module).unwrap_or_else(|| panic!("add `{module}` to ARCHITECTURE.md"));
        for name in imports(&code_in(&path)) {
            if layer_of(name).or_else(|| layer_of(exporter(name)?)) > Some(own) {
                wrong.push(format!("{module} imports {name}"));
            }
        }
    }
    assert_eq!(wrong, [""; 0]);
}

/// The text of the page's first code block after `heading`.
fn block_after(heading: &str) -> &'static str {
    let rest = PAGE.split_once(heading).unwrap().1;
    rest.split("```").nth(1).unwrap().split_once('\n').unwrap().1
}

#[test]
fn the_worked_example_shows_the_real_listing_and_bytes() {
    let mut library = Library::<()>::new();
    library.condition("SeesPlayer", |()| true).action("Bite", |()| ());
    library.action("Wander", |()| Status::Running);
    let behavior = library.compile(&block_after("### Text").parse().unwrap()).unwrap();
    assert_eq!(block_after("### IR"), behavior.program().listing(false));

    let mut agent = behavior.spawn(7);
    agent.tick(&mut (), std::time::Duration::from_nanos(256));
    let shown = block_after("### Bytes").lines().flat_map(|line| line.split("  ").next());
    let shown: Vec<_> =
        shown.flat_map(words).map(|it| u8::from_str_radix(it, 16).unwrap()).collect();
    assert_eq!(shown, agent.view().raw_bytes());
}
