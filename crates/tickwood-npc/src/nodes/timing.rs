//! The wait timer.

use std::time::Duration;

use tickwood::{Context, Library, param};

use crate::Body;
use crate::vars::WAIT_UNTIL;

/// Adds `IsWaitTimerExpired`, `WaitRandomTime` and `Idle`.
pub fn add_timing<C: Context + ?Sized>(library: &mut Library<C>)
where
    for<'a> C::Of<'a>: Body,
{
    library.var(WAIT_UNTIL, Duration::ZERO);
    library
        .condition_noting("IsWaitTimerExpired", WAIT_UNTIL, |npc, until, notes| {
            notes.note("now", npc.now()) >= until
        })
        .category("Timing")
        .doc("The wait timer has run out, or was never set.");
    let bounds = (param::<Duration>("min"), param::<Duration>("max"));
    library
        .action_with("WaitRandomTime", bounds, |npc, (min, max), call| {
            let wait = min.min(max).saturating_add(min.abs_diff(max).mul_f64(call.random()));
            call.set(WAIT_UNTIL, npc.now().saturating_add(wait));
        })
        .category("Timing")
        .doc("Sets the wait timer to a random time, and succeeds without waiting.");
    library.action("Idle", |_| ()).category("State").doc("Does nothing, and succeeds.");
}
