//! Follows each node's status, to draw the tree and to say what changed.

use std::collections::HashSet;
use std::sync::Arc;

use tickwood::catalog::NodeKind;
use tickwood::observe::{Observer, Trace};
use tickwood::program::{NodeId, NodeInfo, Program, Role};
use tickwood::{AgentRef, Halt, Status, syntax};
use tickwood_inspect::colors::Family;
use tickwood_inspect::draw::{Outline, Row};

use crate::terminal::{CYAN, DIM, Paint, safe};

#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Answered(Status),
    Halted(Halt),
}

const RUNNING: Outcome = Outcome::Answered(Status::Running);

#[derive(Clone, Copy, Default)]
struct Mark {
    outcome: Option<Outcome>,
    /// The outcome that the log last showed.
    logged: Option<Outcome>,
    /// When it last had an outcome, counted in ticks.
    seen: u64,
    /// When it last started, counted in starts.
    started: u64,
}

pub struct Board {
    program: Arc<Program>,
    /// Its rows are the program's nodes, in order.
    outline: Outline,
    marks: Vec<Mark>,
    starts: u64,
    ticks: u64,
    /// This tick's outcomes, in order.
    news: Vec<(NodeId, Outcome)>,
}

impl Board {
    /// A board that knows what `agent` is running, as after a reload.
    pub fn new(program: &Arc<Program>, agent: AgentRef) -> Self {
        let mut outline = Outline::new();
        for node in program.nodes() {
            let row = Row::new(Family::of_node(node), title(node));
            outline.push(node.parent().map(|parent| parent.id().index()), row);
        }
        let mut marks = vec![Mark::default(); program.nodes().len()];
        for node in agent.running() {
            marks[node.id().index()] =
                Mark { outcome: Some(RUNNING), logged: Some(RUNNING), ..Mark::default() };
        }
        Self { program: program.clone(), outline, marks, starts: 0, ticks: 0, news: Vec::new() }
    }

    /// The tree, with what each node answered in its parent's latest run. `folded` leaves out what
    /// is inside the states that a machine is not in.
    pub fn draw(&self, paint: Paint, folded: bool) -> String {
        let mut current = vec![true; self.marks.len()];
        for node in self.program.nodes() {
            let index = node.id().index();
            current[index] = node.parent().map(|parent| parent.id().index()).is_none_or(|parent| {
                current[parent] && self.marks[index].started >= self.marks[parent].started
            });
        }
        let status = |row: usize| match self.marks[row].outcome {
            Some(Outcome::Answered(status)) if current[row] => Some(status),
            _ => None,
        };
        let text = self.outline.text_with(status, |color, text| paint.colored(color, text));
        let mut closed: Option<NodeInfo> = None;
        let shown = text.split_inclusive('\n').zip(self.program.nodes()).filter(|&(_, node)| {
            let hidden = closed.is_some_and(|state| state.contains(node.id()));
            let left = node.kind() == NodeKind::State && status(node.id().index()).is_none();
            if folded && left && !hidden {
                closed = Some(node);
            }
            !hidden
        });
        shown.map(|(line, _)| line).collect()
    }

    /// A line for each node worth naming whose status is new: another than last time, or after a gap.
    pub fn changes(&mut self, paint: Paint) -> Vec<String> {
        let mut lines = Vec::new();
        for (id, outcome) in self.news.drain(..) {
            let mark = &mut self.marks[id.index()];
            let paused = std::mem::replace(&mut mark.seen, self.ticks) + 1 < self.ticks;
            let changed = mark.logged.replace(outcome) != Some(outcome) || paused;
            if let Some(node) = self.program.node(id).filter(|_| changed) {
                lines.extend(describe(node, outcome, paint));
            }
        }
        lines
    }

    fn note(&mut self, node: NodeId, outcome: Outcome) {
        self.marks[node.index()].outcome = Some(outcome);
        self.news.push((node, outcome));
    }
}

impl Observer for Board {
    fn observe(&mut self, trace: &Trace) {
        match *trace {
            Trace::Started { node } => {
                self.starts += 1;
                self.marks[node.index()].started = self.starts;
                self.note(node, RUNNING);
            }
            Trace::Finished { node, status } => self.note(node, Outcome::Answered(status)),
            Trace::Halted { node, why } => self.note(node, Outcome::Halted(why)),
            _ => {}
        }
    }

    /// A node that finished in the tick it started was never seen running.
    fn end(&mut self, _: AgentRef, _: Status) {
        self.ticks += 1;
        let mut finishes = HashSet::new();
        self.news.reverse();
        self.news.retain(|&(node, outcome)| match outcome {
            RUNNING => !finishes.remove(&node),
            Outcome::Answered(_) => {
                finishes.insert(node);
                true
            }
            Outcome::Halted(_) => true,
        });
        self.news.reverse();
    }
}

fn title(node: NodeInfo) -> String {
    match (node.kind(), node.role()) {
        (NodeKind::State, _) => format!("state {}", syntax::name(node.name())),
        (_, Role::Enter) => format!("enter: {node}"),
        (_, Role::Exit) => format!("exit: {node}"),
        (_, Role::Block) => format!("on the way: {node}"),
        _ => node.to_string(),
    }
}

/// Leaves, states, labeled nodes and the root tell the story; other nodes would only echo them.
fn describe(node: NodeInfo, outcome: Outcome, paint: Paint) -> Option<String> {
    let title = safe(&title(node)).into_owned();
    if node.kind() == NodeKind::State {
        return (outcome == RUNNING).then(|| paint.styled(CYAN.bold(), format_args!("→ {title}")));
    }
    let root_finished = node.parent().is_none() && outcome != RUNNING;
    let told = node.children().len() == 0 || node.label().is_some() || root_finished;
    told.then(|| match outcome {
        Outcome::Answered(status) => {
            let icon = match status {
                Status::Success => '✓',
                Status::Failure => '✗',
                Status::Running => '▶',
            };
            paint.status(status, format_args!("{icon} {title}  {status}"))
        }
        Outcome::Halted(why) => paint.styled(DIM, format_args!("■ {title}  halted: {why}")),
    })
}
