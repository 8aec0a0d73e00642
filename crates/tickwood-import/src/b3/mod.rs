//! The Behavior3 nodes whose rules differ from every built-in's.
//!
//! With them, an imported tree runs tick for tick as it did in behavior3js.
//!
//! | Node | Behavior3's name |
//! |---|---|
//! | `b3.wait(duration)` | Wait |
//! | `b3.max_time(duration)` | MaxTime |
//! | `b3.repeater(count = -1)` | Repeater |
//! | `b3.repeat_until_failure(count = -1)` | RepeatUntilFailure |
//! | `b3.repeat_until_success(count = -1)` | RepeatUntilSuccess |
//! | `b3.if_else` | IfElse and Switch, in the nested format |

mod if_else;
mod loops;
mod timers;

use std::time::Duration;

use tickwood::document::Declaration;
use tickwood::{Context, Library, Status, param};

use self::if_else::IfElse;
use self::loops::Loop;
use self::timers::{MaxTime, Wait};

pub(crate) const IF_ELSE: &str = "b3.if_else";
pub(crate) const REPEAT_UNTIL_FAILURE: &str = "b3.repeat_until_failure";

/// How many times a loop, with all the loops inside it, starts a child again in one tick. Then it
/// answers Running, and goes on in the next tick.
const REPEATS_PER_TICK: u32 = 1_000;

/// Adds the `b3.` nodes to a library. They serve any context.
///
/// ```
/// use tickwood::{Library, Status};
///
/// let mut library = Library::<u32>::new();
/// tickwood_import::b3::add_all(&mut library);
/// library.action("Count", |count| *count += 1);
///
/// let behavior = library.compile(&"tree Main { b3.repeater(3) { Count } }".parse()?)?;
/// let mut count = 0;
/// assert_eq!(behavior.spawn(0).tick(&mut count, Default::default()), Status::Success);
/// assert_eq!(count, 3);
/// # Ok::<(), tickwood::LoadError>(())
/// ```
pub fn add_all<C: Context + ?Sized>(library: &mut Library<C>) {
    const CATEGORY: &str = "Behavior3";
    let time = || param::<Duration>("duration");
    let count = || param::<i64>("count").default(-1);
    library
        .stateful("b3.wait", time(), Wait)
        .category(CATEGORY)
        .doc("Runs until more than the duration has passed.")
        .decorator("b3.max_time", time(), MaxTime)
        .category(CATEGORY)
        .doc("Ticks its child, then fails if more than the duration has passed.")
        .decorator("b3.repeater", count(), Loop { until: None })
        .category(CATEGORY)
        .doc("Repeats its child within a tick, and gives its last answer.")
        .decorator(REPEAT_UNTIL_FAILURE, count(), Loop { until: Some(Status::Failure) })
        .category(CATEGORY)
        .doc("Repeats its child within a tick, until it fails.")
        .decorator("b3.repeat_until_success", count(), Loop { until: Some(Status::Success) })
        .category(CATEGORY)
        .doc("Repeats its child within a tick, until it succeeds.")
        .composite(IF_ELSE, (), IfElse)
        .category(CATEGORY)
        .doc("Runs the branch after the first condition that succeeds, or else an odd last child.");
}

pub(crate) fn is_in_pack(name: &str) -> bool {
    name.starts_with("b3.")
}

/// The line that declares one of these nodes.
pub(crate) fn declaration(name: &str) -> Option<Declaration> {
    let mut library = Library::<()>::new();
    add_all(&mut library);
    library.catalog().get(name)?.declaration()
}
