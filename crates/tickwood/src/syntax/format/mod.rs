//! The formatter: `Display` for a document and its parts.

mod expr;
mod page;

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};

pub(crate) use expr::Clauses;
pub(super) use expr::binding;
use page::{Head, Page, needs_braces};

use super::literal::{Name, Quoted};
use crate::document::{
    Arg, Comments, EnumDecl, HostKind, Item, Machine, Node, State, Transition, Tree, VarDecl,
};
use crate::{Document, Value};

/// Writes the formatted file, with every comment. Used files are not included.
impl Display for Document {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Page::write(f, "\n", |page| page.document(self))
    }
}

/// Writes the item with its comments, and no final line end.
impl Display for Item {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Page::write(f, "", |page| page.item(self))
    }
}

/// Writes the node with its children and comments, and no final line end.
impl Display for Node {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Page::write(f, "", |page| page.node(self, false))
    }
}

/// Writes the transition with its block, and without its own comments.
impl Display for Transition {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Page::write(f, "", |page| page.transition("", self, &Comments::default()))
    }
}

impl Page<'_> {
    fn document(&mut self, document: &Document) {
        match document.version {
            Some(version) => {
                let head = format!("version {version}");
                self.head(&Head::plain(&head), "", &document.comments);
            }
            None => {
                self.above(&document.comments);
                self.comment_lines(&document.comments.beside);
            }
        }
        let mut set_off = true;
        for item in &document.items {
            if set_off || item.is_block() {
                self.empty_line();
            }
            self.item(item);
            set_off = item.is_block();
        }
        self.closing(&document.comments);
    }

    fn item(&mut self, item: &Item) {
        match item {
            Item::Use(it) => self.simple(format!("use {}", Quoted('"', &it.path)), &it.comments),
            Item::Var(it) => self.var(it),
            Item::Event(it) => self.declaration("event", item, "", &it.comments),
            Item::Slot(it) => self.declaration("slot", item, "", &it.comments),
            Item::Declaration(it) => {
                let result = it.result.as_ref().filter(|_| it.kind == HostKind::Query);
                let tail = result.map_or(String::new(), |ty| format!(": {ty}"));
                self.declaration(it.kind.keyword(), item, &tail, &it.comments);
            }
            Item::Const(it) => {
                let head = format!(
                    "{}const {}: {}",
                    override_word(it.overrides),
                    Name::new(&it.name),
                    it.ty
                );
                self.definition(&head, &it.value, &it.comments);
            }
            Item::Enum(it) => self.enumeration(it),
            Item::Tree(it) => self.tree(it),
            Item::Test(it) => {
                let name = format!("test {}", Quoted('"', &it.name));
                if self.open(&Head::plain(&name), it.steps.is_empty(), &it.comments) {
                    self.nodes(&it.steps, false);
                    self.close(&it.comments);
                }
            }
        }
    }

    fn declaration(&mut self, keyword: &str, item: &Item, tail: &str, comments: &Comments) {
        let name = format!("{keyword} {}", Name::new(item.name().unwrap_or_default()));
        self.head(&Head { name: &name, list: item.params(), tail }, "", comments);
        self.comment_lines(comments.closing.iter().chain(&comments.layout().after));
    }

    fn var(&mut self, var: &VarDecl) {
        match &var.value {
            Some(value) => self.definition(&expr::var_head(var), value, &var.comments),
            None => self.simple(var, &var.comments),
        }
    }

    fn enumeration(&mut self, declared: &EnumDecl) {
        let EnumDecl { name, members, comments, .. } = declared;
        let name = format!("enum {}", Name::new(name));
        let names: Vec<_> = members.iter().map(|member| Name::new(&member.name)).collect();
        let line = format!("{name} {{ {} }}", expr::Joined(&names));
        let has_comments = members.iter().any(|it| it.comments.lines().next().is_some())
            || members.iter().skip(1).any(|it| it.comments.gap)
            || needs_braces(comments);
        if !members.is_empty() && !has_comments && self.fits(&line) {
            self.simple(line, comments);
        } else if self.open(&Head::plain(&name), members.is_empty(), comments) {
            for (member, name) in members.iter().zip(names) {
                self.simple(name, &member.comments);
            }
            self.close(comments);
        }
    }

    fn tree(&mut self, tree: &Tree) {
        let name = format!("{}tree {}", override_word(tree.overrides), Name::new(&tree.name));
        let fills = tree.fills.as_ref().map(|slot| format!(" fills {}", Name::new(slot)));
        let head = Head { name: &name, list: &tree.params, tail: &fills.unwrap_or_default() };
        if self.open(&head, tree.vars.is_empty() && tree.root.is_none(), &tree.comments) {
            for var in &tree.vars {
                self.var(var);
            }
            self.nodes(tree.root.as_slice(), false);
            self.close(&tree.comments);
        }
    }

    fn nodes(&mut self, nodes: &[Node], in_state: bool) {
        for node in nodes {
            self.node(node, in_state);
        }
    }

    fn node(&mut self, node: &Node, in_state: bool) {
        let (name, label) = name_and_label(node, in_state);
        let head = Head { name: &name, list: &node.args, tail: &label };
        match &node.machine {
            Some(machine) => self.machine(&head, machine, &node.comments),
            None if is_leaf(node) => self.head(&head, "", &node.comments),
            None => self.parent(&head, &node.children, &node.comments),
        }
    }

    /// Writes a block of nodes, on one line if it is a single short leaf.
    fn parent(&mut self, head: &Head<Arg>, children: &[Node], comments: &Comments) {
        if let Some(end) = inline_block(children, comments)
            && self.fits(&(head.one_line() + &end))
        {
            self.head(head, &end, comments);
        } else if self.open(head, children.is_empty(), comments) {
            self.nodes(children, false);
            self.close(comments);
        }
    }

    fn machine(&mut self, head: &Head<Arg>, machine: &Machine, comments: &Comments) {
        if self.open(head, machine.any.is_empty() && machine.states.is_empty(), comments) {
            for transition in &machine.any {
                self.transition("any ", transition, &transition.comments);
            }
            for state in &machine.states {
                self.state(state);
            }
            self.close(comments);
        }
    }

    fn transition(&mut self, prefix: &str, transition: &Transition, comments: &Comments) {
        let name = format!("{prefix}{}", Clauses(transition));
        if transition.block.is_empty() {
            self.simple(name, comments);
        } else {
            self.parent(&Head { name: &name, list: &[], tail: "" }, &transition.block, comments);
        }
    }

    fn state(&mut self, state: &State) {
        if !self.open_state(state) {
            return;
        }
        for transition in &state.transitions {
            self.transition("", transition, &transition.comments);
        }
        for (name, hook) in [("enter", &state.enter), ("exit", &state.exit)] {
            if let Some(hook) = hook {
                self.parent(&Head { name, list: &[], tail: "" }, &hook.nodes, &hook.comments);
            }
        }
        self.nodes(&state.body, true);
        self.close(&state.comments);
    }

    fn open_state(&mut self, state: &State) -> bool {
        let hooked = state.enter.is_some() || state.exit.is_some();
        let empty = !hooked && state.transitions.is_empty() && state.body.is_empty();
        let name = format!("state {}", Name::new(&state.name));
        match state.at {
            Some(at) => {
                let head = Head { name: &(name + " at"), list: &at.map(coordinate), tail: "" };
                self.open(&head, empty, &state.comments)
            }
            // Comments that stood in an `at(...)` since removed have to go above.
            None if !state.comments.layout().list.is_empty() => {
                let mut comments = state.comments.clone();
                for note in core::mem::take(&mut comments.layout_mut().list) {
                    comments.above.extend(note.above.into_iter().chain(note.beside));
                }
                self.open(&Head::plain(&name), empty, &comments)
            }
            None => self.open(&Head::plain(&name), empty, &state.comments),
        }
    }
}

