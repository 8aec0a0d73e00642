//! The lints on constants, enums, queries, lists, events with fields and slots.

use tickwood::{Catalog, Document, Source};
use tickwood_inspect::lint;

use crate::lint::{check, codes};
use crate::parse;

const DATA: &str = "
condition C; action A; action B; action Go(to: vec2); instant action Hurt(amount: float)
query Danger: float; query Worth(of: int): float
// Costly: searches a path.
query Steps(to: int): int
var x: float; var n: int; var all: [int]; shared var ours: int
event hit(amount: float, at: vec2) // allow(unread-event)
const limit: float = 30 // allow(unused-constant)
const blink: duration = 100ms // allow(unused-constant)
const flies: bool = false // allow(unused-constant)
const zero: int = 0 // allow(unused-constant)
const pair: [int] = [4, 5] // allow(unused-constant)
const hump: [vec2] = [vec2(1, 0), vec2(1, 1)] // allow(unused-constant)
slot Job; var job: Job; tree Mine fills Job { A }
slot Rite; var rite: Rite
";

fn file(body: &str) -> String {
    format!("tree T {{ {body} }}{DATA}")
}

#[track_caller]
fn assert_sound(text: &str) {
    assert_eq!(tickwood::check(&parse(text), &Catalog::new()), [], "{text}");
    assert_eq!(codes(text), [""; 0], "{text}");
}

/// Each tree has this one finding, and its fix gives the second. "" means no fix.
#[track_caller]
fn assert_found(code: &str, cases: &[(&str, &str)]) {
    for &(broken, fixed) in cases {
        let text = file(broken);
        assert_eq!(tickwood::check(&parse(&text), &Catalog::new()), [], "{broken}");
        assert_eq!(codes(&text), [code], "{broken}");
        let mended = check(&text)[0].fix().map(|fix| fix.apply(&text));
        assert_eq!(mended, (!fixed.is_empty()).then(|| file(fixed)), "{broken}");
        mended.iter().for_each(|mended| assert_sound(mended));
    }
}

#[track_caller]
fn assert_clean(trees: &[&str]) {
    trees.iter().for_each(|tree| assert_sound(&file(tree)));
}

#[test]
fn the_lints_see_a_constants_value() {
    assert_found(
        "missing-hysteresis",
        &[
            (
                "reactive_selector { guard(x < limit) { A }; B }",
                "reactive_selector { guard(latch(x < limit, x > limit * 1.2)) { A }; B }",
            ),
            (
                "reactive_selector { guard(limit < Danger) { A }; B }",
                "reactive_selector { guard(latch(limit < Danger, Danger < limit * 0.8)) { A }; B }",
            ),
        ],
    );
    assert_found(
        "competing-transitions",
        &[(
            "machine { any to P when x < limit; any to Q when x < 60; state P {}; state Q {} }",
            "machine { any to P when x < limit; any to Q when x < 60 && x >= limit; state P {}; state Q {} }",
        )],
    );
    assert_clean(&[
        "selector { sequence { C; A }; wait(blink) }",
        "machine { any to P when x < limit; any to Q when x > 40; state P {}; state Q {} }",
    ]);
}

#[test]
fn a_constant_that_turns_a_branch_off_is_no_mistake() {
    assert_clean(&[
        "selector { guard(flies) { A }; B }",
        "sequence { check(flies); repeat { A } }",
        "sequence { limit(zero) { A }; B }",
    ]);
}

#[test]
fn times_states_and_lengths_do_not_waver() {
    assert_clean(&[
        "reactive_selector { guard(age() > 5s) { A }; guard(age() <= 5s) { B } }",
        "machine { state P { to Q when x < 30 && time_in_state() > 2s }; state Q { to P when x >= 30 } }",
        "machine { any to P when n < 1; any to Q when !in_state(P) && n < 5; state P {}; state Q {} }",
        "machine { any to P when len(all) > 2; any to Q when len(all) < 3; state P {}; state Q {} }",
    ]);
}

#[test]
fn the_lints_see_through_loops_handlers_queries_and_slots() {
    assert_found(
        "restarting-checklist",
        &[
            (
                "reactive_sequence { for_each(n, all) { A }; B }",
                "sequence { for_each(n, all) { A }; B }",
            ),
            ("reactive_sequence { job; B }", "sequence { job; B }"),
        ],
    );
    assert_found("unreachable-node", &[("sequence { on_event(hit) { Hurt(1); hold }; A }", "")]);
    assert_found("slow-condition", &[("wait_until([Steps(n)][0] < 3)", "")]);
    assert_found("cut-short", &[("on_event(hit) { A; B }", ""), ("ensure { B; job }", "")]);
    assert_clean(&[
        "on_event(hit) { Hurt(hit.amount); B }",
        "sequence { for_each(n, all) { fail }; A }",
        "selector { job; A }",
        "selector { set(n = all[3]); A }",
        "sequence { C; repeat { sequence { pick_best(n, all, Worth(n)); A } } }",
    ]);
    let in_slot = "tree Dig fills Job { guard(C, abort = both) { A } }";
    assert_eq!(codes(&(file("selector { job; B }") + in_slot)), ["useless-abort"]);
}

