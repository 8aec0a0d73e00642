//! What a name stands for, in words.

use std::ops::Range;

use tickwood::catalog::{Accepts, Origin, ParamSpec, Signature};
use tickwood::document::{Comments, EventDecl, Item, Node, Param, VarDecl};
use tickwood::names::Symbol;
use tickwood::{Catalog, Document, Span, syntax};
use tickwood_inspect::{explain_node, explain_part};

use super::name_span;
use crate::Project;
use crate::completion::Callee;
use crate::file::{File, doc};
use crate::references::item_name;
use crate::view::View;
use crate::vocabulary::{self, Word};

/// An enum with more members than this is cut short.
const MOST_MEMBERS: usize = 20;

#[derive(Debug, Default)]
pub struct Description {
    /// How it is declared, with its type.
    pub head: String,
    /// The bytes of `head` that each parameter takes.
    pub params: Vec<Range<usize>>,
    /// Sentences, in which backticks enclose code.
    pub paragraphs: Vec<String>,
}

impl Description {
    fn new(head: impl Into<String>) -> Self {
        Self { head: head.into(), ..Self::default() }
    }

    fn with_params(mut self, params: impl IntoIterator<Item = impl ToString>) -> Self {
        for param in params {
            self.head += if self.params.is_empty() { "(" } else { ", " };
            let start = self.head.len();
            self.head += &param.to_string();
            self.params.push(start..self.head.len());
        }
        if !self.params.is_empty() {
            self.head += ")";
        }
        self
    }

    fn saying(mut self, paragraph: impl Into<String>) -> Self {
        self.paragraphs.extend(Some(paragraph.into()).filter(|text| !text.is_empty()));
        self
    }

    fn declared(keyword: &str, name: &str, params: &[Param], comments: &Comments) -> Self {
        let head = format!("{keyword} {}", syntax::name(name));
        Self::new(head).with_params(params).saying(doc(comments))
    }

    fn of_word(word: &Word) -> Self {
        Self::new(word.name).with_params(word.params).saying(word.doc)
    }

    pub(super) fn of_call(node: &Signature) -> Self {
        let name = if node.builtin.is_some() {
            node.name.as_str().into()
        } else {
            syntax::name(&node.name)
        };
        let mut call = Self::new(name).with_params(node.params.iter().map(written_param));
        call.head.extend(node.result.iter().map(|ty| format!(": {ty}")));
        call.saying(&node.doc)
    }

    fn of_node(node: &Signature) -> Self {
        let Self { head, paragraphs, .. } = Self::of_call(node);
        let head = match node.declaration() {
            Some(declaration) => format!("{} {head}", declaration.kind.keyword()),
            None if node.origin == Origin::Tree => format!("tree {head}"),
            None => head,
        };
        Self { paragraphs, ..Self::new(head) }
    }

    fn of_variable(variable: &VarDecl) -> Self {
        Self::new(variable.to_string()).saying(doc(&variable.comments))
    }
}

fn written_param(param: &ParamSpec) -> String {
    let ty = param.full_type().map(|ty| ty.to_string());
    let takes = match param.accepts {
        Accepts::Assignments => return "variable = value, ...".into(),
        Accepts::Word(words) => words.join(" | "),
        Accepts::Children => "int | all".into(),
        Accepts::Event => "event".into(),
        Accepts::Item => "variable".into(),
        Accepts::Items => "list".into(),
        _ => ty.unwrap_or_default(),
    };
    let out = if matches!(param.accepts, Accepts::Out(_)) { "out " } else { "" };
    let name = syntax::name(&param.name);
    match &param.default {
        Some(default) => format!("{out}{name}: {takes} = {default}"),
        None if param.required => format!("{out}{name}: {takes}"),
        None => format!("{out}{name}?: {takes}"),
    }
}

/// The node, function, event or step whose arguments hold this byte, and the position of the
/// parameter that is being given.
pub fn describe_call(
    project: &Project,
    path: &str,
    offset: u32,
) -> Option<(Description, Option<usize>)> {
    let (callee, param) = project.callee_at(path, offset)?;
    let description = match callee {
        Callee::Node(node) => Description::of_call(&node),
        Callee::Word(word) => Description::of_word(word),
    };
    Some((description, param))
}

/// The word at this byte, and what it stands for. Of a branch, a state or a transition, it also
/// says what `explain` does.
pub fn describe(project: &Project, path: &str, offset: u32) -> Option<(Span, Description)> {
    let file = project.file(path)?;
    let Some(mention) = project.mention_at(path, offset) else {
        return describe_keyword(file, offset);
    };
    let document = View::new(project, file, &[item_name(&mention.symbol)]).document();
    let names = Names { catalog: project.host.with_document(&document), document: &document };
    let mut description = names.describe(&mention.symbol)?;
    if let Some(Item::Tree(tree)) = file.item_at(offset) {
        let is_leaf = |node: &Node| {
            node.span == mention.span && node.children.is_empty() && node.machine.is_none()
        };
        if !tree.nodes().any(is_leaf) {
            description.paragraphs.extend(explain_part(tree, mention.span, &names.catalog));
        }
    }
    Some((name_span(mention), description))
}

