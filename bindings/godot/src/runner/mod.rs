//! One agent at work, apart from its node.
//!
//! Scripts call back into an agent from its own leaves. So its state is taken out of the runner for
//! each piece of work, and whatever is asked of it meanwhile waits until that is put back. No
//! `RefCell` here is borrowed while a script runs.

mod events;
mod life;
mod live;
mod news;
mod saving;
mod variables;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};
use std::rc::{Rc, Weak};
use std::time::Duration;

use godot::prelude::*;
use tickwood::observe::Observer;
use tickwood::{Status, Value};

pub use live::Live;
use news::News;

use crate::behavior::TickwoodBehavior;
use crate::clock::Turn;
use crate::group::Group;
use crate::leaves::Compiled;
use crate::{link, output};

pub struct Runner {
    /// The `TickwoodAgent`, which owns this.
    node: Gd<Node>,
    pub behavior: RefCell<Option<Gd<TickwoodBehavior>>>,
    pub seed: Cell<i64>,
    /// By name, as the Inspector has them.
    pub starting_values: RefCell<BTreeMap<String, Variant>>,
    /// What was set while it waited outside the scene after a reset. The next start uses them up.
    next_values: RefCell<BTreeMap<String, Variant>>,
    membership: RefCell<Option<Membership>>,
    /// What it runs, also while it is busy.
    compiled: RefCell<Option<Rc<Compiled>>>,
    live: RefCell<Option<Box<Live>>>,
    is_busy: Cell<bool>,
    /// How many calls on the stack would crash if the node were freed now.
    depth: Cell<u32>,
    pub turn: Cell<Option<Turn>>,
    has_left_scene: Cell<bool>,
    /// Until then the actor is alive, as Godot frees a node's children before the node.
    pub has_left_actor: Cell<bool>,
    lent: Cell<Option<variables::Lent>>,
    changes: RefCell<Vec<Change>>,
    commands: RefCell<VecDeque<Command>>,
    news: RefCell<VecDeque<News>>,
    /// How many of its signals are being emitted, one inside another.
    emissions: Cell<u32>,
    /// Whether those went too deep, so that no more are emitted until all have returned.
    is_silenced: Cell<bool>,
    /// Whether a query has failed in this piece of work, with a message of its own.
    has_failed_query: Cell<bool>,
    states: RefCell<Vec<String>>,
    listeners: RefCell<Vec<events::Listener>>,
    followers: RefCell<Vec<Weak<RefCell<dyn Observer>>>>,
}

#[derive(Clone)]
struct Membership {
    group: Rc<Group>,
    number: u32,
    actor: InstanceId,
}

/// A change that was asked for while the agent was busy, and calls no script.
enum Change {
    Set { name: String, value: Value },
    Send { event: String, fields: Vec<(String, Value)> },
}

/// Work that was asked for while the agent was busy.
enum Command {
    Halt,
    Restart,
    Reload,
    Restore(PackedByteArray),
    // These are for the agent that an earlier `Restart` or `Restore` brings.
    Set(String, Variant),
    Send(String, Vec<Variant>),
    Hear(String, Vec<Variant>),
}

/// Keeps the node from being freed while it lives.
struct Inside<'a>(&'a Cell<u32>);

impl Drop for Inside<'_> {
    fn drop(&mut self) {
        self.0.set(self.0.get() - 1);
    }
}

impl Runner {
    pub fn new(node: Gd<Node>) -> Rc<Self> {
        Rc::new(Self {
            node,
            behavior: RefCell::default(),
            seed: Cell::new(-1),
            starting_values: RefCell::default(),
            next_values: RefCell::default(),
            membership: RefCell::default(),
            compiled: RefCell::default(),
            live: RefCell::default(),
            is_busy: Cell::default(),
            depth: Cell::default(),
            turn: Cell::default(),
            has_left_scene: Cell::default(),
            has_left_actor: Cell::default(),
            lent: Cell::default(),
            changes: RefCell::default(),
            commands: RefCell::default(),
            news: RefCell::default(),
            emissions: Cell::default(),
            is_silenced: Cell::default(),
            has_failed_query: Cell::default(),
            states: RefCell::default(),
            listeners: RefCell::default(),
            followers: RefCell::default(),
        })
    }

    pub fn node(&self) -> &Gd<Node> {
        &self.node
    }

    /// What it runs, once it has started.
    pub fn compiled(&self) -> Option<Rc<Compiled>> {
        self.compiled.borrow().clone()
    }

    /// The current states, outermost first. In a leaf, those from before this tick.
    pub fn states(&self) -> Vec<String> {
        self.states.borrow().clone()
    }

    pub fn is_in_state(&self, state: &str) -> bool {
        if self.states.borrow().iter().any(|it| it == state) {
            return true;
        }
        if let Some(compiled) = self.compiled().filter(|it| !it.states.contains(state)) {
            let states = compiled.states.iter().map(String::as_str);
            self.refuse("is_in_state", &variables::unknown("state", state, states));
        }
        false
    }

    pub fn is_inside(&self) -> bool {
        self.depth.get() > 0
    }

