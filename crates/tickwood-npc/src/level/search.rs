//! One A* search that can stop after any cell and go on in a later tick.

use std::collections::HashMap;
use std::sync::Arc;

use pathfinding::directed::dijkstra::{DijkstraReachableItem, dijkstra_reach};

use super::grid::{Cell, Grid};
use crate::Point;

const STRAIGHT: u64 = 70;
const DIAGONAL: u64 = 99;

/// The cells in the order that A* visits them.
trait Frontier: Iterator<Item = DijkstraReachableItem<Cell, u64>> + Send + Sync {
    fn boxed_clone(&self) -> Box<dyn Frontier>;
}

impl<I> Frontier for I
where
    I: Iterator<Item = DijkstraReachableItem<Cell, u64>> + Clone + Send + Sync + 'static,
{
    fn boxed_clone(&self) -> Box<dyn Frontier> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Frontier> {
    fn clone(&self) -> Self {
        (**self).boxed_clone()
    }
}

/// A search over the grid as it was when the search began.
#[derive(Clone)]
pub(super) struct Search {
    pub grid: Arc<Grid>,
    goal: Point,
    frontier: Box<dyn Frontier>,
    parents: HashMap<Cell, Option<Cell>>,
}

/// What a share of the budget bought.
pub(super) enum Outcome {
    Unfinished,
    NotFound,
    /// The middle of each cell on the way, then the goal.
    Found(Vec<Point>),
}

impl Search {
    /// `pathfinding::astar` cannot pause, but the crate's Dijkstra iterator can, and Dijkstra is A*
    /// once each step also costs what it adds to the estimate.
    pub fn new(grid: Arc<Grid>, from: Point, goal: Point) -> Self {
        let ground = Arc::clone(&grid);
        let end = grid.cell_at(goal);
        let frontier = dijkstra_reach(&grid.cell_at(from), move |&cell| {
            let steps = steps(&ground, cell).into_iter().flatten();
            steps.map(move |(next, cost)| (next, cost + estimate(next, end) - estimate(cell, end)))
        });
        Self { grid, goal, frontier: Box::new(frontier), parents: HashMap::new() }
    }

    /// Visits cells until the search ends or `budget`, less one for each, is spent.
    pub fn run(&mut self, budget: &mut usize) -> Outcome {
        let end = self.grid.cell_at(self.goal);
        while *budget > 0 {
            *budget -= 1;
            let possible = |cell| self.grid.contains(cell) && self.grid.is_walkable(self.goal);
            let visit = self.frontier.next().filter(|visit| possible(visit.node));
            let Some(visit) = visit else { return Outcome::NotFound };
            self.parents.insert(visit.node, visit.parent);
            if visit.node == end {
                let back = std::iter::successors(Some(end), |cell| self.parents[cell]);
                let mut points = vec![self.goal];
                points.extend(back.map(|cell| self.grid.center(cell)));
                points.reverse();
                return Outcome::Found(points);
            }
        }
        Outcome::Unfinished
    }
}

/// The open neighbors of a cell. A diagonal step never cuts a wall's corner.
fn steps(grid: &Grid, [x, y]: Cell) -> [Option<(Cell, u64)>; 8] {
    let open = |cell| grid.tile(cell).is_open();
    [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]].map(|[dx, dy]| {
        let next = [x.saturating_add(dx), y.saturating_add(dy)];
        if dx == 0 || dy == 0 {
            return open(next).then_some((next, STRAIGHT));
        }
        let cuts_no_corner = || open([next[0], y]) && open([x, next[1]]);
        (open(next) && cuts_no_corner()).then_some((next, DIAGONAL))
    })
}

/// The cost from one cell to another on an empty grid.
fn estimate(from: Cell, to: Cell) -> u64 {
    let [x, y] = [0, 1].map(|axis| u64::from(from[axis].abs_diff(to[axis])));
    DIAGONAL * x.min(y) + STRAIGHT * x.abs_diff(y)
}

/// Drops each point that a walker coming from `from` can cut straight past.
pub(super) fn straighten(grid: &Grid, mut from: Point, points: &[Point]) -> Vec<Point> {
    let mut corners = Vec::new();
    for (index, &point) in points.iter().enumerate() {
        if !points.get(index + 1).is_some_and(|&after| grid.is_roomy(from, after)) {
            corners.push(point);
            from = point;
        }
    }
    corners
}
