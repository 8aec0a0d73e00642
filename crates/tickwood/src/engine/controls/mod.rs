//! The controls: operations that tick their children themselves.

pub(super) mod lists;
pub(super) mod machine;
pub(super) mod ordered;
pub(super) mod parallel;

use alloc::collections::BTreeMap;

use super::Vm;
use crate::ir::{FaultCause, Node, Sensor, TermId};
use crate::observe::Trace;
use crate::value::duration;
use crate::{Halt, Status, limits};

#[inline]
pub(super) fn tick_ensure(vm: &mut Vm, node: &Node) -> Status {
    let status = vm.tick_child(node, 0);
    if status != Status::Running {
        vm.run_cleanups(node);
    }
    status
}

#[inline]
pub(super) fn tick_sensor(vm: &mut Vm, node: &Node, sensor: Sensor, starting: bool) -> Status {
    let mut left = 0;
    if starting {
        let Some(period) = vm.duration(node.id, sensor.every) else { return Status::Failure };
        vm.frame.set_int(sensor.period, period);
    } else {
        left = vm.frame.int(sensor.next_probe).saturating_sub(vm.frame.now);
    }
    vm.frame.trace(|| Trace::TimeLeft { node: node.id, left: duration(left) });
    if left <= 0 {
        vm.restart_timer(sensor.period, sensor.next_probe);
        vm.run_once(node, 0);
    }
    vm.tick_child(node, 1)
}

#[inline]
pub(super) fn tick_on_event(vm: &mut Vm, node: &Node, event: u32) -> Status {
    for position in vm.frame.hidden..vm.frame.visible_events().len() {
        if vm.frame.visible_events()[position] != event {
            continue;
        }
        // Each `on_event` inside a handler multiplies the work by up to 256.
        if vm.frame.work.handlers as usize >= limits::ITEMS_IN_A_TICK {
            vm.frame.fault(node.id, FaultCause::TooManyItems);
            break;
        }
        vm.frame.work.handlers += 1;
        vm.frame.trace(|| Trace::Handling { node: node.id, occurrence: position });
        let before = vm.frame.make_current(position);
        vm.run_once(node, 0);
        vm.frame.make_current(before);
    }
    vm.tick_child(node, 1)
}

/// `children` has the position of the call for each member's key.
pub(super) fn tick_slot(
    vm: &mut Vm,
    node: &Node,
    choice: TermId,
    children: &BTreeMap<u64, usize>,
) -> Status {
    let position = vm.int(node.id, choice).and_then(|key| children.get(&(key as u64)));
    let chosen = position.map(|&position| &node.children[position]);
    if let Some(running) = vm.frame.cursor(node.cursors).node()
        && chosen.is_none_or(|&call| !vm.node(call).contains(running))
    {
        vm.halt_child(node, 0, Halt::Preempted);
    }
    chosen.map_or(Status::Failure, |call| vm.tick_stretch(node.cursors, call))
}
