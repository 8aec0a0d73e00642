//! The ground: square cells that are floor, wall or door.

use crate::plane::{Point, direction, distance, offset};

/// A cell's column and row, from the top left.
pub type Cell = [i32; 2];

/// What fills a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tile {
    /// Open ground: `.` in a map.
    Floor,
    /// Stops feet and sight: `#` in a map.
    Wall,
    /// Like floor: `/` in a map.
    OpenDoor,
    /// Like a wall: `+` in a map.
    ClosedDoor,
}

impl Tile {
    /// Whether feet and sight pass through.
    pub fn is_open(self) -> bool {
        matches!(self, Self::Floor | Self::OpenDoor)
    }
}

/// Why a map could not be read.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum MapError {
    /// The map has no cells.
    #[error("the map is empty")]
    Empty,
    /// The cell size is not a positive number.
    #[error("the cell size must be a positive number, not {0}")]
    CellSize(f32),
    /// A row is longer or shorter than the first.
    #[error("line {line} of the map has {found} cells, but the first row has {expected}")]
    Ragged {
        /// The line, from 1.
        line: usize,
        /// How many cells that line has.
        found: usize,
        /// The first row's length.
        expected: usize,
    },
    /// A character stands for no tile.
    #[error("line {line}, column {column} of the map: {found:?} is not one of `#`, `.`, `/`, `+`")]
    UnknownTile {
        /// The line, from 1.
        line: usize,
        /// The column, from 1.
        column: usize,
        /// What stands there in place of a tile.
        found: char,
    },
}

/// A rectangle of tiles with its top left corner at the origin. All beyond it is wall.
///
/// ```
/// use tickwood_npc::level::{Grid, Tile};
///
/// let mut grid = Grid::parse("..#..\n../..\n..#..", 10.0)?;
/// assert!(grid.is_clear([5.0, 15.0], [45.0, 15.0]));
/// grid.set([2, 1], Tile::ClosedDoor);
/// assert!(!grid.is_clear([5.0, 15.0], [45.0, 15.0]));
/// # Ok::<(), tickwood_npc::level::MapError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    columns: usize,
    cell_size: f32,
    tiles: Vec<Tile>,
}

impl Grid {
    /// Reads a map with one character for each cell; see [`Tile`].
    ///
    /// Blank lines and the space around each line are ignored, so a map can be indented in code.
    pub fn parse(map: &str, cell_size: f32) -> Result<Self, MapError> {
        if !(cell_size.is_normal() && cell_size > 0.0) {
            return Err(MapError::CellSize(cell_size));
        }
        let mut grid = Self { columns: 0, cell_size, tiles: Vec::new() };
        let rows = (1..).zip(map.trim_start_matches('\u{feff}').lines());
        for (line, row) in rows.filter(|(_, row)| !row.trim().is_empty()) {
            let indent = row.chars().take_while(|c| c.is_whitespace()).count();
            for (column, found) in (indent + 1..).zip(row.trim().chars()) {
                grid.tiles.push(match found {
                    '.' => Tile::Floor,
                    '#' => Tile::Wall,
                    '/' => Tile::OpenDoor,
                    '+' => Tile::ClosedDoor,
                    _ => return Err(MapError::UnknownTile { line, column, found }),
                });
            }
            match (row.trim().len(), grid.columns) {
                (found, 0) => grid.columns = found,
                (found, expected) if found == expected => {}
                (found, expected) => return Err(MapError::Ragged { line, found, expected }),
            }
        }
        if grid.tiles.is_empty() { Err(MapError::Empty) } else { Ok(grid) }
    }

    /// The side of one cell, in world units.
    pub fn cell_size(&self) -> f32 {
        self.cell_size
    }

    /// The width and height, in world units.
    pub fn size(&self) -> Point {
        [self.columns, self.tiles.len() / self.columns].map(|cells| cells as f32 * self.cell_size)
    }

    /// Every cell with its tile, row by row.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, Tile)> {
        let cell = |index| [(index % self.columns) as i32, (index / self.columns) as i32];
        self.tiles.iter().enumerate().map(move |(index, &tile)| (cell(index), tile))
    }

    /// What fills `cell`.
    pub fn tile(&self, cell: Cell) -> Tile {
        self.index(cell).map_or(Tile::Wall, |index| self.tiles[index])
    }

    /// Fills `cell`, unless it lies outside the grid.
    pub fn set(&mut self, cell: Cell, tile: Tile) {
        if let Some(index) = self.index(cell) {
            self.tiles[index] = tile;
        }
    }

    /// The cell that holds `point`.
    pub fn cell_at(&self, point: Point) -> Cell {
        point.map(|it| if it.is_nan() { -1 } else { (it / self.cell_size).floor() as i32 })
    }

    /// The middle of `cell`.
    pub fn center(&self, cell: Cell) -> Point {
        cell.map(|it| (it as f32 + 0.5) * self.cell_size)
    }

    /// Whether `point` lies on open ground.
    pub fn is_walkable(&self, point: Point) -> bool {
        self.tile(self.cell_at(point)).is_open()
    }

    /// Whether the straight line from one point to the other crosses only open cells.
    ///
    /// The first cell does not count, so whoever a door closes on can step out of it.
    pub fn is_clear(&self, from: Point, to: Point) -> bool {
        let length = distance(from, to);
        match direction(from, to) {
            Some(along) => self.reach(from, along, length) >= length,
            None => from == to,
        }
    }

    /// How far a ray from `from` gets along a `direction` of length 1, up to `limit`.
    pub fn reach(&self, from: Point, direction: Point, limit: f32) -> f32 {
        let mut cell = self.cell_at(from);
        if !self.contains(cell) {
            return 0.0;
        }
        // Each turn enters the next cell on the ray, and past the edge all is wall.
        loop {
            let [x, y] = [0, 1].map(|axis| {
                let border = (cell[axis] + i32::from(direction[axis] > 0.0)) as f32;
                if direction[axis].abs() > 0.0 {
                    (border * self.cell_size - from[axis]) / direction[axis]
                } else {
                    f32::INFINITY
                }
            });
            let (axis, length) = if x <= y { (0, x) } else { (1, y) };
            if length >= limit {
                return limit;
            }
            cell[axis] += if direction[axis] > 0.0 { 1 } else { -1 };
            if !self.tile(cell).is_open() {
                return length.max(0.0);
            }
        }
    }

    /// Like [`Grid::is_clear`], for a body that should not scrape past corners.
    pub(super) fn is_roomy(&self, from: Point, to: Point) -> bool {
        let Some([x, y]) = direction(from, to) else { return from == to };
        let beside = |side: f32| {
            let [from, to] = [from, to].map(|end| offset(end, [-y, x], side * self.cell_size));
            self.is_clear(from, to)
        };
        self.is_clear(from, to) && beside(0.35) && beside(-0.35)
    }

    pub(super) fn contains(&self, cell: Cell) -> bool {
        self.index(cell).is_some()
    }

    fn index(&self, [column, row]: Cell) -> Option<usize> {
        let column = usize::try_from(column).ok()?;
        let row = usize::try_from(row).ok()?;
        (column < self.columns && row < self.tiles.len() / self.columns)
            .then(|| row * self.columns + column)
    }
}
