//! `MoveToGoal`, `RequestPathfinding` and `FollowPath`.

use std::time::Duration;

use tickwood::Status::{Failure, Running, Success};
use tickwood_npc::level::Tile;
use tickwood_npc::plane::distance;
use tickwood_npc::vars;

use crate::rig::*;

const TWO_STEPS: &str = "sequence { RequestPathfinding; FollowPath }";
const BOTH_WAYS: [&str; 2] = ["MoveToGoal(0)", TWO_STEPS];

#[test]
fn a_move_takes_its_time_arrives_and_leaves_no_request() {
    for node in BOTH_WAYS {
        let mut rig = Rig::new(node).with_goal(BEYOND_DOOR);
        let flags = |rig: &Rig| (rig.ask("HasValidPath"), rig.ask("HasReachedDestination"));
        assert_eq!(flags(&rig), (Failure, Failure));
        assert_eq!(rig.finish(), (Success, 1 + 60), "one tick to search");
        assert_eq!((rig.position(), rig.goal(), rig.level.open_requests()), (BEYOND_DOOR, None, 0));
        assert_eq!(flags(&rig), (Success, Success));
        let onward = "sequence { ChooseRandomNavigablePoint(1); HasReachedDestination }";
        assert_eq!(rig.ask(onward), Failure);
    }
}

#[test]
fn move_to_goal_heeds_its_radius_and_speed() {
    let mut rig = Rig::new("MoveToGoal").with_goal(BEYOND_DOOR);
    assert_eq!((rig.finish(), rig.position()), ((Success, 1 + 50), [65.0, 5.0]));
    let mut rig = Rig::new("MoveToGoal(20, speed = 4)").with_goal(BEYOND_DOOR);
    assert_eq!((rig.finish(), rig.position()), ((Success, 1 + 10), [55.0, 5.0]));
    assert_eq!(Rig::new("MoveToGoal(60)").with_goal(BEYOND_DOOR).tick(), Success);
    let mut rig = Rig::new("MoveToGoal(speed = -1)").with_goal(BEYOND_DOOR);
    rig.run(5);
    assert_eq!(rig.position(), START);
}

#[test]
fn a_walk_around_corners_is_the_same_at_any_frame_rate() {
    for node in ["MoveToGoal(7)", TWO_STEPS] {
        let walked = |millis: u64| {
            let mut rig = Rig::new(node).with_goal(BEYOND_DOOR);
            rig.level.set_tile(DOOR, Tile::ClosedDoor);
            rig.dt = Duration::from_millis(millis);
            rig.run(1 + (8000 / millis) as usize);
            let midway = rig.position();
            assert_eq!(rig.finish().0, Success);
            [midway, rig.position()]
        };
        for millis in [16, 250, 4000] {
            let mut pairs = walked(100).into_iter().zip(walked(millis));
            assert!(pairs.all(|(usual, other)| distance(usual, other) < 0.01), "{node} {millis}");
        }
    }
}

#[test]
fn a_move_fails_with_no_goal_or_no_path() {
    for node in ["MoveToGoal", "RequestPathfinding"] {
        assert_eq!(Rig::new(node).tick(), Failure);
        assert_eq!(Rig::new(node).with_goal(IN_WALL).finish(), (Failure, 2));

        let mut rig = Rig::new(node).with_goal(BEYOND_DOOR);
        assert_eq!(rig.finish().0, Success);
        rig.level.set_tile(DOOR, Tile::ClosedDoor);
        rig.level.set_tile(GAP, Tile::Wall);
        rig.level[GUARD].position = START;
        rig = rig.with_goal(BEYOND_DOOR);
        assert_eq!(rig.finish().0, Failure);
        assert_eq!((rig.ask("HasValidPath"), rig.level.open_requests()), (Failure, 0));
        assert_eq!(rig.ask("FollowPath"), Failure, "the older path is gone too");
    }
    assert_eq!(Rig::new("FollowPath").with_goal(BEYOND_DOOR).tick(), Failure);
}

#[test]
fn a_request_is_running_for_as_long_as_the_budget_makes_it() {
    let mut rig = Rig::new("RequestPathfinding").with_goal(BEYOND_DOOR);
    rig.level.set_search_budget(1);
    assert_eq!((rig.finish(), rig.position()), ((Success, 1 + 7), START));
    rig.finish();
    assert_eq!(rig.level.open_requests(), 1, "a new path replaces the one that nobody followed");
}

