//! Reads a test's steps, and checks them against the tree that they run.

use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use tickwood::document::{Arg, Expr, ExprKind, Item, Node, Test};
use tickwood::program::Program;
use tickwood::{Agent, Document, FullType, LoadError, Span, Text, Value};

use super::expect::Expectation;
use super::suite::{Compiled, Suite};
use crate::script::{Effect, Reply, Script};
use crate::values::{self, Occurrence, ValueError};
use crate::words::quoted;

pub(super) const USUAL_DT: Duration = Duration::from_millis(100);
pub(super) const MOST_TICKS: u64 = 100_000;
const STEPS: [&str; 11] = [
    "run",
    "seed",
    "resume",
    "set",
    "send",
    "answer",
    "then",
    "when_halted",
    "tick",
    "advance",
    "expect",
];

pub(super) type Checked<T> = Result<T, LoadError>;

pub(super) enum Step {
    Set(Vec<(Text, Value)>),
    Send(Vec<Occurrence>),
    Answer { name: Text, args: Vec<Option<Value>>, replies: Vec<Reply> },
    WhenHalted(Text, Vec<Effect>),
    Tick { count: u64, dt: Duration, last_dt: Duration },
    Expect(Expectation),
}

pub(super) fn tests(document: &Document) -> impl Iterator<Item = &Test> {
    document
        .items
        .iter()
        .filter_map(|item| if let Item::Test(test) = item { Some(test) } else { None })
}

/// A test's opening steps, which say how its agent begins, and the rest.
pub(super) fn split_opening(test: &Test) -> (&[Node], &[Node]) {
    let is_opening = |step: &&Node| matches!(&*step.name, "run" | "seed" | "resume");
    test.steps.split_at(test.steps.iter().take_while(is_opening).count())
}

/// Reads the steps of one test.
pub(super) struct StepReader<'a> {
    pub suite: &'a Suite<'a>,
    pub compiled: &'a Compiled,
}

pub(super) fn only_argument(step: &Node) -> Option<&Expr> {
    if let [Arg { name: None, value, .. }] = &step.args[..] { Some(value) } else { None }
}

/// A name, with or without arguments.
pub(super) fn call(expr: &Expr) -> Option<(&str, &[Arg])> {
    match &expr.kind {
        ExprKind::Name(name) => Some((name, &[])),
        ExprKind::Call(name, args) => Some((name, args)),
        _ => None,
    }
}

