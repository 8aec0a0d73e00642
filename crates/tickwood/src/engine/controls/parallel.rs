//! Runs children together. Their cursors hold their results.

use crate::engine::Vm;
use crate::engine::stopping::Request;
use crate::ir::{Cursor, Node};
use crate::{Halt, Status};

#[inline]
pub(in crate::engine) fn tick(
    vm: &mut Vm,
    node: &Node,
    successes: usize,
    failures: usize,
) -> Status {
    let mut succeeded = 0;
    let mut failed = 0;
    for index in 0..node.children.len() {
        let cursor = vm.frame.cursor(node.child_cursor(index));
        succeeded += usize::from(cursor == Cursor::SUCCESS);
        failed += usize::from(cursor == Cursor::FAILURE);
    }
    for index in 0..node.children.len() {
        if succeeded >= successes || failed >= failures {
            break;
        }
        if !matches!(vm.frame.cursor(node.child_cursor(index)), Cursor::SUCCESS | Cursor::FAILURE) {
            let status = vm.tick_child(node, index);
            succeeded += usize::from(status == Status::Success);
            failed += usize::from(status == Status::Failure);
        }
    }
    if succeeded < successes && failed < failures {
        return Status::Running;
    }
    // The results stay in the cursors, so it comes to the same one in each tick that it waits.
    let request = Request { by: node.id, why: Halt::ParentFinished };
    if node.may_be_slow && !vm.stop_children(node, request) {
        return Status::Running;
    }
    Status::success_if(succeeded >= successes)
}
