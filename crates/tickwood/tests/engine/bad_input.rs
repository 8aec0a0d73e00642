//! Bad documents get a located error, and those right at a limit run, all on a small stack.

use tickwood::limits::{DEPTH, FILE_BYTES, NODES, TERMS};
use tickwood::observe::Trace;
use tickwood::{Diagnostic, Document, LoadError, Source};

use crate::support::library::library;
use crate::support::{DT, Rig, heap, on_small_stack};

pub fn load(text: &str) -> Result<(), LoadError> {
    let (outcome, usage) =
        on_small_stack(|| heap::measured(|| library().compile(&text.parse()?).map(drop)));
    assert!(usage.peak < 200_000_000, "loading held {} bytes", usage.peak);
    outcome
}

/// Asserts that a finding about `text` points at `culprit` and mentions `word`.
#[track_caller]
fn refused(text: &str, culprit: &str, word: &str) {
    let error = load(text).expect_err(text);
    let fits = |finding: &Diagnostic| {
        let (source, span) = finding.place().expect("a finding has no place");
        let said = format!("{} {}", finding.message(), finding.help().unwrap_or(""));
        source.text()[span.start as usize..].starts_with(culprit) && said.contains(word)
    };
    assert!(error.diagnostics().iter().any(fits), "wanted {word:?} at {culprit:?}: {error}");
}

/// Asserts that `text` is refused with a message that names `limit`.
#[track_caller]
pub fn past_limit(text: &str, limit: &str) {
    let Err(error) = load(text) else { panic!("a document past {limit} was loaded") };
    let first = &error.diagnostics()[0];
    assert!(first.message().replace(',', "").contains(limit), "{first}");
    assert!(first.place().is_some(), "{first}");
}

#[test]
fn unknown_names() {
    refused("tree T { sequense { A1 } }", "sequense", "`sequence`");
    refused("tree T { Mvoe }", "Mvoe", "`Move`");
    refused("var health: int\ntree T { check(helth > 1) }", "helth", "`health`");
    refused("var health: int\ntree T { set(helth = 1) }", "helth", "`health`");
    refused("event stomped\ntree T { emit(stmoped) }", "stmoped", "`stomped`");
    refused("tree T { machine { state A { to A on boom } } }", "boom", "boom");
    refused("tree T { machine { state Idle { to Idel } } }", "Idel", "`Idle`");
    refused("tree T { Move(stpes = 1) }", "stpes", "`steps`");
    refused("tree T { check(clmap(1, 2, 3) > 1) }", "clmap", "`clamp`");
    refused("tree T { guard(C1, abort = lowr) { A1 } }", "lowr", "lower");
    refused("tree T { fallback { A1 } }", "fallback", "`selector`");
    refused("var prey: entity\ntree T { check(prey != null) }", "null", "`none`");
    refused("var hp: int\ntree T { guard(hp = 3) { A1 } }", "hp = 3", "`hp == ...`");
}

#[test]
fn a_called_tree_does_not_see_its_callers_names() {
    refused("tree T { var mine: int; U }\ntree U { check(mine > 0) }", "mine > 0", "mine");
    refused("tree T { U }\ntree U { V(lost) }\ntree V(n: int) { Move(n) }", "lost", "lost");
}

#[test]
fn wrong_types() {
    refused("tree T { wait(3) }", "3", "duration");
    refused("tree T { check(1) }", "1", "bool");
    refused("tree T { Move(1.5) }", "1.5", "int");
    refused("var n: int = 0.5\ntree T { A1 }", "0.5", "int");
    refused("var n: int\ntree T { set(n = \"three\") }", "\"three\"", "int");
    refused("tree T { machine { state A { to A after 2 } } }", "2", "duration");
    refused("tree T { U(true) }\ntree U(n: int) { A1 }", "true", "int");
    refused("tree T { Measure(3, 1) }", "3", "variable");
    refused("tree T { check(A1) }", "A1", "action");
    assert!(load("tree T { check(1s < 2) }").is_err());
    assert!(load("tree T { U(1) }\ntree U(n: int) { set(n = 2) }").is_err());
    assert!(load("var x: float\ntree T { Measure(x, 1) }").is_err());
}

#[test]
fn wrong_arguments() {
    refused("tree T { wait }", "wait", "duration");
    refused("tree T { U }\ntree U(reach: float) { A1 }", "U }", "reach");
    assert!(load("tree T { A1(1) }").is_err());
    assert!(load("tree T { Move(1, steps = 2) }").is_err());
    assert!(load("tree T { parallel(success = 3) { A1; A2 } }").is_err());
    assert!(load("tree T { parallel(failure = 0) { A1; A2 } }").is_err());
}

#[test]
fn wrong_child_counts() {
    refused("tree T { sequence {} }", "sequence", "child");
    refused("tree T { invert }", "invert", "child");
    refused("tree T { invert { A1; A2 } }", "invert", "child");
    refused("tree T { ensure { A1 } }", "ensure", "child");
    refused("tree T { Twice { A1; A2 } }", "Twice", "child");
    refused("tree T { A1 { A2 } }", "A1", "child");
    refused("tree T { U { A2 } }\ntree U { A1 }", "U {", "child");
    refused("tree T { machine {} }", "machine", "state");
    refused("tree Empty {}", "Empty", "node");
    assert!(load("").is_err());
}

