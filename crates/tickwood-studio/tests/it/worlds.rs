//! The built-in worlds, beside the editor.

use egui::{Key, vec2};
use tickwood::Status::Running;
use tickwood_worlds::{Kind, Member};

use crate::painted::painted_texts;
use crate::user::{AGENTS, User, settings};

fn running(world: &str) -> User {
    let mut user = User::new();
    user.chooses("Run…", world);
    user
}

fn branches(user: &User, group: usize) -> Vec<String> {
    let root = user.studio().world().unwrap().group(group).unwrap().program().root();
    root.children().map(|node| node.label().unwrap_or(node.name()).into()).collect()
}

#[test]
fn an_ant_is_watched_stopped_scrubbed_and_asked_why() {
    let mut user = running("Colony");
    assert_eq!(user.status("reactive_selector"), Some(Running));
    user.clicks("Pause");
    user.chooses("1×", "4×");
    user.must_read("Watching ants/0");
    user.sets_breakpoint("go home");
    user.clicks("Play");
    user.waits_to_read("go home started");
    let now = user.tick();
    assert_eq!(user.studio().world().unwrap().ticks(), now + 1);

    user.scrubs(0.01);
    assert!(user.tick() < now / 2);
    let why = user.asks_why("beg");
    assert!(why.contains("`energy < 0.4` was false") && why.contains("energy = "), "{why}");
    user.clicks("Newest tick");
    assert_eq!(user.tick(), now);
}

#[test]
fn an_edit_reaches_the_running_colony_and_a_broken_one_does_not() {
    let mut user = running("Colony");
    user.moves("go home", "danger");
    assert_eq!(branches(&user, 0)[..2], ["go home", "danger"]);
    user.must_read("Edit applied");

    user.selects("Collect");
    user.presses(Key::Delete);
    user.must_read("The old behavior runs on");
    let tick = user.tick();
    user.waits(2);
    assert!(user.tick() > tick);
    let program = user.studio().world().unwrap().group(0).unwrap().program().clone();
    assert!(program.nodes().any(|node| node.name() == "Collect"));

    user.commands(Key::Z);
    user.commands(Key::Z);
    assert_eq!(branches(&user, 0)[..2], ["danger", "go home"]);
    assert!(!user.reads("The old behavior runs on"));
}

#[test]
fn the_colony_has_a_plot_and_a_tree_of_its_own_to_edit() {
    let mut user = running("Colony");
    user.clicks("Pause");
    let ants = user.studio().world().unwrap().group(0).unwrap().len();
    user.must_read("Plot of reserves");
    user.must_read("Plot of ants: ");
    assert!(ants >= AGENTS);
    user.clicks("Tab colony.tw");
    user.must_read("Watching colony/0");
    user.moves("budget", "tell the ants");
    assert_eq!(branches(&user, 1), ["budget", "tell the ants"]);
}

#[test]
fn another_forager_is_chosen_and_a_restart_keeps_it() {
    let mut user = running("Colony");
    user.chooses("Behavior", "greedy.tw");
    assert_eq!(branches(&user, 0)[0], "go home");
    let before = user.tick();
    user.presses(Key::F5);
    assert!(user.tick() < before);
    assert_eq!(branches(&user, 0)[0], "go home");
}

#[test]
fn watching_changes_nothing_in_any_world() {
    for kind in Kind::all() {
        let mut user = User::new();
        user.harness.state_mut().run_world(kind).unwrap();
        user.waits(10);
        assert_eq!(user.studio().editor().diagnostics().count(), 0, "{}", kind.name());
        let (watched, mut alone) =
            (user.studio().world().unwrap(), kind.create(&settings()).unwrap());
        assert!(watched.ticks() > 10);
        (0..watched.ticks()).for_each(|_| alone.step());
        assert_eq!(watched.checksum(), alone.checksum(), "{}", kind.name());
    }
}

#[test]
fn a_click_on_an_agent_watches_it_and_shows_its_file() {
    let mut user = running("Arena");
    user.clicks("Pause");
    let (view, world) = (user.finds("World"), user.studio().world().unwrap());
    let size = egui::Vec2::from(world.picture().size);
    let intruder = Member { group: 2, id: world.group(2).unwrap().ids().next().unwrap() };
    let from_middle = egui::Vec2::from(world.position(intruder).unwrap()) - size / 2.0;
    user.clicks_at(view.center() + from_middle * (view.size() / size).min_elem() + vec2(1.0, 0.0));
    user.must_read("Watching intruders/0");
    assert!(user.text().contains("tree Intruder"));
}

