//! `suspend`.

use crate::engine::Vm;
use crate::ir::{Cursor, Field, IS_SUSPENDED, Node, NodeImpl, Suspend};
use crate::observe::Trace;
use crate::value::duration;
use crate::{Halt, Status};

const MEANWHILE: usize = 0;
const BODY: usize = 1;

pub(in crate::engine) fn tick(
    vm: &mut Vm,
    node: &Node,
    suspend: Suspend,
    starting: bool,
) -> Status {
    if starting {
        vm.frame.set_int(suspend.since, vm.frame.now);
        vm.frame.set_int(suspend.is_on, 0);
        vm.decide(node, 0);
    }
    let has_waited = vm.decided(node) != 0;
    let mut holds = !has_waited && vm.test(node.id, suspend.condition);
    if !holds {
        let has_stopped = vm.stop_stretch(node, node.child_cursor(MEANWHILE), Halt::Preempted);
        vm.decide(node, i64::from(!has_stopped));
        if !has_stopped {
            return Status::Running;
        }
        vm.frame.set_cursor(node.child_cursor(MEANWHILE), Cursor::IDLE);
        holds = has_waited && vm.test(node.id, suspend.condition);
    }
    if holds {
        hold(vm, node, suspend);
        return Status::Running;
    }
    if vm.frame.int(suspend.is_on) != 0 {
        vm.frame.set_int(suspend.is_on, 0);
        resume_body(vm, node, suspend);
    }
    vm.tick_child(node, BODY)
}

/// A tick in which its condition holds.
pub(crate) fn hold(vm: &mut Vm, node: &Node, suspend: Suspend) {
    if vm.frame.int(suspend.is_on) == 0 {
        vm.frame.set_int(suspend.is_on, 1);
        vm.frame.set_int(suspend.since, vm.frame.now);
        suspend_body(vm, node);
    }
    if !matches!(vm.frame.cursor(node.child_cursor(MEANWHILE)), Cursor::SUCCESS | Cursor::FAILURE) {
        vm.tick_child(node, MEANWHILE);
    }
}

fn suspend_body(vm: &mut Vm, suspend: &Node) {
    each_running(vm, suspend, BODY, &mut |vm, node| {
        if node.stops().is_slow() {
            vm.frame.set_int(node.extra(IS_SUSPENDED), 1);
        }
        if let (Some(flag), NodeImpl::Host(host)) = (node.suspended, node.implementation)
            && !vm.frame.flag(flag)
        {
            vm.frame.set_flag(flag, true);
            vm.host.halt(vm.frame, host, node.id, Halt::Suspended);
        }
        vm.frame.trace(|| Trace::Suspended { node: node.id, by: suspend.id });
    });
}

/// An inner `suspend` has its own start moved too, so that each stretch of time counts once.
fn resume_body(vm: &mut Vm, suspend: &Node, fields: Suspend) {
    let pause = vm.frame.now.saturating_sub(vm.frame.int(fields.since));
    vm.frame.trace(|| Trace::SuspensionEnded { node: suspend.id, after: duration(pause) });
    each_running(vm, suspend, BODY, &mut |vm, node| {
        for time in node.slots_of(Field::Time) {
            vm.frame.set_int(time, vm.frame.int(time).saturating_add(pause));
        }
    });
}

/// Visits what runs at or below a control's child, in the order of a halt.
fn each_running(vm: &mut Vm, control: &Node, child: usize, visit: &mut dyn FnMut(&mut Vm, &Node)) {
    let Some(running) = vm.running_at(control.child_cursor(child)) else { return };
    for index in 0..running.cursor_count() {
        each_running(vm, running, index, visit);
    }
    let program = vm.frame.program;
    let upward = core::iter::successors(Some(running.id), |&id| program.at(id).parent);
    for id in upward.take_while(|&id| id != control.id) {
        visit(vm, program.at(id));
    }
}
