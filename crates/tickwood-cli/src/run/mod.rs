//! `tickwood run`

mod board;
mod report;
mod screen;
mod script;
pub mod stand_in;
mod tape;
pub mod values;

use std::collections::HashSet;
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use tickwood::observe::Observer;
use tickwood::program::{NodeId, Program};
use tickwood::{Agent, Behavior, Document, FaultCause, LoadError, Source, Status};

use crate::error::{Error, Result};
use crate::watcher::Watcher;
use crate::{files, load, terminal};
use report::Story;
use screen::Screen;
use script::Script;
use stand_in::Stage;
use tape::{All, Tape};

/// Without `--ticks`, how long a run goes on past its script if the tree never finishes.
const PATIENCE: u64 = 100;
/// Keeps a real-time run from spinning, and from seeming stuck.
const PACE: (Duration, Duration) = (Duration::from_millis(5), Duration::from_secs(1));

#[derive(clap::Args)]
#[command(after_help = r#"A script, in which every key is optional:
  {"dt_ms": 100, "leaves": {"Chase": "RRS"}, "events": {"3": ["hit"]}, "set": {"5": {"hp": 20}}}"#)]
pub struct Args {
    /// A .tw, Behavior3 or Olympe file, or - for standard input
    file: Option<PathBuf>,
    /// The tree to run [default: the file's first]
    #[arg(long, value_name = "NAME")]
    tree: Option<String>,
    /// The leaves' answers, events and assignments for each tick
    #[arg(long, value_name = "SCRIPT.json")]
    script: Option<PathBuf>,
    /// How many ticks [default: until the script and the tree are done, at most 100 past the script]
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    /// Starts the agent's random numbers
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Print one JSON object for each tick
    #[arg(long)]
    json: bool,
    /// Run in real time until stopped, and reload the file whenever it is saved
    #[arg(long, requires = "file")]
    watch: bool,
    /// Write a recording, for `log`, `why`, `doctor` and `replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

impl Args {
    /// A recording is finished even after `| head`, unless the run has no end.
    fn outlives_reader(&self) -> bool {
        let is_endless = self.watch && self.ticks.is_none();
        self.record.is_some() && !is_endless
    }
}

struct Run<'a> {
    args: &'a Args,
    agent: Agent<Stage>,
    stage: Stage,
    /// The number of the next tick.
    now: u64,
    script: Script,
    /// None for JSON.
    story: Option<Story>,
    tape: Option<Tape>,
    /// A fault is reported once, not on every tick.
    faults: HashSet<(NodeId, FaultCause)>,
}

pub fn run(args: &Args) -> Result {
    let piped = |path: &Option<PathBuf>| path.as_deref().is_some_and(files::is_stdin);
    if piped(&args.file) && (args.watch || piped(&args.script)) {
        return Err(Error::usage("standard input can be read once, and cannot be watched"));
    }
    let document = match &args.file {
        Some(path) => load::document(path)?,
        None => Document::parse(&Source::new("enemy.tw", include_str!("enemy.tw")))?,
    };
    let mut watcher =
        args.file.as_ref().filter(|_| args.watch).map(|it| Watcher::new(it, &document));
    let mut run = Run::new(args, &compile(args, &document)?)?;
    let length = run.script.length();
    let most =
        args.ticks.unwrap_or(if args.watch { u64::MAX } else { length.saturating_add(PATIENCE) });
    let real_time = args.watch || run.story.as_ref().is_some_and(|story| story.screen.is_live());
    while run.now < most {
        if let Some(saved) = watcher.as_mut().and_then(Watcher::poll) {
            run.reload(saved)?;
        }
        let finished = run.tick()? != Status::Running && run.now >= length;
        if finished && args.ticks.is_none() && !args.watch {
            break;
        }
        if real_time {
            thread::sleep(run.script.dt.clamp(PACE.0, PACE.1));
        }
    }
    run.tape.map_or(Ok(()), Tape::finish)?;
    run.story.map_or(Ok(()), |mut story| story.finish(run.now, &run.agent))
}

fn compile(args: &Args, document: &Document) -> std::result::Result<Behavior<Stage>, LoadError> {
    let tree = args.tree.as_deref();
    tickwood_inspect::script::compile(document, tree, &load::catalog(), &load::library())
}

fn script(args: &Args, behavior: &Behavior<Stage>) -> Result<Script> {
    let source = match (&args.script, &args.file) {
        (Some(path), _) => files::read_source(path)?,
        (None, None) => Source::new("enemy.json", include_str!("enemy.json")),
        (None, Some(_)) => return Ok(Script::default()),
    };
    Ok(Script::read(&source, behavior.program())?)
}

