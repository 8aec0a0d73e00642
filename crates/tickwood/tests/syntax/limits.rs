use tickwood::{Document, limits};

/// Parses, formats, copies and drops on a 2 MiB stack. Gives the error's message, if any.
fn refusal(text: String) -> Option<String> {
    let work = move || match text.parse::<Document>() {
        Ok(document) => {
            assert!(
                crate::parse(&document.to_string()).without_spans() == document.without_spans()
            );
            None
        }
        Err(error) => Some(crate::findings(&error).join("\n")),
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap()
}

fn nested(open: &str, inside: &str, close: &str, levels: usize) -> String {
    format!("{}{inside}{}", open.repeat(levels), close.repeat(levels))
}

const NODE_FORMS: [(&str, &str); 3] =
    [("invert {", "}"), ("machine { state S {", "}}"), ("machine { state S { enter {", "}}}")];
const EXPR_FORMS: [(&str, &str); 10] = [
    ("!", ""),
    ("abs(", ")"),
    ("a - (", ")"),
    ("", " + a"),
    ("-(", ")"),
    ("[", "]"),
    ("l[", "]"),
    ("", "[0]"),
    ("if(c, ", ", 0)"),
    ("(", ").x"),
];

#[test]
fn the_deepest_expression_fits_in_the_deepest_node() {
    for (open, close) in NODE_FORMS {
        for (before, after) in EXPR_FORMS {
            let leaf = format!("check({})", nested(before, "a", after, limits::DEPTH - 1));
            let text = format!("tree T {{ {} }}", nested(open, &leaf, close, limits::DEPTH - 1));
            assert_eq!(refusal(text), None, "{open} {before}");
        }
    }
}

#[test]
fn deeper_nesting_is_refused() {
    for levels in [limits::DEPTH, 50_000] {
        let nodes = NODE_FORMS.map(|(open, close)| nested(open, "A", close, levels));
        let exprs = EXPR_FORMS.map(|(a, b)| format!("check({})", nested(a, "a", b, levels)));
        for root in nodes.iter().chain(&exprs) {
            let message = refusal(format!("tree T {{ {root} }}")).unwrap();
            assert!(message.contains("limit of 256") && !message.contains('\n'), "{message}");
        }
    }
    let parens = format!("tree T {{ check({}) }}", nested("(", "a", ")", 50_000));
    assert!(refusal(parens).unwrap().contains("limit of 256"));
    assert!(refusal("{".repeat(50_000)).is_some());
}

#[test]
fn too_much_of_anything_is_refused() {
    let cases = [
        (format!("tree T {{ race {{ {} }} }}", "A;".repeat(limits::NODES)), "250,000 nodes"),
        (format!("tree T {{ A({}a) }}", "a,".repeat(limits::TERMS)), "1,000,000 expression terms"),
        ("event e\n".repeat(limits::NODES + 1), "250,000 declarations"),
        ("//\n".repeat(limits::TERMS + 1), "1,000,000 comments"),
        (" ".repeat(limits::FILE_BYTES + 1), "16 MiB"),
    ];
    for (text, limit) in cases {
        let message = refusal(text).unwrap();
        assert!(message.contains(limit), "{message}");
    }
}

#[test]
fn the_most_nodes_are_all_read() {
    let text = format!("tree T {{ race {{ {} }} }}", "A(1);".repeat(limits::NODES - 1));
    let document = crate::parse(&text);
    assert_eq!(document.trees().flat_map(|tree| tree.nodes()).count(), limits::NODES);
}
