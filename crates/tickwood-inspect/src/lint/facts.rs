//! What can be told of a branch without running it, worked out from its children's facts.
//!
//! The three `may_` facts err toward true, and the rest toward nothing, so doubt raises no alarm.

use tickwood::catalog::{BuiltinId, NodeKind};
use tickwood::document::{BinaryOp, Expr, ExprKind, Target};

use super::entry::Entry;
use super::model::{Id, Model};
use crate::vocabulary::CURVE;

/// The most entry conditions kept for a branch.
const MOST_GATES: usize = 4;
/// Nobody notices a branch that holds on for this many nanoseconds or fewer.
const BRIEF: f64 = 0.5e9;

#[derive(Clone, Default)]
pub(super) struct Facts {
    pub may_succeed: bool,
    pub may_fail: bool,
    pub may_run: bool,
    /// It is made of conditions alone.
    pub is_question: bool,
    /// It holds a condition or a clock, and so has its own way to end.
    pub asks: bool,
    /// An action in it.
    pub action: Option<Id>,
    /// A node in it that is known to be able to answer Running.
    pub running: Option<Id>,
    /// A node in it that may keep running for long.
    pub long: Option<Id>,
    /// A step that takes time, and takes it again each time the branch starts.
    pub step: Option<Id>,
    /// The node that keeps it running for good, unless an action fails.
    pub endless: Option<Id>,
    /// An `ensure` among its steps whose body takes time.
    pub ensure: Option<Id>,
    /// A `commit` or a `wind_down` in it, for which an interrupter waits.
    pub slow: Option<Id>,
    /// A `wind_down` in it with no `commit` around that.
    pub wind_down: Option<Id>,
    /// The conditions asked before anything else happens in it.
    pub gates: Vec<Gate>,
}

/// A condition that decides whether a branch starts.
#[derive(Clone, Copy)]
pub(super) struct Gate {
    pub id: Id,
    /// The answer that lets the branch start, if one is sure to be needed.
    pub needs: Option<bool>,
    /// It is asked again on every tick that the branch runs.
    pub is_kept: bool,
    /// A `cooldown` or `limit` stands before it.
    pub is_throttled: bool,
}

impl Gate {
    fn new(id: Id) -> Self {
        Self { id, needs: Some(true), is_kept: false, is_throttled: false }
    }
}

impl Facts {
    pub fn unknown() -> Self {
        Self { may_succeed: true, may_fail: true, may_run: true, ..Self::default() }
    }

    pub fn may_finish(&self) -> bool {
        self.may_succeed || self.may_fail
    }

    /// Adds what holds for a parent if it holds for any child.
    fn include(&mut self, child: &Self) {
        self.may_run |= child.may_run;
        self.asks |= child.asks;
        self.is_question &= child.is_question;
        self.action = self.action.or(child.action);
        self.running = self.running.or(child.running);
        self.long = self.long.or(child.long);
    }

    fn add_gates(&mut self, gates: impl IntoIterator<Item = Gate>) {
        self.gates.extend(gates.into_iter().take(MOST_GATES - self.gates.len()));
    }
}

pub(super) fn of(model: &Model, id: Id) -> Facts {
    let entry = &model[id];
    let mut facts = of_running(model, id);
    let lasting = entry.roles().into_iter().filter(|(_, role)| !role.runs_once());
    let inner: Vec<_> = lasting.map(|(child, _)| child).chain(entry.callees()).collect();
    let is_slow = entry.builtin.is_some_and(BuiltinId::is_slow);
    facts.slow = is_slow.then_some(id).or(inner.iter().find_map(|&it| model[it].facts.slow));
    facts.wind_down = match entry.builtin {
        Some(BuiltinId::Commit) => None,
        Some(BuiltinId::WindDown) => Some(id),
        _ => inner.iter().find_map(|&it| model[it].facts.wind_down),
    };
    facts
}

/// All but what it does when it is asked to stop.
fn of_running(model: &Model, id: Id) -> Facts {
    let entry = &model[id];
    let children: Vec<&Facts> = entry.below.iter().map(|&child| &model[child].facts).collect();
    if entry.node.machine.is_some() {
        return machine(id, entry, &children);
    }
    match (entry.kind(), entry.builtin, &children[..]) {
        (Some(NodeKind::Call), ..) => match entry.callee {
            Some(root) => model[root].facts.clone(),
            None => Facts::unknown(),
        },
        (Some(NodeKind::Condition | NodeKind::Action | NodeKind::InstantAction), ..) => {
            leaf(model, id)
        }
        (Some(NodeKind::SlotCall), ..) => slot_call(model, entry),
        (_, _, []) => Facts::unknown(),
        _ if entry.is_sequence() => sequence(&children, entry.is_reactive()),
        _ if entry.is_selector() => selector(&children),
        (_, Some(BuiltinId::Sensor | BuiltinId::OnEvent), [_runs_once, body]) => {
            Facts { gates: Vec::new(), is_question: false, ..(*body).clone() }
        }
        (_, Some(BuiltinId::Suspend), [_meanwhile, body]) => {
            Facts { gates: Vec::new(), is_question: false, may_run: true, ..(*body).clone() }
        }
        (_, Some(BuiltinId::WindDown), [body, _outro]) => {
            Facts { is_question: false, ..(*body).clone() }
        }
        (_, Some(BuiltinId::Ensure), [body, _cleanup]) => {
            Facts { ensure: body.running.and(Some(id)), is_question: false, ..(*body).clone() }
        }
        (Some(NodeKind::Decorator), Some(builtin), [child]) => decorator(id, entry, builtin, child),
        _ => other_parent(entry, &children),
    }
}

