//! What a platform enemy can sense and do.

use std::time::Duration;

use tickwood::{Action, Call, Halt, Library, Status, Text, context, param};

use super::player::Player;
use super::stage::{Enemy, SIGHT};

pub const STOMPED: &str = "stomped";
const WINDUP: Duration = Duration::from_millis(400);
/// How near a chase ends: just short of touching.
const ARMS_LENGTH: f32 = 36.0;

pub struct Scene<'a> {
    pub enemy: &'a mut Enemy,
    pub player: &'a mut Player,
}

context!(pub OnStage = for<'a> Scene<'a>);

impl Scene<'_> {
    fn is_within(&self, range: f32) -> bool {
        self.enemy.lead(self.player).is_some_and(|lead| lead.abs() <= range)
    }

    fn face_player(&mut self) {
        self.enemy.facing = (self.player.feet[0] - self.enemy.x).signum();
    }
}

pub fn library() -> Library<OnStage> {
    let mut library = Library::new();
    library.event(STOMPED);
    add_patrol(&mut library);
    add_combat(&mut library);
    library.action("Stop", |it| it.enemy.velocity = 0.0).category("State").doc("Stands still.");
    library
        .action("BecomeHarmless", |it| it.enemy.harmful = false)
        .category("State")
        .doc("From now on the player passes through unhurt.");
    library
        .action_with("ChangeLook", param::<Text>("look"), |it, look, _| it.enemy.look = look)
        .category("State")
        .doc("Shows another sprite: \"calm\", \"angry\" or \"flat\".");
    library
}

fn add_patrol(library: &mut Library<OnStage>) {
    library
        .condition("IsPatrolRegistered", |it| it.enemy.on_patrol)
        .category("Patrol")
        .doc("The enemy has taken up its stretch of floor.");
    library
        .action("RegisterPatrol", |it| it.enemy.on_patrol = true)
        .category("Patrol")
        .doc("Takes up its stretch of floor.");
    library
        .action("UnregisterPatrol", |it| it.enemy.on_patrol = false)
        .category("Patrol")
        .doc("Gives up its stretch of floor.");
    library
        .action_with(
            "Step",
            param::<f32>("speed").default(40.0),
            |Scene { enemy, .. }, speed, _| {
                if enemy.x <= enemy.beat[0] {
                    enemy.facing = 1.0;
                } else if enemy.x >= enemy.beat[1] {
                    enemy.facing = -1.0;
                }
                enemy.velocity = enemy.facing * speed;
            },
        )
        .category("Patrol")
        .doc("Walks on at `speed`, turning at either end of its stretch.");
}

fn add_combat(library: &mut Library<OnStage>) {
    library
        .condition_noting("PlayerVisible", (), |it, (), notes| {
            let lead = it.enemy.lead(it.player);
            lead.is_some_and(|lead| (0.0..=SIGHT).contains(&notes.note("ahead", lead)))
        })
        .category("Combat")
        .doc("The player is ahead, near enough, and not high in the air.");
    library
        .condition_noting("PlayerInRange", param::<f32>("range"), |it, range, notes| {
            let lead = it.enemy.lead(it.player);
            lead.is_some_and(|lead| notes.note("distance", lead.abs()) <= range)
        })
        .category("Combat")
        .doc("The player is on this floor, no farther than `range` on either side.");
    library
        .stateful("Attack", param::<f32>("range").default(50.0), Attack)
        .category("Combat")
        .doc("Winds up and bites. Fails if the player is out of `range` by then.");
    library
        .stateful("Chase", param::<f32>("speed").default(85.0), Chase)
        .category("Combat")
        .doc("Runs at the player, until at arm's length.");
    library
        .stateful("LookAround", param::<Duration>("time"), LookAround)
        .category("Combat")
        .doc("Stands for `time`, then turns around.");
}

struct Attack;

impl Action<Scene<'_>> for Attack {
    type Args = f32;
    type Memory = Duration;

    fn resume(&self, it: &mut Scene, range: f32, spent: &mut Duration, call: &mut Call) -> Status {
        it.face_player();
        *spent += call.dt();
        it.enemy.velocity = 0.0;
        it.enemy.lunging = *spent < WINDUP;
        if it.enemy.lunging {
            return Status::Running;
        }
        let hit = it.enemy.harmful && it.is_within(range);
        if hit {
            it.player.hurt(it.enemy.x);
        }
        Status::success_if(hit)
    }

    fn halt(&self, it: &mut Scene, _: &mut Duration, _: Halt, _: &mut Call) {
        it.enemy.lunging = false;
    }
}

struct Chase;

impl Action<Scene<'_>> for Chase {
    type Args = f32;
    type Memory = ();

    fn resume(&self, it: &mut Scene, speed: f32, (): &mut (), _: &mut Call) -> Status {
        it.face_player();
        let near = it.is_within(ARMS_LENGTH);
        it.enemy.velocity = if near { 0.0 } else { it.enemy.facing * speed };
        if near { Status::Success } else { Status::Running }
    }

    fn halt(&self, it: &mut Scene, (): &mut (), _: Halt, _: &mut Call) {
        it.enemy.velocity = 0.0;
    }
}

struct LookAround;

impl Action<Scene<'_>> for LookAround {
    type Args = Duration;
    type Memory = Duration;

    fn resume(
        &self,
        it: &mut Scene,
        time: Duration,
        spent: &mut Duration,
        call: &mut Call,
    ) -> Status {
        it.enemy.velocity = 0.0;
        *spent += call.dt();
        if *spent < time {
            return Status::Running;
        }
        it.enemy.facing = -it.enemy.facing;
        Status::Success
    }
}
