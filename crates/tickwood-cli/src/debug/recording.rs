//! Opening a recording, and choosing agents, ticks and nodes in it.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use tickwood::program::Program;
use tickwood_inspect::record::{History, RecordError, Recording};

use crate::error::{Error, Result};
use crate::{files, terminal};

type Opened = std::result::Result<Recording, RecordError>;

#[derive(clap::Args)]
pub struct Source {
    /// A file from `--record` or from a game, or - for standard input
    pub recording: PathBuf,
    /// Only this agent, such as `7` or `guards/0`, or this group
    #[arg(long, value_name = "AGENT")]
    agent: Option<String>,
}

#[derive(clap::Args)]
pub struct Stretch {
    /// Only this tick, or a stretch such as 10..20 (with both ends) or 10..
    #[arg(long, value_name = "N|N..M", value_parser = ticks)]
    tick: Option<RangeInclusive<u64>>,
}

impl Stretch {
    pub fn ticks(&self) -> RangeInclusive<u64> {
        self.tick.clone().unwrap_or(0..=u64::MAX)
    }
}

fn ticks(text: &str) -> std::result::Result<RangeInclusive<u64>, String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let number =
        |end: &str, open| if end.is_empty() && !text.is_empty() { Ok(open) } else { end.parse() };
    match (number(first, 0), number(last, u64::MAX)) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("write a tick such as 12, or a stretch such as 10..20".into()),
    }
}

impl Source {
    /// Has at least one agent.
    pub fn open(&self, ticks: RangeInclusive<u64>) -> Result<Recording> {
        self.open_with(&ticks, |file, wanted| Recording::read_part(file, wanted, ticks.clone()))
    }

    /// The same, for a test that begins at the first of these ticks.
    pub fn open_resumable(&self, ticks: RangeInclusive<u64>) -> Result<Recording> {
        self.open_with(&ticks, |file, wanted| {
            Recording::read_resumable(file, wanted, ticks.clone())
        })
    }

    /// Only each agent's last turn up to this tick, for "why".
    pub fn open_last(&self, tick: u64) -> Result<Recording> {
        self.open_with(&(0..=tick), |file, wanted| Recording::read_last(file, wanted, tick))
    }

    fn open_with(
        &self,
        ticks: &RangeInclusive<u64>,
        read: impl FnOnce(Box<dyn Read>, &mut dyn FnMut(&str) -> bool) -> Opened,
    ) -> Result<Recording> {
        let mut agents = BTreeSet::new();
        let mut wanted = |name: &str| {
            if !agents.contains(name) {
                agents.insert(name.to_string());
            }
            self.wants(name)
        };
        let read = self.file().map_err(RecordError::from).and_then(|file| read(file, &mut wanted));
        let recording = read.map_err(|error| match error {
            RecordError::Io(error) => Error::file("open", &self.recording, files::cause(&error)),
            RecordError::NotARecording => Error::file(
                "open",
                &self.recording,
                format!("{error}\nmake one with `run --record` or `sim --record`"),
            ),
            error => Error::file("open", &self.recording, error),
        })?;
        if recording.is_cut_short() {
            terminal::warning("the recording was cut short, and is read up to its last whole tick");
        }
        let known: Vec<_> = agents.iter().map(String::as_str).collect();
        Err(Error::input(match &self.agent {
            _ if recording.histories().len() > 0 => return Ok(recording),
            _ if known.is_empty() => "the recording holds no tick".into(),
            Some(agent) if !known.iter().any(|it| self.wants(it)) => {
                terminal::unknown("agent", agent, &known)
            }
            _ if *ticks.start() == 0 => format!("the recording begins after tick {}", ticks.end()),
            _ => "the recording holds none of those ticks".into(),
        }))
    }

    fn file(&self) -> io::Result<Box<dyn Read>> {
        Ok(if files::is_stdin(&self.recording) {
            Box::new(io::stdin())
        } else {
            Box::new(File::open(&self.recording)?)
        })
    }

    fn wants(&self, name: &str) -> bool {
        let is_part =
            |agent| name.rsplit_once('/').is_some_and(|(group, id)| agent == group || agent == id);
        self.agent.as_deref().is_none_or(|agent| agent == name || is_part(agent))
    }
}

/// The one history that the command is about.
pub fn one<'a>(histories: impl Iterator<Item = &'a History>) -> Result<&'a History> {
    match &histories.collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        several => {
            let names: Vec<_> = several.iter().take(12).map(|it| it.agent()).collect();
            let more = if several.len() > names.len() { " and more" } else { "" };
            Err(Error::usage(format!("choose an agent with --agent: {}{more}", names.join(", "))))
        }
    }
}

pub fn unknown_node<'a>(name: &str, programs: impl Iterator<Item = &'a Program>) -> Error {
    if name.rsplit(':').next().is_some_and(|line| line.parse::<usize>().is_ok()) {
        return Error::input(format!("no node of the recorded tree stands on line {name}"));
    }
    let nodes = programs.flat_map(Program::nodes);
    let known: BTreeSet<_> =
        nodes.flat_map(|node| node.label().into_iter().chain([node.name()])).collect();
    Error::input(terminal::unknown("node", name, &Vec::from_iter(known)))
}
