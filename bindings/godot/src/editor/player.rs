//! The editor of one behavior, as a game shows it to its players.

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::Script;
use godot::prelude::*;
use tickwood::{Catalog, Document, LoadError, Severity, Source};
use tickwood_editor::debug::Debugger;
use tickwood_editor::{Direction, Editor, Event, Options, Panel};
use tickwood_inspect::record::{Recorder, Recording};

use super::actor_script;
use super::surface::TickwoodSurface;
use crate::agent::{TickwoodAgent, runner_of};
use crate::behavior::{self, TickwoodBehavior};
use crate::{files, leaves};

/// By the bits of `TickwoodEditor.panels`. Scenes store those, so the order is frozen.
const PANELS: [Panel; 10] = [
    Panel::Palette,
    Panel::Trees,
    Panel::Variables,
    Panel::Events,
    Panel::Inspector,
    Panel::Problems,
    Panel::Text,
    Panel::Toolbar,
    Panel::Minimap,
    Panel::Templates,
];

/// The inside of `TickwoodEditor`. Not for use by games.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct TickwoodEditorCore {
    #[init(val = Editor::new(Catalog::new()))]
    editor: Editor,
    /// The nodes that the editor has been given.
    catalog: Catalog,
    /// The script of the actor, if that is known.
    script: Option<Gd<Script>>,
    /// Why the game cannot run the text, where the editor sees no error in it.
    refusal: Option<String>,
    debugger: Debugger,
    watched: Option<Watched>,
}

/// The agent whose ticks are shown.
struct Watched {
    agent: Gd<TickwoodAgent>,
    /// There is none until the agent has an actor.
    recorder: Option<Rc<RefCell<Recorder<Recording>>>>,
    /// The tick and the editor's revision that the overlay was made for.
    shown: Option<(u64, u64)>,
}

impl TickwoodEditorCore {
    fn set_catalog(&mut self, catalog: Catalog) {
        if self.catalog != catalog {
            self.editor.set_catalog(catalog.clone());
            self.catalog = catalog;
        }
    }

    /// Takes note of what the editor reports, and says whether its text has changed.
    fn handle(&mut self, events: Vec<Event>) -> bool {
        events.iter().for_each(|event| self.debugger.handle(event));
        if events.contains(&Event::UsesChanged) {
            self.load_used();
        }
        let is_edited = events.iter().any(|event| matches!(event, Event::Edited(_)));
        if is_edited {
            self.check();
        }
        is_edited
    }

    fn catch_up(&mut self) -> bool {
        let events = self.editor.take_events();
        self.handle(events)
    }

    fn load(&self) -> Result<Document, LoadError> {
        files::load(&Source::new(self.editor.name(), self.editor.text())).document
    }

    fn load_used(&mut self) {
        if let Ok(document) = self.load() {
            self.editor.set_used(document.used);
        }
    }

    fn check(&mut self) {
        self.refusal = self.editor.document().ok().and_then(|_| self.find_refusal());
        self.refusal.iter().for_each(|why| self.editor.notify(why));
    }

    /// The editor knows of no missing file, and takes a declaration's word that a node exists.
    fn find_refusal(&self) -> Option<String> {
        let document = match self.load() {
            Ok(document) => document,
            Err(error) => return Some(error.diagnostics().first()?.message().into()),
        };
        let error = leaves::compile(&document, None, Some(self.script.as_ref()?)).err()?;
        let missing = error.diagnostics().iter().find(|it| it.code() == "missing-host-node")?;
        Some(missing.message().into())
    }

    /// Starts to record the watched agent, once it has an actor.
    fn follow(&mut self) -> Option<()> {
        let watched = self.watched.as_mut().filter(|it| it.recorder.is_none())?;
        let agent = Some(&watched.agent).filter(|it| it.is_instance_valid())?;
        self.script = agent.get_parent()?.get_script();
        let runner = runner_of(agent);
        // An agent whose behavior has errors has no catalog.
        let compiled = runner.compiled().map(|it| it.catalog.clone());
        let catalog = compiled.unwrap_or_else(|| leaves::catalog(self.script.as_ref()));
        let recorder = Rc::new(RefCell::new(Recorder::ring(&catalog, 2)));
        let observer = Rc::downgrade(&recorder);
        runner.follow(observer);
        watched.recorder = Some(recorder);
        self.set_catalog(catalog);
        Some(())
    }

