//! Files written in a released version of the language keep their meaning.

use std::fmt::Write;
use std::time::Duration;

use tickwood::Library;
use tickwood::catalog::BuiltinId;
use tickwood::observe::Trace;

use crate::support::golden::golden;

/// None is ever changed. A built-in that is added later gets a file of its own.
const FILES: &[(&str, &str)] = &[
    ("language-v1.log", include_str!("golden/language-v1.tw")),
    ("language-v1-data.log", include_str!("golden/language-v1-data.tw")),
    ("language-v1-control.log", include_str!("golden/language-v1-control.tw")),
];

/// What `text` assigns and runs in each tick. Adds the built-ins that start to `started`.
fn log_of(text: &str, started: &mut Vec<BuiltinId>) -> String {
    let behavior = Library::<()>::new().compile(&text.parse().unwrap()).unwrap();
    let program = behavior.program();
    let mut agent = behavior.spawn(7);
    let mut log = String::new();
    for tick in 0..80 {
        let mut observer = |trace: &Trace| match *trace {
            Trace::Started { node } => started.extend(program.node(node).unwrap().builtin()),
            Trace::Assigned { variable, value, .. } => {
                let name = program.variable(variable).unwrap().name();
                writeln!(log, "{tick}: {name} = {value}").unwrap();
            }
            _ => {}
        };
        agent.tick_observed(&mut (), Duration::from_millis(100), &mut observer);
        let running: Vec<_> = agent.view().running().map(|node| node.name()).collect();
        writeln!(log, "{tick}: {}", running.join(" ")).unwrap();
    }
    log
}

#[test]
fn version_1_makes_the_same_decisions_and_values() {
    let mut started = Vec::new();
    for (log, text) in FILES {
        golden(log, log_of(text, &mut started).as_bytes());
    }
    for id in BuiltinId::ALL.iter().filter(|&&id| id != BuiltinId::Disabled) {
        assert!(started.contains(id), "no golden file runs `{id}`: add one to {}", file!());
    }
}
