//! From a place in the text to the part of the document that is written there.

use tickwood::document::{Item, Node, Tree};
use tickwood::{Diagnostic, Document};

use crate::{ItemRef, NodeRef, Selection, TransitionRef};

/// The part of `document` that a diagnostic points into.
pub(crate) fn locate(document: &Document, diagnostic: &Diagnostic) -> Selection {
    let found = diagnostic.place().and_then(|(source, span)| {
        let named =
            |file: &&Document| file.source.as_ref().is_some_and(|it| it.name() == source.name());
        part_at(document.files().find(named)?, span.start)
    });
    found.unwrap_or_default()
}

/// The part of `file` that the byte at `offset` belongs to.
pub(crate) fn part_at(file: &Document, offset: u32) -> Option<Selection> {
    let named = |item: &Item| match item {
        Item::Tree(tree) => Some((tree.span, Some(ItemRef::Node(tree.name.clone())))),
        Item::Declaration(node) => Some((node.span, Some(ItemRef::Node(node.name.clone())))),
        Item::Var(var) => {
            Some((var.span, Some(ItemRef::Var { tree: None, name: var.name.clone() })))
        }
        Item::Event(event) => Some((event.span, Some(ItemRef::Event(event.name.clone())))),
        Item::Const(_) | Item::Enum(_) | Item::Slot(_) => Some((item.span(), ItemRef::of(item))),
        Item::Test(test) => Some((test.span, None)),
        _ => None,
    };
    let mut items = file.items.iter().rev().filter_map(|item| Some((item, named(item)?)));
    let (item, (_, name)) = items.find(|(_, (span, _))| span.start <= offset)?;
    match item {
        Item::Tree(tree) => in_tree(tree, offset).or(name.map(Selection::Item)),
        _ => name.map(Selection::Item),
    }
}

fn in_tree(tree: &Tree, offset: u32) -> Option<Selection> {
    let holds =
        |(_, node): &(usize, &Node)| (node.extent.start..=node.extent.end).contains(&offset);
    let Some((index, node)) = tree.nodes().enumerate().filter(holds).last() else {
        let before_root = tree.root.as_ref().is_none_or(|root| offset < root.extent.start);
        let var = tree.vars.iter().rfind(|var| var.span.start <= offset && before_root)?;
        return Some(Selection::Item(ItemRef::Var {
            tree: Some(tree.name.clone()),
            name: var.name.clone(),
        }));
    };
    let at = NodeRef::new(&tree.name, index);
    let Some(machine) = &node.machine else { return Some(at.into()) };
    let states = || machine.states.iter().enumerate();
    let lists =
        states().map(|(index, it)| (Some(index), &it.transitions)).chain([(None, &machine.any)]);
    let transitions = lists.flat_map(|(from, list)| {
        let at = &at;
        list.iter().enumerate().map(move |(index, it)| {
            (
                it.span.start,
                Selection::Transition(TransitionRef { machine: at.clone(), from, index }),
            )
        })
    });
    let parts =
        states().map(|(index, it)| (it.span.start, at.state(index).into())).chain(transitions);
    let latest = parts.filter(|(start, _)| *start <= offset).max_by_key(|(start, _)| *start);
    Some(latest.map_or(at.clone().into(), |(_, part)| part))
}
