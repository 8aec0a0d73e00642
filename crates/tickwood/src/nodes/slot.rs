//! The call of a variable of a slot's type.

use super::prelude::*;
use crate::Member;
use crate::kinds::NodeKind;

/// No document names it. Its arguments are the variable and the slot's `none`, and its children
/// are a call of each tree that fills the slot. It cannot sleep, since the game may change the
/// variable at any time.
pub(crate) const SLOT_CALL: Builtin = Builtin {
    name: "slot call",
    kind: NodeKind::SlotCall,
    child_layout: ChildLayout::OneAtATime,
    extras: |_, node| decision_if(node.may_be_slow),
    emit: |emitter, node, exits| {
        let members = emitter.program.slot_members(node);
        let keys = members.iter().skip(1).map(Member::key).collect();
        emitter.control(node, Control::Slot { choice: node.args[0], keys }, exits)
    },
    ..Builtin::ACTION
};

impl Program {
    /// For a slot's call: `none`, and then the member for each child.
    pub(crate) fn slot_members(&self, call: &Node) -> &[Member] {
        match self.constant_value(call.args[1]) {
            Some(crate::Value::Enum(none)) => self.members(none.enum_name()),
            _ => &[],
        }
    }
}
