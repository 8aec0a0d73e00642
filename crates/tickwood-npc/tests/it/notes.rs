//! What the conditions tell a recording.

use tickwood_inspect::record::Recorder;
use tickwood_inspect::why;

use crate::rig::{BEYOND_DOOR, DT, GUARD, IN_WALL, Rig};

#[test]
fn each_condition_that_reads_the_game_gives_what_it_compared() {
    for (condition, values) in [
        ("HealthBelow(35)", "false (health = 100)"),
        ("TargetInRange(40)", "false (npc.target = entity(1), distance = 60)"),
        ("HeardNoise", "false (npc.noise_until = 0s, now = 100ms)"),
        ("CanAttack", "true (npc.attack_ready = 0s, now = 100ms)"),
        ("IsWaitTimerExpired", "true (npc.wait_until = 0s, now = 100ms)"),
        (
            "HasNavigableDestination",
            "false (npc.has_goal = true, npc.goal = vec2(45, 15), walkable = false)",
        ),
    ] {
        for node in [condition.to_string(), format!("check({condition})")] {
            let mut rig = Rig::new(&node).with_thief(BEYOND_DOOR).with_goal(IN_WALL);
            rig.tick();
            let mut recorder = Recorder::ring(tickwood_npc::library().catalog(), 1);
            rig.agent.tick_observed(&mut rig.level.npc(GUARD), DT, &mut recorder);
            let history = recorder.sink().history("0").unwrap();
            let root = rig.agent.behavior().program().root();
            let why = why::explain(history, 0, root.id()).unwrap();
            let (name, said) = why.causes()[0].text().split_once(" was ").unwrap();
            assert!(name.contains(condition.trim_end_matches(')')), "{name}");
            assert_eq!(said, values, "{node}");
        }
    }
}
