//! `tickwood test` and `tickwood save-test`.

use std::path::{Path, PathBuf};

use tickwood::document::Item;
use tickwood::{Diagnostic, Document, LoadError};
use tickwood_inspect::testing::{self, Report, SaveError};

use super::recording::{self, Source, Stretch};
use crate::error::{Error, Result};
use crate::terminal::{self, Paint, counted};
use crate::{files, load};

#[derive(clap::Args)]
pub struct Args {
    /// Files, or folders of .tw files, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Only the tests with this text in their names
    #[arg(long, value_name = "TEXT")]
    name: Option<String>,
    /// Exit with 1 on a warning too: a node that none of its file's tests reaches
    #[arg(long, conflicts_with = "name")]
    deny_warnings: bool,
}

#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
    broken: usize,
    unreached: usize,
}

pub fn run(args: &Args) -> Result {
    let mut tally = Tally::default();
    for path in files::expand(&args.files)? {
        match report(&path, args) {
            Ok(Some(report)) => show(&path, &report, args, &mut tally)?,
            Ok(None) => {}
            Err(error) => {
                terminal::report(error.diagnostics());
                tally.broken += 1;
            }
        }
    }
    let Tally { passed, failed, broken, unreached } = tally;
    if passed + failed + broken == 0 {
        return Err(Error::input(match &args.name {
            Some(name) => format!("no test has `{name}` in its name"),
            None => "there is no `test` block to run\nadd one: test \"starts\" { tick; expect(running) }".into(),
        }));
    }
    let unloaded = if broken > 0 {
        format!(", {} with errors", counted(broken, "file"))
    } else {
        String::new()
    };
    terminal::offer(format_args!("{passed} passed, {failed} failed{unloaded}\n"))?;
    Error::verdict(failed + broken > 0 || args.deny_warnings && unreached > 0)
}

/// Nothing for a file without a test to run.
fn report(path: &Path, args: &Args) -> std::result::Result<Option<Report>, LoadError> {
    let wanted = |name: &str| args.name.as_deref().is_none_or(|part| name.contains(part));
    let document = load::document(path)?;
    let has_tests =
        document.items.iter().any(|it| matches!(it, Item::Test(test) if wanted(&test.name)));
    has_tests
        .then(|| testing::run_some(&document, &load::catalog(), &load::library(), wanted))
        .transpose()
}

fn show(path: &Path, report: &Report, args: &Args, tally: &mut Tally) -> Result {
    let paint = Paint::stdout();
    let mut text = format!("{}\n", terminal::safe(&files::name(path)));
    for outcome in report.outcomes() {
        let (count, verdict) = match outcome.failure() {
            Some(_) => (&mut tally.failed, paint.styled(terminal::RED, "FAILED")),
            None => (&mut tally.passed, paint.styled(terminal::GREEN, "ok    ")),
        };
        *count += 1;
        text += &format!("  {verdict} {}\n", terminal::safe(outcome.name()));
    }
    // With only some of the tests run, or run to their end, the gaps would mislead.
    if args.name.is_none() && report.passed() {
        let (reached, all) = report.coverage();
        text += &format!("  reached {reached} of {}\n", counted(all, "node"));
        tally.unreached += report.unreached().len();
        text.extend(report.unreached().iter().map(|it| format!("\n{}\n", paint.diagnostic(it))));
    }
    for failure in report.outcomes().iter().filter_map(|it| it.failure()) {
        text +=
            format!("\n{}\n\n{}", paint.diagnostic(failure.diagnostic()), failure.explanation())
                .trim_end();
        text += "\n";
    }
    terminal::offer(text + "\n")
}

#[derive(clap::Args)]
pub struct SaveArgs {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    stretch: Stretch,
    /// What the test shows
    #[arg(long, value_name = "TEXT", default_value = "does as it was recorded")]
    name: String,
}

pub fn save(args: &SaveArgs) -> Result {
    let SavedTest { text, behavior } = saved_test(args)?;
    // A file that is past a limit does not load at all, so the test must not take it there.
    let appended = tickwood::Source::new("", &(behavior + &text));
    if let Err(error) = Document::parse(&appended) {
        let cause = error.diagnostics().first().map_or("", Diagnostic::message);
        return Err(Error::input(format!(
            "the behavior's file would not load with this test: {cause}\nchoose fewer ticks with --tick"
        )));
    }
    terminal::print_file(&text)
}

struct SavedTest {
    text: String,
    /// The recorded text of the file that it is meant for.
    behavior: String,
}

fn saved_test(args: &SaveArgs) -> Result<SavedTest> {
    let ticks = args.stretch.ticks();
    let recording = args.source.open_resumable(ticks.clone())?;
    let history = recording::one(recording.histories())?;
    let test = testing::from_recording(history, ticks.clone(), &args.name, &load::library());
    let mut document = Document::default();
    document.items.push(Item::Test(test.map_err(not_saved)?));
    let first = history.moments().find(|moment| ticks.contains(&moment.number()));
    let source = first.and_then(|moment| moment.version().document().source.as_ref());
    Ok(SavedTest {
        // It is meant to be appended to a file, whose last line may have no end.
        text: format!("\n{document}"),
        behavior: source.map(|source| source.text().to_owned()).unwrap_or_default(),
    })
}

fn not_saved(error: SaveError) -> Error {
    match &error {
        SaveError::TooLong { fitting, .. } => Error::input(format!(
            "{error}\nchoose fewer with --tick, such as `--tick {}..{}`",
            fitting.start(),
            fitting.end()
        )),
        _ => Error::input(error),
    }
}
