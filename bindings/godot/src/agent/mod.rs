//! The node that gives its parent a behavior. It only passes calls on to its [`Runner`], and is
//! never left bound while a script runs.

mod inspector;
pub mod send;

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use godot::classes::notify::NodeNotification;
use godot::global::Error;
use godot::init::is_editor_hint;
use godot::meta::conv::ByValue;
use godot::meta::shape::{EnumeratorShape, GodotShape};
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use godot::register::property::SimpleVar;

use crate::behavior::TickwoodBehavior;
use crate::clock;
use crate::runner::Runner;
use crate::statics::ScriptStatus;
use inspector::Inspector;

/// Each is numbered by its place.
pub const UPDATE_MODES: [&str; 3] = ["UPDATE_PHYSICS", "UPDATE_IDLE", "UPDATE_MANUAL"];

thread_local! {
    /// The runners of the agents in the scene. Finding one here spares the lock that `bind` takes.
    static IN_SCENE: RefCell<HashMap<InstanceId, Rc<Runner>>> = RefCell::default();
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum UpdateMode {
    Physics,
    Idle,
    Manual,
}

#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct TickwoodAgent {
    #[export]
    #[var(get = get_behavior, set = set_behavior)]
    behavior: PhantomVar<Option<Gd<TickwoodBehavior>>>,
    #[export]
    #[var(set = set_update_mode)]
    update_mode: UpdateMode,
    #[export]
    #[var(get = get_seed, set = set_seed)]
    seed: PhantomVar<i64>,
    inspector: Rc<Inspector>,
    runner: Rc<Runner>,
    base: Base<Node>,
}

#[godot_api]
impl INode for TickwoodAgent {
    fn init(base: Base<Node>) -> Self {
        let runner = Runner::new(base.to_init_gd());
        Self {
            behavior: PhantomVar::default(),
            update_mode: UpdateMode::Physics,
            seed: PhantomVar::default(),
            inspector: Rc::new(Inspector { runner: runner.clone(), described: RefCell::default() }),
            runner,
            base,
        }
    }

    // Notifications also reach a script that extends this class and has callbacks of its own.
    fn on_notification(&mut self, what: NodeNotification) {
        type Handler = fn(&Rc<Runner>, &mut Gd<Node>);
        let handle: Handler = match what {
            _ if is_editor_hint() => return,
            NodeNotification::ENTER_TREE => {
                clock::schedule(&self.runner, self.update_mode);
                enter_scene
            }
            NodeNotification::READY => |runner, _| _ = runner.start(),
            NodeNotification::EXIT_TREE => leave_scene,
            NodeNotification::UNPARENTED => |runner, _| runner.has_left_actor.set(true),
            NodeNotification::PREDELETE => before_deletion,
            // Some others come while the node is half built or half gone, and has no base.
            _ => return,
        };
        let runner = self.runner.clone();
        handle(&runner, &mut self.base_mut());
    }

    #[func(gd_self)]
    fn on_get(this: Gd<Self>, property: StringName) -> Option<Variant> {
        let name = inspector::variable_name(&property)?;
        inspector_of(&this).get(&name)
    }

    #[func(gd_self)]
    fn on_set(this: Gd<Self>, property: StringName, value: Variant) -> bool {
        inspector::variable_name(&property)
            .map(|name| inspector_of(&this).set(&name, &value))
            .is_some()
    }

    #[func(gd_self)]
    fn on_get_property_list(this: Gd<Self>) -> Vec<PropertyInfo> {
        inspector_of(&this).properties()
    }

    #[func(gd_self)]
    fn on_property_get_revert(this: Gd<Self>, property: StringName) -> Option<Variant> {
        let name = inspector::variable_name(&property)?;
        inspector_of(&this).initial(&name)
    }

    #[func(gd_self)]
    fn get_configuration_warnings(this: Gd<Self>) -> PackedStringArray {
        inspector_of(&this).problems().iter().map(GString::from).collect()
    }
}

#[godot_api]
impl TickwoodAgent {
    #[signal]
    fn state_entered(state: StringName);

    #[signal]
    fn state_exited(state: StringName);

    #[signal]
    fn finished(status: ScriptStatus);

    #[signal]
    fn faulted(message: GString);

    #[signal]
    fn reloaded(report: GString);

    #[func]
    fn get_behavior(&self) -> Option<Gd<TickwoodBehavior>> {
        self.runner.behavior.borrow().clone()
    }

    #[func]
    fn set_behavior(&mut self, behavior: Option<Gd<TickwoodBehavior>>) {
        let runner = self.runner.clone();
        let inspector = self.inspector.clone();
        let _unbound = self.base_mut();
        let before = runner.behavior.borrow().clone();
        runner.set_behavior(behavior.clone());
        inspector.follow(before, behavior);
    }

