//! What running tests costs, counted in allocations and bytes.

#[path = "../../tickwood/tests/engine/support/heap.rs"]
mod heap;

use tickwood::{Catalog, Document, Library};
use tickwood_inspect::testing;

const TREES: &str = "var hp: int; condition Hurt; action Flee
tree Main { guard(Hurt) { Flee } }
tree Below(n: int) { guard(hp < n) { Flee } }
";

fn cost(text: &str, passes: bool) -> heap::Usage {
    let document: Document = text.parse().unwrap();
    let (report, usage) =
        heap::measured(|| testing::run(&document, &Catalog::new(), &Library::new()).unwrap());
    assert_eq!(report.passed(), passes, "{report}");
    usage
}

#[test]
fn ten_times_the_tests_cost_about_ten_times_as_much() {
    // Each `@` stands for the test's number.
    for (test, passes) in [
        (r#"test "@" { answer(Hurt, true); tick; expect(running) }"#, true),
        (r#"test "@" { run(Below(1@)); tick; expect(running, hp < 1) }"#, true),
        (r#"action A@; tree T@ { A@ }; test "@" { run(T@); tick; expect(running) }"#, true),
        (r#"test "@" { tick; expect(ran(Flee)) }"#, false),
        (r#"test "@" { tick; expect(hp == 1) }"#, false),
    ] {
        let allocations = |count: usize| {
            let tests = (0..count).map(|number| test.replace('@', &number.to_string()) + "\n");
            cost(&(TREES.to_owned() + &tests.collect::<String>()), passes).allocations
        };
        let few = allocations(20);
        let many = allocations(200);
        assert!(many < 12 * few, "{test}: {few}, then {many}");
    }
}

#[test]
fn a_long_test_takes_no_more_memory_than_a_short_one() {
    let peak = |expectations: usize| {
        let variables: String = (0..30).map(|number| format!("var v{number}: int\n")).collect();
        let steps = "expect(v1 == 0, v2 < 1)\n".repeat(expectations);
        cost(&format!("{variables}tree Main {{ hold }}\ntest \"long\" {{ {steps} }}"), true).peak
    };
    let short = peak(30);
    let long = peak(300);
    assert!(long <= short + short / 10, "{short}, then {long}");
}
