//! What the world looked like, so that scrubbing back shows that too.

use std::collections::VecDeque;

use tickwood_worlds::{Member, Picture, Point, Shape, World};

use crate::sources::KEPT_TICKS;

/// The memory for pictures. Those of a large world are kept farther apart.
const BUDGET: usize = 96 << 20;

#[derive(Default)]
pub struct FrameHistory {
    /// The last is the newest that was drawn.
    frames: VecDeque<Frame>,
    places: VecDeque<Places>,
}

/// The world's picture after a tick.
pub struct Frame {
    pub tick: u64,
    pub picture: Picture,
}

/// Where the recorded agents stood after a tick.
struct Places {
    tick: u64,
    members: Vec<(Member, Point)>,
}

impl FrameHistory {
    pub fn note_places(&mut self, world: &dyn World, members: impl Iterator<Item = Member>) {
        let places = members.filter_map(|member| Some((member, world.position(member)?)));
        self.places.push_back(Places { tick: world.ticks(), members: places.collect() });
        if self.places.len() > KEPT_TICKS {
            self.places.pop_front();
        }
    }

    /// Where an agent stood at `tick` and on each tick before, as far as is known.
    pub fn trail(&self, member: Member, tick: u64) -> impl Iterator<Item = Point> {
        let known = self.places.range(..self.places.partition_point(|it| it.tick <= tick)).rev();
        known.map_while(move |places| {
            let (_, point) = places.members.iter().find(|(found, _)| *found == member)?;
            Some(*point)
        })
    }

    /// Takes a picture of the world, unless it has one of this tick.
    pub fn capture(&mut self, world: &dyn World) {
        let tick = world.ticks();
        if self.frames.back().is_some_and(|newest| newest.tick == tick) {
            return;
        }
        let picture = world.picture();
        let apart = (size_in_bytes(&picture) * KEPT_TICKS).div_ceil(BUDGET) as u64;
        let kept = self.frames.iter().nth_back(1).map(|frame| frame.tick);
        self.frames.pop_back_if(|newest| kept.is_some_and(|kept| newest.tick < kept + apart));
        self.frames.push_back(Frame { tick, picture });
        while self.frames.get(1).is_some_and(|old| old.tick + KEPT_TICKS as u64 <= tick) {
            self.frames.pop_front();
        }
    }

    /// The last picture up to `tick`, or else the oldest.
    pub fn at(&self, tick: u64) -> Option<&Frame> {
        self.frames.get(self.frames.partition_point(|it| it.tick <= tick).saturating_sub(1))
    }
}

fn size_in_bytes(picture: &Picture) -> usize {
    let beside = |shape: &Shape| match shape {
        Shape::Line { points, .. }
        | Shape::Dots { points, .. }
        | Shape::Fan { rim: points, .. } => size_of_val(&points[..]),
        Shape::Field { levels, .. } => levels.len(),
        _ => 0,
    };
    size_of_val(&picture.shapes[..]) + picture.shapes.iter().map(beside).sum::<usize>()
}
