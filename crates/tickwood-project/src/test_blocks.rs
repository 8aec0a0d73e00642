//! The names in `test` blocks, which the checker passes over.
//!
//! This module knows which argument of which step is what. As the test runner does, it then writes
//! each as a node of a tree, and lets the checker say what the names in it stand for.

use std::collections::{BTreeMap, BTreeSet};

use tickwood::catalog::{Accepts, BuiltinId, NodeKind, Origin};
use tickwood::document::{
    Arg, ConstDecl, Expr, ExprKind, Item, Node, SlotDecl, Test, Tree, UnaryOp, VarDecl,
};
use tickwood::names::{self, Mention, Symbol, Usage};
use tickwood::{Catalog, Document, Span, Text, Type, syntax};

/// The name of the tree that stands in for the steps.
const STEPS_TREE: &str = "<the steps of the tests>";

/// The expectations about a node or a state.
pub(crate) const NODE_FORMS: [&str; 6] =
    ["ran", "halted", "succeeded", "failed", "running", "in_state"];

/// The mentions in the tests of `document`. `in_trees` are those in the rest of it.
pub(crate) fn resolve(
    mut document: Document,
    host: &Catalog,
    in_trees: &[Mention],
) -> Vec<Mention> {
    let tests: Vec<_> = document.items.extract_if(.., |it| matches!(it, Item::Test(_))).collect();
    if tests.is_empty() {
        return Vec::new();
    }
    let mut reader = Reader::new(&document, host, in_trees);
    for item in &tests {
        if let Item::Test(test) = item {
            reader.test(test);
        }
    }
    let Reader { calls, values, on_variables, variables, mut found, .. } = reader;
    let mut only_variables = Document::default();
    only_variables.source.clone_from(&document.source);
    only_variables.items = variables.declarations;
    for mention in resolve_nodes(only_variables, on_variables, Vec::new(), &Catalog::new()) {
        found.extend(split_local(mention, &variables.locals));
    }
    let source = document.source.clone();
    found.extend(resolve_nodes(document, calls, values, host));
    for mention in &mut found {
        mention.source.clone_from(&source);
        mention.tree = None;
    }
    found
}

/// The mentions in `nodes` and `values`, were they in a tree of `document`.
fn resolve_nodes(
    mut document: Document,
    nodes: Vec<Node>,
    values: Vec<Expr>,
    host: &Catalog,
) -> Vec<Mention> {
    let mut tree = Tree::new(STEPS_TREE, Node::from(BuiltinId::Sequence).with_children(nodes));
    // A variable's starting value needs no node, whose name the file might have taken.
    for (index, value) in values.into_iter().enumerate() {
        let mut variable = VarDecl::new(format!("<value {index}>"), Type::Int);
        variable.value = Some(value);
        tree.vars.push(variable);
    }
    document.items.push(Item::Tree(tree));
    let mut mentions = names::resolve(&document, host);
    // What this module has made up stands nowhere.
    mentions.retain(|it| it.tree.as_deref() == Some(STEPS_TREE) && it.span != Span::default());
    mentions
}

/// A tree's variable, which a test calls `Tree.name`.
struct Local {
    tree: Text,
    name: Text,
}

/// Makes a mention of `Tree.name` one of the tree and one of its variable.
fn split_local(mention: Mention, locals: &BTreeMap<Text, Local>) -> Vec<Mention> {
    let Symbol::Variable(full_name) = &mention.symbol else { return vec![mention] };
    let Some(Local { tree, name }) = locals.get(full_name) else { return vec![mention] };
    let mut of_tree = Mention::new(Symbol::Node(tree.clone()), mention.span);
    of_tree.written = mention.written.clone();
    let mut of_variable = mention;
    of_variable.symbol = Symbol::Local { tree: tree.clone(), name: name.clone() };
    of_variable.offset = tree.len() + 1;
    vec![of_tree, of_variable]
}

