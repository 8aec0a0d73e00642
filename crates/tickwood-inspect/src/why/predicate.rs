//! The part of a predicate that gave it its value.

use std::ops::Range;

use tickwood::program::{NodeId, NodeInfo, TermForm, TermId, VariableId};
use tickwood::{Value, limits};

use super::query::TickQuery;
use super::{Cause, Input, Reason};
use crate::record::{Form, Step, Term};
use crate::words::{self, quoted};

/// More would not fit a sentence.
const MOST_INPUTS: usize = 16;

/// What a predicate came to, a sentence that says why, and the inputs that decided it.
pub(super) struct Clause {
    pub holds: bool,
    pub text: String,
    pub inputs: Vec<Input>,
}

/// One evaluation of a term, with those of its operands that were evaluated, in order.
struct Evaluation<'a> {
    id: TermId,
    term: &'a Term,
    value: &'a Value,
    operands: Vec<Self>,
    /// What it noted, if it is a condition.
    noted: &'a [Step],
}

impl Evaluation<'_> {
    fn holds(&self) -> bool {
        *self.value == Value::Bool(true)
    }

    /// Adds itself if it is an input, and then all that it read.
    fn inputs(&self, inputs: &mut Vec<Input>) {
        add_new(inputs, input(self.term, self.value));
        self.reads(inputs);
    }

    fn reads(&self, inputs: &mut Vec<Input>) {
        for operand in &self.operands {
            operand.inputs(inputs);
        }
        for step in self.noted.iter().take(MOST_INPUTS) {
            add_new(inputs, note(step));
        }
    }
}

fn add_new(inputs: &mut Vec<Input>, input: Option<Input>) {
    inputs.extend(input.filter(|input| !inputs.contains(input)));
}

fn note(step: &Step) -> Option<Input> {
    match step {
        Step::Noted { name, value, .. } => Some(Input::Noted(words::clip(name, 60), value.clone())),
        _ => None,
    }
}

fn input(term: &Term, value: &Value) -> Option<Input> {
    let text = term.text.clone();
    let holds = *value == Value::Bool(true);
    Some(match term.form {
        Form::Variable(id) => Input::Variable(VariableId::new(id as usize), value.clone()),
        Form::Condition => Input::Condition(text, holds),
        Form::Received => Input::Event(text, holds),
        Form::Random => Input::Random(text, value.clone()),
        Form::Query(_) => Input::Query(text, value.clone()),
        Form::NamedConstant => Input::Constant(text, value.clone()),
        Form::Field => Input::Field(text, value.clone()),
        Form::Derived => Input::Derived(text, value.clone()),
        _ => return None,
    })
}

impl<'a> TickQuery<'a> {
    /// Says what the predicate of `node` came to, the last time that it was evaluated in `range`.
    pub fn predicate(self, node: NodeInfo, range: &Range<usize>, causes: &mut Vec<Cause>) {
        let is_last = |step: &Step| matches!(step, Step::Evaluated { .. } | Step::Fault { .. });
        let last =
            self.steps(range.clone()).rfind(|(_, it)| it.node() == Some(node.id()) && is_last(it));
        match last.and_then(|(at, _)| self.clause(node.id(), at + 1)) {
            Some(Clause { holds, text, inputs }) => {
                self.say_with(causes, node, Reason::Predicate(holds), text, inputs)
            }
            None if self.faulted(node, range, causes) => {}
            None if node
                .argument("condition")
                .is_some_and(|it| it.form() != TermForm::Constant) =>
            {
                self.asked_before(node, causes)
            }
            None => {
                let written = node.argument("condition").and_then(|it| it.to_expr().as_literal());
                let holds = written == Some(Value::Bool(true));
                let text = format!("the condition of {} is always {holds}", quoted(node));
                self.say(causes, node, Reason::Predicate(holds), text);
            }
        }
    }

    /// The predicate that was evaluated just before `end`.
    pub fn clause(self, node: NodeId, mut end: usize) -> Option<Clause> {
        let whole = self.evaluation(node, &mut end, 0)?;
        let mut parts = Vec::new();
        let mut inputs = Vec::new();
        self.deciding(&whole, &mut parts, &mut inputs);
        Some(Clause { holds: whole.holds(), text: words::clip(&parts.join(" and "), 400), inputs })
    }

