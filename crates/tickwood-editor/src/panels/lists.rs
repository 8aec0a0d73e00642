//! The lists of trees, variables and events.

use egui::{ScrollArea, Ui};
use tickwood::Type;
use tickwood::document::{Item, VarDecl};

use crate::look::widgets::{self, Lead, Row};
use crate::look::{Look, Theme};
use crate::sort::Sort;
use crate::words::counted;
use crate::{Editor, ItemRef, NodeRef, Panel, Selection};

fn var_note(var: &VarDecl) -> String {
    let shared = if var.shared { "shared " } else { "" };
    match &var.value {
        Some(value) => format!("{shared}{} = {value}", var.ty),
        None => format!("{shared}{}", var.ty),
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
        for (position, tree) in outline.document.trees().enumerate() {
            self.tree_row(ui, &tree.name, position == 0);
        }
        self.used_files(ui);
    }

    pub(super) fn tree_row(&mut self, ui: &mut Ui, name: &str, is_entry: bool) {
        let size = counted(self.buffer.outline().size(&NodeRef::new(name, 0)), "node");
        let lead = match self.problems.worst_in_tree(name).map(|it| Theme::of(ui).severity(it)) {
            Some((icon, color)) => Lead::Icon(icon, color),
            None => Lead::Tile(Look::TREE),
        };
        let row = Row::new(lead, name)
            .note(if is_entry { "entry" } else { &size })
            .label(format!("Tree {name}"));
        if row.selected(self.view.focus().tree() == name).show(ui).clicked() {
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
            self.declare(&Sort::Variable(Type::Float));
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
        events
            .into_iter()
            .for_each(|name| self.item_row(ui, Look::EVENT, ItemRef::Event(name), ""));
    }
}
