//! The templates, offered under a tree that has no node yet.

use egui::{Align2, FontId, Rect, Sense, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, pos2, vec2};

use crate::canvas::gallery::{GAP, HEADING, grid, height};
use crate::look::Theme;
use crate::look::widgets::{self, beside};
use crate::{Editor, Template};

impl Editor {
    pub(super) fn welcome(&mut self, ui: &Ui, pane: Rect) {
        let (columns, size) = grid(pane);
        let theme = Theme::of(ui);
        let painter = ui.painter();
        if height(pane) == 0.0 {
            return;
        }
        let top = pane.bottom() - height(pane) - (pane.height() - height(pane)) * 0.25;
        let heading = "or start from a template";
        let font = FontId::proportional(13.0);
        painter.text(pos2(pane.center().x, top), Align2::CENTER_TOP, heading, font, theme.weak);
        for (row, templates) in Template::ALL.chunks(columns).enumerate() {
            let left = pane.center().x - (templates.len() as f32 * (size.x + GAP) - GAP) / 2.0;
            for (column, template) in templates.iter().enumerate() {
                let offset = vec2(column as f32, row as f32) * (size + Vec2::splat(GAP));
                let rect = Rect::from_min_size(pos2(left, top + HEADING) + offset, size);
                let response = ui.interact(rect, self.id.with(template.name()), Sense::click());
                response
                    .widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, template.name()));
                let border = if response.hovered() { theme.accent } else { theme.border };
                painter.rect(rect, 9, theme.panel, (1.0, border), StrokeKind::Inside);
                let at = rect.min + vec2(23.0, 22.0);
                widgets::tile(
                    painter,
                    Rect::from_center_size(at, Vec2::splat(24.0)),
                    template.look(),
                );
                let name = widgets::fitted(painter, template.name(), 13.5, size.x - 50.0);
                widgets::strong(painter, beside(at.x + 20.0, at.y, &name), name, theme.text);
                let font = FontId::proportional(12.0);
                let about =
                    painter.layout(template.about().into(), font, theme.weak, size.x - 22.0);
                painter.galley(rect.min + vec2(11.0, 41.0), about, theme.weak);
                if response.clicked() {
                    self.use_template(template);
                }
            }
        }
    }
}
