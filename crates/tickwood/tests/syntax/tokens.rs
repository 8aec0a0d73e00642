//! The tokens that tools read.

use tickwood::syntax::{TokenKind, tokens};

fn split(text: &str) -> Vec<(TokenKind, &str)> {
    tokens(text).map(|token| (token.kind(), &text[token.span().range()])).collect()
}

#[test]
fn marks_inside_quotes_and_comments_are_no_tokens() {
    let expected = [
        (TokenKind::Quoted, r"`a \` {`"),
        (TokenKind::OpenParen, "("),
        (TokenKind::Word, "pos.x"),
        (TokenKind::Comma, ","),
        (TokenKind::Number, "1e-3"),
        (TokenKind::CloseParen, ")"),
        (TokenKind::Text, r#""// {""#),
        (TokenKind::Comment, "// \"}"),
    ];
    assert_eq!(split(r#"`a \` {`(pos.x, 1e-3) "// {" // "}  "#), expected);
}

#[test]
fn any_line_end_ends_a_comment_and_an_open_string() {
    for line_end in ["\n", "\r\n", "\r"] {
        let text = ["\u{feff}// one", "Say \"two\\", "Rest"].join(line_end);
        let expected = [
            (TokenKind::Comment, "// one"),
            (TokenKind::Word, "Say"),
            (TokenKind::Unclosed, "\"two\\"),
            (TokenKind::Word, "Rest"),
        ];
        assert_eq!(split(&text), expected);
        let starts: Vec<_> = tokens(&text).map(|token| token.starts_line()).collect();
        assert_eq!(starts, [true, true, false, true]);
    }
}
