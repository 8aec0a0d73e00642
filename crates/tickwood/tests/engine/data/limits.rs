//! Data right at a limit runs on a small stack, and past it is refused before it costs much.

use tickwood::limits::DEPTH;
use tickwood::{Catalog, names};

use crate::bad_input::{doubling, exercise, listed, load, nested, past_limit};

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

#[test]
fn data_nodes_nest_up_to_the_limit() {
    for open in ["for_each(n, [n]) {", "on_event(e) { I1;"] {
        let nodes = nested(open, "}", DEPTH - 1, "A1");
        exercise(&format!("var n: int; event e(x: int)\ntree T {{ {nodes} }}"));
    }
}

#[test]
fn slots_nest_up_to_the_limit() {
    let text = |levels| {
        let slots = lines(levels, |i| {
            let root = if i + 1 < levels { format!("v{}", i + 1) } else { "A1".into() };
            format!("slot S{i}; var v{i}: S{i} = S{i}.T{i}; tree T{i} fills S{i} {{ {root} }}")
        });
        format!("tree Main {{ v0 }}\n{slots}")
    };
    exercise(&text(DEPTH - 1));
    past_limit(&text(DEPTH), "256");
}

#[test]
fn the_deepest_data_expression_runs_in_the_deepest_node() {
    for (open, close, levels) in [
        ("l[", "]", 1),
        ("[", "][0]", 2),
        ("if(true, ", ", 0)", 1),
        ("Count(", ")", 1),
        ("len(Near(", "))", 2),
    ] {
        for inmost in ["n", "0"] {
            let text = |depth: usize| {
                let expr = nested(open, close, depth / levels, inmost);
                let guard = format!("guard({expr} != -7) {{ A1 }}");
                let nodes = nested("for_each(n, l) {", "}", DEPTH - 2, &guard);
                format!("var n: int; var l: [int] = [0]\ntree T {{ {nodes} }}")
            };
            exercise(&text(DEPTH - 2));
            past_limit(&text(DEPTH), "256");
        }
    }
}

#[test]
fn long_chains_of_constants_and_huge_enums_load() {
    let chain = lines(8000, |i| format!("const c{i}: int = c{} + 1", i + 1));
    let members = listed(8000, |i| format!("M{i}"));
    exercise(&format!(
        "{chain}const c8000: int = 0\nenum E {{ {members} }}; var e: E = E.M7999
        tree T {{ guard(c0 == 8000 && e != E.M0) {{ A1 }} }}"
    ));
}

/// Resolving names does not stop at the hundredth error, as checking does.
#[test]
fn many_mistakes_are_gone_through_in_one_pass() {
    const MANY: usize = 15_000;
    let members = listed(MANY, |i| format!("M{i}"));
    for text in [
        lines(MANY, |i| format!("const c{i}: int = c0 + c{}", i + 1)),
        lines(MANY, |_| "override const c: int = 1".into()),
        format!("enum E {{ {members} }}\ntree T {{ check([{}] == []) }}", "a,".repeat(4000)),
    ] {
        let document = text.parse().unwrap();
        assert!(names::resolve(&document, &Catalog::new()).len() >= MANY);
        assert_ne!(tickwood::check(&document, &Catalog::new()), []);
    }
}

#[test]
fn constants_cannot_multiply_a_long_text() {
    let long = format!("const a: text = \"{}\"\ntree T {{ A1 }}\n", "x".repeat(100_000));
    past_limit(&format!("{long}const b: [text] = [{}]", "a,".repeat(4000)), "16 MiB");
    past_limit(&(long.clone() + &lines(4000, |i| format!("var v{i}: text = a"))), "16 MiB");
    assert!(load(&format!("{long}var b: [text] = [a, a]")).is_ok());
}

#[test]
fn a_constant_list_counts_its_terms_at_every_call_site() {
    let item = "1 + ".repeat(200) + "1";
    let last = format!("check(len([{}]) > 0)", listed(20, |_| item.clone()));
    past_limit(&doubling(15, "", "", &last), "1000000");
}

#[test]
fn long_names_of_enums_and_members_are_not_copied_for_every_call_site() {
    let long = "E".repeat(100_000);
    let trees = doubling(14, "", "", &format!("var v: [{long}]; A1"));
    past_limit(&format!("{trees}enum {long} {{ A }}"), "255");
    past_limit(&format!("{}enum E {{ {long} }}", doubling(14, "", "", "var v: E; A1")), "1000000");
}

#[test]
fn a_slot_counts_each_tree_and_argument_at_every_call_site() {
    let text = |trees, params: &str, sites| {
        let trees = lines(trees, |i| format!("tree J{i}({params}) fills Job {{ A1 }}"));
        let calls = "job\n".repeat(sites);
        format!("slot Job({params}); var job: Job\ntree T {{ sequence {{ {calls} }} }}\n{trees}")
    };
    assert!(load(&text(50, "", 50)).is_ok());
    past_limit(&text(5000, "", 5000), "500000");
    past_limit(&text(200, &listed(200, |i| format!("p{i}: int = 0")), 3000), "1000000");
}

#[test]
fn an_emit_counts_the_fields_that_it_leaves_out() {
    let fields = listed(20_000, |i| format!("f{i}: int"));
    let emits = "emit(e)\n".repeat(20_000);
    past_limit(&format!("event e({fields})\ntree T {{ sequence {{ {emits} }} }}"), "1000000");
}