/// All that a test can set, send or ask about.
#[derive(Default)]
struct Variables {
    declarations: Vec<Item>,
    /// Those of the variables and constants, which hide words such as `running`.
    names: BTreeSet<String>,
    locals: BTreeMap<Text, Local>,
}

impl Variables {
    fn new(document: &Document, host: &Catalog) -> Self {
        let mut variables = Self::default();
        let declared = Catalog::from_manifest(document);
        for catalog in [&declared, host] {
            for variable in catalog.variables() {
                variables.add(&variable.name, variable);
            }
            let events = catalog.event_declarations().cloned().map(Item::Event);
            variables.declarations.extend(events.chain(catalog.types().filter_map(for_values)));
        }
        let named_values = document.items_in_effect();
        let named_values = named_values.filter(|it| matches!(it, Item::Const(_) | Item::Tree(_)));
        variables.declarations.extend(named_values.filter_map(for_values));
        for tree in document.files().flat_map(Document::trees) {
            for variable in &tree.vars {
                let full_name = format!("{}.{}", tree.name, variable.name);
                if variables.add(&full_name, variable) {
                    let local = Local { tree: (*tree.name).into(), name: (*variable.name).into() };
                    variables.locals.insert(full_name.into(), local);
                }
            }
        }
        let constants = variables.declarations.iter().filter(|it| matches!(it, Item::Const(_)));
        variables.names.extend(constants.filter_map(Item::name).map(String::from));
        variables
    }

    /// Says whether the name was still free.
    fn add(&mut self, name: &str, variable: &VarDecl) -> bool {
        let is_new = self.names.insert(name.into());
        if is_new {
            let declared = VarDecl::new(name, variable.ty).with_type(variable.full_type());
            self.declarations.push(Item::Var(declared));
        }
        is_new
    }
}

/// As much of an item as a value needs: `courage`, `Stance.Wary` or `Job.Mine`.
fn for_values(item: &Item) -> Option<Item> {
    Some(match item {
        Item::Const(it) => Item::Const(ConstDecl::new(&it.name, it.ty.clone(), it.value.clone())),
        Item::Slot(slot) => Item::Slot(SlotDecl::new(&slot.name)),
        Item::Tree(tree) => {
            let mut member = Tree::new(&tree.name, None);
            member.fills = Some(tree.fills.clone()?);
            Item::Tree(member)
        }
        _ => item.clone(),
    })
}

/// For each tree, the nodes that it calls and the states that it has.
fn parts<'a>(
    document: &Document,
    catalog: &Catalog,
    in_trees: &'a [Mention],
) -> BTreeMap<&'a str, Vec<&'a Symbol>> {
    let trees = document.files().flat_map(Document::trees);
    let slots: BTreeMap<_, _> =
        trees.filter_map(|tree| Some((&*tree.name, tree.fills.as_deref()?))).collect();
    let mut filling = BTreeMap::<_, BTreeSet<_>>::new();
    for Mention { symbol, .. } in in_trees {
        if let Symbol::Node(name) = symbol
            && let Some(&slot) = slots.get(&**name)
        {
            filling.entry(slot).or_default().insert(symbol);
        }
    }
    let mut parts = BTreeMap::<_, Vec<_>>::new();
    let mut called_slots = BTreeSet::new();
    for Mention { tree, symbol, full_type, .. } in in_trees {
        let Some(tree) = tree else { continue };
        let parts = parts.entry(&**tree).or_default();
        match symbol {
            Symbol::Node(_) | Symbol::Builtin(_) | Symbol::State { .. } => parts.push(symbol),
            Symbol::Variable(name) | Symbol::Local { name, .. } | Symbol::Param { name, .. } => {
                let is_callable = catalog.get(name).is_some_and(|it| it.origin == Origin::Slot);
                let slot = full_type.as_ref().and_then(|it| it.enum_name());
                let Some(slot) = slot.filter(|_| is_callable) else { continue };
                parts.push(symbol);
                if called_slots.insert((tree, slot)) {
                    parts.extend(filling.get(slot).into_iter().flatten());
                }
            }
            _ => {}
        }
    }
    parts
}