#[test]
fn misplaced_nodes_and_reserved_names() {
    let hook = "tree T { machine { state A { enter { U } } } }\n";
    assert!(load(&format!("{hook}tree U {{ machine {{ state B {{}} }} }}")).is_err());
    assert!(load(&format!("{hook}tree U {{ A1 }}")).is_ok());
    refused("tree T { sequence { weight(2) { A1 } } }", "weight", "weight");
    refused("event done\ntree T { A1 }", "done", "done");
    refused("tree T { machine { state success {} } }", "success", "success");
    refused("tree T { A1 }\ntree T { A2 }", "T { A2", "T");
    refused("var n: int\nvar n: bool\ntree T { A1 }", "n: bool", "n");
    refused("tree T { machine { state A {}; state A { A1 } } }", "A { A1", "A");
}

#[test]
fn a_declared_node_that_the_host_lacks() {
    refused("action Fly\ntree T { Fly }", "Fly", "Fly");
}

#[test]
fn recursion() {
    refused("tree T { sequence { A1; T } }", "T } }", "T");
    assert!(load("tree T { U }\ntree U { V }\ntree V { invert { U } }").is_err());
    let ring: String =
        (0..5000).map(|i| format!("tree T{i} {{ T{} }}\n", (i + 1) % 5000)).collect();
    assert!(load(&ring).is_err());
}

#[test]
fn several_mistakes_are_reported_together() {
    let error = load("tree T { sequence {\nFly\nwait(1)\ninvert\n} }").unwrap_err();
    let line = |it: &Diagnostic| it.place().map(|(source, span)| source.position(span.start).0);
    assert_eq!(error.diagnostics().iter().filter_map(line).collect::<Vec<_>>(), [2, 3, 4]);
}

#[test]
fn syntax_errors_and_binary_data() {
    refused("tree T { check(1 < ) }", ")", "");
    let error = load("\u{7f}ELF\u{2}\u{1}\0\0\0\0").unwrap_err();
    assert!(error.diagnostics()[0].place().is_some(), "{error}");
}

#[test]
fn missing_files_and_use_cycles() {
    let open = |path: &str| match path {
        "a.tw" => Ok("use \"b.tw\""),
        "b.tw" => Ok("use \"a.tw\""),
        _ => Err("no such file"),
    };
    for used in ["a.tw", "gone.tw"] {
        let source = Source::new("main.tw", &format!("use \"{used}\"\ntree T {{ A1 }}"));
        let error = Document::load_with(&source, open).unwrap_err();
        let first = &error.diagnostics()[0];
        assert!(first.place().is_some() && first.to_string().contains(used), "{error}");
    }
}

/// Trees `T0` to `T{count}`, where `link` writes the body that calls the next one.
fn chain(count: usize, params: &str, link: impl Fn(&str) -> String, last: &str) -> String {
    let tree = |i| format!("tree T{i}{params} {{ {} }}\n", link(&format!("T{}", i + 1)));
    (0..count).map(tree).collect::<String>() + &format!("tree T{count}{params} {{ {last} }}\n")
}

#[test]
fn forty_trees_that_each_call_the_next_twice() {
    let text = chain(40, "", |next| format!("sequence {{ {next}; {next} }}"), "A1");
    past_limit(&text, &NODES.to_string());
}

#[test]
fn forty_trees_that_each_double_an_argument() {
    let trees = chain(40, "(n: int)", |next| format!("{next}(n + n)"), "Move(n)");
    past_limit(&format!("var v: int\ntree Main {{ T0(v) }}\n{trees}"), &TERMS.to_string());
}

pub fn nested(open: &str, close: &str, levels: usize, inmost: &str) -> String {
    format!("{}{inmost}{}", open.repeat(levels), close.repeat(levels))
}

/// Ticks with and without an observer, saves, restores, reloads and halts.
pub fn exercise(text: &str) {
    on_small_stack(|| {
        let mut rig = Rig::new(text, "A1=R");
        assert!(rig.tick().ends_with("start A1"));
        rig.agent.tick_observed(&mut rig.host, DT, &mut |_: &Trace| ());
        assert!(rig.reopen(text).is_complete());
        assert!(rig.reload(&format!("{text}\nvar added: int")).is_complete());
        assert!(rig.tick().ends_with("resume A1"));
        assert!(rig.halt().starts_with("halt A1: host"));
        rig.host.assert_settled();
    });
}

#[test]
fn nodes_nest_up_to_the_limit() {
    for open in [
        "invert {",
        "selector { fail;",
        "reactive_sequence { C1;",
        "guard(C1) {",
        "timeout(1min) {",
        "repeat {",
        "parallel { hold;",
        "utility_selector {",
        "sensor(0s) { I1;",
        "Twice {",
    ] {
        exercise(&format!("tree T {{ {} }}", nested(open, "}", DEPTH - 1, "A1")));
        past_limit(&format!("tree T {{ {} }}", nested(open, "}", DEPTH, "A1")), "256");
    }
    exercise(&format!("tree T {{ {} }}", nested("ensure {", "; I1 }", DEPTH - 1, "A1")));
    past_limit(&format!("tree T {{ {} }}", nested("invert {", "}", 100_000, "A1")), "256");
}

