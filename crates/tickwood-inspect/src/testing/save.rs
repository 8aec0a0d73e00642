//! Turns a stretch of a recording into a test.

use std::collections::{BTreeMap, HashSet};
use std::ops::{RangeBounds, RangeInclusive};
use std::sync::Arc;
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use tickwood::document::{Arg, BinaryOp, Expr, Item, Node, Test};
use tickwood::observe::HostCall;
use tickwood::{Library, LoadError, Snapshot, Status, Text, Value};

use super::plan::{MOST_TICKS, USUAL_DT};
use super::run::actions;
use crate::record::{Change, History, Moment, Step, received, same};
use crate::replay::rerun::{Answers, Rerun, is_action};
use crate::script::{Asked, Effect, Reply, Script};
use crate::values::Occurrence;

/// Why a stretch of a recording could not become a test.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// The agent had no turn in those ticks.
    #[error("the agent has no recorded tick in that stretch")]
    Empty,
    /// Before this tick the agent was reloaded, halted or left unwatched.
    #[error(
        "the agent was reloaded, halted or unwatched before tick {0}: choose ticks on one side of that"
    )]
    Interrupted(u64),
    /// Stand-ins do not do what the game did in this tick, or the state before it is not known.
    #[error("tick {0} cannot be repeated without the game")]
    NotReproduced(u64),
    /// The recorded behavior does not compile with the given library.
    #[error(transparent)]
    Behavior(#[from] LoadError),
    /// The stretch has more ticks than a test may take.
    #[error("the stretch has {ticks} ticks, and a test may take at most {MOST_TICKS}")]
    #[non_exhaustive]
    TooLong {
        /// How many it has.
        ticks: usize,
        /// The part from its beginning that would fit.
        fitting: RangeInclusive<u64>,
    },
}

/// A test that gives the behavior what it got in these ticks, and expects what it did. It has been
/// run, and passes. `base` has the nodes that should run for real and not be scripted.
///
/// If a new agent would not do the same, the test begins with the agent's snapshot.
pub fn from_recording(
    history: &History,
    ticks: impl RangeBounds<u64>,
    name: &str,
    base: &Library<Script>,
) -> Result<Test, SaveError> {
    let stretch: Vec<_> = history.moments().filter(|it| ticks.contains(&it.number())).collect();
    let first = *stretch.first().ok_or(SaveError::Empty)?;
    if stretch.len() as u64 > MOST_TICKS {
        let fitting = first.number()..=stretch[MOST_TICKS as usize - 1].number();
        return Err(SaveError::TooLong { ticks: stretch.len(), fitting });
    }
    if let Some(later) = stretch[1..].iter().find(|moment| !moment.follows()) {
        return Err(SaveError::Interrupted(later.number()));
    }
    let (saved, turns) = rerun(history, &stretch, base)?;
    let version = first.version();
    let mut document = version.document().clone();
    document.items.retain(|item| !matches!(item, Item::Test(_)));
    for resumed in [None, Some(&saved)] {
        let mut test = Test::new(name);
        test.steps = StepWriter::steps(&turns, resumed);
        // The test can be far larger than the rest, so it is lent and not copied.
        document.items.push(Item::Test(test));
        let passed = super::run(&document, version.catalog(), base).is_ok_and(|it| it.passed());
        if let Some(Item::Test(test)) = document.items.pop()
            && passed
        {
            return Ok(test);
        }
    }
    Err(SaveError::NotReproduced(first.number()))
}

/// One tick, with what running it again has shown.
struct RerunTick<'a> {
    moment: &'a Moment,
    sent: Vec<Occurrence>,
    asked: Vec<Asked>,
}

