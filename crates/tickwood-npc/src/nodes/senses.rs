//! Targets and noises.

use std::time::Duration;

use tickwood::{AccessError, AgentMut, Context, Entity, Library, param};

use super::{add_goal, aim};
use crate::plane::distance;
use crate::vars::{HAS_LAST_SEEN, LAST_SEEN, NOISE, NOISE_UNTIL, TARGET, TARGET_VISIBLE};
use crate::{Body, Point, Senses};

/// Writes what an agent sees and hears to its variables. Call it before each tick.
///
/// Pass `agent.view_mut()`, or `population.agent_mut(id)?`. It fails if the agent's library has
/// neither [`add_senses`] nor [`add_combat`](crate::add_combat).
pub fn perceive(mut agent: AgentMut<'_>, senses: &impl Senses) -> Result<(), AccessError> {
    let current = agent.view().get(TARGET)?;
    let present = locate(senses, current).is_some();
    // Staying with a visible target keeps the agent from dithering between two.
    let seen = if present && senses.can_see(current) { Some(current) } else { senses.look() };
    let sighting = seen.and_then(|target| Some((target, senses.locate(target)?)));
    agent.set(TARGET_VISIBLE, sighting.is_some())?;
    if let Some((target, place)) = sighting {
        agent.set(TARGET, target)?;
        agent.set(LAST_SEEN, place)?;
        agent.set(HAS_LAST_SEEN, true)?;
    } else if current != Entity::NONE && !present {
        agent.set(TARGET, Entity::NONE)?;
        agent.set(HAS_LAST_SEEN, false)?;
    }
    if let Some(place) = senses.listen() {
        agent.set(NOISE, place)?;
        agent.set(NOISE_UNTIL, senses.now().saturating_add(senses.noise_memory()))?;
    }
    Ok(())
}

/// Adds the nodes about targets and noises. Call [`perceive`] before each tick.
///
/// They are `TargetVisible`, `TargetInRange`, `HeardNoise`, `ClearTarget`, `SetMoveGoalToTarget`,
/// `SetMoveGoalToLastKnownTargetPosition` and `SetMoveGoalToNoise`.
pub fn add_senses<C: Context + ?Sized>(library: &mut Library<C>)
where
    for<'a> C::Of<'a>: Senses,
{
    add_perception(library);
    library
        .condition_with("TargetVisible", (TARGET, TARGET_VISIBLE), |_, (target, visible)| {
            visible && target != Entity::NONE
        })
        .category("Detection")
        .doc("There is a target, and the agent can see it.");
    let in_range = (param::<f32>("range"), TARGET);
    library
        .condition_noting("TargetInRange", in_range, |npc, (range, target), notes| {
            distance_to(npc, target).is_some_and(|it| notes.note("distance", it) <= range)
        })
        .category("Detection")
        .doc("There is a target, seen or not, no farther than `range`.");
    library
        .condition_noting("HeardNoise", NOISE_UNTIL, |npc, until, notes| {
            notes.note("now", npc.now()) < until
        })
        .category("Detection")
        .doc("A noise reached the agent recently.");
    library
        .action_with("ClearTarget", (), |_, (), call| {
            call.set(TARGET, Entity::NONE);
            call.set(TARGET_VISIBLE, false);
            call.set(HAS_LAST_SEEN, false);
        })
        .category("State")
        .doc("Forgets the target and where it was last seen.");
    add_sensed_goals(library);
}

fn add_sensed_goals<C: Context + ?Sized>(library: &mut Library<C>)
where
    for<'a> C::Of<'a>: Senses,
{
    add_goal(library);
    library
        .action_with("SetMoveGoalToTarget", (), |npc, (), call| {
            let place = locate(npc, call.get(TARGET));
            aim(call, place)
        })
        .instant()
        .category("Navigation")
        .doc("Sets the move goal to where the target is. Fails with no target.");
    library
        .action_with("SetMoveGoalToLastKnownTargetPosition", (), |_, (), call| {
            let place = call.get(HAS_LAST_SEEN).then(|| call.get(LAST_SEEN));
            aim(call, place)
        })
        .instant()
        .category("Navigation")
        .doc("Sets the move goal to where the target was last seen. Fails if unknown.");
    library
        .action_with("SetMoveGoalToNoise", (), |_, (), call| {
            let place = (!call.get(NOISE_UNTIL).is_zero()).then(|| call.get(NOISE));
            aim(call, place)
        })
        .instant()
        .category("Navigation")
        .doc("Sets the move goal to the latest noise. Fails if none was ever heard.");
}

/// The variables that [`perceive`] writes.
pub(super) fn add_perception<C: Context + ?Sized>(library: &mut Library<C>) {
    library.var(TARGET, Entity::NONE).var(TARGET_VISIBLE, false);
    library.var(LAST_SEEN, [0.0; 2]).var(HAS_LAST_SEEN, false);
    library.var(NOISE, [0.0; 2]).var(NOISE_UNTIL, Duration::ZERO);
}

/// The game is never asked about `none`.
fn locate(senses: &impl Senses, target: Entity) -> Option<Point> {
    target.id().and_then(|_| senses.locate(target))
}

pub(super) fn distance_to(senses: &impl Senses, target: Entity) -> Option<f32> {
    locate(senses, target).map(|place| distance(senses.position(), place))
}
