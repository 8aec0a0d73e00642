//! A small picture of a scene that is too large to see whole.

use std::collections::HashSet;

use egui::emath::RectTransform;
use egui::{Mesh, Pos2, Rect, Sense, Shape, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, vec2};

use super::pane::Pane;
use super::scene::Scene;
use crate::look::{Theme, widgets};

const LARGEST: Vec2 = vec2(140.0, 84.0);
/// Cards that share a square of this size share a dot, so a huge tree costs no more to show.
const DOT: f32 = 3.0;

fn picture(scene: &Scene, size: Vec2) -> Mesh {
    let map = RectTransform::from_to(scene.bounds, Rect::from_min_size(Pos2::ZERO, size));
    let mut mesh = Mesh::default();
    let mut taken = HashSet::new();
    for card in &scene.cards {
        let rect = map.transform_rect(card.rect);
        let square = (rect.center() / DOT).floor();
        if taken.insert((square.x as i32, square.y as i32)) {
            let dot = Rect::from_center_size(rect.center(), rect.size().max(Vec2::splat(2.0)));
            mesh.add_colored_rect(dot, card.look.color());
        }
    }
    mesh
}

/// Shows the minimap of `pane`, if some of its scene is out of view. A click or drag goes there.
pub(crate) fn show(ui: &Ui, pane: &mut Pane, id: egui::Id) {
    let bounds = pane.scene.bounds;
    let theme = Theme::of(ui);
    let cramped = pane.rect.width() < 320.0 || pane.rect.height() < 220.0;
    if cramped || pane.scene.cards.len() < 2 || pane.visible().contains_rect(bounds) {
        return;
    }
    // A very long scene is stretched across, to leave something to see.
    let size = (bounds.size() * (LARGEST / bounds.size()).min_elem()).max(Vec2::splat(44.0));
    let rect = Rect::from_min_size(pane.rect.max - size - Vec2::splat(18.0), size);
    let response = ui.interact(rect.expand(7.0), id, Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Minimap"));
    let map = RectTransform::from_to(bounds, rect);
    if let Some(pointer) = response.interact_pointer_pos() {
        pane.camera
            .pan(pane.rect.center() - pane.map() * map.inverse().transform_pos_clamped(pointer));
    }
    ui.painter().add(widgets::floating(theme).paint(rect.expand(3.0)));
    let mut mesh = pane.minimap.get_or_insert_with(|| picture(&pane.scene, size)).clone();
    mesh.translate(rect.min.to_vec2());
    ui.painter().add(Shape::mesh(mesh));
    let view = map.transform_rect(pane.visible()).expand(1.0).intersect(rect.expand(4.0));
    if view.is_positive() {
        let fill = theme.accent.gamma_multiply(0.14);
        ui.painter().rect(view, 2, fill, (1.0, theme.accent), StrokeKind::Inside);
    }
}
