//! The text view, in step with the canvas both ways.

use egui::text::CCursor;
use egui::text_edit::TextEditOutput;
use egui::{
    Align, Align2, FontId, Frame, Id, Margin, Rangef, Rect, ScrollArea, Shape, TextBuffer,
    TextEdit, Ui, pos2,
};
use tickwood::Span;

use super::highlight::highlight;
use super::problem_list;
use crate::look::widgets::panel_frame;
use crate::look::{Icon, Theme, widgets};
use crate::problems::part_at;
use crate::{Editor, Selection};

const GUTTER: i8 = 44;
/// Keystrokes that come within this many seconds of each other are undone together.
const BURST: f64 = 1.0;

/// The top and bottom of the lines that `span` lies on.
fn lines_of(span: Span, text: &str, output: &TextEditOutput) -> Rangef {
    let line = |byte: u32| {
        let chars = text[..text.floor_char_boundary(byte as usize)].chars().count();
        output.galley.pos_from_cursor(CCursor::new(chars)).translate(output.galley_pos.to_vec2())
    };
    Rangef::new(line(span.start).top(), line(span.end).bottom())
}

fn line_numbers(ui: &Ui, output: &TextEditOutput) {
    let clip = ui.clip_rect().y_range().expand(20.0);
    let color = Theme::of(ui).edge;
    for (index, row) in output.galley.rows.iter().enumerate() {
        let at = pos2(output.galley_pos.x - 12.0, output.galley_pos.y + row.pos.y + 1.0);
        if clip.contains(at.y) {
            ui.painter().text(at, Align2::RIGHT_TOP, index + 1, FontId::monospace(11.0), color);
        }
    }
}

impl Editor {
    pub(crate) fn text_id(&self) -> Id {
        self.id.with("text")
    }

    pub(super) fn text_ui(&mut self, ui: &mut Ui) {
        if let (Err(_), Some(problem)) = (self.document(), self.problems.all.first()) {
            let frame = panel_frame(ui, 10, 8).fill(Theme::of(ui).tinted(Theme::of(ui).error));
            let panel = egui::Panel::bottom(self.id.with("syntax")).frame(frame);
            panel.show(ui, |ui| {
                problem_list::explain(ui, problem);
                let Some(span) = problem.span else { return };
                let (line, _) = self.buffer.source().position(span.start);
                if widgets::button(ui, Icon::Enter, &format!("Go to line {line}")).clicked() {
                    self.panels.text.scroll_to = Some(span.start);
                }
            });
        }
        ui.painter().rect_filled(ui.available_rect_before_wrap(), 0, Theme::of(ui).field);
        ScrollArea::both().id_salt("text").auto_shrink(false).show(ui, |ui| self.text_body(ui));
    }

    fn text_body(&mut self, ui: &mut Ui) {
        let theme = Theme::of(ui);
        let catalog = self.buffer.catalog();
        let source = self.buffer.source().clone();
        let mut text = source.text().to_owned();
        let id = self.text_id();
        let key = (self.revision, theme.dark);
        let colored = &mut self.panels.text.colored;
        let problems = &self.problems;
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _: f32| {
            colored.take_if(|(known, job)| *known != key || job.text != text.as_str());
            let (_, job) = colored
                .get_or_insert_with(|| (key, highlight(text.as_str(), &catalog, problems, theme)));
            ui.painter().layout_job(job.clone())
        };
        let band = ui.painter().add(Shape::Noop);
        let frame =
            Frame::new().inner_margin(Margin { left: GUTTER, right: 10, top: 8, bottom: 8 });
        let field = TextEdit::multiline(&mut text)
            .id(id)
            .code_editor()
            .frame(frame)
            .layouter(&mut layouter);
        let output = field.desired_width(f32::INFINITY).min_size(ui.available_size()).show(ui);
        widgets::name_field(ui, id, "Source text");
        line_numbers(ui, &output);

        if output.response.changed() {
            let now = ui.ctx().time();
            let join = self.panels.text.typed_at.is_some_and(|then| now - then < BURST);
            self.change(|buffer| buffer.set_source_text(&text, join));
            self.panels.text.typed_at = Some(now);
        }
        let cursor = output
            .cursor_range
            .filter(|_| output.response.has_focus())
            .map(|it| it.primary.index.0);
        self.follow_cursor(&text, cursor);
        let span = self.selected_span().filter(|_| self.document().is_ok());
        let across = |lines: Rangef| Rect::from_x_y_ranges(ui.clip_rect().x_range(), lines);
        if let Some(span) = span {
            let fill = theme.accent.gamma_multiply(0.13);
            ui.painter()
                .set(band, Shape::rect_filled(across(lines_of(span, &text, &output)), 0, fill));
        }
        let view = &mut self.panels.text;
        let moved = std::mem::replace(&mut view.shown, self.selection.clone()) != self.selection;
        if let Some(start) = view.scroll_to.take().or(span.filter(|_| moved).map(|it| it.start)) {
            let line = across(lines_of(Span { start, end: start }, &text, &output));
            if !ui.clip_rect().contains_rect(line) {
                ui.scroll_to_rect(line, Some(Align::Center));
            }
        }
    }

    /// Selects what the text cursor has moved into.
    fn follow_cursor(&mut self, text: &str, cursor: Option<usize>) {
        let moved = std::mem::replace(&mut self.panels.text.cursor, cursor) != cursor;
        let Some(cursor) = cursor.filter(|_| moved) else { return };
        let byte = text.char_indices().nth(cursor).map_or(text.len(), |(byte, _)| byte);
        let part = self.document().ok().and_then(|document| part_at(document, byte as u32));
        if let Some(part) = part.filter(|part| part.anchor().is_some()) {
            self.panels.text.shown = part.clone();
            self.reveal(part);
        }
    }

    fn selected_span(&self) -> Option<Span> {
        let outline = self.buffer.outline();
        let node =
            self.selection.anchor().filter(|node| outline.used_file(&node.tree).is_none())?;
        Some(match &self.selection {
            Selection::State(state) => outline.state(state)?.span,
            Selection::Transition(at) => outline.transition(at)?.span,
            _ => outline.node(node)?.extent,
        })
    }
}
