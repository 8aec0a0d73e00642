//! The nodes that can be added, by category.

use egui::{CursorIcon, Frame, Margin, ScrollArea, Ui};
use tickwood::Catalog;
use tickwood::catalog::{BuiltinId, NodeKind, Origin, Signature};

use crate::canvas::Cargo;
use crate::edit::starter;
use crate::look::widgets::{self, Lead, Row};
use crate::look::{Icon, Look};
use crate::sort::Sort;
use crate::words::capitalized;
use crate::{Editor, ItemRef, Options, Selection};

/// The most used built-ins, which a search with no words yet puts first.
const COMMON: [BuiltinId; 4] = [
    BuiltinId::Sequence,
    BuiltinId::Selector,
    BuiltinId::ReactiveSequence,
    BuiltinId::ReactiveSelector,
];

pub(super) fn category(node: &Signature) -> &str {
    match node.kind {
        _ if matches!(node.origin, Origin::Tree | Origin::Slot) => "Trees",
        _ if node.origin == Origin::Builtin
            && node.max_children == 0
            && node.kind != NodeKind::Machine =>
        {
            "Built-in leaves"
        }
        _ if !node.category.is_empty() => &node.category,
        NodeKind::Composite | NodeKind::Machine => "Composites",
        NodeKind::Decorator => "Decorators",
        NodeKind::Condition => "Conditions",
        _ => "Actions",
    }
}

/// How well a query fits a node, from the best to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    WholeName,
    StartOfName,
    /// As "until" fits `wait_until`, and "door" fits `OpenDoor`.
    StartOfWord,
    /// As "eat" fits `repeat`.
    InsideWord,
    Description,
}

pub(super) fn fit(node: &Signature, query: &str) -> Option<Fit> {
    let query = query.to_lowercase();
    let squeezed = |text: &str| text.to_lowercase().replace([' ', '_'], "");
    let name = squeezed(&node.name);
    let wanted = squeezed(&query);
    let starts_word = |c: char| c.is_uppercase() || !c.is_alphanumeric();
    let mut later_words = node.name.match_indices(starts_word).map(|(at, _)| &node.name[at..]);
    let described = format!("{} {}", category(node), node.doc).to_lowercase();
    if name == wanted {
        Some(Fit::WholeName)
    } else if name.starts_with(&wanted) {
        Some(Fit::StartOfName)
    } else if later_words.any(|words| squeezed(words.trim_start_matches('.')).starts_with(&wanted))
    {
        Some(Fit::StartOfWord)
    } else if name.contains(&wanted) {
        Some(Fit::InsideWord)
    } else {
        let is_known = |word| name.contains(word) || described.contains(word);
        query.split_whitespace().all(is_known).then_some(Fit::Description)
    }
}

/// The nodes on offer that fit `query`, best first. With no query they go by category: the
/// composites, then the game's own, as those are what users reach for most.
pub(super) fn offered<'a>(
    catalog: &'a Catalog,
    options: &Options,
    query: &str,
) -> Vec<&'a Signature> {
    let nodes =
        catalog.iter().filter(|node| node.kind != NodeKind::Query && options.offers(&node.name));
    let query = query.trim();
    if !query.is_empty() {
        let mut ranked: Vec<_> = nodes.filter_map(|node| Some((fit(node, query)?, node))).collect();
        ranked.sort_by_key(|&(fit, _)| fit);
        return ranked.into_iter().map(|(_, node)| node).collect();
    }
    let mut nodes: Vec<_> = nodes.collect();
    nodes.sort_by_key(|node| {
        let group = match category(node) {
            "Composites" => 0,
            "Conditions" => 1,
            "Trees" => 3,
            "Decorators" => 4,
            "Built-in leaves" => 5,
            _ => 2,
        };
        (
            group,
            category(node),
            COMMON.iter().position(|&id| node.builtin == Some(id)).unwrap_or(COMMON.len()),
        )
    });
    nodes
}

/// A node's name with its parameters, and what it does.
pub(super) fn describe(ui: &mut Ui, node: &Signature) {
    let params = node.params.iter().map(|it| it.name.as_str()).collect::<Vec<_>>().join(", ");
    ui.monospace(if params.is_empty() {
        node.name.clone()
    } else {
        format!("{}({params})", node.name)
    });
    if !node.doc.is_empty() {
        widgets::note(ui, &node.doc);
    }
}

/// A button each for a new action and a new condition. Gives the sort of one that was clicked.
pub(super) fn new_node_buttons(ui: &mut Ui) -> Option<Sort> {
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let clicked = |sort: &Sort| {
            let button = widgets::button(ui, Icon::Plus, &capitalized(&sort.noun()));
            widgets::name_field(ui, button.id, &format!("New {}", sort.noun()));
            button.on_hover_text(format!("Declare a new one. {}", sort.about())).clicked()
        };
        [Sort::ACTION, Sort::CONDITION].into_iter().filter(clicked).last()
    });
    row.inner
}

impl Editor {
    pub(super) fn palette_ui(&mut self, ui: &mut Ui) {
        widgets::search_field(ui, &mut self.panels.query, self.id.with("palette"), "Search nodes");
        if self.offers_sort(&Sort::ACTION) {
            let frame = Frame::new().inner_margin(Margin { top: 8, ..Margin::ZERO });
            let footer =
                egui::Panel::bottom(self.id.with("new nodes")).frame(frame).resizable(false);
            if let Some(sort) = footer.show(ui, new_node_buttons).inner {
                self.declare(&sort);
            }
        }
        let catalog = self.buffer.catalog();
        let nodes = offered(&catalog, &self.options, &self.panels.query);
        if nodes.is_empty() {
            return widgets::note(ui, "No node fits.");
        }
        let grouped = self.panels.query.trim().is_empty();
        ScrollArea::vertical().id_salt("palette").auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for group in nodes.chunk_by(|a, b| !grouped || category(a) == category(b)) {
                if grouped && !widgets::section(ui, category(group[0])) {
                    continue;
                }
                group.iter().for_each(|node| self.palette_row(ui, node));
            }
        });
    }

    fn palette_row(&mut self, ui: &mut Ui, node: &Signature) {
        let row = Row::new(Lead::Tile(Look::of(Some(node))), &node.name).draggable();
        let row =
            ui.push_id(&node.name, |ui| row.label(format!("Add {}", node.name)).show(ui)).inner;
        let row = row.on_hover_cursor(CursorIcon::Grab).on_hover_ui(|ui| describe(ui, node));
        let new =
            |editor: &Self| starter(node, &editor.buffer.outline().document, editor.buffer.host());
        if row.drag_started() {
            self.pick_up(Cargo::New(new(self)));
        } else if row.clicked() {
            self.perform(self.insertion(self.default_place(), vec![new(self)]));
        } else if row.secondary_clicked() && node.origin != Origin::Builtin {
            let name = node.name.clone();
            self.select(Selection::Item(match node.origin {
                Origin::Slot => ItemRef::Var { tree: None, name },
                _ => ItemRef::Node(name),
            }));
        }
    }
}
