//! Sentences that float over the canvas: the answer to "why?", refusals, and other news.

use egui::accesskit::Live;
use egui::{Align, Align2, Color32, Layout, Rect, Sense, Stroke, Ui, UiBuilder, vec2};
use egui::{WidgetInfo, WidgetType};

use crate::commands::Command;
use crate::look::{Icon, Theme, widgets};
use crate::words::file_name;
use crate::{Editor, Part};

/// Shows `text` against one edge of `area`, and takes that room out of it.
fn notice(ui: &Ui, area: &mut Rect, edge: Align2, icon: Icon, color: Color32, text: &str) {
    let theme = Theme::of(ui);
    let width = (area.width() - 48.0).clamp(40.0, 520.0);
    let mut job = widgets::picked_out(text, 13.0, [theme.text, theme.accent]);
    job.wrap.max_width = width;
    job.wrap.max_rows = ((area.height() / 34.0) as usize).max(2);
    let galley = ui.painter().layout_job(job);
    let rect = edge.align_size_within_rect(galley.size() + vec2(46.0, 18.0), *area);
    let frame = widgets::floating(theme).fill(theme.tinted(color)).inner_margin(0);
    ui.painter().add(frame.stroke(Stroke::new(1.0, color)).paint(rect));
    icon.paint(ui.painter(), rect.min + vec2(18.0, 17.0), 14.0, color);
    ui.painter().galley(rect.min + vec2(34.0, 9.0), galley, theme.text);
    let response = ui.interact(rect, ui.id().with(("notice", icon as u8)), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, text));
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_live(Live::Polite));
    match edge.y() {
        Align::Min => area.min.y = rect.bottom() + 6.0,
        _ => area.max.y = rect.top() - 6.0,
    }
}

impl Editor {
    pub(super) fn notices(&mut self, ui: &mut Ui, canvas: Rect) {
        let theme = Theme::of(ui);
        let outline = self.buffer.outline();
        let mut area = canvas.shrink(10.0);
        area.min.y = self.canvas.panes.first().map_or(area.min.y, |pane| pane.rect.top() + 10.0);
        let tree = self.view.focus().tree();
        if self.buffer.document().is_err() {
            let text = "The text has a syntax error. The canvas waits until it is fixed.";
            ui.painter().rect_filled(canvas, 0, theme.canvas.gamma_multiply(0.6));
            notice(ui, &mut area, Align2::CENTER_TOP, Icon::Warning, theme.warning, text);
        } else if let Some(file) = outline.used_file(tree) {
            let text = format!("Read only: \"{tree}\" belongs to {}.", file_name(file));
            notice(ui, &mut area, Align2::CENTER_TOP, Icon::Eye, theme.weak, &text);
        }
        if let Some((text, is_bad)) = self.panels.toast(ui.ctx()) {
            let (icon, color) =
                if is_bad { (Icon::Error, theme.error) } else { (Icon::Note, theme.good) };
            notice(ui, &mut area, Align2::CENTER_BOTTOM, icon, color, text);
        }
        if let Some(part) = self.selection.part().filter(|_| self.canvas.drag.is_none()) {
            self.why(ui, area, &part);
        }
    }

    /// The answer to "why?", away from the node that it is about, or else the button that asks.
    fn why(&mut self, ui: &mut Ui, mut area: Rect, part: &Part) {
        let Some(overlay) = &self.overlay else { return };
        if let Some(why) = overlay.why() {
            let low = self
                .canvas
                .rect_of(part)
                .is_some_and(|it| it.center().y > area.lerp_inside(vec2(0.0, 0.66)).y);
            let edge = if low { Align2::LEFT_TOP } else { Align2::LEFT_BOTTOM };
            return notice(ui, &mut area, edge, Icon::Question, Theme::of(ui).accent, why);
        }
        let corner = UiBuilder::new().max_rect(area).layout(Layout::bottom_up(Align::Min));
        if !self.live || !self.can(Command::Why) {
            return;
        }
        let button = widgets::button(&mut ui.new_child(corner), Icon::Question, "Why?");
        // In the light theme a button has nearly the color of the canvas.
        let edge = Stroke::new(1.0, Theme::of(ui).accent);
        ui.painter().rect_stroke(button.rect, 5, edge, egui::StrokeKind::Inside);
        if button.clicked() {
            self.run(ui.ctx(), Command::Why);
        }
    }
}
