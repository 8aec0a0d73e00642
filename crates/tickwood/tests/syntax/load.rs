use tickwood::{Document, LoadError, Source};

use crate::findings;

/// Loads the first of `files`, and lists what was read.
fn load(files: &[(&str, &str)]) -> (Result<Document, LoadError>, Vec<String>) {
    let mut asked = Vec::new();
    let result = Document::load_with(&Source::new(files[0].0, files[0].1), |path| {
        asked.push(path.to_string());
        files.iter().find(|file| file.0 == path).map(|file| file.1).ok_or("it is missing")
    });
    (result, asked)
}

#[test]
fn paths_are_relative_and_each_file_is_read_once() {
    let (document, asked) = load(&[
        ("res://ai/main.tw", "use \"parts/a.tw\"\nuse \"./b.tw\"\nuse \"b.tw\""),
        ("res://ai/parts/a.tw", "use \"../b.tw\"\ntree A { B }"),
        ("res://ai/b.tw", "tree B { hold }"),
    ]);
    assert_eq!(asked, ["res://ai/parts/a.tw", "res://ai/b.tw"]);
    let document = document.unwrap();
    assert_eq!(document.used.len(), 2);
    assert!(document.tree("B").is_some());
}

#[test]
fn a_joined_path_never_leaves_its_drive() {
    assert_eq!(tickwood::syntax::join_path(r"C:\ai\a.tw", "../../b.tw"), "C:/../b.tw");
}

#[test]
fn a_cycle_is_spelled_out() {
    let (result, _) = load(&[("./a.tw", "use \"b.tw\""), ("b.tw", "\nuse \"a.tw\"")]);
    let found = findings(&result.unwrap_err());
    assert!(found[0].starts_with("2:5 a file uses itself: ./a.tw -> b.tw -> ./a.tw"), "{found:?}");
}

#[test]
fn every_bad_file_is_reported_in_its_place() {
    let (result, _) = load(&[("a.tw", "use \"gone.tw\"\nuse \"b.tw\""), ("b.tw", "\n\ntree")]);
    let error = result.unwrap_err();
    assert!(findings(&error)[0].starts_with("1:5 cannot read `gone.tw`: it is missing"));
    assert!(error.diagnostics()[1].to_string().contains("b.tw:3:5"));
}

#[test]
fn an_endless_chain_is_refused() {
    let endless = |_: &str| Ok::<_, &str>("use \"next/a.tw\"");
    let error = Document::load_with(&Source::new("a.tw", "use \"next/a.tw\""), endless);
    assert!(findings(&error.unwrap_err())[0].contains("limit of 256 files"));
}

#[cfg(feature = "std")]
#[test]
fn reads_from_disk() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    std::fs::create_dir(path("ai")).unwrap();
    std::fs::write(path("moves.tw"), "tree Walk { hold }").unwrap();
    std::fs::write(path("ai/main.tw"), "use \"../moves.tw\"\nuse \"../ai/../moves.tw\"").unwrap();
    std::fs::write(path("folder.tw"), "use \"ai\"").unwrap();
    std::fs::write(path("binary.tw"), b"tree\n\0\x01").unwrap();

    assert_eq!(Document::load(path("ai/main.tw")).unwrap().used.len(), 1);
    let refusal = |name| findings(&Document::load(path(name)).unwrap_err()).remove(0);
    assert!(refusal("gone.tw").contains("no such file"));
    assert!(refusal("folder.tw").contains("not a regular file"));
    assert!(refusal("binary.tw").starts_with("2:1 the file holds binary data"));
}

#[cfg(all(feature = "std", unix))]
#[test]
fn a_cycle_through_a_link_is_a_cycle() {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(".", folder.path().join("here")).unwrap();
    std::fs::write(folder.path().join("a.tw"), "use \"here/a.tw\"").unwrap();
    let error = Document::load(folder.path().join("a.tw")).unwrap_err();
    assert_eq!(error.diagnostics()[0].code(), "use-cycle");
}

#[cfg(feature = "std")]
#[test]
fn a_backslash_separates_folders_on_disk_as_for_any_reader() {
    let folder = tempfile::tempdir().unwrap();
    let main = folder.path().join("main.tw");
    std::fs::create_dir(folder.path().join("lib")).unwrap();
    std::fs::write(&main, r#"use "lib\\m.tw"; use "lib/m.tw""#).unwrap();
    std::fs::write(folder.path().join("lib/m.tw"), r#"use "..\\n.tw""#).unwrap();
    std::fs::write(folder.path().join("n.tw"), "tree Walk { hold }").unwrap();

    let from_disk = Document::load(&main).unwrap();
    let source = from_disk.source.as_ref().unwrap();
    let by_reader = Document::load_with(source, |path| std::fs::read(path)).unwrap();
    assert_eq!(from_disk.used.len(), 2);
    assert_eq!(from_disk, by_reader);
}
