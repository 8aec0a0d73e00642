//! Small widgets in the editor's look. Each has a label for screen readers and tests.

use std::ops::Range;
use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align, Align2, Color32, FontId, Frame, Galley, Layout, Margin, Painter, Pos2, Rect, Response,
    RichText, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, pos2, vec2,
};

use super::{Icon, Look, Theme};

/// Paints text twice, which gives egui's one light font the weight of a title.
pub fn strong(painter: &Painter, at: Pos2, galley: Arc<Galley>, color: Color32) {
    painter.galley(at, galley.clone(), color);
    painter.galley(at, galley, color);
}

/// One line of text, cut short with an ellipsis if it is wider than `width`.
pub fn fitted(painter: &Painter, text: &str, size: f32, width: f32) -> Arc<Galley> {
    let font = FontId::proportional(size);
    let mut job = LayoutJob::simple_singleline(text.into(), font, Color32::PLACEHOLDER);
    job.wrap = TextWrapping::truncate_at_width(width.max(0.0));
    painter.layout_job(job)
}

/// The corner at which `galley` starts at `x` and is centered on `y`.
pub fn beside(x: f32, y: f32, galley: &Galley) -> Pos2 {
    pos2(x, y - galley.size().y / 2.0)
}

/// A node kind's icon on its color.
pub fn tile(painter: &Painter, rect: Rect, look: Look) {
    painter.rect_filled(rect, rect.height() * 0.24, look.color());
    look.icon.paint(painter, rect.center(), rect.height() * 0.62, look.ink());
    if look.reactive {
        let at = rect.lerp_inside(Vec2::splat(0.86));
        let radius = rect.height() * 0.27;
        painter.circle(at, radius, look.ink(), (1.0, look.color()));
        Icon::Loop.paint(painter, at, radius * 1.35, look.color());
    }
}

fn clickable(ui: &mut Ui, size: Vec2, sense: Sense, label: &str, on: bool) -> Response {
    let (_, response) = ui.allocate_exact_size(size, sense);
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, ui.is_enabled(), on, label));
    let theme = Theme::of(ui);
    if on {
        ui.painter().rect_filled(response.rect, 5, theme.tinted(theme.accent));
    } else if response.hovered() {
        ui.painter().rect_filled(response.rect, 5, theme.hover);
    }
    if response.has_focus() {
        ui.painter().rect_stroke(response.rect, 5, (1.0, theme.accent), StrokeKind::Inside);
    }
    response
}

/// A square button that is only an icon. The caller adds its tooltip.
pub fn icon_button(ui: &mut Ui, icon: Icon, label: &str, on: bool) -> Response {
    let side = ui.spacing().interact_size.y + 2.0;
    let response = clickable(ui, Vec2::splat(side), Sense::click(), label, on);
    let theme = Theme::of(ui);
    let idle = if response.hovered() { theme.text } else { theme.weak };
    icon.paint(ui.painter(), response.rect.center(), 15.0, if on { theme.accent } else { idle });
    response
}

/// An [`icon_button`] whose tooltip is its label. Says whether it was clicked.
pub fn tool(ui: &mut Ui, icon: Icon, label: &str) -> bool {
    icon_button(ui, icon, label, false).on_hover_text(label).clicked()
}

/// A raised button with an icon and a few words.
pub fn button(ui: &mut Ui, icon: Icon, text: &str) -> Response {
    let theme = Theme::of(ui);
    let galley = fitted(ui.painter(), text, 12.5, ui.max_rect().width() - 34.0);
    let ground = ui.painter().add(egui::Shape::Noop);
    let response = clickable(ui, vec2(galley.size().x + 34.0, 24.0), Sense::click(), text, false);
    let rect = response.rect;
    let painter = ui.painter();
    painter.set(ground, egui::Shape::rect_filled(rect, 5, theme.raised));
    icon.paint(painter, rect.left_center() + vec2(14.0, 0.0), 12.0, theme.accent);
    painter.galley(beside(rect.left() + 25.0, rect.center().y, &galley), galley, theme.text);
    response
}

/// A flat button that is only words, such as a tab or one of a few choices.
pub fn choice(ui: &mut Ui, text: &str, on: bool) -> Response {
    let theme = Theme::of(ui);
    let galley = fitted(ui.painter(), text, 12.5, 180.0);
    let response = clickable(ui, vec2(galley.size().x + 13.0, 24.0), Sense::click(), text, on);
    let at = response.rect.center() - galley.size() / 2.0;
    if on {
        strong(ui.painter(), at, galley, theme.text)
    } else {
        ui.painter().galley(at, galley, theme.weak)
    }
    response
}

/// What stands at the start of a [`Row`].
#[derive(Clone, Copy)]
pub enum Lead {
    Tile(Look),
    Icon(Icon, Color32),
}

/// A line of a list or menu, as wide as its panel.
pub struct Row<'a> {
    lead: Lead,
    text: &'a str,
    note: &'a str,
    /// Whether the text gives way to the note, when there is no room for both.
    note_first: bool,
    /// The bytes of the text that stand out.
    picked_out: Range<usize>,
    label: Option<String>,
    on: bool,
    sense: Sense,
}

