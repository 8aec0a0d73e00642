//! Which tree a slot's call ran.

use tickwood::Value;
use tickwood::program::NodeInfo;

use super::query::{Run, TickQuery};
use super::{Cause, Reason};
use crate::record::Step;
use crate::words::quoted;

impl<'a> TickQuery<'a> {
    pub fn slot_result(self, call: NodeInfo<'a>, run: &Run, causes: &mut Vec<Cause>) {
        self.named(call, run, causes);
        let answered = |(_, inner): &(NodeInfo, Run)| inner.outcome == run.outcome;
        if let Some((tree, inner)) = self.child_runs(call, run).find(answered) {
            self.explain_answer(tree, &inner, causes);
        }
    }

    /// Says which tree the call's variable named in this run.
    pub fn named(self, call: NodeInfo<'a>, run: &Run, causes: &mut Vec<Cause>) {
        if self.faulted(call, &run.steps, causes) {
            return;
        }
        let read = self.last_step_of(call, &run.steps, |step| match step {
            Step::Evaluated { value, .. } => Some(value.clone()),
            _ => None,
        });
        let name = quoted(call.name());
        let Some(Value::Enum(member)) = read.or_else(|| call.choice()?.constant()) else {
            let text = format!("{name} was not read in this tick");
            return self.say(causes, call, Reason::LeftRunning, text);
        };
        let tree = call.children().find(|tree| tree.name() == member.name());
        let text = match tree {
            Some(tree) => format!("{name} named the tree {}", quoted(tree.name())),
            None => format!("{name} was `none`, and calling that fails"),
        };
        let inputs = self.reads(call, &run.steps);
        self.say_with(causes, call, Reason::Named(tree.map(NodeInfo::id)), text, inputs);
    }
}
