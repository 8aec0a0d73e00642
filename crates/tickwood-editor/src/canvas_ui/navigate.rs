//! Commands that act on what the canvas shows.

use egui::{Pos2, Vec2};
use tickwood::document::State;

use super::drag::snapped;
use crate::edit::Edit;
use crate::words::numbered;
use crate::{Editor, NodeRef, Selection};

impl Editor {
    /// Moves the selection with an arrow key: to a parent, child or neighbor, as the eye would.
    pub(crate) fn step(&mut self, way: Vec2) {
        let part = self.selection.part();
        let panes = &self.canvas.panes;
        let mut order = panes.get(self.canvas.active).into_iter().chain(panes);
        let found =
            order.clone().find_map(|pane| Some((&pane.scene, pane.scene.card_of(part.as_ref()?)?)));
        let next = match found {
            None => order.next().and_then(|pane| pane.scene.cards.first()),
            Some((scene, index)) => {
                let card = &scene.cards[index];
                let (along, _) = scene.axes();
                let mut above = std::iter::successors(card.parent, |&it| scene.cards[it].parent);
                let ahead = scene.cards.iter().filter(|it| it.part().is_some()).filter_map(|it| {
                    let offset = it.rect.center() - card.rect.center();
                    let level =
                        !scene.is_tree || (it.rect.min - card.rect.min).dot(along).abs() < 1.0;
                    let cost = offset.dot(way) + 2.0 * offset.dot(way.rot90()).abs();
                    (level && offset.dot(way) > 1.0).then_some((cost, it))
                });
                match scene.is_tree {
                    true if way == along => scene.cards[index + 1..]
                        .iter()
                        .find(|it| it.part().is_some())
                        .filter(|_| !card.children.is_empty()),
                    true if way == -along => above
                        .find(|&it| scene.cards[it].part().is_some())
                        .map(|it| &scene.cards[it]),
                    _ => ahead.min_by(|(a, _), (b, _)| a.total_cmp(b)).map(|(_, card)| card),
                }
            }
        };
        if let Some(part) = next.and_then(|card| card.part()).cloned() {
            self.select(part.into());
            self.canvas.seek_selection();
        }
    }

    /// The edits that add a state, at `point` or wherever the layout puts it; and its name.
    pub(super) fn new_state(&self, machine: &NodeRef, point: Option<Pos2>) -> (Vec<Edit>, String) {
        let name = self.free_state_name(machine, "State");
        let mut state = State::new(&name);
        state.at = point.map(snapped);
        let mut edits = if point.is_some() { self.pins(machine) } else { Vec::new() };
        edits.push(Edit::AddState(machine.clone(), state));
        (edits, name)
    }

    pub(crate) fn free_state_name(&self, machine: &NodeRef, stem: &str) -> String {
        let outline = self.buffer.outline();
        let states = outline.machine(machine).map_or(&[][..], |it| &it.states);
        numbered(stem, |name| states.iter().any(|state| state.name == name))
    }

    pub(crate) fn add_state(&mut self, machine: &NodeRef, point: Option<Pos2>) {
        let (edits, _) = self.new_state(machine, point);
        if self.perform(Edit::All(edits)) {
            self.focus_field("Name");
        }
    }

    /// Hands a machine's states back to the automatic layout.
    pub(crate) fn tidy(&mut self, machine: &NodeRef) {
        let count = self.buffer.outline().machine(machine).map_or(0, |it| it.states.len());
        let unpin = |index| Edit::PlaceState(machine.state(index), None);
        self.perform(Edit::All((0..count).map(unpin).collect()));
        self.canvas.reframe();
    }

    /// Pans to the selection, if that was asked for and its pane is there by now.
    pub(super) fn seek(&mut self) {
        if !std::mem::take(&mut self.canvas.seeking) {
            return;
        }
        let part =
            self.selection.part().or_else(|| Some(self.selection.nodes().first()?.clone().into()));
        for pane in &mut self.canvas.panes {
            let card = part.as_ref().and_then(|part| pane.scene.card_of(part));
            let arrow = pane
                .scene
                .arrows
                .iter()
                .find(|it| self.selection == Selection::Transition(it.at.clone()));
            if let Some(rect) =
                card.map(|it| pane.scene.cards[it].rect).or(arrow.map(|it| it.label))
            {
                pane.camera.include(rect, pane.rect.size());
            }
        }
    }
}
