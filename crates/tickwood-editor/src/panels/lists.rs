//! The lists of what the files declare.

use std::collections::HashSet;

use egui::{ScrollArea, Ui};
use tickwood::Type;
use tickwood::document::{Item, Tree, VarDecl};

use crate::look::widgets::{self, Lead, Row};
use crate::look::{Look, Theme};
use crate::sort::Sort;
use crate::words::counted;
use crate::{Editor, ItemRef, NodeRef, Panel, Selection};

fn var_note(var: &VarDecl) -> String {
    let shared = if var.shared { "shared " } else { "" };
    match &var.value {
        Some(value) => format!("{shared}{} = {value}", var.full_type()),
        None => format!("{shared}{}", var.full_type()),
    }
}

impl Editor {
    pub(super) fn list_ui(&mut self, ui: &mut Ui, panel: Panel) {
        ScrollArea::vertical().id_salt(panel).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            match panel {
                Panel::Trees => self.trees(ui),
                Panel::Variables => self.variables(ui),
                _ => self.event_list(ui),
            }
        });
    }

    fn item_row(&mut self, ui: &mut Ui, look: Look, name: ItemRef, note: &str) {
        let row = Row::new(Lead::Tile(look), name.as_str()).note(note);
        if row.selected(self.selection == Selection::Item(name.clone())).show(ui).clicked() {
            self.select(Selection::Item(name));
        }
    }

    fn trees(&mut self, ui: &mut Ui) {
        if widgets::heading_with_plus(ui, "In this file", "New tree") {
            self.declare(&Sort::Tree);
        }
        let outline = self.buffer.outline();
        for tree in outline.document.trees() {
            self.tree_row(ui, tree);
        }
        self.declared_rows(ui, "Slots", &Sort::Slot, |item| match item {
            Item::Slot(slot) => {
                let trees = outline.trees().filter(|tree| tree.fills.as_ref() == Some(&slot.name));
                Some(counted(trees.count(), "tree"))
            }
            _ => None,
        });
        self.used_files(ui);
    }

    /// The declarations that have a `note`, the game's too, under a plus that adds one of `sort`.
    fn declared_rows(
        &mut self,
        ui: &mut Ui,
        heading: &str,
        sort: &Sort,
        note: impl Fn(&Item) -> Option<String>,
    ) {
        ui.add_space(8.0);
        let noun = sort.noun();
        let label = format!("New {}", noun.rsplit(' ').next().unwrap_or_default());
        if !self.offers_sort(sort) {
            widgets::heading(ui, heading);
        } else if widgets::heading_with_plus(ui, heading, &label) {
            self.declare(sort);
        }
        let outline = self.buffer.outline();
        let host = self.buffer.host();
        let queries =
            host.iter().filter(|it| it.result.is_some()).filter_map(|it| it.declaration());
        let games: Vec<_> = host.types().cloned().chain(queries.map(Item::Declaration)).collect();
        let mut listed = HashSet::new();
        for item in outline.items().chain(&games) {
            if let Some((note, name)) = note(item).zip(item.name())
                && listed.insert(name)
            {
                self.item_row(ui, sort.look(), sort.reference(name), &note);
            }
        }
    }

    fn data_rows(&mut self, ui: &mut Ui) {
        self.declared_rows(
            ui,
            "Constants",
            &Sort::Constant(Type::Float.into()),
            |item| match item {
                Item::Const(it) if it.overrides => Some(format!("override = {}", it.value)),
                Item::Const(it) => Some(format!("{} = {}", it.ty, it.value)),
                _ => None,
            },
        );
        self.declared_rows(ui, "Enums", &Sort::Enum, |item| match item {
            Item::Enum(declared) => Some(counted(declared.members.len(), "member")),
            _ => None,
        });
        self.declared_rows(ui, "Queries", &Sort::Query(Type::Float.into()), |item| match item {
            Item::Declaration(node) => Some(node.result.as_ref()?.to_string()),
            _ => None,
        });
    }

    pub(super) fn tree_row(&mut self, ui: &mut Ui, tree: &Tree) {
        let outline = self.buffer.outline();
        let name = tree.name.as_str();
        let size = counted(self.buffer.outline().size(&NodeRef::new(name, 0)), "node");
        let lead = match self.problems.worst_in_tree(name).map(|it| Theme::of(ui).severity(it)) {
            Some((icon, color)) => Lead::Icon(icon, color),
            None => Lead::Tile(Look::TREE),
        };
        let is_replaced =
            outline.tree(name).is_some_and(|it| it.overrides && !std::ptr::eq(it, tree));
        let note = match &tree.fills {
            _ if is_replaced => "overridden".into(),
            _ if tree.overrides => "override".into(),
            Some(slot) => format!("fills {slot}"),
            None if outline.entry.as_deref() == Some(name) => "entry".into(),
            None => size,
        };
        let row = Row::new(lead, name).note(&note).label(format!("Tree {name}"));
        if row.selected(!is_replaced && self.view.focus().tree() == name).show(ui).clicked() {
            self.open_tree(name);
            self.select(Selection::Item(ItemRef::Node(name.into())));
        }
    }

    fn variables(&mut self, ui: &mut Ui) {
        let outline = self.buffer.outline();
        let catalog = self.buffer.catalog();
        let named = |tree: Option<&str>, name: &str| ItemRef::Var {
            tree: tree.map(Into::into),
            name: name.into(),
        };
        if widgets::heading_with_plus(ui, "In every tree", "New variable") {
            self.declare(&Sort::Variable(Type::Float.into()));
        }
        let items = outline.items();
        let vars: Vec<_> =
            items.filter_map(|it| if let Item::Var(var) = it { Some(var) } else { None }).collect();
        vars.iter().for_each(|var| {
            self.item_row(ui, Look::VARIABLE, named(None, &var.name), &var_note(var))
        });
        if vars.is_empty() {
            widgets::note(
                ui,
                "Variables are what an agent remembers. Any expression can read them.",
            );
        }
        if let Some(tree) = outline.tree(self.view.focus().tree()) {
            ui.add_space(8.0);
            let home = Some(tree.name.as_str());
            if widgets::heading_with_plus(ui, "In this tree only", "New local variable") {
                self.declare(&Sort::Local(tree.name.clone(), Type::Float));
            }
            tree.vars.iter().for_each(|var| {
                self.item_row(ui, Look::VARIABLE, named(home, &var.name), &var_note(var))
            });
        }
        let hosts = catalog.variables().filter(|host| vars.iter().all(|var| var.name != host.name));
        for (index, var) in hosts.enumerate() {
            if index == 0 {
                ui.add_space(10.0);
                widgets::heading(ui, "From the game");
            }
            self.item_row(ui, Look::VARIABLE, named(None, &var.name), &var_note(var));
        }
        self.data_rows(ui);
    }

    fn event_list(&mut self, ui: &mut Ui) {
        if widgets::heading_with_plus(ui, "Known events", "New event") {
            self.declare(&Sort::Event);
        }
        let events = self.buffer.events();
        if events.is_empty() {
            widgets::note(
                ui,
                "The game sends events to an agent. A transition or a wait_for node can wait for one.",
            );
        }
        for name in events {
            let fields = self.buffer.event(&name).map(|event| event.fields).unwrap_or_default();
            let note = Vec::from_iter(fields.into_iter().map(|field| field.name)).join(", ");
            self.item_row(ui, Look::EVENT, ItemRef::Event(name), &note);
        }
    }
}
