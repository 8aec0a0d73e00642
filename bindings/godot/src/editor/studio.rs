//! The studio, as the main screen of Godot's editor.

use godot::classes::Script;
use godot::prelude::*;
use tickwood::Catalog;
use tickwood_studio::Embedded;

use super::actor_script;
use super::surface::TickwoodSurface;
use crate::{files, leaves};

const ROOT: &str = "res://";

/// The inside of the addon's main screen. Not for use by games.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct TickwoodStudioCore {
    studio: Embedded,
    surface: Gd<TickwoodSurface>,
    /// The files that Godot has moved. It tells of a folder's one by one, once all have moved.
    moves: Vec<(String, String)>,
}

fn from_root(path: &str) -> &str {
    path.strip_prefix(ROOT).unwrap_or(path)
}

/// The nodes of the first of these files that has an actor. `script_in_scenes` finds one by a path.
fn catalog(paths: &[&str], script_in_scenes: &Callable) -> Catalog {
    let actor = |path: &&str| {
        let path = format!("{ROOT}{path}");
        script_named_in(&path).or_else(|| script_in_scenes.call(vslice![path]).try_to().ok())
    };
    leaves::catalog(paths.iter().find_map(actor).as_ref())
}

/// The script whose manifest the file uses.
fn script_named_in(path: &str) -> Option<Gd<Script>> {
    let source = files::source_on_disk(path).ok()?;
    actor_script(&files::load(&source).document.ok()?)
}

impl TickwoodStudioCore {
    /// The studio, once it knows where its files are.
    fn studio(&mut self) -> &mut Embedded {
        if !self.moves.is_empty() {
            self.studio.follow_moves(&std::mem::take(&mut self.moves));
        }
        &mut self.studio
    }

    fn wake(&mut self) -> egui::Context {
        self.surface.bind_mut().wake().clone()
    }
}

#[godot_api]
impl TickwoodStudioCore {
    /// `root` and `state` are folders as the system names them.
    #[func]
    fn create(surface: Gd<TickwoodSurface>, root: String, state: String) -> Gd<Self> {
        let studio = Embedded::new(&root, state.into());
        Gd::from_object(Self { studio, surface, moves: Vec::new() })
    }

    #[func]
    fn run_frame(&mut self, script_in_scenes: Callable) {
        let mut surface = self.surface.clone();
        let studio = self.studio();
        studio.supply_catalogs(|paths| catalog(paths, &script_in_scenes));
        surface.bind_mut().run(|ui| studio.ui(ui));
    }

    #[func]
    fn work_while_hidden(&mut self) {
        let mut surface = self.surface.clone();
        let studio = self.studio();
        surface.bind_mut().run_hidden(|context, input| studio.work_while_hidden(context, input));
    }

    #[func]
    fn open(&mut self, path: String) {
        let context = self.wake();
        self.studio().open(&context, from_root(&path));
    }

    #[func]
    fn ask_for_new_file(&mut self, folder: String) {
        let context = self.wake();
        self.studio().ask_for_new_file(&context, from_root(&folder));
    }

    #[func]
    fn get_unsaved(&self) -> PackedStringArray {
        self.studio.unsaved().into_iter().map(GString::from).collect()
    }

    #[func]
    fn save_all(&mut self) {
        let context = self.wake();
        self.studio().save_all(&context);
    }

    #[func]
    fn store_work(&mut self) {
        self.studio().store_work();
    }

    #[func]
    fn take_written(&mut self) -> PackedStringArray {
        let written = self.studio.take_written();
        written.iter().map(|path| GString::from(&format!("{ROOT}{path}"))).collect()
    }

    #[func]
    fn note_move(&mut self, from: String, to: String) {
        self.moves.push((from_root(&from).into(), from_root(&to).into()));
    }

    /// Takes in what has changed in the project's files, scripts and scenes.
    #[func]
    fn refresh(&mut self) {
        self.wake();
        self.studio().follow_disk();
        self.studio.forget_catalogs();
    }

    #[func]
    fn note_game_started(&mut self, address: String) {
        self.wake();
        self.studio.note_game_started(&address);
    }

    #[func]
    fn note_game_ended(&mut self) {
        self.wake();
        self.studio.note_game_ended();
    }

    #[func]
    fn holds_game(&self) -> bool {
        self.studio.holds_game()
    }

    /// As JSON, for tests: the text in view, and where its nodes and the widgets are, in points.
    #[func]
    fn report(&mut self) -> String {
        let context = self.wake();
        self.studio.studio().report(&context)
    }
}