fn describe_keyword(file: &File, offset: u32) -> Option<(Span, Description)> {
    let start = file.line_start(offset);
    let line = &file.source.text()[start..];
    let within = offset as usize - start;
    let begun = syntax::tokens(line).take_while(|token| token.span().range().start <= within);
    let token = begun.last()?.span().range();
    let span = Span::new(start + token.start, start + token.end);
    let word = Some(&line[token]).filter(|_| offset < span.end)?;
    let found = match file.item_at(offset) {
        Some(Item::Test(_)) => vocabulary::step(word).or(vocabulary::keyword(word)),
        _ => vocabulary::keyword(word),
    };
    Some((span, Description::of_word(found?)))
}

/// All that a file and the game declare.
struct Names<'a> {
    document: &'a Document,
    catalog: Catalog,
}

impl Names<'_> {
    fn items(&self, name: &str) -> impl Iterator<Item = &Item> {
        let items = self.document.items_in_effect().chain(self.catalog.types());
        items.filter(move |item| item.name() == Some(name))
    }

    fn describe(&self, symbol: &Symbol) -> Option<Description> {
        let name = &**symbol.name();
        match symbol {
            Symbol::Builtin(_) | Symbol::Node(_) => self.node(name),
            Symbol::Function(_) => vocabulary::function(name).map(Description::of_word),
            Symbol::Variable(_) => {
                let declared = self.items(name).find_map(|item| match item {
                    Item::Var(variable) => Some(variable),
                    _ => None,
                });
                let hosts = || self.catalog.variables().find(|it| it.name == name);
                declared.or_else(hosts).map(Description::of_variable)
            }
            Symbol::Local { tree, .. } => {
                let variables = &self.document.tree(tree)?.vars;
                variables.iter().find(|it| it.name == name).map(Description::of_variable)
            }
            Symbol::Constant(_) => self.items(name).find_map(constant),
            Symbol::Type(_) => self.items(name).find_map(declared_type),
            Symbol::Event(_) => {
                let event = self.event(name)?;
                Some(Description::declared("event", name, &event.fields, &event.comments))
            }
            Symbol::Field { event, .. } => {
                let field = self.event(event)?.fields.iter().find(|it| it.name == name)?;
                let owner = format!("A field of the event `{event}`.");
                Some(Description::new(field.to_string()).saying(owner))
            }
            Symbol::Member { enum_name, .. } => self.member(enum_name, name),
            Symbol::Param { owner, .. } => {
                let head = self.param(owner, name)?;
                Some(Description::new(head).saying(format!("A parameter of `{owner}`.")))
            }
            Symbol::State { tree, machine, .. } => {
                let machine = self.document.tree(tree)?.nodes().nth(*machine)?.machine.as_ref()?;
                let state = machine.states.iter().find(|it| it.name == name)?;
                Some(Description::declared("state", name, &[], &state.comments))
            }
            _ => None,
        }
    }

    fn node(&self, name: &str) -> Option<Description> {
        let mut description = Description::of_node(self.catalog.get(name)?);
        if let Some(tree) = self.document.tree(name) {
            let slot = tree.fills.iter().map(|slot| format!(" fills {}", syntax::name(slot)));
            description.head.extend(slot);
            let root = tree.root.iter().filter(|root| root.below().next().is_some());
            description.paragraphs.extend(root.map(|root| explain_node(root, &self.catalog)));
        }
        Some(description)
    }

    fn event(&self, name: &str) -> Option<&EventDecl> {
        let declared = self.items(name).find_map(|item| match item {
            Item::Event(event) => Some(event),
            _ => None,
        });
        declared.or_else(|| self.catalog.event_declarations().find(|it| it.name == name))
    }

    fn member(&self, owner: &str, name: &str) -> Option<Description> {
        let member = self.items(owner).find_map(|item| match item {
            Item::Enum(it) => it.members.iter().find(|member| member.name == name),
            _ => None,
        })?;
        let full_name = format!("{owner}.{name}");
        Some(Description::new(syntax::name(&full_name)).saying(doc(&member.comments)))
    }

    fn param(&self, owner: &str, name: &str) -> Option<String> {
        let mut declared = self.items(owner).flat_map(Item::params);
        match declared.find(|param| param.name == name) {
            Some(param) => Some(param.to_string()),
            None => {
                let params = &self.catalog.get(owner)?.params;
                params.iter().find(|param| param.name == name).map(written_param)
            }
        }
    }
}

fn constant(item: &Item) -> Option<Description> {
    let Item::Const(it) = item else { return None };
    let keyword = if it.overrides { "override const" } else { "const" };
    let head = format!("{keyword} {}: {} = {}", syntax::name(&it.name), it.ty, it.value);
    Some(Description::new(head).saying(doc(&it.comments)))
}

fn declared_type(item: &Item) -> Option<Description> {
    match item {
        Item::Slot(it) => Some(Description::declared("slot", &it.name, &it.params, &it.comments)),
        Item::Enum(it) => {
            let shown = it.members.iter().take(MOST_MEMBERS);
            let mut members: Vec<_> = shown.map(|member| syntax::name(&member.name)).collect();
            members.extend((it.members.len() > MOST_MEMBERS).then_some("...".into()));
            let head = format!("enum {} {{ {} }}", syntax::name(&it.name), members.join(", "));
            Some(Description::new(head).saying(doc(&it.comments)))
        }
        _ => None,
    }
}
