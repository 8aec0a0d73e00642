//! The cameras that the user has set, as data that can be stored.

use egui::Vec2;
use egui::emath::TSTransform;
use serde::{Deserialize, Serialize};
use tickwood_inspect::layout::Direction;

use super::arrange::Plan;
use super::camera::{CLOSEST, Camera, FARTHEST, Framing};
use super::pane::Pane;
use super::panes::Canvas;
use crate::view::Scope;

/// A camera, with the layout that its place is measured in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredCamera {
    scope: Scope,
    framing: Framing,
    offset: [f32; 2],
    zoom: f32,
    sideways: bool,
    stacks: bool,
}

impl StoredCamera {
    fn of(pane: &Pane) -> Option<Self> {
        let (plan, _) = pane.chosen.filter(|_| pane.camera.framing != Framing::Readable)?;
        Some(Self {
            scope: pane.scope.clone(),
            framing: pane.camera.framing,
            offset: pane.camera.map.translation.into(),
            zoom: pane.zoom(),
            sideways: plan.direction == Direction::LeftRight,
            stacks: plan.stacks,
        })
    }

    fn pane(&self) -> Option<Pane> {
        let map = TSTransform::new(self.offset.into(), self.zoom);
        if !(FARTHEST..=CLOSEST).contains(&map.scaling) || !map.translation.is_finite() {
            return None;
        }
        let direction = if self.sideways { Direction::LeftRight } else { Direction::TopDown };
        let mut pane = Pane::new(self.scope.clone());
        pane.camera = Camera { map, framing: self.framing };
        pane.chosen = Some((Plan { direction, stacks: self.stacks }, Vec2::ZERO));
        Some(pane)
    }
}

impl Canvas {
    pub fn cameras(&self) -> Vec<StoredCamera> {
        self.parked.iter().chain(&self.panes).filter_map(StoredCamera::of).collect()
    }

    pub fn with_cameras(cameras: &[StoredCamera]) -> Self {
        Self { parked: cameras.iter().filter_map(StoredCamera::pane).collect(), ..Self::default() }
    }
}