    /// All the inputs of the expression that was evaluated just before `end`.
    pub fn inputs_before(self, node: NodeId, mut end: usize) -> Vec<Input> {
        let mut inputs = Vec::new();
        if let Some(whole) = self.evaluation(node, &mut end, 0) {
            whole.inputs(&mut inputs);
        }
        inputs.truncate(MOST_INPUTS);
        inputs
    }

    /// Operands come before their term, so an evaluation is read backward from `end`.
    fn evaluation(self, owner: NodeId, end: &mut usize, depth: usize) -> Option<Evaluation<'a>> {
        let before = |end: usize| self.moment.steps().get(end.checked_sub(1)?);
        let &Step::Evaluated { node, term: id, ref value } = before(*end)? else { return None };
        let term =
            self.moment.version().term(id).filter(|_| node == owner && depth <= limits::DEPTH)?;
        *end -= 1;
        let mut noted: &[Step] = &[];
        if term.form == Form::Condition {
            *end -= usize::from(matches!(before(*end), Some(Step::Called { .. })));
            *end -= usize::from(matches!(before(*end), Some(Step::Took { .. })));
            let after_notes = *end;
            while let Some(Step::Noted { .. }) = before(*end) {
                *end -= 1;
            }
            noted = &self.moment.steps()[*end..after_notes];
        }
        let mut unseen = term.operands.clone();
        let mut operands = Vec::new();
        while let Some(Step::Evaluated { term: next, .. }) = before(*end)
            && let Some(position) = unseen.iter().position(|&it| it as usize == next.index())
            && let Some(operand) = self.evaluation(owner, end, depth + 1)
        {
            unseen.swap_remove(position);
            operands.push(operand);
        }
        operands.reverse();
        Some(Evaluation { id, term, value, operands, noted })
    }

    fn deciding(self, it: &Evaluation, parts: &mut Vec<String>, inputs: &mut Vec<Input>) {
        let agreeing = || it.operands.iter().filter(|operand| operand.holds() == it.holds());
        match (&it.term.form, it.operands.last()) {
            (Form::Not, Some(operand)) => self.deciding(operand, parts, inputs),
            (Form::And | Form::Or, _) if agreeing().next().is_some() => {
                agreeing().for_each(|operand| self.deciding(operand, parts, inputs));
            }
            (Form::Latch, Some(operand)) => {
                let was_on = it.term.operands.first() != Some(&(operand.id.index() as u32));
                let verb = if was_on == it.holds() { "stayed" } else { "turned" };
                let mut inner = Vec::new();
                self.deciding(operand, &mut inner, inputs);
                let side = if it.holds() { "on" } else { "off" };
                parts.push(format!("the latch {verb} {side}, as {}", inner.join(" and ")));
            }
            _ => {
                let mut read = Vec::new();
                it.reads(&mut read);
                let arrival = (it.term.form == Form::Received && it.holds())
                    .then(|| self.last_arrival(&it.term.text));
                parts.push(format!(
                    "{} was {}{}{}",
                    quoted(&it.term.text),
                    it.value,
                    self.listed(&read),
                    arrival.flatten().unwrap_or_default()
                ));
                it.inputs(inputs);
            }
        }
    }

    /// Every input that `node` read in this range.
    pub fn reads(self, node: NodeInfo, range: &Range<usize>) -> Vec<Input> {
        let mut inputs = Vec::new();
        for (_, step) in self.steps(range.clone()).filter(|(_, it)| it.node() == Some(node.id())) {
            if inputs.len() == MOST_INPUTS {
                break;
            }
            let read = match step {
                Step::Evaluated { term, value, .. } => {
                    self.moment.version().term(*term).and_then(|it| input(it, value))
                }
                _ => note(step),
            };
            add_new(&mut inputs, read);
        }
        inputs
    }

    /// " (health = 42, armor = 3)", or nothing.
    pub fn listed(self, inputs: &[Input]) -> String {
        let one = |input: &Input| match input {
            Input::Variable(id, value) => {
                let name = self.moment.program().variable(*id).map_or("?", |it| it.name());
                format!("{name} = {}", words::value(value))
            }
            Input::Condition(text, holds) | Input::Event(text, holds) => {
                format!("{text} = {holds}")
            }
            Input::Random(text, value)
            | Input::Noted(text, value)
            | Input::Query(text, value)
            | Input::Constant(text, value)
            | Input::Field(text, value)
            | Input::Derived(text, value) => {
                format!("{text} = {}", words::value(value))
            }
        };
        match inputs {
            [] => String::new(),
            _ => format!(" ({})", inputs.iter().map(one).collect::<Vec<_>>().join(", ")),
        }
    }
}
