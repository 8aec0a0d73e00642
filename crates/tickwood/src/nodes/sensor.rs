//! `sensor`.

use super::prelude::*;

const NEXT_PROBE: usize = 0;
const PERIOD: usize = 1;

pub(crate) const SENSOR: Builtin = Builtin {
    name: "sensor",
    doc: "Runs its first child once at the start and then once `every` so often, and answers as \
          its second child does. For a costly check whose result is kept in a variable.",
    params: &[Param::value("every", Type::Duration)],
    roles: &[Role::Probe, Role::Child],
    keeps_answer: true,
    runs: Runs::Apart,
    fields: &[Field::Time, Field::Number],
    fields_as_wrapper: |program, node| Some([0, program.constant_duration(node.args[0])?]),
    emit: |emitter, node, exits| emitter.task(node, exits, tick),
    rests: |_, _| true,
    wake: |frame, node| frame.int(node.field(NEXT_PROBE)),
    ..Builtin::DECORATOR
};

fn tick(vm: &mut Vm, node: &Node, starting: bool) -> Status {
    if starting {
        let Some(period) = vm.span(node.id, node.args[0]) else { return Status::Failure };
        vm.frame.set_int(node.field(PERIOD), period);
    }
    let left = if starting {
        0
    } else {
        vm.frame.int(node.field(NEXT_PROBE)).saturating_sub(vm.frame.now)
    };
    vm.frame.trace(|| Trace::TimeLeft { node: node.id, left: duration(left) });
    if left <= 0 {
        let next = vm.frame.deadline(vm.frame.int(node.field(PERIOD)));
        vm.frame.set_int(node.field(NEXT_PROBE), next);
        vm.run_once(node, 0);
    }
    vm.tick_child(node, 1)
}