/// It fails while its variable is `none`, and the game may add trees.
fn slot_call(model: &Model, entry: &Entry) -> Facts {
    let mut facts = Facts { asks: true, ..Facts::unknown() };
    for &choice in &entry.choices {
        facts.include(&model[choice].facts);
        facts.step = facts.step.or(model[choice].facts.step);
    }
    facts
}

fn leaf(model: &Model, id: Id) -> Facts {
    let entry = &model[id];
    let number = |expr| model.values.number(entry.tree, expr);
    let here = Some(id);
    let succeeds = Facts { may_succeed: true, ..Facts::default() };
    let lasts = Facts { may_run: true, running: here, long: here, ..succeeds.clone() };
    match (entry.builtin, entry.kind()) {
        (Some(BuiltinId::Succeed), _) => succeeds,
        (Some(BuiltinId::Fail), _) => Facts { may_fail: true, ..Facts::default() },
        (Some(BuiltinId::Hold), _) => Facts { may_succeed: false, endless: here, ..lasts },
        (Some(BuiltinId::Wait), _) => match entry.argument("max").map_or(entry.amount, number) {
            Some(..=0.0) => succeeds,
            Some(..=BRIEF) => Facts { step: here, long: None, ..lasts },
            _ => Facts { step: here, ..lasts },
        },
        // Once its predicate holds it succeeds at once, so starting it again costs nothing.
        (Some(BuiltinId::WaitUntil), _) => lasts,
        (Some(BuiltinId::WaitFor), _) => Facts { step: here, ..lasts },
        (Some(BuiltinId::Set | BuiltinId::Emit), _) => {
            let may_fail = entry.node.args.iter().any(|arg| may_fault(&arg.value));
            Facts { action: here, may_fail, ..succeeds }
        }
        (Some(BuiltinId::PickBest), _) => {
            Facts { action: here, may_fail: true, asks: true, ..succeeds }
        }
        (_, Some(NodeKind::Condition)) => {
            let is_always = |answer| entry.is(BuiltinId::Check) && entry.is_always(answer);
            Facts {
                may_succeed: !is_always(false),
                may_fail: !is_always(true),
                is_question: true,
                asks: true,
                gates: vec![Gate::new(id)],
                ..Facts::default()
            }
        }
        (_, Some(NodeKind::InstantAction)) => Facts { action: here, may_fail: true, ..succeeds },
        _ => Facts { action: here, step: here, may_fail: true, ..lasts },
    }
}

fn may_fault(expr: &Expr) -> bool {
    expr.walk().any(|term| match &term.kind {
        ExprKind::Binary(op, ..) => matches!(op, BinaryOp::Divide | BinaryOp::Remainder),
        ExprKind::Index(..) => true,
        ExprKind::Call(name, _) => name == CURVE,
        _ => false,
    })
}

fn sequence(children: &[&Facts], is_reactive: bool) -> Facts {
    let mut facts = Facts { is_question: true, may_succeed: true, ..Facts::default() };
    for child in children {
        if facts.is_question {
            // A child that runs is resumed, and asks again only what it asks itself.
            let is_kept = |gate: &Gate| if child.may_run { gate.is_kept } else { is_reactive };
            facts.add_gates(child.gates.iter().map(|it| Gate { is_kept: is_kept(it), ..*it }));
        }
        if !(is_reactive && facts.asks) {
            facts.endless = facts.endless.or(child.endless);
        }
        facts.include(child);
        facts.step = facts.step.or(child.step);
        facts.ensure = facts.ensure.or(child.ensure);
        facts.may_fail |= child.may_fail;
        if !child.may_succeed {
            facts.may_succeed = false;
            break;
        }
    }
    facts
}

fn selector(children: &[&Facts]) -> Facts {
    let mut facts = Facts { is_question: true, may_fail: true, ..Facts::default() };
    // After a first child that may be skipped, the work is not done again for certain.
    facts.step = children[0].step.filter(|_| !children[0].asks);
    let is_gated = children.iter().all(|child| !child.gates.is_empty());
    for child in children {
        if is_gated {
            facts.add_gates(child.gates.iter().map(|gate| Gate { needs: None, ..*gate }));
        }
        facts.include(child);
        facts.may_succeed |= child.may_succeed;
        if !child.may_fail {
            facts.may_fail = false;
            break;
        }
    }
    facts
}

