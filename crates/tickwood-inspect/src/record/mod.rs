//! Recording what agents do, and looking back at any tick.
//!
//! A [`Recorder`] observes agents and makes [`Entry`]s: plain data that can be stored or sent. It
//! puts them in a [`Sink`]: a file, a list, or a [`Recording`], which holds a [`History`] for each
//! agent, with a [`Moment`] for each of its ticks.
//!
//! ```
//! use std::time::Duration;
//! use tickwood::{Library, Status};
//! use tickwood_inspect::record::{Recorder, Recording};
//!
//! let library = Library::<()>::new();
//! let mut agent = library.compile(&"tree Main { wait(2s) }".parse()?)?.spawn(0);
//!
//! let mut recorder = Recorder::to_file(library.catalog(), Vec::new());
//! for _ in 0..3 {
//!     agent.tick_observed(&mut (), Duration::from_secs(1), &mut recorder);
//! }
//! let bytes = recorder.finish()?.into_inner();
//!
//! let recording = Recording::read(&bytes[..])?;
//! let history = recording.history("0").unwrap();
//! assert_eq!(history.at(1).unwrap().status(), Status::Running);
//! assert_eq!(history.at(2).unwrap().status(), Status::Success);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod change;
mod entry;
mod file;
mod history;
mod lists;
mod moment;
mod occurrences;
mod open;
mod past;
mod recorder;
mod standing;
mod text;
#[cfg(feature = "tracing")]
mod traced;
mod version;
mod waiting;
mod wire;
#[cfg(test)]
mod work;

pub use change::Change;
pub use entry::{Entry, Step};
use entry::{Item, Start, Tick};
pub use file::{FORMAT_VERSION, Writer};
pub use history::{History, Recording};
pub use moment::{Moment, Outcome};
pub(crate) use occurrences::{emitted, occurrence_at, received};
pub(crate) use recorder::{LateTick, share};
pub use recorder::{Recorder, Sink};
#[doc(hidden)]
pub use standing::Standing;
#[cfg(feature = "tracing")]
pub use traced::Traced;
use version::Blueprint;
pub use version::Version;
pub(crate) use version::{Form, Term};
pub(crate) use waiting::{Wait, machine_of};
pub(crate) use wire::same;

#[cfg(test)]
use work::count_work;

/// Outside the tests in `work.rs`, nothing is counted.
#[cfg(not(test))]
fn count_work(_amount: usize) {}

/// Why a recording could not be made, read or added to.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The bytes do not begin as a recording.
    #[error("this is not a Tickwood recording")]
    NotARecording,
    /// A later release wrote it, in this version of the format.
    #[error(
        "the recording has format version {0}, and this release reads up to {FORMAT_VERSION}: \
         upgrade Tickwood"
    )]
    Newer(u16),
    /// The bytes have been changed.
    #[error("the recording is corrupt at byte {at}: {cause}")]
    #[non_exhaustive]
    Corrupt {
        /// Where the damaged entry begins.
        at: u64,
        /// What is wrong with it.
        cause: &'static str,
    },
    /// It would take too much memory; [`Recording::read_part`] opens less of it.
    #[error("the recording is too large to open whole: choose one agent, or fewer ticks")]
    TooLarge,
    /// The recorded behavior does not compile with the recorded catalog.
    #[error("the recorded behavior does not load: {0}")]
    Behavior(#[from] tickwood::LoadError),
    /// A tick names a node, variable or expression that its behavior lacks.
    #[error("a tick does not fit its behavior")]
    Misfit,
    /// An entry that this one builds on never came. [`Recorder::resync`] mends that.
    #[error("an earlier entry is missing")]
    Gap,
    /// The engine reported a kind of step that this release of the recorder cannot store.
    #[error("the engine is newer than the recorder: upgrade `tickwood-inspect`")]
    NewerEngine,
}
