//! The change log: what is new in a tick.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::time::Duration;

use tickwood::catalog::{BuiltinId, NodeKind};
use tickwood::observe::Verdict;
use tickwood::program::{NodeId, TermId, VariableId};
use tickwood::{FaultCause, Halt, Status, Text, Type, Value};

use super::moment::{Earlier, State};
use super::waiting::waits_in;
use super::{Form, Moment, Outcome, Step, Version, Wait, machine_of, occurrence_at, same};
use crate::values::Occurrence;
use crate::words;

/// More would not fit a line.
const MOST_NOTES: usize = 16;

/// One line of the change log. A node that answers the same on every tick makes only one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum Change {
    /// The agent runs another version of its behavior from this tick on.
    Reloaded,
    /// `node` has an `outcome` that it did not have in the tick before. `noted` has the values
    /// that its conditions [noted](tickwood::Notes) on the way, and its queries' answers. For a
    /// `pick_best`, it has the best item's score.
    #[non_exhaustive]
    Node { node: NodeId, outcome: Outcome, noted: Vec<(Text, Value)> },
    /// A machine entered `state`: as it started, or `from` another `by` a transition, given as its
    /// owner and its index there. `noted` has the same for the transition.
    #[non_exhaustive]
    Entered {
        state: NodeId,
        from: Option<NodeId>,
        by: Option<(NodeId, usize)>,
        noted: Vec<(Text, Value)>,
    },
    /// `variable` went `from` one value `to` another, `by` a node or else by the game.
    #[non_exhaustive]
    Variable { variable: VariableId, from: Value, to: Value, by: Option<NodeId> },
    /// `event` arrived, with these values in its `fields`.
    #[non_exhaustive]
    Event { event: Text, fields: Vec<(Text, Value)> },
    /// An expression or call of `node` faulted.
    #[non_exhaustive]
    Fault { node: NodeId, cause: FaultCause },
    /// `by` has begun to wait for `node`, a `commit` or a `wind_down`, to stop.
    #[non_exhaustive]
    Stopping { node: NodeId, by: NodeId },
    /// The running `node` was suspended `by` a `suspend`.
    #[non_exhaustive]
    Suspended { node: NodeId, by: NodeId },
    /// The `suspend` `node` went back to its body, `after` this long.
    #[non_exhaustive]
    SuspensionEnded { node: NodeId, after: Duration },
}

impl Change {
    /// The node that it concerns.
    pub fn node(&self) -> Option<NodeId> {
        match *self {
            Self::Node { node, .. }
            | Self::Entered { state: node, .. }
            | Self::Stopping { node, .. }
            | Self::Suspended { node, .. }
            | Self::SuspensionEnded { node, .. }
            | Self::Fault { node, .. } => Some(node),
            Self::Variable { by, .. } => by,
            Self::Reloaded | Self::Event { .. } => None,
        }
    }

    /// Whether a short log should have it. Composites and decorators mostly repeat what their
    /// leaves have said, so only the root and those with a label count. `version` is that of its
    /// moment.
    pub fn is_notable(&self, version: &Version) -> bool {
        let (Self::Node { node, .. } | Self::Suspended { node, .. }) = *self else { return true };
        let node = version.node(node);
        node.children().len() == 0
            || node.label().is_some()
            || node.parent().is_none()
            || matches!(node.kind(), NodeKind::Call | NodeKind::SlotCall)
    }

    /// One line for people, safe to print. `version` is that of its moment.
    pub fn describe(&self, version: &Version) -> String {
        let head = |&id: &NodeId| words::clip_head(&version.node(id).to_string(), 80);
        words::visible(&match self {
            Self::Reloaded => "the behavior was reloaded".into(),
            Self::Node { node, outcome, noted } => {
                format!("{}: {outcome}{}", head(node), listed(noted))
            }
            Self::Entered { state, from: None, .. } => format!("state {}", head(state)),
            Self::Entered { state, from: Some(from), by, noted } => {
                let taken =
                    by.and_then(|(owner, index)| version.node(owner).transitions().nth(index));
                let clauses =
                    taken.map(|it| words::clauses(&words::transition(it))).unwrap_or_default();
                let line = format!("state {} -> {} {clauses}", head(from), head(state));
                format!("{}{}", line.trim_end(), listed(noted))
            }
            Self::Variable { variable, from, to, by } => {
                let name = version.program().variable(*variable).map_or("?", |it| it.name());
                let by = by.as_ref().map(|node| format!(", by {}", head(node))).unwrap_or_default();
                let [to, from] = words::contrasted(to, from);
                format!("{name} = {to} (was {from}){by}")
            }
            Self::Event { event, fields } => format!("event {}", words::with_values(event, fields)),
            Self::Fault { node, cause } => format!("{}: fault: {cause}", head(node)),
            Self::Stopping { node, by } => {
                let slow = version.node(*node);
                let doing = head(&words::slow_work(slow).id());
                format!("{doing}: stopping ({}), and {} waits", slow.name(), head(by))
            }
            Self::Suspended { node, by } => format!("{}: suspended by {}", head(node), head(by)),
            Self::SuspensionEnded { node, after } => {
                format!("{}: resumes after {}", head(node), words::time(*after))
            }
        })
    }
}