fn override_word(overrides: bool) -> &'static str {
    if overrides { "override " } else { "" }
}

fn name_and_label(node: &Node, in_state: bool) -> (String, String) {
    let name = match node.name.as_str() {
        _ if node.machine.is_some() => Name::new("machine"),
        name @ "machine" => Name::unless(true, name),
        name @ ("enter" | "exit") => Name::unless(in_state, name),
        name => Name::new(name),
    };
    let label = node.label.as_ref().map(|label| format!(" {}", Quoted('"', label)));
    (name.to_string(), label.unwrap_or_default())
}

fn is_leaf(node: &Node) -> bool {
    node.children.is_empty() && node.machine.is_none() && !needs_braces(&node.comments)
}

/// ` { child }`, if no comment stands in the way.
fn inline_block(children: &[Node], comments: &Comments) -> Option<String> {
    let [child] = children else { return None };
    if !is_leaf(child) || child.comments.lines().next().is_some() || needs_braces(comments) {
        return None;
    }
    let (name, label) = name_and_label(child, false);
    Some(format!(" {{ {} }}", Head { name: &name, list: &child.args, tail: &label }.one_line()))
}

/// Writes `120` for `120.0`.
fn coordinate(float: f64) -> Value {
    let int = float as i32;
    if f64::from(int) == float { int.into() } else { float.into() }
}
