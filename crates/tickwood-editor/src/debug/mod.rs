//! The debugger's panels. Like the editor, they touch no file, window or network.
//!
//! All of them look at a [`History`]: one agent's recorded ticks, whether those come from a game
//! in this process, from a file or over a socket.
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
mod breakpoint_list;
mod breakpoints;
mod debugger;
mod log;
mod matching;
mod places;
mod timeline;
mod transport;
mod variables;

pub use agents::{AgentList, AgentRow, activity};
pub use breakpoints::{SavedBreakpoints, Trigger};
pub use debugger::Debugger;
pub use log::ChangeLog;
pub use transport::Transport;
pub use variables::{Request, VariableTable};

use std::sync::Arc;

use tickwood_inspect::record::{History, Moment, Version};

/// How far a panel has read a history, so that each frame costs only the new ticks.
#[derive(Debug, Default)]
struct Bookmark {
    agent: String,
    last: Option<u64>,
    /// That of the last tick. Another run of the game has the same names and numbers, but not this.
    version: Option<Arc<Version>>,
}

impl Bookmark {
    /// Says whether what was read so far must be forgotten, and gives the ticks to read now.
    fn advance<'a>(&mut self, history: &'a History) -> (bool, Vec<&'a Moment>) {
        let newest = history.last().map(Moment::number);
        let last = self.last.and_then(|tick| history.at(tick)).zip(self.version.as_ref());
        let goes_on = last.is_some_and(|(last, version)| Arc::ptr_eq(last.version(), version));
        let afresh = self.agent != history.agent() || !goes_on;
        let read = self.last.filter(|_| !afresh);
        let mut new: Vec<_> =
            history.moments().rev().take_while(|it| Some(it.number()) > read).collect();
        new.reverse();
        self.agent = history.agent().into();
        self.last = newest;
        self.version = history.last().map(|it| it.version().clone());
        (afresh, new)
    }
}