#[test]
fn a_closing_door_fails_follow_path_and_reroutes_move_to_goal() {
    let blocked = |node| {
        let mut rig = Rig::new(node).with_goal(BEYOND_DOOR);
        rig.run(10);
        rig.level.set_tile(DOOR, Tile::ClosedDoor);
        rig
    };
    let mut rig = blocked(TWO_STEPS);
    assert_eq!((rig.tick(), rig.level.open_requests()), (Failure, 0));
    assert_eq!((rig.ask("HasValidPath"), rig.goal()), (Failure, Some(BEYOND_DOOR)));

    let mut rig = blocked("MoveToGoal(0)");
    let mut through_gap = false;
    while rig.tick() == Running {
        through_gap |= rig.level.grid().cell_at(rig.position()) == GAP;
    }
    assert!(through_gap);
    assert_eq!(rig.position(), BEYOND_DOOR);
}

#[test]
fn a_halted_move_cancels_its_request_and_keeps_the_goal() {
    for node in BOTH_WAYS {
        for (stage, ticks) in [("searching", 1), ("walking", 10)] {
            let mut rig = Rig::new(node).with_goal(BEYOND_DOOR);
            rig.run(ticks);
            assert_eq!(rig.level.open_requests(), 1);
            rig.halt();
            let left = (rig.level.open_requests(), rig.goal());
            assert_eq!(left, (0, Some(BEYOND_DOOR)), "{node} while {stage}");
        }
    }
}

/// A `reactive_selector` halts the old move after the new one has set its goal and asked its way.
#[test]
fn a_preempted_move_leaves_the_new_branch_its_goal_and_its_request() {
    let noise = [15.0, 45.0];
    for (new, old) in BOTH_WAYS.into_iter().flat_map(|new| BOTH_WAYS.map(|old| (new, old))) {
        for ticks in [1, 10] {
            let urgent = format!("sequence {{ SetMoveGoalToNoise; {new} }}");
            let mut rig = Rig::new(&format!("reactive_selector {{ {urgent}; {old} }}"));
            rig = rig.with_goal(BEYOND_DOOR);
            rig.run(ticks);
            rig.level.make_noise(noise, 500.0, None);
            rig.run(1);
            assert_eq!((rig.goal(), rig.level.open_requests()), (Some(noise), 1));
            let before = rig.position();
            rig.run(1);
            assert_ne!(rig.position(), before, "{new} over {old} walks without asking again");
            assert_eq!((rig.finish().0, rig.position()), (Success, noise));
        }
    }
}

#[test]
fn a_chase_follows_a_moving_target_without_stopping_to_search() {
    let chase = "reactive_sequence { SetMoveGoalToTarget; MoveToGoal(4, speed = 1.5) }";
    let mut rig = Rig::new(chase).with_thief([55.0, 5.0]);
    rig.run(1);
    for tick in 0.. {
        let before = rig.position();
        let thief = &mut rig.level[THIEF].position;
        *thief = [(thief[0] + 0.5).min(85.0), (thief[1] + 0.5).min(45.0)];
        if rig.tick() == Success {
            break;
        }
        assert!(distance(before, rig.position()) > 0.5 && tick < 100, "tick {tick}");
        assert!(rig.level.open_requests() <= 2);
    }
    assert!(distance(rig.position(), rig.level[THIEF].position) < 4.01);
}

#[test]
fn an_agent_that_is_pushed_behind_a_wall_finds_a_new_path() {
    let mut rig = Rig::new("MoveToGoal(0)").with_goal(BEYOND_DOOR);
    rig.run(5);
    rig.level[GUARD].position = [35.0, 25.0];
    assert_eq!((rig.finish().0, rig.position()), (Success, BEYOND_DOOR));
}

#[test]
fn a_rollback_in_mid_search_repeats_itself() {
    let mut rig = Rig::new("MoveToGoal").with_goal(HIDDEN);
    rig.level.set_search_budget(1);
    rig.run(3);
    let mut copy = rig.clone();
    assert_eq!((rig.finish(), rig.position()), (copy.finish(), copy.position()));
}

#[test]
fn a_snapshot_keeps_what_the_nodes_remember_and_outlives_the_paths() {
    let restored = |node, ticks| {
        let mut rig = Rig::new(node).with_goal(HIDDEN).with_thief(BEYOND_DOOR);
        rig.run(ticks);
        let mut fresh = Rig::new(node);
        fresh.agent = fresh.agent.behavior().restore(&rig.agent.save()).unwrap().0;
        fresh.level[GUARD].position = rig.position();
        assert_eq!((fresh.goal(), fresh.get(vars::TARGET)), (Some(HIDDEN), THIEF));
        assert_eq!(fresh.get(vars::LAST_SEEN), BEYOND_DOOR);
        fresh.finish().0
    };
    assert_eq!([restored("MoveToGoal", 1), restored("MoveToGoal", 10)], [Success, Success]);
    assert_eq!([restored(TWO_STEPS, 1), restored(TWO_STEPS, 10)], [Success, Failure]);
}
