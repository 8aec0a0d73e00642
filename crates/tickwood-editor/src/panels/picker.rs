//! The list that pops up to pick a node to add, or a search result, by typing.

use egui::{Area, Frame, Key, Modifiers, Order, ScrollArea, Ui, vec2};

use super::palette::new_node_buttons;
use crate::Editor;
use crate::look::widgets::{self, Lead, Row};
use crate::look::{self, Icon};
use crate::sort::Sort;
use crate::state::{Offer, Pick, Picker, Purpose};

const LIST_HEIGHT: f32 = 9.0 * Row::HEIGHT;

impl Picker {
    fn hint(&self) -> &'static str {
        match self.purpose {
            Purpose::Insert(_) => "Node to add, or a new name",
            Purpose::Wrap(_) => "Node to wrap in",
            Purpose::Change(_) => "Node to change to",
            Purpose::Declare { .. } => "The new name",
            Purpose::Use => "File to use",
            Purpose::Find => "Find in every tree",
        }
    }

    /// Draws the rows, and gives the number of the one that was chosen.
    fn rows(&mut self, ui: &mut Ui, offers: &[Offer], follow: bool) -> Option<usize> {
        let mut chosen = None;
        let moved = ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO);
        let height = LIST_HEIGHT.min(offers.len() as f32 * Row::HEIGHT);
        let list =
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).animated(false);
        list.show(ui, |ui| {
            for (index, offer) in offers.iter().enumerate() {
                let row = Row::new(Lead::Tile(offer.look), &offer.text).note(&offer.note);
                let row = row
                    .label(format!("Pick {}", offer.text))
                    .selected(index == self.cursor)
                    .show(ui);
                if follow && index == self.cursor {
                    row.scroll_to_me(None);
                }
                if moved && row.hovered() {
                    self.cursor = index;
                }
                chosen = chosen.or(row.clicked().then_some(index));
            }
        });
        chosen
    }

    /// Says more of the row under the cursor.
    fn about(&self, ui: &mut Ui, offers: &[Offer]) {
        let nothing = match self.purpose {
            Purpose::Declare { .. } => "That name is taken, or cannot be written.",
            Purpose::Use if self.query.is_empty() => {
                "The project has no other file that this one can use."
            }
            _ => "Nothing fits.",
        };
        let about = offers.get(self.cursor).map_or(nothing, |offer| &offer.about);
        if !about.is_empty() {
            ui.add_space(6.0);
            widgets::note(ui, about);
        }
    }

    /// The most room that it can need, so that it stays put while the user types.
    fn height(&self) -> f32 {
        match &self.purpose {
            Purpose::Declare { sorts, .. } => sorts.len() as f32 * Row::HEIGHT + 90.0,
            _ => LIST_HEIGHT + 145.0,
        }
    }
}

impl Editor {
    pub(super) fn picker_ui(&mut self, host: &Ui) {
        let Some(mut picker) = self.panels.picker.take() else { return };
        let key = |key| host.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let fresh = picker.offers.is_none();
        let up = key(Key::ArrowUp);
        let down = key(Key::ArrowDown);
        let enter = key(Key::Enter);
        let escape = key(Key::Escape);
        // Search results have their arguments.
        let width = if matches!(picker.purpose, Purpose::Find) { 480.0 } else { 310.0 };
        let width = (self.panels.rect.width() - 24.0).clamp(120.0, width);
        let corner =
            picker.at.unwrap_or(self.panels.canvas_rect.center_top() + vec2(-width / 2.0, 36.0));
        let room = self.panels.rect.max - vec2(width + 24.0, picker.height());
        let area = Area::new(self.id.with("picker")).order(Order::Foreground).fade_in(false);
        let area = area.fixed_pos((corner + vec2(0.0, 8.0)).min(room).max(self.panels.rect.min));
        let field = self.id.with("picker query");
        let mut new_sort = None;
        let shown = area.show(host.ctx(), |ui| {
            ui.set_style(look::style_for(self.panels.dark));
            let inside = Frame::menu(ui.style()).show(ui, |ui| {
                ui.set_width(width);
                ui.spacing_mut().item_spacing.y = 0.0;
                if !ui.memory(|memory| memory.has_focus(field)) {
                    // A fresh state puts the cursor after whatever was typed ahead.
                    egui::text_edit::TextEditState::default().store(ui.ctx(), field);
                    ui.memory_mut(|memory| memory.request_focus(field));
                }
                let hint = picker.hint();
                let is_a_name = matches!(picker.purpose, Purpose::Declare { .. });
                let icon = if is_a_name { Icon::Pencil } else { Icon::Search };
                let changed =
                    widgets::icon_field(ui, icon, &mut picker.query, field, hint).changed();
                if changed {
                    picker.offers = None;
                    picker.cursor = 0;
                }
                ui.add_space(6.0);
                let offers = picker.offers.take().unwrap_or_else(|| self.offers(&picker));
                let count = offers.len().max(1);
                picker.cursor =
                    (picker.cursor + count + usize::from(down) - usize::from(up)) % count;
                let chosen = picker.rows(ui, &offers, fresh || up || down || changed);
                let adds_a_leaf = matches!(picker.purpose, Purpose::Insert(_));
                if adds_a_leaf && picker.query.is_empty() && self.offers_sort(&Sort::ACTION) {
                    ui.add_space(8.0);
                    new_sort = new_node_buttons(ui);
                }
                picker.about(ui, &offers);
                picker.offers = Some(offers);
                chosen.or(enter.then_some(picker.cursor))
            });
            inside.inner
        });
        let outside = !fresh
            && host.input(|it| it.pointer.any_pressed())
            && !shown.response.contains_pointer();
        let chosen = shown.inner.and_then(|index| picker.offers.as_ref()?.get(index));
        let unnamed = new_sort.map(|sort| Pick::Declare(sort, String::new()));
        match chosen.map(|offer| &offer.pick).or(unnamed.as_ref()) {
            Some(Pick::Declare(sort, name)) => self.declare_picked(&picker.purpose, sort, name),
            Some(Pick::Edit(edit)) => _ = self.perform((**edit).clone()),
            Some(Pick::Show(selection)) => self.reveal(selection.clone()),
            None if escape || outside => {}
            None => return self.panels.picker = Some(picker),
        }
        host.memory_mut(|memory| memory.surrender_focus(field));
        host.ctx().request_repaint();
    }
}
