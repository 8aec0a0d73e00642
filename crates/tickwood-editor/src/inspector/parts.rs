//! The pieces that inspectors are made of, other than text fields.

use egui::{Rect, Response, Sense, Ui, Vec2, WidgetInfo, WidgetType, vec2};
use tickwood::catalog::{NodeKind, Signature};

pub(super) use crate::look::widgets::choose;
use crate::look::widgets::{self, beside};
use crate::look::{Icon, Look, Theme};

/// What is being inspected: its icon, its name and its kind.
pub(super) fn header(ui: &mut Ui, look: Look, name: &str, kind: &str) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 36.0), Sense::hover());
    response
        .widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, format!("{kind}: {name}")));
    let painter = ui.painter();
    let theme = Theme::of(ui);
    widgets::tile(painter, Rect::from_min_size(rect.min + vec2(0.0, 1.0), Vec2::splat(34.0)), look);
    let name = widgets::fitted(painter, name, 15.5, rect.width() - 44.0);
    widgets::strong(
        painter,
        beside(rect.left() + 44.0, rect.top() + 10.0, &name),
        name,
        theme.text,
    );
    let kind = widgets::fitted(painter, kind, 12.0, rect.width() - 44.0);
    painter.galley(beside(rect.left() + 44.0, rect.top() + 27.0, &kind), kind, theme.weak);
}

pub(super) fn kind_name(signature: Option<&Signature>) -> &'static str {
    match signature.map(|it| it.kind) {
        Some(NodeKind::Composite) => "Composite",
        Some(NodeKind::Decorator) => "Decorator",
        Some(NodeKind::Condition) => "Condition",
        Some(NodeKind::Action) => "Action",
        Some(NodeKind::InstantAction) => "Instant action",
        Some(NodeKind::Machine) => "State machine",
        Some(NodeKind::Call) => "Tree",
        Some(NodeKind::SlotCall) => "Call of a slot",
        Some(NodeKind::Query) => "Query",
        _ => "Unknown node",
    }
}

/// A field's name, and at the far end its type.
pub(super) fn caption(ui: &mut Ui, label: &str, note: &str) {
    caption_before(ui, label, note, 0.0);
}

/// A [`caption`] with a plus after it, which is called `plus`.
pub(super) fn caption_with_plus(ui: &mut Ui, label: &str, note: &str, plus: &str) -> Response {
    let theme = Theme::of(ui);
    let rect = caption_before(ui, label, note, 22.0);
    let rect = Rect::from_center_size(rect.right_center() + vec2(-9.0, 1.0), Vec2::splat(18.0));
    let response = ui.interact(rect, ui.id().with(plus), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, plus));
    let is_lit = response.hovered() || response.has_focus();
    ui.painter().rect_filled(
        rect,
        4,
        if is_lit { theme.tinted(theme.accent) } else { theme.raised },
    );
    Icon::Plus.paint(ui.painter(), rect.center(), 10.0, theme.accent);
    response
}

/// Leaves `room` free at the far end. Gives the whole line.
fn caption_before(ui: &mut Ui, label: &str, note: &str, room: f32) -> Rect {
    let theme = Theme::of(ui);
    ui.add_space(3.0);
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 13.0), Sense::hover());
    let width = rect.width() - room;
    let note = widgets::fitted(ui.painter(), note, 11.5, width / 2.0);
    let label = widgets::fitted(ui.painter(), label, 12.5, width - note.size().x - 6.0);
    ui.painter().galley(rect.min + Vec2::RIGHT * (width - note.size().x), note, theme.accent);
    widgets::strong(ui.painter(), rect.min, label, theme.weak);
    rect
}

/// A few words side by side, of which one is on. Gives a newly chosen one.
pub(super) fn segments<'a>(ui: &mut Ui, current: &str, words: &[&'a str]) -> Option<&'a str> {
    let frame = egui::Frame::new().fill(Theme::of(ui).field).corner_radius(6).inner_margin(2);
    let shown = frame.stroke((1.0, Theme::of(ui).border)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let picked = |ui: &mut Ui| {
            let clicked =
                words.iter().filter(|&&it| widgets::choice(ui, it, it == current).clicked());
            clicked.copied().last()
        };
        ui.horizontal(picked).inner
    });
    shown.inner.filter(|word| *word != current)
}