    fn show_newest_tick(&mut self) -> Option<()> {
        let watched = self.watched.as_mut()?;
        let recorder = watched.recorder.as_ref()?.try_borrow().ok()?;
        let history = recorder.sink().histories().next()?;
        let newest = (history.last()?.number(), self.editor.revision());
        if watched.shown.replace(newest) != Some(newest) {
            self.debugger.show(&mut self.editor, Some(history), None);
        }
        Some(())
    }
}

#[godot_api]
impl TickwoodEditorCore {
    #[func]
    fn open(&mut self, behavior: Gd<TickwoodBehavior>) {
        self.editor.open(behavior::source(&behavior).name(), &behavior.get("text").to_string());
        self.debugger = Debugger::new();
        self.load_used();
        if self.watched.is_none() {
            let named = self.editor.document().ok().and_then(actor_script);
            self.script = named.or(self.script.take());
            self.set_catalog(leaves::catalog(self.script.as_ref()));
        }
        self.check();
    }

    #[func]
    fn set_text(&mut self, text: String) {
        self.editor.set_text(&text);
        self.catch_up();
    }

    #[func]
    fn get_text(&self) -> String {
        self.editor.text().into()
    }

    #[func]
    fn has_errors(&self) -> bool {
        let has_error = self.editor.diagnostics().any(|it| it.severity() == Severity::Error);
        has_error || self.refusal.is_some()
    }

    #[func]
    fn set_options(&mut self, only_nodes: PackedStringArray, panels: u32) {
        let mut options =
            Options::new().keep_keys().hide(Panel::FileButtons).hide(Panel::DebugButtons);
        for (bit, panel) in PANELS.into_iter().enumerate() {
            if panels & (1 << bit) == 0 {
                options = options.hide(panel);
            }
        }
        if !only_nodes.is_empty() {
            options = options.only_nodes(only_nodes.as_slice().iter().map(GString::to_string));
        }
        self.editor.set_options(options);
    }

    /// Takes a `TickwoodEditor.Direction`.
    #[func]
    fn set_direction(&mut self, direction: i32) {
        self.editor.set_direction(match direction {
            1 => Some(Direction::TopDown),
            2 => Some(Direction::LeftRight),
            _ => None,
        });
    }

    /// The palette keeps the nodes of the last agent, so that editing can go on without one.
    #[func]
    fn watch(&mut self, agent: Option<Gd<TickwoodAgent>>) {
        self.watched = agent.map(|agent| Watched { agent, recorder: None, shown: None });
        self.editor.set_overlay(None);
        self.follow();
    }

    /// Brings the marks of the running nodes up to date, and says whether anything has changed.
    #[func]
    fn show_agent(&mut self) -> bool {
        let before = self.editor.overlay().cloned();
        let has_begun = self.follow().is_some();
        self.show_newest_tick();
        has_begun || before.as_ref() != self.editor.overlay()
    }

    /// Says whether the text has changed.
    #[func]
    fn run_frame(&mut self, mut surface: Gd<TickwoodSurface>) -> bool {
        let mut events = Vec::new();
        surface.bind_mut().run(|ui| events.extend(self.editor.ui(ui)));
        self.handle(events)
    }

    #[func]
    fn undo(&mut self) -> bool {
        self.editor.undo() && self.catch_up()
    }

    #[func]
    fn redo(&mut self) -> bool {
        self.editor.redo() && self.catch_up()
    }

    #[func]
    fn open_tree(&mut self, name: String) {
        self.editor.open_tree(&name);
    }

    #[func]
    fn notify(&mut self, message: String) {
        self.editor.notify(message);
    }

    #[func]
    fn get_node_rect(&self, surface: Gd<TickwoodSurface>, label: String) -> Rect2 {
        let rect = self.editor.node_rect(&label);
        rect.map(|rect| surface.bind().to_control(rect)).unwrap_or_default()
    }
}
