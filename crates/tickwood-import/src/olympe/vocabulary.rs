//! The node types that Olympe files use, and the ready-made nodes they stand for.

use tickwood::Type;
use tickwood::catalog::BuiltinId;
use tickwood::document::{Declaration, HostKind, Param};

use crate::property::float;

/// What a node is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Root,
    OnEvent,
    /// A composite or decorator without settings, and the built-in that it becomes.
    Composite(BuiltinId),
    Decorator(BuiltinId),
    Parallel,
    Repeater,
    UntilFailure,
    Cooldown,
    SubGraph,
    Wait,
    CheckValue,
    SetValue,
    NpcNode(&'static NpcNode),
    Unknown,
}

impl Kind {
    pub fn named(name: &str) -> Self {
        let key = key(name);
        match key.as_str() {
            "root" | "entrypoint" => Self::Root,
            "onevent" => Self::OnEvent,
            "selector" => Self::Composite(BuiltinId::ReactiveSelector),
            "sequence" => Self::Composite(BuiltinId::Sequence),
            "randomselector" => Self::Composite(BuiltinId::RandomSelector),
            "parallel" | "parallelthreshold" => Self::Parallel,
            "inverter" => Self::Decorator(BuiltinId::Invert),
            "untilsuccess" => Self::Decorator(BuiltinId::Retry),
            "untilfailure" => Self::UntilFailure,
            "repeater" => Self::Repeater,
            "cooldown" => Self::Cooldown,
            "subgraph" => Self::SubGraph,
            "wait" => Self::Wait,
            "checkblackboardvalue" => Self::CheckValue,
            "setblackboardvalue" => Self::SetValue,
            _ => {
                let spelled = |name: &&str| name.eq_ignore_ascii_case(&key);
                let npc_node =
                    NPC_NODES.iter().find(|it| it.aliases.iter().chain([&it.name]).any(spelled));
                npc_node.map_or(Self::Unknown, Self::NpcNode)
            }
        }
    }

    /// The most children it takes. One that takes any needs at least one.
    pub fn most_children(self) -> usize {
        match self {
            Self::Root | Self::OnEvent | Self::Composite(_) | Self::Parallel => usize::MAX,
            Self::Decorator(_) | Self::Repeater | Self::UntilFailure | Self::Cooldown => 1,
            _ => 0,
        }
    }
}

/// A name without its spaces, punctuation and case: `Has Target?` is `HasTarget`.
pub(super) fn key(name: &str) -> String {
    let mut key = name.to_ascii_lowercase();
    key.retain(char::is_alphanumeric);
    key
}

/// Whether a leaf that has no ready-made node is known to be a condition.
pub(super) fn is_condition(name: &str) -> bool {
    matches!(
        name,
        "CanSeeTarget"
            | "CheckBlackboard"
            | "CheckBlackboardKey"
            | "CheckBlackboardValue"
            | "CheckStats"
            | "CompareValue"
            | "IsPlayerInteracting"
            | "PerceptionCheck"
    )
}

/// A node of `tickwood-npc`.
#[derive(PartialEq)]
pub(super) struct NpcNode {
    pub name: &'static str,
    kind: HostKind,
    aliases: &'static [&'static str],
    pub params: &'static [NpcParam],
}

/// A parameter of a ready-made node.
#[derive(PartialEq)]
pub(super) struct NpcParam {
    pub name: &'static str,
    pub ty: Type,
    /// What files call it, the engine's spelling first.
    pub keys: &'static [&'static str],
    pub missing: Fallback,
}

/// What stands in for a parameter that a file leaves out.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fallback {
    /// The node's own default.
    Default(f64),
    /// Olympe's default, which has to be written out.
    Olympe(f64),
    /// Olympe has none.
    Guess(f64),
}

impl NpcNode {
    pub fn declaration(&self) -> Declaration {
        let mut declaration = Declaration::new(self.kind, self.name);
        for setting in self.params {
            let mut param = Param::new(setting.name, setting.ty);
            if let Fallback::Default(default) = setting.missing {
                param.default = Some(float(default));
            }
            declaration.params.push(param);
        }
        declaration
    }
}

const fn node(kind: HostKind, name: &'static str, aliases: &'static [&'static str]) -> NpcNode {
    NpcNode { name, kind, aliases, params: &[] }
}

const fn setting(
    name: &'static str,
    ty: Type,
    missing: Fallback,
    keys: &'static [&'static str],
) -> NpcParam {
    NpcParam { name, ty, keys, missing }
}

use Fallback::{Default, Guess, Olympe};
use HostKind::{Action, Condition, InstantAction};
use Type::{Duration, Float, Int};

#[rustfmt::skip]
pub(super) static NPC_NODES: &[NpcNode] = &[
    node(Condition, "TargetVisible", &["HasTarget"]),
    NpcNode {
        params: &[setting("range", Float, Guess(50.0), &["param", "conditionParam", "param1", "distance", "range"])],
        ..node(Condition, "TargetInRange", &["IsTargetInRange", "IsTargetInAttackRange"])
    },
    NpcNode {
        params: &[setting("threshold", Float, Guess(50.0), &["param", "conditionParam", "param1", "threshold"])],
        ..node(Condition, "HealthBelow", &[])
    },
    node(Condition, "HeardNoise", &[]),
    node(Condition, "CanAttack", &[]),
    node(Condition, "IsWaitTimerExpired", &[]),
    node(Condition, "HasMoveGoal", &[]),
    node(Condition, "HasNavigableDestination", &[]),
    node(Condition, "HasValidPath", &[]),
    node(Condition, "HasReachedDestination", &[]),
    node(InstantAction, "SetMoveGoalToTarget", &[]),
    node(InstantAction, "SetMoveGoalToLastKnownTargetPosition",
        &["SetMoveGoalToLastKnownTargetPos", "SetMoveGoalToLastKnownPosition"]),
    node(InstantAction, "SetMoveGoalToPatrolPoint", &[]),
    node(InstantAction, "SetMoveGoalToNoise", &[]),
    node(InstantAction, "PatrolPickNextPoint", &["PatrolPickNext"]),
    NpcNode {
        params: &[
            setting("radius", Float, Olympe(500.0), &["param1", "actionParam1", "searchRadius", "radius"]),
            setting("attempts", Int, Default(10.0), &["param2", "actionParam2", "maxAttempts"]),
        ],
        ..node(InstantAction, "ChooseRandomNavigablePoint", &[])
    },
    node(Action, "RequestPathfinding", &[]),
    node(Action, "FollowPath", &[]),
    NpcNode {
        // Olympe's reference and its engine disagree on the first parameter; the spelling tells.
        params: &[
            setting("acceptance_radius", Float, Default(10.0), &["actionParam1", "acceptanceRadius"]),
            setting("speed", Float, Default(1.0), &["param1", "speed"]),
        ],
        ..node(Action, "MoveToGoal", &["MoveTo", "MoveToTarget"])
    },
    NpcNode {
        params: &[
            setting("range", Float, Default(50.0), &["param1", "actionParam1", "range"]),
            setting("damage", Float, Default(10.0), &["param2", "actionParam2", "damage"]),
        ],
        ..node(Action, "AttackIfClose", &["AttackMelee", "AttackTarget"])
    },
    node(InstantAction, "ClearTarget", &[]),
    node(InstantAction, "Idle", &[]),
    NpcNode {
        params: &[
            setting("min", Duration, Olympe(2.0), &["param1", "actionParam1", "minDuration"]),
            setting("max", Duration, Olympe(6.0), &["param2", "actionParam2", "maxDuration"]),
        ],
        ..node(InstantAction, "WaitRandomTime", &[])
    },
];
