//! Places the cards of a tree.

use egui::{Rect, Vec2};
use tickwood_inspect::colors::Family;
use tickwood_inspect::layout::{self, Direction};

use super::scene::{Card, Scene, placed};

/// Between two cards of a stack.
const STACK_GAP: f32 = 5.0;

/// How a tree is laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Plan {
    pub direction: Direction,
    /// Whether decorators and calls sit right on their child, and so need no level of their own.
    pub stacks: bool,
}

/// The runs of cards that share one box of the layout. A run's cards are numbered in a row.
fn runs(cards: &[Card], stacks: bool) -> Vec<&[Card]> {
    let sits_on_child = |card: &Card| {
        stacks && card.children.len() == 1 && (!card.has_room || card.look.family == Family::State)
    };
    cards.chunk_by(|card, _| sits_on_child(card)).collect()
}

pub(crate) fn arrange(scene: &mut Scene, plan: Plan) {
    let mut options = layout::Options::new(plan.direction);
    let close = plan.direction == Direction::LeftRight && !plan.stacks;
    options.sibling_gap = if close { 10.0 } else { 16.0 };
    options.level_gap = 42.0;
    let runs = runs(&scene.cards, plan.stacks);
    let run_of: Vec<_> =
        runs.iter().enumerate().flat_map(|(at, run)| run.iter().map(move |_| at)).collect();
    let boxes = runs.iter().map(|run| {
        let width = run.iter().map(|card| card.rect.width()).fold(0.0, f32::max);
        let height: f32 = run.iter().map(|card| card.rect.height() + STACK_GAP).sum();
        (run[0].parent.map(|parent| run_of[parent]), [width, height - STACK_GAP])
    });
    let layout = layout::tree(boxes, options);

    let mut head = 0;
    let mut top = 0.0;
    for (index, card) in scene.cards.iter_mut().enumerate() {
        let stack = placed(layout.boxes[run_of[index]]);
        if index == 0 || run_of[index] != run_of[head] {
            head = index;
            top = 0.0;
        }
        let size = Vec2::new(stack.width(), card.rect.height());
        card.rect = Rect::from_min_size(stack.min + Vec2::DOWN * top, size);
        card.head = head;
        card.stack = stack;
        card.reach = card.rect;
        top += size.y + STACK_GAP;
    }
    for index in (0..scene.cards.len()).rev() {
        let Card { parent, reach, .. } = scene.cards[index];
        parent.into_iter().for_each(|parent| scene.cards[parent].reach |= reach);
    }
    scene.bounds = placed(layout.bounds);
    scene.direction = plan.direction;
    // Room for the count of a folded card's nodes.
    let (along, _) = scene.axes();
    scene.bounds.max += along * 14.0;
}
