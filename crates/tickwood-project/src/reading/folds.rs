//! The parts of a text that can be folded away. They go by tokens, so half a file has them too.

use tickwood::Span;
use tickwood::document::Item;
use tickwood::syntax::{self, TokenKind};

use crate::Project;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FoldKind {
    /// From a brace, parenthesis or bracket to the last token inside it.
    Block,
    Comments,
    UseLines,
}

#[derive(Clone, Copy, Debug)]
pub struct Fold {
    pub span: Span,
    pub kind: FoldKind,
}

/// The folds of a file, outer ones first. Some may lie within one line.
pub fn folds(project: &Project, path: &str) -> Vec<Fold> {
    let Some(file) = project.file(path) else { return Vec::new() };
    let text = file.source.text();
    let mut folds = blocks(text);
    folds.extend(comments(text));
    let is_use = |item: &Item| matches!(item, Item::Use(_));
    for run in file.document.items.chunk_by(|a, b| is_use(a) && is_use(b)) {
        if let [first, .., last] = run {
            folds.push(Fold { span: first.span().to(last.span()), kind: FoldKind::UseLines });
        }
    }
    folds.sort_by_key(|fold| fold.span.start);
    folds
}

fn blocks(text: &str) -> Vec<Fold> {
    let mut folds = Vec::new();
    let mut braces = Vec::new();
    let mut parens = Vec::new();
    let mut last = Span::default();
    for token in syntax::tokens(text) {
        let mut opener = None;
        match token.kind() {
            TokenKind::OpenBrace => braces.push(token.span()),
            TokenKind::OpenParen | TokenKind::OpenBracket => parens.push(token.span()),
            TokenKind::CloseParen | TokenKind::CloseBracket => opener = parens.pop(),
            TokenKind::CloseBrace => {
                // No parenthesis reaches past a brace.
                parens.clear();
                opener = braces.pop();
            }
            _ => {}
        }
        folds.extend(opener.map(|opener| Fold { span: opener.to(last), kind: FoldKind::Block }));
        last = token.span();
    }
    folds
}

fn comments(text: &str) -> Vec<Fold> {
    let mut folds: Vec<Fold> = Vec::new();
    let lines =
        syntax::tokens(text).filter(|it| it.kind() == TokenKind::Comment && it.starts_line());
    for span in lines.map(|comment| comment.span()) {
        let is_just_above = |fold: &&mut Fold| {
            let between = &text[fold.span.end as usize..span.start as usize];
            between.matches('\n').count() == 1
        };
        match folds.last_mut().filter(is_just_above) {
            Some(fold) => fold.span.end = span.end,
            None => folds.push(Fold { span, kind: FoldKind::Comments }),
        }
    }
    folds
}
