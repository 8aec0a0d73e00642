//! One tick's walk along a path, which both moving actions share.

use tickwood::{Call, Status};

use crate::plane::{direction, distance, offset};
use crate::vars::{ARRIVED, HAS_GOAL};
use crate::{Movement, Navigation, PathState, Point, Ticket};

/// How near its goal an agent has arrived, unless a file says otherwise.
pub(super) const NEAR_ENOUGH: f32 = 10.0;

/// Ends the tick even if a game's `advance_path` never advances.
const MOST_CORNERS: usize = 1024;

/// Where a tick's walk left the agent.
pub(super) enum Progress {
    Underway,
    /// On the rim of the circle that it was to stop at.
    Stopped,
    /// At the path's end.
    Walked,
    Lost,
}

/// Walks for `call.dt()` at `pace` times the agent's speed, and no farther than the edge of the
/// circle `stop`. What is left of the stride at a corner carries on around it.
pub(super) fn walk(
    npc: &mut (impl Movement + Navigation),
    ticket: Ticket,
    pace: f32,
    stop: Option<(Point, f32)>,
    call: &Call,
) -> Progress {
    let mut stride = (npc.speed() * pace * call.dt().as_secs_f32()).max(0.0);
    for _ in 0..MOST_CORNERS {
        let next = match npc.path(ticket) {
            PathState::Next(next) => next,
            PathState::Walked => return Progress::Walked,
            PathState::Searching => break,
            PathState::NotFound | PathState::Lost => return Progress::Lost,
        };
        let here = npc.position();
        if let Some(along) = direction(here, next) {
            let leg = distance(here, next);
            let rim = stop.and_then(|(center, radius)| entry(here, along, center, radius));
            if let Some(rim) = rim.filter(|&rim| rim < leg && rim <= stride) {
                npc.step_to(offset(here, along, rim));
                return Progress::Stopped;
            } else if stride < leg {
                npc.step_to(offset(here, along, stride));
                break;
            }
            npc.step_to(next);
            stride -= leg;
        }
        npc.advance_path(ticket);
    }
    Progress::Underway
}

/// How far a ray goes before it enters a circle, if it does.
fn entry(from: Point, [dx, dy]: Point, center: Point, radius: f32) -> Option<f32> {
    let [x, y] = [center[0] - from[0], center[1] - from[1]];
    let ahead = x * dx + y * dy;
    let aside = (x * dy - y * dx).abs();
    (ahead >= 0.0 && aside < radius)
        .then(|| (ahead - (radius * radius - aside * aside).sqrt()).max(0.0))
}

pub(super) fn arrive(call: &mut Call) -> Status {
    call.set(ARRIVED, true);
    call.set(HAS_GOAL, false);
    Status::Success
}

/// Gives back the ticket in `held`, if there is one.
pub(super) fn release(npc: &mut impl Navigation, held: &mut Option<u32>) {
    if let Some(ticket) = held.take() {
        npc.release_path(Ticket(ticket));
    }
}
