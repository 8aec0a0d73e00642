use proptest::prelude::*;
use tickwood::{Catalog, Document, Source, limits};
use tickwood_inspect::lint::{self, Finding};

use crate::{SENTRY, parse};

const NODES: &str = "
condition C; condition D; condition Near(range: float)
condition HealthBelow(limit: float)
action A; action B; action E; instant action I
instant action TakeToken; instant action SetGoal; instant action Sense(out level: float)
var x: float; var n: int; var on: bool; var mode: text
event e // allow(unread-event)
event f // allow(unread-event)
// Casts rays. Costly.
condition Ray
";

pub fn file(body: &str) -> String {
    format!("tree T {{ {body} }}{NODES}")
}

pub fn check(text: &str) -> Vec<Finding> {
    lint::check(&parse(text), &Catalog::new())
}

pub fn codes(text: &str) -> Vec<&'static str> {
    check(text).iter().map(|finding| finding.diagnostic().code()).collect()
}

/// Each tree has this one finding. Its fix gives the second, which is clean; "" means no fix.
pub fn assert_found(code: &str, cases: &[(&str, &str)]) {
    for &(broken, fixed) in cases {
        let text = file(broken);
        assert_eq!(codes(&text), [code], "{broken}");
        let mended = check(&text)[0].fix().map(|fix| fix.apply(&text));
        assert_eq!(mended, (!fixed.is_empty()).then(|| file(fixed)), "{broken}");
        assert_clean(&[fixed]);
        if let Some(mended) = mended {
            assert_eq!(tickwood::check(&parse(&mended), &Catalog::new()), [], "{fixed}");
        }
    }
}

pub fn assert_clean(trees: &[&str]) {
    for tree in trees {
        assert_eq!(codes(&file(tree)), [""; 0], "{tree}");
    }
}

#[test]
fn typical_trees_are_clean() {
    assert_eq!(check(SENTRY), []);
    assert_clean(&[
        "reactive_selector { reactive_sequence { C; A }; reactive_sequence { check(n < 20); B }; E }",
        "reactive_selector { sequence { C; A }; cooldown(2s) { sequence { D; I } }; E }",
        "repeat { sequence { I; A; wait(1s, 2s) } }",
        "sequence { A }",
    ]);
}

#[test]
fn only_a_word_on_its_own_calls_a_condition_costly() {
    for (doc, is_costly) in [
        ("Slow: casts a ray.", true),
        ("Whether there is a way (expensive).", true),
        ("Whether it limps. Slow targets are easy to hit.", false),
        ("Expensive loot is near.", false),
    ] {
        let text = format!("// {doc}\ncondition C\ntree T {{ wait_until(C) }}");
        assert_eq!(codes(&text) == ["slow-condition"], is_costly, "{doc}");
    }
}

#[test]
fn restarting_checklist() {
    assert_found(
        "restarting-checklist",
        &[
            ("reactive_sequence { A; B }", "sequence { A; B }"),
            (
                "reactive_sequence { C; wait(1s); I; A }",
                "reactive_sequence { C; sequence { wait(1s); I; A } }",
            ),
            (
                "reactive_sequence { timeout(1s) { A }; hold }",
                "sequence { timeout(1s) { A }; hold }",
            ),
            ("reactive_sequence { U; B } }\ntree U { A", "sequence { U; B } }\ntree U { A"),
        ],
    );
    assert_clean(&[
        "reactive_sequence { Near(5); A }",
        "reactive_sequence { I; A }",
        "reactive_sequence { C; A; I }",
        "reactive_sequence { wait_until(C); A }",
        "reactive_sequence { wait(0s); A }",
        "reactive_sequence { selector { C; A }; B }",
        "reactive_sequence { Undeclared; A }",
    ]);
}

#[test]
fn stale_guard() {
    assert_found(
        "stale-guard",
        &[
            ("sequence { C; repeat { A } }", "reactive_sequence { C; repeat { A } }"),
            ("sequence { C; hold }", "reactive_sequence { C; hold }"),
            (
                "sequence { C; machine { state S { A } } }",
                "reactive_sequence { C; machine { state S { A } } }",
            ),
            (
                "sequence { invert { C }; A; repeat { B } }",
                "sequence { invert { C }; A; guard(!C) { repeat { B } } }",
            ),
        ],
    );
    assert_clean(&[
        "sequence { C; A }",
        "sequence { C; repeat(3) { A } }",
        "sequence { C; timeout(5s) { repeat { A } } }",
        "sequence { C; repeat { sequence { C; A } } }",
        "sequence { C; A; hold }",
        "sequence { check(chance(0.5)); repeat { A } }",
    ]);
}

