//! What each token is, as far as a color can say it.

use std::collections::BTreeSet;

use tickwood::catalog::Accepts;
use tickwood::document::Item;
use tickwood::names::{Mention, Symbol, Usage};
use tickwood::syntax::{self, TokenKind};
use tickwood::{Span, Type};

use super::name_span;
use crate::file::File;
use crate::view::View;
use crate::{Project, vocabulary};

/// The words that are values, or that a transition or a test has for a result.
const VALUE_WORDS: [&str; 7] = ["true", "false", "none", "all", "done", "success", "failure"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Keyword,
    BuiltinNode,
    BuiltinFunction,
    BuiltinType,
    /// A node or a query of the game.
    Node,
    Tree,
    Variable,
    Constant,
    Parameter,
    Field,
    /// An enum or a slot.
    Type,
    Member,
    Event,
    State,
    Comment,
    Text,
    Number,
    Operator,
}

/// A token, or a part of one between dots. It lies within one line.
#[derive(Clone, Copy, Debug)]
pub struct Colored {
    pub span: Span,
    pub role: Role,
    pub is_declaration: bool,
}

/// The colored parts of a file, in order and apart. A name that nothing declares has none.
pub fn colors(project: &Project, path: &str) -> Vec<Colored> {
    let Some(file) = project.file(path) else { return Vec::new() };
    let painter = Painter::new(project, file);
    let mut mentions = project.mentions(path).iter().peekable();
    let mut colors: Vec<Colored> = Vec::new();
    let mut follows_colon = false;
    for token in syntax::tokens(file.source.text()) {
        let span = token.span();
        let mut is_name = false;
        while let Some(mention) = mentions.next_if(|it| it.span.start < span.end) {
            is_name = true;
            let is_free =
                |it: &Colored| colors.last().is_none_or(|last| last.span.end <= it.span.start);
            let is_inside = |it: &Colored| span.contains(it.span) && !it.span.range().is_empty();
            colors.extend(painter.mention(mention).filter(is_free).filter(is_inside));
        }
        let role = match token.kind() {
            _ if is_name => None,
            TokenKind::Word => painter.word(span, follows_colon),
            TokenKind::Comment => Some(Role::Comment),
            TokenKind::Text | TokenKind::Unclosed => Some(Role::Text),
            TokenKind::Number => Some(Role::Number),
            TokenKind::Operator(_) | TokenKind::Not | TokenKind::Assign => Some(Role::Operator),
            _ => None,
        };
        colors.extend(role.map(|role| Colored { span, role, is_declaration: false }));
        if token.kind() != TokenKind::OpenBracket {
            follows_colon = token.kind() == TokenKind::Colon;
        }
    }
    colors
}

struct Painter<'p> {
    file: &'p File,
    trees: BTreeSet<&'p str>,
    /// The words that the built-ins' options take.
    options: BTreeSet<&'p str>,
}

impl<'p> Painter<'p> {
    fn new(project: &'p Project, file: &'p File) -> Self {
        let view = View::whole(project, file);
        let trees = view.files().flat_map(|file| file.document.trees());
        let params = project.host.iter().flat_map(|node| &node.params);
        let options = params.flat_map(|param| match param.accepts {
            Accepts::Word(words) => words,
            _ => &[],
        });
        Self {
            file,
            trees: trees.map(|tree| tree.name.as_str()).collect(),
            options: options.copied().chain(VALUE_WORDS).collect(),
        }
    }

    fn mention(&self, mention: &Mention) -> Option<Colored> {
        let role = match &mention.symbol {
            Symbol::Builtin(_) => Role::BuiltinNode,
            Symbol::Function(name) if self.options.contains(&**name) => Role::Keyword,
            Symbol::Function(_) => Role::BuiltinFunction,
            Symbol::Node(name) if self.trees.contains(&**name) => Role::Tree,
            Symbol::Node(_) => Role::Node,
            Symbol::Variable(_) | Symbol::Local { .. } => Role::Variable,
            Symbol::Constant(_) => Role::Constant,
            Symbol::Param { .. } => Role::Parameter,
            Symbol::Field { .. } => Role::Field,
            Symbol::Type(_) => Role::Type,
            Symbol::Member { .. } => Role::Member,
            Symbol::Event(_) => Role::Event,
            Symbol::State { .. } => Role::State,
            _ => return None,
        };
        let is_declaration = mention.usage == Usage::Declare;
        Some(Colored { span: name_span(mention), role, is_declaration })
    }

    /// The role of a word that is no name.
    fn word(&self, span: Span, follows_colon: bool) -> Option<Role> {
        let word = &self.file.source.text()[span.range()];
        let in_test = || matches!(self.file.item_at(span.start), Some(Item::Test(_)));
        if follows_colon && Type::ALL.iter().any(|ty| ty.name() == word) {
            Some(Role::BuiltinType)
        } else if vocabulary::keyword(word).is_some() || self.options.contains(word) {
            Some(Role::Keyword)
        } else {
            vocabulary::step(word).filter(|_| in_test()).map(|_| Role::Keyword)
        }
    }
}
