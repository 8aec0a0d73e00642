//! Constants, enums, queries, lists, events with values and slots, with no `.tw` typed.

use egui::{Event as Input, Key, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use tickwood::Value;
use tickwood_editor::{ItemRef, NodeRef, Selection};

use crate::fixtures::SOLDIER;
use crate::user::User;

#[track_caller]
fn assert_has(user: &mut User, pieces: &[&str]) {
    for piece in pieces {
        assert!(user.text().contains(piece), "no {piece:?} in:\n{}", user.text());
    }
    let errors = tickwood::check(user.editor().document().unwrap(), &tickwood::Catalog::new());
    assert_eq!(errors, []);
}

fn inspect(user: &mut User, name: ItemRef) {
    user.editor().reveal(Selection::Item(name));
    user.waits();
}

fn inspect_node(user: &mut User, name: &str) {
    let node = user.editor().find(name).unwrap();
    user.editor().reveal(node);
    user.waits();
}

fn variable(name: &str) -> ItemRef {
    ItemRef::Var { tree: None, name: name.into() }
}

#[test]
fn a_file_opens_at_its_entry_and_a_slots_trees_are_one_click_away() {
    let mut user = User::opens(SOLDIER);
    assert!(user.sees("The entry tree: Soldier"));
    let handler = user.0.get_by_label("Node set").accesskit_node().description().unwrap();
    assert!(handler.starts_with("handler"), "{handler}");
    user.fills("Search nodes", "Safety");
    assert!(!user.sees("Add Safety"), "a query is no node");
    user.selects("job");
    user.clicks("Open Mine");
    assert!(user.sees("Tree that fills Job: Mine"));
    user.node("Dig");
}

#[test]
fn copied_nodes_bring_their_types_and_constants() {
    let mut source = User::opens(SOLDIER);
    source.selects("on_event");
    let mut user = User::opens("");
    user.sends(Input::Paste(source.copies()));
    assert_has(&mut user, &["const courage", "enum Stance", "fills Job", "var spots: [entity]"]);
    assert!(!user.text().contains("pauses"));
}

#[test]
fn an_extracted_branch_takes_a_list_as_a_parameter() {
    let mut user = User::opens(SOLDIER);
    user.selects("for_each");
    user.presses(Key::E);
    user.enters("Tour");
    assert_has(&mut user, &["Tour(spots)", "tree Tour(spots: [entity])"]);

    let text =
        "slot Job\ntree T {\n  var job: Job\n  var jobs: [Job]\n  for_each(job, jobs) { job }\n}\n";
    let mut user = User::opens(text);
    user.selects("for_each");
    user.presses(Key::E);
    assert_has(&mut user, &["(out job: Job, jobs: [Job])"]);
}

#[test]
fn a_constant_an_enum_and_a_query_are_declared_with_buttons() {
    let mut user = User::opens("tree T { hold }\n");
    user.clicks("Variables");
    user.clicks("New enum");
    user.enters("Mood");
    user.clicks("Add a member");
    user.fills("Member 3", "Glad");
    user.clicks("Move Glad up");
    user.clicks("Remove First");
    user.clicks("New constant");
    user.enters("usual");
    user.chooses("Type", "Mood");
    user.chooses("Choose Value", "Second");
    user.clicks("New query");
    user.enters("Moods");
    user.chooses("Result", "Mood");
    user.clicks("Result is a list");
    let declared =
        ["enum Mood { Glad, Second }", "const usual: Mood = Mood.Second", "query Moods: [Mood]"];
    assert_has(&mut user, &declared);
}

#[test]
fn a_tree_that_fills_a_slot_takes_its_parameters_and_follows_them() {
    let mut user = User::opens("tree T { hold }\n\ntree Dig { hold }\n");
    user.clicks("Trees");
    user.clicks("New slot");
    user.enters("Job");
    user.clicks("Add a parameter");
    user.clicks("Tree Dig");
    user.chooses("Fills", "Job");
    assert_has(&mut user, &["slot Job(value: float = 0)", "tree Dig(value: float) fills Job"]);
    user.clicks("Edit the slot");
    user.fills("Parameter 1", "site");
    user.chooses("Parameter 1 type", "entity");
    assert_has(&mut user, &["slot Job(site: entity)", "tree Dig(site: entity) fills Job"]);
}

#[test]
fn renaming_and_deleting_reach_the_uses_of_data() {
    let mut user = User::opens(SOLDIER);
    inspect(&mut user, ItemRef::Constant("courage".into()));
    assert!(user.sees("1 use"));
    user.fills("Name", "nerve");
    inspect(&mut user, ItemRef::Type("Stance".into()));
    user.fills("Member 1", "Easy");
    inspect(&mut user, ItemRef::Event("damaged".into()));
    user.fills("Field 1", "harm");
    user.clicks("Add a field");
    assert_has(&mut user, &["nerve * 2", "Pose(Stance.Easy)", "damaged.harm", "value: float = 0)"]);
    inspect(&mut user, ItemRef::Type("Job".into()));
    user.clicks("Remove site");
    user.clicks("Delete anyway");
    assert_has(&mut user, &["slot Job\n", "tree Mine fills Job", "      job\n"]);
}

#[test]
fn a_used_files_constant_and_tree_are_overridden_here() {
    let mut user =
        User::opens_project(&[("elite.tw", "use \"soldier.tw\"\n"), ("soldier.tw", SOLDIER)]);
    inspect(&mut user, ItemRef::Constant("courage".into()));
    user.clicks("Override here");
    user.fills("Value", "5");
    inspect(&mut user, ItemRef::Node("Mine".into()));
    user.clicks("Override here");
    assert!(user.sees("Tree that fills Job, an override: Mine"));
    assert_has(
        &mut user,
        &["override const courage: float = 5", "override tree Mine(site: entity) fills Job"],
    );
    user.clicks("Delete");
    assert!(!user.text().contains("tree Mine"), "nothing breaks, so nothing is asked");
}

#[test]
fn members_lists_and_items_are_picked_from_drop_downs() {
    let mut user = User::opens(SOLDIER);
    inspect_node(&mut user, "Pose");
    user.chooses("Choose How", "Wary");
    assert_has(&mut user, &["Pose(Stance.Wary)"]);
    user.chooses("Choose How", "damaged.mood");
    inspect(&mut user, variable("job"));
    user.chooses("Choose Starts at", "none");
    inspect_node(&mut user, "emit");
    user.fills("damaged.amount", "7");
    user.chooses("Choose damaged.mood", "Calm");
    inspect_node(&mut user, "for_each");
    user.chooses("Choose List", "pauses");
    user.chooses("Item", "New int variable…");
    user.enters("pause");
    let picked = [
        "Pose(damaged.mood)",
        "job: Job = Job.none",
        "emit(damaged(7, mood = Stance.Calm))",
        "for_each(pause, pauses)",
    ];
    assert_has(&mut user, &picked);
}

#[test]
fn a_condition_is_built_from_a_member_or_a_list() {
    let mut user = User::opens(
        "enum Mood { Sad, Glad }\nvar mood: Mood\nvar seen: [int]\ntree T { check(true) }\n",
    );
    user.editor().reveal(NodeRef::new("T", 0));
    user.waits();
    user.clicks("Build a condition");
    user.chooses("Ask about", "mood");
    user.chooses("Compared value", "Glad");
    user.clicks("Use it");
    user.clicks("Build a condition");
    user.chooses("Ask about", "seen");
    user.clicks("And");
    assert_has(&mut user, &["check(mood == Mood.Glad && len(seen) > 0)"]);
}

#[test]
fn a_lists_items_are_added_changed_reordered_and_removed() {
    let mut user = User::opens(SOLDIER);
    inspect(&mut user, variable("pauses"));
    user.clicks("Add to Starts at");
    user.fills("Starts at item 3", "-9");
    user.clicks("Move up Starts at item 3");
    user.clicks("Remove Starts at item 0");
    user.has_changed(SOLDIER, &[("[1, 2, 3]", "[2, -9, 3]")]);
}

#[test]
fn a_curves_point_is_dragged_in_one_step_and_stays_between_its_neighbors() {
    let mut user = User::opens(SOLDIER);
    inspect_node(&mut user, "pick_best");
    assert!(user.sees("Build a condition"), "`where` takes one");
    user.clicks("Edit the curve fear");
    let from = user.finds("Value point 1").center();
    let to = user.finds("Value point 0").center() - vec2(20.0, 0.0);
    user.drags(from, to);
    user.has_changed(SOLDIER, &[("vec2(50, 0.5)", "vec2(1, 1)")]);
    user.editor().undo();
    assert_eq!(user.text(), SOLDIER);

    let mut user = User::opens("tree T { check(curve(1, [vec2(0, 0), vec2(2, 1)]) > 0) }\n");
    inspect_node(&mut user, "check");
    user.clicks("Add to Condition curve 1");
    assert_has(&mut user, &["curve(1, [vec2(0, 0), vec2(2, 1), vec2(3, 1)]) > 0"]);
}

#[test]
fn the_tunings_of_one_drag_are_one_step_of_undo() {
    let mut user = User::opens(SOLDIER);
    for (value, continues) in [(31.0, false), (30.0, true), (32.5, true), (40.0, true)] {
        user.editor().tune("courage", &Value::Float(value), continues).unwrap();
    }
    user.has_changed(SOLDIER, &[("= 30", "= 40")]);
    assert!(user.editor().tune("courage", &Value::Bool(true), false).is_err());
    user.editor().undo();
    assert_eq!(user.text(), SOLDIER);
}