#[test]
fn agents_are_filtered_and_a_machine_shows_its_state() {
    let mut user = running("Platformer");
    user.clicks("Agents");
    user.fills("Filter by name, node or state", "enemies/11");
    user.must_read("1 agent");
    user.clicks("Watch enemies/11");
    user.must_read("Watching enemies/11");

    user.clicks("Values");
    user.sets_breakpoint("Defeated");
    user.clicks("Send stomped");
    user.must_read("Defeated was entered");
    assert_eq!((user.status("Defeated"), user.status("Patrolling")), (Some(Running), None));
}

#[test]
fn a_saved_forager_loads_from_its_folder_and_runs_in_the_colony() {
    let mut user = running("Colony");
    user.moves("go home", "danger");
    user.commands(Key::S);
    user.picks("mine");
    assert!(tickwood::Document::load(user.path("mine.tw")).is_ok());

    let mut user = User::at_home(user.home.clone());
    user.opens("mine.tw");
    user.chooses("Run…", "Colony");
    assert_eq!(branches(&user, 0)[0], "go home");
}

fn paused_at_enemy_11() -> User {
    let mut user = running("Platformer");
    user.clicks("Pause");
    user.clicks("Agents");
    user.fills("Filter by name, node or state", "enemies/11");
    user.clicks("Watch enemies/11");
    user
}

#[test]
fn an_agent_picked_in_a_pause_is_shown_at_once_with_its_whole_name() {
    let mut user = paused_at_enemy_11();
    assert_eq!(user.status("machine"), Some(Running));
    assert_eq!(user.tick() + 1, user.studio().world().unwrap().ticks());
    assert!(user.asks_why("Defeated").contains("Step once"));
    user.harness.set_size(vec2(900.0, 600.0));
    user.waits(3);
    user.clicks("Step");
    user.must_read("was not the current state");
    assert!(painted_texts(&user).iter().any(|it| it.text() == "Watching enemies/11" && !it.elided));
}

#[test]
fn a_restart_keeps_the_watched_agent_and_stops_in_tick_0() {
    let mut user = paused_at_enemy_11();
    user.sets_breakpoint("Patrolling");
    user.presses(Key::F5);
    user.must_read("Watching enemies/11");
    user.must_read("Tick 0: Patrolling was entered");
}

#[test]
fn any_agent_of_a_world_trips_a_breakpoint_and_is_then_watched() {
    let mut user = paused_at_enemy_11();
    user.clicks("Values");
    user.clicks("Send stomped");
    user.clicks("Agents");
    // After eight others, it is no longer recorded.
    for other in (0..8).map(|index| format!("enemies/{index}")) {
        user.fills("Filter by name, node or state", &other);
        user.clicks(&format!("Watch {other}"));
    }
    user.sets_breakpoint("Defeated");
    user.clicks("Breakpoints");
    user.clicks("any agent");
    user.clicks("Play");
    user.must_read("Defeated was entered");
    user.must_read("Watching enemies/11");
    assert!(user.asks_why("Defeated").contains("stomped"));
}

#[test]
fn a_condition_is_asked_of_every_ant_and_changes_nothing_in_the_world() {
    let mut user = running("Colony");
    user.clicks("Pause");
    user.sets_breakpoint("go home");
    user.clicks("Breakpoints");
    user.clicks("any agent");
    user.fills("Condition of the breakpoint at go home", "energy < 0");
    user.chooses("1×", "8×");
    user.clicks("Play");
    user.waits(40);
    user.must_read(": Live");
    user.fills("Condition of the breakpoint at go home", "energy > 0");
    user.waits_to_read("go home started");
    assert_eq!(user.status("go home"), Some(Running));

    let watched = user.studio().world().unwrap();
    let mut alone = Kind::named("colony").unwrap().create(&settings()).unwrap();
    (0..watched.ticks()).for_each(|_| alone.step());
    assert_eq!(watched.checksum(), alone.checksum());
}