/// " (health = 42, armor = 3)", or nothing.
fn listed(noted: &[(Text, Value)]) -> String {
    if noted.is_empty() {
        return String::new();
    }
    let one = |(name, value): &(Text, Value)| {
        format!("{} = {}", words::clip(name, 60), words::value(value))
    };
    format!(" ({})", noted.iter().map(one).collect::<Vec<_>>().join(", "))
}

pub(super) fn between(last: &Earlier, now: &Moment) -> Vec<Change> {
    let mut changes = Vec::new();
    let mut known = BTreeMap::new();
    match last {
        Earlier::Known(steps, state) => {
            known.extend(state.outcomes(steps));
            outside_ticks(state, now, &mut known, &mut changes);
        }
        Earlier::OtherVersion(_) => changes.push(Change::Reloaded),
        Earlier::Unknown => {}
    }
    let mut log = ChangeList {
        now,
        known,
        changes,
        left: BTreeMap::new(),
        taken: BTreeMap::new(),
        noted: BTreeMap::new(),
        best_scores: BTreeMap::new(),
        running_lines: BTreeMap::new(),
    };
    // What ran before the recording knew of it.
    for &node in &*now.before.running {
        if !log.known.contains_key(&node) {
            log.started(node);
        }
    }
    log.steps(last.steps());
    log.changes
}

/// What the game did to the agent between two ticks.
fn outside_ticks(
    last: &State,
    now: &Moment,
    known: &mut BTreeMap<NodeId, Outcome>,
    changes: &mut Vec<Change>,
) {
    let outcome = Outcome::Halted(Halt::Host);
    let stopped = last.running.iter().rev().filter(|&&node| !now.was_running(node));
    for node in stopped.map(|&node| now.version().node(node)) {
        known.insert(node.id(), outcome);
        if node.kind() != NodeKind::State {
            changes.push(Change::Node { node: node.id(), outcome, noted: Vec::new() });
        }
    }
    for ((variable, from), to) in
        now.program().variables().zip(&*last.values).zip(&*now.before.values)
    {
        if !same(from, to) {
            let variable = variable.id();
            let from = from.clone();
            let to = to.clone();
            changes.push(Change::Variable { variable, from, to, by: None });
        }
    }
}

struct ChangeList<'a> {
    now: &'a Moment,
    known: BTreeMap<NodeId, Outcome>,
    changes: Vec<Change>,
    /// By machine, since one that waits ticks those below it: the state that was left last.
    left: BTreeMap<NodeId, NodeId>,
    taken: BTreeMap<NodeId, Taken>,
    /// What each node's conditions have noted for the decision that it is making.
    noted: BTreeMap<NodeId, Vec<(Text, Value)>>,
    /// For each `pick_best` that is under way.
    best_scores: BTreeMap<NodeId, f64>,
    /// Where `changes` says that a node runs. That line is made before its conditions are asked.
    running_lines: BTreeMap<NodeId, usize>,
}

/// The transition that is being taken.
struct Taken {
    owner: NodeId,
    index: usize,
    noted: Vec<(Text, Value)>,
}

