//! Which files wait to be checked, and what the editor shows for each.
//!
//! A file's check can find an error in a file that it uses. So a file shows what all checks have
//! found in it, each thing once.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::mem;

use lsp_types::{Diagnostic, PublishDiagnosticsParams, Uri};
use rayon::prelude::*;
use tickwood::{Library, Severity};
use tickwood_inspect::script::Script;
use tickwood_inspect::testing;
use tickwood_project::reading::{self, SectionKind};

use crate::places::Places;
use crate::workspace::Workspace;

/// So many are checked between two looks for a message.
const FILES_FOR_A_THREAD: usize = 2;

type ByFile = BTreeMap<String, Vec<Diagnostic>>;

#[derive(Default)]
pub struct Problems {
    waiting: BTreeSet<String>,
    /// By the file that they stand in, and then by the file whose check found them.
    found: BTreeMap<String, ByFile>,
    /// For each file, those in which its last check found something.
    reached: BTreeMap<String, BTreeSet<String>>,
    shown: BTreeMap<String, Shown>,
}

#[derive(PartialEq)]
struct Shown {
    uri: Uri,
    version: Option<i32>,
    diagnostics: Vec<Diagnostic>,
}

impl Problems {
    /// Lets each changed file wait, with all that use it.
    pub fn follow(&mut self, workspace: &mut Workspace) {
        for name in mem::take(&mut workspace.changed) {
            // Its places no longer hold.
            self.found.remove(&name);
            self.waiting.extend(workspace.project.dependents(&name));
        }
    }

    pub fn has_work(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Checks a few files, and gives what the editor must be told. Open buffers come first, one at a
    /// time and beginning with the one that was typed in last. The others are spread over the cores.
    pub fn check_next(
        &mut self,
        workspace: &Workspace,
        library: &Library<Script>,
    ) -> Vec<PublishDiagnosticsParams> {
        let mut open = workspace.store.buffers.iter().rev();
        let next: Vec<_> = match open.find_map(|buffer| self.waiting.get(&buffer.name)) {
            Some(name) => vec![name.clone()],
            None => {
                let count = FILES_FOR_A_THREAD * rayon::current_num_threads();
                self.waiting.iter().take(count).cloned().collect()
            }
        };
        // They stop waiting even if a check fails.
        next.iter().for_each(|name| _ = self.waiting.remove(name));
        let found: Vec<_> = next.par_iter().map(|name| check(workspace, name)).collect();
        let mut touched = BTreeSet::new();
        for (checked, mut found) in next.into_iter().zip(found) {
            let in_tests = mistakes_in_tests(workspace, library, &checked);
            if !in_tests.is_empty() {
                found.entry(checked.clone()).or_default().extend(in_tests);
            }
            touched.extend(self.record(checked, found));
        }
        // One that waits is shown after its own check.
        touched.retain(|name| !self.waiting.contains(name));
        touched.iter().flat_map(|name| self.show(workspace, name)).collect()
    }

    /// Replaces what the check of one file has found, and gives the files that this concerns.
    fn record(&mut self, checked: String, found: ByFile) -> BTreeSet<String> {
        let mut touched = self.reached.remove(&checked).unwrap_or_default();
        for name in &touched {
            self.found.get_mut(name).and_then(|found| found.remove(&checked));
        }
        for (name, diagnostics) in found {
            self.found.entry(name.clone()).or_default().insert(checked.clone(), diagnostics);
            self.reached.entry(checked.clone()).or_default().insert(name.clone());
            touched.insert(name);
        }
        touched.insert(checked);
        touched
    }

    fn show(&mut self, workspace: &Workspace, name: &str) -> Vec<PublishDiagnosticsParams> {
        let mut seen = HashSet::new();
        let found = self.found.get(name).into_iter().flat_map(BTreeMap::values).flatten();
        let diagnostics = found.filter(|&found| seen.insert(found)).cloned().collect();
        let version = workspace.store.buffer(name).map(|buffer| buffer.version);
        let new = Shown { uri: workspace.store.uri(name), version, diagnostics };
        let is_empty = new.version.is_none() && new.diagnostics.is_empty();
        let mut news = Vec::new();
        let old = self.shown.remove(name);
        if let Some(old) = old.as_ref().filter(|old| is_empty || old.uri != new.uri) {
            news.push(PublishDiagnosticsParams::new(old.uri.clone(), None, Vec::new()));
        }
        if !is_empty {
            if old.as_ref() != Some(&new) {
                let diagnostics = new.diagnostics.clone();
                news.push(PublishDiagnosticsParams::new(new.uri.clone(), version, diagnostics));
            }
            self.shown.insert(name.into(), new);
        }
        news
    }
}

/// What the check of one file finds, by the file that it stands in.
fn check(workspace: &Workspace, checked: &str) -> ByFile {
    let mut places = Places::new(workspace);
    let mut by_file = ByFile::new();
    for found in workspace.diagnostics(checked) {
        let name = found.place().map_or(checked, |(source, _)| source.name());
        // Each of many users would repeat a used file's own errors.
        if name == checked || !workspace.diagnostics(name).contains(&found) {
            by_file.entry(name.to_owned()).or_default().push(places.diagnostic(found));
        }
    }
    by_file
}

/// Reading a test compiles its tree, so this is only for an open file.
fn mistakes_in_tests(
    workspace: &Workspace,
    library: &Library<Script>,
    name: &str,
) -> Vec<Diagnostic> {
    let project = &workspace.project;
    let has_tests =
        || reading::outline(project, name).iter().any(|it| it.kind == SectionKind::Test);
    let loads = || workspace.diagnostics(name).iter().all(|it| it.severity() != Severity::Error);
    let is_due = workspace.store.buffer(name).is_some() && loads() && has_tests();
    let Some(document) = is_due.then(|| project.document(name)).flatten() else {
        return Vec::new();
    };
    let mut mistakes = testing::mistakes(&document, library.catalog(), library);
    mistakes.retain(|it| it.place().is_some_and(|(source, _)| source.name() == name));
    let mut places = Places::new(workspace);
    mistakes.iter().map(|it| places.diagnostic(it)).collect()
}
