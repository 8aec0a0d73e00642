//! A layered drawing of a graph, in `[across, along]` coordinates.
//!
//! Boxes stand on even layers. Each edge reserves a cell on every layer that it crosses, one of
//! them as large as its label, so no line runs through a box or another line's label.

use super::{Options, Rect};

/// Past this many cells, a long edge reserves room for its label only.
const MOST_CELLS: usize = 20_000;
const SWEEPS: usize = 12;
/// Half the width of an edge from a box to itself.
const LOOP_RADIUS: f32 = 10.0;
/// The least size of the cell that such an edge turns in.
const LOOP_ROOM: f32 = 28.0;
/// The most space between two lines that end on one side of a box.
const PORT_GAP: f32 = 20.0;

pub(super) struct Edge {
    pub from: usize,
    pub to: usize,
    pub label: [f32; 2],
}

pub(super) struct Route {
    pub points: Vec<[f32; 2]>,
    pub label: Rect,
}

#[derive(Default)]
struct Cell {
    size: [f32; 2],
    layer: usize,
    across: f32,
    /// Its neighbors on earlier layers.
    earlier: Vec<usize>,
    /// Its neighbors on later layers.
    later: Vec<usize>,
}

/// The cells of one edge, from the earlier layer to the later.
struct Chain {
    cells: Vec<usize>,
    label: usize,
}

pub(super) fn arrange(
    sizes: &[[f32; 2]],
    edges: &[Edge],
    options: Options,
) -> (Vec<Rect>, Vec<Route>) {
    let cell =
        |(&size, rank): (&[f32; 2], usize)| Cell { size, layer: 2 * rank, ..Cell::default() };
    let cells = sizes.iter().zip(ranks(sizes.len(), edges)).map(cell).collect();
    let mut grid = Grid { cells, layers: Vec::new(), bands: Vec::new() };
    let chains: Vec<Chain> = edges.iter().map(|edge| grid.reserve(edge)).collect();
    grid.order();
    grid.place(options);
    let ports = grid.ports(&chains);
    let route = |((edge, chain), ports): ((&Edge, &Chain), Ports)| {
        let mut points = grid.line(chain, ports);
        if chain.cells[0] != edge.from {
            points.reverse();
        }
        Route { points, label: Rect::centered(grid.rect(chain.label).center(), edge.label) }
    };
    let routes = edges.iter().zip(&chains).zip(ports).map(route).collect();
    ((0..sizes.len()).map(|index| grid.rect(index)).collect(), routes)
}

/// Numbers the boxes so that most edges lead to a higher number, and none stays level.
fn ranks(count: usize, edges: &[Edge]) -> Vec<usize> {
    let mut targets = vec![Vec::new(); count];
    let mut neighbors = vec![Vec::new(); count];
    for edge in edges.iter().filter(|edge| edge.from != edge.to) {
        targets[edge.from].push(edge.to);
        neighbors[edge.from].push(edge.to);
        neighbors[edge.to].push(edge.from);
    }
    let mut seen = vec![false; count];
    let mut finished = Vec::new();
    for root in 0..count {
        if std::mem::replace(&mut seen[root], true) {
            continue;
        }
        let mut path = vec![(root, targets[root].iter())];
        while let Some((at, rest)) = path.last_mut() {
            match rest.find(|&&next| !std::mem::replace(&mut seen[next], true)) {
                Some(&next) => path.push((next, targets[next].iter())),
                None => {
                    finished.push(*at);
                    path.pop();
                }
            }
        }
    }
    let mut rank: Vec<Option<usize>> = vec![None; count];
    for &at in finished.iter().rev() {
        rank[at] =
            Some(neighbors[at].iter().filter_map(|&it| rank[it]).max().map_or(0, |it| it + 1));
    }
    let mut rank: Vec<usize> = rank.into_iter().flatten().collect();
    // A box that nothing leads to, such as "any state", moves up close to its targets.
    for at in 1..count {
        if rank[at] == 0
            && let Some(next) = neighbors[at].iter().map(|&it| rank[it]).min()
        {
            rank[at] = next.saturating_sub(1);
        }
    }
    rank
}

/// Cells of one layer that press on each other, and so move together.
struct Run {
    /// The sum of the moves that its cells would make alone.
    total_shift: f32,
    cells: usize,
}

impl Run {
    fn shift(&self) -> f32 {
        self.total_shift / self.cells as f32
    }
}

