//! Snapshots of version 1 open, and go on as they did in the release that wrote them.

use std::collections::BTreeSet;

use tickwood::Report;
use tickwood::catalog::Origin;
use tickwood::program::{Program, TermForm, TermId};

use crate::harbor::{agent_log, compile, population_log};
use crate::{assert_matches_file, read};

/// The built-in nodes of the release that can be running between two ticks.
const LASTING_NODES: &str = "sequence selector reactive_sequence reactive_selector parallel race \
    random_selector random_sequence utility_selector machine guard invert force_success \
    force_failure repeat retry cooldown timeout limit sensor ensure weight wait wait_until \
    wait_for hold";
const INSTANT_NODES: &str = "check set emit succeed fail";
const FUNCTIONS: &str = "min max abs clamp floor ceil round sqrt seconds vec2 vec3 length \
    distance entity random chance received latch";

#[track_caller]
fn assert_has_all(found: &BTreeSet<&str>, wanted: &str) {
    let missing: Vec<_> = wanted.split(' ').filter(|name| !found.contains(name)).collect();
    assert!(missing.is_empty(), "missing: {missing:?}");
}

fn functions(program: &Program) -> BTreeSet<&str> {
    let terms = (0..).map_while(|index| program.term(TermId::new(index)));
    let names = terms.filter_map(|term| match term.form() {
        TermForm::Function(name) => Some(name),
        TermForm::Received(_) => Some("received"),
        TermForm::Latch => Some("latch"),
        _ => None,
    });
    names.collect()
}

/// The other crates' files of the release are made from `builtins.tw` too.
#[test]
fn the_behavior_uses_every_built_in_of_the_release() {
    let behavior = compile("builtins.tw");
    let program = behavior.program();
    let built_in = program.nodes().filter(|node| node.origin() == Origin::Builtin);
    let nodes = built_in.map(|node| node.name()).collect();
    assert_has_all(&nodes, LASTING_NODES);
    assert_has_all(&nodes, INSTANT_NODES);
    assert_has_all(&functions(program), FUNCTIONS);
    let types = program.variables().map(|variable| variable.ty().name()).collect();
    assert_has_all(&types, "bool int float duration text vec2 vec3 entity");
}

#[test]
fn the_population_was_saved_with_every_lasting_node_running() {
    let behavior = compile("hosted.tw");
    let (crowd, _) = behavior.restore_population(&read("population.snapshot")).unwrap();
    let running = crowd.ids().flat_map(|id| crowd.agent(id).unwrap().running());
    let names = running.map(|node| node.name()).collect();
    assert_has_all(&names, LASTING_NODES);
    assert_has_all(&names, "Row turns");
}

#[test]
fn an_agent_goes_on_as_it_did() {
    let (agent, report) = compile("hosted.tw").restore(&read("agent.snapshot")).unwrap();
    assert!(report.is_complete(), "{report}");
    assert_matches_file(&agent_log(agent), "agent.log");
}

#[test]
fn a_population_goes_on_as_it_did() {
    let behavior = compile("hosted.tw");
    let (crowd, report) = behavior.restore_population(&read("population.snapshot")).unwrap();
    assert!(report.is_complete(), "{report}");
    assert_matches_file(&population_log(crowd), "population.log");
}

#[test]
fn a_population_loses_nothing_when_it_is_saved_again_in_the_current_format() {
    let behavior = compile("hosted.tw");
    let (opened, _) = behavior.restore_population(&read("population.snapshot")).unwrap();
    let (crowd, report) = behavior.restore_population(&opened.save()).unwrap();
    assert!(report.is_complete(), "{report}");
    assert_matches_file(&population_log(crowd), "population.log");
}

#[track_caller]
fn assert_reports_the_edited_variables(report: &Report) {
    assert!(!report.is_complete());
    assert_eq!(report.dropped_variables, ["patience", "buoy"]);
    assert_eq!(report.added_variables, ["fog", "buoy"]);
}

#[test]
fn an_agent_opens_with_an_edited_behavior_as_it_did() {
    let (agent, report) = compile("edited/hosted.tw").restore(&read("agent.snapshot")).unwrap();
    assert_reports_the_edited_variables(&report);
    assert_matches_file(&agent_log(agent), "edited/agent.log");
}

#[test]
fn a_population_opens_with_an_edited_behavior_as_it_did() {
    let behavior = compile("edited/hosted.tw");
    let (crowd, report) = behavior.restore_population(&read("population.snapshot")).unwrap();
    assert_reports_the_edited_variables(&report);
    let [dropped] = &report.dropped_nodes[..] else { panic!("{report}") };
    assert!(dropped.path.contains("random_selector"), "{report}");
    assert_matches_file(&population_log(crowd), "edited/population.log");
}
