//! Feeds a recording's answers to an edited behavior, to find where it first decides differently.
//!
//! ```
//! use tickwood::{Library, Status};
//! use tickwood_inspect::{record::Recorder, replay};
//!
//! let text = "tree Main { sequence { wait(2s); Ring } }";
//! let mut library = Library::<()>::new();
//! library.action("Ring", |_| Status::Running);
//! let mut agent = library.compile(&text.parse()?)?.spawn(0);
//! let mut recorder = Recorder::ring(library.catalog(), 100);
//! for _ in 0..5 {
//!     agent.tick_observed(&mut (), std::time::Duration::from_secs(1), &mut recorder);
//! }
//!
//! let history = recorder.sink().history("0").unwrap();
//! let edited = text.replace("2s", "1s").parse()?;
//! let replay = replay::run(history, &edited, &Library::new())?;
//! assert_eq!(replay.stop().map(|stop| stop.tick()), Some(1));
//! # Ok::<(), tickwood::LoadError>(())
//! ```

mod edited;
mod effects;
pub(crate) mod rerun;

use std::fmt;

use tickwood::{Document, Library, LoadError};

use crate::record::History;
use crate::script::Script;
use crate::why::Why;
use edited::Edited;
use rerun::Rerun;

/// Runs `edited` through one agent's recorded ticks, with the recorded times, events, variables
/// and answers. `base` has the nodes that should run for real, such as the game's own composites.
///
/// Two ticks decide alike if they start, resume and halt the same actions with the same arguments,
/// leave the states and variables that both behaviors have the same, and give the same answer.
pub fn run(
    history: &History,
    edited: &Document,
    base: &Library<Script>,
) -> Result<Replay, LoadError> {
    let mut rerun = Rerun::new(base);
    let mut edited = Edited::new(edited, base);
    let mut replay = Replay { alike: 0, first: None, stop: None };
    let mut last = None;
    for moment in history.moments() {
        let before = last.replace(moment);
        let Some(prepared) = rerun.prepare(moment)? else { continue };
        replay.first.get_or_insert(moment.number());
        edited.prepare(moment, before, &prepared)?;
        replay.stop = match rerun.tick(moment) {
            Some(asked) => edited.compare(history, moment, &asked),
            None => Some(Stop::new(
                moment.number(),
                StopKind::NotReproduced,
                "even the recorded behavior goes another way without the game: it has a composite \
                 or decorator of the game's own, the game gave a value that faulted, or it changed \
                 the agent unobserved",
            )),
        };
        if replay.stop.is_some() {
            break;
        }
        replay.alike += 1;
    }
    if let Some(last) = last.filter(|_| replay.first.is_none()) {
        let text = "no tick that is kept has the agent's whole state: keep 256 ticks or more";
        replay.stop = Some(Stop::new(last.number(), StopKind::NotReproduced, text));
    }
    Ok(replay)
}

/// What came of a replay. It displays as a few lines of English, safe to print.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    alike: usize,
    first: Option<u64>,
    stop: Option<Stop>,
}

impl Replay {
    /// How many ticks were decided alike.
    pub fn ticks_alike(&self) -> usize {
        self.alike
    }

    /// The first tick that was not.
    pub fn stop(&self) -> Option<&Stop> {
        self.stop.as_ref()
    }
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ticks = crate::words::counted(self.alike, "tick");
        let from = self
            .first
            .filter(|&it| it > 0)
            .map(|it| format!(", from tick {it}"))
            .unwrap_or_default();
        let Some(Stop { tick, kind, text, why }) = &self.stop else {
            return write!(f, "No difference in {ticks}{from}.");
        };
        if self.alike > 0 {
            writeln!(f, "The same for {ticks}{from}.")?;
        }
        match kind {
            StopKind::Differs => write!(f, "Tick {tick} differs: {text}."),
            _ => write!(f, "Tick {tick} cannot be replayed: {text}."),
        }?;
        why.iter().try_for_each(|(side, why)| write!(f, "\n\n{side}, {why}"))
    }
}

/// The tick at which a replay ended early.
#[derive(Clone, Debug, PartialEq)]
pub struct Stop {
    tick: u64,
    kind: StopKind,
    text: String,
    why: Vec<(&'static str, Why)>,
}

/// Why a replay ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StopKind {
    /// The edited behavior decides differently.
    Differs,
    /// It asks a condition or a query that was not asked in that tick, or not with those arguments.
    Unanswered,
    /// The recorded behavior itself does not do the same again without the game.
    NotReproduced,
}

impl Stop {
    fn new(tick: u64, kind: StopKind, text: &str) -> Self {
        Self { tick, kind, text: crate::words::visible(text), why: Vec::new() }
    }

    /// The tick's number.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Why it ended there.
    pub fn kind(&self) -> StopKind {
        self.kind
    }
}