/// One end of a chain, which needs a place on a side of its box.
struct ChainEnd {
    chain: usize,
    is_start: bool,
    cell: usize,
    /// Whether it is on the side that faces the later layers.
    is_far_side: bool,
    /// Where its line heads, across the layers.
    toward: f32,
}

impl ChainEnd {
    fn side(&self) -> (usize, bool) {
        (self.cell, self.is_far_side)
    }
}

/// Where a chain's line touches its two boxes.
#[derive(Clone, Copy, Default)]
struct Ports {
    start: [f32; 2],
    end: [f32; 2],
}

struct Grid {
    cells: Vec<Cell>,
    layers: Vec<Vec<usize>>,
    /// Where each layer begins and ends.
    bands: Vec<[f32; 2]>,
}

impl Grid {
    fn reserve(&mut self, edge: &Edge) -> Chain {
        let mut ends = [edge.from, edge.to];
        ends.sort_by_key(|&end| self.cells[end].layer);
        let [first, last] = ends.map(|end| self.cells[end].layer);
        let is_loop = edge.from == edge.to;
        let label_layer = if ends[0] == edge.from { first + 1 } else { last - 1 };
        let is_label_only = is_loop || self.cells.len() + last - first > MOST_CELLS;
        let crossed = if is_label_only { label_layer..label_layer + 1 } else { first + 1..last };
        let mut chain = Chain { cells: vec![ends[0]], label: 0 };
        for layer in crossed {
            let mut size = [0.0; 2];
            if layer == label_layer {
                let room = if is_loop { LOOP_ROOM } else { 0.0 };
                chain.label = self.cells.len();
                size = edge.label.map(|side| side.max(room));
            }
            chain.cells.push(self.cells.len());
            self.cells.push(Cell { size, layer, ..Cell::default() });
        }
        chain.cells.extend((!is_loop).then_some(ends[1]));
        for &[earlier, later] in chain.cells.array_windows() {
            self.cells[earlier].later.push(later);
            self.cells[later].earlier.push(earlier);
        }
        chain
    }