/// The agent as the stretch begins, and its ticks.
fn rerun<'a>(
    history: &'a History,
    stretch: &[&'a Moment],
    base: &Library<Script>,
) -> Result<(Snapshot, Vec<RerunTick<'a>>), SaveError> {
    let begins = stretch[0].number();
    let lost = |moment: &Moment| SaveError::NotReproduced(moment.number());
    let mut rerun = Rerun::new(base);
    let mut lead_in = |moment: &Moment| -> Result<(), SaveError> {
        rerun.prepare(moment)?.ok_or(lost(stretch[0]))?;
        rerun.tick(moment).map(drop).ok_or(lost(moment))
    };
    let earlier = history.moments().take_while(|it| it.number() < begins);
    match history.up_to(begins).rfind(|it| it.snapshot().is_some()) {
        Some(whole) => earlier.filter(|it| it.number() >= whole.number()).try_for_each(lead_in)?,
        None => {
            history.lead_in().try_for_each(|moment| lead_in(&moment))?;
            earlier.into_iter().try_for_each(lead_in)?;
        }
    }
    let mut saved = None;
    let mut turns = Vec::new();
    for &moment in stretch {
        let prepared = rerun.prepare(moment)?.ok_or(lost(moment))?;
        if saved.is_none() {
            saved = rerun.stand_in.as_ref().map(|it| it.agent.save());
        }
        let asked = rerun.tick(moment).ok_or(lost(moment))?;
        turns.push(RerunTick { moment, sent: prepared.sent, asked });
    }
    Ok((saved.ok_or(lost(stretch[0]))?, turns))
}

fn step(name: &str, args: impl IntoIterator<Item = Expr>) -> Node {
    args.into_iter().fold(Node::new(name), Node::with_arg)
}

fn assignments(values: impl IntoIterator<Item = (Text, Value)>) -> Node {
    let args = values.into_iter().map(|(name, value)| Arg::named(&*name, Expr::literal(value)));
    args.fold(Node::new("set"), Node::with_arg)
}

fn names<'n>(names: impl IntoIterator<Item = &'n Text>) -> impl Iterator<Item = Expr> {
    names.into_iter().map(|name| Expr::name(&**name))
}

#[derive(Default)]
struct StepWriter {
    steps: Vec<Node>,
    /// Whether the test has the agent's own random numbers, so that draws count.
    draws: bool,
    /// What each leaf goes on answering, and does when it is halted.
    replies: BTreeMap<Text, Reply>,
    when_halted: BTreeMap<Text, Vec<Effect>>,
    pending: Option<AlikeTicks>,
}

/// Ticks that are alike, and not yet written.
struct AlikeTicks {
    count: i64,
    dt: Duration,
    expect: Node,
}

impl StepWriter {
    fn steps(turns: &[RerunTick], resumed: Option<&Snapshot>) -> Vec<Node> {
        let program = turns[0].moment.program();
        let mut writer = Self { draws: resumed.is_some(), ..Self::default() };
        writer.steps.push(step("run", [Expr::name(program.entry())]));
        if let Some(snapshot) = resumed {
            writer.steps.push(step("resume", [Expr::literal(&*STANDARD.encode(snapshot))]));
        }
        let mut values: Arc<[Value]> = program.variables().map(|it| it.initial().clone()).collect();
        for (position, turn) in turns.iter().enumerate() {
            let moment = turn.moment;
            let is_new = position == 0 && resumed.is_none();
            let mut before = Vec::new();
            if position > 0 || is_new {
                let all = program.variables().zip(&*moment.before.values).zip(&*values);
                let changed = all.filter(|((_, is), was)| !same(is, was));
                before.push(assignments(
                    changed.map(|((it, value), _)| (it.name().into(), value.clone())),
                ));
                let received: Vec<_> = received(moment.steps()).collect();
                let sent = if is_new { &received } else { &turn.sent };
                before.push(step("send", sent.iter().map(Occurrence::to_expr)));
                before.retain(|step| !step.args.is_empty());
            }
            writer.answers(turn, &mut before);
            writer.tick(before, moment.dt(), expectations(turn));
            values = moment.after.values.clone();
        }
        writer.flush();
        writer.steps
    }

    fn answers(&mut self, turn: &RerunTick, steps: &mut Vec<Node>) {
        let Answers { replies, when_halted } = Answers::of(turn.moment);
        let scripted: HashSet<&Text> = turn.asked.iter().map(|call| &call.name).collect();
        let conditions = conditions_asked(turn.moment);
        for (name, replies) in replies {
            if scripted.contains(&name) {
                let is_condition = conditions.contains(&name);
                self.answer(name, replies, is_condition, steps);
            }
        }
        for (name, done) in when_halted {
            if *self.when_halted.entry(name.clone()).or_default() != done {
                steps.push(step("when_halted", names([&name])).with_children(effects(&done)));
                self.when_halted.insert(name, done);
            }
        }
    }