    fn enter(&self) -> Inside<'_> {
        self.depth.set(self.depth.get() + 1);
        Inside(&self.depth)
    }

    /// Makes the agent busy until [`put_back`](Self::put_back).
    pub fn take(&self) -> Option<Box<Live>> {
        let mut live = self.live.take()?;
        self.is_busy.set(true);
        live.read_shared();
        Some(live)
    }

    /// Carries out what had to wait, and emits the signals.
    pub fn put_back(self: &Rc<Self>, mut live: Box<Live>) {
        let _inside = self.enter();
        if !self.changes.borrow().is_empty() {
            self.changes.take().into_iter().for_each(|change| self.apply(&mut live, change));
        }
        live.write_shared();
        self.gather_news(&mut live);
        self.live.replace(Some(live));
        self.is_busy.set(false);
        while let Some(command) = self.next_command() {
            match command {
                Command::Halt => self.halt(),
                Command::Restart => self.restart(),
                Command::Reload => _ = self.reload(),
                Command::Restore(bytes) => _ = self.restore(bytes),
                Command::Set(name, value) => self.set_variable(&name, &value),
                Command::Send(event, values) => self.send(&event, &values),
                Command::Hear(event, values) => self.hear(&event, &values),
            }
        }
        self.tell_news();
    }

    fn next_command(&self) -> Option<Command> {
        self.commands.borrow_mut().pop_front()
    }

    /// Whether the agent is busy, and so has taken `command` for later.
    fn postpones(&self, command: Command) -> bool {
        if self.is_busy.get() {
            self.commands.borrow_mut().push_back(command);
        }
        self.is_busy.get()
    }

    /// Whether it is busy, and its state is to be replaced afterwards.
    fn is_to_be_replaced(&self) -> bool {
        let replaces = |it: &Command| matches!(it, Command::Restart | Command::Restore(_));
        self.is_busy.get() && self.commands.borrow().iter().any(replaces)
    }

    /// Gives nothing if the agent is busy, or has not started.
    fn work<R>(self: &Rc<Self>, work: impl FnOnce(&mut Live) -> R) -> Option<R> {
        let _inside = self.enter();
        let mut live = self.take()?;
        let outcome = work(&mut live);
        self.put_back(live);
        Some(outcome)
    }

    fn apply(&self, live: &mut Live, change: Change) {
        let mut agent = live.agent.view_mut();
        let outcome = match change {
            Change::Set { name, value } => agent.set_value(&name, value),
            Change::Send { event, fields } => agent.send_with(event.as_str(), &fields[..]),
        };
        if let Err(error) = outcome {
            self.fault_of_agent(&error.to_string());
        }
    }

    pub fn tick(self: &Rc<Self>, delta: f64) -> Status {
        let Some(nanos) = crate::values::nanos(delta).filter(|&it| it >= 0) else {
            self.refuse("tick", &format!("the time step is {delta}"));
            return Status::Failure;
        };
        if self.is_busy.get() {
            self.refuse("tick", "it was called from one of the agent's own leaves");
            return Status::Failure;
        }
        if let Err(cause) = self.start() {
            // A behavior's errors have been printed, and would drown in one more for each frame.
            if self.membership.borrow().is_none() {
                self.refuse("tick", cause);
            }
            return Status::Failure;
        }
        let dt = Duration::from_nanos(nanos as u64);
        self.work(|live| self.tick_live(live, dt)).unwrap_or(Status::Failure)
    }

    fn tick_live(&self, live: &mut Live, dt: Duration) -> Status {
        let served = link::has_clients().then(|| self.membership.borrow().clone()).flatten();
        let status = match served {
            Some(Membership { group, number, .. }) => {
                link::observe(&group.name, number, |observer| live.tick(self, dt, observer))
            }
            None => live.tick(self, dt, None),
        };
        live.finished = Some(status).filter(|&it| it != Status::Running);
        status
    }

    pub fn halt(self: &Rc<Self>) {
        if !self.postpones(Command::Halt) {
            self.work(|live| live.with_scene(self, |agent, scene| agent.halt(scene)));
        }
    }

    /// Prints why a script's call of `method` did nothing.
    fn refuse(&self, method: &str, cause: &str) {
        output::error(&format!("{}: `{method}` failed: {cause}", self.describe()));
    }

    /// `Goblin/Agent`
    fn describe(&self) -> String {
        let actor = self.node.get_parent().map(|it| format!("{}/", it.get_name()));
        format!("{}{}", actor.unwrap_or_default(), self.node.get_name())
    }
}

/// What an editor inside the game needs.
#[allow(dead_code, reason = "a build without the editor has no use for these")]
impl Runner {
    /// Reports each tick to `observer`, for as long as that lives.
    pub fn follow(&self, observer: Weak<RefCell<dyn Observer>>) {
        self.followers.borrow_mut().push(observer);
    }

    /// Gives nothing if the agent is busy, or has not started.
    pub fn look<R>(&self, look: impl FnOnce(tickwood::AgentRef) -> R) -> Option<R> {
        let mut live = self.live.borrow_mut();
        live.as_mut()?.read_shared();
        Some(look(live.as_ref()?.agent.view()))
    }
}
