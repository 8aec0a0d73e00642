//! `tickwood replay`.

use std::path::PathBuf;

use tickwood_inspect::record::History;
use tickwood_inspect::replay;

use super::recording::{self, Source, Stretch};
use crate::error::{Error, Result};
use crate::{load, terminal};

#[derive(clap::Args)]
#[command(after_help = "A replay begins at a tick in which the agent's whole state was stored.
It exits with 1 if the edit decides differently, or cannot be replayed to the end.")]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// The edited behavior
    #[arg(long, value_name = "FILE")]
    with: PathBuf,
    #[command(flatten)]
    stretch: Stretch,
}

pub fn run(args: &Args) -> Result {
    let recording = args.source.open(args.stretch.ticks())?;
    let edited = load::document(&args.with)?;
    let base = load::library();
    // A recording may hold several kinds of agent, and the edit is for one of them.
    let runs_it =
        |it: &&History| it.last().is_some_and(|it| edited.tree(it.program().entry()).is_some());
    let mut histories: Vec<_> = recording.histories().filter(runs_it).collect();
    if histories.is_empty() {
        histories.push(recording::one(recording.histories())?);
    }
    let mut differed = false;
    let mut any = false;
    for (position, history) in histories.iter().enumerate() {
        let replay = replay::run(history, &edited, &base)?;
        // A difference takes several lines, so it stands apart.
        let differs = replay.stop().is_some();
        let gap = if position > 0 && (differs || differed) { "\n" } else { "" };
        let agent = (recording.histories().len() > 1)
            .then(|| format!("Agent {}: ", terminal::safe(history.agent())));
        terminal::offer(format_args!("{gap}{}{replay}\n", agent.unwrap_or_default()))?;
        differed = differs;
        any |= differs;
    }
    Error::verdict(any)
}
