//! A visual editor for Tickwood behavior trees and state machines, as one egui widget.
//!
//! [`Editor`] touches no file, window or network. Its host gives it text, draws it each frame, and
//! acts on the [`Event`]s that it answers with. So the same editor serves a desktop tool, a web
//! page and a game's own screen.
//!
//! ```
//! use tickwood_editor::{Editor, Event};
//!
//! let mut editor = Editor::new(tickwood::Catalog::new());
//! editor.open("guard.tw", "tree Guard {\n  wait(2s)\n}\n");
//!
//! # egui::__run_test_ui(|ui| {
//! for event in editor.ui(ui) {
//!     if event == Event::Save {
//!         // Write `editor.text()` wherever it belongs, then:
//!         editor.mark_saved();
//!     }
//! }
//! # });
//! assert!(!editor.is_dirty());
//! ```
//!
//! To show a running agent, set an [`Overlay`] each frame. To hand the editor to players, limit it
//! with [`Options`]. [`debug`] has the timeline, breakpoints and "why?". A [`Workspace`] ties
//! together the editors of several files.

mod address;
mod canvas;
mod canvas_ui;
mod changes;
mod clipboard;
mod commands;
pub mod debug;
mod declaring;
mod edit;
mod editor;
mod inspector;
mod location;
mod look;
mod needs;
mod options;
mod outline;
mod overlay;
mod panels;
mod place;
mod problems;
mod scope_names;
mod selecting;
mod sort;
mod state;
mod templates;
mod tuning;
mod values;
mod view;
mod view_state;
mod words;
mod workspace;

pub use address::{ItemRef, NodeRef, Part, Selection, StateRef, TransitionRef};
pub use edit::Moves;
pub use editor::{Editor, Event};
/// The version of egui that the editor is a widget of. It stays 0.36: a newer one would come beside
/// it, not in its place.
pub use egui;
pub use location::Location;
pub use look::style;
pub use options::{Options, Panel};
pub use overlay::Overlay;
pub use templates::Template;
pub use tickwood_inspect::layout::Direction;
pub use view_state::ViewState;
pub use workspace::Workspace;

use place::{List, Place};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
