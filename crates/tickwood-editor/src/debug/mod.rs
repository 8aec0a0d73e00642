//! The debugger's panels. Like the editor, they touch no file, window or network.
//!
//! All of them look at a [`History`](tickwood_inspect::record::History): one agent's recorded
//! ticks, whether those come from a game in this process, from a file or over a socket.
//!
//! - [`Transport`] has play, pause, step, speed and the timeline, and says which tick is shown.
//! - [`Debugger`] shows that tick on an [`Editor`](crate::Editor), answers "why?", and keeps the
//!   breakpoints.
//! - [`VariableTable`], [`ChangeLog`] and [`AgentList`] are panels to put wherever they fit.
//!
//! ```
//! use std::time::Duration;
//! use tickwood::{Library, Status};
//! use tickwood_editor::debug::{Debugger, Transport};
//! use tickwood_editor::{Editor, NodeRef};
//! use tickwood_inspect::record::Recorder;
//!
//! let (library, text) = (Library::<()>::new(), "tree Main { wait(2s) }");
//! let mut agent = library.compile(&text.parse()?)?.spawn(0);
//! let mut recorder = Recorder::ring(library.catalog(), 1000);
//! let mut editor = Editor::new(library.catalog().clone());
//! editor.open("main.tw", text);
//! let (mut transport, mut debugger) = (Transport::new(), Debugger::new());
//!
//! // Each frame:
//! let dt = Duration::from_millis(20);
//! transport.elapse(Duration::from_millis(50));
//! while transport.next_tick(dt) {
//!     if !transport.replay(recorder.sink().history("0")) {
//!         agent.tick_observed(&mut (), dt, &mut recorder);
//!     }
//!     let moment = transport.moment(recorder.sink().history("0"));
//!     if let Some(hit) = moment.and_then(|moment| debugger.hit(&editor, moment)) {
//!         transport.stop(hit);
//!     }
//! }
//! let history = recorder.sink().history("0");
//! debugger.show(&mut editor, history, transport.past_tick());
//! # egui::__run_test_ui(|ui| {
//! transport.ui(ui, history);
//! for event in editor.ui(ui) {
//!     debugger.handle(&event);
//! }
//! # });
//!
//! let root = NodeRef::new("Main", 0).into();
//! assert_eq!(editor.overlay().unwrap().status(&root), Some(Status::Running));
//! # Ok::<(), tickwood::LoadError>(())
//! ```

mod agents;
mod bookmark;
mod breakpoint_list;
mod breakpoints;
mod constants;
mod debugger;
mod delays;
mod log;
mod marks;
mod matching;
mod places;
mod request;
mod rows;
mod saved_breakpoints;
mod sending;
mod timeline;
mod transport;
mod variables;

pub use agents::{AgentList, AgentRow, activity};
pub use breakpoints::Trigger;
pub use debugger::Debugger;
pub use log::ChangeLog;
pub use request::Request;
#[doc(hidden)]
pub use rows::value_row;
#[doc(hidden)]
pub use saved_breakpoints::SavedBreakpoints;
pub use transport::Transport;
pub use variables::VariableTable;