impl<'a> Row<'a> {
    pub const HEIGHT: f32 = 26.0;

    pub fn new(lead: Lead, text: &'a str) -> Self {
        Self {
            lead,
            text,
            note: "",
            note_first: false,
            picked_out: 0..0,
            label: None,
            on: false,
            sense: Sense::click(),
        }
    }

    /// Weak text at the far end.
    pub fn note(self, note: &'a str) -> Self {
        Self { note, ..self }
    }

    pub fn note_first(self) -> Self {
        Self { note_first: true, ..self }
    }

    pub fn pick_out(self, picked_out: Range<usize>) -> Self {
        Self { picked_out, ..self }
    }

    /// What a screen reader calls it, if not its text.
    pub fn label(self, label: String) -> Self {
        Self { label: Some(label), ..self }
    }

    pub fn selected(self, on: bool) -> Self {
        Self { on, ..self }
    }

    pub fn draggable(self) -> Self {
        Self { sense: Sense::click_and_drag(), ..self }
    }

    fn line(&self, painter: &Painter, width: f32, theme: Theme) -> Arc<Galley> {
        let Range { start, end } = self.picked_out;
        let mut job = LayoutJob::default();
        for (piece, color) in
            [(0..start, theme.text), (start..end, theme.accent), (end..self.text.len(), theme.text)]
        {
            let format = egui::TextFormat::simple(FontId::proportional(13.0), color);
            job.append(&self.text[piece], 0.0, format);
        }
        job.break_on_newline = false;
        job.wrap = TextWrapping::truncate_at_width(width.max(0.0));
        painter.layout_job(job)
    }

    pub fn show(self, ui: &mut Ui) -> Response {
        let size = vec2(ui.available_width(), Self::HEIGHT);
        let label = self.label.as_deref().unwrap_or(self.text);
        let response = clickable(ui, size, self.sense, label, self.on);
        let rect = response.rect;
        let painter = ui.painter();
        let theme = Theme::of(ui);
        if !ui.is_rect_visible(rect) {
            return response;
        }
        let lead = rect.left_center() + vec2(14.0, 0.0);
        let y = rect.center().y;
        match self.lead {
            Lead::Tile(look) => {
                tile(painter, Rect::from_center_size(lead, Vec2::splat(19.0)), look)
            }
            Lead::Icon(icon, color) => icon.paint(painter, lead, 14.0, color),
        }
        let mut width = rect.width() - 37.0;
        if self.note_first {
            width -= fitted(painter, self.note, 11.5, width / 2.0).size().x + 12.0;
        }
        let text = self.line(painter, width, theme);
        let room = rect.width() - 47.0 - text.size().x;
        painter.galley(beside(rect.left() + 31.0, y, &text), text, theme.text);
        if room > 28.0 && !self.note.is_empty() {
            let note = fitted(painter, self.note, 11.5, room);
            painter.galley(beside(rect.right() - 6.0 - note.size().x, y, &note), note, theme.weak);
        }
        response
    }
}

/// A small heading in capitals.
pub fn heading(ui: &mut Ui, text: &str) {
    let text = RichText::new(text.to_uppercase()).size(10.5).extra_letter_spacing(0.8);
    ui.label(text.color(Theme::of(ui).weak));
}

/// A heading with a plus at its far end. Says whether that was clicked.
pub fn heading_with_plus(ui: &mut Ui, text: &str, label: &str) -> bool {
    let row = ui.horizontal(|ui| {
        heading(ui, text);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| tool(ui, Icon::Plus, label)).inner
    });
    row.inner
}

/// Text in the first color, with whatever stands in backticks in the second.
pub fn picked_out(text: &str, size: f32, colors: [Color32; 2]) -> LayoutJob {
    let mut job = LayoutJob::default();
    // With one left over, there is no telling which belong together.
    let paired = text.matches('`').count().is_multiple_of(2);
    for (piece, color) in text.split(|it| paired && it == '`').zip(colors.into_iter().cycle()) {
        let format = egui::TextFormat::simple(FontId::proportional(size), color);
        job.append(piece, 0.0, egui::TextFormat { line_height: Some(size + 4.0), ..format });
    }
    job
}

/// Weak text that wraps. Whatever stands in backticks is picked out.
pub fn note(ui: &mut Ui, text: &str) {
    let theme = Theme::of(ui);
    ui.add(egui::Label::new(picked_out(text, 12.0, [theme.weak, theme.accent])).wrap());
}

/// An icon and a sentence that wraps beside it.
pub fn remark(ui: &mut Ui, icon: Icon, color: Color32, text: &str) {
    ui.horizontal_top(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(14.0, 15.0), Sense::hover());
        icon.paint(ui.painter(), rect.center(), 13.0, color);
        ui.add(egui::Label::new(RichText::new(text).size(12.5)).wrap());
    });
}

