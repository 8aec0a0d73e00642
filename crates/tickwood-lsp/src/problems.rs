//! Which files wait to be checked, and what the editor shows for each.
//!
//! A file's check can find an error in a file that it uses. So a file shows what all checks have
//! found in it, each thing once.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use lsp_types::{Diagnostic, PublishDiagnosticsParams, Uri};

use crate::places::Places;
use crate::workspace::Workspace;

#[derive(Default)]
pub struct Problems {
    waiting: BTreeSet<String>,
    /// By the file that they stand in, and then by the file whose check found them.
    found: BTreeMap<String, BTreeMap<String, Vec<Diagnostic>>>,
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

    /// Checks one file, and gives what the editor must be told. The buffer that was typed in last
    /// comes first, and files that are not open last.
    pub fn check_next(&mut self, workspace: &Workspace) -> Vec<PublishDiagnosticsParams> {
        let mut open = workspace.store.buffers.iter().rev();
        let next = open.find_map(|buffer| self.waiting.take(&buffer.name));
        let Some(checked) = next.or_else(|| self.waiting.pop_first()) else { return Vec::new() };
        let mut touched = self.reached.remove(&checked).unwrap_or_default();
        for name in &touched {
            self.found.get_mut(name).and_then(|found| found.remove(&checked));
        }
        for (name, diagnostics) in check(workspace, &checked) {
            self.found.entry(name.clone()).or_default().insert(checked.clone(), diagnostics);
            self.reached.entry(checked.clone()).or_default().insert(name.clone());
            touched.insert(name);
        }
        touched.insert(checked);
        // One that waits is shown after its own check.
        touched.retain(|name| !self.waiting.contains(name));
        touched.iter().flat_map(|name| self.show(workspace, name)).collect()
    }

    fn show(&mut self, workspace: &Workspace, name: &str) -> Vec<PublishDiagnosticsParams> {
        let mut diagnostics = Vec::new();
        for found in self.found.get(name).into_iter().flat_map(BTreeMap::values).flatten() {
            if !diagnostics.contains(found) {
                diagnostics.push(found.clone());
            }
        }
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
fn check(workspace: &Workspace, checked: &str) -> BTreeMap<String, Vec<Diagnostic>> {
    let mut places = Places::new(workspace);
    let mut by_file = BTreeMap::<_, Vec<_>>::new();
    for found in workspace.diagnostics(checked) {
        let name = found.place().map_or(checked, |(source, _)| source.name());
        // Each of many users would repeat a used file's own errors.
        if name == checked || !workspace.diagnostics(name).contains(&found) {
            by_file.entry(name.to_owned()).or_default().push(places.diagnostic(found));
        }
    }
    by_file
}