fn tape(args: &Args, document: &Document) -> Result<Option<Tape>> {
    let Some(path) = &args.record else { return Ok(None) };
    let sources = args.file.iter().flat_map(|file| files::behind(file, document));
    files::check_output(path, sources.chain(args.script.as_deref()))?;
    Tape::create(path).map(Some)
}

fn warn_of_controls(program: &Program) {
    let declared = stand_in::stood_in_for(program.document());
    let mut controls: HashSet<_> =
        declared.iter().filter(|it| it.max_children > 0).map(|it| it.name.as_str()).collect();
    for node in program.nodes().filter(|node| controls.remove(node.name())) {
        terminal::warning(&format!("`{}` is the game's, and runs here as a sequence", node.name()));
    }
}

impl<'a> Run<'a> {
    fn new(args: &'a Args, behavior: &Behavior<Stage>) -> Result<Self> {
        let script = script(args, behavior)?;
        terminal::report(&script.warnings);
        warn_of_controls(behavior.program());
        let tape = tape(args, behavior.program().document())?;
        let agent = behavior.spawn(args.seed);
        let stage = stand_in::stage(behavior.program().document());
        let live = args.watch || args.file.is_none();
        let screen = Screen::new(live, args.outlives_reader());
        let mut story = (!args.json).then(|| Story::new(&agent, script.dt, screen));
        story.iter_mut().filter(|_| args.watch).try_for_each(|it| it.draw_unless_live(&agent))?;
        Ok(Self { args, agent, stage, now: 0, script, story, tape, faults: HashSet::new() })
    }

    fn tick(&mut self) -> Result<Status> {
        let (tick, dt) = (self.now, self.script.dt);
        self.apply_cue()?;
        stand_in::cue(&mut self.stage, &self.script.answers, tick);
        let board = self.story.as_mut().map(|story| &mut story.board as &mut dyn Observer);
        let recorder = self.tape.as_mut().map(|tape| &mut tape.recorder as &mut dyn Observer);
        let mut observers = All(board.into_iter().chain(recorder).collect());
        let status = match observers.0.is_empty() {
            true => self.agent.tick(&mut self.stage, dt),
            false => self.agent.tick_observed(&mut self.stage, dt, &mut observers),
        };
        self.tape.iter().try_for_each(Tape::check)?;
        let log = self.stage.take_log();
        let fault = self.agent.take_fault();
        if let Some(fault) = fault.filter(|it| self.faults.insert((it.node().id(), it.cause()))) {
            self.make_room()?;
            terminal::report([&fault
                .diagnostic()
                .with_help(format!("it first happened on tick {tick}"))]);
        }
        match &mut self.story {
            Some(story) => story.tick(tick, self.script.cues.get(&tick), &self.agent)?,
            None => {
                let line = report::json(tick, status, log, &self.agent)?;
                let print =
                    if self.args.outlives_reader() { terminal::offer } else { terminal::print };
                print(line)?;
            }
        }
        self.now += 1;
        Ok(status)
    }

    /// The script was checked, but a reload may have taken away what it names.
    fn apply_cue(&mut self) -> Result {
        let Some(cue) = self.script.cues.get(&self.now) else { return Ok(()) };
        let (mut agent, mut errors) = (self.agent.view_mut(), Vec::new());
        errors.extend(
            cue.set.iter().filter_map(|(name, it)| agent.set_value(name, it.clone()).err()),
        );
        errors.extend(cue.events.iter().filter_map(|event| agent.send(event).err()));
        for error in errors {
            self.make_room()?;
            terminal::warning(&format!("the script, on tick {}: {error}", self.now));
        }
        Ok(())
    }

    fn reload(&mut self, saved: std::result::Result<Document, LoadError>) -> Result {
        self.make_room()?;
        let behavior = match saved.and_then(|document| compile(self.args, &document)) {
            Ok(behavior) => behavior,
            Err(error) => {
                terminal::report(error.diagnostics());
                terminal::note("not reloaded: the last good version keeps running");
                return Ok(());
            }
        };
        self.stage = stand_in::stage(behavior.program().document());
        let report = self.agent.reload(&behavior, &mut self.stage).to_string();
        self.faults.clear();
        let mut lines = vec!["reloaded".to_string()];
        lines.extend(report.lines().map(|line| format!("  {}", terminal::safe(line))));
        match &mut self.story {
            Some(story) => story.reloaded(self.now, &lines, &self.agent)?,
            None => terminal::note(lines.join("\n")),
        }
        Ok(())
    }

    /// Takes a live drawing off the screen, before a message on standard error.
    fn make_room(&mut self) -> Result {
        self.story.iter_mut().try_for_each(|story| story.screen.print(""))
    }
}
