//! The class `Tickwood`: its enums and static functions.

use godot::global::Error;
use godot::meta::conv::ByValue;
use godot::meta::shape::{EnumeratorShape, GodotShape};
use godot::prelude::*;
use godot::register::private::constant::{ConstantKind, ExportConstant, IntegerConstant};
use tickwood::{Halt, Status};

use crate::{link, manifests, output, script};

/// How reflection names the enum.
pub const STATUS_ENUM: &str = "Tickwood.Status";

/// Each is numbered by its place. A function that a script error ends returns 0, so that is a failure.
const STATUSES: [(&str, Status); 3] =
    [("FAILURE", Status::Failure), ("SUCCESS", Status::Success), ("RUNNING", Status::Running)];

/// Each is numbered by its place, so a new one goes at the end.
const HALTS: [(&str, Halt); 10] = [
    ("HALT_PREEMPTED", Halt::Preempted),
    ("HALT_GUARD_FAILED", Halt::GuardFailed),
    ("HALT_TIMEOUT", Halt::Timeout),
    ("HALT_PARENT_FINISHED", Halt::ParentFinished),
    ("HALT_STATE_LEFT", Halt::StateLeft),
    ("HALT_RUN_ONCE", Halt::RunOnce),
    ("HALT_FAULT", Halt::Fault),
    ("HALT_RELOAD", Halt::Reload),
    ("HALT_HOST", Halt::Host),
    ("HALT_SUSPENDED", Halt::Suspended),
];

#[derive(GodotClass)]
#[class(init, tool, base = RefCounted)]
pub struct Tickwood;

#[godot_api]
impl Tickwood {
    #[func]
    fn fail(#[opt(default = "")] message: GString) {
        if !script::fail(message.to_string()) {
            output::error(&format!("`fail` was called outside a leaf: {message}"));
        }
    }

    #[func]
    fn get_link_address() -> GString {
        GString::from(&link::address().unwrap_or_default())
    }

    #[func]
    fn update_manifests() -> Error {
        manifests::update_all()
    }
}

pub fn register_enums() {
    register_enum::<Tickwood>("Status", &STATUSES.map(|(name, _)| name));
    register_enum::<Tickwood>("Halt", &HALTS.map(|(name, _)| name));
    register_enum::<crate::agent::TickwoodAgent>("UpdateMode", &crate::agent::UPDATE_MODES);
}

/// `#[constant]` makes only bare integers.
fn register_enum<C: GodotClass>(name: &str, members: &[&str]) {
    let numbered = members.iter().enumerate();
    let enumerators = numbered.map(|(number, name)| IntegerConstant::new(name, number)).collect();
    let kind = ConstantKind::Enum { name: name.into(), enumerators };
    ExportConstant::new(C::class_id(), kind).register();
}

pub fn halt_number(why: Halt) -> i64 {
    HALTS.iter().position(|&(_, it)| it == why).unwrap_or_default() as i64
}

/// A status that scripts see as a `Tickwood.Status`.
#[derive(Clone, Copy, Debug)]
pub struct ScriptStatus(pub Status);

impl GodotConvert for ScriptStatus {
    type Via = i64;

    fn godot_shape() -> GodotShape {
        let members = STATUSES.iter().zip(0..);
        GodotShape::Enum {
            variant_type: VariantType::INT,
            enumerators: members
                .map(|((name, _), it)| EnumeratorShape::new_int(name, it))
                .collect(),
            godot_name: Some(STATUS_ENUM.into()),
            is_bitfield: false,
        }
    }
}

impl ToGodot for ScriptStatus {
    type Pass = ByValue;

    fn to_godot(&self) -> i64 {
        STATUSES.iter().position(|&(_, it)| it == self.0).unwrap_or_default() as i64
    }
}

impl FromGodot for ScriptStatus {
    fn try_from_godot(number: i64) -> Result<Self, ConvertError> {
        let found = usize::try_from(number).ok().and_then(|it| STATUSES.get(it));
        found.map(|&(_, status)| Self(status)).ok_or_else(|| ConvertError::new("it is no status"))
    }
}
