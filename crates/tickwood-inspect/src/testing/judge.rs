//! Decides whether an expectation is met, and explains one that is not.

use tickwood::catalog::BuiltinId;
use tickwood::program::{NodeId, NodeInfo, TermForm, TermInfo};
use tickwood::{Behavior, Catalog, Status, Text, Value};

use super::expect::{Claim, Expectation, Subject, Verb};
use super::plan::StepReader;
use super::run::{StepFailure, TestRun};
use crate::record::{History, Recorder, Version, same};
use crate::script::Asked;
use crate::values::Occurrence;
use crate::words::{self, quoted};
use crate::{draw, why};

/// An expectation that was not met, and where to look.
struct Miss {
    message: String,
    /// The last, if none.
    tick: Option<u64>,
    nodes: Vec<NodeId>,
}

fn list(names: &[Text]) -> String {
    match names {
        [] => "no action".into(),
        _ => names.iter().map(quoted).collect::<Vec<_>>().join(", "),
    }
}

impl TestRun {
    pub fn judge(&self, expectation: &Expectation, reader: &StepReader) -> Result<(), StepFailure> {
        match self.miss(&expectation.claim, expectation.wanted, reader) {
            Some(miss) => {
                let explanation = self.explain(&miss).unwrap_or_default();
                Err(StepFailure { message: miss.message, explanation })
            }
            None => Ok(()),
        }
    }

    fn miss(&self, claim: &Claim, wanted: bool, reader: &StepReader) -> Option<Miss> {
        match claim {
            Claim::Result(status) => self.result(*status, wanted),
            Claim::Node(verb, subject) => self.node(*verb, subject, wanted),
            Claim::Actions(names) => self.actions(names, wanted),
            Claim::Emitted(occurrence) => self.emitted(occurrence, wanted),
            Claim::Holds(text, behavior) => self.holds(text, behavior),
            Claim::Equals { variable, value, written } => {
                if self.agent.view().value(variable).is_ok_and(|actual| actual == *value) {
                    return None;
                }
                match reader.holds(written) {
                    Ok(compiled) => self.miss(&compiled, wanted, reader),
                    Err(error) => {
                        Some(Miss { message: error.to_string(), tick: None, nodes: Vec::new() })
                    }
                }
            }
        }
    }

    fn explain(&self, miss: &Miss) -> Option<String> {
        let history = self.history()?;
        let moment = miss.tick.map_or(history.last(), |tick| history.at(tick))?;
        let tree = draw::moment(moment, |_, text| text.into());
        let whys = miss
            .nodes
            .iter()
            .take(3)
            .filter_map(|&node| why::explain(history, moment.number(), node));
        let whys: String = whys.map(|why| format!("\n{why}\n")).collect();
        Some(format!(
            "After tick {}, at {}:\n{tree}{whys}",
            moment.number(),
            words::time(moment.time())
        ))
    }

    fn result(&self, status: Status, wanted: bool) -> Option<Miss> {
        let moment = self.history()?.last()?;
        let expected = if wanted { status.to_string() } else { format!("anything but {status}") };
        let message = format!("expected {expected}, but the tree answered {}", moment.status());
        let nodes = vec![moment.program().root().id()];
        ((moment.status() == status) != wanted).then_some(Miss { message, tick: None, nodes })
    }

    /// The tick, if it is known, and the node, if it is one, that make a claim true.
    fn witness(&self, verb: Verb, subject: &Subject) -> Option<(Option<u64>, Option<NodeId>)> {
        let nodes = || subject.nodes.iter().copied();
        if let Verb::Running | Verb::InState = verb {
            let last = self.history()?.last()?;
            return nodes().find(|&node| last.is_running(node)).map(|node| (None, Some(node)));
        }
        let fits = |call: &Asked| {
            let mut args = subject.args.iter().zip(&call.args);
            call.name == subject.name
                && args.all(|(it, arg)| it.as_ref().is_none_or(|it| same(it, arg)))
        };
        let call =
            self.seen.calls.iter().find(|(_, calls)| verb == Verb::Ran && calls.iter().any(fits));
        let node =
            nodes().find_map(|node| Some((Some(*self.seen.nodes.get(&(verb, node))?), Some(node))));
        node.filter(|_| subject.args.is_empty()).or(call.map(|(tick, _)| (Some(*tick), None)))
    }

