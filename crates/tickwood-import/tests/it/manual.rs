//! The manual's trees are sound, and it lists every code that an import can report.

use std::fs;
use std::path::Path;

use tickwood::{Catalog, Document};

#[test]
fn the_trees_in_coming_from_are_sound_and_formatted() {
    let page = include_str!("../../../../docs/coming-from.md").replace('\r', "");
    let blocks: Vec<_> =
        page.split("```tw\n").skip(1).filter_map(|it| it.split("```").next()).collect();
    assert!(!blocks.is_empty());
    for block in blocks {
        let document: Document = block.parse().unwrap();
        assert_eq!(tickwood::check(&document, &Catalog::new()), []);
        assert_eq!(document.to_string(), block);
    }
}

fn sources(folder: &Path) -> String {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| fs::read_to_string(&path).unwrap_or_else(|_| sources(&path))).collect()
}

#[test]
fn every_code_is_explained() {
    let page = include_str!("../../../../docs/importing.md");
    let sources = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    for call in ["error(\"", "warning(\"", "warn(&conversion, \""] {
        for code in sources.split(call).skip(1).filter_map(|rest| rest.split('"').next()) {
            assert!(page.contains(&format!("`{code}`")), "{code} is not in the manual");
        }
    }
}