/// The frame of a panel, with these margins.
pub fn panel_frame(ui: &Ui, x: i8, y: i8) -> Frame {
    Frame::new().fill(Theme::of(ui).panel).inner_margin(Margin::symmetric(x, y))
}

/// The frame of something that floats over the canvas.
pub fn floating(theme: Theme) -> Frame {
    let shadow = egui::Shadow { offset: [0, 2], blur: 10, spread: 0, color: theme.shadow() };
    let frame = Frame::new().fill(theme.panel).stroke(Stroke::new(1.0, theme.border));
    frame.corner_radius(8).shadow(shadow).inner_margin(Margin::same(3))
}

/// Adds a text field as wide as its panel, whose hint is too faint to be taken for a value.
pub fn text_field(ui: &mut Ui, field: egui::TextEdit) -> Response {
    let faint = Theme::of(ui).edge.lerp_to_gamma(Theme::of(ui).weak, 0.25);
    let weak = ui.visuals_mut().weak_text_color.replace(faint);
    let response = ui.add(field.desired_width(ui.available_width()));
    ui.visuals_mut().weak_text_color = weak;
    response
}

/// A text field with a magnifying glass.
pub fn search_field(ui: &mut Ui, text: &mut String, id: egui::Id, hint: &str) -> Response {
    icon_field(ui, Icon::Search, text, id, hint)
}

/// A text field with an icon at its start.
pub fn icon_field(
    ui: &mut Ui,
    icon: Icon,
    text: &mut String,
    id: egui::Id,
    hint: &str,
) -> Response {
    let margin = Margin { left: 26, right: 6, top: 5, bottom: 5 };
    let field = egui::TextEdit::singleline(text).id(id).hint_text(hint).margin(margin);
    let response = text_field(ui, field);
    name_field(ui, id, hint);
    let at = Align2::LEFT_CENTER.pos_in_rect(&response.rect) + vec2(14.0, 0.0);
    icon.paint(ui.painter(), at, 12.0, Theme::of(ui).weak);
    response
}

/// Gives a text field the name that screen readers and tests know it by.
pub fn name_field(ui: &Ui, id: egui::Id, name: &str) {
    ui.ctx().accesskit_node_builder(id, |node| node.set_label(name));
}

/// Gives a popup the editor's style, as popups otherwise take the host's.
pub fn popup_style(dark: bool) -> impl Fn(&mut egui::Style) + Send + Sync + 'static {
    move |style| {
        *style = super::style_for(dark);
        style.spacing.item_spacing.y = 0.0;
    }
}

/// A heading that folds what follows it. Says whether that is to be shown.
pub fn section(ui: &mut Ui, text: &str) -> bool {
    let id = ui.id().with(text);
    let theme = Theme::of(ui);
    let size = vec2(ui.available_width(), 26.0);
    let label = format!("Section {text}");
    let response = clickable(ui, size, Sense::click(), &label, false);
    let clicked = response.clicked();
    let folded = ui.data_mut(|data| {
        let folded = data.get_temp_mut_or_default::<bool>(id);
        *folded ^= clicked;
        *folded
    });
    let rect = response.rect;
    let painter = ui.painter();
    let icon = if folded { Icon::Right } else { Icon::Down };
    icon.paint(painter, rect.right_center() - vec2(14.0, 0.0), 9.0, theme.weak);
    let text = fitted(painter, &text.to_uppercase(), 10.5, rect.width() - 32.0);
    strong(painter, beside(rect.left() + 5.0, rect.center().y + 1.0, &text), text, theme.weak);
    !folded
}

/// A drop-down list. Gives the position of a newly chosen option.
pub fn choose(
    ui: &mut Ui,
    label: &str,
    current: &str,
    options: &[impl AsRef<str>],
) -> Option<usize> {
    let style = popup_style(ui.visuals().dark_mode);
    let combo = egui::ComboBox::from_id_salt(label).selected_text(current).truncate().height(320.0);
    let arrow = |ui: &Ui, rect: egui::Rect, _: &egui::style::WidgetVisuals, _| {
        Icon::Down.paint(ui.painter(), rect.center(), 10.0, Theme::of(ui).weak);
    };
    let shown =
        combo.icon(arrow).width(ui.available_width()).popup_style(style.into()).show_ui(ui, |ui| {
            let picked = |(index, option): (usize, &str)| {
                (ui.selectable_label(option == current, option).clicked() && option != current)
                    .then_some(index)
            };
            options.iter().map(AsRef::as_ref).enumerate().filter_map(picked).last()
        });
    shown.response.widget_info(|| WidgetInfo {
        current_text_value: Some(current.into()),
        ..WidgetInfo::labeled(WidgetType::ComboBox, true, label)
    });
    shown.inner.flatten()
}

/// The outline around a group of fields.
pub fn card(ui: &Ui) -> Frame {
    Frame::new().stroke((1.0, Theme::of(ui).border)).corner_radius(7).inner_margin(6)
}
