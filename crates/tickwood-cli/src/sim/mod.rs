//! Runs the simulated worlds.

mod args;
mod audience;
mod output;
mod record;
mod reload;

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use clap::Subcommand;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use tickwood_link::Link;
use tickwood_worlds::{Kind, Settings, World, WorldError};

use crate::error::{Error, Result};
use crate::{files, terminal};
use args::Args;
use output::Outputs;
use record::RecordingFile;
use reload::BehaviorFile;

/// A run that ends sooner shows no progress bar.
const PROGRESS_AFTER: Duration = Duration::from_millis(500);
/// How often a paused world serves its link.
const PAUSED_FRAME: Duration = Duration::from_millis(10);
/// How often `--watch` and `--listen` show the figures and rewrite the files.
const REFRESH: Duration = Duration::from_secs(2);

#[derive(Subcommand)]
pub enum Command {
    /// Run a built-in game world, with its own behaviors or yours
    #[command(after_help = args::EXAMPLES)]
    Sim(Box<Args>),
}

pub fn run(Command::Sim(args): Command) -> Result {
    let kind = Kind::named(&args.world)?;
    if let Some(folder) = &args.copy_behaviors {
        return copy_behaviors(kind, folder);
    }
    let mut behaviors = args.behavior_files(kind)?;
    let mut outputs = Outputs::new(&args, &behaviors)?;
    let mut world = start(kind, &args, &behaviors)?;
    // Before the recording is begun, so that a taken address leaves an old one alone.
    let link = args.link.open()?;
    let first = world.ticks();
    let began = Instant::now();
    let start_recording = |path| RecordingFile::start(path, &args.record_agents, kind, &*world);
    let mut recording = args.record.as_deref().map(start_recording).transpose()?;
    outputs.sample(&*world);
    advance(&mut *world, kind, &args, &mut behaviors, &mut outputs, &mut recording, link)?;
    let took = began.elapsed();
    report_faults(&mut *world, kind);
    let written = outputs.write(&*world).and(recording.map_or(Ok(()), RecordingFile::finish));
    // A file that cannot be written should not cost the run's results as well.
    terminal::offer(if args.json {
        output::json(&*world)
    } else {
        output::summary(&*world, world.ticks() - first, took)
    })?;
    written
}

fn start(kind: &Kind, args: &Args, behaviors: &[BehaviorFile]) -> Result<Box<dyn World>> {
    let mut settings = Settings::new(args.seed).with_threads(args.threads.into());
    settings.agents = args.agents;
    if (args.save.is_some() || args.load.is_some()) && !kind.has_saves() {
        return Err(Error::usage(format!("the {} cannot be saved or loaded", kind.name())));
    }
    let Some(path) = &args.load else {
        let with = |settings: Settings, file: &BehaviorFile| {
            settings.with_behavior(kind.groups()[file.group], file.document.clone())
        };
        return Ok(kind.create(&behaviors.iter().fold(settings, with))?);
    };
    let bytes = fs::read(path).map_err(|error| Error::file("read", path, files::cause(&error)))?;
    let mut world =
        kind.load(&bytes, &settings).map_err(|error| Error::file("load", path, error))?;
    for file in behaviors {
        let report = world.replace(file.group, &file.document)?;
        let group = kind.groups()[file.group];
        let name = files::name(&file.path);
        if report.is_complete() {
            let line = format!("all of the saved state of the {group} fits `{name}`");
            terminal::note(terminal::safe(&line));
        } else {
            terminal::warning(&format!("not all of the saved state of the {group} fits `{name}`"));
        }
        reload::note_report(&report);
    }
    Ok(world)
}

/// Steps the world until the run is over.
fn advance(
    world: &mut dyn World,
    kind: &Kind,
    args: &Args,
    behaviors: &mut [BehaviorFile],
    outputs: &mut Outputs,
    recording: &mut Option<RecordingFile>,
    mut link: Option<Link>,
) -> Result {
    let live = args.watch || link.is_some();
    let ticks = args.ticks.unwrap_or(if live { u64::MAX } else { kind.usual_ticks() });
    let pace = args.speed.or(live.then_some(1.0)).map(|speed| world.dt().div_f64(speed));
    let began = Instant::now();
    let bar = progress_bar(ticks);
    let mut due = began;
    let mut refreshed = began;
    if args.watch {
        terminal::note("watching for saved edits; press Ctrl-C to stop");
    }
    let mut done = 0;
    while done < ticks {
        if live {
            behaviors.iter_mut().for_each(|file| file.follow(world, kind));
            if refreshed.elapsed() >= REFRESH {
                refreshed = Instant::now();
                if !link.as_ref().is_some_and(Link::is_paused) {
                    terminal::note(output::status_line(world));
                }
                report_faults(world, kind);
                outputs.write(world)?;
                recording.iter().try_for_each(RecordingFile::check)?;
            }
        } else if bar.is_hidden() && began.elapsed() > PROGRESS_AFTER {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        if link.as_mut().is_some_and(|link| !link.serve(world)) {
            std::thread::sleep(PAUSED_FRAME);
            continue;
        }
        audience::step(world, recording.as_mut(), link.as_mut());
        done += 1;
        outputs.sample(world);
        bar.set_position(done);
        if let Some(pace) = pace {
            // A slow tick is not made up for by hurrying the next ones.
            due = Instant::now().max(due + pace);
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
        }
    }
    bar.finish_and_clear();
    Ok(())
}

/// Warns of each group's first fault since the last call.
fn report_faults(world: &mut dyn World, kind: &Kind) {
    for (group, name) in kind.groups().iter().enumerate() {
        if let Some(fault) = world.group_mut(group).and_then(|group| group.take_fault()) {
            let faults = terminal::counted(fault.count() as usize, "fault");
            let help = format!("the {name} had {faults} in all; a node that faults fails");
            terminal::report([&fault.diagnostic().with_help(help)]);
        }
    }
}

fn progress_bar(ticks: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} ticks, {eta} left");
    ProgressBar::with_draw_target(Some(ticks), ProgressDrawTarget::hidden())
        .with_style(style.expect("the template is sound"))
}

fn copy_behaviors(kind: &Kind, folder: &Path) -> Result {
    let copies: Vec<_> =
        kind.files().iter().map(|(name, text)| (folder.join(name), text)).collect();
    if let Some((path, _)) = copies.iter().find(|(path, _)| path.exists()) {
        return Err(Error::file("write", path, "it already exists; name another folder"));
    }
    fs::create_dir_all(folder)
        .map_err(|error| Error::file("create", folder, files::cause(&error)))?;
    for (path, text) in copies {
        files::write(&path, text)?;
        terminal::offer(format_args!("{}\n", terminal::safe(&files::name(&path))))?;
    }
    Ok(())
}

impl From<WorldError> for Error {
    fn from(error: WorldError) -> Self {
        match error {
            WorldError::Behavior(error) => Self::Load(error),
            WorldError::Setting(message) => Self::Usage(message),
            other => Self::input(other),
        }
    }
}
