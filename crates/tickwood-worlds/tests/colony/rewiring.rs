//! Replacing either behavior while the world runs.

use tickwood_worlds::colony::Colony;
use tickwood_worlds::{Member, World};

use crate::{after, document, figure, file, run, small};

#[test]
fn no_ant_and_no_crumb_is_lost() {
    let everything = |colony: &Colony| {
        let ids = colony.group(0).unwrap().ids();
        let ants = Vec::from_iter(ids.map(|id| (id, colony.position(Member { group: 0, id }))));
        (ants, colony.books(), colony.figures())
    };
    let mut colony = after(400, &small(1));
    let unrelated = document("tree Other { machine { state Still { wait(1s) } } }");
    for (group, behavior) in [
        (0, file("greedy.tw")),
        (1, file("growth.tw")),
        (0, unrelated.clone()),
        (1, unrelated),
        (0, file("no-trails.tw")),
        (1, file("reserves.tw")),
    ] {
        let before = everything(&colony);
        assert!(before.1.carried > 0);
        colony.replace(group, &behavior).unwrap();
        assert_eq!(everything(&colony), before);
        run(&mut colony, 10);
    }
}

#[test]
fn food_that_was_picked_up_under_one_behavior_is_delivered_under_the_next() {
    let mut colony = after(400, &small(1));
    let before = colony.books();
    let delivered = figure(&colony, "food_delivered");
    colony.replace(0, &document("tree Recall { reactive_selector { Unload; HeadHome } }")).unwrap();
    run(&mut colony, 400);
    let books = colony.books();
    let arrived = (figure(&colony, "food_delivered") - delivered) as u64;
    assert_eq!((books.carried, arrived + books.lost - before.lost), (0, before.carried));
}

#[test]
fn going_home_before_danger_changes_the_run() {
    let mut rewired = after(300, &small(1));
    let mut untouched = after(300, &small(1));
    rewired.replace(0, &file("greedy.tw")).unwrap();
    // Nothing differs until an ant with food meets the one predator.
    while rewired.figures() == untouched.figures() && rewired.ticks() < 5000 {
        rewired.step();
        untouched.step();
    }
    assert_ne!(rewired.figures(), untouched.figures());
}

#[test]
fn a_click_on_the_nest_picks_the_colony() {
    let colony = after(0, &small(1));
    let queen = Member { group: 1, id: colony.group(1).unwrap().ids().next().unwrap() };
    assert_eq!(colony.pick(colony.position(queen).unwrap(), 5.0), Some(queen));
}

#[test]
fn a_behavior_for_a_misspelled_group_is_refused() {
    let settings = small(1).with_behavior("antz", file("greedy.tw"));
    let error = Colony::new(&settings).unwrap_err();
    assert_eq!(error.to_string(), "there is no group `antz`; did you mean `ants`?");
}