struct Reader<'a> {
    document: &'a Document,
    catalog: Catalog,
    variables: Variables,
    /// The nodes that each tree calls, and the states that it has.
    parts: BTreeMap<&'a str, Vec<&'a Symbol>>,
    /// By tree that is run, and then by name, the nodes and states that it can reach.
    reached: BTreeMap<&'a str, BTreeMap<&'a str, BTreeSet<&'a Symbol>>>,
    /// The tree that the current test runs.
    tested: &'a str,
    /// Calls of trees and of the game's leaves.
    calls: Vec<Node>,
    /// Calls of queries, and their answers.
    values: Vec<Expr>,
    /// The tree that a test runs if it names none.
    entry: &'a str,
    /// `set`, `emit` and `check` nodes.
    on_variables: Vec<Node>,
    found: Vec<Mention>,
}

impl<'a> Reader<'a> {
    fn new(document: &'a Document, host: &Catalog, in_trees: &'a [Mention]) -> Self {
        let catalog = host.with_document(document);
        Self {
            document,
            parts: parts(document, &catalog, in_trees),
            catalog,
            variables: Variables::new(document, host),
            values: Vec::new(),
            entry: document.entry().map_or("", |entry| &entry.name),
            reached: BTreeMap::new(),
            tested: "",
            calls: Vec::new(),
            on_variables: Vec::new(),
            found: Vec::new(),
        }
    }

    fn test(&mut self, test: &'a Test) {
        self.tested = self.entry;
        let mut scripted = "";
        for step in &test.steps {
            let first = step.args.first().map(|arg| &arg.value);
            match (step.name.as_str(), first) {
                ("run", Some(tree)) => {
                    self.tested = as_call(tree).map_or("", |(name, _)| name);
                    self.call(tree, Arg::clone);
                }
                ("answer" | "when_halted", Some(leaf)) => {
                    scripted = as_call(leaf).map_or("", |(name, _)| name);
                    self.call(leaf, without_literal);
                    self.answers(scripted, &step.args[1..]);
                }
                ("then", _) => self.answers(scripted, &step.args),
                ("set", _) => self.assignments(step, ""),
                ("send", _) => self.events(&step.args),
                ("expect", _) => step.args.iter().for_each(|arg| self.expectation(&arg.value)),
                _ => {}
            }
            for effect in &step.children {
                match effect.name.as_str() {
                    "set" => self.assignments(effect, scripted),
                    "emit" => self.events(&effect.args),
                    _ => {}
                }
            }
        }
    }

    fn is_query(&self, name: &str) -> bool {
        self.catalog.get(name).is_some_and(|it| it.kind == NodeKind::Query)
    }

    /// A query answers with values, and any other leaf with words.
    fn answers(&mut self, leaf: &str, answers: &[Arg]) {
        if self.is_query(leaf) {
            self.values.extend(answers.iter().map(|answer| without_literal(answer).value));
        }
    }

    fn call(&mut self, expr: &Expr, argument: fn(&Arg) -> Arg) {
        let Some((name, args)) = as_call(expr) else { return };
        if self.is_query(name) {
            let mut call = Expr::call(name, args.iter().map(argument));
            call.span = expr.span;
            return self.values.push(call);
        }
        let mut node = Node::new(name);
        node.args = args.iter().map(argument).collect();
        let text = self.document.source.as_ref().and_then(|it| it.text().get(expr.span.range()));
        let token = text.and_then(|text| syntax::tokens(text).next());
        node.span =
            Span { end: expr.span.start + token.map_or(0, |it| it.span().end), ..expr.span };
        self.calls.push(node);
    }

