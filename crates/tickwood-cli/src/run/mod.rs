//! `tickwood run`

mod board;
mod record;
mod report;
mod screen;
mod script;
pub mod stand_in;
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
use record::{Observers, RecordingFile};
use report::TextReport;
use screen::Screen;
use script::Script;
use stand_in::StandIns;

/// Without `--ticks`, how long a run goes on past its script if the tree never finishes.
const TICKS_PAST_SCRIPT: u64 = 100;
/// Keeps a real-time run from spinning.
const SHORTEST_SLEEP: Duration = Duration::from_millis(5);
/// Keeps it from seeming stuck.
const LONGEST_SLEEP: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
#[command(after_help = r#"A script, in which every key is optional:
  {"dt_ms": 100, "leaves": {"Chase": "RRS"}, "events": {"3": ["hit"]}, "set": {"5": {"hp": 20}},
   "queries": {"Hunger": [0.1, 0.5]}}"#)]
pub struct Args {
    /// A .tw, Behavior3 or Olympe file, or - for standard input
    file: Option<PathBuf>,
    /// The tree to run [default: the file's entry]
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
    agent: Agent<StandIns>,
    stand_ins: StandIns,
    /// The number of the next tick.
    now: u64,
    script: Script,
    /// None for JSON.
    text_report: Option<TextReport>,
    recording: Option<RecordingFile>,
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
    let most = args.ticks.unwrap_or(if args.watch {
        u64::MAX
    } else {
        length.saturating_add(TICKS_PAST_SCRIPT)
    });
    let real_time = args.watch
        || run.text_report.as_ref().is_some_and(|text_report| text_report.screen.is_live());
    while run.now < most {
        if let Some(saved) = watcher.as_mut().and_then(Watcher::poll) {
            run.reload(saved)?;
        }
        let finished = run.tick()? != Status::Running && run.now >= length;
        if finished && args.ticks.is_none() && !args.watch {
            break;
        }
        if real_time {
            thread::sleep(run.script.dt.clamp(SHORTEST_SLEEP, LONGEST_SLEEP));
        }
    }
    run.recording.map_or(Ok(()), RecordingFile::finish)?;
    run.text_report.map_or(Ok(()), |mut text_report| text_report.finish(run.now, &run.agent))
}

fn compile(args: &Args, document: &Document) -> std::result::Result<Behavior<StandIns>, LoadError> {
    let tree = args.tree.as_deref();
    tickwood_inspect::script::compile(document, tree, &load::catalog(), &load::library())
}

fn script(args: &Args, behavior: &Behavior<StandIns>) -> Result<Script> {
    let source = match (&args.script, &args.file) {
        (Some(path), _) => files::read_source(path)?,
        (None, None) => Source::new("enemy.json", include_str!("enemy.json")),
        (None, Some(_)) => return Ok(Script::default()),
    };
    Ok(Script::read(&source, behavior.program())?)
}

fn create_recording(args: &Args, document: &Document) -> Result<Option<RecordingFile>> {
    let Some(path) = &args.record else { return Ok(None) };
    let sources = args.file.iter().flat_map(|file| files::behind(file, document));
    files::check_output(path, sources.chain(args.script.as_deref()))?;
    RecordingFile::create(path).map(Some)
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
    fn new(args: &'a Args, behavior: &Behavior<StandIns>) -> Result<Self> {
        let script = script(args, behavior)?;
        terminal::report(&script.warnings);
        warn_of_controls(behavior.program());
        let recording = create_recording(args, behavior.program().document())?;
        let agent = behavior.spawn(args.seed);
        let stand_ins = stand_in::all_succeeding(behavior.program().document());
        let live = args.watch || args.file.is_none();
        let screen = Screen::new(live, args.outlives_reader());
        let mut text_report = (!args.json).then(|| TextReport::new(&agent, script.dt, screen));
        text_report
            .iter_mut()
            .filter(|_| args.watch)
            .try_for_each(|it| it.draw_unless_live(&agent))?;
        Ok(Self {
            args,
            agent,
            stand_ins,
            now: 0,
            script,
            text_report,
            recording,
            faults: HashSet::new(),
        })
    }

    fn tick(&mut self) -> Result<Status> {
        let tick = self.now;
        let dt = self.script.dt;
        self.apply_input()?;
        stand_in::set_answers(&mut self.stand_ins, &self.script.answers, tick);
        stand_in::set_answers(&mut self.stand_ins, &self.script.queries, tick);
        let board = self
            .text_report
            .as_mut()
            .map(|text_report| &mut text_report.board as &mut dyn Observer);
        let recorder =
            self.recording.as_mut().map(|recording| &mut recording.recorder as &mut dyn Observer);
        let mut observers = Observers { all: board.into_iter().chain(recorder).collect() };
        let status = if observers.all.is_empty() {
            self.agent.tick(&mut self.stand_ins, dt)
        } else {
            self.agent.tick_observed(&mut self.stand_ins, dt, &mut observers)
        };
        self.recording.iter().try_for_each(RecordingFile::check)?;
        let log = self.stand_ins.take_log();
        let fault = self.agent.take_fault();
        if let Some(fault) = fault.filter(|it| self.faults.insert((it.node().id(), it.cause()))) {
            self.make_room()?;
            terminal::report([&fault
                .diagnostic()
                .with_help(format!("it first happened on tick {tick}"))]);
        }
        match &mut self.text_report {
            Some(text_report) => {
                text_report.tick(tick, self.script.inputs.get(&tick), &self.agent)?
            }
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
    fn apply_input(&mut self) -> Result {
        let Some(input) = self.script.inputs.get(&self.now) else { return Ok(()) };
        let mut agent = self.agent.view_mut();
        let mut errors = Vec::new();
        errors.extend(
            input.set.iter().filter_map(|(name, it)| agent.set_value(name, it.clone()).err()),
        );
        errors.extend(
            input
                .events
                .iter()
                .filter_map(|event| agent.send_with(&*event.name, &event.fields[..]).err()),
        );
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
        self.stand_ins = stand_in::all_succeeding(behavior.program().document());
        let report = self.agent.reload(&behavior, &mut self.stand_ins).to_string();
        self.faults.clear();
        let mut lines = vec!["reloaded".to_string()];
        lines.extend(report.lines().map(|line| format!("  {}", terminal::safe(line))));
        match &mut self.text_report {
            Some(text_report) => text_report.reloaded(self.now, &lines, &self.agent)?,
            None => terminal::note(lines.join("\n")),
        }
        Ok(())
    }

    /// Takes a live drawing off the screen, before a message on standard error.
    fn make_room(&mut self) -> Result {
        self.text_report.iter_mut().try_for_each(|text_report| text_report.screen.print(""))
    }
}
