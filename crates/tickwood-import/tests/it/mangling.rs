//! However a file is damaged, it gives a sound document or a located error.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};
use tickwood::{Severity, Source};
use tickwood_import::Options;

use crate::support::*;

const WORDS: &str = "Root OnEvent Action Condition Decorator Composite Sequence Selector Parallel \
    Repeater UntilFailure SubGraph Wait MaxTime Limiter Idle CheckBlackboard CheckBlackboardValue \
    SetBlackboardValue IsWaitTimerExpired Swing Alert Horn swings {{swings}} t-dig t-main m1 m4 d2 \
    id name type title child children properties parameters category key value operator subtree \
    param1 maxLoop eventType condition composite tree machine state sequence wait none true \
    float.inf vec2 all continue self done min b3.wait Vector Float Bool EntityID 1e999 007 > \
    IfElse Switch Case Once Cmp Check Let Calculate Clear IsNull Repeat Timeout WaitForEvent Race \
    input output args disabled path time count gt fish eaten eaten/0 ceil max b3.if_else";

/// Every value's JSON pointer.
fn pointers(value: &Value, at: String, found: &mut Vec<String>) {
    let mut descend = |key: &str, value| {
        pointers(value, format!("{at}/{}", key.replace('~', "~0").replace('/', "~1")), found);
    };
    match value {
        Value::Object(entries) => entries.iter().for_each(|(key, value)| descend(key, value)),
        Value::Array(items) => {
            items.iter().zip(0..).for_each(|(it, n)| descend(&n.to_string(), it))
        }
        _ => {}
    }
    found.push(at);
}

fn word() -> impl Strategy<Value = String> {
    let known =
        proptest::sample::select(Vec::from_iter(WORDS.split_whitespace().map(String::from)));
    prop_oneof![6 => known, 1 => proptest::collection::vec(any::<char>(), 0..4).prop_map(String::from_iter)]
}

fn value() -> impl Strategy<Value = Value> {
    let odd = [
        json!(null),
        json!([]),
        json!({}),
        json!([1, 2]),
        json!(1e300),
        json!(-1e-300),
        json!(0.5),
    ];
    prop_oneof![
        4 => word().prop_map(Value::from),
        2 => (-1..17).prop_map(Value::from),
        1 => proptest::sample::select(odd.to_vec()),
    ]
}

#[derive(Clone, Debug)]
enum Damage {
    Replace(Value),
    Insert(String, Value),
    Remove(Index),
    CopyFrom(Index),
}

fn damage() -> impl Strategy<Value = Damage> {
    prop_oneof![
        3 => value().prop_map(Damage::Replace),
        3 => (word(), value()).prop_map(|(key, value)| Damage::Insert(key, value)),
        1 => any::<Index>().prop_map(Damage::Remove),
        1 => any::<Index>().prop_map(Damage::CopyFrom),
    ]
}

fn apply(file: &mut Value, at: Index, damage: Damage) {
    let mut all = Vec::new();
    pointers(file, String::new(), &mut all);
    let before = file.clone();
    match (damage, file.pointer_mut(at.get::<String>(&all)).unwrap()) {
        (Damage::Insert(key, value), Value::Object(entries)) => drop(entries.insert(key, value)),
        (Damage::Insert(_, value), Value::Array(items)) => items.push(value),
        (Damage::Replace(value) | Damage::Insert(_, value), target) => *target = value,
        (Damage::Remove(which), Value::Object(entries)) if !entries.is_empty() => {
            let key = entries.keys().nth(which.index(entries.len())).unwrap().clone();
            entries.remove(&key);
        }
        (Damage::Remove(_), target) => *target = json!(""),
        (Damage::CopyFrom(from), target) => {
            *target = before.pointer(from.get::<String>(&all)).unwrap().clone();
        }
    }
}

fn assert_handled(text: &str, native: bool) {
    let source = Source::new("tree.json", text);
    if !tickwood_import::is_foreign(&source) {
        return;
    }
    // Any subgraph is found, so that its file's names meet this one's.
    let read = |path: &str| match path {
        _ if path.ends_with(".b3-setting") => Err("absent"),
        _ if text.contains("heron") => Ok(r#"{"root": {"name": "Stab", "input": ["eaten"]}}"#),
        _ => Ok(FIXTURES[1].0),
    };
    match Options::new().with_native(native).open(&source, read) {
        Ok(opened) => drop(sound(opened)),
        Err(error) => {
            let first = &error.diagnostics()[0];
            assert!(first.severity() == Severity::Error && first.place().is_some(), "{error}");
        }
    }
}

#[test]
fn any_word_can_name_everything_at_once() {
    let more =
        ["use", "tree", "var", "event", "test", "any", "to", "out", "enter", "v.x", "1", " "];
    for word in WORDS.split_whitespace().chain(more) {
        let template = format!("{{{{{word}}}}}");
        let nodes = json!({
            "a": {"name": "MemSequence", "children": ["b", "c"]},
            "b": {"name": word, "properties": {word: template, "at": [1, 2]}},
            "c": {"name": "#2", "properties": {word: template}},
        });
        let leaf = json!({"a": {"name": "Wait"}});
        open(json!({
            "trees": [
                {"id": "#1", "title": word, "root": "a", "nodes": nodes, "properties": {word: true}},
                {"id": "#2", "title": word, "root": "a", "nodes": leaf, "properties": {word: false}},
            ],
            "custom_nodes": [{"name": word, "category": "condition"}],
        }));
        let access = json!({"key": word, "value": 1});
        let mut file = flat(json!([
            {"id": 1, "type": "OnEvent", "parameters": {"eventType": word}, "children": [2, 3, 4, 5]},
            {"id": 2, "type": "SetBlackboardValue", "parameters": access},
            {"id": 3, "type": "CheckBlackboardValue", "parameters": access},
            {"id": 4, "type": "SubGraph", "subgraphPath": format!("{word}.json")},
            {"id": 5, "type": "Idle"},
        ]));
        file["name"] = word.into();
        open(file);
        let children = json!([
            {"name": word, "args": {word: 1}, "input": [word], "output": [word]},
            {"name": "Repeat", "input": [word], "children": [{"name": "Go", "output": [word]}]},
            {"name": "Check", "args": {"value": format!("{word} > 1")}},
            {"name": "WaitForEvent", "args": {"event": word}},
            {"name": "AlwaysRunning", "children": [{"name": word, "path": word}]},
            {"name": word, "args": {word: word}, "input": [word], "disabled": true},
        ]);
        open(json!({"name": word, "root": {"name": "Race", "children": children}}));
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

    #[test]
    fn damaged_values(
        fixture in 0..FIXTURES.len(),
        native: bool,
        damages in proptest::collection::vec((any::<Index>(), damage()), 1..5),
    ) {
        let mut file: Value = serde_json::from_str(FIXTURES[fixture].0).unwrap();
        for (at, damage) in damages {
            apply(&mut file, at, damage);
            assert_handled(&file.to_string(), native);
        }
    }

    #[test]
    fn damaged_text(fixture in 0..FIXTURES.len(), at: Index, length in 0..40usize, with in word()) {
        let mut text = FIXTURES[fixture].0.to_owned();
        let start = at.index(text.len());
        assert_handled(&text[..start], false);
        text.replace_range(start..text.len().min(start + length), &with);
        assert_handled(&text, false);
    }
}