    /// Where these neighbors are on average, or else where `cell` is.
    fn mean<'a>(&self, cell: usize, neighbors: impl IntoIterator<Item = &'a usize>) -> f32 {
        let add = |(sum, count), &it: &usize| (sum + self.cells[it].across, count + 1.0);
        let (sum, count) = neighbors.into_iter().fold((0.0, 0.0), add);
        if count == 0.0 { self.cells[cell].across } else { sum / count }
    }

    /// Sorts each layer by where its neighbors are, down and up in turn, to undo crossings.
    fn order(&mut self) {
        for (index, cell) in self.cells.iter_mut().enumerate() {
            self.layers.resize(self.layers.len().max(cell.layer + 1), Vec::new());
            cell.across = self.layers[cell.layer].len() as f32;
            self.layers[cell.layer].push(index);
        }
        for sweep in 0..=SWEEPS {
            let is_downward = sweep % 2 == 0;
            let count = self.layers.len();
            for step in 0..count {
                let layer = if is_downward { step } else { count - 1 - step };
                let key = |&cell: &usize| {
                    let Cell { earlier, later, .. } = &self.cells[cell];
                    (self.mean(cell, if is_downward { earlier } else { later }), cell)
                };
                let mut keyed: Vec<_> = self.layers[layer].iter().map(key).collect();
                keyed.sort_by(|(a, _), (b, _)| a.total_cmp(b));
                for (place, &(_, cell)) in keyed.iter().enumerate() {
                    self.layers[layer][place] = cell;
                    self.cells[cell].across = place as f32 - (keyed.len() - 1) as f32 / 2.0;
                }
            }
        }
    }

    fn place(&mut self, options: Options) {
        let mut along = 0.0;
        for layer in &self.layers {
            let thickness = layer.iter().map(|&it| self.cells[it].size[1]).fold(0.0, f32::max);
            self.bands.push([along, along + thickness]);
            along += thickness + options.level_gap;
        }
        for _ in 0..2 * SWEEPS {
            let layers = 0..self.layers.len();
            for layer in layers.clone().chain(layers.rev()) {
                self.settle(layer, options.sibling_gap);
            }
        }
    }

    /// Moves a layer's cells as near to their neighbors as their order and sizes allow.
    fn settle(&mut self, layer: usize, gap: f32) {
        let mut runs: Vec<Run> = Vec::new();
        let mut packed = Vec::new();
        let mut end = 0.0;
        for &index in &self.layers[layer] {
            let cell = &self.cells[index];
            let center = end + cell.size[0] / 2.0;
            end += cell.size[0] + gap;
            packed.push((index, center));
            let wanted = self.mean(index, cell.earlier.iter().chain(&cell.later));
            let mut run = Run { total_shift: wanted - center, cells: 1 };
            while let Some(last) = runs.pop_if(|last| last.shift() > run.shift()) {
                run.total_shift += last.total_shift;
                run.cells += last.cells;
            }
            runs.push(run);
        }
        let shifts = runs.iter().flat_map(|run| std::iter::repeat_n(run.shift(), run.cells));
        for ((index, center), shift) in packed.into_iter().zip(shifts) {
            self.cells[index].across = center + shift;
        }
    }

    fn rect(&self, cell: usize) -> Rect {
        let Cell { size, layer, across, .. } = self.cells[cell];
        Rect::centered([across, (self.bands[layer][0] + self.bands[layer][1]) / 2.0], size)
    }

    /// Puts the ends of the chains on the sides of their boxes: apart, and as straight as can be.
    fn ports(&self, chains: &[Chain]) -> Vec<Ports> {
        let mut ends = Vec::new();
        for (chain, Chain { cells, .. }) in chains.iter().enumerate() {
            let across = |place: usize| self.cells[cells[place]].across;
            let start = ChainEnd {
                chain,
                is_start: true,
                cell: cells[0],
                is_far_side: true,
                toward: across(1),
            };
            // A loop has only its box and its label's cell.
            if cells.len() == 2 {
                ends.push(ChainEnd { toward: across(1) - LOOP_RADIUS, ..start });
                ends.push(ChainEnd { is_start: false, toward: across(1) + LOOP_RADIUS, ..start });
            } else {
                let cell = cells[cells.len() - 1];
                let toward = across(cells.len() - 2);
                ends.push(start);
                ends.push(ChainEnd { chain, is_start: false, cell, is_far_side: false, toward });
            }
        }
        ends.sort_by(|a, b| a.side().cmp(&b.side()).then(a.toward.total_cmp(&b.toward)));
        let mut ports = vec![Ports::default(); chains.len()];
        for side in ends.chunk_by(|a, b| a.side() == b.side()) {
            let ChainEnd { cell, is_far_side, .. } = side[0];
            let rect = self.rect(cell);
            let along = if is_far_side { rect.max[1] } else { rect.min[1] };
            let gap = (rect.size()[0] / (side.len() + 1) as f32).min(PORT_GAP);
            let mut across = rect.min[0];
            for (place, end) in side.iter().enumerate() {
                let latest = rect.max[0] - gap * (side.len() - place) as f32;
                across = end.toward.min(latest).max(across + gap);
                let ports = &mut ports[end.chain];
                let port = if end.is_start { &mut ports.start } else { &mut ports.end };
                *port = [across, along];
            }
        }
        ports
    }

    fn line(&self, chain: &Chain, Ports { start, end }: Ports) -> Vec<[f32; 2]> {
        let band = |cell: usize| self.bands[self.cells[cell].layer];
        let mut points = vec![start];
        let edge = band(chain.cells[0])[1];
        bend(&mut points, [start[0], edge]);
        if let [_, label] = chain.cells[..] {
            let [across, along] = self.rect(label).center();
            bend(&mut points, [across - LOOP_RADIUS, along]);
            let half_turn = (1..=8).map(|step| step as f32 / 8.0 * std::f32::consts::PI);
            points.extend(
                half_turn
                    .map(|it| [across - LOOP_RADIUS * it.cos(), along + LOOP_RADIUS * it.sin()]),
            );
            bend(&mut points, [end[0], edge]);
        } else if let [_, ref between @ .., last] = chain.cells[..] {
            for &cell in between {
                for along in band(cell) {
                    bend(&mut points, [self.cells[cell].across, along]);
                }
            }
            bend(&mut points, [end[0], band(last)[0]]);
        }
        bend(&mut points, end);
        points
    }
}

/// Continues a line to `to`, leaving and arriving square to the layers.
fn bend(points: &mut Vec<[f32; 2]>, to: [f32; 2]) {
    let Some(&from) = points.last().filter(|&&from| from != to) else { return };
    let steps = if (from[0] - to[0]).abs() < 0.5 { 1 } else { 14 };
    points.extend((1..steps).map(|step| {
        let t = step as f32 / steps as f32;
        // A cubic curve whose two handles are square to the layers.
        let across = t * t * (3.0 - 2.0 * t);
        let along = t * (1.5 - 1.5 * t + t * t);
        [from[0] + (to[0] - from[0]) * across, from[1] + (to[1] - from[1]) * along]
    }));
    points.push(to);
}
