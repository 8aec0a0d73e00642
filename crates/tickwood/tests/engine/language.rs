//! Files written in a released version of the language keep their meaning.

use std::fmt::Write;
use std::time::Duration;

use tickwood::catalog::Origin;
use tickwood::observe::Trace;
use tickwood::{Catalog, Library};

use crate::support::golden::golden;

const VERSION_1: &str = include_str!("golden/language-v1.tw");

#[test]
fn version_1_makes_the_same_decisions_and_values() {
    let behavior = Library::<()>::new().compile(&VERSION_1.parse().unwrap()).unwrap();
    let program = behavior.program();
    let mut agent = behavior.spawn(7);
    let mut log = String::new();
    let mut started = Vec::new();
    for tick in 0..80 {
        let mut observer = |trace: &Trace| match *trace {
            Trace::Started { node } => started.push(program.node(node).unwrap().name()),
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
    golden("language-v1.log", log.as_bytes());

    // A built-in that is added later gets a golden file of its own.
    let catalog = Catalog::new();
    let builtins = catalog.iter().filter(|it| it.origin == Origin::Builtin);
    let unused = builtins.map(|it| it.name.as_str()).filter(|name| !started.contains(name));
    assert_eq!(unused.collect::<Vec<_>>(), [""; 0]);
}
