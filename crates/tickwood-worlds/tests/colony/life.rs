//! The world's rules, and what the behaviors that come with it make of them.

use tickwood::{Catalog, Document, Var};
use tickwood_worlds::colony::{Colony, Phase};
use tickwood_worlds::{Settings, Shape, World};

use crate::{after, document, figure, file, run, small};

fn foraging(name: &str, ticks: u64) -> Colony {
    after(ticks, &small(1).with_behavior("ants", file(name)))
}

#[test]
fn food_is_conserved_on_every_tick_and_every_way_of_using_it_happens() {
    let warlike = "tree War { sequence { DivideFood(2, 1, 1); SpawnRate(50); set(fight_back = defense > 4) } }";
    let settings = small(1).with_behavior("ants", file("greedy.tw"));
    let mut colony = Colony::new(&settings.with_behavior("colony", document(warlike))).unwrap();
    let first = colony.books().grown;
    let has_seen_everything = |colony: &Colony| {
        let books = colony.books();
        let figures = ["food_delivered", "food_shared", "births", "killed", "predators_driven_off"];
        let all = figures.iter().all(|name| figure(colony, name) > 0.0);
        all && books.grown > first && books.eaten > 0 && books.lost > 0
    };
    while !has_seen_everything(&colony) {
        assert!(colony.ticks() < 20_000, "{:?} {:?}", colony.books(), colony.figures());
        colony.step();
        let books = colony.books();
        let places = [books.in_piles, books.carried, books.stored];
        let gone = books.eaten + books.spent + books.lost;
        assert_eq!(books.grown, places.iter().sum::<u64>() + gone, "{books:?}");
        let [ants, births, deaths] = ["ants", "births", "deaths"].map(|it| figure(&colony, it));
        assert_eq!(ants, 250.0 + births - deaths);
    }
}

#[test]
fn trails_bring_in_more_food_than_a_sense_of_direction_alone() {
    let [with, without] =
        ["forager.tw", "no-trails.tw"].map(|it| figure(&foraging(it, 1000), "food_delivered"));
    assert!(without > 100.0 && with >= 1.5 * without, "{with} against {without}");
}

#[test]
fn greed_costs_more_lives_than_caution() {
    let [greedy, cautious] =
        ["greedy.tw", "cautious.tw"].map(|it| figure(&foraging(it, 1500), "killed"));
    assert!(greedy > cautious, "{greedy} against {cautious}");
}

#[test]
fn the_colony_decides_between_growth_and_reserves() {
    let [growing, storing] = ["growth.tw", "reserves.tw"]
        .map(|it| after(1000, &small(1).with_behavior("colony", file(it))));
    assert!(figure(&growing, "ants") > 1.2 * figure(&storing, "ants"));
    assert!(figure(&storing, "reserves") > 2.0 * figure(&growing, "reserves"));
}

#[test]
fn the_baseline_and_the_greedy_forager_differ_from_the_standard_one_only_as_named() {
    let lines = |name| {
        let text = file(name).trees().next().unwrap().root.as_ref().unwrap().to_string();
        Vec::from_iter(text.lines().map(String::from))
    };
    let standard = lines("forager.tw");
    let without = Vec::from_iter(standard.iter().filter(|it| !it.contains("Trail(")).cloned());
    assert_eq!((standard.len() - without.len(), without), (2, lines("no-trails.tw")));

    let branches = |name| {
        let document = file(name).without_spans();
        document.trees().next().unwrap().root.as_ref().unwrap().children.clone()
    };
    let mut swapped = branches("forager.tw");
    swapped.swap(0, 1);
    assert_eq!(swapped, branches("greedy.tw"));
}

#[test]
fn ants_that_never_eat_starve() {
    let idle = Settings::new(1).with_agents(20).with_behavior("ants", document("tree T { hold }"));
    let mut colony = after(1400, &idle);
    assert_eq!(figure(&colony, "deaths"), 0.0);
    run(&mut colony, 1700);
    assert_eq!([figure(&colony, "ants"), figure(&colony, "starved")], [0.0, 20.0]);
}

#[test]
fn a_trail_fades_once_nobody_renews_it() {
    // The last field in the picture is the scent.
    let marked = |colony: &Colony| {
        let mut fields = colony.picture().shapes.into_iter().filter_map(|shape| match shape {
            Shape::Field { levels, .. } => Some(levels.iter().filter(|&&it| it > 0).count()),
            _ => None,
        });
        fields.next_back().unwrap()
    };
    let mut colony = after(400, &small(1));
    assert!(marked(&colony) > 50);
    colony.replace(0, &document("tree T { hold }")).unwrap();
    run(&mut colony, 1100);
    assert_eq!(marked(&colony), 0);
}

