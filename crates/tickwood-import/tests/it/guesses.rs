//! A name or a value that changes on the way is either kept or warned of.

use serde_json::{Value, json};
use tickwood_import::Opened;

use crate::support::*;

fn project(titles: [&str; 2]) -> Opened {
    let tree = |title| json!({"title": title, "root": "a", "nodes": {"a": {"name": "Runner"}}});
    open(json!({"trees": titles.map(tree)}))
}

fn messages<'a>(opened: &'a Opened, code: &str) -> Vec<&'a str> {
    let warnings = opened.warnings.iter().filter(|warning| warning.code() == code);
    warnings.map(|warning| warning.message()).collect()
}

#[test]
fn a_title_that_begins_with_a_digit_is_the_trees_name() {
    let opened = project(["10_Crab", "20_Gull"]);
    assert!(opened.document.tree("20_Gull").is_some());
    assert_eq!(messages(&opened, "renamed"), [""; 0]);
    for mut file in [flat(json!([{"id": 1, "type": "Idle"}])), nested(json!({"name": "Go"}))] {
        file["name"] = "7up".into();
        assert!(open(file).document.tree("7up").is_some());
    }
}

#[test]
fn any_other_change_to_a_name_that_users_need_is_said() {
    let opened = project(["Crab", "Sea gull"]);
    assert_eq!(messages(&opened, "renamed"), ["titles become names: tree `Sea gull` is `SeaGull`"]);
    let opened = project(["Crab", "wait"]);
    assert!(messages(&opened, "renamed")[0].ends_with("so this is `waitTree`"));
    let opened = open(flat(json!([
        {"id": 1, "type": "OnEvent", "parameters": {"eventType": "door opened"}, "children": [2]},
        {"id": 2, "type": "Idle"},
    ])));
    assert!(messages(&opened, "renamed")[0].ends_with("so this is `DoorOpened`"));
}

#[test]
fn a_custom_node_named_like_a_built_in_suggests_it() {
    let custom = |name: &str, category: &str| {
        let mut file = b3(json!({"a": {"name": name, "children": ["b"]}, "b": {"name": "Runner"}}));
        file["custom_nodes"] = json!([{"name": name, "category": category}]);
        file
    };
    let olympe = json!([{"id": 1, "type": "Fallback", "children": [2]}, {"id": 2, "type": "Idle"}]);
    for (file, built_in) in [
        (custom("Selector", "composite"), "`selector`"),
        (custom("Random_Sequence", "composite"), "`random_sequence`"),
        (custom("Cooldown", "decorator"), "`cooldown`"),
        (flat(olympe), "`selector`"),
        (nested(json!({"name": "Loop", "children": [{"name": "Go"}]})), "`repeat`"),
    ] {
        assert!(messages(&open(file), "like-built-in")[0].ends_with(built_in));
    }
    assert_eq!(codes(&open(custom("Vote", "composite"))), [""; 0]);
}

#[test]
fn text_that_loses_its_spelling_is_said() {
    let values = json!({"cue": "1.10", "tag": "12e3", "say": "True", "at": ["1.0", 2]});
    let opened = open(b3(json!({"a": {"name": "Play", "properties": values}})));
    let expected = [
        r#"parameter `at` of `Play` has the text `["1.0",2]`, read as [1.0, 2.0]"#,
        "parameter `cue` of `Play` has the text `1.10`, read as 1.1",
        "parameter `say` of `Play` has the text `True`, read as true",
        "parameter `tag` of `Play` has the text `12e3`, read as 12000",
    ];
    assert_eq!(messages(&opened, "guessed-number"), expected);

    let mut with_parameter = b3(json!({"a": {"name": "Runner"}}));
    with_parameter["properties"] = json!({"cue": "1.10"});
    let olympe =
        |ty: &str, values: Value| flat(json!([{"id": 1, "type": ty, "parameters": values}]));
    for file in [
        with_parameter,
        olympe("Play", json!({"cue": "1.10"})),
        olympe("SetBlackboardValue", json!({"key": "cue", "value": "1.10"})),
    ] {
        assert!(messages(&open(file), "guessed-number")[0].ends_with("`1.10`, read as 1.1"));
    }
}

#[test]
fn text_that_keeps_its_spelling_is_no_guess() {
    let opened = open(b3(json!({
        "a": {"name": "MemSequence", "properties": {"rev": "1.10"}, "children": ["b", "c"]},
        "b": {"name": "Play", "properties": {"cue": "1.10", "gain": "0.5", "clip": "007"}},
        "c": {"name": "Play", "properties": {"cue": "end", "gain": 1.0, "clip": "a"}},
    })));
    assert_has_line(&opened, r#"Play(clip = "007", cue = "1.10", gain = 0.5)"#);
    assert_has_line(&opened, "// Not imported: rev = 1.10");
    assert_eq!(messages(&opened, "guessed-number"), [""; 0]);
}

#[test]
fn move_to_goal_has_the_radius_that_the_manual_gives() {
    let opened = open(flat(json!([{"id": 1, "type": "MoveToGoal"}])));
    assert_has_line(&opened, "action MoveToGoal(acceptance_radius: float = 10, speed: float = 1)");
    let manual = include_str!("../../../../docs/importing.md");
    assert!(manual.contains("`acceptance_radius` (10)") && manual.contains("defaults to 5"));
}
