//! Ticks the agents that are in the scene.
//!
//! A notification to a Rust node takes a lock, which costs more than a small tree's whole tick. So
//! agents do not process by themselves. One hidden node for each process priority ticks them all.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::object::ConnectFlags;
use godot::prelude::*;

use crate::agent::UpdateMode;
use crate::runner::Runner;
use crate::{link, world};

/// When an agent ticks. Those of one mode and priority go in the order in which they came.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Turn {
    mode: UpdateMode,
    priority: i32,
    number: u64,
}

thread_local! {
    /// It is never borrowed while a script runs.
    static TURNS: RefCell<BTreeMap<Turn, Rc<Runner>>> = const { RefCell::new(BTreeMap::new()) };
    static LAST_NUMBER: Cell<u64> = const { Cell::new(0) };
    /// By priority.
    static CLOCKS: RefCell<BTreeMap<i32, InstanceId>> = const { RefCell::new(BTreeMap::new()) };
}

/// Gives an agent that is in the scene a turn in this mode, in place of any that it had.
pub fn schedule(runner: &Rc<Runner>, mode: UpdateMode) {
    unschedule(runner);
    let node = runner.node();
    let priority = match mode {
        UpdateMode::Physics => node.get_physics_process_priority(),
        UpdateMode::Idle => node.get_process_priority(),
        UpdateMode::Manual => return,
    };
    let turn = Turn { mode, priority, number: LAST_NUMBER.replace(LAST_NUMBER.get() + 1) };
    runner.turn.set(Some(turn));
    TURNS.with_borrow_mut(|turns| turns.insert(turn, runner.clone()));
    if !has_clock(priority) {
        add_clock_soon(node.get_tree(), mode, priority);
    }
}

pub fn unschedule(runner: &Runner) {
    if let Some(turn) = runner.turn.take() {
        TURNS.with_borrow_mut(|turns| turns.remove(&turn));
    }
}

/// A script that goes through all nodes may have stopped a clock, or freed it.
pub fn keep_running() {
    for (priority, id) in CLOCKS.with_borrow(Clone::clone) {
        if let Ok(mut clock) = Gd::<Node>::try_from_instance_id(id) {
            clock.set_physics_process(true);
            clock.set_process(true);
        } else if let Some(tree) = world::tree() {
            add_clock(&tree, priority);
        }
    }
}

fn has_clock(priority: i32) -> bool {
    CLOCKS.with_borrow(|clocks| clocks.get(&priority).is_some_and(|id| id.lookup_validity()))
}

/// The root takes no child while a scene enters it. These signals come before any node's turn.
fn add_clock_soon(mut tree: Gd<SceneTree>, mode: UpdateMode, priority: i32) {
    let signal = if mode == UpdateMode::Physics { "physics_frame" } else { "process_frame" };
    let id = tree.instance_id();
    let add = Callable::from_fn("add_clock", move |_| {
        if !has_clock(priority) {
            add_clock(&Gd::from_instance_id(id), priority);
        }
    });
    tree.connect_flags(signal, &add, ConnectFlags::ONE_SHOT);
}

fn add_clock(tree: &Gd<SceneTree>, priority: i32) {
    let mut clock = TickwoodClock::new_alloc();
    clock.set_process_mode(ProcessMode::ALWAYS);
    clock.set_physics_process_priority(priority);
    clock.set_process_priority(priority);
    CLOCKS.with_borrow_mut(|clocks| clocks.insert(priority, clock.instance_id()));
    // At the back, it follows all other nodes of its priority, and `get_children` leaves it out.
    let mut root: Gd<Node> = tree.get("root").to();
    root.add_child_ex(&clock).internal(InternalMode::BACK).done();
}

#[derive(GodotClass)]
#[class(init, internal, base = Node)]
struct TickwoodClock {}

#[godot_api]
impl INode for TickwoodClock {
    #[func(gd_self)]
    fn physics_process(this: Gd<Self>, delta: f64) {
        tick_all(UpdateMode::Physics, this.get_physics_process_priority(), delta);
    }

    #[func(gd_self)]
    fn process(this: Gd<Self>, delta: f64) {
        tick_all(UpdateMode::Idle, this.get_process_priority(), delta);
    }
}

fn tick_all(mode: UpdateMode, priority: i32, delta: f64) {
    if link::is_holding() {
        return;
    }
    let all = Turn { mode, priority, number: 0 }..=Turn { mode, priority, number: u64::MAX };
    let due: Vec<(Turn, Rc<Runner>)> = TURNS.with_borrow(|turns| {
        turns.range(all).map(|(&turn, runner)| (turn, runner.clone())).collect()
    });
    for (turn, runner) in due {
        // An earlier agent's leaf may have freed this one.
        let is_there = runner.turn.get() == Some(turn);
        // One without a behavior has nothing to do, which is no error here.
        if is_there && runner.behavior.borrow().is_some() && runner.node().can_process() {
            runner.tick(delta);
        }
    }
}