    #[func]
    fn set_update_mode(&mut self, mode: UpdateMode) {
        self.update_mode = mode;
        if find_in_scene(self.runner.node().instance_id()).is_some() {
            clock::schedule(&self.runner, mode);
        }
    }

    #[func]
    fn get_seed(&self) -> i64 {
        self.runner.seed.get()
    }

    #[func]
    fn set_seed(&mut self, seed: i64) {
        self.runner.seed.set(seed);
    }

    #[func(gd_self)]
    fn tick(this: Gd<Self>, delta: f64) -> ScriptStatus {
        ScriptStatus(runner_of(&this).tick(delta))
    }

    #[func(gd_self)]
    fn halt(this: Gd<Self>) {
        runner_of(&this).halt();
    }

    #[func(gd_self)]
    fn reset(this: Gd<Self>) {
        runner_of(&this).restart();
    }

    #[func(gd_self)]
    fn get_variable(this: Gd<Self>, name: StringName) -> Variant {
        runner_of(&this).get_variable(&name.to_string())
    }

    #[func(gd_self)]
    fn set_variable(this: Gd<Self>, name: StringName, value: Variant) {
        runner_of(&this).set_variable(&name.to_string(), &value);
    }

    #[func(gd_self)]
    fn connect_event(this: Gd<Self>, source: Signal, #[opt(default = "")] event: StringName) {
        runner_of(&this).connect_event(source, &event.to_string());
    }

    #[func(gd_self)]
    fn disconnect_event(this: Gd<Self>, source: Signal) {
        runner_of(&this).disconnect_event(&source);
    }

    #[func(gd_self)]
    fn is_in_state(this: Gd<Self>, state: StringName) -> bool {
        runner_of(&this).is_in_state(&state.to_string())
    }

    #[func]
    fn get_states(&self) -> PackedStringArray {
        self.runner.states().iter().map(GString::from).collect()
    }

    #[func(gd_self)]
    fn save(this: Gd<Self>) -> PackedByteArray {
        runner_of(&this).save()
    }

    #[func(gd_self)]
    fn restore(this: Gd<Self>, bytes: PackedByteArray) -> Error {
        runner_of(&this).restore(bytes)
    }
}

pub fn runner_of(agent: &Gd<TickwoodAgent>) -> Rc<Runner> {
    find_in_scene(agent.instance_id_unchecked()).unwrap_or_else(|| agent.bind().runner.clone())
}

fn find_in_scene(id: InstanceId) -> Option<Rc<Runner>> {
    IN_SCENE.with_borrow(|runners| runners.get(&id).cloned())
}

fn inspector_of(agent: &Gd<TickwoodAgent>) -> Rc<Inspector> {
    agent.bind().inspector.clone()
}

fn enter_scene(runner: &Rc<Runner>, node: &mut Gd<Node>) {
    IN_SCENE.with_borrow_mut(|runners| runners.insert(node.instance_id(), runner.clone()));
    runner.enter_scene();
}

fn leave_scene(runner: &Rc<Runner>, node: &mut Gd<Node>) {
    runner.leave_scene();
    // After the halt, whose hooks may still set the mode.
    clock::unschedule(runner);
    IN_SCENE.with_borrow_mut(|runners| runners.remove(&node.instance_id()));
}

fn before_deletion(runner: &Rc<Runner>, node: &mut Gd<Node>) {
    if runner.is_inside() {
        // Godot would go on to use the node after the tick. It leaves its parent all the same.
        node.cancel_free();
        node.queue_free();
    } else {
        runner.end();
    }
}

impl GodotConvert for UpdateMode {
    type Via = i64;

    fn godot_shape() -> GodotShape {
        let members = ["Physics", "Idle", "Manual"].into_iter().zip(0..);
        GodotShape::Enum {
            variant_type: VariantType::INT,
            enumerators: members
                .map(|(name, number)| EnumeratorShape::new_int(name, number))
                .collect(),
            godot_name: Some("TickwoodAgent.UpdateMode".into()),
            is_bitfield: false,
        }
    }
}

impl ToGodot for UpdateMode {
    type Pass = ByValue;

    fn to_godot(&self) -> i64 {
        *self as i64
    }
}

impl FromGodot for UpdateMode {
    // The `godot` crate panics on a number that it cannot convert, so any other is `Manual`.
    fn try_from_godot(number: i64) -> Result<Self, ConvertError> {
        Ok(match number {
            0 => Self::Physics,
            1 => Self::Idle,
            _ => Self::Manual,
        })
    }
}

impl SimpleVar for UpdateMode {}

impl Export for UpdateMode {}
