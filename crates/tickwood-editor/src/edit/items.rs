//! Edits to a file's trees, variables, events and declarations.

use tickwood::catalog::Origin;
use tickwood::document::{Comments, HostKind, Item, Param, Trigger, Use, VarDecl};
use tickwood::{Document, Type};

use super::rules::check_spelling;
use super::work::{Work, fresh};
use super::{Done, Refusal, refuse};
use crate::{ItemRef, Selection};

const TREE_RANK: u8 = 6;

/// The usual order of items in a file.
fn rank(item: &Item) -> u8 {
    match item {
        Item::Use(_) => 0,
        Item::Enum(_) | Item::Slot(_) => 1,
        Item::Const(_) => 2,
        Item::Var(_) => 3,
        Item::Event(_) => 4,
        Item::Declaration(_) => 5,
        Item::Tree(_) => TREE_RANK,
        _ => TREE_RANK + 1,
    }
}

fn comments(item: &mut Item) -> Option<&mut Comments> {
    match item {
        Item::Use(item) => Some(&mut item.comments),
        Item::Var(item) => Some(&mut item.comments),
        Item::Event(item) => Some(&mut item.comments),
        Item::Declaration(item) => Some(&mut item.comments),
        Item::Tree(item) => Some(&mut item.comments),
        Item::Const(item) => Some(&mut item.comments),
        Item::Enum(item) => Some(&mut item.comments),
        Item::Slot(item) => Some(&mut item.comments),
        Item::Test(item) => Some(&mut item.comments),
        _ => None,
    }
}

/// A file that holds only `item`, as text.
fn alone(item: &Item) -> String {
    let mut document = Document::default();
    document.items.push(item.clone());
    document.to_string()
}

/// Gives `item` the comments that the one item of `text` has.
fn adopt_comments(item: &mut Item, text: &str) {
    let mut parsed = text.parse::<Document>().ok().and_then(|mut file| file.items.pop());
    if let (Some(own), Some(new)) = (comments(item), parsed.as_mut().and_then(comments)) {
        new.gap = own.gap;
        *own = std::mem::take(new);
    }
}

/// Hands over the comments that an empty line sets off above `from`, such as the file's heading.
fn pass_heading(from: &mut Item, to: &mut Item) {
    let text = alone(from);
    let lines = text.split_inclusive('\n');
    let head = lines.take_while(|line| line.starts_with("//") || *line == "\n").map(str::len).sum();
    if let Some(end) = text[..head].rfind("\n\n") {
        let (heading, rest) = text.split_at(end + 2);
        adopt_comments(to, &format!("{heading}{}", alone(to)));
        adopt_comments(from, rest);
    }
}

/// `item` without the heading of its file, if that stands above it.
pub(crate) fn without_heading(item: &Item) -> Item {
    let mut item = item.clone();
    pass_heading(&mut item, &mut Item::Use(Use::new("")));
    item
}

