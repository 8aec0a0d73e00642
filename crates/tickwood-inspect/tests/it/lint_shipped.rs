//! The behaviors that the project ships, and those that its manual shows, have no findings.

use std::fs;
use std::path::{Path, PathBuf};

use tickwood::{Catalog, Document, Source};
use tickwood_inspect::lint;

/// Every file below `folder`, but for test data, build output and the mistakes on show.
fn shipped_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_string_lossy();
        let is_skipped = matches!(&*name, "tests" | "target" | "node_modules" | "fuzz");
        let shows_mistakes = name == "debugging.md" || name.ends_with(".broken.tw");
        if is_skipped || shows_mistakes || name.starts_with('.') {
            continue;
        }
        if path.is_dir() {
            files.extend(shipped_files(&path));
        } else {
            files.push(path);
        }
    }
    files
}

/// The whole documents in a file. A page may also show a part of one, which does not parse.
fn documents(path: &Path) -> Vec<Document> {
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("tw") => {
            let source = Source::new(&path.to_string_lossy(), &fs::read_to_string(path).unwrap());
            vec![Document::load_at(&source, path).unwrap()]
        }
        Some("md") => {
            let page = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
            let blocks = page.split("```tw\n").skip(1).filter_map(|rest| rest.split("```").next());
            let sources = blocks.map(|text| Source::new(&path.to_string_lossy(), text));
            sources.filter_map(|source| Document::parse(&source).ok()).collect()
        }
        _ => Vec::new(),
    }
}

#[test]
fn what_is_shipped_has_no_findings() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let documents: Vec<_> = shipped_files(&root).iter().flat_map(|path| documents(path)).collect();
    assert!(documents.len() > 40, "only {} documents were found", documents.len());
    let findings = documents.iter().flat_map(|document| lint::check(document, &Catalog::new()));
    let shown: Vec<_> = findings.map(|finding| finding.diagnostic().to_string()).collect();
    assert!(shown.is_empty(), "{}", shown.join("\n"));
}
