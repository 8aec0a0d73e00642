//! Health and attacks.

use std::time::Duration;

use tickwood::{Action, Call, Context, Halt, Library, Status, param};

use super::senses::{add_perception, distance_to};
use crate::vars::{ATTACK_READY, TARGET};
use crate::{Body, Combat};

/// Adds `HealthBelow`, `CanAttack` and `AttackIfClose`. Call [`perceive`](crate::perceive) before
/// each tick.
pub fn add_combat<C: Context + ?Sized>(library: &mut Library<C>)
where
    for<'a> C::Of<'a>: Combat,
{
    add_perception(library);
    library.var(ATTACK_READY, Duration::ZERO);
    library
        .condition_noting("HealthBelow", param::<f32>("threshold"), |npc, threshold, notes| {
            notes.note("health", npc.health()) < threshold
        })
        .category("State")
        .doc("Health, from 0 to 100, is less than `threshold`.");
    library
        .condition_noting("CanAttack", ATTACK_READY, |npc, ready, notes| {
            notes.note("now", npc.now()) >= ready
        })
        .category("Combat")
        .doc("The attack cooldown is over.");
    let blow = (param::<f32>("range").default(50.0), param::<f32>("damage").default(10.0));
    library
        .stateful("AttackIfClose", blow, AttackIfClose)
        .category("Combat")
        .doc("Swings at the target once the cooldown is over. Fails if none is in range.");
}

struct AttackIfClose;

impl<X: Combat> Action<X> for AttackIfClose {
    type Args = (f32, f32);
    /// When the swing begins.
    type Memory = Option<Duration>;

    fn resume(
        &self,
        npc: &mut X,
        (range, damage): (f32, f32),
        begins: &mut Option<Duration>,
        call: &mut Call,
    ) -> Status {
        let target = call.get(TARGET);
        let now = npc.now();
        let is_close = distance_to(npc, target).is_some_and(|distance| distance <= range);
        if !(is_close && npc.can_strike(target)) {
            // A start that fails must not end the swing of a node that is still running.
            if begins.is_some() {
                npc.set_swing(None);
            }
            return Status::Failure;
        }
        let begins = *begins.get_or_insert_with(|| now.max(call.get(ATTACK_READY)));
        let lands = begins.saturating_add(npc.swing_time());
        if now < lands {
            npc.set_swing((now >= begins).then_some(target));
            return Status::Running;
        }
        npc.set_swing(None);
        npc.strike(target, damage);
        // From when the blow was due, so that a slow frame does not slow the attacks.
        call.set(ATTACK_READY, lands.saturating_add(npc.attack_cooldown()));
        Status::Success
    }

    fn halt(&self, npc: &mut X, _: &mut Option<Duration>, _: Halt, _: &mut Call) {
        npc.set_swing(None);
    }
}