    fn node(&self, verb: Verb, subject: &Subject, wanted: bool) -> Option<Miss> {
        let witness = self.witness(verb, subject);
        if witness.is_some() == wanted {
            return None;
        }
        let (to, did) = match verb {
            Verb::Ran => ("run", "did"),
            Verb::Halted => ("be halted", "was"),
            Verb::Succeeded => ("succeed", "did"),
            Verb::Failed => ("fail", "did"),
            Verb::Running => ("be running", "was"),
            Verb::InState => ("be the current state", "was"),
        };
        let name = &subject.text;
        let (tick, node) = witness.unwrap_or_default();
        let message = match (wanted, self.other_arguments(subject)) {
            (true, Some(args)) => {
                format!("expected {name} to {to}, but its arguments were ({args})")
            }
            (true, None) => format!("expected {name} to {to}, but it {did} not"),
            (false, _) => format!("expected {name} not to {to}, but it {did}"),
        };
        Some(Miss {
            message,
            tick,
            nodes: node.map_or_else(|| subject.nodes.clone(), |it| vec![it]),
        })
    }

    fn other_arguments(&self, subject: &Subject) -> Option<String> {
        let mut calls = self.seen.calls.iter().flat_map(|(_, calls)| calls);
        let call = calls.rfind(|call| call.name == subject.name && !subject.args.is_empty())?;
        Some(call.args.iter().map(words::value).collect::<Vec<_>>().join(", "))
    }

    fn actions(&self, names: &[Text], wanted: bool) -> Option<Miss> {
        let (tick, called) = match self.seen.actions.iter().find(|(_, called)| called != names) {
            Some(other) if wanted => other,
            None if !wanted => self.seen.actions.last()?,
            _ => return None,
        };
        let expected = if wanted { list(names) } else { "other calls".into() };
        let message = format!("expected {expected}, but tick {tick} called {}", list(called));
        let odd = |name: &str| {
            names.iter().any(|it| **it == *name) != called.iter().any(|it| **it == *name)
        };
        let nodes = self.agent.behavior().program().nodes().filter(|node| odd(node.name()));
        Some(Miss { message, tick: Some(*tick), nodes: nodes.map(|node| node.id()).collect() })
    }

    fn emitted(&self, expected: &Occurrence, wanted: bool) -> Option<Miss> {
        let ticks = self.seen.emitted.iter();
        let all = ticks.flat_map(|(tick, emitted)| emitted.iter().map(move |it| (*tick, it)));
        let mut namesakes = all.filter(|(_, it)| it.event == expected.event);
        let has_values = |(_, it): &(u64, &Occurrence)| {
            expected.fields.iter().all(|field| it.fields.contains(field))
        };
        let witness = namesakes.clone().find(has_values);
        if witness.is_some() == wanted {
            return None;
        }
        let shown = witness.or(namesakes.next_back());
        let not = if wanted { "" } else { "not " };
        let instead = match shown {
            Some((tick, emitted)) => format!("tick {tick} emitted `{emitted}`"),
            None => "it was not".into(),
        };
        let message = format!("expected `{expected}` {not}to be emitted, but {instead}");
        let program = self.agent.behavior().program();
        let sends_it = |node: &NodeInfo| {
            let sent = node.argument("event").filter(|_| node.builtin() == Some(BuiltinId::Emit));
            matches!(sent.map(TermInfo::form),
                Some(TermForm::Received(event) | TermForm::Occurrence(event)) if *event == *expected.event)
        };
        let nodes = program.nodes().filter(sends_it).map(NodeInfo::id).collect();
        Some(Miss { message, tick: shown.map(|(tick, _)| tick), nodes })
    }

    /// The variable with this name, or else the field of an event's current occurrence.
    fn read(&self, name: &str) -> Option<Value> {
        let agent = self.agent.view();
        let field_after = |dot: usize| {
            let mut fields = agent.event_fields(&name[..dot]);
            fields.find(|(field, _)| field.name() == &name[dot + 1..]).map(|(_, value)| value)
        };
        let mut dots = name.match_indices('.').map(|(dot, _)| dot);
        agent.value(name).ok().or_else(|| dots.find_map(field_after))
    }

    fn holds(&self, text: &str, behavior: &Behavior<()>) -> Option<Miss> {
        let mut check = behavior.spawn(0);
        for variable in behavior.program().variables() {
            if let Some(value) = self.read(variable.name()) {
                _ = check.view_mut().set_variable(variable.id(), value);
            }
        }
        if check.clone().tick(&mut (), Default::default()) == Status::Success {
            return None;
        }
        let version = Version::of_running(behavior.program(), &Catalog::new());
        let mut recorder = Recorder::ring_of(version.into(), 1);
        check.tick_observed(&mut (), Default::default(), &mut recorder);
        let explain = |history: &History| why::explain(history, 0, behavior.program().root().id());
        let why = recorder.sink().histories().find_map(explain);
        let cause = why
            .as_ref()
            .and_then(|why| why.causes().first())
            .map_or("it was false", |it| it.text());
        let cause = cause.strip_prefix(text).map_or(cause.into(), |rest| format!("it{rest}"));
        Some(Miss {
            message: format!("expected {text}, but {cause}"),
            tick: None,
            nodes: Vec::new(),
        })
    }
}
