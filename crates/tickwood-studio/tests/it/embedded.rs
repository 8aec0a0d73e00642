//! The studio as a tab of an engine's editor.

use egui::{Context, Key, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;
use tickwood::{Catalog, Document, Severity, Source};
use tickwood_studio::Embedded;

use crate::user::ENEMY;

fn project(files: &[(&str, &str)]) -> (TempDir, Embedded) {
    let root = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = root.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let embedded = Embedded::new(root.path().to_str().unwrap(), root.path().join(".state"));
    (root, embedded)
}

fn errors(embedded: &Embedded) -> usize {
    let problems = embedded.studio().editor().diagnostics();
    problems.filter(|it| it.severity() == Severity::Error).count()
}

#[test]
fn use_lines_follow_a_folder_that_the_engine_has_moved() {
    let mut files = ENEMY.to_vec();
    files.push(("ai/boss.tw", "use \"moves.tw\"\n\ntree Boss { Retreat }\n"));
    let (root, mut embedded) = project(&files);
    embedded.open(&Context::default(), "ai/moves.tw");
    std::fs::create_dir(root.path().join("deep")).unwrap();
    std::fs::rename(root.path().join("ai"), root.path().join("deep/ai")).unwrap();
    let moved = |name: &str| (format!("ai/{name}"), format!("deep/ai/{name}"));
    embedded.follow_moves(&[moved("boss.tw"), moved("moves.tw")]);

    let read = |name: &str| std::fs::read_to_string(root.path().join(name)).unwrap();
    assert!(read("main.tw").starts_with("use \"deep/ai/moves.tw\""));
    assert!(read("deep/ai/moves.tw").starts_with("use \"../../shared.tw\""));
    assert!(read("deep/ai/boss.tw").starts_with("use \"moves.tw\""));
    assert!(embedded.take_written().contains(&"main.tw".into()));
    assert!(embedded.take_written().is_empty() && embedded.unsaved().is_empty());
    assert!(!root.path().join("ai").exists());
}

#[test]
fn a_used_file_gets_the_nodes_of_its_users_once() {
    let files =
        [("bat.tw", "use \"wings.tw\"\ntree Bat { Fly }"), ("wings.tw", "tree Fly { Flap }")];
    let (_root, mut embedded) = project(&files);
    embedded.open(&Context::default(), "wings.tw");
    assert_eq!(errors(&embedded), 1);
    let manifest = Document::parse(&Source::new("nodes.tw", "action Flap")).unwrap();
    embedded.supply_catalogs(|paths| {
        assert_eq!(paths, ["wings.tw", "bat.tw"]);
        Catalog::from_manifest(&manifest)
    });
    embedded.supply_catalogs(|_| Catalog::new());
    assert_eq!(errors(&embedded), 0);
    embedded.forget_catalogs();
    embedded.supply_catalogs(|_| Catalog::new());
    assert_eq!(errors(&embedded), 1);
}

#[test]
fn the_engine_keeps_its_keys_and_its_project() {
    let (_root, mut embedded) = project(&ENEMY);
    embedded.open(&Context::default(), "main.tw");
    let builder = Harness::builder().with_size(vec2(1200.0, 700.0));
    let mut harness = builder.build_ui_state(|ui, it: &mut Embedded| it.ui(ui), embedded);
    harness.key_press(Key::F5);
    harness.get_by_label("File").click();
    harness.run_steps(3);
    assert!(harness.query_by_label("Save all").is_some());
    for label in ["Stop", "View", "Open folder…", "Rename file…", "File shared.tw"] {
        assert!(harness.query_by_label(label).is_none(), "{label}");
    }
}
