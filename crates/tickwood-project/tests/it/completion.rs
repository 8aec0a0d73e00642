use tickwood_project::{Project, Wanted};

use crate::project;

const LIBRARY: &str = "var pos: vec2\nvar hp: int\nevent hit\ncondition Sees\n\
                       // Walks there.\naction `Go to`(speed: float, out at: vec2)";

/// A project whose `a.tw` is `text` without its `|`, and where that stood.
fn with_cursor(text: &str) -> (Project, u32) {
    let text = format!("use \"lib.tw\"\n{text}");
    let project = project(&[("lib.tw", LIBRARY), ("a.tw", &text.replacen('|', "", 1))]);
    (project, text.find('|').unwrap() as u32)
}

fn offered(text: &str) -> Vec<String> {
    let (project, offset) = with_cursor(text);
    project.completions("a.tw", offset).iter().map(|completion| completion.text()).collect()
}

#[test]
fn where_few_words_fit_just_those_are_offered() {
    let machine = "tree A { machine {\n state Idle {}\n state Busy {\n";
    for (text, expected) in [
        ("instant |", "action"),
        ("tree A { guard(Sees, abort = |", "self none lower both"),
        ("tree A { emit(event = h|) }", "hit"),
        ("tree A { check(received(|", "hit"),
        ("tree A { var v: vec2\n `Go to`(1, at = |", "v pos"),
        ("tree A { machine {\n |", "state any"),
        ("tree A { machine {\n any to |\n state Later {} } }", "Later success failure"),
        (&format!("{machine} to |"), "Idle Busy success failure"),
        (&format!("{machine} to Idle |"), "on after when force"),
        (&format!("{machine} to Idle on |"), "hit done success failure"),
        (&format!("{machine} machine {{ state Inner {{ to I|"), "Inner success failure"),
        (&format!("{machine} }} }} }}\ntest \"t\" {{ expect(in_state(|"), "Idle Busy"),
        ("tree A { hold }\ntest \"t\" { run(|", "A"),
        ("test \"t\" { answer(|", "Sees `Go to`"),
        ("test \"t\" { answer(Sees, |", "true false"),
        ("test \"t\" { answer(`Go to`, |", "success failure running"),
        ("test \"t\" { when_halted(|", "`Go to`"),
        ("tree A { // wa|", ""),
        ("tree A { // wait |", ""),
        ("tree A { hold \"la|", ""),
        ("tree A { wait(2|", ""),
        ("tree |", ""),
    ] {
        assert_eq!(offered(text).join(" "), expected, "{text}");
    }
}

#[test]
fn a_half_typed_file_offers_what_is_in_scope() {
    for (text, present, absent) in [
        ("|", "tree", "sequence"),
        ("var a: |", "duration", "hp"),
        ("tree A { sequence {\n  Go|", "`Go to`", "hp"),
        ("tree A { sequence { hold; |} }", "A", "Idle"),
        ("tree B(near: int) { hold }\ntree A(far: int) { guard(hp > |", "far", "near"),
        ("tree A { guard(!|", "Sees", "`Go to`"),
        ("tree A { guard(min(1,\n |", "clamp", "sequence"),
        ("tree A { guard(pos.|", "pos.y", "pos.z"),
        ("tree A { `Go to`(|", "speed = ", "hit"),
        ("tree A { set(hp = 1, |", "pos = ", "Sees"),
        ("tree Broken { wait(( {\ntree A { machine { state S { to S when |", "hp", "on"),
        ("tree A { var n: int; hold }\ntest \"t\" { set(|", "A.n = ", "n = "),
    ] {
        let offered = offered(text);
        assert!(offered.iter().any(|it| it == present), "{text}: {offered:?}");
        assert!(offered.iter().all(|it| it != absent), "{text}: {offered:?}");
    }
}

#[test]
fn a_completion_replaces_the_whole_of_the_typed_name() {
    for (text, typed) in
        [("tree A { ch|ek }", "chek"), ("tree A { check(pos.|", "pos."), ("tree A { `Go |", "`Go ")]
    {
        let (project, offset) = with_cursor(text);
        let span = project.completions("a.tw", offset)[0].span;
        assert_eq!(&crate::text(&project, "a.tw")[span.range()], typed);
    }
}

#[test]
fn the_signature_is_that_of_the_innermost_node() {
    for (text, name, param) in [
        ("tree A { `Go to`(|", "Go to", Some(0)),
        ("tree A { `Go to`(min(1, |", "Go to", Some(0)),
        ("tree A { `Go to`(at = |", "Go to", Some(1)),
        ("tree A { guard(Sees(), |", "guard", Some(1)),
        ("tree A { guard(Sees(|", "Sees", None),
    ] {
        let (project, offset) = with_cursor(text);
        let found = project.signature_at("a.tw", offset).unwrap();
        assert_eq!((found.signature.name.as_str(), found.param), (name, param));
    }
    let (project, offset) = with_cursor("tree A { hold| }");
    assert_eq!(project.signature_at("a.tw", offset), None);
    assert_eq!(project.signature("a.tw", "Go to").unwrap().doc, "Walks there.");
}

#[test]
fn a_trees_own_name_hides_the_files() {
    let (project, _) = with_cursor("tree A(hp: float) { hold }|");
    let variables = project.names("a.tw", Some("A"), Wanted::Variable);
    let described: Vec<_> =
        variables.iter().map(|it| format!("{}: {}", it.name, it.ty.unwrap())).collect();
    assert_eq!(described, ["hp: float", "pos: vec2"]);
}
