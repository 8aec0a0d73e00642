//! The fluent builder.

mod data;
mod mistakes;
mod nodes;

use std::time::Duration;

use tickwood::builder::Builder;
use tickwood::{Behavior, Status};

/// The context: what the actions did, in order.
type Log = Vec<&'static str>;

const SECOND: Duration = Duration::from_secs(1);

fn chain() -> Builder<Log> {
    Behavior::builder()
}

/// The root's answers and the log, after ticks of one second each.
fn run(builder: Builder<Log>, ticks: usize) -> (Vec<Status>, Log) {
    let mut agent = builder.build().unwrap().spawn(0);
    let mut log = Log::new();
    ((0..ticks).map(|_| agent.tick(&mut log, SECOND)).collect(), log)
}
