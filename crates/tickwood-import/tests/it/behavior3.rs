use serde_json::{Value, json};

use crate::support::*;

fn leaf(name: &str, properties: Value) -> Value {
    b3(json!({"a": {"name": name, "properties": properties}}))
}

fn over_runner(name: &str, properties: Value) -> Value {
    b3(
        json!({"a": {"name": name, "properties": properties, "child": "b"}, "b": {"name": "Runner"}}),
    )
}

fn tree(id: &str, title: &str, name: &str) -> Value {
    json!({"id": id, "title": title, "root": "a", "nodes": {"a": {"name": name}}})
}

fn tree_names(project: Value) -> Vec<String> {
    open(project).document.trees().map(|tree| tree.name.clone()).collect()
}

#[test]
fn built_ins_keep_their_rules() {
    for (name, properties, expected) in [
        ("Sequence", json!({}), "reactive_sequence"),
        ("Priority", json!({}), "reactive_selector"),
        ("MemSequence", json!({}), "sequence"),
        ("MemPriority", json!({}), "selector"),
        ("Inverter", json!({}), "invert"),
        ("Limiter", json!({"maxLoop": 2}), "limit(2)"),
        ("MaxTime", json!({"maxTime": "250"}), "b3.max_time(250ms)"),
        ("Repeater", json!({"maxLoop": -1}), "b3.repeater"),
        ("Repeater", json!({"maxLoop": 2.5}), "b3.repeater(3)"),
        ("RepeatUntilFailure", json!({"maxLoop": ""}), "b3.repeat_until_failure"),
        ("RepeatUntilSuccess", json!({"maxLoop": 0}), "b3.repeat_until_success(0)"),
    ] {
        assert_eq!(root(&open(over_runner(name, properties))), format!("{expected} {{ hold }}"));
    }
    for (name, expected) in [("Succeeder", "succeed"), ("Failer", "fail"), ("Wait", "b3.wait(0s)")]
    {
        assert_eq!(root(&open(leaf(name, json!({})))), expected);
    }
    let error = open(leaf("Error", json!({})));
    assert_eq!((root(&error).as_str(), codes(&error)), ("fail", vec!["differs"]));
}

#[test]
fn native_uses_built_ins_and_lists_each_difference() {
    for (name, properties, expected) in [
        ("MaxTime", json!({"maxTime": 250}), "timeout(250ms)"),
        ("Repeater", json!({"maxLoop": 2}), "repeat(2, on_failure = continue)"),
        ("RepeatUntilFailure", json!({"maxLoop": -1}), "repeat"),
        ("RepeatUntilFailure", json!({"maxLoop": 0}), "limit(0)"),
        ("RepeatUntilSuccess", json!({"maxLoop": 3}), "retry(3)"),
    ] {
        let opened = open_native(over_runner(name, properties));
        assert_eq!(root(&opened), format!("{expected} {{ hold }}"));
        assert_eq!(codes(&opened), ["differs"]);
        assert!(opened.warnings[0].message().contains(name));
    }
    let wait = open_native(leaf("Wait", json!({"milliseconds": 2000})));
    assert_eq!(wait.document.to_string(), "tree Main {\n  wait(2s)\n}\n");
}

#[test]
fn old_files_keep_values_in_parameters() {
    let node =
        json!({"name": "Say", "parameters": {"a": 1, "b": 2}, "properties": {"a": "", "b": 3}});
    assert_eq!(root(&open(b3(json!({"a": node})))), "Say(a = 1, b = 3)");
}

#[test]
fn a_built_in_without_a_finite_number_is_the_games() {
    for value in ["$r(1,2)", "1e999", "NaN"] {
        let opened = open(over_runner("Repeater", json!({"maxLoop": value})));
        assert_eq!(root(&opened), format!("Repeater(maxLoop = \"{value}\") {{ hold }}"));
        assert_has_line(&opened, "decorator Repeater(maxLoop: text)");
        assert_eq!(codes(&opened), ["dialect"]);
    }
    assert_has_line(&open(leaf("Wait", json!({"duration": 2}))), "action Wait(duration: text)");
    let agnostic = open(over_runner("Sequence", json!({"shuffle": false})));
    assert_eq!(root(&agnostic), "Sequence(shuffle = \"false\") { hold }");
}

#[test]
fn a_property_that_a_built_in_lacks_stays_as_a_comment() {
    let opened = open(leaf("Wait", json!({"milliseconds": 5, "mood": "calm"})));
    assert_eq!(root(&opened), "// Not imported: mood = calm b3.wait(5ms)");
    assert_eq!(codes(&opened), ["dropped-parameter"]);
}

#[test]
fn undeclared_nodes_take_their_kind_from_their_children() {
    let opened = open(b3(json!({
        "a": {"name": "All", "children": ["b"]},
        "b": {"name": "Maybe", "child": "c"},
        "c": {"name": "Hop"},
    })));
    for line in ["composite All", "decorator Maybe", "action Hop"] {
        assert_has_line(&opened, line);
    }
    assert_eq!(codes(&opened), ["host-node"; 3]);
}

#[test]
fn a_custom_node_overrides_a_built_in() {
    let mut file = leaf("Wait", json!({"milliseconds": 5}));
    file["custom_nodes"] = json!([{"name": "Wait", "category": "action"}]);
    let opened = open(file);
    assert_eq!((root(&opened).as_str(), codes(&opened)), ("Wait(milliseconds = 5)", vec![]));
}