/// A parallel or weighted composite, a host's node, or a built-in with the wrong children.
fn other_parent(entry: &Entry, children: &[&Facts]) -> Facts {
    let mut facts = Facts::unknown();
    for child in children {
        facts.include(child);
    }
    let Some(builtin) = entry.builtin else { return facts };
    facts.may_run = children.iter().any(|child| child.may_run);
    if builtin.is_parallel() {
        facts.may_succeed = children.iter().any(|child| child.may_succeed);
        facts.may_fail = children.iter().any(|child| child.may_fail);
    }
    match builtin {
        BuiltinId::Parallel => {
            facts.step = children.iter().find_map(|child| child.step);
            if entry.first_argument().is_none() {
                facts.may_succeed = children.iter().all(|child| child.may_succeed);
            }
        }
        BuiltinId::Race if children.iter().any(|child| !child.may_run) => facts.running = None,
        _ => {}
    }
    facts
}

fn decorator(id: Id, entry: &Entry, builtin: BuiltinId, child: &Facts) -> Facts {
    let mut facts = child.clone();
    facts.is_question &=
        matches!(builtin, BuiltinId::Invert | BuiltinId::Guard | BuiltinId::Weight);
    match builtin {
        BuiltinId::Invert => {
            facts.may_succeed = child.may_fail;
            facts.may_fail = child.may_succeed;
            let flips = child.is_question && child.gates.len() == 1;
            for gate in &mut facts.gates {
                gate.needs = gate.needs.filter(|_| flips).map(|answer| !answer);
            }
        }
        BuiltinId::ForceSuccess => {
            facts.may_succeed = child.may_finish();
            facts.may_fail = false;
            facts.step = child.step.filter(|_| !child.asks);
            facts.gates.clear();
        }
        BuiltinId::ForceFailure => {
            facts.may_succeed = false;
            facts.may_fail = child.may_finish();
        }
        BuiltinId::Repeat | BuiltinId::Retry => repeater(id, entry, &mut facts),
        BuiltinId::Cooldown | BuiltinId::Limit => {
            facts.may_fail = true;
            facts.asks = true;
            for gate in &mut facts.gates {
                gate.is_throttled = true;
            }
        }
        BuiltinId::Timeout => {
            facts.may_fail |= child.may_run;
            facts.asks = true;
            facts.endless = None;
            let is_brief = entry.amount.is_some_and(|time| time <= BRIEF);
            facts.long = child.long.filter(|_| !is_brief);
        }
        BuiltinId::Guard => {
            let is_kept = entry.abort().is_some_and(|abort| abort.own);
            facts.may_fail = true;
            facts.asks = true;
            facts.gates = vec![Gate { is_kept, ..Gate::new(id) }];
            facts.add_gates(child.gates.iter().copied());
            facts.endless = child.endless.filter(|_| !is_kept);
        }
        // With an empty list it succeeds at once, and nothing of its child happens.
        BuiltinId::ForEach => {
            let list_faults = entry.argument("list").is_some_and(may_fault);
            facts.may_succeed = true;
            facts.may_fail = list_faults || child.may_fail && !passes_over_failure(entry);
            facts.endless = None;
            facts.gates.clear();
        }
        // Nothing is meant to interrupt it, and a reactive composite does not go back from it.
        BuiltinId::Commit => {
            facts.long = None;
            facts.step = None;
            facts.endless = None;
        }
        BuiltinId::Weight => {}
        _ => return Facts::unknown(),
    }
    facts
}

fn passes_over_failure(entry: &Entry) -> bool {
    entry.argument("on_failure").and_then(Expr::as_name) == Some("continue")
}

/// Turns the facts of a child into those of the `repeat` or `retry` around it.
fn repeater(id: Id, entry: &Entry, facts: &mut Facts) {
    let is_forever = entry.first_argument().is_none() || entry.amount.is_some_and(|it| it < 0.0);
    let is_retry = entry.is(BuiltinId::Retry);
    facts.may_run = true;
    if entry.amount != Some(1.0) && (facts.may_fail || !is_retry) {
        facts.running = facts.running.or(Some(id));
    }
    if is_forever {
        facts.long = facts.long.or(Some(id));
    }
    if is_retry {
        facts.may_fail = !is_forever;
        facts.gates.clear();
        return;
    }
    if passes_over_failure(entry) {
        facts.may_fail = false;
        facts.asks = false;
        facts.gates.clear();
    }
    facts.may_succeed = !is_forever;
    if is_forever {
        facts.endless = (!facts.may_fail || !facts.asks).then_some(id);
    }
}

fn machine(id: Id, entry: &Entry, nodes: &[&Facts]) -> Facts {
    let transitions = entry.transitions();
    let leads_to = |target: Target| transitions.iter().any(|(_, it)| it.to == target);
    let mut facts = Facts {
        may_succeed: leads_to(Target::Success),
        may_fail: leads_to(Target::Failure),
        may_run: true,
        running: Some(id),
        long: Some(id),
        ..Facts::default()
    };
    for node in nodes {
        facts.include(node);
    }
    facts.asks = facts.may_fail;
    facts.endless = (!facts.may_finish()).then_some(id);
    facts
}
