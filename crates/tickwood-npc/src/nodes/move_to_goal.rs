//! `MoveToGoal`: searches and walks, and searches again when things change.

use tickwood::{Action, Call, Halt, Status, memory};

use super::goal;
use super::walk::{Progress, arrive, release, walk};
use crate::plane::distance;
use crate::vars::PATH_FOUND;
use crate::{Movement, Navigation, PathState, Point, Ticket};

/// Stopping on the circle's rim can round to just outside it.
const SLACK: f32 = 1e-3;

pub(super) struct MoveToGoal;

memory!(
    pub(super) struct Trip {
        /// The ticket of the path being walked.
        path: Option<u32>,
        /// The ticket of the search that will replace it.
        search: Option<u32>,
        /// The goal of the latest search.
        asked: [f32; 2],
    }
);

impl<X: Movement + Navigation> Action<X> for MoveToGoal {
    type Args = (f32, f32);
    type Memory = Trip;

    fn resume(
        &self,
        npc: &mut X,
        (radius, pace): (f32, f32),
        trip: &mut Trip,
        call: &mut Call,
    ) -> Status {
        let status = match goal(call) {
            Some(goal) => trip.go(npc, goal, radius.max(0.0), pace, call),
            None => Status::Failure,
        };
        if status != Status::Running {
            trip.end(npc);
        }
        status
    }

    /// The goal stays: by now it may be that of the branch that took over.
    fn halt(&self, npc: &mut X, trip: &mut Trip, _: Halt, _: &mut Call) {
        trip.end(npc);
    }
}

impl Trip {
    fn go(
        &mut self,
        npc: &mut (impl Movement + Navigation),
        goal: Point,
        radius: f32,
        pace: f32,
        call: &mut Call,
    ) -> Status {
        let is_near = |place| distance(place, goal) <= radius + SLACK;
        if is_near(npc.position()) {
            return arrive(call);
        }
        // A path to within half the radius of a goal that has drifted still does the job.
        let outdated = distance(self.asked, goal) > radius / 2.0;
        if self.search.is_none() && (self.path.is_none() || outdated) {
            self.ask(npc, goal);
        }
        if !self.collect(npc, call) && distance(self.asked, goal) <= radius / 2.0 {
            return Status::Failure;
        }
        let Some(path) = self.path else { return Status::Running };
        match walk(npc, Ticket(path), pace, Some((goal, radius)), call) {
            Progress::Stopped => return arrive(call),
            _ if is_near(npc.position()) => return arrive(call),
            Progress::Underway => {}
            // The game's path ends short of the goal, and asking again would give the same.
            Progress::Walked if self.search.is_none() && self.asked == goal => {
                return Status::Failure;
            }
            Progress::Walked | Progress::Lost => release(npc, &mut self.path),
        }
        Status::Running
    }

    fn ask(&mut self, npc: &mut impl Navigation, goal: Point) {
        self.search = Some(npc.request_path(goal).0);
        self.asked = goal;
    }

    /// Takes the search's answer if it has come. False if that is "no path".
    fn collect(&mut self, npc: &mut impl Navigation, call: &mut Call) -> bool {
        match self.search.map(|search| npc.path(Ticket(search))) {
            None | Some(PathState::Searching) => {}
            Some(PathState::Lost) => release(npc, &mut self.search),
            Some(PathState::NotFound) => {
                self.end(npc);
                call.set(PATH_FOUND, false);
                return false;
            }
            Some(PathState::Next(_) | PathState::Walked) => {
                release(npc, &mut self.path);
                self.path = self.search.take();
                call.set(PATH_FOUND, true);
            }
        }
        true
    }

    fn end(&mut self, npc: &mut impl Navigation) {
        release(npc, &mut self.path);
        release(npc, &mut self.search);
    }
}