impl ChangeList<'_> {
    fn steps(&mut self, last: &[Step]) {
        let now = self.now;
        let mut values = BTreeMap::new();
        let brief = brief_starts(now.steps());
        let known_faults: HashSet<_> = last.iter().filter_map(fault).collect();
        let known_waits: HashSet<_> = waits_in(last).collect();
        let steps = now.steps();
        for (position, step) in steps.iter().enumerate() {
            match *step {
                Step::Received { .. } => {
                    self.changes.extend(occurrence_at(steps, position).map(arrival))
                }
                Step::Evaluated { node, term, ref value } => self.evaluated(node, term, value),
                Step::Scored { node, score: Some(score), .. } => {
                    let best = self.best_scores.entry(node).or_insert(score);
                    *best = best.max(score);
                }
                Step::Started { node } if !brief.contains(&position) => self.started(node),
                Step::Finished { node, status } => self.finished(node, status),
                Step::Halted { node, why } => self.halted(node, why),
                Step::Noted { node, ref name, ref value } => self.note(node, name, value),
                // A guard that does not take over has decided nothing.
                Step::Watched { node, was, is } if was || !is => _ = self.noted.remove(&node),
                Step::Tried { owner, index, verdict } => {
                    let noted = self.take_noted(owner);
                    if verdict == Verdict::Taken {
                        self.taken.insert(self.machine(owner), Taken { owner, index, noted });
                    }
                }
                Step::Assigned { node, variable, ref value } => {
                    let first = now.value_before(variable);
                    let from = values.insert(variable, value).or(first);
                    if let Some(from) = from.filter(|from| !same(from, value)) {
                        self.changes.push(Change::Variable {
                            variable,
                            from: from.clone(),
                            to: value.clone(),
                            by: Some(node),
                        });
                    }
                }
                Step::Fault { node, cause } if !known_faults.contains(&(node, cause)) => {
                    self.changes.push(Change::Fault { node, cause });
                }
                Step::Stopping { node, by, why }
                    if !known_waits.contains(&Wait { node, by, why }) =>
                {
                    self.changes.push(Change::Stopping { node, by });
                }
                Step::Suspended { node, by } => self.changes.push(Change::Suspended { node, by }),
                Step::SuspensionEnded { node, after } => {
                    self.changes.push(Change::SuspensionEnded { node, after })
                }
                _ => {}
            }
        }
        while let Some(node) = self.running_lines.keys().next().copied() {
            self.complete_running_line(node);
        }
    }

    fn kind(&self, node: NodeId) -> NodeKind {
        self.now.version().node(node).kind()
    }

    fn machine(&self, owner: NodeId) -> NodeId {
        machine_of(self.now.version().node(owner)).id()
    }

    /// Notes a query's answer. A `pick_best` has too many, so only its list is noted.
    fn evaluated(&mut self, node: NodeId, term: TermId, value: &Value) {
        let version = self.now.version();
        if let Some(term) = version.term(term).filter(|it| matches!(it.form, Form::Query(_)))
            && (version.node(node).builtin() != Some(BuiltinId::PickBest)
                || value.ty() == Type::List && !self.noted.contains_key(&node))
        {
            self.note(node, &term.text.as_str().into(), value);
        }
    }

    fn started(&mut self, node: NodeId) {
        if self.kind(node) != NodeKind::State {
            let line = self.changes.len();
            if self.outcome(node, Outcome::Answered(Status::Running), Vec::new()) {
                self.running_lines.insert(node, line);
            }
            return;
        }
        let machine = self.machine(node);
        let taken = self.taken.remove(&machine);
        let by = taken.as_ref().map(|it| (it.owner, it.index));
        let noted = taken.map(|it| it.noted).unwrap_or_default();
        let from = by.and(self.left.get(&machine).copied());
        self.changes.push(Change::Entered { state: node, from, by, noted });
    }

    fn finished(&mut self, node: NodeId, status: Status) {
        let mut noted = match self.kind(node) {
            NodeKind::Machine => self.taken.remove(&node).map(|it| it.noted).unwrap_or_default(),
            _ => self.take_noted(node),
        };
        noted.extend(self.best_scores.remove(&node).map(|best| ("best score".into(), best.into())));
        self.running_lines.remove(&node);
        self.outcome(node, Outcome::Answered(status), noted);
    }

    fn halted(&mut self, node: NodeId, why: Halt) {
        self.complete_running_line(node);
        if self.kind(node) == NodeKind::State {
            self.left.insert(self.machine(node), node);
        } else {
            self.taken.remove(&node);
            self.outcome(node, Outcome::Halted(why), Vec::new());
        }
    }

    /// Adds a line if the outcome is new, and says whether it was.
    fn outcome(&mut self, node: NodeId, outcome: Outcome, noted: Vec<(Text, Value)>) -> bool {
        let is_new = self.known.insert(node, outcome) != Some(outcome);
        if is_new {
            self.changes.push(Change::Node { node, outcome, noted });
        }
        is_new
    }

    fn note(&mut self, node: NodeId, name: &Text, value: &Value) {
        let noted = self.noted.entry(node).or_default();
        let note = (name.clone(), value.clone());
        if noted.len() < MOST_NOTES && !noted.contains(&note) {
            noted.push(note);
        }
    }

    fn take_noted(&mut self, node: NodeId) -> Vec<(Text, Value)> {
        self.noted.remove(&node).unwrap_or_default()
    }

    fn complete_running_line(&mut self, node: NodeId) {
        let values = self.take_noted(node);
        let line = self.running_lines.remove(&node);
        if let Some(Change::Node { noted, .. }) = line.map(|line| &mut self.changes[line]) {
            *noted = values;
        }
    }
}

fn arrival(Occurrence { event, fields }: Occurrence) -> Change {
    Change::Event { event, fields }
}

fn fault(step: &Step) -> Option<(NodeId, FaultCause)> {
    match *step {
        Step::Fault { node, cause } => Some((node, cause)),
        _ => None,
    }
}

/// The positions of the starts that finish within the tick, and so never show as running.
fn brief_starts(steps: &[Step]) -> BTreeSet<usize> {
    let mut open = BTreeMap::new();
    let mut brief = BTreeSet::new();
    for (position, step) in steps.iter().enumerate() {
        match step {
            Step::Started { node } => _ = open.insert(node, position),
            Step::Finished { node, .. } => brief.extend(open.remove(node)),
            _ => {}
        }
    }
    brief
}
