//! `tickwood doctor`.

use tickwood_inspect::doctor;
use tickwood_inspect::record::Recording;

use super::recording::{Source, Stretch};
use crate::error::{Error, Result};
use crate::files;
use crate::finding::Finding;
use crate::terminal::{self, Paint, counted};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    stretch: Stretch,
    /// Print one JSON object for each finding
    #[arg(long)]
    json: bool,
    /// Exit with 1 if there is any finding
    #[arg(long)]
    deny_warnings: bool,
}

pub fn run(args: &Args) -> Result {
    let recording = args.source.open(args.stretch.ticks())?;
    let findings = doctor::check(&recording);
    let name = files::name(&args.source.recording);
    for it in &findings {
        if args.json {
            Finding::new(it.diagnostic(), &name).seen(it.agent(), it.tick()).print()?;
        } else {
            terminal::offer(Paint::stdout().diagnostic(it.diagnostic()) + "\n\n")?;
        }
    }
    if !args.json {
        terminal::offer(summary(findings.len(), &recording))?;
    }
    Error::verdict(args.deny_warnings && !findings.is_empty())
}

fn summary(findings: usize, recording: &Recording) -> String {
    let found = if findings == 0 { "No findings".into() } else { counted(findings, "finding") };
    let ticks = recording.histories().map(|it| it.moments().len()).max().unwrap_or(0);
    let ticks = counted(ticks, "tick");
    let agents = counted(recording.histories().len(), "agent");
    format!("{found} in {ticks} of {agents}.\n")
}
