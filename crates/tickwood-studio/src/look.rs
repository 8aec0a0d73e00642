//! The few widgets of the studio's own frame, in the colors of the editor's style.

use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align, Button, Color32, FontId, Frame, Galley, Layout, Margin, Painter, Pos2, Response,
    RichText, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo, WidgetType, pos2, vec2,
};
use tickwood::Status;

/// The height of a line of a list or menu.
pub const ROW: f32 = 26.0;

/// A small picture made of lines, so that it needs no font.
#[derive(Clone, Copy)]
pub enum Glyph {
    #[cfg_attr(target_arch = "wasm32", allow(dead_code, reason = "the browser picks files itself"))]
    Up,
    Down,
    Right,
    Close,
    Plus,
    Check,
    File,
    Folder,
    Stop,
    Again,
}

impl Glyph {
    /// Each line's x, y pairs, around the origin.
    fn lines(self) -> &'static [&'static [i8]] {
        match self {
            Self::Up => &[&[0, 5, 0, -5], &[-4, -1, 0, -5, 4, -1]],
            Self::Down => &[&[-3, -1, 0, 2, 3, -1]],
            Self::Right => &[&[-1, -3, 2, 0, -1, 3]],
            Self::Close => &[&[-3, -3, 3, 3], &[3, -3, -3, 3]],
            Self::Plus => &[&[-4, 0, 4, 0], &[0, -4, 0, 4]],
            Self::Check => &[&[-4, 0, -1, 3, 5, -4]],
            Self::Stop => &[],
            Self::Again => &[
                &[5, 1, 4, 4, 1, 5, -2, 5, -5, 2, -5, -2, -2, -5, 2, -5, 5, -2],
                &[5, -6, 5, -2, 1, -2],
            ],
            Self::File => &[&[-4, -6, 1, -6, 5, -2, 5, 6, -4, 6, -4, -6]],
            Self::Folder => &[&[-6, -5, -2, -5, 0, -3, 6, -3, 6, 5, -6, 5, -6, -5]],
        }
    }

    pub fn paint(self, painter: &Painter, center: Pos2, color: Color32) {
        if let Self::Stop = self {
            // An outline would be taken for the window's own button.
            painter.rect_filled(egui::Rect::from_center_size(center, Vec2::splat(10.0)), 2, color);
        }
        let point = |pair: &[i8]| center + vec2(pair[0].into(), pair[1].into());
        let line = |pairs: &&[i8]| Shape::line(pairs.chunks(2).map(point).collect(), (1.4, color));
        painter.extend(self.lines().iter().map(line));
    }
}

pub fn accent(ui: &Ui) -> Color32 {
    ui.visuals().hyperlink_color
}

pub fn good(ui: &Ui) -> Color32 {
    if ui.visuals().dark_mode {
        Color32::from_rgb(0x6f, 0xd0, 0x8c)
    } else {
        Color32::from_rgb(0x1f, 0x7f, 0x3d)
    }
}

pub fn border(ui: &Ui) -> Stroke {
    ui.visuals().widgets.noninteractive.bg_stroke
}

/// One line of text, cut short if it is wider than `width`.
pub fn fitted(ui: &Ui, text: &str, size: f32, width: f32) -> Arc<Galley> {
    let font = FontId::proportional(size);
    let mut job = LayoutJob::simple_singleline(text.into(), font, Color32::PLACEHOLDER);
    job.wrap = TextWrapping::truncate_at_width(width.max(0.0));
    ui.painter().layout_job(job)
}

/// Paints a line of text that starts at `left` and is centered on its height.
pub fn write(ui: &Ui, left: Pos2, galley: Arc<Galley>, color: Color32) {
    ui.painter().galley(left - vec2(0.0, galley.size().y / 2.0), galley, color);
}

/// Gives a widget the name that screen readers and tests know it by.
pub fn name(response: &Response, name: &str) {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(name));
}

/// Takes room for something to click, and paints its ground.
pub fn clickable(ui: &mut Ui, size: Vec2, label: &str, on: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, ui.is_enabled(), on, label));
    if on {
        ui.painter().rect_filled(rect, 5, ui.visuals().selection.bg_fill);
    } else if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, 5, ui.visuals().widgets.hovered.bg_fill);
    }
    response
}

pub fn glyph_button(ui: &mut Ui, glyph: Glyph, label: &str) -> Response {
    let response = clickable(ui, Vec2::splat(24.0), label, false);
    glyph.paint(ui.painter(), response.rect.center(), ui.visuals().weak_text_color());
    response.on_hover_text(label)
}

/// A button that opens a menu.
pub fn drop_down(ui: &mut Ui, text: &str, label: &str) -> Response {
    let galley = fitted(ui, text, 13.0, 200.0);
    let response = clickable(ui, vec2(galley.size().x + 32.0, ROW), label, false);
    let rect = response.rect;
    let visuals = ui.visuals();
    write(ui, rect.left_center() + vec2(9.0, 0.0), galley, visuals.text_color());
    Glyph::Down.paint(
        ui.painter(),
        rect.right_center() - vec2(13.0, 0.0),
        visuals.weak_text_color(),
    );
    response
}

