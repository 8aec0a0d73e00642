//! Nodes with any number of children.

use tickwood::Halt;
use tickwood::Status::{self, Failure, Running, Success};

use super::expressions::float;
use super::{Fault, Node, World};

impl Node {
    pub(super) fn composite(&mut self, world: &mut World) -> Result<Status, Fault> {
        if !self.running {
            self.progress.results = vec![None; self.children.len()];
            self.progress.order = match self.name() {
                "utility_selector" => self.by_weight(world),
                _ => (0..self.children.len()).collect(),
            };
        }
        Ok(match self.name() {
            "sequence" => self.in_order(world, Success),
            "selector" => self.selector(world),
            "utility_selector" => self.in_order(world, Failure),
            "reactive_sequence" => self.reactive(world, Success),
            "reactive_selector" => self.reactive(world, Failure),
            "parallel" => self.parallel(world)?,
            "race" => {
                let mut answers = self.children.iter_mut().map(|child| child.tick(world));
                answers.find(|&status| status != Running).unwrap_or(Running)
            }
            other => panic!("the model has no {other}"),
        })
    }

    /// Goes on from the current child for as long as children answer `onward`.
    fn in_order(&mut self, world: &mut World, onward: Status) -> Status {
        while let Some(&child) = self.progress.order.get(self.progress.at) {
            let status = self.children[child].tick(world);
            if status != onward {
                return status;
            }
            self.progress.at += 1;
        }
        onward
    }

    fn selector(&mut self, world: &mut World) -> Status {
        let earlier = &mut self.children[..self.progress.at];
        if let Some(risen) = earlier.iter_mut().position(|child| child.rises(world)) {
            self.halt_children(world, Halt::Preempted);
            self.progress.at = risen;
            let guard = &mut self.children[risen];
            let status = guard.children[0].tick(world);
            if guard.settle(world, status) != Failure {
                return status;
            }
            self.progress.at += 1;
        }
        self.in_order(world, Failure)
    }

    /// Whether this is a watching guard whose condition has just turned true.
    fn rises(&mut self, world: &mut World) -> bool {
        let watches = self.name() == "guard" && matches!(self.word("abort"), "lower" | "both");
        let was_true = self.lasting.was_true;
        watches && self.test_guard(world) && !was_true
    }

    fn reactive(&mut self, world: &mut World, onward: Status) -> Status {
        self.progress.at = 0;
        let status = self.in_order(world, onward);
        let why = if status == Failure { Halt::GuardFailed } else { Halt::Preempted };
        for unreached in self.children.iter_mut().skip(self.progress.at + 1) {
            unreached.halt(world, why);
        }
        status
    }

    fn parallel(&mut self, world: &mut World) -> Result<Status, Fault> {
        let all = self.children.len();
        let mut number = |param| match self.word(param) {
            "all" => Ok(all),
            _ => self.int(param, world).map(|int| int as usize),
        };
        let successes = number("success")?;
        let failures = number("failure")?;
        let results = &mut self.progress.results;
        for (index, child) in self.children.iter_mut().enumerate() {
            if results[index].is_some() {
                continue;
            }
            results[index] = Some(child.tick(world)).filter(|&status| status != Running);
            let count = |status| results.iter().filter(|&&it| it == Some(status)).count();
            if count(Success) >= successes {
                return Ok(Success);
            }
            if count(Failure) >= failures || all - count(Failure) < successes {
                return Ok(Failure);
            }
        }
        Ok(Running)
    }

    /// The children with a positive weight, heaviest first. A fault leaves its child out.
    fn by_weight(&self, world: &mut World) -> Vec<usize> {
        let weigh = |child: &Self| match child.name() {
            "weight" => child.value("weight", world).map_or(0.0, |weight| float(&weight)),
            _ => 1.0,
        };
        let weights: Vec<f64> = self.children.iter().map(weigh).collect();
        let mut order: Vec<usize> = (0..weights.len()).filter(|&it| weights[it] > 0.0).collect();
        order.sort_by(|&a, &b| weights[b].total_cmp(&weights[a]));
        order
    }
}
