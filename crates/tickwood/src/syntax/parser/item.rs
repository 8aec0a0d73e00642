//! A file and its top-level items.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::errors::shown;
use super::{Counted, Parsed, Parser, Reported, TokenKind};
use crate::document::{
    Comments, Declaration, EventDecl, HostKind, Item, Param, Test, Tree, Use, VarDecl,
};
use crate::{Diagnostic, Document, Type, suggest};

/// The newest version of the language.
const VERSION: u32 = 1;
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
            any |= self.part(&mut |parser| {
                let item = parser.item()?;
                parser.keep(&mut document.items, item);
                Ok(())
            });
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
        if written.parse() != Ok(VERSION) {
            let message = format!("this Tickwood cannot read language version {}", shown(written));
            let help = format!("it reads version {VERSION}; a later one needs a newer Tickwood");
            return Err(self.stop(Diagnostic::error("version", message).with_help(help)));
        }
        document.version = Some(VERSION);
        self.bump();
        self.end_part(&mut document.comments);
        Ok(())
    }

    fn item(&mut self) -> Parsed<Item> {
        let keyword = self.word();
        if !KEYWORDS.contains(&keyword) {
            return Err(self.not_an_item());
        }
        self.count(Counted::Declaration)?;
        self.suspect = None;
        let mut comments = self.leading();
        self.bump();
        let kind = match keyword {
            "tree" => return self.tree(comments).map(Item::Tree),
            "test" => return self.test(comments).map(Item::Test),
            "var" => return self.var(comments, false).map(Item::Var),
            "shared" if self.eat_word("var") => return self.var(comments, true).map(Item::Var),
            "shared" => return Err(self.expected("`var`")),
            "use" => {
                let (path, span) = self.string("a path in double quotes")?;
                self.end_part(&mut comments);
                return Ok(Item::Use(Use { path, comments, span }));
            }
            "event" => {
                let (name, span) = self.name("the event's name")?;
                self.end_part(&mut comments);
                return Ok(Item::Event(EventDecl { name, comments, span }));
            }
            "instant" if self.eat_word("action") => HostKind::InstantAction,
            "instant" => return Err(self.expected("`action`")),
            "condition" => HostKind::Condition,
            "action" => HostKind::Action,
            "decorator" => HostKind::Decorator,
            _ => HostKind::Composite,
        };
        let (name, span) = self.name("a name")?;
        let params = self.params(&mut comments)?;
        self.end_part(&mut comments);
        Ok(Item::Declaration(Declaration { kind, name, params, comments, span }))
    }

    fn not_an_item(&mut self) -> Reported {
        let word = self.word();
        let help = match suggest(word, KEYWORDS) {
            _ if self.at(TokenKind::CloseBrace) => {
                "remove it, or add the `{` that it closes".into()
            }
            _ if word == "version" => "`version` comes first in a file, and once".into(),
            Some(keyword) => format!("did you mean `{keyword}`?"),
            None if self.token.is_name() => "nodes go inside a tree: `tree Main { ... }`".into(),
            None => String::from("a `.tw` file holds trees, such as `tree Main { ... }`"),
        };
        self.unexpected("`tree` or a declaration", Some(&help))
    }

    fn var(&mut self, mut comments: Comments, shared: bool) -> Parsed<VarDecl> {
        let (name, span) = self.name("the variable's name")?;
        let (ty, value) = (self.ty()?, self.initial_value()?);
        self.end_part(&mut comments);
        Ok(VarDecl { name, ty, value, shared, comments, span })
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
            let help = match meant {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!("the types are {}", names().collect::<Vec<_>>().join(", ")),
            };
            let message = format!("there is no type named {}", shown(&name));
            self.report(span, Diagnostic::error("unknown-type", message).with_help(help))
        })
    }

    fn params(&mut self, comments: &mut Comments) -> Parsed<Vec<Param>> {
        self.list(Some(comments), &mut |parser| {
            parser.count(Counted::Declaration)?;
            let out = parser.word() == "out" && parser.peek().is_name() && parser.eat_word("out");
            let (name, span) = parser.name("a parameter's name")?;
            Ok(Param { name, ty: parser.ty()?, out, default: parser.initial_value()?, span })
        })
    }

    fn tree(&mut self, mut comments: Comments) -> Parsed<Tree> {
        let mut tree = Tree::new("", None);
        let head = self.name("the tree's name").and_then(|named| {
            (tree.name, tree.span) = named;
            self.params(&mut comments).map(|params| tree.params = params)
        });
        let (mut roots, mut seen) = (Vec::new(), 0);
        self.block(head, &mut comments, &mut |parser| {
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
        })?;
        self.end_part(&mut comments);
        Ok(Tree { root: roots.pop(), comments, ..tree })
    }

    fn local_var(&mut self, vars: &mut Vec<VarDecl>) -> Parsed {
        self.count(Counted::Declaration)?;
        let comments = self.leading();
        self.bump();
        let var = self.var(comments, false)?;
        self.keep(vars, var);
        Ok(())
    }

    fn test(&mut self, comments: Comments) -> Parsed<Test> {
        let mut test = Test { comments, ..Test::new("") };
        let head = self.string("the test's name in double quotes");
        let head = head.map(|named| (test.name, test.span) = named);
        self.nodes(head, &mut test.comments, &mut test.steps)?;
        self.end_part(&mut test.comments);
        Ok(test)
    }
}
