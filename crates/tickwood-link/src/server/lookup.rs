//! From a client's words to agents, nodes and values.

use std::collections::BTreeSet;

use tickwood::catalog::{NodeKind, Origin};
use tickwood::document::Expr;
use tickwood::program::{NodeId, NodeInfo, Program, TermForm, TermId, VariableInfo};
use tickwood::{AgentId, Status, Type, Value};
use tickwood_inspect::breakpoint::{self, Condition, Happening};
use tickwood_inspect::values::{self, Occurrence};
use tickwood_inspect::why;

use crate::{Breakpoint, On, Place, Refusal};

/// `7` or `7v1`.
pub(super) fn id(text: &str) -> Option<AgentId> {
    let (index, generation) = text.split_once('v').unwrap_or((text, "0"));
    let number = |text: &str| text.parse::<u32>().ok().map(u64::from);
    Some(AgentId::from_bits(number(generation)? << 32 | number(index)?))
}

/// `ants/7` as a group and an id.
pub(super) fn agent(name: &str) -> Result<(&str, AgentId), Refusal> {
    name.rsplit_once('/').and_then(|(group, text)| Some((group, id(text)?))).ok_or_else(|| {
        let message = format!("`{name:.80}` is not an agent's name, such as `ants/7`");
        Refusal::new("unknown-agent", message)
    })
}

/// One for each node that it names and each thing that it waits for, or what is wrong with its
/// condition.
pub(super) fn compile(
    program: &Program,
    wanted: &Breakpoint,
) -> Result<Vec<breakpoint::Breakpoint>, String> {
    let happenings = match (wanted.on, wanted.status) {
        (On::Start | On::Enter, _) => vec![Happening::Start],
        (On::Halt, _) => vec![Happening::Halt],
        (On::Finish, Some(status)) => vec![Happening::Finish(status)],
        (On::Finish, None) => [Status::Success, Status::Failure].map(Happening::Finish).into(),
    };
    let mut compiled = Vec::new();
    for node in nodes(program, wanted).into_iter().filter_map(|id| program.node(id)) {
        let condition = wanted.condition.as_ref().map(|text| Condition::new(text, program, node));
        let condition = condition.transpose()?;
        compiled.extend(happenings.iter().map(|&on| breakpoint::Breakpoint {
            node: node.id(),
            on,
            only_new: wanted.only_new,
            any_agent: wanted.any_agent,
            condition: condition.clone(),
        }));
    }
    Ok(compiled)
}

fn nodes(program: &Program, breakpoint: &Breakpoint) -> BTreeSet<NodeId> {
    let found = match &breakpoint.place {
        Place::Named(text) => why::find(program, text),
        Place::Written { tree, node, state } => {
            let nodes = program.nodes().filter(|it| !is_state(it));
            let written = nodes.filter(|it| it.written_at() == (tree, *node));
            let state_of = |it| match state {
                Some(state) => NodeInfo::children(it).filter(is_state).nth(*state),
                None => Some(it),
            };
            written.filter_map(state_of).collect()
        }
    };
    let fitting = found.into_iter().filter(|it| breakpoint.on != On::Enter || is_state(it));
    fitting.map(NodeInfo::id).collect()
}

pub(super) fn is_state(node: &NodeInfo) -> bool {
    node.kind() == NodeKind::State
}

pub(super) fn check_breakpoint(program: &Program, breakpoint: &Breakpoint) -> Result<(), Refusal> {
    if breakpoint.status.is_some_and(|it| it == Status::Running || breakpoint.on != On::Finish) {
        let message = "a `status` is `success` or `failure`, and goes with `finish`";
        return Err(Refusal::new("bad-request", message));
    }
    let compiled = compile(program, breakpoint);
    if !compiled.map_err(|why| Refusal::new("bad-condition", why))?.is_empty() {
        return Ok(());
    }
    let enters = breakpoint.on == On::Enter;
    let candidates = program.nodes().filter(|it| !enters || is_state(it));
    let names = candidates.flat_map(|it| it.label().into_iter().chain([it.name()]));
    let what = if enters { "state" } else { "node" };
    Err(unknown("unknown-node", what, &breakpoint.place.to_string(), names))
}

/// Only the game's own leaves can be forced, as nodes or inside expressions.
pub(super) fn check_leaf(program: &Program, name: &str) -> Result<(), Refusal> {
    let is_leaf = |it: &NodeInfo| it.origin() == Origin::Host && it.children().len() == 0;
    let mut names: BTreeSet<_> = program.nodes().filter(is_leaf).map(NodeInfo::name).collect();
    for term in (0..).map_while(|index| program.term(TermId::new(index))) {
        if let TermForm::Condition(name) = term.form() {
            names.insert(name);
        }
    }
    if names.contains(name) {
        Ok(())
    } else {
        Err(unknown("unknown-leaf", "condition or action of the game", name, names))
    }
}

pub(super) fn variable<'p>(program: &'p Program, name: &str) -> Result<VariableInfo<'p>, Refusal> {
    let names = program.variables().map(VariableInfo::name);
    program.variable_named(name).ok_or_else(|| unknown("unknown-variable", "variable", name, names))
}

/// A value for `variable`. A plain literal may still be of another type.
pub(super) fn value(
    text: &str,
    variable: VariableInfo,
    program: &Program,
) -> Result<Value, Refusal> {
    let literal = text.parse().ok().as_ref().and_then(Expr::as_literal);
    match literal.filter(|_| Type::ALL.contains(&variable.ty())) {
        Some(literal) => Ok(literal),
        None => values::read(text, variable.full_type(), program).map_err(bad_value),
    }
}

/// An event's name, or that with values.
pub(super) fn occurrence(text: &str, program: &Program) -> Result<Occurrence, Refusal> {
    values::read_event(text, program).map_err(|error| {
        let name = text.split_once('(').map_or(text, |(name, _)| name).trim().trim_matches('`');
        if program.events().any(|event| event == name) {
            bad_value(error)
        } else {
            unknown("unknown-event", "event", name, program.events())
        }
    })
}

pub(super) fn bad_value(error: impl std::fmt::Display) -> Refusal {
    Refusal::new("bad-value", error)
}

pub(super) fn unknown<'a>(
    code: &str,
    what: &str,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Refusal {
    let name = format!("{name:.80}");
    let hint = tickwood::suggest(&name, known).map(|it| format!("; did you mean `{it}`?"));
    Refusal::new(
        code,
        format_args!("there is no {what} named `{name}`{}", hint.unwrap_or_default()),
    )
}
