//! Queries, events with values, lists, members and overrides.

use serde_json::{Value, json};

use crate::Folder;

const SOLDIER: &str = "const courage: float = 30
enum Stance { Calm, Wary }
event damaged(amount: float, name: text = \"club\")
query Covers: [entity]
query Armed: bool
action RunTo(spot: entity)

var hp: float = 50
var cover: entity
var weapon: text
var stance: Stance
var route: [int]

tree Soldier {
  on_event(damaged) {
    set(hp = hp - damaged.amount, weapon = damaged.name)
    guard(hp < courage && !Armed) {
      sequence {
        pick_best(cover, Covers, score = 1, where = cover != none)
        RunTo(cover)
      }
    }
  }
}
";
const BRAVE: &str = "use \"soldier.tw\"\noverride const courage: float = 5\n";
const SCRIPT: &str = r#"{"leaves": {"RunTo": "R"}, "queries": {"Covers": [[], [], [null, 4]]},
  "events": {"1": ["damaged", {"name": "damaged", "amount": 15}, {"name": "damaged", "fields": {"amount": 15, "name": "axe"}}]},
  "set": {"2": {"stance": "Wary", "route": [1, 2, 3, 4, 5, 6, 7, 8, 9]}}}"#;

fn scripted(script: &str) -> Folder {
    Folder::with(&[("soldier.tw", SOLDIER), ("brave.tw", BRAVE), ("s.json", script)])
}

#[test]
fn a_script_answers_queries_and_sends_values() {
    let folder = scripted(SCRIPT);
    let output = folder.run("run soldier.tw --script s.json --ticks 3 --json").fine();
    let ticks: Vec<Value> = output.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    assert_eq!((&ticks[1]["status"], &ticks[1]["vars"]["hp"]), (&json!("F"), &json!(20.0)));
    let route = Vec::from_iter(1..=9);
    let vars = json!({"hp": 20.0, "cover": 4, "weapon": "axe", "stance": "Wary", "route": route});
    assert_eq!(ticks[2], json!({"tick": 2, "status": "R", "log": ["start RunTo"], "vars": vars}));

    let line = "run soldier.tw --script s.json --ticks 3";
    folder.says(line, 0, "• event damaged(amount = 15.0)\n");
    folder.says(line, 0, "• route = [1, 2, 3, 4, 5, … 4 more]\n");
}

#[test]
fn a_script_with_wrong_data_is_located() {
    for (script, words) in [
        (r#"{"queries": {"Covers": [4]}}"#, "`Covers` has the type `[entity]`"),
        (r#"{"queries": {"Armed": []}}"#, "the query has no answer"),
        (r#"{"queries": {"Armed": true}}"#, "a list with a value for each tick"),
        (r#"{"events": {"0": [{"name": "damaged", "amont": 1}]}}"#, "did you mean `amount`?"),
        (r#"{"events": {"0": [{"name": "damaged", "amount": true}]}}"#, "write a number"),
        (r#"{"events": {"0": [{"amount": 1}]}}"#, "an event's name"),
        (r#"{"set": {"0": {"stance": "Angry"}}}"#, r#"write one of "Calm", "Wary""#),
    ] {
        let said = scripted(script).says("run soldier.tw --script s.json", 1, words);
        assert!(said.contains("s.json:1:"), "{said}");
    }
    let misspelled = scripted(r#"{"queries": {"Cover": [[]]}}"#);
    misspelled.says("run soldier.tw --script s.json", 0, "did you mean `Covers`?");
}

#[test]
fn a_recorded_run_is_logged_explained_replayed_with_a_variant_and_saved() {
    let folder = scripted(SCRIPT);
    folder.run("run soldier.tw --script s.json --ticks 4 --record run.twr").fine();
    folder.says("log run.twr", 0, "event damaged(amount = 15, name = \"axe\")\n");
    folder.says("why run.twr pick_best --tick 1", 0, "had no items (Covers = [])");
    folder.says("why run.twr RunTo", 0, "chose entity(4) out of 2 items; `where` left out 1");
    folder.says("replay run.twr --with soldier.tw", 0, "No difference in 4 ticks");
    folder.says("replay run.twr --with brave.tw", 1, "(hp = 20, courage = 5)");
    folder.write("soldier.tw", SOLDIER.to_owned() + &folder.run("save-test run.twr").fine());
    folder.says("test soldier.tw", 0, "1 passed");
}

#[test]
fn a_file_of_overrides_stands_for_the_behavior_that_it_makes() {
    let folder = scripted(SCRIPT);
    folder.says("run brave.tw --script s.json --ticks 3 --record run.twr", 0, "(0.3s): failure");
    folder.says("why run.twr RunTo", 0, "(hp = 20, courage = 5)");
    folder.says("show brave.tw", 0, "RunTo(cover)");
    folder.says("explain brave.tw", 0, "RunTo(cover)");
    folder.run("fmt --check soldier.tw").fine();
    let formatted =
        folder.pipe("fmt -", "use \"soldier.tw\";override   const courage:float=5").fine();
    assert!(formatted.contains("\noverride const courage: float = 5\n"), "{formatted}");
    folder.says("convert brave.tw", 0, "override const courage: float = 5");

    folder.write("idle.tw", "use \"brave.tw\"\noverride tree Soldier { hold }");
    folder.says("run idle.tw --ticks 1", 0, "Soldier after 1 tick (0.1s): running");
    assert!(!folder.says("show idle.tw --tree Soldier", 0, "hold").contains("RunTo"));
}

#[test]
fn a_query_that_a_script_gives_too_many_items_faults() {
    let many = vec![0; 4097];
    let script = format!(r#"{{"queries": {{"Covers": [{many:?}]}}, "set": {{"0": {{"hp": 1}}}}}}"#);
    let folder = scripted(&script);
    let said = "a list has more than 4,096 items";
    folder.says("run soldier.tw --script s.json --ticks 1 --record run.twr", 0, said);
    folder.says("why run.twr pick_best", 0, said);
}
