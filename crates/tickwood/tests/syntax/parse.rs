use tickwood::document::{Expr, ExprKind, Target, Transition, Trigger};
use tickwood::syntax::parse_nodes;
use tickwood::{Document, Source, Span, Value};

use crate::parse;

/// The expression with every operation in parentheses.
fn grouped(expr: &Expr) -> String {
    match &expr.kind {
        ExprKind::Unary(op, operand) => format!("({}{})", op.symbol(), grouped(operand)),
        ExprKind::Binary(op, a, b) => format!("({} {} {})", grouped(a), op.symbol(), grouped(b)),
        _ => expr.to_string(),
    }
}

#[test]
fn operators_bind_in_order() {
    let expr = "a || b && c < d + e * -f - 1 % !g".parse().unwrap();
    assert_eq!(grouped(&expr), "(a || (b && (c < ((d + (e * (-f))) - (1 % (!g))))))");
    assert_eq!(grouped(&"a -1 / 2 / 3".parse().unwrap()), "(a - ((1 / 2) / 3))");
}

#[test]
fn durations_are_exact() {
    for (text, nanos) in [("0.1s", 100_000_000), ("1.5min", 90_000_000_000), ("-1_000ns", -1000)] {
        assert_eq!(text.parse::<Expr>().unwrap().as_literal(), Some(Value::Duration(nanos)));
    }
}

#[test]
fn a_dotted_name_is_one_name() {
    assert_eq!("pos.x".parse::<Expr>().unwrap().as_name(), Some("pos.x"));
}

#[test]
fn keywords_are_names_wherever_they_can_be() {
    let document = parse(
        "action to(out: int, out out: int)\n\
         tree tree { machine { state state { to on on after when when; to(1); exit; var } } }",
    );
    let root = document.tree("tree").unwrap().root.as_ref().unwrap();
    let state = &root.machine.as_ref().unwrap().states[0];
    assert_eq!(state.transitions[0].to, Target::State("on".into()));
    assert_eq!(state.transitions[0].on, Some(Trigger::Event("after".into())));
    assert_eq!(state.body.iter().map(|node| &node.name).collect::<Vec<_>>(), ["to", "exit", "var"]);
}

#[test]
fn clauses_stand_in_any_order() {
    let transition: Transition = "to failure when a after 1s on done".parse().unwrap();
    assert_eq!(transition.to, Target::Failure);
    assert_eq!(transition.to_string(), "to failure on done after 1s when a");
}

#[test]
fn a_second_hook_continues_the_first() {
    let nodes = parse_nodes("machine { state S { enter { A }; B; enter { C } } }").unwrap();
    assert_eq!(
        nodes[0].walk().map(|node| &node.name).collect::<Vec<_>>(),
        ["machine", "A", "C", "B"]
    );
}

#[test]
fn spans_point_at_the_text() {
    let text = "guard((a + 1) * 2 > b, abort = self) \"x\" { Gö }";
    let at = |span: Span| &text[span.start as usize..span.end as usize];
    let node = &parse_nodes(text).unwrap()[0];
    assert_eq!((at(node.span), at(node.extent)), ("guard", text));
    assert_eq!((at(node.args[0].span), at(node.args[1].span)), ("(a + 1) * 2 > b", "abort"));
    assert_eq!(at(node.children[0].extent), "Gö");
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = "// Größe\nvar 体力: int = 3\n\ntree Страж {\n  wait(1s) // é\n}\n";
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n").replace("  ", "\t"));
    let utf16 = |encode: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(encode).collect();
    let pasted = clean.replace(": ", ":\u{a0}").into_bytes();
    for bytes in [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), windows.clone().into(), pasted]
    {
        let source = Source::decode("saved.tw", &bytes).unwrap();
        assert_eq!(Document::parse(&source).unwrap().to_string(), clean);
    }
}

/// A version joins this list when it is released, and never leaves it.
#[test]
fn every_released_version_is_read_and_written_back() {
    const RELEASED: &[u32] = &[1];
    for &version in RELEASED {
        let text = format!("version {version}\n\nevent alarm\n");
        assert_eq!(parse(&text).version, Some(version));
        assert_eq!(parse(&text).to_string(), text);
    }
    for unknown in [0, RELEASED.len() + 1] {
        let error = format!("version {unknown}").parse::<tickwood::Document>().unwrap_err();
        assert_eq!(error.diagnostics()[0].code(), "version");
    }
}
