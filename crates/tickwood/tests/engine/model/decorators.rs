//! The built-in decorators, and the tests' own controls.

use tickwood::Halt;
use tickwood::Status::{self, Failure, Running, Success};

use super::{Fault, Node, World};

impl Node {
    pub(super) fn decorator(&mut self, world: &mut World) -> Result<Status, Fault> {
        Ok(match self.name() {
            "weight" => self.child(world),
            "invert" => replace(self.child(world), Failure, Success),
            "force_success" => replace(self.child(world), Success, Success),
            "force_failure" => replace(self.child(world), Failure, Failure),
            "repeat" => self.again(world, Success)?,
            "retry" => self.again(world, Failure)?,
            "cooldown" => self.cooldown(world)?,
            "timeout" => self.timeout(world)?,
            "limit" => self.limit(world)?,
            "guard" => self.guard(world),
            "sensor" => self.sensor(world)?,
            "for_each" => self.for_each(world)?,
            "on_event" => self.on_event(world),
            "ensure" => {
                let status = self.child(world);
                if status != Running {
                    self.children[1].run_once(world);
                }
                status
            }
            other => panic!("the model has no {other}"),
        })
    }

    fn child(&mut self, world: &mut World) -> Status {
        self.children[0].tick(world)
    }

    /// Runs the child again after each run that ends in `usual`, until the count is used up.
    fn again(&mut self, world: &mut World, usual: Status) -> Result<Status, Fault> {
        if !self.running {
            let counted = self.arg("count").is_some();
            self.progress.count = if counted { self.int("count", world)? } else { -1 };
            if self.progress.count == 0 {
                return Ok(usual);
            }
        }
        let status = self.child(world);
        if status == Running || (status != usual && self.word("on_failure") != "continue") {
            return Ok(status);
        }
        self.progress.count -= 1;
        Ok(if self.progress.count == 0 { usual } else { Running })
    }

    fn cooldown(&mut self, world: &mut World) -> Result<Status, Fault> {
        if !self.running {
            if world.clock < self.lasting.ready {
                return Ok(Failure);
            }
            self.progress.period = self.duration("duration", world)?;
        }
        let status = self.child(world);
        if status == Success || (status == Failure && self.word("from") == "finish") {
            self.lasting.ready = world.clock.saturating_add(self.progress.period);
        }
        Ok(status)
    }

    fn timeout(&mut self, world: &mut World) -> Result<Status, Fault> {
        if !self.running {
            self.progress.deadline = self.duration("duration", world)?.saturating_add(world.clock);
        } else if world.clock >= self.progress.deadline {
            self.halt_children(world, Halt::Timeout);
            return Ok(Failure);
        }
        Ok(self.child(world))
    }

    fn limit(&mut self, world: &mut World) -> Result<Status, Fault> {
        if !self.running && self.lasting.runs >= self.int("count", world)? {
            return Ok(Failure);
        }
        let status = self.child(world);
        self.lasting.runs += i64::from(status != Running);
        Ok(status)
    }

    fn guard(&mut self, world: &mut World) -> Status {
        let tests = !self.running || matches!(self.word("abort"), "self" | "both");
        if tests && !self.test_guard(world) {
            self.halt_children(world, Halt::GuardFailed);
            return Failure;
        }
        self.child(world)
    }

    pub(super) fn test_guard(&mut self, world: &mut World) -> bool {
        self.lasting.was_true = self.holds("condition", world);
        self.lasting.was_true
    }

    fn sensor(&mut self, world: &mut World) -> Result<Status, Fault> {
        if !self.running {
            self.progress.period = self.duration("every", world)?;
        }
        if !self.running || world.clock >= self.progress.deadline {
            self.progress.deadline = world.clock.saturating_add(self.progress.period);
            self.children[0].run_once(world);
        }
        Ok(self.children[1].tick(world))
    }

    /// The controls of `support::library`.
    pub(super) fn control(&mut self, world: &mut World) -> Result<Status, Fault> {
        let turn = self.progress.at;
        self.progress.at += 1;
        Ok(match self.name() {
            "Twice" => match self.child(world) {
                Success => self.child(world),
                other => other,
            },
            "Rotate" => {
                let child = turn % self.children.len();
                self.children[child].tick(world)
            }
            "Restart" => {
                if turn as i64 == self.int("on_turn", world)? {
                    self.halt_children(world, Halt::Preempted);
                }
                self.child(world)
            }
            other => panic!("the model has no {other}"),
        })
    }
}

fn replace(status: Status, success: Status, failure: Status) -> Status {
    match status {
        Success => success,
        Failure => failure,
        Running => Running,
    }
}
