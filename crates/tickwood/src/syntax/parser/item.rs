//! A file and its top-level items.

use alloc::format;

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::data::A_TYPE;
use super::errors::shown;
use super::{Counted, Parsed, Parser, Reported, TokenKind, is_named};
use crate::document::{
    Comments, Declaration, EventDecl, HostKind, Item, Param, Test, Tree, Use, VarDecl,
};
use crate::{Diagnostic, Document, suggest};

/// The versions of the language that have been released. Each is frozen: a file that loads in one
/// loads for good, and means what it did. So this range only grows, and only at its end.
const VERSIONS: RangeInclusive<u32> = 1..=1;
const KEYWORDS: [&str; 16] = [
    "tree",
    "var",
    "shared",
    "event",
    "condition",
    "action",
    "instant",
    "decorator",
    "composite",
    "use",
    "test",
    "const",
    "enum",
    "query",
    "slot",
    "override",
];

impl Parser<'_> {
    pub(in crate::syntax) fn document(&mut self) -> Document {
        let mut document = Document { source: Some(self.source.clone()), ..Document::default() };
        let mut any = self.word() == "version";
        if any {
            self.part(&mut |parser| parser.version(&mut document));
        }
        while !self.at(TokenKind::End) {
            any |= self.part(&mut |parser| parser.item(&mut document.items));
        }
        self.closing(&mut document.comments, any);
        document
    }

    fn version(&mut self, document: &mut Document) -> Parsed {
        document.comments = self.leading();
        self.bump();
        if !(self.at(TokenKind::Number) && self.continues()) {
            return Err(self.expected("a version number"));
        }
        let written = self.written(self.token);
        let Some(version) = written.parse().ok().filter(|version| VERSIONS.contains(version))
        else {
            let message = format!("this Tickwood cannot read language version {}", shown(written));
            let newest = VERSIONS.end();
            let help = format!("it reads version {newest}; a later one needs a newer Tickwood");
            return Err(self.stop(Diagnostic::error("version", message).with_help(help)));
        };
        document.version = Some(version);
        self.bump();
        self.end_part(&mut document.comments);
        Ok(())
    }

    /// Reads one item and adds it to `items`, after an error too if its name is known.
    fn item(&mut self, items: &mut Vec<Item>) -> Parsed {
        let keyword = self.word();
        if !KEYWORDS.contains(&keyword) {
            return Err(self.not_an_item());
        }
        self.count(Counted::Declaration)?;
        self.suspect = None;
        let mut comments = self.leading();
        self.bump();
        let kind = match keyword {
            "tree" => return self.tree(comments, false, items),
            "const" => return self.constant(comments, false, items),
            "override" if self.eat_word("tree") => return self.tree(comments, true, items),
            "override" if self.eat_word("const") => return self.constant(comments, true, items),
            "override" => return Err(self.expected("`const` or `tree`")),
            "enum" => return self.enumeration(comments, items),
            "slot" => return self.slot(comments, items),
            "event" => return self.event(comments, items),
            "test" => return self.test(comments, items),
            "var" => return self.global_var(comments, false, items),
            "shared" if self.eat_word("var") => return self.global_var(comments, true, items),
            "shared" => return Err(self.expected("`var`")),
            "use" => {
                let (path, span) = self.string("a path in double quotes")?;
                self.end_part(&mut comments);
                self.keep(items, Item::Use(Use { path, comments, span }));
                return Ok(());
            }

            "instant" if self.eat_word("action") => HostKind::InstantAction,
            "instant" => return Err(self.expected("`action`")),
            "condition" => HostKind::Condition,
            "action" => HostKind::Action,
            "decorator" => HostKind::Decorator,
            "query" => HostKind::Query,
            _ => HostKind::Composite,
        };
        self.declaration(kind, comments, items)
    }

    fn declaration(&mut self, kind: HostKind, comments: Comments, items: &mut Vec<Item>) -> Parsed {
        let (name, span) = self.name("a name")?;
        let mut declaration = Declaration { comments, span, ..Declaration::new(kind, name) };
        let mut result = self.params(&mut declaration.params, &mut declaration.comments);
        if kind == HostKind::Query && result.is_ok() {
            result = self.ty("`:` and the type of its answer, as in `query Hunger: float`").map(
                |(ty, span)| {
                    declaration.result = Some(ty);
                    declaration.type_span = span;
                },
            );
        }
        let result = self.end_after(result, &mut declaration.comments);
        self.keep(items, Item::Declaration(declaration));
        result
    }

    fn event(&mut self, comments: Comments, items: &mut Vec<Item>) -> Parsed {
        let (name, span) = self.name("the event's name")?;
        let mut event = EventDecl { comments, span, ..EventDecl::new(name) };
        let result = self.params(&mut event.fields, &mut event.comments);
        let result = self.end_after(result, &mut event.comments);
        self.keep(items, Item::Event(event));
        result
    }

    fn not_an_item(&mut self) -> Reported {
        const EXPECTED: &str = "`tree` or a declaration";
        let word = self.word();
        let help = match suggest(word, KEYWORDS) {
            _ if self.at(TokenKind::CloseBrace) => "remove it, or add the `{` that it closes",
            _ if word == "version" => "`version` comes first in a file, and once",
            Some(keyword) => return self.misspelled(EXPECTED, keyword),
            None if self.token.is_name() => "nodes go inside a tree: `tree Main { ... }`",
            None => "a `.tw` file holds trees, such as `tree Main { ... }`",
        };
        self.unexpected(EXPECTED, Some(help))
    }

    fn global_var(&mut self, comments: Comments, shared: bool, items: &mut Vec<Item>) -> Parsed {
        let mut var = VarDecl { shared, ..self.var_head(comments)? };
        let result = self.var_value(&mut var);
        self.keep(items, Item::Var(var));
        result
    }

    fn local_var(&mut self, vars: &mut Vec<VarDecl>) -> Parsed {
        self.count(Counted::Declaration)?;
        let comments = self.leading();
        self.bump();
        let mut var = self.var_head(comments)?;
        let result = self.var_value(&mut var);
        self.keep(vars, var);
        result
    }

    /// Reads `name: type`.
    fn var_head(&mut self, comments: Comments) -> Parsed<VarDecl> {
        let (name, span) = self.name("the variable's name")?;
        let (ty, type_span) = self.ty(A_TYPE)?;
        Ok(VarDecl { comments, span, type_span, ..VarDecl::new(name, ty.ty()).with_type(ty) })
    }

    fn var_value(&mut self, var: &mut VarDecl) -> Parsed {
        var.value = self.initial_value()?;
        self.end_part(&mut var.comments);
        Ok(())
    }

    pub(super) fn params(&mut self, params: &mut Vec<Param>, comments: &mut Comments) -> Parsed {
        self.list(params, Some(comments), &mut |parser| {
            parser.count(Counted::Declaration)?;
            let out = parser.word() == "out" && parser.peek().is_name() && parser.eat_word("out");
            let (name, span) = parser.name("a parameter's name")?;
            let (ty, type_span) = parser.ty(A_TYPE)?;
            let default = parser.initial_value()?;
            Ok(Param { out, default, span, type_span, ..Param::new(name, ty.ty()).with_type(ty) })
        })
    }

    fn tree_head(&mut self, tree: &mut Tree, comments: &mut Comments) -> Parsed {
        (tree.name, tree.span) = self.name("the tree's name")?;
        self.params(&mut tree.params, comments)?;
        if self.eat_word("fills") {
            let (slot, span) = self.name("a slot's name")?;
            tree.fills = Some(slot);
            tree.fills_span = span;
        }
        Ok(())
    }

    fn tree(&mut self, mut comments: Comments, overrides: bool, items: &mut Vec<Item>) -> Parsed {
        let mut tree = Tree { overrides, ..Tree::new("", None) };
        let head = self.tree_head(&mut tree, &mut comments);
        let mut roots = Vec::new();
        let mut seen = 0;
        let result = self.block(head, &mut comments, &mut |parser| {
            if parser.word() == "var" && parser.at_keyword() && seen == 0 {
                return parser.local_var(&mut tree.vars);
            }
            let first = parser.token.span();
            parser.node(&mut roots)?;
            seen += 1;
            if seen == 2 {
                let help = "wrap the nodes in `sequence { ... }` or `selector { ... }`";
                parser.error(first, "a tree holds one node, and this is a second", help);
            }
            Ok(())
        });
        let result = self.end_after(result, &mut comments);
        if is_named(tree.span) {
            let root = roots.into_iter().next();
            self.keep(items, Item::Tree(Tree { root, comments, ..tree }));
        }
        result
    }

    fn test(&mut self, comments: Comments, items: &mut Vec<Item>) -> Parsed {
        let mut test = Test { comments, ..Test::new("") };
        let head = self.string("the test's name in double quotes");
        let head = head.map(|named| (test.name, test.span) = named);
        let result = self.nodes(head, &mut test.comments, &mut test.steps);
        let result = self.end_after(result, &mut test.comments);
        if is_named(test.span) {
            self.keep(items, Item::Test(test));
        }
        result
    }
}
