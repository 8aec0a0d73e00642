//! `tickwood/tests` and `tickwood/runTests`: the `test` blocks, and their results.

use lsp_types::{Location, TextDocumentIdentifier};
use serde::{Deserialize, Serialize};
use tickwood::{Diagnostic, Document, LoadError, Severity};
use tickwood_inspect::testing::{self, Report};
use tickwood_project::reading::{self, SectionKind};

use super::Session;
use crate::lines::Lines;
use crate::places::{self, Places};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ListParams {
    /// `None` is every file.
    text_document: Option<TextDocumentIdentifier>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct RunParams {
    text_document: TextDocumentIdentifier,
    /// `None` is every test.
    names: Option<Vec<String>>,
}

#[derive(Serialize)]
pub(super) struct Test {
    name: String,
    location: Location,
}

#[derive(Serialize)]
pub(super) struct TestResult {
    #[serde(flatten)]
    test: Test,
    outcome: Outcome,
    messages: Vec<TestMessage>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Outcome {
    Passed,
    Failed,
    /// The file does not load, or the test has a step that makes no sense.
    Error,
}

#[derive(Serialize)]
struct TestMessage {
    text: String,
    location: Location,
}

/// What came of one test: the expectation that was not met, if any, or why it could not run.
type Verdict = Result<Option<testing::Failure>, LoadError>;

impl Session<'_> {
    pub(super) fn tests(&mut self, params: Option<ListParams>) -> Vec<Test> {
        // The editor may be asking because it has seen a file change.
        self.workspace.look_at_disk();
        if let Some(file) = params.and_then(|params| params.text_document) {
            return self.lines(&file).map(|lines| self.tests_in(&lines)).unwrap_or_default();
        }
        self.workspace.catch_up();
        let project = &self.workspace.project;
        let paths = project.paths().filter(|path| self.workspace.is_checked(path));
        let sources = paths.filter_map(|path| project.source(path));
        sources.flat_map(|source| self.tests_in(&self.workspace.lines(source))).collect()
    }

    fn tests_in(&self, lines: &Lines) -> Vec<Test> {
        let uri = self.workspace.store.uri(lines.source.name());
        let sections = reading::outline(&self.workspace.project, lines.source.name()).into_iter();
        let tests = sections.filter(|section| section.kind == SectionKind::Test).map(|section| {
            let location = Location::new(uri.clone(), lines.range(section.span));
            Test { name: section.name, location }
        });
        tests.collect()
    }

    pub(super) fn run_tests(&mut self, params: &RunParams) -> Vec<TestResult> {
        self.workspace.look_at_disk();
        let Some(lines) = self.lines(&params.text_document) else { return Vec::new() };
        let is_wanted =
            |test: &Test| params.names.as_ref().is_none_or(|it| it.contains(&test.name));
        let all = self.tests_in(&lines).into_iter().enumerate();
        let (positions, tests): (Vec<_>, Vec<_>) = all.filter(|(_, test)| is_wanted(test)).unzip();
        let verdicts = self.verdicts(lines.source.name(), &positions);
        let mut places = Places::new(&self.workspace);
        tests.into_iter().zip(verdicts).map(|(test, it)| result(test, &it, &mut places)).collect()
    }

    /// Runs the tests at these rising positions in their file.
    fn verdicts(&self, name: &str, positions: &[usize]) -> Vec<Verdict> {
        let found = self.workspace.project.first_problems(name).iter().map(|it| it.diagnostic());
        let errors: Vec<_> = found.filter(|it| it.severity() == Severity::Error).cloned().collect();
        let Some(document) = self.workspace.project.document(name).filter(|_| errors.is_empty())
        else {
            return vec![Err(errors.into()); positions.len()];
        };
        let failures = |report: Report| -> Vec<_> {
            report.outcomes().iter().map(|outcome| outcome.failure().cloned()).collect()
        };
        match self.run(&document, positions) {
            Ok(report) => failures(report).into_iter().map(Ok).collect(),
            // A bad step in one test must not hide the results of the others.
            Err(_) => {
                let alone = positions.iter().map(|&position| self.run(&document, &[position]));
                alone.map(|report| Ok(failures(report?).pop().flatten())).collect()
            }
        }
    }

    fn run(&self, document: &Document, positions: &[usize]) -> Result<Report, LoadError> {
        let mut asked = 0..;
        let is_wanted =
            |_: &str| asked.next().is_some_and(|it| positions.binary_search(&it).is_ok());
        testing::run_some(document, self.library.catalog(), self.library, is_wanted)
    }
}

fn result(test: Test, verdict: &Verdict, places: &mut Places) -> TestResult {
    let mut message = |found: &Diagnostic, explanation: &str| TestMessage {
        text: format!("{}\n\n{explanation}", places::message(found)).trim_end().into(),
        location: match found.place() {
            Some((source, span)) => places.location(source, span),
            None => test.location.clone(),
        },
    };
    let (outcome, messages) = match verdict {
        Ok(None) => (Outcome::Passed, Vec::new()),
        Ok(Some(it)) => (Outcome::Failed, vec![message(it.diagnostic(), it.explanation())]),
        Err(error) => {
            (Outcome::Error, error.diagnostics().iter().map(|it| message(it, "")).collect())
        }
    };
    TestResult { test, outcome, messages }
}
