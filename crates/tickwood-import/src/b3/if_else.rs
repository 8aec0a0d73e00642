//! The nested format's IfElse and Switch.

use tickwood::{Children, Control, Status};

/// Its children are pairs of a condition and a branch, and perhaps a last branch for the rest.
pub(super) struct IfElse;

impl<X> Control<X> for IfElse {
    type Args = ();
    /// The child that is next, or running.
    type Memory = u32;

    fn tick(&self, (): (), current: &mut u32, children: &mut Children<X>) -> Status {
        let count = children.len();
        while (*current as usize) < count {
            let index = *current as usize;
            let is_condition = index.is_multiple_of(2) && index + 1 < count;
            match children.tick(index) {
                Status::Success if is_condition => *current += 1,
                Status::Failure if is_condition => *current += 2,
                answer => return answer,
            }
        }
        Status::Failure
    }
}
