//! Copy and paste, as `.tw` text.

use tickwood::Document;
use tickwood::document::{Item, Machine, Node, State};
use tickwood::syntax::parse_nodes;

use crate::edit::Edit;
use crate::view::Scope;
use crate::words::capitalized;
use crate::{Editor, ItemRef, List, NodeRef, Place, Selection, Template};

impl Editor {
    /// The selected nodes or state, as text.
    pub(crate) fn selection_text(&self) -> Option<String> {
        let outline = self.buffer.outline();
        if let Selection::State(state) = &self.selection {
            let mut machine = Machine::default();
            machine.states.push(outline.state(state)?.clone());
            return Some(format!("{}\n", Node::from_machine(machine).to_string().trim_end()));
        }
        let nodes = outline.topmost(self.selection.nodes());
        let lines = nodes.iter().filter_map(|node| outline.node(node));
        let text: String = lines.map(|node| format!("{}\n", node.to_string().trim())).collect();
        Some(text).filter(|text| !text.is_empty())
    }

    /// Where a new node goes when the user has not pointed: under the selection if there is room,
    /// or else as soon after it as there is.
    pub(crate) fn default_place(&self) -> Place {
        let outline = self.buffer.outline();
        let catalog = self.buffer.catalog();
        let has_room = |list: &List| match list {
            List::Root(_) => false,
            List::Children(at) => outline.node(at).is_some_and(|node| {
                catalog.get(&node.name).is_some_and(|it| node.children.len() < it.max_children)
            }),
            _ => true,
        };
        let shown = |node: &&NodeRef| self.canvas.machine() != Some(node);
        let node = match (self.selection.nodes().last().filter(shown), self.canvas.last_scope()) {
            (Some(node), _) => node.clone(),
            (_, Some(Scope::State(state))) => return List::Body(state.clone()).end(),
            _ => NodeRef::new(self.view.focus().tree(), 0),
        };
        if outline.node(&node).is_none() {
            return List::Root(node.tree).end();
        }
        let under = List::Children(node.clone()).end();
        let after = outline.ancestry(&node).map(|it| it.list.clone().at(it.index + 1));
        let mut places = std::iter::once(under.clone()).chain(after);
        places.find(|place| has_room(&place.list)).unwrap_or(under)
    }

    /// Pastes nodes, states or a whole file's items.
    pub(crate) fn paste(&mut self, text: &str) {
        let nodes = match (parse_nodes(text), text.parse::<Document>()) {
            (_, Ok(file)) if !file.items.is_empty() => return self.add_file(file),
            (Ok(nodes), _) if !nodes.is_empty() => nodes,
            (Err(error), _) => {
                let cause = error.diagnostics().first().map_or("", |first| first.message());
                return self.panels.complain(format!("The clipboard holds no .tw nodes: {cause}"));
            }
            _ => return self.panels.complain("The clipboard holds no .tw nodes".into()),
        };
        match (self.canvas.scope().cloned(), nodes.as_slice()) {
            (Some(Scope::Machine(at)), [Node { machine: Some(machine), .. }]) => {
                self.add_states(&at, &machine.states);
            }
            _ => _ = self.perform(self.insertion(self.default_place(), nodes)),
        }
    }

    /// Adds copies of `states`, each under a free name and a little off its original.
    pub(crate) fn add_states(&mut self, machine: &NodeRef, states: &[State]) {
        let add = |state: &State| {
            let mut state = state.clone();
            state.name = self.free_state_name(machine, &state.name);
            state.at = state.at.map(|[x, y]| [x + 30.0, y + 70.0]);
            Edit::AddState(machine.clone(), state)
        };
        self.perform(Edit::All(states.iter().map(add).collect()));
    }

    /// Fills the tree on show if it is empty, or else adds the template's tree to the file.
    pub(crate) fn use_template(&mut self, template: &Template) {
        if let Ok(document) = template.text().parse::<Document>() {
            self.add_file(document);
        }
    }

    /// Adds the trees of `file` and the declarations that this file lacks. Its first tree fills
    /// the one on show, if that is empty.
    pub(crate) fn add_file(&mut self, file: Document) {
        let outline = self.buffer.outline();
        let catalog = self.buffer.catalog();
        let focus = self.view.focus().tree().to_owned();
        let mut empty = outline.tree(&focus).is_some_and(|tree| tree.root.is_none());
        let events = self.buffer.events();
        let vars = self.buffer.variables(None);
        let mut edits = Vec::new();
        let mut shown = None;
        for mut item in file.items {
            match &mut item {
                Item::Tree(tree) if empty && tree.params.is_empty() && tree.vars.is_empty() => {
                    let nodes = tree.root.take().into_iter().collect();
                    edits.push(Edit::Insert { place: List::Root(focus.clone()).end(), nodes });
                    empty = false;
                    shown = shown.or(Some(focus.clone()));
                    continue;
                }
                Item::Tree(tree) => {
                    tree.name = self.free_name(&tree.name);
                    shown.get_or_insert(tree.name.clone());
                }
                // A test is about the first tree, and by the names that it came with.
                Item::Test(_) if outline.document.trees().next().is_some() => continue,
                Item::Declaration(node) if catalog.get(&node.name).is_some() => continue,
                Item::Event(event) if events.contains(&event.name) => continue,
                Item::Var(var) if vars.iter().any(|(name, _)| *name == var.name) => continue,
                _ => {}
            }
            edits.push(Edit::AddItem(item));
        }
        if self.perform(Edit::All(edits))
            && let Some(tree) = shown
        {
            self.open_tree(&tree);
            self.canvas.reframe();
        }
    }

    /// Moves the selected node into a tree of its own, named after its label.
    pub(crate) fn extract(&mut self, node: &NodeRef) {
        let label = self.buffer.outline().node(node).and_then(|node| node.label.clone());
        let words = label.iter().flat_map(|label| label.split(|c: char| !c.is_alphanumeric()));
        let stem: String = words.map(capitalized).collect();
        let name =
            self.free_name(if stem.starts_with(char::is_alphabetic) { &stem } else { "Subtree" });
        if self.perform(Edit::Extract(node.clone(), name.clone())) {
            self.christen(ItemRef::Node(name));
        }
    }
}
