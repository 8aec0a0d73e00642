//! Places the boxes of a tree or a machine. The caller measures and draws them.
//!
//! Points and sizes are `[x, y]`, with y growing downward.

mod layers;
mod machine;
mod tree;

pub use machine::{Arrow, MachineLayout, machine};
pub use tree::{TreeLayout, tree};

/// Which way a drawing grows from its root or first state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Direction {
    /// Children stand below their parent, the first on the left.
    #[default]
    TopDown,
    /// Children stand to the right of their parent, the first on top.
    LeftRight,
}

impl Direction {
    /// Turns `[x, y]` into `[across, along]`, and back.
    pub(crate) fn turn(self, [a, b]: [f32; 2]) -> [f32; 2] {
        match self {
            Self::TopDown => [a, b],
            Self::LeftRight => [b, a],
        }
    }
}

/// The direction and the gaps of a layout.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// Which way it grows.
    pub direction: Direction,
    /// The least space between neighbors on one level.
    pub sibling_gap: f32,
    /// The space between one level and the next.
    pub level_gap: f32,
}

impl Options {
    /// This direction, with gaps that suit boxes about 40 high.
    pub fn new(direction: Direction) -> Self {
        Self { direction, sibling_gap: 16.0, level_gap: 44.0 }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new(Direction::default())
    }
}

/// A placed box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// Its top left corner.
    pub min: [f32; 2],
    /// Its bottom right corner.
    pub max: [f32; 2],
}

impl Rect {
    /// A box of this size around `center`.
    pub fn centered([x, y]: [f32; 2], [width, height]: [f32; 2]) -> Self {
        Self { min: [x - width / 2.0, y - height / 2.0], max: [x + width / 2.0, y + height / 2.0] }
    }

    /// The point halfway between its corners.
    pub fn center(self) -> [f32; 2] {
        [0, 1].map(|axis| (self.min[axis] + self.max[axis]) / 2.0)
    }

    /// Its width and height.
    pub fn size(self) -> [f32; 2] {
        [0, 1].map(|axis| self.max[axis] - self.min[axis])
    }

    /// Whether the two share more than an edge.
    pub fn overlaps(self, other: Self) -> bool {
        (0..2).all(|axis| self.min[axis] < other.max[axis] && other.min[axis] < self.max[axis])
    }

    pub(crate) fn grown(self, margin: f32) -> Self {
        Self { min: self.min.map(|it| it - margin), max: self.max.map(|it| it + margin) }
    }

    pub(crate) fn point(at: [f32; 2]) -> Self {
        Self { min: at, max: at }
    }

    pub(crate) fn around(rects: impl IntoIterator<Item = Self>) -> Self {
        let union = |a: Self, b: Self| Self {
            min: [0, 1].map(|axis| a.min[axis].min(b.min[axis])),
            max: [0, 1].map(|axis| a.max[axis].max(b.max[axis])),
        };
        rects.into_iter().reduce(union).unwrap_or_default()
    }
}

/// A size that is neither negative, infinite nor NaN.
fn finite_size(size: [f32; 2]) -> [f32; 2] {
    size.map(|it| if it.is_finite() { it.max(0.0) } else { 0.0 })
}
