//! Clicks, hovering, the wheel and the start of a drag.

use egui::{PointerButton, Popup, Pos2, Response, Ui, Vec2};

use crate::canvas::paint::LEGIBLE;
use crate::canvas::pane::Pane;
use crate::canvas::scene::{Card, Fold, Scene, Subject, side};
use crate::canvas::{Cargo, Drag};
use crate::commands::Command;
use crate::look::{Icon, widgets};
use crate::state::Purpose;
use crate::view::Scope;
use crate::{Editor, Part, Selection};

/// A small button that appears on a card under the pointer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Handle {
    Fold,
    Add,
    Connect,
}

/// A card's handles, with their places on screen.
pub(super) fn handles(pane: &Pane, index: usize) -> Vec<(Handle, Icon, Pos2)> {
    let card = &pane.scene.cards[index];
    let rect = pane.on_screen(index);
    let (along, across) = pane.scene.axes();
    let foot = side(rect, along) + along * 3.0 * pane.zoom();
    let mut handles = Vec::new();
    if pane.zoom() < LEGIBLE {
        return handles;
    }
    if !pane.scene.is_tree && card.subject != Subject::End {
        handles.push((Handle::Connect, Icon::Sequence, rect.right_center()));
    }
    match card.fold {
        Fold::Open if along == Vec2::DOWN => handles.push((Handle::Fold, Icon::Up, foot)),
        Fold::Open => handles.push((Handle::Fold, Icon::Left, foot)),
        // The count of hidden nodes is the button.
        Fold::Closed(_) => {
            handles.push((Handle::Fold, Icon::More, foot + along * 10.0 * pane.zoom()))
        }
        Fold::Never => {}
    }
    if card.has_room && !matches!(card.fold, Fold::Closed(_)) {
        handles.push((Handle::Add, Icon::Plus, foot + across * (18.0 * pane.zoom()).max(13.0)));
    }
    handles
}

/// What lies under the pointer.
enum Hit<'a> {
    Handle(usize, &'a Card, Handle),
    Card(usize, &'a Card),
    Arrow(Selection),
    Ground,
}

fn hit<'a>(pane: &Pane, scene: &'a Scene, pointer: Pos2) -> Hit<'a> {
    let point = pane.map().inverse() * pointer;
    if let Some(index) = scene.card_at(point, 18.0) {
        let radius = (9.0 * pane.zoom()).max(7.0);
        let near =
            handles(pane, index).into_iter().find(|(_, _, at)| at.distance(pointer) <= radius);
        match near {
            Some((handle, ..)) => return Hit::Handle(index, &scene.cards[index], handle),
            None if scene.cards[index].rect.contains(point) => {
                return Hit::Card(index, &scene.cards[index]);
            }
            None => {}
        }
    }
    let arrow = scene.arrow_at(point, 6.0 / pane.zoom());
    arrow.map_or(Hit::Ground, |arrow| Hit::Arrow(Selection::Transition(arrow.at.clone())))
}

impl Editor {
    /// Acts on the pointer in pane number `index`. Gives the card whose handles are to show.
    pub(super) fn pointer(&mut self, ui: &Ui, index: usize, response: &Response) -> Option<usize> {
        if response.is_pointer_button_down_on()
            || response.clicked()
            || response.secondary_clicked()
        {
            self.canvas.active = index;
        }
        self.wheel(ui, index, response);
        let scene = self.canvas.panes[index].scene.clone();
        if response.drag_started()
            && let Some(origin) = ui.input(|input| input.pointer.press_origin())
        {
            let hit = hit(&self.canvas.panes[index], &scene, origin);
            if response.drag_started_by(PointerButton::Primary) {
                self.start_drag(ui, hit, origin)
            } else {
                self.canvas.drag = Some(Drag::Pan)
            }
        }
        let pointer = response.interact_pointer_pos().or(response.hover_pos());
        let pane = &self.canvas.panes[index];
        let near = pointer.and_then(|it| scene.card_at(pane.map().inverse() * it, 18.0));
        if let Some(pointer) = pointer.filter(|_| self.canvas.drag.is_none()) {
            let hit = hit(pane, &scene, pointer);
            if response.secondary_clicked() {
                self.select_for_menu(hit);
            } else if response.clicked() {
                // Two quick clicks count as a double click only on one spot.
                let last = self.canvas.last_click.replace(pointer);
                let twice = response.double_clicked() || response.triple_clicked();
                self.click(
                    ui,
                    hit,
                    pointer,
                    twice && last.is_some_and(|it| it.distance(pointer) < 6.0),
                );
            } else if let Some(text) = self.tooltip(&hit) {
                response.clone().on_hover_ui_at_pointer(|ui| widgets::note(ui, &text));
            }
        }
        let menu =
            Popup::context_menu(response).style(widgets::popup_style(ui.visuals().dark_mode));
        menu.show(|ui| self.context_menu(ui));
        near.filter(|_| self.canvas.drag.is_none())
    }

