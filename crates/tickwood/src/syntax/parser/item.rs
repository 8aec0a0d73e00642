//! A file and its top-level items.

use alloc::format;

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::errors::shown;
use super::{Counted, Parsed, Parser, Reported, TokenKind, is_named};
use crate::document::{
    Comments, Declaration, EventDecl, HostKind, Item, Param, Test, Tree, Use, VarDecl,
};
use crate::{Diagnostic, Document, Type, suggest};

/// The versions of the language that have been released. Each is frozen: a file that loads in one
/// loads for good, and means what it did. So this range only grows, and only at its end.
const VERSIONS: RangeInclusive<u32> = 1..=1;
const KEYWORDS: [&str; 11] = [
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
            "tree" => return self.tree(comments, items),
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
            "event" => {
                let (name, span) = self.name("the event's name")?;
                self.end_part(&mut comments);
                self.keep(items, Item::Event(EventDecl { name, comments, span }));
                return Ok(());
            }
            "instant" if self.eat_word("action") => HostKind::InstantAction,
            "instant" => return Err(self.expected("`action`")),
            "condition" => HostKind::Condition,
            "action" => HostKind::Action,
            "decorator" => HostKind::Decorator,
            _ => HostKind::Composite,
        };
        let (name, span) = self.name("a name")?;
        let mut params = Vec::new();
        let result = self.params(&mut params, &mut comments);
        let result = self.end_after(result, &mut comments);
        self.keep(items, Item::Declaration(Declaration { kind, name, params, comments, span }));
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
        let ty = self.ty()?;
        Ok(VarDecl { comments, span, ..VarDecl::new(name, ty) })
    }

    fn var_value(&mut self, var: &mut VarDecl) -> Parsed {
        var.value = self.initial_value()?;
        self.end_part(&mut var.comments);
        Ok(())
    }

    /// Reads `: type`.
    fn ty(&mut self) -> Parsed<Type> {
        if !self.eat(TokenKind::Colon) {
            return Err(self.expected("`:` and a type, as in `health: float`"));
        }
        let (name, span) = self.name("a type")?;
        Type::named(&name).ok_or_else(|| {
            let names = || Type::ALL.iter().map(|ty| ty.name());
            let meant = match name.to_lowercase().as_str() {
                "string" | "str" => Some("text"),
                "number" | "double" | "f32" | "f64" => Some("float"),
                "integer" | "i32" | "i64" | "u32" => Some("int"),
                "boolean" => Some("bool"),
                _ => suggest(&name, names()),
            };
            let message = format!("there is no type named {}", shown(&name));
            let error = Diagnostic::error("unknown-type", message);
            let error = match meant {
                Some(meant) => error.did_you_mean(span, meant),
                None => {
                    let names: Vec<_> = names().collect();
                    error.with_help(format!("the types are {}", names.join(", ")))
                }
            };
            self.report(span, error)
        })
    }

    fn params(&mut self, params: &mut Vec<Param>, comments: &mut Comments) -> Parsed {
        self.list(params, Some(comments), &mut |parser| {
            parser.count(Counted::Declaration)?;
            let out = parser.word() == "out" && parser.peek().is_name() && parser.eat_word("out");
            let (name, span) = parser.name("a parameter's name")?;
            Ok(Param { name, ty: parser.ty()?, out, default: parser.initial_value()?, span })
        })
    }

    fn tree(&mut self, mut comments: Comments, items: &mut Vec<Item>) -> Parsed {
        let mut tree = Tree::new("", None);
        let head = self.name("the tree's name").and_then(|named| {
            (tree.name, tree.span) = named;
            self.params(&mut tree.params, &mut comments)
        });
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
