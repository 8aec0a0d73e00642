//! The list that pops up to pick a node to add, or a search result, by typing.

use egui::{Area, Frame, Key, Modifiers, Order, ScrollArea, Ui, vec2};
use tickwood::catalog::{NodeKind, Signature};
use tickwood::document::{Declaration, HostKind, Item, Node};

use super::palette::{category, offered};
use crate::Editor;
use crate::edit::{Edit, starter};
use crate::look::widgets::{self, Lead, Row};
use crate::look::{self, Look};
use crate::state::{Offer, Pick, Picker, Purpose};

const LIST_HEIGHT: f32 = 9.0 * Row::HEIGHT;

impl Picker {
    fn hint(&self) -> &'static str {
        match self.purpose {
            Purpose::Insert(_) => "Node to add, or a new name",
            Purpose::Wrap(_) => "Node to wrap in",
            Purpose::Change(_) => "Node to change to",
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
        let about = offers.get(self.cursor).map_or("Nothing fits.", |offer| &offer.about);
        if !about.is_empty() {
            ui.add_space(6.0);
            widgets::note(ui, about);
        }
        chosen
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
        let room = self.panels.rect.max - vec2(width + 24.0, LIST_HEIGHT + 110.0);
        let area = Area::new(self.id.with("picker")).order(Order::Foreground).fade_in(false);
        let area = area.fixed_pos((corner + vec2(0.0, 8.0)).min(room).max(self.panels.rect.min));
        let field = self.id.with("picker query");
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
                let changed = widgets::search_field(ui, &mut picker.query, field, hint).changed();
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
                picker.offers = Some(offers);
                chosen.or(enter.then_some(picker.cursor))
            });
            inside.inner
        });
        let outside = !fresh
            && host.input(|it| it.pointer.any_pressed())
            && !shown.response.contains_pointer();
        let chosen = shown.inner.and_then(|index| picker.offers.as_ref()?.get(index));
        match chosen.map(|offer| &offer.pick) {
            Some(Pick::Edit(edit)) => _ = self.perform((**edit).clone()),
            Some(Pick::Show(selection)) => self.reveal(selection.clone()),
            None if escape || outside => {}
            None => return self.panels.picker = Some(picker),
        }
        host.memory_mut(|memory| memory.surrender_focus(field));
        host.ctx().request_repaint();
    }

    fn offers(&self, picker: &Picker) -> Vec<Offer> {
        let outline = self.buffer.outline();
        let catalog = self.buffer.catalog();
        let children = match &picker.purpose {
            Purpose::Find => return self.search(&picker.query),
            Purpose::Insert(_) => 0,
            Purpose::Wrap(nodes) => outline.topmost(nodes).len(),
            Purpose::Change(node) => outline.node(node).map_or(0, |node| node.children.len()),
        };
        let edit = |node: Node| match picker.purpose.clone() {
            Purpose::Insert(place) => self.insertion(place, vec![node]),
            Purpose::Wrap(nodes) => Edit::Wrap { nodes, wrapper: node },
            Purpose::Change(at) => Edit::ChangeType { node: at, name: node.name },
            Purpose::Find => Edit::All(Vec::new()),
        };
        let mut nodes = offered(&catalog, &self.options, &picker.query);
        nodes.retain(|node| node.max_children >= children);
        if matches!(picker.purpose, Purpose::Wrap(_)) && picker.query.is_empty() {
            nodes.sort_by_key(|node| node.kind != NodeKind::Decorator);
        }
        let known = nodes.into_iter().map(|node| Offer {
            look: Look::of(Some(node)),
            text: node.name.clone(),
            note: category(node).into(),
            about: node.doc.clone(),
            pick: Pick::Edit(Box::new(edit(starter(node, &outline.document)))),
        });
        let name = picker.query.trim();
        let is_new = children == 0
            && !name.is_empty()
            && catalog.get(name).is_none()
            && !self.options.is_limited();
        let kinds = [HostKind::Action, HostKind::Condition, HostKind::InstantAction];
        let new = kinds.into_iter().filter(|_| is_new).map(|kind| {
            let declaration = Declaration::new(kind, name);
            let look = Look::of(Some(&Signature::from(&declaration)));
            let edits = vec![Edit::AddItem(Item::Declaration(declaration)), edit(Node::new(name))];
            Offer {
                look,
                text: format!("New {} {name}", kind.keyword()),
                note: String::new(),
                about: "Declares it in this file, for the game to provide.".into(),
                pick: Pick::Edit(Box::new(Edit::All(edits))),
            }
        });
        known.chain(new).collect()
    }
}
