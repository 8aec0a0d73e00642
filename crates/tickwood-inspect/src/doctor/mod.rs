//! Finds the mistakes that only a run shows. `docs/findings.md` lists them.
//!
//! ```
//! use tickwood::{Library, Status};
//! use tickwood_inspect::{doctor, record::Recorder};
//!
//! let mut library = Library::<()>::new();
//! library.action("WalkHome", |_| Status::Success);
//! let mut agent = library.compile(&"tree Main { WalkHome }".parse()?)?.spawn(0);
//! let mut recorder = Recorder::ring(library.catalog(), 600);
//! for _ in 0..60 {
//!     agent.tick_observed(&mut (), std::time::Duration::from_millis(16), &mut recorder);
//! }
//! assert_eq!(doctor::check(recorder.sink())[0].diagnostic().code(), "instant-success");
//! # Ok::<(), tickwood::LoadError>(())
//! ```

mod flip_flop;
mod instant;
mod slow;
mod stuck;
mod winding;

use std::collections::BTreeSet;
use std::sync::Arc;

use tickwood::catalog::NodeKind;
use tickwood::program::{NodeId, NodeInfo};
use tickwood::{Diagnostic, Document, limits};

use crate::lint::allows;
use crate::record::{Change, History, Moment, Recording};
use crate::why::{self, Cause, Reason};
use crate::words::quoted;

/// A mistake, and one time that it showed.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    diagnostic: Diagnostic,
    agent: String,
    tick: u64,
    node: NodeId,
}

impl Finding {
    /// The warning, with its code, place and remedy.
    pub fn diagnostic(&self) -> &Diagnostic {
        &self.diagnostic
    }

    /// The first agent that showed it.
    pub fn agent(&self) -> &str {
        &self.agent
    }

    /// A tick in which it showed.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The node, in the behavior that the agent ran in that tick.
    pub fn node(&self) -> NodeId {
        self.node
    }
}

impl From<Finding> for Diagnostic {
    fn from(finding: Finding) -> Self {
        finding.diagnostic
    }
}

/// One agent's ticks with one version of its behavior. Never empty.
struct Stretch<'a> {
    history: &'a History,
    moments: Vec<&'a Moment>,
}

/// What a rule has seen.
struct Symptom<'a> {
    code: &'static str,
    moment: &'a Moment,
    node: NodeId,
    message: String,
    help: String,
    /// The node whose "why" ends the message. That reads the whole tick, so it waits until the
    /// symptom is known to be reported.
    explained: Option<NodeId>,
}

/// The findings in a recording: each once, however many agents show it. A comment
/// `// allow(code)` silences one, as in [`lint`](crate::lint).
pub fn check(recording: &Recording) -> Vec<Finding> {
    let mut stretches = Vec::new();
    for history in recording.histories() {
        let moments: Vec<_> = history.moments().collect();
        let versions = moments.chunk_by(|a, b| Arc::ptr_eq(a.version(), b.version()));
        stretches.extend(versions.map(|moments| Stretch { history, moments: moments.to_vec() }));
    }
    let lasting = instant::lasting(&stretches);
    let usual = stuck::longest_runs(&stretches);
    let costly = slow::costly_conditions(&stretches);
    let mut findings = Vec::new();
    let mut known = BTreeSet::new();
    for stretch in &stretches {
        let symptoms = [
            instant::find(stretch, &lasting),
            slow::find(stretch, &costly),
            flip_flop::find(stretch),
            stuck::find(stretch, &usual),
            winding::find(stretch),
            faults(stretch),
        ];
        for symptom in symptoms.into_iter().flatten() {
            let version = symptom.moment.version();
            let node = version.node(symptom.node);
            let file = node.place().map(|(source, _)| source.name());
            if known.insert((symptom.code, file, node.written_at()))
                && findings.len() < limits::DIAGNOSTICS
                && !is_allowed(version.document(), node, symptom.code)
            {
                findings.push(symptom.into_finding(stretch.history));
            }
        }
    }
    findings
}

impl Symptom<'_> {
    fn into_finding(self, history: &History) -> Finding {
        let agent = history.agent();
        let tick = self.moment.number();
        let cause = self.explained.and_then(|node| last_cause(history, tick, node));
        let cause = cause.unwrap_or_default();
        let message = format!("{}{cause} [agent {agent}, tick {tick}]", self.message);
        let (source, span) = self.moment.version().node(self.node).place().unzip();
        let diagnostic = Diagnostic::warning(self.code, message)
            .with_help(self.help)
            .at(source, span.unwrap_or_default());
        Finding { diagnostic, agent: agent.into(), tick, node: self.node }
    }
}

/// ", last as `health < 30` was false (health = 31)"
fn last_cause(history: &History, tick: u64, node: NodeId) -> Option<String> {
    let why = why::explain(history, tick, node)?;
    let decides =
        |it: &&Cause| !it.inputs().is_empty() && !matches!(it.reason(), Reason::Weight(_));
    Some(format!(", last as {}", why.causes().iter().rfind(decides)?.text()))
}

fn faults<'a>(stretch: &Stretch<'a>) -> Vec<Symptom<'a>> {
    let changes =
        stretch.moments.iter().flat_map(|&it| it.changes().iter().map(move |change| (it, change)));
    let mut known = BTreeSet::new();
    let mut symptoms = Vec::new();
    for (moment, change) in changes {
        if let Change::Fault { node, cause } = *change
            && known.insert(node)
        {
            let message = format!("{} faulted: {cause}", quoted(moment.version().node(node)));
            let help =
                "a fault fails the node or makes its condition false; rule the value out first"
                    .into();
            symptoms.push(Symptom { code: "fault", moment, node, message, help, explained: None });
        }
    }
    symptoms
}

fn is_allowed(document: &Document, node: NodeInfo, code: &str) -> bool {
    std::iter::successors(Some(node), |it| it.parent()).any(|node| {
        let (name, index) = node.written_at();
        let Some((tree, written)) =
            document.tree(name).and_then(|it| Some((it, it.nodes().nth(index)?)))
        else {
            return false;
        };
        let states = written.machine.iter().flat_map(|machine| &machine.states);
        let state = states.filter(|it| node.kind() == NodeKind::State && it.name == node.name());
        state
            .map(|it| &it.comments)
            .chain([&written.comments, &tree.comments])
            .any(|it| allows(it, code))
    })
}
