//! The room that the templates take under a tree that has no node yet.

use egui::{Rect, Vec2, vec2};

use crate::Template;

pub(crate) const GAP: f32 = 10.0;
pub(crate) const HEADING: f32 = 34.0;

/// How many cards stand in a row, and the size of each.
pub(crate) fn grid(pane: Rect) -> (usize, Vec2) {
    let columns = ((pane.width() - 30.0) / 205.0).clamp(1.0, 3.0).floor();
    let width = ((pane.width() - 30.0) / columns - GAP).min(232.0);
    (columns as usize, vec2(width, 78.0))
}

/// The room that the templates take at the bottom of a pane. None if they do not fit.
pub(crate) fn height(pane: Rect) -> f32 {
    let (columns, size) = grid(pane);
    let needed = HEADING + Template::ALL.len().div_ceil(columns) as f32 * (size.y + GAP);
    let spare = pane.height() - needed;
    if spare < 90.0 { 0.0 } else { needed + spare * 0.4 }
}
