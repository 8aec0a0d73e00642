//! `sensor`.

use super::prelude::*;
use crate::ir::Sensor;

const NEXT_PROBE: usize = 0;
const PERIOD: usize = 1;

pub(crate) const SENSOR: Builtin = Builtin {
    name: "sensor",
    doc: "Runs its first child once at the start and then once `every` so often, and answers as \
          its second child does. For a costly check whose result is kept in a variable.",
    params: &[Param::value("every", Type::Duration)],
    roles: &[Role::Probe, Role::Child],
    keeps_answer: true,
    child_layout: ChildLayout::Apart,
    fields: &[Field::Time, Field::Number],
    fields_as_wrapper: |program, node| Some([0, program.constant_duration(node.args[0])?]),
    emit: |emitter, node, exits| {
        let sensor = Sensor {
            every: node.args[0],
            period: node.field(PERIOD),
            next_probe: node.field(NEXT_PROBE),
        };
        emitter.control(node, Control::Sensor(sensor), exits)
    },
    can_sleep: |_, _| true,
    wake: Wake::AtField(NEXT_PROBE),
    ..Builtin::DECORATOR
};