    fn wheel(&mut self, ui: &Ui, index: usize, response: &Response) {
        let Some(pointer) = response.hover_pos() else { return };
        let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta(), input.zoom_delta()));
        let factor = pinch * (scroll.y / 300.0).exp();
        let pane = &mut self.canvas.panes[index];
        if factor != 1.0 || scroll.x != 0.0 {
            pane.camera.zoom(factor, (pointer - pane.rect.min).to_pos2());
            pane.camera.pan(Vec2::RIGHT * scroll.x);
            self.canvas.active = index;
        }
    }

    fn start_drag(&mut self, ui: &Ui, hit: Hit, origin: Pos2) {
        let pane = &mut self.canvas.panes[self.canvas.active];
        let point = pane.map().inverse() * origin;
        let is_tree = pane.scene.is_tree;
        let whole = pane.visible().contains_rect(pane.scene.bounds);
        let adding = ui.input(|input| input.modifiers.shift || input.modifiers.command);
        self.canvas.drag = Some(match hit {
            Hit::Handle(card, _, Handle::Connect) => Drag::Connect(card),
            Hit::Card(index, card) | Hit::Handle(index, card, _) => match card.part().cloned() {
                Some(Part::Node(node)) => {
                    if !self.selection.nodes().contains(&node) {
                        self.select(node.into());
                    }
                    let nodes = self.buffer.outline().topmost(self.selection.nodes());
                    return self.pick_up(Cargo::Existing(nodes));
                }
                _ if !is_tree && (adding || card.subject == Subject::Any) => Drag::Connect(index),
                Some(Part::State(state)) if !is_tree => {
                    self.select(state.clone().into());
                    Drag::State { state, grip: card.rect.center() - point, was_whole: whole }
                }
                _ => Drag::Pan,
            },
            _ if adding && is_tree => {
                Drag::Marquee { corner: point, kept: self.selection.nodes().to_vec() }
            }
            _ => Drag::Pan,
        });
    }

    fn select_for_menu(&mut self, hit: Hit) {
        match hit {
            Hit::Card(_, card) | Hit::Handle(_, card, _) => {
                if card.node().is_none_or(|node| !self.selection.nodes().contains(node)) {
                    self.select(card.part().cloned().map(Selection::from).unwrap_or_default());
                }
            }
            Hit::Arrow(transition) => self.select(transition),
            Hit::Ground => self.select(Selection::Nothing),
        }
    }

    fn click(&mut self, ui: &Ui, hit: Hit, pointer: Pos2, twice: bool) {
        let adding = ui.input(|input| input.modifiers.shift || input.modifiers.command);
        match hit {
            Hit::Handle(_, card, Handle::Fold) => {
                let unfold = card.fold != Fold::Open;
                card.node()
                    .into_iter()
                    .for_each(|node| self.view.set_unfolded(node.clone(), unfold));
            }
            Hit::Handle(_, card, Handle::Add)
            | Hit::Card(_, card @ Card { subject: Subject::Hook, .. }) => {
                let places = card.list.iter().map(|list| list.clone().end());
                places.for_each(|place| self.panels.pick(Purpose::Insert(place), Some(pointer)));
            }
            Hit::Card(_, card) | Hit::Handle(_, card, Handle::Connect) => match &card.subject {
                Subject::Slot(place) => {
                    self.panels.pick(Purpose::Insert(place.clone()), Some(pointer))
                }
                Subject::Part(Part::Node(node)) if adding => {
                    let mut nodes = self.selection.nodes().to_vec();
                    match nodes.iter().position(|it| it == node) {
                        Some(index) => _ = nodes.remove(index),
                        None => nodes.push(node.clone()),
                    }
                    self.select(Selection::of(nodes));
                }
                Subject::Part(part) => {
                    self.select(part.clone().into());
                    if twice {
                        let open = self.can(Command::Open);
                        self.run(ui.ctx(), if open { Command::Open } else { Command::Rename });
                    }
                }
                _ => self.select(Selection::Nothing),
            },
            Hit::Arrow(transition) => {
                self.select(transition);
                if twice {
                    self.focus_field("When");
                }
            }
            Hit::Ground if twice => {
                let pane = &self.canvas.panes[self.canvas.active];
                match pane.scope.clone() {
                    Scope::Machine(at) => self.add_state(&at, Some(pane.map().inverse() * pointer)),
                    _ => self.run(ui.ctx(), Command::Add),
                }
            }
            Hit::Ground if !adding => self.select(Selection::Nothing),
            Hit::Ground => {}
        }
        ui.ctx().request_repaint();
    }

    fn tooltip(&self, hit: &Hit) -> Option<String> {
        let outline = self.buffer.outline();
        let catalog = self.buffer.catalog();
        let selection = match hit {
            Hit::Handle(_, _, Handle::Fold) => return Some("Fold or unfold".into()),
            Hit::Handle(_, _, Handle::Add) => return Some("Add a child".into()),
            Hit::Handle(_, _, Handle::Connect) => {
                return Some("Drag to another state to add a transition".into());
            }
            Hit::Card(_, card) => card.part()?.clone().into(),
            Hit::Arrow(transition) => transition.clone(),
            Hit::Ground => return None,
        };
        let problems = self.problems.at(&selection).map(|it| it.diagnostic.message().to_owned());
        let node = selection.node().and_then(|node| outline.node(node));
        let doc = node.and_then(|node| catalog.get(&node.name)).map(|it| it.doc.clone());
        let comment = outline.comment(&selection);
        let texts: Vec<_> =
            problems.chain(comment).chain(doc).filter(|it| !it.is_empty()).collect();
        (!texts.is_empty()).then(|| texts.join("\n\n"))
    }
}
