use tickwood::{Catalog, Document, Source};
use tickwood_project::Project;

use crate::{codes, project, text};

#[test]
fn problems_follow_the_files_that_are_used() {
    let mut project = project(&[("./ai/a.tw", "use \"..\\\\lib.tw\"\ntree A { Walk }")]);
    assert_eq!(codes(&project, "ai/a.tw"), ["unreadable", "unknown-node"]);
    project.set_text("lib.tw", "action Walk");
    assert_eq!(codes(&project, "ai/a.tw"), [""; 0]);
    project.set_text("lib.tw", "use \"ai/a.tw\"\naction Walk(far: bool)");
    assert_eq!(codes(&project, "ai/a.tw"), ["use-cycle", "missing-argument"]);
    project.remove("lib.tw");
    assert_eq!(codes(&project, "ai/a.tw"), ["unreadable", "unknown-node"]);

    project.set_text("lib.tw", "");
    assert_eq!(codes(&project, "ai/a.tw"), ["unknown-node"]);
    project.set_catalog(Catalog::from_manifest(&"action Walk".parse().unwrap()));
    assert_eq!(codes(&project, "ai/a.tw"), [""; 0]);
    assert_eq!(Vec::from_iter(project.dependents("lib.tw")), ["ai/a.tw", "lib.tw"]);
}

#[test]
fn a_syntax_error_hides_its_echoes_and_no_other_error() {
    let text = "var hp: \naction Go(speed: float, far\n\n\
                tree A {\n  sequence {\n    check(hp > 0)\n    Go(1, true)\n    invert { 3 }\n    Flee\n  }\n}";
    let project = project(&[("a.tw", text)]);
    let problems = project.problems("a.tw").iter().map(|problem| problem.diagnostic());
    let others: Vec<_> =
        problems.filter(|it| it.code() != "syntax").map(|it| it.message()).collect();
    assert_eq!(others, ["there is no node named `Flee`"]);
}

#[test]
fn each_fix_mends_its_problem() {
    for (before, title, after) in [
        ("action Walk\ntree A { Wlak }", "Change to Walk", "action Walk\ntree A { Walk }"),
        (
            "// Heading.\n\n// Runs.\ntree A { `Run off` }",
            "Declare as an action",
            "// Heading.\n\naction `Run off`\n\n// Runs.\ntree A { `Run off` }",
        ),
        (
            "var a: int // Counts.\n\ninstant action B\ntree A { wait(pause) }",
            "Declare as a duration",
            "var a: int // Counts.\nvar pause: duration\n\ninstant action B\ntree A { wait(pause) }",
        ),
        (
            "instant action B\ntree A { emit(hit) }",
            "Declare as an event",
            "event hit\n\ninstant action B\ntree A { emit(hit) }",
        ),
        (
            "var foe: entity\ntree A { Leap(foe, 2 * 1.5, 1s, high = true) }",
            "Declare as an action",
            "var foe: entity\naction Leap(foe: entity, value: float, value3: duration, high: bool)\n\n\
             tree A { Leap(foe, 2 * 1.5, 1s, high = true) }",
        ),
        (
            "tree A { machine { state S { to S when Near([vec2(1, 2)]) } } }",
            "Declare as a condition",
            "condition Near(value: [vec2])\n\n\
             tree A { machine { state S { to S when Near([vec2(1, 2)]) } } }",
        ),
        (
            "tree A { emit(healed(amount = 3)) }",
            "Declare as an event",
            "event healed(amount: int)\n\ntree A { emit(healed(amount = 3)) }",
        ),
        (
            "event hit(by: entity)\ntree A { set(foe = hit.by) }",
            "Declare as an entity",
            "var foe: entity\n\nevent hit(by: entity)\ntree A { set(foe = hit.by) }",
        ),
        (
            "tree A {\n\tmachine {\n\t\tstate Idle { to Fight }\n\t}\n}",
            "Add that state",
            "tree A {\n\tmachine {\n\t\tstate Idle { to Fight }\n\t\tstate Fight {}\n\t}\n}",
        ),
        (
            "version 1; tree A { Quietly { hold } }",
            "Declare as a decorator",
            "version 1; \ndecorator Quietly\n\ntree A { Quietly { hold } }",
        ),
        (
            "tree A { machine { state S { to S when angry } } }",
            "Declare as a bool",
            "var angry: bool\n\ntree A { machine { state S { to S when angry } } }",
        ),
        (
            "tree A {\n  machine {\n    state Idle { to Fight }\n  }\n}",
            "Add that state",
            "tree A {\n  machine {\n    state Idle { to Fight }\n    state Fight {}\n  }\n}",
        ),
        (
            "action B; action C\ntree A { reactive_sequence { B; C } }",
            "Use `sequence`",
            "action B; action C\ntree A { sequence { B; C } }",
        ),
    ] {
        let mut project = project(&[("a.tw", before)]);
        let problem = project.problems("a.tw")[0].clone();
        let fix = &problem.fixes()[0];
        assert_eq!(fix.title(), title);
        project.apply(fix).unwrap();
        assert_eq!(text(&project, "a.tw"), after);
        assert!(!codes(&project, "a.tw").contains(&problem.diagnostic().code()), "{after}");
        assert_eq!(project.apply(fix).unwrap_err().to_string(), "a.tw has changed since");
    }
}

