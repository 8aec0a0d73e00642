//! The window on a world: zoom, pan, and click to watch.

use egui::{
    Align2, Color32, CursorIcon, FontId, Painter, Pos2, Rect, Response, Sense, Ui, Vec2,
    WidgetInfo, WidgetType, vec2,
};
use tickwood_worlds::{Member, Picture};

use super::LiveWorld;
use super::history::Frame;
use super::painter::{self, Textures, Viewport};
use crate::look;

/// How far from an agent a click may be, in points.
const REACH: f32 = 18.0;
/// How many ticks of the watched agent's way are drawn behind it.
const TRAIL: usize = 160;
/// A longer step, in points, is a jump, and ends the trail.
const LONGEST_STEP: f32 = 40.0;
const MAX_ZOOM: f32 = 24.0;
const LEGEND_ROW: f32 = 16.0;

#[derive(Default)]
pub struct View {
    /// The zoom, and the world's point in the middle, unless the whole world is shown.
    pub close_up: Option<(f32, Vec2)>,
    textures: Textures,
    /// The tick whose picture the textures hold.
    loaded: Option<u64>,
}

impl View {
    fn viewport(&mut self, ui: &Ui, response: &Response, size: Vec2) -> Viewport {
        let rect = response.rect;
        let fit = (response.rect.size() / size).min_elem();
        let (mut zoom, mut center) = self.close_up.unwrap_or((1.0, size / 2.0));
        if let Some(pointer) = response.hover_pos() {
            let factor = ui.input(|it| it.zoom_delta() * (it.smooth_scroll_delta.y / 200.0).exp());
            let old = zoom;
            let offset = (pointer - rect.center()) / fit;
            zoom = (zoom * factor).clamp(1.0, MAX_ZOOM);
            center += offset / old - offset / zoom;
        }
        let margin = (rect.size() / (2.0 * fit * zoom)).min(size / 2.0);
        center = (center - response.drag_delta() / (fit * zoom)).clamp(margin, size - margin);
        self.close_up = Some((zoom, center)).filter(|_| zoom > 1.0 && !response.double_clicked());
        Viewport { origin: rect.center() - center * fit * zoom, scale: fit * zoom }
    }
}

impl LiveWorld {
    /// Draws the world and its legend, `height` high in all. Gives the agent that was clicked.
    pub(super) fn view_ui(
        &mut self,
        ui: &mut Ui,
        role: usize,
        tick: Option<u64>,
        height: f32,
    ) -> Option<Member> {
        self.frames.capture(&*self.world);
        let shown = tick.unwrap_or(u64::MAX);
        let Frame { tick: taken, picture } = self.frames.at(shown)?;
        if self.view.loaded.replace(*taken) != Some(*taken) {
            self.view.textures.update(ui.ctx(), picture);
        }
        let (entries, legend_height) = legend(ui, picture);
        let size = vec2(ui.available_width(), (height - legend_height - 6.0).max(40.0));
        let (response, painter) = ui.allocate_painter(size, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, "World"));
        let viewport = self.view.viewport(ui, &response, picture.size.into());
        painter.rect_filled(response.rect, 0, painter::color(picture.background));
        painter::paint(&painter, picture, &self.view.textures, viewport);
        paint_legend(ui, entries, legend_height);

        if let Some(member) = self.member(role) {
            let mut trail: Vec<_> = self.frames.trail(member, shown).take(TRAIL).collect();
            if trail.is_empty() && tick.is_none() {
                trail.extend(self.world.position(member));
            }
            mark(
                &painter,
                trail.into_iter().map(|it| viewport.screen(it)).collect(),
                &self.name(member),
            );
            if tick.is_none() && !self.is_alive(member) {
                tag(
                    &painter,
                    response.rect.left_bottom() + vec2(10.0, -10.0),
                    Align2::LEFT_BOTTOM,
                    &format!("{} is gone. Its history stays.", self.name(member)),
                );
            }
        }
        if tick.is_some() {
            tag(
                &painter,
                response.rect.min + vec2(10.0, 10.0),
                Align2::LEFT_TOP,
                &format!("As it was at tick {}", taken.saturating_sub(1)),
            );
            return None;
        }
        let pointer = response.hover_pos().or(response.interact_pointer_pos())?;
        let near = self.world.pick(viewport.world(pointer), REACH / viewport.scale)?;
        painter.circle_stroke(
            viewport.screen(self.world.position(near)?),
            8.0,
            (1.0, Color32::from_white_alpha(170)),
        );
        response.on_hover_cursor(CursorIcon::PointingHand).clicked().then_some(near)
    }
}

/// Rings the watched agent, which is at the first point of its `trail`.
fn mark(painter: &Painter, trail: Vec<Pos2>, name: &str) {
    let Some(&at) = trail.first().filter(|at| painter.clip_rect().contains(**at)) else { return };
    for (age, step) in
        trail.windows(2).enumerate().take_while(|(_, it)| it[0].distance(it[1]) < LONGEST_STEP)
    {
        let faded = Color32::WHITE.gamma_multiply(0.7 * (1.0 - age as f32 / TRAIL as f32));
        painter.line_segment([step[0], step[1]], (1.3, faded));
    }
    painter.circle_stroke(at, 9.0, (3.5, Color32::from_black_alpha(160)));
    painter.circle_stroke(at, 10.0, (1.5, Color32::WHITE));
    let room = painter.clip_rect().shrink2(vec2(44.0, 12.0));
    let above = if at.y - 25.0 > room.top() { -25.0 } else { 25.0 };
    tag(painter, room.clamp(at + vec2(0.0, above)), Align2::CENTER_CENTER, name);
}

/// Words that can be read over anything.
fn tag(painter: &Painter, at: Pos2, anchor: Align2, text: &str) {
    let galley = painter.layout_no_wrap(text.into(), FontId::proportional(11.5), Color32::WHITE);
    let rect = anchor.anchor_size(at, galley.size());
    painter.rect_filled(rect.expand2(vec2(5.0, 2.0)), 4, Color32::from_black_alpha(190));
    painter.galley(rect.min, galley, Color32::WHITE);
}

struct LegendEntry {
    offset: Vec2,
    color: Color32,
    galley: std::sync::Arc<egui::Galley>,
}

/// Lays the legend out in rows, and gives their height.
fn legend(ui: &Ui, picture: &Picture) -> (Vec<LegendEntry>, f32) {
    let mut entries = Vec::new();
    let mut at = Vec2::ZERO;
    for &(name, color) in &picture.legend {
        let galley = look::fitted(ui, name, 11.0, 160.0);
        let width = galley.size().x + 11.0;
        if at.x + width > ui.available_width() {
            at = vec2(0.0, at.y + LEGEND_ROW);
        }
        entries.push(LegendEntry { offset: at, color: painter::color(color).to_opaque(), galley });
        at.x += width + 8.0;
    }
    (entries, at.y + LEGEND_ROW)
}

fn paint_legend(ui: &mut Ui, entries: Vec<LegendEntry>, height: f32) {
    let rect: Rect = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover()).0;
    for LegendEntry { offset, color, galley } in entries {
        let left = rect.min + offset + vec2(0.0, LEGEND_ROW / 2.0);
        ui.painter().circle(left + vec2(4.0, 0.0), 3.5, color, look::border(ui));
        look::write(ui, left + vec2(11.0, 0.0), galley, ui.visuals().weak_text_color());
    }
}
