//! Conditions that note the values that they compare.

use tickwood::observe::Trace;
use tickwood::{Agent, Library, Status, param};

use crate::support::DT;
use crate::support::heap::measured;

const PLACES: [&str; 4] = [
    "Below(35)",
    "check(!!Below(35))",
    "guard(Below(35)) { succeed }",
    "machine { state A { to success when Below(35) } }",
];

/// Its context is its health.
fn agent(node: &str) -> Agent<f32> {
    let mut library = Library::<f32>::new();
    library.condition_noting("Below", param::<f32>("limit"), |&health, limit, notes| {
        notes.note("health", health) < limit
    });
    library.condition_noting("Dead", (), |&health, (), notes| notes.note("health", health) <= 0.0);
    library.compile(&format!("tree T {{ {node} }}").parse().unwrap()).unwrap().spawn(0)
}

#[test]
fn a_note_comes_before_its_call_wherever_the_condition_stands() {
    for node in PLACES {
        let mut agent = agent(node);
        let mut heard = Vec::new();
        let mut observer = |trace: &Trace| match trace {
            Trace::Noted { node, name, value } => heard.push((*node, format!("{name} = {value}"))),
            Trace::Called { node, name, .. } => heard.push((*node, name.to_string())),
            _ => {}
        };
        while agent.tick_observed(&mut 20.5, DT, &mut observer) == Status::Running {}
        let caller = heard[1].0;
        assert_eq!(heard, [(caller, "health = 20.5".into()), (caller, "Below".into())], "{node}");
    }
}

#[test]
fn an_unobserved_tick_answers_alike_and_allocates_nothing() {
    for node in PLACES.into_iter().chain(["Dead", "check(Dead)"]) {
        for mut health in [0.0, 100.0] {
            let mut plain = agent(node);
            let mut observed = agent(node);
            for _ in 0..2 {
                let (status, usage) = measured(|| plain.tick(&mut health, DT));
                assert_eq!(status, observed.tick_observed(&mut health, DT, &mut |_: &Trace| {}));
                assert_eq!(usage.allocations, 0, "{node}");
            }
        }
    }
}