#[test]
fn blind_priority() {
    assert_found(
        "blind-priority",
        &[
            ("selector { sequence { C; A }; B }", "reactive_selector { sequence { C; A }; B }"),
            (
                "selector { guard(C) \"{\" { A }; B }",
                "selector { guard(C, abort = both) \"{\" { A }; B }",
            ),
            (
                "selector { guard(C) { cooldown(1s) { A } }; B }",
                "reactive_selector { guard(C) { cooldown(1s) { A } }; B }",
            ),
            (
                "selector { guard(D, both) { E }; sequence { Near(2); A }; B }",
                "selector { guard(D, both) { E }; guard(Near(2), abort = lower) { sequence { Near(2); A } }; B }",
            ),
            (
                "selector { U; B } }\ntree U { sequence { C; A }",
                "reactive_selector { U; B } }\ntree U { sequence { C; A }",
            ),
        ],
    );
    assert_clean(&[
        "selector { C; A }",
        "selector { A; B }",
        "selector { sequence { C; A }; I }",
        "selector { sequence { C; A }; wait(100ms) }",
        "selector { sequence { C; A }; guard(!C) { B } }",
        "selector { sequence { check(chance(0.2)); A }; B }",
        "selector { U; B } }\ntree U { guard(C, abort = lower) { A }",
        "ensure { A; selector { sequence { C; I }; B } } // allow(cut-short)\n",
    ]);
}

#[test]
fn misplaced_decorator() {
    assert_found(
        "misplaced-decorator",
        &[
            ("sequence { cooldown(2s) { C }; A }", "sequence { C; cooldown(2s) { A } }"),
            (
                "sequence { timeout(2s) { C }; D; A; B }",
                "sequence { C; D; timeout(2s) { sequence { A; B } } }",
            ),
            ("timeout(2s) { invert { C } }", "invert { C }"),
            ("cooldown(2s) { check(x > 1) }", ""),
            ("invert { sequence { C; A } }", "sequence { invert { C }; A }"),
            ("invert { guard(C) { A } }", ""),
            ("invert { U } }\ntree U { sequence { C; A }", ""),
            ("sequence { cooldown(2s) { // why\nC }; A }", ""),
        ],
    );
    assert_clean(&[
        "invert { A }",
        "invert { T }",
        "invert { timeout(3s) { retry(2) { A } } }",
        "invert { repeat { sequence { C; A } } }",
        "invert { repeat(3) { sequence { C; A } } }",
        "invert { timeout(3s) { retry(2) { guard(C) { A } } } }",
        "invert { sequence { C; D } }",
        "timeout(1s) { wait_until(C) }",
    ]);
}

#[test]
fn missing_hysteresis() {
    let machine = |there: &str, back: &str| {
        format!("machine {{ state P {{ to Q {there} }}; state Q {{ to P {back} }} }}")
    };
    assert_found(
        "missing-hysteresis",
        &[
            (
                "reactive_selector { guard(x < 30) { A }; guard(30.0 <= x) { B } }",
                "reactive_selector { guard(latch(x < 30, x > 36)) { A }; guard(30.0 <= x) { B } }",
            ),
            ("reactive_selector { sequence { Near(5); A }; guard(!Near(5)) { B } }", ""),
            (&machine("when x < 30", "when x >= 30"), &machine("when x < 30", "when x >= 36")),
            (
                &machine("when C && x > 0.5", "when x < 0.7"),
                &machine("when C && x > 0.5", "when x < 0.4"),
            ),
            (&machine("when x < n", "when n < x"), ""),
            ("machine { any to Q when Near(5); state P {}; state Q { to P when !Near(5) } }", ""),
        ],
    );
    assert_clean(&[
        &machine("when x < 30", "when x > 60"),
        &machine("when x < 30", "after 2s when x >= 30"),
        &machine("when C", "when !C"),
        &machine("when n > 0", "when n <= 0"),
        &machine("when Near(5)", "when !Near(8)"),
        "selector { sequence { check(x < 5); I }; sequence { check(x >= 5); I } }",
    ]);
}