#[test]
fn the_lints_follow_an_override() {
    let base = "action A; const pause: duration = 1s; tree Main { Step }; tree Step { A }";
    let codes = |variant: &str| {
        let source = Source::new("variant.tw", &format!("use \"base.tw\"\ncondition C\n{variant}"));
        let document = Document::load_with(&source, |_| Ok::<_, &str>(base.to_owned())).unwrap();
        let findings = lint::check(&document, &Catalog::new());
        Vec::from_iter(findings.iter().map(|it| it.diagnostic().code()))
    };
    let blind = "tree T { selector { sequence { C; A }; wait(pause) } }";
    assert_eq!(codes(blind), ["blind-priority"]);
    assert_eq!(codes(&format!("{blind}\noverride const pause: duration = 10ms")), [""; 0]);
    let steps = "tree T { sequence { Step; A } }";
    assert_eq!(codes(steps), [""; 0]);
    assert_eq!(codes(&format!("{steps}\noverride tree Step {{ hold }}")), ["unreachable-node"]);
}

#[test]
fn a_field_read_once_in_a_tick_misses_occurrences() {
    assert_found(
        "missed-occurrence",
        &[
            (
                "repeat { sequence { wait_for(hit); set(x = x - hit.amount) } }",
                "on_event(hit) { set(x = x - hit.amount); hold }",
            ),
            (
                "\n  repeat {\n    sequence {\n      wait_for(hit)\n      C\n      Hurt(hit.at.x)\n    }\n  }\n",
                "\n  on_event(hit) {\n    sequence {\n      C\n      Hurt(hit.at.x)\n    }\n    hold\n  }\n",
            ),
            ("repeat { sequence { wait_for(hit); Go(hit.at) } }", ""),
            ("sequence { wait_for(hit); Hurt(hit.amount) }", ""),
            ("guard(received(hit)) { set(x = x - hit.amount) }", ""),
            ("sequence { check(received(hit)); Hurt(hit.amount) }", ""),
        ],
    );
    assert_clean(&[
        "sequence { wait_for(hit); Go(hit.at); hold }",
        "guard(received(hit), abort = none) { Go(hit.at) }",
        "guard(received(hit)) { set(x = hit.amount) }",
        "on_event(hit) { set(n = n + 1); repeat { sequence { wait_for(hit); Hurt(hit.amount) } } }",
        "machine { state S { to S on hit; enter { Hurt(hit.amount) } } }",
    ]);
}

#[test]
fn a_slots_call_that_can_only_fail_is_reported() {
    assert_found("empty-slot", &[("rite", ""), ("var own: Job; own", "")]);
    assert_clean(&[
        "job",
        "var own: Job = Job.Mine; own",
        "var own: Job; sequence { set(own = job); own }",
        "var own: Job; for_each(own, [Job.Mine]) { own }",
    ]);
}

#[test]
fn a_curve_or_an_index_that_always_faults_is_reported() {
    assert_found(
        "bad-curve",
        &[
            (
                "Hurt(curve(x, [vec2(limit, 1), vec2(0, 0)]))",
                "Hurt(curve(x, [vec2(0, 0), vec2(limit, 1)]))",
            ),
            ("Hurt(curve(x, []))", ""),
            ("machine { state S { to S when curve(x, hump) > 1 } }", ""),
        ],
    );
    assert_found(
        "index-out-of-range",
        &[("set(n = all[-1])", "set(n = all[len(all) - 1])"), ("set(n = pair[zero + 2])", "")],
    );
    assert_clean(&[
        "Hurt(curve(x, [vec2(0, 0), vec2(limit, 1)]))",
        "var hump: [vec2]; Hurt(curve(x, hump))",
        "set(n = pair[1] + pair[n] + all[7])",
        "set(n = if(len(pair) > 2, pair[2], 0))",
    ]);
}

#[test]
fn the_item_has_to_count() {
    assert_found(
        "same-score",
        &[("var m: int; pick_best(m, all, Worth(n))", ""), ("pick_best(n, all, limit)", "")],
    );
    assert_found("shared-item", &[("for_each(ours, all) { A }", "")]);
    assert_clean(&[
        "pick_best(n, all, -all[n])",
        "pick_best(n, all, random(0, 1.0))",
        "pick_best(n, all, 0, where = n > 2)",
        "pick_best(n, all, Danger)",
        "for_each(ours, all) { Hurt(ours) }",
    ]);
}

#[test]
fn what_nothing_uses_is_reported() {
    let tree = "tree T { hold }";
    assert_eq!(codes(&format!("const a: int = 1; {tree}")), ["unused-constant"]);
    assert_eq!(codes(&format!("enum E {{ A }}; {tree}")), ["unused-enum"]);
    for sound in [
        "const a: int = 1; enum E { A }",
        "const a: int = 1; const b: [int] = [a]; var v: int = b[0]; tree T { hold }",
        "const at: vec2 = vec2(1, 2); tree T { machine { state S { to S when at.x > 0 } } }",
        "enum E { A }; action Go(all: [E]); tree T { hold }",
        "const a: int = 1; tree T { hold }; test \"t\" { expect(a == 1) }",
        "event e(at: vec2); tree T { check([e.at.x][0] > 0) }",
        "event e(n: int); event f(n: int); tree T { on_event(f) { emit(f(e.n)); hold } }",
    ] {
        assert_sound(sound);
    }
    assert_eq!(codes("event e(n: int); tree T { emit(e(1)) }"), ["unread-event"]);
}