    /// Scripts one leaf for one tick, unless it goes on answering as it did.
    fn answer(
        &mut self,
        name: Text,
        mut replies: Vec<Reply>,
        is_condition: bool,
        steps: &mut Vec<Node>,
    ) {
        for reply in &mut replies {
            reply.effects.retain(|effect| self.draws || *effect != Effect::Draw);
        }
        while matches!(&replies[..], [.., a, b] if a == b) {
            replies.pop();
        }
        if matches!(&replies[..], [only] if self.replies.get(&name) == Some(only)) {
            return;
        }
        let answer = |reply: &Reply| match &reply.value {
            Some(value) => Expr::literal(value.clone()),
            None if is_condition => Expr::literal(reply.status == Status::Success),
            None => Expr::name(reply.status.to_string()),
        };
        for (position, alike) in replies.chunk_by(|a, b| a.effects == b.effects).enumerate() {
            let head =
                if position == 0 { step("answer", names([&name])) } else { Node::new("then") };
            let head = alike.iter().map(answer).fold(head, Node::with_arg);
            steps.push(head.with_children(effects(&alike[0].effects)));
        }
        self.replies.extend(replies.pop().map(|last| (name, last)));
    }

    fn tick(&mut self, before: Vec<Node>, dt: Duration, expect: Node) {
        if let Some(pending) = &mut self.pending
            && before.is_empty()
            && pending.dt == dt
            && pending.expect == expect
        {
            pending.count += 1;
            return;
        }
        self.flush();
        self.steps.extend(before);
        self.pending = Some(AlikeTicks { count: 1, dt, expect });
    }

    fn flush(&mut self) {
        let Some(AlikeTicks { count, dt, expect }) = self.pending.take() else { return };
        let mut tick = step("tick", (count > 1).then(|| Expr::literal(count)));
        tick.args.extend((dt != USUAL_DT).then(|| Arg::named("dt", Expr::literal(dt))));
        self.steps.extend([tick, expect]);
    }
}

fn conditions_asked(moment: &Moment) -> HashSet<&Text> {
    let names = moment.steps().iter().filter_map(|step| match step {
        Step::Called { name, how: HostCall::Check, .. } => Some(name),
        _ => None,
    });
    names.collect()
}

fn effects(effects: &[Effect]) -> impl Iterator<Item = Node> {
    effects.iter().map(|effect| match effect {
        Effect::Set(name, value) => assignments([(name.clone(), value.clone())]),
        Effect::Emit(occurrence) => step("emit", [occurrence.to_expr()]),
        Effect::Draw => Node::new("draw"),
    })
}

/// The root's answer, the actions, their halts, the states, and what the tree itself assigned.
fn expectations(RerunTick { moment, asked, .. }: &RerunTick) -> Node {
    let program = moment.program();
    let about = |form: &str, name: &str| Expr::call(form, [Expr::name(name).into()]);
    let called = actions(moment, asked);
    let mut all = vec![Expr::call("actions", names(&called).map(Arg::from))];
    let result = moment.status().to_string();
    all.extend(program.variable_named(&result).is_none().then(|| Expr::name(result)));
    all.extend(moment.states().map(|state| about("in_state", state.name())));
    all.extend(moment.steps().iter().filter_map(|step| match *step {
        Step::Halted { node, .. } | Step::Suspended { node, .. } if is_action(moment, node) => {
            Some(about("halted", program.node(node)?.name()))
        }
        _ => None,
    }));
    // A loop assigns the same variables for each item.
    let mut listed = HashSet::new();
    let assigned = moment.changes().iter().filter_map(|change| match *change {
        Change::Variable { variable, by: Some(node), .. }
            if !is_action(moment, node) && listed.insert(variable) =>
        {
            let variable = program.variable(variable).filter(|it| !it.is_local())?;
            let value = moment.value(variable.id()).filter(|&it| *it == it.clone())?;
            Some(Expr::binary(
                BinaryOp::Equal,
                Expr::name(variable.name()),
                Expr::literal(value.clone()),
            ))
        }
        _ => None,
    });
    all.extend(assigned);
    all.dedup();
    step("expect", all)
}