#[test]
fn guards_that_watch_in_vain() {
    assert_found(
        "guard-hides-cooldown",
        &[(
            "selector { guard(C, abort = both) { cooldown(1s) { A } }; B }",
            "reactive_selector { guard(C) { cooldown(1s) { A } }; B }",
        )],
    );
    assert_found(
        "useless-abort",
        &[
            (
                "sequence { guard(C, abort = lower) { A }; B }",
                "sequence { guard(C, abort = none) { A }; B }",
            ),
            (
                "reactive_selector { guard(C, both) { A }; B }",
                "reactive_selector { guard(C) { A }; B }",
            ),
            (
                "repeat { U } }\ntree U { guard(C, both) { A }",
                "repeat { U } }\ntree U { guard(C) { A }",
            ),
        ],
    );
    assert_clean(&[
        "selector { guard(received(e), lower) { cooldown(1s) { A } }; B }",
        "A }\ntree ForOtherFiles { guard(C, both) { A }",
    ]);
}

#[test]
fn unreachable() {
    assert_found(
        "unreachable-node",
        &[
            ("sequence { repeat { A }; B }", ""),
            ("selector { force_success { I }; A }", "selector { A; force_success { I } }"),
            ("race { C; A }", ""),
            ("limit(0) { A }", ""),
            ("sequence { U; B } }\ntree U { hold", ""),
        ],
    );
    assert_found(
        "unreachable-state",
        &[
            ("machine { state P {}; state Q { to P when C } }", ""),
            ("machine { state P { to P; to Q when C }; state Q {} }", ""),
        ],
    );
    assert_clean(&[
        "selector { I; A }",
        "selector { repeat { A }; B }",
        "sequence { machine { state P { to success on done } }; B }",
        "machine { any to Q on e; state P {}; state Q {} }",
        "machine { state P { to Typo when C }; state Q {} }",
    ]);
}

#[test]
fn deep_nesting() {
    let nested = |levels| format!("{}A{}", "retry(2) { ".repeat(levels), " }".repeat(levels));
    assert_found(
        "deep-nesting",
        &[
            ("selector { sequence { sequence { A; B } } }", "sequence { A; B }"),
            ("invert { invert { C } }", "C"),
            (&nested(12), ""),
        ],
    );
    assert_clean(&["sequence \"Chores\" { selector { A; B } }", &nested(9)]);
}

#[test]
fn slow_condition() {
    assert_found(
        "slow-condition",
        &[
            ("guard(C && Ray) { A }", ""),
            ("reactive_selector { sequence { Ray; A }; B }", ""),
            ("machine { state P { to success when Ray } }", ""),
        ],
    );
    assert_clean(&[
        "sequence { Ray; A }",
        "sensor(1s) { reactive_sequence { Ray; I }; A }",
        "machine { state P { to success on e when Ray } }",
    ]);
}

#[test]
fn a_comment_silences_its_code_only() {
    assert_clean(&[
        "\n// allow(restarting-checklist) it is meant to\nreactive_sequence { A; B }",
        "reactive_sequence { A; B } // allow(stuck, restarting-checklist)\n",
        "reactive_sequence { // allow(restarting-checklist)\nA; B }",
        "reactive_sequence {\nA // allow(restarting-checklist)\nB }",
        "A }\n// allow(stale-guard)\ntree U { repeat { sequence { C; hold } }",
        "machine { state P {}\n// allow(unreachable-state, stale-guard)\nstate Q { sequence { C; hold } } }",
    ]);
    let other = file("\n// allow(stale-guard)\nreactive_sequence { A; B }");
    assert_eq!(codes(&other), ["restarting-checklist"]);
}

#[test]
fn shadowed_builtins_are_the_hosts() {
    assert_eq!(
        codes(&(file("reactive_sequence { A; B }") + "composite reactive_sequence")),
        [""; 0]
    );
    assert_eq!(codes(&(file("sequence { hold; B }") + "action hold")), [""; 0]);
    let findings = check(&(file("reactive_sequence { A; B }") + "composite sequence"));
    assert_eq!(findings[0].fix(), None);
}

#[test]
fn a_finding_names_its_place_with_or_without_a_source() {
    let text = file("A }\ntree U { repeat {\n  machine { state P {}; state Q {} } }");
    let finding = &check(&text)[0];
    assert_eq!((finding.tree(), finding.node(), finding.state()), ("U", 1, Some(1)));
    let (source, span) = finding.diagnostic().place().unwrap();
    assert_eq!(source.position(span.start), (3, 31));

    let bare = parse(&file("reactive_sequence { A; B }")).without_spans();
    let finding = &lint::check(&bare, &Catalog::new())[0];
    assert_eq!((finding.diagnostic().place(), finding.fix()), (None, None));
}

