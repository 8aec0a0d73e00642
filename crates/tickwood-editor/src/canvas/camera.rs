//! Pan and zoom.

use egui::emath::TSTransform;
use egui::{Pos2, Rect, Vec2};
use serde::{Deserialize, Serialize};

const MARGIN: f32 = 14.0;
pub(super) const CLOSEST: f32 = 3.0;
pub(super) const FARTHEST: f32 = 0.01;
/// A scene opens no smaller than this, so that it can be read, even if it does not fit.
const READABLE: f32 = 0.7;
/// The least zoom that is still worth it to see a scene whole.
const SQUEEZED: f32 = 0.58;

/// Who chooses what is in view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Framing {
    /// All of the scene if it can be read so, or else the part around its root.
    #[default]
    Readable,
    /// All of the scene.
    Whole,
    /// The user has taken over.
    Free,
}

/// The map from a scene to its pane, whose top left corner is the origin.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Camera {
    pub map: TSTransform,
    pub framing: Framing,
}

/// The zoom at which `bounds` just fits in `size`.
pub(crate) fn fitting_zoom(bounds: Rect, size: Vec2) -> f32 {
    ((size - Vec2::splat(2.0 * MARGIN)) / bounds.size().max(Vec2::splat(1.0))).min_elem()
}

impl Camera {
    /// Frames a scene, unless the user has taken over.
    pub fn frame(&mut self, bounds: Rect, root: Rect, size: Vec2) {
        let least = match self.framing {
            Framing::Readable if fitting_zoom(bounds, size) >= SQUEEZED => SQUEEZED,
            Framing::Readable => READABLE,
            Framing::Whole => FARTHEST,
            Framing::Free => return,
        };
        let most = if size.x > 1200.0 { 1.3 } else { 1.1 };
        let zoom = fitting_zoom(bounds, size).clamp(least, most);
        let half = (size / 2.0 - Vec2::splat(MARGIN)) / zoom;
        let mut center = bounds.center();
        for axis in [0, 1] {
            let low = bounds.min[axis] + half[axis];
            let high = bounds.max[axis] - half[axis];
            if low < high {
                center[axis] = root.center()[axis].clamp(low, high);
            }
        }
        self.map = TSTransform::new(size / 2.0 - center.to_vec2() * zoom, zoom);
    }

    pub fn pan(&mut self, by: Vec2) {
        self.map.translation += by;
        self.framing = Framing::Free;
    }

    /// Zooms by `factor`, keeping what is under `pivot` there.
    pub fn zoom(&mut self, factor: f32, pivot: Pos2) {
        let held = self.map.inverse() * pivot;
        self.map.scaling = (self.map.scaling * factor).clamp(FARTHEST, CLOSEST);
        self.pan(pivot - self.map * held);
    }

    /// Pans just far enough to have `rect` in view, and zooms in if it could not be read.
    pub fn include(&mut self, rect: Rect, size: Vec2) {
        let view = Rect::from_min_size(Pos2::ZERO, size);
        if self.map.scaling < 0.4 {
            self.map.scaling = 0.9;
            self.pan(view.center() - self.map * rect.center());
        }
        let shown = self.map * rect;
        let room = view.shrink2((size / 5.0).min(Vec2::splat(70.0)));
        if !view.contains_rect(shown) {
            self.pan(
                (room.min - shown.min).max(Vec2::ZERO) + (room.max - shown.max).min(Vec2::ZERO),
            );
        }
    }
}