#[test]
fn a_constant_that_lacks_override_is_the_users_mistake() {
    let user = "use \"kit.tw\"\nconst hp: int = 2\ntree A { hold }";
    let project = project(&[("kit.tw", "const hp: int = 1"), ("a.tw", user)]);
    let (source, span) = project.problems("a.tw")[0].diagnostic().place().unwrap();
    assert_eq!((source.name(), source.position(span.start)), ("a.tw", (2, 7)));
}

#[test]
fn a_misspelling_finds_its_name_in_a_large_file_that_many_use() {
    let library: String = (0..300).map(|n| format!("action Step{n}\n")).collect();
    let library = library + "condition Hungry\nvar hunger: int\nevent dinner";
    let user = "use \"lib.tw\"\ntree A { guard(Hugnry && received(diner)) { set(hungre = 1) } }";
    let project = project(&[("lib.tw", &library), ("a.tw", user), ("b.tw", user)]);
    let titles: Vec<_> = project.problems("a.tw").iter().map(|it| it.fixes()[0].title()).collect();
    assert_eq!(titles, ["Change to Hungry", "Change to dinner", "Change to hunger"]);
}

#[test]
fn a_lint_sees_what_an_uncalled_tree_of_a_large_file_does_to_a_variable() {
    let library: String = (0..300).map(|n| format!("action Step{n}\n")).collect();
    let library = library + "var fuel: float = 100\n";
    let user = "use \"lib.tw\"\n\
                tree A { reactive_selector { guard(fuel < 30) { Step1 }; guard(fuel >= 30) { Step2 } } }";
    let mut project = project(&[("lib.tw", &library), ("a.tw", user), ("b.tw", user)]);
    assert_eq!(codes(&project, "a.tw"), ["missing-hysteresis"]);
    project.set_text("lib.tw", &(library + "tree Burn { set(fuel = fuel - 1) }"));
    assert_eq!(codes(&project, "a.tw"), [""; 0]);
}

#[test]
fn a_loaded_document_brings_its_own_used_files() {
    let main = Source::new("a.tw", "use \"anywhere.tw\"\ntree A { sequence { Walk; Run } }");
    let mut document = Document::parse(&main).unwrap();
    document.used.push(Catalog::from_manifest(&"action Walk".parse().unwrap()).manifest());
    let mut project = Project::default();
    let path = project.set_document(document);
    assert_eq!(codes(&project, &path), ["unknown-node"]);
}

#[test]
fn it_tells_which_used_files_it_lacks() {
    let mut project = project(&[("ai/bat.tw", "use \"../body.tw\"")]);
    assert_eq!(Vec::from_iter(project.missing()), ["body.tw"]);
    project.set_text("body.tw", "var hp:");
    assert_eq!((project.missing().count(), project.used("ai/bat.tw").len()), (0, 1));
    assert_eq!(project.load_error("ai/bat.tw").unwrap().diagnostics()[0].code(), "syntax");
    project.set_text("body.tw", "var hp: int");
    assert!(project.load_error("ai/bat.tw").is_none());
}

#[test]
fn a_variant_that_runs_its_helpers_tree_is_told_so() {
    let fighter = "use \"lib/hits.tw\"\nconst pause: duration = 1s\ntree Fighter { sequence { Flinch; wait(pause) } }";
    let helper = "const daze: duration = 1s\ntree Flinch { wait(daze) }";
    let daze = "override const daze: duration = 2s";
    let pause = "override const pause: duration = 2s";
    let with_variant = |helper: &str, text: &str| {
        // Two users make a large file a shared one, of which each sees only a part.
        project(&[("fighter.tw", fighter), ("lib/hits.tw", helper), ("a.tw", text), ("b.tw", text)])
    };
    for helper in [helper.to_owned(), format!("{helper}\n//{}", "-".repeat(3000))] {
        for (text, is_wrong) in [
            (format!("use \"fighter.tw\"\n{daze}\n{pause}"), true),
            (format!("use \"lib/hits.tw\"\nuse \"fighter.tw\"\n{daze}"), true),
            ("use \"fighter.tw\"\noverride tree Flinch { wait(daze) }".into(), true),
            (format!("use \"fighter.tw\"\n{pause}\n{daze}"), false),
            (format!("use \"fighter.tw\"\n{daze}\ntree Brute {{ Fighter }}"), false),
            (format!("use \"fighter.tw\"\n{daze} // allow(wrong-entry)"), false),
            (format!("use \"lib/hits.tw\"\n{daze}"), false),
        ] {
            let expected = Vec::from_iter(is_wrong.then_some("wrong-entry"));
            assert_eq!(codes(&with_variant(&helper, &text), "a.tw"), expected, "{text}");
        }
    }
    let project = with_variant(helper, &format!("use \"fighter.tw\"\n{daze}"));
    assert_eq!(
        project.problems("a.tw")[0].diagnostic().message(),
        "this file runs `Flinch` and not `Fighter`, because it overrides `daze` first"
    );
}
