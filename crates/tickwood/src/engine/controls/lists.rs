//! `for_each` and `pick_best`.

use crate::engine::Vm;
use crate::ir::{FaultCause, ForEach, Items, Node, NodeId, Pick};
use crate::observe::Trace;
use crate::{List, Status, Type, Value, limits};

pub(in crate::engine) fn for_each(
    vm: &mut Vm,
    node: &Node,
    each: ForEach,
    starting: bool,
) -> Status {
    if starting {
        let Some(list) = evaluate(vm, node.id, each.items) else { return Status::Failure };
        vm.frame.set_list(each.kept, list);
        vm.frame.set_int(each.position, 0);
    }
    let status = loop {
        let is_running = vm.frame.cursor(node.child_cursor(0)).node().is_some();
        if !is_running && let Some(end) = take_item(vm, node.id, each) {
            break end;
        }
        match vm.tick_child(node, 0) {
            Status::Running => return Status::Running,
            Status::Failure if !each.goes_on_after_failure => break Status::Failure,
            _ => move_on(vm, node.id, each),
        }
    };
    vm.release(node);
    status
}

/// Assigns the item at the node's position, or says how the node ends instead.
fn take_item(vm: &mut Vm, node: NodeId, each: ForEach) -> Option<Status> {
    let position = usize::try_from(vm.frame.int(each.position)).ok();
    let item = position.and_then(|position| vm.frame.list(each.kept).values().get(position));
    let Some(item) = item.cloned() else { return Some(Status::Success) };
    if !count_item(vm, node) {
        return Some(Status::Failure);
    }
    vm.frame.assign(node, each.items.variable, each.items.place, item);
    None
}

fn move_on(vm: &mut Vm, node: NodeId, each: ForEach) {
    let next = vm.frame.int(each.position).saturating_add(1);
    vm.frame.set_int(each.position, next);
    let left = (vm.frame.list(each.kept).len() as u64).saturating_sub(next as u64);
    vm.frame.trace(|| Trace::RunsLeft { node, left });
}

/// Whether it has left an item in the variable.
pub(in crate::engine) fn pick_best(vm: &mut Vm, node: NodeId, pick: Pick) -> bool {
    let Items { variable, place, ty, .. } = pick.items;
    let Some(list) = evaluate(vm, node, pick.items) else { return false };
    let before = vm.frame.read(place, ty);
    let best = best_item(vm, node, pick, list.values()).cloned();
    vm.frame.recycle_list(list);
    let is_found = best.is_some();
    match best {
        Some(item) => vm.frame.assign(node, variable, place, item),
        None => vm.frame.write(place, before),
    }
    is_found
}

fn best_item<'l>(vm: &mut Vm, node: NodeId, pick: Pick, items: &'l [Value]) -> Option<&'l Value> {
    let mut best = None;
    let mut best_score = f64::NAN;
    for item in items {
        if !count_item(vm, node) {
            return None;
        }
        vm.frame.write(pick.items.place, item.clone());
        let mut score = vm.test(node, pick.filter).then(|| vm.float(node, pick.score)).flatten();
        if score.take_if(|score| score.is_nan()).is_some() {
            vm.frame.fault(node, FaultCause::NotANumber);
        }
        vm.frame.trace(|| Trace::Scored { node, item, score });
        if let Some(score) = score.filter(|&score| best.is_none() || score > best_score) {
            best = Some(item);
            best_score = score;
        }
    }
    best
}

fn evaluate(vm: &mut Vm, node: NodeId, items: Items) -> Option<List> {
    match vm.value(node, items.list, Type::List).map_err(|cause| vm.frame.fault(node, cause)) {
        Ok(Value::List(list)) => Some(list),
        _ => None,
    }
}

/// False, with a fault, for an item past the tick's limit.
fn count_item(vm: &mut Vm, node: NodeId) -> bool {
    let is_allowed = (vm.frame.work.items as usize) < limits::ITEMS_IN_A_TICK;
    if is_allowed {
        vm.frame.work.items += 1;
    } else {
        vm.frame.fault(node, FaultCause::TooManyItems);
    }
    is_allowed
}
