//! Checks what only shows across calls: recursion, sizes, and nodes that stand in the wrong place.
//!
//! Each tree is summed up once, callees first, so nothing is expanded here.

use alloc::format;
use alloc::vec;
use alloc::vec::Vec;

use super::{Checker, Limit};
use crate::catalog::NodeKind;
use crate::ir::{NodeImpl, Role, Stops, Template};
use crate::{limits, nodes};

/// A node and all below it, with calls expanded.
#[derive(Clone, Copy, Default)]
struct Summary {
    nodes: usize,
    calls: usize,
    depth: usize,
    call_depth: usize,
    has_machine: bool,
    is_weight: bool,
    /// Whether it has a `wind_down` that is inside no `commit`.
    winds_down: bool,
}

#[derive(Clone, Copy)]
enum Visit {
    New,
    Open,
    Done(Summary),
}

impl Checker<'_> {
    pub(super) fn calls(&mut self) {
        let mut visits = vec![Visit::New; self.out.trees.len()];
        for first in 0..visits.len() {
            let Visit::New = visits[first] else { continue };
            visits[first] = Visit::Open;
            let mut open = vec![(first, self.out.trees[first].templates.clone())];
            while !self.stopped
                && let Some((tree, rest)) = open.last_mut()
            {
                self.source = self.out.trees[*tree].source;
                let Some(at) = rest.next() else {
                    visits[*tree] = Visit::Done(self.summarize(*tree, &visits));
                    open.pop();
                    continue;
                };
                let NodeImpl::Call(callee) = self.out.templates[at].implementation else {
                    continue;
                };
                let callee = callee as usize;
                match visits[callee] {
                    Visit::New => {
                        visits[callee] = Visit::Open;
                        open.push((callee, self.out.trees[callee].templates.clone()));
                    }
                    Visit::Open => self.recursion(at, open.iter().map(|(tree, _)| *tree), callee),
                    Visit::Done(_) => {}
                }
            }
        }
    }

    fn recursion(&mut self, at: usize, open: impl Iterator<Item = usize>, callee: usize) {
        let cycle = open.skip_while(|&tree| tree != callee);
        let mut names: Vec<_> = cycle.map(|tree| self.out.trees[tree].tree.name.as_str()).collect();
        if names.len() > 8 {
            names.splice(4..names.len() - 3, ["..."]);
        }
        let message = format!("`{0}` calls itself: {1} -> {0}", names[0], names.join(" -> "));
        let is_slots = at > 0
            && self.out.templates[at - 1].span == self.out.templates[at].span
            && self.source.is_some();
        let help = if is_slots {
            "a tree that fills a slot cannot call that slot; set the variable and finish"
        } else {
            "trees cannot recurse; use `repeat` or a `machine` to go round again"
        };
        self.error("recursion", self.out.templates[at].span, message, help);
    }

    fn summarize(&mut self, tree: usize, visits: &[Visit]) -> Summary {
        // Read backward, each node finds its children on top of the stack.
        let mut done: Vec<(usize, Summary)> = Vec::new();
        for at in self.out.trees[tree].templates.clone().rev() {
            let mut sum = Summary::default();
            let end = self.out.templates[at].end as usize;
            while let Some((child, below)) = done.pop_if(|(child, _)| *child < end) {
                self.placement(at, child, below);
                sum.nodes = sum.nodes.saturating_add(below.nodes);
                sum.calls = sum.calls.saturating_add(below.calls);
                sum.depth = sum.depth.max(below.depth);
                sum.call_depth = sum.call_depth.max(below.call_depth);
                sum.has_machine |= below.has_machine;
                sum.winds_down |= below.winds_down;
            }
            let sum = with_own(sum, &self.out.templates[at], visits);
            if let Some(limit) = passed_limit(sum) {
                self.past_limit(self.out.templates[at].span, limit);
                return Summary::default();
            }
            done.push((at, sum));
        }
        done.pop().map_or_else(Summary::default, |(_, root)| root)
    }

    fn placement(&mut self, parent: usize, child: usize, below: Summary) {
        let Template { role, span, .. } = self.out.templates[child];
        let weighs =
            matches!(self.out.templates[parent].implementation, NodeImpl::Builtin(it) if it.weighs);
        if below.is_weight && !weighs {
            self.report(span, nodes::misplaced_weight());
        }
        if let NodeImpl::Builtin(builtin) = self.out.templates[parent].implementation
            && builtin.reactive
            && below.winds_down
            && child > parent + 1
        {
            self.report(span, nodes::misplaced_wind_down(builtin.name));
        }
        if below.has_machine && matches!(role, Role::Enter | Role::Exit | Role::Block) {
            let place = if role == Role::Block {
                "a transition's block"
            } else {
                "an `enter` or `exit` hook"
            };
            let message = format!("a machine cannot run inside {place}");
            self.error("misplaced-node", span, message, "move it to the state's body");
        }
    }
}

fn with_own(below: Summary, template: &Template, visits: &[Visit]) -> Summary {
    match template.implementation {
        NodeImpl::Call(callee) => {
            let Visit::Done(called) = visits[callee as usize] else { return below };
            Summary { calls: called.calls + 1, call_depth: called.call_depth + 1, ..called }
        }
        _ => Summary {
            nodes: below.nodes + 1,
            depth: below.depth + usize::from(template.kind != NodeKind::State),
            has_machine: below.has_machine || template.kind == NodeKind::Machine,
            winds_down: match template.implementation {
                NodeImpl::Builtin(it) if it.stops.is_slow() => it.stops == Stops::AfterItsOutro,
                _ => below.winds_down,
            },
            is_weight: matches!(template.implementation, NodeImpl::Builtin(it) if it.name == nodes::WEIGHT.name),
            ..below
        },
    }
}

fn passed_limit(sum: Summary) -> Option<Limit> {
    let limits = [
        (sum.nodes > limits::NODES, Limit::Nodes),
        (sum.calls > limits::CALLS, Limit::Calls),
        (sum.depth > limits::DEPTH, Limit::NodeDepth),
        (sum.call_depth > limits::DEPTH, Limit::CallDepth),
    ];
    limits.into_iter().find_map(|(passed, limit)| passed.then_some(limit))
}
