//! The tidy tree: Walker's drawing in linear time, after Buchheim, Jünger and Leipert.

use super::{Options, Rect, finite_size};

/// Where [`tree`] put each box.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TreeLayout {
    /// One for each node, in the order given.
    pub boxes: Vec<Rect>,
    /// Surrounds them all. Its corner is at the origin.
    pub bounds: Rect,
}

/// Lays out a tree, in linear time and without recursion.
///
/// Each node is its parent's index and its size. A parent comes before its children, and they keep
/// their order. A node whose parent is `None` or does not come before it is a root; several roots
/// stand side by side. Each parent is centered on its children, and a level's boxes line up on the
/// side that faces their parents.
///
/// ```
/// use tickwood_inspect::layout::{self, Options};
///
/// let nodes = [(None, [40.0, 20.0]), (Some(0), [92.0, 20.0]), (Some(0), [92.0, 30.0])];
/// let placed = layout::tree(nodes, Options::default());
/// assert_eq!(placed.boxes[0].center(), [100.0, 10.0]);
/// assert_eq!(placed.bounds.size(), [200.0, 94.0]);
/// ```
pub fn tree(
    nodes: impl IntoIterator<Item = (Option<usize>, [f32; 2])>,
    options: Options,
) -> TreeLayout {
    // Slot 0 is an unseen root above the real ones.
    let mut packer = Packer { slots: vec![Slot::default()], gap: options.sibling_gap.into() };
    let mut thickness = vec![0.0_f32];
    for (index, (parent, size)) in nodes.into_iter().enumerate() {
        let parent = parent.filter(|&parent| parent < index).map_or(0, |parent| parent + 1);
        let size = options.direction.turn(finite_size(size));
        let level = packer.slots[parent].level + 1;
        let rank = packer.slots[parent].children.len();
        packer.slots[parent].children.push(index + 1);
        packer.slots.push(Slot {
            parent,
            level,
            rank,
            size,
            ancestor: index + 1,
            ..Slot::default()
        });
        thickness.resize(thickness.len().max(level + 1), 0.0);
        thickness[level] = thickness[level].max(size[1]);
    }
    for parent in (0..packer.slots.len()).rev() {
        packer.arrange_children(parent);
    }

    let mut slots = packer.slots;
    for index in 1..slots.len() {
        let above = slots[slots[index].parent].offset;
        slots[index].center += above;
        slots[index].offset += above;
    }
    let start = |slot: &Slot| slot.center - f64::from(slot.size[0]) / 2.0;
    let origin = slots[1..].iter().map(start).fold(f64::INFINITY, f64::min);
    let mut along = vec![0.0; thickness.len()];
    for level in 2..along.len() {
        along[level] = along[level - 1] + thickness[level - 1] + options.level_gap;
    }
    let place = |slot: &Slot| {
        let min = [(start(slot) - origin) as f32, along[slot.level]];
        let max = [min[0] + slot.size[0], min[1] + slot.size[1]];
        Rect { min: options.direction.turn(min), max: options.direction.turn(max) }
    };
    let boxes: Vec<Rect> = slots[1..].iter().map(place).collect();
    TreeLayout { bounds: Rect::around(boxes.iter().copied()), boxes }
}

#[derive(Default)]
struct Slot {
    parent: usize,
    children: Vec<usize>,
    level: usize,
    /// Its place among its siblings.
    rank: usize,
    size: [f32; 2],
    /// Its middle, before its ancestors' offsets are added.
    center: f64,
    /// Added to everything below it.
    offset: f64,
    /// Moves owed to the siblings before it, settled in one pass.
    shift: f64,
    change: f64,
    /// For a leaf: the next node of the outline that it lies on.
    thread: Option<usize>,
    /// The subtree whose right outline it last lay on.
    ancestor: usize,
}

struct Packer {
    slots: Vec<Slot>,
    gap: f64,
}

/// A position on a subtree's outline, with the offsets met on the way down.
#[derive(Clone, Copy)]
struct Contour {
    slot: usize,
    offset: f64,
}

impl Packer {
    /// Packs the finished subtrees of `parent` side by side, and centers it on them.
    fn arrange_children(&mut self, parent: usize) {
        let children = self.slots[parent].children.clone();
        let (Some(&first), Some(&last)) = (children.first(), children.last()) else { return };
        let mut deepest = first;
        for &[previous, child] in children.array_windows() {
            let center = self.slots[previous].center + self.distance(previous, child);
            let slot = &mut self.slots[child];
            slot.offset = center - slot.center;
            slot.center = center;
            self.separate(first, previous, child, &mut deepest);
        }
        let mut shift = 0.0;
        let mut change = 0.0;
        for &child in children.iter().rev() {
            let slot = &mut self.slots[child];
            slot.center += shift;
            slot.offset += shift;
            change += slot.change;
            shift += slot.shift + change;
        }
        self.slots[parent].center = (self.slots[first].center + self.slots[last].center) / 2.0;
    }

    /// Pushes the subtree of `node` clear of those from `first` to `previous`, level by level.
    fn separate(&mut self, first: usize, previous: usize, node: usize, deepest: &mut usize) {
        let [mut far_left, mut left, mut right, mut far_right] = [first, previous, node, node]
            .map(|slot| Contour { slot, offset: self.slots[slot].offset });
        while let (Some(a), Some(b)) = (self.next_right(left.slot), self.next_left(right.slot)) {
            left.slot = a;
            right.slot = b;
            far_left.slot = self.next_left(far_left.slot).unwrap_or(a);
            far_right.slot = self.next_right(far_right.slot).unwrap_or(b);
            self.slots[far_right.slot].ancestor = node;
            let apart =
                (self.slots[b].center + right.offset) - (self.slots[a].center + left.offset);
            let push = self.distance(a, b) - apart;
            if push > 0.0 {
                let ancestor = self.slots[a].ancestor;
                let is_sibling = self.slots[ancestor].parent == self.slots[node].parent;
                self.push(if is_sibling { ancestor } else { *deepest }, node, push);
                right.offset += push;
                far_right.offset += push;
            }
            for contour in [&mut far_left, &mut left, &mut right, &mut far_right] {
                contour.offset += self.slots[contour.slot].offset;
            }
        }
        if let (Some(next), None) = (self.next_right(left.slot), self.next_right(far_right.slot)) {
            self.slots[far_right.slot].thread = Some(next);
            self.slots[far_right.slot].offset += left.offset - far_right.offset;
        }
        if let (Some(next), None) = (self.next_left(right.slot), self.next_left(far_left.slot)) {
            self.slots[far_left.slot].thread = Some(next);
            self.slots[far_left.slot].offset += right.offset - far_left.offset;
            *deepest = node;
        }
    }

    /// Moves `node` away from its sibling `from`, and spreads the siblings between them.
    fn push(&mut self, from: usize, node: usize, distance: f64) {
        let share = distance / (self.slots[node].rank - self.slots[from].rank) as f64;
        self.slots[from].change += share;
        let slot = &mut self.slots[node];
        slot.change -= share;
        slot.shift += distance;
        slot.center += distance;
        slot.offset += distance;
    }

    fn distance(&self, a: usize, b: usize) -> f64 {
        f64::from(self.slots[a].size[0] + self.slots[b].size[0]) / 2.0 + self.gap
    }

    fn next_left(&self, slot: usize) -> Option<usize> {
        self.slots[slot].children.first().copied().or(self.slots[slot].thread)
    }

    fn next_right(&self, slot: usize) -> Option<usize> {
        self.slots[slot].children.last().copied().or(self.slots[slot].thread)
    }
}
