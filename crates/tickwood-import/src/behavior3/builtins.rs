//! Behavior3's own nodes, and what each becomes.

use tickwood::catalog::BuiltinId;
use tickwood::document::{Arg, Expr, Node};

use crate::property::seconds;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    Composite,
    Decorator,
    Leaf,
}

pub(super) struct Builtin {
    pub name: &'static str,
    pub shape: Shape,
    /// The built-in or pack node with the same rules.
    pub counterpart: &'static str,
    pub setting: Option<Setting>,
    pub native: Option<Native>,
}

/// The nearest built-in to a pack node, and how it differs.
#[derive(Clone, Copy)]
pub(super) struct Native {
    pub nearest: BuiltinId,
    pub difference: &'static str,
}

/// The one property of a node that has one.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    pub key: &'static str,
    /// Without one, behavior3js refuses a value that is missing or zero.
    pub default: Option<f64>,
}

const fn plain(name: &'static str, shape: Shape, counterpart: &'static str) -> Builtin {
    Builtin { name, shape, counterpart, setting: None, native: None }
}

const fn a_loop(
    name: &'static str,
    counterpart: &'static str,
    nearest: BuiltinId,
    difference: &'static str,
) -> Builtin {
    Builtin {
        setting: Some(Setting { key: "maxLoop", default: Some(-1.0) }),
        native: Some(Native { nearest, difference }),
        ..plain(name, Shape::Decorator, counterpart)
    }
}

const ONE_PASS: &str = "it runs its child once a tick, not again and again within a tick";

pub(super) const BUILTINS: &[Builtin] = &[
    plain("Sequence", Shape::Composite, BuiltinId::ReactiveSequence.name()),
    plain("Priority", Shape::Composite, BuiltinId::ReactiveSelector.name()),
    plain("MemSequence", Shape::Composite, BuiltinId::Sequence.name()),
    plain("MemPriority", Shape::Composite, BuiltinId::Selector.name()),
    plain("MemSelector", Shape::Composite, BuiltinId::Selector.name()),
    plain("Inverter", Shape::Decorator, BuiltinId::Invert.name()),
    plain("Succeeder", Shape::Leaf, BuiltinId::Succeed.name()),
    plain("Failer", Shape::Leaf, BuiltinId::Fail.name()),
    plain("Runner", Shape::Leaf, BuiltinId::Hold.name()),
    plain("Error", Shape::Leaf, BuiltinId::Fail.name()),
    Builtin {
        setting: Some(Setting { key: "maxLoop", default: None }),
        ..plain("Limiter", Shape::Decorator, BuiltinId::Limit.name())
    },
    Builtin {
        setting: Some(Setting { key: "milliseconds", default: Some(0.0) }),
        native: Some(Native {
            nearest: BuiltinId::Wait,
            difference: "it succeeds when its time is reached, not once it is passed",
        }),
        ..plain("Wait", Shape::Leaf, "b3.wait")
    },
    Builtin {
        setting: Some(Setting { key: "maxTime", default: None }),
        native: Some(Native {
            nearest: BuiltinId::Timeout,
            difference: "it fails when its time is reached, not once it is passed, and without a \
                         last tick of its child",
        }),
        ..plain("MaxTime", Shape::Decorator, "b3.max_time")
    },
    a_loop(
        "Repeater",
        "b3.repeater",
        BuiltinId::Repeat,
        "it runs its child once a tick, and ends in Success, not in the child's last answer",
    ),
    a_loop("RepeatUntilFailure", "b3.repeat_until_failure", BuiltinId::Repeat, ONE_PASS),
    a_loop("RepeatUntilSuccess", "b3.repeat_until_success", BuiltinId::Retry, ONE_PASS),
];

/// The lowercase words of Adobe's bot_army that have a built-in's rules.
pub(super) const BOT_ARMY: &[Builtin] = &[
    plain("sequence", Shape::Composite, BuiltinId::Sequence.name()),
    plain("select", Shape::Composite, BuiltinId::Selector.name()),
    plain("negate", Shape::Decorator, BuiltinId::Invert.name()),
    plain("always_fail", Shape::Decorator, BuiltinId::ForceFailure.name()),
    plain("always_succeed", Shape::Decorator, BuiltinId::ForceSuccess.name()),
];

impl Builtin {
    /// Makes `node` this built-in, with `value` as its setting.
    pub fn apply(&self, node: &mut Node, value: Option<f64>, native: bool) {
        node.name = match self.native {
            Some(Native { nearest, .. }) if native => nearest.name().into(),
            _ => self.counterpart.into(),
        };
        let (Some(setting), Some(value)) = (self.setting, value) else { return };
        if setting.key != "maxLoop" {
            node.args.push(seconds(value / 1000.0).into());
        } else if value >= 0.0 || self.name == "Limiter" {
            // behavior3js goes on while its count is below the number.
            node.args.push(Expr::literal(value.max(0.0).ceil() as i64).into());
        }
        if native && self.name == "Repeater" {
            node.args.push(Arg::named("on_failure", Expr::name("continue")));
        }
        // With no pass to make, Behavior3 answers Error here, and `repeat(0)` Success.
        if native && self.name == "RepeatUntilFailure" && value == 0.0 {
            node.name = BuiltinId::Limit.name().into();
        }
    }
}