/// A line of a list or menu, with a weak `note` at its far end.
pub fn row(ui: &mut Ui, glyph: Option<Glyph>, text: &str, note: &str, on: bool) -> Response {
    let response = clickable(ui, vec2(ui.available_width(), ROW), text, on);
    let rect = response.rect;
    let weak = ui.visuals().weak_text_color();
    glyph.inspect(|it| it.paint(ui.painter(), rect.left_center() + vec2(13.0, 0.0), accent(ui)));
    let text = fitted(ui, text, 13.0, rect.width() - 34.0);
    let note = fitted(ui, note, 11.5, rect.width() - 48.0 - text.size().x);
    write(ui, rect.left_center() + vec2(27.0, 0.0), text, ui.visuals().text_color());
    write(ui, pos2(rect.right() - 8.0 - note.size().x, rect.center().y), note, weak);
    response
}

/// The button for what the user most likely wants.
pub fn primary(ui: &mut Ui, text: &str) -> Response {
    let text = RichText::new(text).color(ui.visuals().extreme_bg_color);
    ui.add(Button::new(text).fill(accent(ui)).stroke(Stroke::NONE))
}

/// A small heading in capitals.
pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(text.to_uppercase()).size(10.5).extra_letter_spacing(0.8).weak());
}

pub fn panel(ui: &Ui, x: i8, y: i8) -> Frame {
    Frame::new().fill(ui.visuals().panel_fill).inner_margin(Margin::symmetric(x, y))
}

/// A sunken box.
#[cfg(not(target_arch = "wasm32"))]
pub fn well(ui: &Ui) -> Frame {
    panel(ui, 4, 4).fill(ui.visuals().extreme_bg_color).stroke(border(ui)).corner_radius(6)
}

/// A pill that is on or off.
pub fn switch(ui: &mut Ui, text: &str, on: bool) -> Response {
    let galley = fitted(ui, text, 13.0, ui.max_rect().width() - 44.0);
    let (rect, response) =
        ui.allocate_exact_size(vec2(galley.size().x + 42.0, ROW), Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, ui.is_enabled(), on, text));
    let ground = ui.style().interact(&response).bg_fill;
    let weak = ui.visuals().weak_text_color();
    ui.painter().rect_filled(rect, 13, ground.lerp_to_gamma(good(ui), if on { 0.22 } else { 0.0 }));
    let track =
        egui::Rect::from_center_size(rect.left_center() + vec2(17.0, 0.0), vec2(20.0, 12.0));
    ui.painter().rect_filled(track, 6, if on { good(ui) } else { weak.gamma_multiply(0.45) });
    let knob = track.center() + vec2(if on { 4.0 } else { -4.0 }, 0.0);
    ui.painter().circle_filled(knob, 4.5, ui.visuals().panel_fill);
    write(ui, rect.left_center() + vec2(32.0, 0.0), galley, ui.visuals().text_color());
    response
}

/// Words that choose what a panel shows, underlined while `on`.
pub fn tab(ui: &mut Ui, text: &str, label: &str, on: bool) -> Response {
    let galley = fitted(ui, text, 13.0, 160.0);
    let response = clickable(ui, vec2(galley.size().x + 14.0, 28.0), label, false);
    let rect = response.rect;
    let visuals = ui.visuals();
    let color = if on { visuals.text_color() } else { visuals.weak_text_color() };
    write(ui, rect.left_center() + vec2(7.0, 0.0), galley, color);
    if on {
        ui.painter().hline(rect.x_range().shrink(6.0), rect.bottom() - 1.0, (2.0, accent(ui)));
    }
    response
}

/// The studio's mark: a small tree whose left branch is running.
pub fn logo(ui: &mut Ui) {
    let center = ui.allocate_exact_size(vec2(28.0, ROW), Sense::hover()).0.center();
    let root = center - vec2(0.0, 6.0);
    for (side, color) in [(-7.0, ui.visuals().warn_fg_color), (7.0, good(ui))] {
        let leaf = center + vec2(side, 6.0);
        ui.painter().line_segment([root, leaf], (1.6, ui.visuals().weak_text_color()));
        ui.painter().circle_filled(leaf, 3.8, color);
    }
    ui.painter().circle_filled(root, 4.2, accent(ui));
}

/// A leaf's name with a button for each answer. Gives the one that was clicked.
pub fn verdict_row(ui: &mut Ui, leaf: &str, chosen: Option<Status>) -> Option<Status> {
    let answers = [
        ("Fail", Status::Failure, ui.visuals().error_fg_color),
        ("Succeed", Status::Success, good(ui)),
    ];
    let mut clicked = None;
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for (verb, status, color) in answers {
                let button = Button::new(RichText::new(verb).color(color));
                let button = ui.add(button.selected(chosen == Some(status)));
                name(&button, &format!("{verb} {leaf}"));
                clicked = clicked.or(button.clicked().then_some(status));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(egui::Label::new(leaf).truncate())
            });
        });
    });
    clicked
}

/// Sets a popup up for [`row`]s.
pub fn menu(ui: &mut Ui, width: f32) {
    ui.set_width(width);
    ui.spacing_mut().item_spacing.y = 0.0;
}
