//! The controls: operations that tick their children themselves.

pub(super) mod machine;
pub(super) mod ordered;
pub(super) mod parallel;

use super::Vm;
use crate::Status;
use crate::ir::{Node, Sensor};
use crate::observe::Trace;
use crate::value::duration;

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