impl Work<'_> {
    /// Where this file declares `name`.
    pub(super) fn item_index(&self, name: &ItemRef) -> Result<usize, Refusal> {
        if let Some(index) = self.document.items.iter().position(|item| name.belongs_to(item)) {
            return Ok(index);
        }
        let text = name.as_str();
        match self.before.used_file_of(name) {
            Some(file) => refuse!("\"{text}\" belongs to {file}. Open that file to change it"),
            None => refuse!("\"{text}\" is not declared in this file"),
        }
    }

    /// Refuses to declare `name` if it is taken, or would hide something in use.
    pub(super) fn check_free(&self, name: &ItemRef) -> Done {
        let text = name.as_str();
        check_spelling(text)?;
        let mut items = self.document.files().flat_map(|file| &file.items);
        let in_file = items.any(|item| ItemRef::of(item).is_some_and(|it| it.as_str() == text));
        let in_tree = |owner: &str| {
            self.document.tree(owner).is_some_and(|tree| {
                tree.vars.iter().any(|var| var.name == text)
                    || tree.params.iter().any(|param| param.name == text)
            })
        };
        let taken = match name {
            ItemRef::Event(_) if !matches!(Trigger::named(text), Trigger::Event(_)) => {
                refuse!("\"{text}\" is reserved for transitions")
            }
            ItemRef::Type(_) if Type::named(text).is_some() => true,
            ItemRef::Event(_) | ItemRef::Type(_) => in_file,
            ItemRef::Member { .. } | ItemRef::Field { .. } => self.has_part(name),
            ItemRef::Node(_) => in_file || self.catalog.get(text).is_some(),
            ItemRef::Var { tree: None, .. } | ItemRef::Constant(_) => {
                in_file || self.document.trees().any(|tree| in_tree(&tree.name))
            }
            ItemRef::Var { tree: Some(owner), .. } => in_file || in_tree(owner),
            ItemRef::Param { owner, .. } => match self.catalog.get(owner) {
                Some(node) if node.origin == Origin::Host => {
                    node.params.iter().any(|param| param.name == text)
                }
                _ => in_file || in_tree(owner) || self.has_part(name),
            },
        };
        if taken {
            refuse!("The name \"{text}\" is taken");
        }
        Ok(())
    }

    pub(super) fn add_item(&mut self, item: &Item) -> Done {
        let mut item = item.clone();
        let name = ItemRef::of(&item);
        match &name {
            // An override has the name of what it replaces.
            Some(name) if item.overrides() && self.item_index(name).is_err() => {}
            Some(name) => self.check_free(name)?,
            None => {}
        }
        if let Item::Tree(tree) = &mut item {
            tree.root = tree.root.as_ref().map(fresh);
        }
        let items = &mut self.document.items;
        let own = rank(&item);
        let last_alike = items.iter().rposition(|other| rank(other) == own);
        let first_later = items.iter().position(|other| rank(other) > own);
        let index = last_alike.map(|last| last + 1).or(first_later).unwrap_or(items.len());
        if let Some(comments) = comments(&mut item) {
            comments.gap = index > 0 && (last_alike.is_none() || own >= TREE_RANK);
        }
        if let Some(next) = items.get_mut(index).and_then(comments) {
            next.gap |= last_alike.is_none();
        }
        match items.first_mut() {
            Some(first) if index == 0 => pass_heading(first, &mut item),
            // The comments of a file without items count as its ending, but are its heading.
            None if self.document.version.is_none() => {
                let text = format!("{}\n{}", self.document, alone(&item));
                adopt_comments(&mut item, text.trim_start());
                self.document.comments = Comments::default();
            }
            _ => {}
        }
        self.document.items.insert(index, item);
        self.catalog = self.catalog.with_document(&self.document);
        Ok(())
    }

    pub(super) fn add_local(&mut self, tree: &str, var: &VarDecl) -> Done {
        self.check_free(&ItemRef::Var { tree: Some(tree.into()), name: var.name.clone() })?;
        self.tree(tree)?.vars.push(var.clone());
        Ok(())
    }

    pub(super) fn var(&mut self, tree: Option<&str>, name: &str) -> Result<&mut VarDecl, Refusal> {
        if let Some(tree) = tree {
            let mut vars = self.tree(tree)?.vars.iter_mut();
            return vars.find(|var| var.name == name).ok_or_else(Refusal::gone);
        }
        let index = self.item_index(&ItemRef::Var { tree: None, name: name.into() })?;
        match &mut self.document.items[index] {
            Item::Var(var) => Ok(var),
            _ => Err(Refusal::gone()),
        }
    }

    pub(super) fn params(&mut self, owner: &str) -> Result<&mut Vec<Param>, Refusal> {
        let index = self.item_index(&ItemRef::Node(owner.into()));
        let index =
            index.or_else(|why| self.item_index(&ItemRef::Type(owner.into())).map_err(|_| why))?;
        match &mut self.document.items[index] {
            Item::Tree(tree) => Ok(&mut tree.params),
            Item::Slot(slot) => Ok(&mut slot.params),
            Item::Declaration(declaration) => Ok(&mut declaration.params),
            _ => Err(Refusal::gone()),
        }
    }

    pub(super) fn set_kind(&mut self, name: &str, kind: HostKind) -> Done {
        let index = self.item_index(&ItemRef::Node(name.into()))?;
        let Item::Declaration(node) = &mut self.document.items[index] else {
            refuse!("\"{name}\" is a tree, which has no other kind");
        };
        node.kind = kind;
        let result = node.result.take().unwrap_or(Type::Float.into());
        node.result = (kind == HostKind::Query).then_some(result);
        Ok(())
    }

    pub(super) fn set_param(&mut self, owner: &str, param: &Param) -> Done {
        if let Some(old) = self.params(owner)?.iter_mut().find(|old| old.name == param.name) {
            *old = param.clone();
        } else {
            self.check_free(&ItemRef::Param { owner: owner.into(), name: param.name.clone() })?;
            self.params(owner)?.push(param.clone());
        }
        self.follow_slot(owner);
        Ok(())
    }

    pub(super) fn remove(&mut self, name: &ItemRef) -> Done {
        match name {
            ItemRef::Var { tree: Some(tree), name } => {
                self.tree(tree)?.vars.retain(|var| var.name != *name);
            }
            ItemRef::Param { owner, name } => {
                let before = self.params(owner)?.clone();
                self.params(owner)?.retain(|param| param.name != *name);
                for callee in self.callees(owner) {
                    self.remove_arguments(&callee, &before, name);
                }
                self.follow_slot(owner);
            }
            ItemRef::Field { event, name } => {
                let before = self.fields(event)?.clone();
                self.fields(event)?.retain(|field| field.name != *name);
                self.remove_arguments(event, &before, name);
            }
            ItemRef::Member { .. } => self.remove_member(name)?,
            _ => {
                let index = self.item_index(name)?;
                self.remove_item(index);
            }
        }
        Ok(())
    }

    pub(super) fn remove_use(&mut self, path: &str) -> Done {
        let is_it = |item: &Item| matches!(item, Item::Use(line) if line.path == path);
        let index = self.document.items.iter().position(is_it).ok_or_else(Refusal::gone)?;
        self.remove_item(index);
        Ok(())
    }

    fn remove_item(&mut self, index: usize) {
        let mut removed = self.document.items.remove(index);
        let Some(next) = self.document.items.get_mut(index) else { return };
        pass_heading(&mut removed, next);
        if let (Some(next), Some(removed)) = (comments(next), comments(&mut removed)) {
            next.gap |= removed.gap;
        }
    }

    pub(super) fn make_entry(&mut self, tree: &str) -> Done {
        self.tree(tree)?;
        let index = self.item_index(&ItemRef::Node(tree.into()))?;
        let items = &mut self.document.items;
        let first = items.iter().position(|item| matches!(item, Item::Tree(_))).unwrap_or(index);
        if first < index {
            items[first..=index].rotate_right(1);
            if let [entry, former, ..] = &mut items[first..] {
                pass_heading(former, entry);
            }
            items[first..first + 2].iter_mut().flat_map(comments).for_each(|it| it.gap = true);
        }
        Ok(())
    }

    pub(super) fn set_comment(&mut self, target: &Selection, text: &str) -> Done {
        let comments = match target {
            Selection::Nodes(nodes) if nodes.len() == 1 => &mut self.node(&nodes[0])?.comments,
            Selection::State(state) => &mut self.state(state)?.comments,
            Selection::Transition(at) => &mut self.transition(at)?.comments,
            Selection::Item(ItemRef::Var { tree, name }) => {
                &mut self.var(tree.as_deref(), name)?.comments
            }
            Selection::Item(name) => {
                let index = self.item_index(name)?;
                comments(&mut self.document.items[index]).ok_or_else(Refusal::gone)?
            }
            _ => refuse!("Select one thing to comment on"),
        };
        let lines = text.trim_end().lines().flat_map(|line| line.split('\r'));
        let mut lines: Vec<_> = lines.map(|line| format!(" {line}").trim_end().into()).collect();
        // A comment beside the part counts as its last line, and stays beside it.
        comments.beside = comments.beside.as_ref().and_then(|_| lines.pop());
        comments.above = lines;
        Ok(())
    }
}