    /// Among the effects of `leaf`, its `out` parameters hide the variables.
    fn assignments(&mut self, step: &Node, leaf: &str) {
        let params = self.catalog.get(leaf).map_or(&[][..], |leaf| &leaf.params);
        for arg in &step.args {
            let param = params.iter().find(|param| Some(&param.name) == arg.name.as_ref());
            if let Some(param) = param
                && let Accepts::Out(ty) = param.accepts
            {
                let symbol = Symbol::Param { owner: leaf.into(), name: (*param.name).into() };
                let mut mention = Mention::new(symbol, arg.span);
                mention.usage = Usage::Write;
                mention.ty = Some(ty);
                self.found.push(mention);
                self.values.push(without_literal(arg).value);
            } else {
                self.on_variables.push(Node::from(BuiltinId::Set).with_arg(without_literal(arg)));
            }
        }
    }

    fn events(&mut self, events: &[Arg]) {
        let emits =
            events.iter().map(|arg| Node::from(BuiltinId::Emit).with_arg(arg.value.clone()));
        self.on_variables.extend(emits);
    }

    fn expectation(&mut self, whole: &Expr) {
        let expr = match &whole.kind {
            ExprKind::Unary(UnaryOp::Not, inner) => inner,
            _ => whole,
        };
        let is_variable = expr.as_name().is_some_and(|name| self.variables.names.contains(name));
        match as_call(expr).filter(|_| !is_variable) {
            Some(("success" | "failure", [])) => {}
            Some(("actions", args)) => {
                args.iter().for_each(|arg| self.call(&arg.value, without_literal));
            }
            Some(("emitted", args)) => self.events(args),
            Some((form, args)) if NODE_FORMS.contains(&form) => {
                args.iter().for_each(|arg| self.subject(&arg.value, form));
            }
            _ => self.on_variables.push(Node::from(BuiltinId::Check).with_arg(whole.clone())),
        }
    }

    /// What `ran` and its like are asked about. A bare name means every node and state that has it.
    fn subject(&mut self, expr: &Expr, form: &str) {
        let Some(name) = expr.as_name() else { return self.call(expr, without_literal) };
        let reached =
            self.reached.entry(self.tested).or_insert_with(|| reach(&self.parts, self.tested));
        let mut meant: BTreeSet<_> =
            reached.get(name).into_iter().flatten().copied().cloned().collect();
        let signature = self.catalog.get(name);
        let signature = signature.filter(|it| matches!(it.origin, Origin::Host | Origin::Tree));
        let is_asked = form == "ran"
            && signature.is_some_and(|it| matches!(it.kind, NodeKind::Condition | NodeKind::Query));
        if form == "in_state" {
            meant.retain(|symbol| matches!(symbol, Symbol::State { .. }));
        } else if is_asked || meant.is_empty() && signature.is_some() {
            meant.insert(Symbol::Node(name.into()));
        }
        if meant.is_empty() {
            meant.insert(Symbol::Unknown(name.into()));
        }
        self.found.extend(meant.into_iter().map(|symbol| Mention::new(symbol, expr.span)));
    }
}

/// The nodes and states of `tree` and of all that it calls, by name.
fn reach<'a>(
    parts: &BTreeMap<&'a str, Vec<&'a Symbol>>,
    tree: &'a str,
) -> BTreeMap<&'a str, BTreeSet<&'a Symbol>> {
    let mut reached = BTreeMap::<_, BTreeSet<_>>::new();
    let mut pending = vec![tree];
    while let Some(tree) = pending.pop() {
        for &symbol in parts.get(tree).into_iter().flatten() {
            let is_new = reached.entry(&**symbol.name()).or_default().insert(symbol);
            if is_new && let Symbol::Node(callee) = symbol {
                pending.push(callee);
            }
        }
    }
    reached
}

fn as_call(expr: &Expr) -> Option<(&str, &[Arg])> {
    match &expr.kind {
        ExprKind::Name(name) => Some((name, &[])),
        ExprKind::Call(name, args) => Some((name, args)),
        _ => None,
    }
}

/// The argument, with nothing to resolve in a value that is a literal: even `none` is no name there.
fn without_literal(arg: &Arg) -> Arg {
    let mut arg = arg.clone();
    if arg.value.as_literal().is_some() {
        arg.value = Expr::literal(0);
    }
    arg
}
