//! The state of an agent that has started.

use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::time::Duration;

use tickwood::observe::{Observer, Trace};
use tickwood::program::{NodeId, VariableId};
use tickwood::{Agent, AgentRef, Status, Value};

use super::Runner;
use crate::group::SharedValues;
use crate::leaves::{Actor, Compiled, Host, Objects, Scene};

pub struct Live {
    pub agent: Agent<Host>,
    pub(super) compiled: Rc<Compiled>,
    pub(super) actor: Actor,
    pub(super) objects: Objects,
    /// The root's answer, if the tick that has just run finished it.
    pub(super) finished: Option<Status>,
    shared: Rc<SharedValues>,
    /// Each shared variable, with the value that it had before the current work.
    seen: Vec<(VariableId, Option<Value>)>,
}

impl Live {
    pub(super) fn new(
        compiled: Rc<Compiled>,
        seed: u64,
        actor: Actor,
        shared: Rc<SharedValues>,
    ) -> Self {
        let agent = compiled.behavior.spawn(seed);
        let objects = Objects::default();
        let mut live =
            Self { agent, compiled, actor, objects, finished: None, shared, seen: Vec::new() };
        live.adopt_agent();
        live
    }

    /// For when `agent` has been replaced or reloaded. All its shared values count as written.
    pub(super) fn adopt_agent(&mut self) {
        self.agent.log_states(true);
        let shared = self.compiled.program().variables().filter(|it| it.is_shared());
        self.seen = shared.map(|it| (it.id(), None)).collect();
    }

    /// Each agent has copies of the shared variables, which are brought up to date before any work.
    pub(super) fn read_shared(&mut self) {
        for (id, seen) in &mut self.seen {
            let Some(variable) = self.compiled.program().variable(*id) else { continue };
            if let Some(value) = self.shared.borrow().get(variable.name()) {
                // After an edit it may be of another type, and then the agent keeps its own.
                _ = self.agent.view_mut().set_variable(*id, value.clone());
            }
            *seen = self.agent.view().variable(*id).ok();
        }
    }

    /// Writes only what has changed, since a leaf may have changed others through another agent.
    pub(super) fn write_shared(&self) {
        for (id, seen) in &self.seen {
            let changed =
                self.agent.view().variable(*id).ok().filter(|it| Some(it) != seen.as_ref());
            if let Some((variable, value)) = self.compiled.program().variable(*id).zip(changed) {
                self.shared.borrow_mut().insert(variable.name().into(), value);
            }
        }
    }

    pub(super) fn with_scene<R>(
        &mut self,
        runner: &Runner,
        work: impl FnOnce(&mut Agent<Host>, &mut Scene) -> R,
    ) -> R {
        let Self { agent, compiled, actor, objects, .. } = self;
        work(agent, &mut Scene { runner, compiled, actor, objects })
    }

    pub(super) fn tick(
        &mut self,
        runner: &Runner,
        dt: Duration,
        link: Option<&mut dyn Observer>,
    ) -> Status {
        if link.is_none() && runner.followers.borrow().is_empty() {
            return self.with_scene(runner, |agent, scene| agent.tick(scene, dt));
        }
        runner.followers.borrow_mut().retain(|it| it.strong_count() > 0);
        let followers = runner.followers.borrow().iter().filter_map(Weak::upgrade).collect();
        let mut observers = Observers { link, followers };
        self.with_scene(runner, |agent, scene| agent.tick_observed(scene, dt, &mut observers))
    }
}

struct Observers<'a> {
    link: Option<&'a mut dyn Observer>,
    followers: Vec<Rc<RefCell<dyn Observer>>>,
}

impl Observers<'_> {
    fn each(&mut self, mut tell: impl FnMut(&mut dyn Observer)) {
        if let Some(link) = &mut self.link {
            tell(*link);
        }
        for mut follower in self.followers.iter().filter_map(|it| it.try_borrow_mut().ok()) {
            tell(&mut *follower);
        }
    }
}

impl Observer for Observers<'_> {
    fn begin(&mut self, agent: AgentRef<'_>, dt: Duration) {
        self.each(|it| it.begin(agent, dt));
    }

    fn observe(&mut self, trace: &Trace<'_>) {
        self.each(|it| it.observe(trace));
    }

    fn force(&mut self, node: NodeId, name: &str) -> Option<bool> {
        self.link.as_mut()?.force(node, name)
    }

    fn end(&mut self, agent: AgentRef<'_>, status: Status) {
        self.each(|it| it.end(agent, status));
    }
}
