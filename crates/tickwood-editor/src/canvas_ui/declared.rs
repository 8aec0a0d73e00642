//! What a file declares, shown in place of the templates when it has no tree.

use egui::{Align, Layout, Rect, RichText, ScrollArea, Ui, UiBuilder, pos2};
use tickwood::document::Item;

use crate::canvas::gallery;
use crate::look::widgets::{self, Lead, Row};
use crate::look::{Look, Theme};
use crate::sort::Sort;
use crate::{Editor, ItemRef, Selection};

const WIDTH: f32 = 380.0;
const MARGIN: f32 = 16.0;

/// The item's tile, and the word for its sort. Nothing for an item that declares no name.
fn sort_of(item: &Item) -> Option<(Look, &'static str)> {
    Some(match item {
        Item::Declaration(node) => (Sort::Node(node.kind).look(), node.kind.keyword()),
        Item::Var(_) => (Look::VARIABLE, "variable"),
        Item::Event(_) => (Look::EVENT, "event"),
        Item::Const(_) => (Look::CONSTANT, "constant"),
        Item::Enum(_) => (Look::ENUM, "enum"),
        Item::Slot(_) => (Look::SLOT, "slot"),
        _ => return None,
    })
}

impl Editor {
    pub(super) fn has_only_declarations(&self) -> bool {
        let outline = self.buffer.outline();
        let is_shown_tree_real = outline.tree(self.view.focus().tree()).is_some();
        !is_shown_tree_real && outline.document.items.iter().any(|item| sort_of(item).is_some())
    }

    /// Fills the room that the templates would have.
    pub(super) fn declared(&mut self, ui: &mut Ui, pane: Rect) {
        let height = gallery::height(pane);
        if height == 0.0 {
            return;
        }
        let half = (WIDTH.min(pane.width() - 2.0 * MARGIN) / 2.0).max(0.0);
        let room = Rect::from_min_max(
            pos2(pane.center().x - half, pane.bottom() - height),
            pos2(pane.center().x + half, pane.bottom() - MARGIN),
        );
        let builder = UiBuilder::new().max_rect(room).layout(Layout::top_down(Align::Center));
        let ui = &mut ui.new_child(builder);
        let heading = "This file has no tree. Files that use it get these:";
        ui.label(RichText::new(heading).size(13.0).color(Theme::of(ui).weak));
        let outline = self.buffer.outline();
        let items: Vec<_> =
            outline.document.items.iter().filter(|item| sort_of(item).is_some()).collect();
        widgets::card(ui).fill(Theme::of(ui).panel).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let list = ScrollArea::vertical().id_salt("declared");
            list.show_rows(ui, Row::HEIGHT, items.len(), |ui, rows| {
                for item in &items[rows] {
                    self.declared_row(ui, item);
                }
            });
        });
    }

    fn declared_row(&mut self, ui: &mut Ui, item: &Item) -> Option<()> {
        let (look, sort) = sort_of(item)?;
        let name = item.name()?;
        let selection = Selection::Item(ItemRef::of(item)?);
        let row = Row::new(Lead::Tile(look), name).note(sort).label(format!("Declared {name}"));
        if row.selected(self.selection == selection).show(ui).clicked() {
            self.select(selection);
        }
        Some(())
    }
}