#[test]
fn any_shared_variable_of_the_colony_reaches_the_ants() {
    let settings = small(1)
        .with_behavior("colony", document("shared var day: int\ntree T { set(day = day + 1) }"))
        .with_behavior("ants", document("shared var day: int\ntree T { hold }"));
    let colony = after(3, &settings);
    assert_eq!(colony.group(0).unwrap().shared().get(Var::<i64>::new("day")), Ok(3));
}

#[test]
fn an_absurd_plan_is_refused_or_capped() {
    let plan = "tree T { sequence {
        DivideFood(1, 0, 0); SpawnRate(1e30)
        invert { DivideFood(0, 0, 0) }; invert { DivideFood(-1, 2, 0) }; invert { DivideFood(1e300, 1, 1) }
    } }";
    let settings = Settings::new(1).with_agents(100).with_behavior("colony", document(plan));
    let mut colony = Colony::new(&settings).unwrap();
    while figure(&colony, "brood") < 200.0 && colony.ticks() < 10_000 {
        colony.step();
    }
    assert_eq!(figure(&colony, "ants"), 300.0, "brood food is only left once the nest is full");
    let queen = colony.group(1).unwrap();
    let status = queen.agent(queen.ids().next().unwrap()).unwrap().status();
    assert_eq!(status, Some(tickwood::Status::Success));
}

#[test]
fn each_ant_has_the_same_room_at_any_number() {
    for ants in [250, 2000, 5000, 10_000, 100_000] {
        let [width, height] = after(0, &Settings::new(1).with_agents(ants)).picture().size;
        let room = width * height / ants as f32;
        assert!((114.0..126.0).contains(&room), "{room} for each of {ants}");
    }
}

#[test]
fn a_step_in_phases_is_a_step() {
    let mut colony = after(5, &small(1));
    let mut phases = Vec::new();
    colony.step_in_phases(|phase| phases.push(phase));
    assert_eq!(phases, [Phase::Sense, Phase::Decide, Phase::Walk, Phase::Settle]);
    assert_eq!(colony.checksum(), after(6, &small(1)).checksum());
}

#[cfg(feature = "rayon")]
#[test]
fn two_threads_both_tick_ants_and_change_nothing() {
    let settings = Settings::new(3).with_agents(1000);
    let mut two = after(300, &settings.clone().with_threads(2));
    // A busy machine may keep one thread waiting for a while.
    while two.threads_used() < 2 && two.ticks() < 5000 {
        two.step();
    }
    let one = after(two.ticks(), &settings);
    assert!(figure(&one, "food_delivered") > 0.0);
    assert_eq!((one.threads_used(), two.threads_used()), (1, 2));
    assert_eq!(one.checksum(), two.checksum());
}

#[test]
fn too_many_threads_are_refused() {
    let error = Colony::new(&small(1).with_threads(100_000)).unwrap_err();
    assert_eq!(error.to_string(), "the colony runs on at most 256 threads, not 100000");
}

#[test]
fn each_manifest_declares_what_its_group_is_offered() {
    // The files also explain their variables, in comments that a catalog does not hold.
    let declarations = |manifest: Document| {
        let text = manifest.to_string();
        let wanted =
            |line: &&str| line.starts_with("// [") || line.starts_with(char::is_alphabetic);
        let mut lines = Vec::from_iter(text.lines().filter(wanted).map(String::from));
        lines.sort();
        lines
    };
    let colony = after(0, &small(1));
    for (group, name) in ["ant-nodes.tw", "colony-nodes.tw"].into_iter().enumerate() {
        let offered = colony.group(group).unwrap().catalog().manifest();
        let declared = Catalog::from_manifest(&file(name)).manifest();
        assert_eq!(declarations(declared), declarations(offered), "{name}");
    }
}

#[test]
fn the_test_blocks_of_every_behavior_pass() {
    let files = tickwood_worlds::Kind::named("colony").unwrap().files();
    for (name, _) in files.iter().filter(|(name, _)| !name.ends_with("-nodes.tw")) {
        tickwood_inspect::testing::assert_passes(&file(name), &Catalog::new());
    }
}
