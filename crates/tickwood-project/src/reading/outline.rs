//! The named parts of a file, nested as they are written.

use tickwood::Span;
use tickwood::document::{Item, Node, Param, State, VarDecl};
use tickwood::syntax::{self, Token, TokenKind};

use crate::Project;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SectionKind {
    Tree,
    /// A node or a query of the game.
    Node,
    /// A node with a label, which is then the section's name.
    Branch,
    State,
    Variable,
    Constant,
    /// An enum or a slot.
    Type,
    Member,
    Event,
    Field,
    Test,
}

#[derive(Debug)]
pub struct Section {
    pub name: String,
    pub kind: SectionKind,
    /// Its type, or the word for its sort.
    pub detail: String,
    /// Where the name stands.
    pub span: Span,
    /// All of its text, which holds `span` and the children.
    pub extent: Span,
    pub children: Vec<Section>,
}

impl Section {
    fn new(name: &str, kind: SectionKind, detail: impl ToString, span: Span) -> Self {
        let detail = detail.to_string();
        Self { name: name.into(), kind, detail, span, extent: span, children: Vec::new() }
    }

    fn with_children(mut self, mut children: Vec<Self>) -> Self {
        children.sort_by_key(|child| child.span.start);
        for child in &children {
            self.extent.end = self.extent.end.max(child.extent.end);
        }
        Self { children, ..self }
    }
}

/// The items of a file but its `use` lines, in written order.
pub fn outline(project: &Project, path: &str) -> Vec<Section> {
    let Some(file) = project.file(path) else { return Vec::new() };
    let tokens = syntax::tokens(file.source.text()).filter(|it| it.kind() != TokenKind::Comment);
    let tokens: Vec<_> = tokens.collect();
    let items = &file.document.items;
    let starts = items.iter().map(|item| Tokens(&tokens).first_keyword(item.span()));
    let starts: Vec<_> = starts.chain([tokens.len()]).collect();
    let sections = items.iter().zip(starts.windows(2)).filter_map(|(item, bounds)| {
        // An item whose brace is never closed ends where the next begins.
        Tokens(tokens.get(bounds[0]..bounds[1])?).item(item)
    });
    sections.collect()
}

/// The tokens of a file or of one item, without comments.
struct Tokens<'t>(&'t [Token]);

impl Tokens<'_> {
    fn item(&self, item: &Item) -> Option<Section> {
        let named = |kind, detail: &str| {
            Some(self.declared(Section::new(item.name()?, kind, detail, item.span())))
        };
        match item {
            Item::Var(it) => Some(self.variable(it)),
            Item::Const(it) => named(SectionKind::Constant, &it.ty.to_string()),
            Item::Declaration(it) => named(SectionKind::Node, it.kind.keyword()),
            Item::Slot(_) => named(SectionKind::Type, "slot"),
            Item::Enum(it) => {
                let members = it.members.iter();
                let members =
                    members.map(|it| Section::new(&it.name, SectionKind::Member, "", it.span));
                Some(named(SectionKind::Type, "enum")?.with_children(members.collect()))
            }
            Item::Event(it) => {
                let field = |it: &Param| {
                    Section::new(&it.name, SectionKind::Field, it.full_type(), it.span)
                };
                let fields = it.fields.iter().map(field).collect();
                Some(named(SectionKind::Event, "event")?.with_children(fields))
            }
            Item::Tree(it) => {
                let variables = it.vars.iter().map(|variable| self.variable(variable));
                let children = variables.chain(it.root.iter().flat_map(|root| self.node(root)));
                let keyword = if it.overrides { "override tree" } else { "tree" };
                Some(named(SectionKind::Tree, keyword)?.with_children(children.collect()))
            }
            Item::Test(it) => {
                Some(self.declared(Section::new(&it.name, SectionKind::Test, "test", it.span)))
            }
            _ => None,
        }
    }

    fn variable(&self, it: &VarDecl) -> Section {
        self.declared(Section::new(&it.name, SectionKind::Variable, it.full_type(), it.span))
    }

    /// The node if it has a label, and else the sections below it.
    fn node(&self, node: &Node) -> Vec<Section> {
        let mut below = Vec::new();
        for child in &node.children {
            below.extend(self.node(child));
        }
        for state in node.machine.iter().flat_map(|machine| &machine.states) {
            below.push(self.state(state));
        }
        let Some(label) = &node.label else { return below };
        let mut branch = Section::new(label, SectionKind::Branch, &node.name, node.span);
        branch.extent.end = node.extent.end.max(node.span.end);
        vec![branch.with_children(below)]
    }

    fn state(&self, state: &State) -> Section {
        let below = state.nodes().flat_map(|node| self.node(node)).collect();
        let section = Section::new(&state.name, SectionKind::State, "state", state.span);
        self.declared(section).with_children(below)
    }

    /// Widens a section from its name to the whole declaration.
    fn declared(&self, mut section: Section) -> Section {
        if let Some(first) = self.0.get(self.first_keyword(section.span)) {
            section.extent.start = section.extent.start.min(first.span().start);
        }
        let mut depth = 0_usize;
        for token in self.0.iter().skip(self.position(section.span) + 1) {
            match token.kind() {
                TokenKind::OpenBrace => depth += 1,
                _ if depth == 0 && token.starts_line() => break,
                TokenKind::Semicolon | TokenKind::CloseBrace if depth == 0 => break,
                TokenKind::OpenParen | TokenKind::OpenBracket => depth += 1,
                TokenKind::CloseBrace | TokenKind::CloseParen | TokenKind::CloseBracket => {
                    depth = depth.saturating_sub(1);
                }
                _ => {}
            }
            section.extent.end = token.span().end;
            if depth == 0 && token.kind() == TokenKind::CloseBrace {
                break;
            }
        }
        section
    }

    fn position(&self, name: Span) -> usize {
        self.0.partition_point(|token| token.span().start < name.start)
    }

    /// The position of the first of the words, two at most, that stand before a declared name.
    fn first_keyword(&self, name: Span) -> usize {
        let name = self.position(name);
        let follows_word = |at: &usize| {
            let continues_line = self.0.get(*at).is_some_and(|token| !token.starts_line());
            continues_line && self.0[at - 1].kind() == TokenKind::Word
        };
        name - (1..=name).rev().take(2).take_while(follows_word).count()
    }
}