impl StepReader<'_> {
    pub fn program(&self) -> &Program {
        self.compiled.behavior.program()
    }

    /// Hands each of `steps` to `take` as soon as it is read. A read step is far larger than a
    /// written one, so a long test is never held whole.
    pub fn read(
        &self,
        test: &Test,
        steps: &[Node],
        mut take: impl FnMut(Span, Step),
    ) -> Checked<()> {
        let mut ticks = 0u64;
        let mut expects = false;
        let mut read = Vec::new();
        for with_thens in steps.chunk_by(|_, next| next.name == "then") {
            for step in with_thens {
                self.step(step, ticks > 0, &mut read)?;
            }
            for (span, step) in read.drain(..) {
                match step {
                    Step::Tick { count, .. } => ticks = ticks.saturating_add(count),
                    Step::Expect(_) => expects = true,
                    _ => {}
                }
                if ticks > MOST_TICKS {
                    let message = format!("the test is past the limit of {MOST_TICKS} ticks");
                    let help = "take longer ticks: `advance(1h, dt = 10s)`";
                    return Err(self.suite.error(span, message, help));
                }
                take(span, step);
            }
        }
        if !expects {
            let help = "end it with a step such as `expect(running)`";
            return Err(self.suite.error(test.span, "this test expects nothing", help));
        }
        Ok(())
    }

    pub fn misused(&self, step: &Node, example: &str) -> LoadError {
        self.suite.error(
            step.span,
            format!("{} cannot take these arguments", quoted(&step.name)),
            format!("write it like `{example}`"),
        )
    }

    /// A literal, a member, or an expression of those and the constants.
    pub fn value(&self, expr: &Expr, ty: &FullType) -> Checked<Value> {
        values::evaluate(expr, ty, self.program()).map_err(|error| self.bad_value(error))
    }

    pub fn occurrence(&self, expr: &Expr) -> Checked<Occurrence> {
        match expr.as_name().filter(|name| self.compiled.events.contains(*name)) {
            Some(event) => Ok(Occurrence { event: event.into(), fields: Vec::new() }),
            None => values::occurrence(expr, self.program()).map_err(|error| self.bad_value(error)),
        }
    }

    fn bad_value(&self, ValueError { span, message, help }: ValueError) -> LoadError {
        self.suite.error(span, message, help)
    }

    /// The value of a count or a time.
    fn setting(&self, expr: &Expr) -> Option<Value> {
        let worked_out = |ty: &str| self.value(expr, &FullType::named(ty)).ok();
        expr.as_literal().or_else(|| worked_out("int")).or_else(|| worked_out("duration"))
    }

    /// The agent as the opening steps make it.
    pub fn agent(&self, opening: &[Node]) -> Checked<Agent<Script>> {
        let behavior = &self.compiled.behavior;
        let mut agent = behavior.spawn(0);
        for step in opening {
            self.childless(step)?;
            agent = match (&*step.name, only_argument(step).and_then(Expr::as_literal)) {
                ("run", _) => continue,
                ("seed", Some(Value::Int(seed))) => behavior.spawn(seed as u64),
                ("seed", _) => return Err(self.misused(step, "seed(7)")),
                (_, Some(Value::Text(text))) => {
                    let restored =
                        behavior.restore_loosely(&STANDARD.decode(&*text).unwrap_or_default());
                    let help = "save the test from its recording again";
                    restored
                        .map_err(|error| self.suite.error(step.span, error.to_string(), help))?
                        .0
                }
                _ => return Err(self.misused(step, "resume(\"a snapshot in base64\")")),
            };
        }
        Ok(agent)
    }

    pub fn childless(&self, step: &Node) -> Checked<()> {
        match step.children.first() {
            Some(child) => Err(self.suite.error(
                child.span,
                format!("{} takes no block", quoted(&step.name)),
                "write the steps one below the other",
            )),
            None => Ok(()),
        }
    }

    fn step(&self, step: &Node, ticked: bool, steps: &mut Vec<(Span, Step)>) -> Checked<()> {
        let read = match &*step.name {
            "answer" => self.answer(step)?,
            "then" => return self.then(step, steps.last_mut().map(|(_, step)| step)),
            "when_halted" => self.when_halted(step)?,
            name if !STEPS.contains(&name) => {
                return Err(self.suite.unknown(step.span, "step", name, STEPS.into_iter()));
            }
            _ if !step.children.is_empty() => return self.childless(step),
            "set" => Step::Set(self.assignments(step, &[])?),
            "send" => Step::Send(self.events(step)?),
            "tick" | "advance" => self.tick(step)?,
            "expect" if step.args.is_empty() => {
                return Err(self.misused(step, "expect(running, ran(Flee))"));
            }
            "expect" => {
                for arg in &step.args {
                    steps.push((arg.value.span, Step::Expect(self.expectation(arg, ticked)?)));
                }
                return Ok(());
            }
            name => {
                return Err(self.suite.error(
                    step.span,
                    format!("`{name}` comes too late"),
                    "move it to the top of the test",
                ));
            }
        };
        steps.push((step.span, read));
        Ok(())
    }

    /// `outs` are the parameters that can be named besides the variables.
    pub fn assignments(
        &self,
        step: &Node,
        outs: &[(&str, FullType)],
    ) -> Checked<Vec<(Text, Value)>> {
        let one = |arg: &Arg| {
            let name = arg.name.as_deref().ok_or_else(|| self.misused(step, "set(health = 20)"))?;
            let out = outs.iter().find(|(out, _)| *out == name).map(|(_, ty)| ty);
            let ty = out.or_else(|| Some(self.program().variable_named(name)?.full_type()));
            let ty = ty.ok_or_else(|| self.not_a_variable(arg.span, name, outs))?;
            Ok((name.into(), self.value(&arg.value, ty)?))
        };
        step.args.iter().map(one).collect()
    }

    fn not_a_variable(&self, span: Span, name: &str, outs: &[(&str, FullType)]) -> LoadError {
        if self.program().constants().any(|(constant, _)| constant == name) {
            let message = format!("{} is a constant, and cannot be set", quoted(name));
            return self.suite.error(span, message, "put the test in a file that overrides it");
        }
        let variables = self.program().variables().map(|it| it.name());
        self.suite.unknown(
            span,
            "variable",
            name,
            outs.iter().map(|(out, _)| *out).chain(variables),
        )
    }

    pub fn events(&self, step: &Node) -> Checked<Vec<Occurrence>> {
        if step.args.is_empty() || step.args.iter().any(|arg| arg.name.is_some()) {
            let example = format!("{}(stomped, damaged(amount = 5))", step.name);
            return Err(self.misused(step, &example));
        }
        step.args.iter().map(|arg| self.occurrence(&arg.value)).collect()
    }

    fn tick(&self, step: &Node) -> Checked<Step> {
        let is_tick = step.name == "tick";
        let misused = || {
            self.misused(
                step,
                if is_tick { "tick(3, dt = 100ms)" } else { "advance(2s, dt = 100ms)" },
            )
        };
        let mut amount = None;
        let mut dt = USUAL_DT.as_nanos() as u64;
        for arg in &step.args {
            match (arg.name.as_deref(), self.setting(&arg.value), amount) {
                (Some("dt"), Some(Value::Duration(it @ 0..)), _) => dt = it as u64,
                (None, Some(Value::Int(it @ 1..)), None) if is_tick => amount = Some(it as u64),
                (None, Some(Value::Duration(it @ 1..)), None) if !is_tick => {
                    amount = Some(it as u64)
                }
                _ => return Err(misused()),
            }
        }
        let (count, last) = match amount {
            _ if is_tick => (amount.unwrap_or(1), dt),
            Some(time) if dt > 0 => (time.div_ceil(dt), (time - 1) % dt + 1),
            _ => return Err(misused()),
        };
        Ok(Step::Tick { count, dt: Duration::from_nanos(dt), last_dt: Duration::from_nanos(last) })
    }
}