#[test]
fn parameter_types_come_from_every_use() {
    let opened = open(b3(json!({
        "a": {"name": "Sequence", "children": ["b", "c"]},
        "b": {"name": "Go", "properties": {"far": 2, "to": {"y": 2, "x": 1}, "zip": "007"}},
        "c": {"name": "Go", "properties": {"far": "$reach", "to": [3, 4], "id": 9007199254740993u64}},
    })));
    assert_has_line(&opened, r#"action Go(far: text, id: text = "", to: vec2, zip: text = "")"#);
    assert_has_line(&opened, r#"Go(far = "2", to = vec2(1.0, 2.0), zip = "007")"#);
    assert_has_line(&opened, r#"Go(far = "$reach", id = "9007199254740993", to = vec2(3.0, 4.0))"#);
}

#[test]
fn names_never_collide() {
    let nodes = json!({
        "a": {"name": "MemSequence", "children": ["b", "c", "d", "e"]},
        "b": {"name": "sequence"},
        "c": {"name": "Hop"},
        "d": {"name": "Hop", "child": "f"},
        "e": {"name": "b3.wait"},
        "f": {"name": "tick`\ntock"},
    });
    let opened = open(json!({"title": "Hop", "root": "a", "nodes": nodes}));
    assert_eq!(
        root(&opened),
        "sequence { host.sequence Hop host.Hop { tick__tock } host.b3.wait }"
    );
    assert_has_line(&opened, "tree HopTree {");
}

#[test]
fn bot_army_words_and_calls_are_read() {
    let opened = open(b3(json!({
        "a": {"name": "select", "children": ["b"]},
        "b": {"name": "negate", "child": "c"},
        "c": {"name": "runner", "title": "Shop.buy(2)"},
    })));
    assert_eq!(
        root(&opened),
        r#"selector { invert { runner(call = "Shop.buy(2)") "Shop.buy(2)" } }"#
    );
}

#[test]
fn the_entry_is_titled_root_or_used_by_no_other() {
    let trees = [tree("1", "Part", "Runner"), tree("2", "Whole", "1"), tree("3", "Root", "Failer")];
    assert_eq!(tree_names(json!({"trees": trees[..2], "selectedTree": "1"})), ["Whole", "Part"]);
    assert_eq!(tree_names(json!({"trees": trees})), ["Root", "Part", "Whole"]);
    let twins = json!({"trees": [tree("1", "Same", "Runner"), tree("2", "Same", "Failer")]});
    assert_eq!(codes(&open(&twins)), ["guessed-entry", "renamed"]);
    assert_eq!(tree_names(twins), ["Same", "SameTree"]);
}

#[test]
fn an_absent_subtree_becomes_an_action() {
    let opened = open(b3(json!({"a": {"name": "5f-1", "category": "tree", "title": "Go home"}})));
    assert_has_line(&opened, "action GoHome");
    assert!(opened.warnings[0].message().contains("a tree that is absent"));
}

#[test]
fn half_built_parts_are_reported() {
    for (name, expected) in [("Sequence", "succeed"), ("Priority", "fail"), ("Inverter", "fail")] {
        let opened = open(b3(json!({"a": {"name": name}, "z": {"name": "Stray"}})));
        assert_eq!(root(&opened), format!("{expected} \"{name}\""));
        assert_eq!(codes(&opened), ["no-children", "unreachable"]);
        assert!(opened.warnings[1].message().contains("node `z` (`Stray`)"));
    }
    let project =
        json!({"trees": [{"id": "0", "root": null, "nodes": {}}, tree("1", "A", "Runner")]});
    assert_eq!(codes(&open(project)), ["empty-tree"]);
}

#[test]
fn broken_files_name_the_node_and_the_cause() {
    let list = |children: Value| json!({"name": "Sequence", "children": children});
    let hop = json!({"name": "Hop"});
    for (nodes, code, words) in [
        (json!({"z": hop}), "missing-root", "no node `a`"),
        (
            json!({"a": list(json!(["x"]))}),
            "missing-child",
            "node `a` (`Sequence`) has no node `x`",
        ),
        (json!({"a": list(json!(["b"])), "b": list(json!(["a"]))}), "cycle", "node `b`"),
        (json!({"a": list(json!(["b", "b"])), "b": hop}), "several-parents", "(`Hop`) twice"),
        (
            json!({"a": list(json!(["b", "c"])), "b": list(json!(["c"])), "c": hop}),
            "several-parents",
            "node `c` (`Hop`) has several parents",
        ),
        (json!({"a": {"name": "Wait", "child": "b"}, "b": hop}), "leaf-with-children", "(`Wait`)"),
        (
            json!({"a": {"name": "Inverter", "children": ["b", "c"]}, "b": hop, "c": hop}),
            "child-count",
            "2 children",
        ),
        (
            json!({"a": {"name": "MaxTime", "child": "b"}, "b": hop}),
            "missing-parameter",
            "`maxTime`",
        ),
        (json!({"a": {"title": "Who?"}}), "bad-field", "node `a` has no `name`"),
        (json!({"a": list(json!(7))}), "bad-field", "`children` should be an array"),
    ] {
        assert_refused(b3(nodes), code, words);
    }
    assert_refused(json!({"title": "T", "root": null, "nodes": {}}), "missing-root", "tree `T`");
    let circle = json!({"trees": [tree("1", "Ping", "2"), tree("2", "Pong", "1")]});
    assert_refused(circle, "recursion", "`Pong` leads back to `Ping`");
    let twice = r#"{"root": "a", "nodes": {"a": {"name": "X"}, "a": {"name": "Y"}}}"#;
    assert_refused(twice, "duplicate-key", "`a` in `nodes`");
}
