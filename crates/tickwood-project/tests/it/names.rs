use tickwood::Type;
use tickwood::names::{Mention, Symbol, Usage};

use crate::{project, symbol, text};

fn places(mentions: &[Mention]) -> Vec<String> {
    let place = |mention: &Mention| {
        let source = mention.source.as_ref().unwrap();
        let (line, column) = source.position(mention.span.start);
        format!("{}:{line}:{column}", source.name())
    };
    mentions.iter().map(place).collect()
}

#[test]
fn each_name_has_its_meaning_and_type() {
    let source = "var pos: vec2; action Go(out to: vec2)\n\
                  tree A(pos: int = 1) { var v: vec2; guard(v.x > abs(pos)) { Go(to = v) } }";
    let project = project(&[("a.tw", source)]);
    let second_line = project.mentions("a.tw").iter().skip(3).map(|mention| {
        let written = &text(&project, "a.tw")[mention.span.range()];
        (written, mention.symbol.clone(), mention.usage, mention.ty)
    });
    let param = |owner: &str, name: &str| Symbol::Param { owner: owner.into(), name: name.into() };
    let local = || Symbol::Local { tree: "A".into(), name: "v".into() };
    let expected = [
        ("A", Symbol::Node("A".into()), Usage::Declare, None),
        ("pos", param("A", "pos"), Usage::Declare, Some(Type::Int)),
        ("v", local(), Usage::Declare, Some(Type::Vec2)),
        ("guard", Symbol::Builtin("guard".into()), Usage::Read, None),
        ("v.x", local(), Usage::Read, Some(Type::Vec2)),
        ("abs", Symbol::Function("abs".into()), Usage::Read, Some(Type::Int)),
        ("pos", param("A", "pos"), Usage::Read, Some(Type::Int)),
        ("Go", Symbol::Node("Go".into()), Usage::Read, None),
        ("to", param("Go", "to"), Usage::Argument, Some(Type::Vec2)),
        ("v", local(), Usage::Write, Some(Type::Vec2)),
    ];
    assert_eq!(second_line.collect::<Vec<_>>(), expected);
}

#[test]
fn references_reach_the_files_that_share_a_name_and_no_others() {
    let project = project(&[
        ("lib.tw", "var hp: int"),
        ("a.tw", "use \"lib.tw\"\ntree A { check(hp > 0) }"),
        ("b.tw", "use \"lib.tw\"\nvar hp: int\ntest \"t\" { set(hp = 1) }"),
        ("other.tw", "var hp: int"),
    ]);
    let hp = symbol(&project, "a.tw", "hp");
    assert_eq!(places(&project.definitions("a.tw", &hp)), ["lib.tw:1:5"]);
    let expected = ["a.tw:2:16", "b.tw:2:5", "b.tw:3:16", "lib.tw:1:5"];
    assert_eq!(places(&project.references("a.tw", &hp)), expected);
}

#[test]
fn a_file_finds_what_only_its_users_declare() {
    let project = project(&[
        ("part.tw", "tree Part { Walk }"),
        ("a.tw", "use \"part.tw\"\naction Walk"),
        ("b.tw", "use \"part.tw\"\n\naction Walk"),
    ]);
    let walk = symbol(&project, "part.tw", "Walk");
    assert_eq!(places(&project.definitions("part.tw", &walk)), ["a.tw:2:8", "b.tw:3:8"]);
}

#[test]
fn the_cursor_picks_a_part_of_a_dotted_name_in_a_test() {
    let source = "tree Fight { var combo: int; hold }\ntest \"t\" { set(Fight.combo = 2) }";
    let project = project(&[("a.tw", source)]);
    assert_eq!(symbol(&project, "a.tw", "ght.combo"), Symbol::Node("Fight".into()));
    let combo = Symbol::Local { tree: "Fight".into(), name: "combo".into() };
    assert_eq!(symbol(&project, "a.tw", "combo = 2"), combo);
}

#[test]
fn a_project_can_be_asked_from_several_threads() {
    let project = project(&[("a.tw", "tree A { Nope }")]);
    let count = std::thread::scope(|scope| scope.spawn(|| project.problems("a.tw").len()).join());
    assert_eq!(count.unwrap(), 1);
}
