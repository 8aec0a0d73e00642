//! Vector arithmetic and grids. Only `+ - * /` and `sqrt` are used, which every platform rounds alike.

use crate::Point;
use crate::rng::Rng;

pub fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

pub fn dot(a: Point, b: Point) -> f32 {
    a[0] * b[0] + a[1] * b[1]
}

/// `from`, moved by `times` of `step`.
pub fn along(from: Point, step: Point, times: f32) -> Point {
    [from[0] + step[0] * times, from[1] + step[1] * times]
}

/// A quarter turn.
pub fn sideways([x, y]: Point) -> Point {
    [-y, x]
}

pub fn gap_squared(a: Point, b: Point) -> f32 {
    dot(minus(a, b), minus(a, b))
}

pub fn within(a: Point, b: Point, range: f32) -> bool {
    gap_squared(a, b) <= range * range
}

/// The same direction with length 1, or east if there is none.
pub fn unit(vector: Point) -> Point {
    let length = dot(vector, vector).sqrt();
    if length > 1e-6 { [vector[0] / length, vector[1] / length] } else { [1.0, 0.0] }
}

pub fn toward(from: Point, to: Point) -> Point {
    unit(minus(to, from))
}

/// A random point less than 1 from the origin.
pub fn in_disc(rng: &mut Rng) -> Point {
    loop {
        let point = [rng.between(-1.0, 1.0), rng.between(-1.0, 1.0)];
        if dot(point, point) < 1.0 {
            return point;
        }
    }
}

/// Square cells of `SIDE` units over the world. A point outside belongs to the nearest cell.
pub struct Grid<T, const SIDE: u8> {
    pub columns: usize,
    pub rows: usize,
    pub cells: Vec<T>,
}

impl<T: Copy, const SIDE: u8> Grid<T, SIDE> {
    pub fn new(size: Point, fill: T) -> Self {
        let [columns, rows] = size.map(|side| (side as usize).div_ceil(SIDE.into()));
        Self { columns, rows, cells: vec![fill; columns * rows] }
    }

    fn cell(&self, point: Point) -> [usize; 2] {
        let [x, y] = point.map(|it| (it * (1.0 / f32::from(SIDE))) as u32 as usize);
        [x.min(self.columns - 1), y.min(self.rows - 1)]
    }

    pub fn at(&self, point: Point) -> T {
        let [x, y] = self.cell(point);
        self.cells[y * self.columns + x]
    }

    pub fn at_mut(&mut self, point: Point) -> &mut T {
        let [x, y] = self.cell(point);
        &mut self.cells[y * self.columns + x]
    }

    /// The index and middle of each cell that the square of `reach` around `center` touches.
    pub fn around(
        &self,
        center: Point,
        reach: f32,
    ) -> impl Iterator<Item = (usize, Point)> + use<T, SIDE> {
        let [left, top] = self.cell(center.map(|it| it - reach));
        let [right, bottom] = self.cell(center.map(|it| it + reach));
        let columns = self.columns;
        let middle = |it: usize| (it as f32 + 0.5) * f32::from(SIDE);
        (top..bottom + 1).flat_map(move |y| {
            (left..right + 1).map(move |x| (y * columns + x, [middle(x), middle(y)]))
        })
    }
}