#[test]
fn machines_nest_up_to_the_limit() {
    let text =
        |levels| format!("tree T {{ {} }}", nested("machine { state S {", "}}", levels, "A1"));
    exercise(&text(DEPTH - 1));
    past_limit(&text(DEPTH), "256");
}

#[test]
fn calls_nest_up_to_the_limit() {
    let text = |count| chain(count, "", |next| format!("invert {{ {next} }}"), "A1");
    exercise(&text(DEPTH - 1));
    past_limit(&text(DEPTH), "256");
    past_limit(&chain(20_000, "", str::to_owned, "A1"), "256");
}

#[test]
fn expressions_nest_up_to_the_limit() {
    let text = |expr: String| format!("var n: int = 1\ntree T {{ guard({expr} != 7) {{ A1 }} }}");
    for (open, close) in [("abs(", ")"), ("(n + ", ")"), ("", " + n")] {
        exercise(&text(nested(open, close, DEPTH - 2, "n")));
        past_limit(&text(nested(open, close, DEPTH, "n")), "256");
        past_limit(&text(nested(open, close, 100_000, "n")), "256");
    }
}

#[test]
fn the_deepest_expression_runs_in_the_deepest_node() {
    let guard = format!("guard({} != 7) {{ A1 }}", nested("abs(", ")", DEPTH - 2, "n"));
    let nodes = nested("parallel { hold;", "}", DEPTH - 2, &guard);
    exercise(&format!("var n: int\ntree T {{ {nodes} }}"));
}

#[test]
fn arguments_that_deepen_with_each_call() {
    let deeper = nested("abs(", ")", 200, "n");
    let trees = chain(200, "(n: int)", |next| format!("{next}({deeper})"), "Move(n)");
    past_limit(&format!("var v: int\ntree Main {{ T0(v) }}\n{trees}"), "256");
}

#[test]
fn a_behavior_holds_nodes_up_to_the_limit() {
    let text = |nodes: usize| {
        let thousands = (nodes - 2) / 1000;
        let rest = (nodes - 2) % 1000;
        let main = "K\n".repeat(thousands) + &"succeed\n".repeat(rest);
        let thousand = "succeed\n".repeat(999);
        format!("tree T {{ sequence {{ {main}A1 }} }}\ntree K {{ sequence {{ {thousand} }} }}")
    };
    on_small_stack(|| assert_eq!(Rig::new(&text(NODES), "").tick(), "success: start A1"));
    past_limit(&text(NODES + 1), &NODES.to_string());
}

#[test]
fn a_behavior_holds_terms_up_to_the_limit() {
    let text = |terms: usize| {
        // 100 names and 100 operators.
        let tree = format!("tree K {{ Above(-n{}) }}", " + n".repeat(99));
        let main = "K\n".repeat(terms / 200) + &"Above(n)\n".repeat(terms % 200);
        format!("var n: int\ntree T {{ sequence {{ {main} }} }}\n{tree}")
    };
    on_small_stack(|| assert!(Rig::new(&text(TERMS), "").tick().starts_with("success")));
    past_limit(&text(TERMS + 1), &TERMS.to_string());
}

#[test]
fn a_file_holds_bytes_up_to_the_limit() {
    let tree = "tree T { A1 } //";
    let text = |bytes: usize| tree.to_owned() + &"x".repeat(bytes - tree.len());
    assert!(load(&text(FILE_BYTES)).is_ok());
    let error = load(&text(FILE_BYTES + 1)).unwrap_err();
    assert!(error.diagnostics()[0].message().contains("16 MiB"), "{error}");
}

/// Trees that each call the next twice, down to `last`: 2^`levels` call sites.
pub fn doubling(levels: usize, params: &str, args: &str, last: &str) -> String {
    chain(levels, params, |next| format!("sequence {{ {next}{args}; {next}{args} }}"), last)
}

pub fn listed(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(", ")
}

#[test]
fn arguments_that_are_only_passed_on_count_as_terms() {
    let params = format!("({})", listed(500, |i| format!("p{i}: int = 0")));
    let args = format!("({})", listed(500, |i| format!("p{i}")));
    past_limit(&doubling(16, &params, &args, "A1"), &TERMS.to_string());
}

#[test]
fn a_long_text_at_every_call_site_counts_as_terms() {
    let last = format!("var t: text = \"{}\"; A1", "x".repeat(100_000));
    past_limit(&doubling(12, "", "", &last), &TERMS.to_string());
}

#[test]
fn a_long_tree_name_is_not_copied_for_every_variable() {
    let vars: String = (0..3000).map(|i| format!("var v{i}: int\n")).collect();
    past_limit(&format!("tree {} {{ {vars} A1 }}", "T".repeat(100_000)), "16 MiB");
}
