//! Edits a small crate, and asks the real rustdoc what became of its API.

use std::fs;
use std::process::Command;

use crate::manifest::Workspace;
use crate::names::Names;
use crate::{Listing, broken, promises, read_json, released_folder, subject};

const BEFORE: &str = "
pub mod farm {
    mod barn {
        pub struct Cow { pub age: u32, bell: u8 }
        impl Cow {
            pub fn new(age: u32) -> Self { todo!() }
            pub fn milk<T: Clone>(&self, pail: T) -> u32 { 0 }
        }
    }
    pub use barn::Cow;
}
pub struct Field { pub acres: f32 }
pub enum Crop { Oats, Rye }
#[non_exhaustive] pub enum Weather { Sun, Rain }
pub trait Graze { fn graze(&self); }
pub fn herd() -> Vec<farm::Cow> { todo!() }
";

fn listing(source: &str, released: &Listing) -> Listing {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.rs"), source).unwrap();
    let output = Command::new("rustdoc")
        .args("a.rs --edition=2024 -Zunstable-options --output-format=json -o .".split(' '))
        .env("RUSTC_BOOTSTRAP", "1")
        .current_dir(&folder)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let crates = [read_json(&folder.path().join("a.json")).unwrap()];
    promises::of_crate(&crates[0], &Names::new(&crates, released))
}

fn edited(edits: &[(&str, &str)]) -> String {
    edits.iter().fold(BEFORE.into(), |source, (old, new)| {
        assert!(source.contains(old), "{old}");
        source.replace(old, new)
    })
}

#[test]
#[ignore = "needs the rustdoc whose JSON this crate reads, so .ci/check-api runs it"]
fn each_kind_of_break_is_found() {
    let released = listing(BEFORE, &Listing::new());
    for (old, new, broken_subject) in [
        ("pub fn herd", "fn herd", "a::herd"),
        ("new(age: u32)", "new(age: u64)", "a::farm::Cow::new"),
        ("-> u32", "-> i32", "a::farm::Cow::milk"),
        ("T: Clone", "T: Copy", "a::farm::Cow::milk"),
        ("pub age: u32", "pub age: u16", "a::farm::Cow::age"),
        ("bell: u8", "bell: std::rc::Rc<u8>", "a::farm::Cow as core::Send"),
        ("fn graze(&self);", "fn graze(&self); fn rest(&self);", "a::Graze"),
        ("fn graze(&self);", "fn graze(&self); fn rest<T>(&self) {}", "a::Graze"),
        ("Oats, Rye", "Oats, Rye, Hops", "a::Crop"),
        ("Sun, Rain", "Sun, Fog, Rain", "a::Weather::Rain"),
        ("acres: f32", "acres: f32, pub wet: bool", "a::Field"),
        ("acres: f32", "acres: f32, wet: bool", "a::Field"),
        ("pub struct Field", "#[non_exhaustive] pub struct Field", "a::Field"),
    ] {
        let today = listing(&edited(&[(old, new)]), &released);
        let subjects: Vec<_> = released.difference(&today).map(|line| subject(line)).collect();
        assert!(subjects.contains(&broken_subject), "{new}: {subjects:?}");
    }
}

#[test]
#[ignore = "needs the rustdoc whose JSON this crate reads, so .ci/check-api runs it"]
fn additions_and_private_changes_break_nothing() {
    let released = listing(BEFORE, &Listing::new());
    let source = edited(&[
        ("barn", "stable"),
        ("bell: u8", "tag: String, pub name: String"),
        ("new(age: u32) -> Self", "new(years: u32) -> Cow"),
        ("<T: Clone>(&self, pail: T) -> u32", "<T>(&self, pail: T) -> u32 where T: Clone"),
        ("pub struct Field", "pub use farm::Cow; #[derive(Clone)] pub struct Field"),
        ("Sun, Rain", "Sun, Rain, Fog"),
        ("fn graze(&self);", "fn graze(&self); fn rest(&self) {}"),
    ]);
    assert_eq!(broken(&released, &listing(&source, &released)), [""; 0]);
}

/// A game's own egui or Bevy must be the one whose types these crates take and give.
#[test]
fn the_editor_and_the_plugin_stay_on_their_versions_of_egui_and_bevy() {
    let workspace = Workspace::load().unwrap();
    for (name, promise) in [
        ("tickwood-editor", "tickwood_editor dependency egui: 0.36"),
        ("tickwood-bevy", "tickwood_bevy dependency bevy_app: 0.19"),
        ("tickwood-bevy", "tickwood_bevy dependency bevy_asset: 0.19"),
        ("tickwood-bevy", "tickwood_bevy dependency bevy_ecs: 0.19"),
    ] {
        let released = fs::read_to_string(released_folder().join(format!("{name}.txt"))).unwrap();
        let released = released.lines().map(String::from).collect();
        let package = workspace.published_libraries().find(|it| it.name == name).unwrap();
        assert!(package.promises(&released).contains(promise), "{promise}");
    }
}
