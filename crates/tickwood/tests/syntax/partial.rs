//! Parsing and checking that go on after an error, and what a diagnostic holds as data.

use tickwood::names::{self, Symbol};
use tickwood::{Catalog, Diagnostic, Document, Source};

const SAMPLE: &str = r#"version 1
var pos: vec2 = vec2(1, 2)
action `Go to`(speed: float = 1, out at: vec2)
tree Main(limit: int = 3) {
  var n: int
  machine {
    any to failure when n > limit
    state Idle at(1, 2) { to Busy on poke after 2s; enter { set(n = n + 1) } }
    state Busy { `Go to`(at = pos) "walk" } // Walks.
  }
}
test "walks" { tick; expect(running) }
"#;

fn partial(text: &str) -> (Document, Vec<Diagnostic>) {
    Document::parse_partial(&Source::new("a.tw", text))
}

#[test]
fn the_partial_parser_agrees_with_the_strict_one_on_any_cut() {
    for at in 0..SAMPLE.len() {
        let without_one = format!("{}{}", &SAMPLE[..at], &SAMPLE[at + 1..]);
        for text in [&SAMPLE[..at], &without_one] {
            let (document, errors) = partial(text);
            match Document::parse(&Source::new("a.tw", text)) {
                Ok(strict) => assert_eq!((document, errors), (strict, Vec::new()), "{text}"),
                Err(strict) => assert_eq!(errors, strict.diagnostics(), "{text}"),
            }
        }
    }
}

#[test]
fn an_error_does_not_make_a_later_vector_one() {
    let error = "oops\nvar pos: vec2 = vec2(1, 2)".parse::<Document>().unwrap_err();
    assert_eq!(error.diagnostics().len(), 1);
}

#[test]
fn the_parts_around_an_error_are_kept() {
    let text = "var hp: int =\naction Go(speed: float, far\n\
                tree A { machine { state S { to T when\n Go(1, }\n\
                tree B { hold }";
    let (document, errors) = partial(text);
    assert!(!errors.is_empty());
    let items: Vec<_> = document.items.iter().filter_map(|item| item.name()).collect();
    assert_eq!(items, ["hp", "Go", "A", "B"]);
    let machine = document.tree("A").unwrap().root.as_ref().unwrap().machine.as_ref().unwrap();
    assert_eq!(machine.states[0].transitions[0].to.name(), "T");
    assert_eq!(machine.states[0].body[0].args[0].to_string(), "1");
}

#[test]
fn names_are_resolved_in_spite_of_any_number_of_errors() {
    let mistakes = "Nope(hp); wait(1s, hp); set(gone = hp); check(min(gone, hp) > odd(hp));";
    let text = format!("var hp: int; tree Main {{ sequence {{ {} }} }}", mistakes.repeat(50));
    let mentions = names::resolve(&partial(&text).0, &Catalog::new());
    let hp = mentions.iter().filter(|mention| mention.symbol == Symbol::Variable("hp".into()));
    assert_eq!(hp.count(), text.matches("hp").count());
}

#[test]
fn a_suggestion_is_an_edit_of_the_name_alone() {
    let first_error = |text: &str| {
        let (document, mut errors) = partial(text);
        errors.extend(tickwood::check(&document, &Catalog::new()));
        errors.into_iter().next()
    };
    for (text, expected) in [
        ("tre A { hold }", "tree A { hold }"),
        ("var a: flaot", "var a: float"),
        ("tree A { check(mni(1, 2) > 0) }", "tree A { check(min(1, 2) > 0) }"),
        ("tree A { check(ture) }", "tree A { check(true) }"),
        ("action `Go on`; tree A { Goon }", "action `Go on`; tree A { `Go on` }"),
        ("tree A { repeat(cuont = 2) { hold } }", "tree A { repeat(count = 2) { hold } }"),
        (
            "tree A { machine { state S { to S if true } } }",
            "tree A { machine { state S { to S when true } } }",
        ),
    ] {
        let error = first_error(text).unwrap();
        let suggestion = &error.suggestions()[0];
        let mut mended = text.to_owned();
        mended.replace_range(suggestion.span.range(), &suggestion.text);
        assert_eq!(mended, expected);
        assert_eq!(first_error(&mended), None);
    }
}

#[test]
fn a_duplicate_points_at_the_other_declaration() {
    let main = Source::new("a.tw", "use \"b.tw\"\nvar hp: int");
    let document = Document::load_with(&main, |_| Ok::<_, &str>("\n\nvar hp: float")).unwrap();
    let errors = tickwood::check(&document, &Catalog::new());
    assert_eq!(errors[0].place().unwrap().0.name(), "b.tw");
    let other = &errors[0].related()[0];
    assert_eq!((other.source.name(), other.source.position(other.span.start)), ("a.tw", (2, 5)));
}
