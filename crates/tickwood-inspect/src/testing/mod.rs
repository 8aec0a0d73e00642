//! Runs the `test` blocks of a `.tw` file, without the game. `docs/testing.md` lists the steps.
//!
//! ```
//! let document = r#"
//!     condition Hurt
//!     action Flee
//!     tree Main { guard(Hurt) { Flee } }
//!
//!     test "stops fleeing once healed" {
//!       answer(Hurt, true)
//!       tick
//!       answer(Hurt, false)
//!       tick
//!       expect(failure, halted(Flee))
//!     }"#.parse()?;
//! tickwood_inspect::testing::assert_passes(&document, &tickwood::Catalog::new());
//! # Ok::<(), tickwood::LoadError>(())
//! ```

mod coverage;
mod excerpt;
mod expect;
mod judge;
mod plan;
mod run;
mod save;
mod scripting;
mod suite;

use std::fmt;

use tickwood::{Catalog, Diagnostic, Document, Library, LoadError, limits};

use crate::script::{self, Script};
use crate::words;
use coverage::{Coverage, Reached};
pub use save::{SaveError, from_recording};
use suite::Suite;

/// Runs every test of this file. `catalog` is the game's, or [`Catalog::new`] if the file declares
/// its own nodes. `base` has the nodes that should run for real and not be scripted.
///
/// It is an error if the file does not load, or a test has a step that makes no sense.
pub fn run(
    document: &Document,
    catalog: &Catalog,
    base: &Library<Script>,
) -> Result<Report, LoadError> {
    run_some(document, catalog, base, |_| true)
}

/// The same for the tests whose names `wanted` accepts.
pub fn run_some(
    document: &Document,
    catalog: &Catalog,
    base: &Library<Script>,
    mut wanted: impl FnMut(&str) -> bool,
) -> Result<Report, LoadError> {
    let catalog = script::offered(catalog, base);
    let mut errors = tickwood::check(document, &catalog);
    if !errors.is_empty() {
        return Err(errors.into());
    }
    let suite = Suite::new(document, &catalog, base);
    let mut outcomes = Vec::new();
    let mut reached = Reached::default();
    for test in plan::tests(document).filter(|test| wanted(&test.name)) {
        if errors.len() >= limits::DIAGNOSTICS {
            break;
        }
        match run::run(test, &suite, &mut reached) {
            Ok(failure) => outcomes.push(Outcome { name: test.name.clone(), failure }),
            Err(error) => errors.extend_from_slice(error.diagnostics()),
        }
    }
    errors.truncate(limits::DIAGNOSTICS);
    if errors.is_empty() {
        Ok(Report { outcomes, coverage: reached.coverage(document) })
    } else {
        Err(errors.into())
    }
}

/// The first step that makes no sense in each test of a file that loads. It runs nothing.
#[doc(hidden)]
pub fn mistakes(document: &Document, catalog: &Catalog, base: &Library<Script>) -> Vec<Diagnostic> {
    let catalog = script::offered(catalog, base);
    let suite = Suite::new(document, &catalog, base);
    let errors = plan::tests(document).filter_map(|test| run::check(test, &suite).err());
    errors.flat_map(|error| error.diagnostics().to_vec()).take(limits::DIAGNOSTICS).collect()
}

/// Runs a file's tests from `cargo test`.
///
/// # Panics
///
/// With the whole report, if the file does not load, has no test, or has one that fails.
#[track_caller]
pub fn assert_passes(document: &Document, catalog: &Catalog) {
    match run(document, catalog, &Library::new()) {
        Ok(report) if report.outcomes.is_empty() => panic!("the file has no `test` block"),
        Ok(report) => assert!(report.passed(), "\n{report}"),
        Err(error) => panic!("\n{error}"),
    }
}

/// What came of a file's tests. It displays as a line for each, then the failures in full.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    outcomes: Vec<Outcome>,
    coverage: Coverage,
}

impl Report {
    /// Whether no test failed.
    pub fn passed(&self) -> bool {
        self.outcomes.iter().all(|outcome| outcome.failure.is_none())
    }

    /// Each test that ran, in written order.
    pub fn outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }

    /// A warning at the top of each part of this file's trees that no test reached.
    pub fn unreached(&self) -> &[Diagnostic] {
        &self.coverage.warnings
    }

    /// How many of this file's nodes and states some test reached, and how many there are.
    pub fn coverage(&self) -> (usize, usize) {
        (self.coverage.reached, self.coverage.total)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Outcome { name, failure } in &self.outcomes {
            let verdict = if failure.is_some() { "FAILED" } else { "ok    " };
            writeln!(f, "{verdict} {}", words::visible(name))?;
        }
        let mut failures = self.outcomes.iter().filter_map(Outcome::failure);
        failures.try_for_each(|failure| writeln!(f, "\n{failure}"))
    }
}

/// What came of one test.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    name: String,
    failure: Option<Failure>,
}

impl Outcome {
    /// The test's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its first expectation that was not met.
    pub fn failure(&self) -> Option<&Failure> {
        self.failure.as_ref()
    }
}

/// An expectation that was not met. It displays with its explanation.
#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    diagnostic: Diagnostic,
    explanation: String,
}

impl Failure {
    /// What was expected and what happened, at the expectation.
    pub fn diagnostic(&self) -> &Diagnostic {
        &self.diagnostic
    }

    /// The tree as the tick left it, and why the node in question did what it did.
    pub fn explanation(&self) -> &str {
        &self.explanation
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", format!("{}\n\n{}", self.diagnostic, self.explanation).trim_end())
    }
}
