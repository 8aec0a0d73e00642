//! Goals, patrol routes and paths.

use std::f32::consts::TAU;

use tickwood::{Call, Context, Library, Status, param};

use super::follow_path::{FollowPath, NO_PATH, RequestPathfinding};
use super::move_to_goal::MoveToGoal;
use super::walk::NEAR_ENOUGH;
use super::{add_goal, aim};
use crate::plane::{offset, rotate};
use crate::vars::{ARRIVED, GOAL, HAS_GOAL, PATH, PATH_FOUND, WAYPOINT};
use crate::{Movement, Navigation, Point};

/// Keeps a tick short whatever a file asks for.
const MOST_ATTEMPTS: i64 = 1000;

/// Adds the nodes that choose a goal and walk to it.
///
/// They are `HasMoveGoal`, `HasNavigableDestination`, `HasValidPath`, `HasReachedDestination`,
/// `SetMoveGoalToPatrolPoint`, `PatrolPickNextPoint`, `ChooseRandomNavigablePoint`,
/// `RequestPathfinding`, `FollowPath` and `MoveToGoal`.
pub fn add_navigation<C: Context + ?Sized>(library: &mut Library<C>)
where
    for<'a> C::Of<'a>: Movement + Navigation,
{
    add_goal(library);
    library.var(WAYPOINT, 0).var(PATH, NO_PATH).var(PATH_FOUND, false);
    add_conditions(library);
    add_goals(library);
    library
        .stateful("RequestPathfinding", (), RequestPathfinding)
        .category("Navigation")
        .doc("Searches for a path to the move goal, for FollowPath. Fails if there is none.");
    library
        .stateful("FollowPath", (), FollowPath)
        .category("Navigation")
        .doc("Walks the path that RequestPathfinding found. Fails if it is lost or blocked.");
    let radius = param::<f32>("acceptance_radius").default(NEAR_ENOUGH);
    library
        .stateful("MoveToGoal", (radius, param::<f32>("speed").default(1.0)), MoveToGoal)
        .category("Navigation")
        .doc("Finds a path to the move goal and walks it. Fails with no goal or no path.");
}

fn add_conditions<C: Context + ?Sized>(library: &mut Library<C>)
where
    for<'a> C::Of<'a>: Navigation,
{
    library
        .condition_with("HasMoveGoal", HAS_GOAL, |_, has_goal| has_goal)
        .category("Navigation")
        .doc("A move goal is set. Arriving clears it.");
    library
        .condition_noting(
            "HasNavigableDestination",
            (HAS_GOAL, GOAL),
            |npc, (has_goal, goal), notes| {
                has_goal && notes.note("walkable", npc.is_walkable(goal))
            },
        )
        .category("Navigation")
        .doc("A move goal is set, and lies on walkable ground.");
    library
        .condition_with("HasValidPath", PATH_FOUND, |_, found| found)
        .category("Navigation")
        .doc("The latest path search found a path.");
    library
        .condition_with("HasReachedDestination", ARRIVED, |_, arrived| arrived)
        .category("Navigation")
        .doc("The agent has arrived at its latest move goal.");
}

fn add_goals<C: Context + ?Sized>(library: &mut Library<C>)
where
    for<'a> C::Of<'a>: Navigation,
{
    library
        .action_with("SetMoveGoalToPatrolPoint", (), |npc, (), call| {
            let place = waypoint(npc, call).map(|index| npc.patrol_route()[index]);
            aim(call, place)
        })
        .instant()
        .category("Navigation")
        .doc("Sets the move goal to the current waypoint. Fails with no route.");
    library
        .action_with("PatrolPickNextPoint", (), |npc, (), call| {
            let Some(index) = waypoint(npc, call) else { return Status::Failure };
            call.set(WAYPOINT, ((index + 1) % npc.patrol_route().len()) as i64);
            Status::Success
        })
        .instant()
        .category("Navigation")
        .doc("Makes the next waypoint current, wrapping around. Fails with no route.");
    let search = (param::<f32>("radius"), param::<i64>("attempts").default(10));
    library
        .action_with("ChooseRandomNavigablePoint", search, |npc, (radius, attempts), call| {
            let mut tries = (0..attempts.min(MOST_ATTEMPTS)).map(|_| nearby(npc, radius, call));
            let place = tries.find(|&place| npc.is_walkable(place));
            aim(call, place)
        })
        .instant()
        .category("Navigation")
        .doc("Sets the move goal to a random walkable point. Fails if every attempt misses.");
}

/// The current waypoint's index. It wraps, since the game may have shortened the route.
fn waypoint(npc: &impl Navigation, call: &mut Call) -> Option<usize> {
    let index = call.get(WAYPOINT).checked_rem_euclid(npc.patrol_route().len() as i64);
    index.map(|index| index as usize)
}

/// Any point of the disc around the agent, each as likely as another.
fn nearby(npc: &impl Navigation, radius: f32, call: &mut Call) -> Point {
    let direction = rotate([1.0, 0.0], TAU * call.random() as f32);
    offset(npc.position(), direction, radius.max(0.0) * call.random().sqrt() as f32)
}
