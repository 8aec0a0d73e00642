use tickwood::document::Expr;
use tickwood::{Catalog, Document, limits};

use crate::findings;

fn errors(text: &str) -> Vec<String> {
    let checked = |document| tickwood::check(&document, &Catalog::new());
    match text.parse::<Document>().map(checked) {
        Ok(errors) if errors.is_empty() => Vec::new(),
        Ok(errors) => findings(&errors.into()),
        Err(error) => findings(&error),
    }
}

#[test]
fn each_slip_gets_one_error_with_its_place_and_remedy() {
    let cases = [
        ("tre Main { A }", "1:1", "did you mean `tree`?"),
        ("sequence {\n  A\n}", "1:1", "nodes go inside a tree"),
        ("tree Main { A }\n}", "2:1", "add the `{` that it closes"),
        ("# note\nevent e", "1:1", "a comment starts with `//`"),
        ("version 2\nnew things", "1:9", "needs a newer Tickwood"),
        ("event e\nversion 1", "2:1", "comes first"),
        ("var hp = 3", "1:8", "`:` and a type"),
        ("var hp: flaot", "1:9", "did you mean `float`?"),
        ("var name: String", "1:11", "did you mean `text`?"),
        ("var n: int = random(1, 6)", "1:14", "draws a random number"),
        ("var l: int[]", "1:11", "as in `[int]`"),
        ("var l: [int] = [1, 2\nevent e", "1:16", "this `[` is not closed"),
        ("const k: int", "1:13", "`=` and its value"),
        ("override var n: int", "1:10", "`const` or `tree`"),
        ("query Hunger", "1:13", "the type of its answer"),
        ("enum E { A = 1 }", "1:12", "bare names"),
        ("enum E {}", "1:6", "has no member"),
        ("enum E { Calm }\nvar e: E = Calm", "2:12", "did you mean `E.Calm`?"),
        ("slot Job\ntree T { Job }", "2:10", "call a variable of it"),
        ("tree T fills Jb { hold }\nslot Job", "1:14", "did you mean `Job`?"),
        ("tree T { wait(dt) }", "1:15", "write `dt()`"),
        ("tree T { check([1][0].w > 0) }", "1:23", "`x`, `y` or `z`"),
        ("var n: int = 9223372036854775808", "1:14", "too large for an int"),
        ("var x: float = 1e999", "1:16", "too large for a float"),
        ("var x: float = .5", "1:16", "as in `0.5`"),
        ("var x: float = 1.2.3", "1:16", "is not a number"),
        ("var d: duration = 2sec", "1:19", "unknown unit"),
        ("var d: duration = 2 s", "1:21", "without a space"),
        ("var d: duration = 0.5ns", "1:19", "finer than a nanosecond"),
        ("var d: duration = 9999999h", "1:19", "292 years"),
        ("use \"ai\\guard.tw\"", "1:8", "for a backslash"),
        ("use 'guard.tw'", "1:5", "double quotes"),
        ("action go-home", "1:10", "backticks"),
        ("action A(x: int\naction B", "1:9", "this `(` is not closed"),
        ("tree T {\n  sequence \"x {\n    A\n  }\n}", "2:12", "never closed"),
        ("tree T {\n  A\n  B\n}", "3:3", "wrap the nodes"),
        ("tree T { sequence { A B } }", "1:23", "put `;` between"),
        ("tree T { sequence { A, B } }", "1:22", "separates nodes"),
        ("tree T { guard(a) B }", "1:19", "goes in braces"),
        ("tree T { race { !A } }", "1:17", "`check(...)`"),
        ("tree T { race { hp < 30 } }", "1:20", "`check(...)`"),
        ("tree T { set(hp -= 1) }", "1:18", "write the assignment out"),
        ("tree T { machine { state S { on hit to S } } }", "1:33", "its target first"),
        ("tree T { wait 2s }", "1:15", "parentheses"),
        ("tree T { Go(speed: 2) }", "1:18", "named with `=`"),
        ("tree T { check(a < b < c) }", "1:22", "do not chain"),
        ("tree T { check(a and b) }", "1:18", "write `&&`"),
        ("tree T { check(not a) }", "1:20", "write `!`"),
        ("tree T { check(a + 1 = 2) }", "1:22", "`==` compares"),
        ("tree T { guard(a { B } }", "1:15", "this `(` is not closed"),
        ("tree T { A; var n: int }", "1:13", "at the top of its tree"),
        ("tree T { state S { A } }", "1:10", "inside a `machine`"),
        ("tree T { machine { A } }", "1:20", "a machine holds states"),
        ("tree T { machine { to S } }", "1:20", "`any to`"),
        ("tree T { machine { state S at(1) {} } }", "1:28", "two numbers"),
        ("tree T { machine { state S { to S if a } } }", "1:35", "did you mean `when`?"),
        ("tree T { machine { state S { to S on a on b } } }", "1:40", "one `on` at most"),
        ("tree T { machine { state S { to S when\n A } } }", "1:39", "end of the line"),
        ("tree T {\n  sequence {\n    A\n}\ntree U { B }", "2:12", "this `{` is never closed"),
        ("tree T {\n  sequence {\n    A", "2:12", "this `{` is never closed"),
    ];
    for (text, place, words) in cases {
        let found = errors(text);
        let fits = |only: &String| only.starts_with(&format!("{place} ")) && only.contains(words);
        assert!(matches!(&found[..], [only] if fits(only)), "{text}\ngave {found:#?}");
    }
}

#[test]
fn reports_several_errors_in_one_go() {
    let found = errors(
        "var a: [[int]]\n\
         tree T(x) {\n\
         \x20 sequence(1 +) {\n\
         \x20   wait(1x)\n\
         \x20   Fine\n\
         \x20   Go(,)\n\
         \x20 }\n\
         }\n\
         event",
    );
    let places: Vec<_> = found.iter().map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(places, ["1:9", "2:9", "3:15", "4:10", "6:8", "9:6"]);
}

#[test]
fn stops_at_the_most_errors() {
    assert_eq!(errors(&"?\n".repeat(1000)).len(), limits::DIAGNOSTICS);
}

#[test]
fn a_fragment_must_be_whole() {
    assert!("".parse::<Expr>().is_err());
    assert!("a b".parse::<Expr>().is_err());
    assert!(tickwood::syntax::parse_nodes("A }").is_err());
}