#[test]
fn calls_into_used_files_are_followed_but_not_reported() {
    let main = Source::new("main.tw", "use \"lib.tw\"\ntree Main { reactive_sequence { T; B } }");
    let library = file("reactive_sequence { A; B }");
    let document = Document::load_with(&main, |_| Ok::<_, String>(library.clone())).unwrap();
    let findings = lint::check(&document, &Catalog::new());
    assert_eq!(findings.iter().map(Finding::tree).collect::<Vec<_>>(), ["Main"]);
}

#[test]
fn fixes_keep_comments_indentation_and_odd_files() {
    let text = "\u{feff}action Été\r\ntree T {\r\n  reactive_sequence {\r\n    check(true)\r\n    \
                Été // first\r\n    hold\r\n  }\r\n}\r\n";
    let expected = "action Été\ntree T {\n  reactive_sequence {\n    check(true)\n    sequence {\n      \
                    Été // first\n      hold\n    }\n  }\n}\n";
    assert_eq!(check(text)[0].fix().unwrap().apply(text), expected);
}

#[test]
fn calls_are_not_expanded() {
    let chain = |count, body: &str| {
        let tree =
            |at| format!("tree T{at} {{ {} }}\n", body.replace('#', &format!("T{}", at + 1)));
        (0..count).map(tree).collect::<String>()
            + &format!("tree T{count} {{ sequence {{ C; A }} }}")
    };
    assert_eq!(
        codes(&(file("selector { T0; B }") + &chain(40, "sequence { #; # }"))),
        ["blind-priority"]
    );
    assert_eq!(codes(&(file("selector { T0; B }") + &chain(10_000, "#"))), ["blind-priority"]);
    assert_clean(&["sequence { U; A } }\ntree U { selector { T; U }", "T"]);
    let many = file(&format!("parallel {{ {} }}", "reactive_sequence { A; B }\n".repeat(500)));
    assert_eq!(check(&many).len(), limits::DIAGNOSTICS);
}

fn any_tree() -> impl Strategy<Value = String> {
    let one_of = |all: &'static str| prop::sample::select(all.split('|').collect::<Vec<_>>());
    let leaf = one_of(
        "A|B|I|C|D|U|check(x < 5)|check((x) >= 5)|wait(1s)|hold|fail|wait|Nobody|TakeToken|\
         wait_for(e)|check(received(e))",
    );
    leaf.prop_map(String::from).prop_recursive(4, 20, 3, move |inner| {
        let composite = one_of(
            "sequence|selector|reactive_sequence|reactive_selector|race|ensure|utility_selector",
        );
        let decorator = one_of(
            "invert|repeat|cooldown(1s)|timeout(1s)|force_success|guard(C)|guard(x < 5, both)|\
             guard(D, abort = lower)|guard|guard(received(e))|weight(x)",
        );
        let children = prop::collection::vec(inner.clone(), 1..4);
        prop_oneof![
            (composite, children, one_of("; |\n| // note\n"))
                .prop_map(|(name, all, gap)| format!("{name} {{ {} }}", all.join(gap))),
            (decorator, inner.clone()).prop_map(|(name, child)| format!("{name} {{ {child} }}")),
            (one_of("any to P when x < 5|any to P when C|any to Q"), inner).prop_map(
                |(any, body)| {
                    let calm = "state P { to Q when C }";
                    format!(
                        "machine {{ {any}; any to Q when x < 9; {calm}; state Q {{ {body} }} }}"
                    )
                }
            ),
        ]
    })
}

proptest! {
    #![proptest_config(crate::seeded(1000))]

    #[test]
    fn a_fix_parses_keeps_comments_and_ends_its_finding(tree in any_tree(), called in any_tree()) {
        let text = file(&format!("{tree} }}\ntree U {{ {called}"));
        let key = |it: &Finding| (it.diagnostic().code(), it.diagnostic().message().to_owned());
        let before = check(&text);
        for finding in &before {
            let Some(fix) = finding.fix() else { continue };
            let mended = fix.apply(&text);
            prop_assert_eq!(mended.matches("// note").count(), text.matches("// note").count());
            let count = |all: &[Finding]| all.iter().filter(|it| key(it) == key(finding)).count();
            let is_here = |it: &Finding| (it.tree(), it.node(), key(it)) == (finding.tree(), finding.node(), key(finding));
            let after = check(&mended);
            prop_assert!(count(&after) < count(&before) || !after.iter().any(is_here), "{}\n{}", finding.diagnostic(), mended);
        }
    }
}
