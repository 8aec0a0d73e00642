//! One face for the engine and the model, so that both can be put through the same run.

use std::time::Duration;

use tickwood::{Agent, Status, Value};

use super::Rig;
use super::host::Host;
use super::lifecycle::Lifecycle;
use crate::model::Model;

pub trait Subject {
    fn host(&mut self) -> &mut Host;
    fn send(&mut self, event: &str, values: &[(&str, Value)]);
    fn set(&mut self, name: &str, value: Value);
    fn get(&self, name: &str) -> Option<Value>;
    fn tick(&mut self, dt: Duration) -> Status;
    fn halt(&mut self);
}

/// A lone agent. An observed tick also checks the life cycle of each node.
pub struct Engine {
    pub rig: Rig,
    /// Whether to observe the tick with this number.
    pub observed: fn(usize) -> bool,
}

impl Engine {
    pub fn new(agent: Agent<Host>, host: Host) -> Self {
        Self { rig: Rig { agent, host }, observed: |_| false }
    }

    fn observer(&self) -> Option<Lifecycle> {
        let Rig { agent, host } = &self.rig;
        (self.observed)(host.tick).then(|| Lifecycle::new(agent.behavior().program(), agent.view()))
    }
}

impl Subject for Engine {
    fn host(&mut self) -> &mut Host {
        &mut self.rig.host
    }

    fn send(&mut self, event: &str, values: &[(&str, Value)]) {
        _ = self.rig.agent.send_with(event, values);
    }

    fn set(&mut self, name: &str, value: Value) {
        // An edit may have taken the member away.
        _ = self.rig.agent.view_mut().set_value(name, value);
    }

    fn get(&self, name: &str) -> Option<Value> {
        self.rig.agent.view().value(name).ok()
    }

    fn tick(&mut self, dt: Duration) -> Status {
        match (self.observer(), &mut self.rig) {
            (Some(mut observer), Rig { agent, host }) => {
                agent.tick_observed(host, dt, &mut observer)
            }
            (None, Rig { agent, host }) => agent.tick(host, dt),
        }
    }

    fn halt(&mut self) {
        match (self.observer(), &mut self.rig) {
            (Some(mut observer), Rig { agent, host }) => {
                agent.halt_observed(host, &mut observer);
                observer.assert_matches(agent.view());
            }
            (None, Rig { agent, host }) => agent.halt(host),
        }
    }
}

impl Subject for Model {
    fn host(&mut self) -> &mut Host {
        self.host()
    }

    fn send(&mut self, event: &str, values: &[(&str, Value)]) {
        self.send(event, values);
    }

    fn set(&mut self, name: &str, value: Value) {
        self.set(name, value);
    }

    fn get(&self, name: &str) -> Option<Value> {
        self.get(name)
    }

    fn tick(&mut self, dt: Duration) -> Status {
        self.tick(dt.as_nanos() as i64)
    }

    fn halt(&mut self) {
        self.halt();
    }
}
