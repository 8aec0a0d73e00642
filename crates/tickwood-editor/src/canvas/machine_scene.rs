//! Builds the scene of a machine: states and arrows.

use egui::{Pos2, Rect};
use tickwood::document::{Machine, State, Transition};
use tickwood_inspect::colors::Family;
use tickwood_inspect::layout::{self, Direction};

use super::scene::{Arrow, Card, DETAIL_SIZE, LINE_HEIGHT, Ruler, Scene, Subject, placed};
use super::tree_scene::Sources;
use crate::look::{Icon, Look};
use crate::outline::title;
use crate::words::clauses;
use crate::{List, NodeRef, Selection, TransitionRef};

/// The words on a transition's arrow.
struct Label {
    lines: Vec<String>,
    size: [f32; 2],
}

fn label(transition: &Transition, ruler: &mut Ruler) -> Label {
    let lines = ruler.wrap(&clauses(transition).join("\n"), DETAIL_SIZE, 170.0, 4);
    let width = lines.iter().map(|line| ruler.width(line, DETAIL_SIZE)).fold(0.0, f32::max);
    let size = [width + 16.0, LINE_HEIGHT * lines.len() as f32 + 8.0];
    Label { lines, size }
}

/// What a state does, in a few names.
fn summary(state: &State) -> String {
    let leaves = state.body.iter().flat_map(|it| it.walk()).filter(|it| it.children.is_empty());
    let names: Vec<_> = leaves.map(title).take(3).collect();
    match names.as_slice() {
        [] => "waits".into(),
        [first, _, _] => format!("{first}, …"),
        names => names.join(", "),
    }
}

/// Lays out `machine`, which stands in for the one at `at` while a state is dragged.
pub(crate) fn build(
    from: Sources,
    at: &NodeRef,
    machine: &Machine,
    direction: Direction,
    ruler: &mut Ruler,
) -> Scene {
    let state_card = |(index, state): (usize, &State)| {
        let mut card = Card::new(Subject::Part(at.state(index).into()), Look::STATE, &state.name);
        card.list = Some(List::Body(at.state(index)));
        card.first_state = index == 0;
        card.commented = !state.comments.above.is_empty() || state.comments.beside.is_some();
        card.problem = from.problems.worst_in_state(&at.state(index), from.outline);
        card.measure(&summary(state), ruler);
        card.rect.set_width(card.rect.width().max(112.0));
        card.rect.set_height(card.rect.height() + 6.0);
        card
    };
    let mut cards: Vec<_> = machine.states.iter().enumerate().map(state_card).collect();
    let mut options = layout::Options::new(direction);
    options.sibling_gap = 22.0;
    options.level_gap = 28.0;
    let size = |index: usize| cards[index].rect.size().into();
    let layout = layout::machine(machine, size, |it| label(it, ruler).size, options);
    cards.iter_mut().zip(&layout.states).for_each(|(card, rect)| card.rect = placed(*rect));
    for (rect, subject, icon, title) in [
        (layout.any, Subject::Any, Icon::More, "any state"),
        (layout.success, Subject::End, Icon::Check, "success"),
        (layout.failure, Subject::End, Icon::Close, "failure"),
    ] {
        let card = Card::new(subject, Look::new(Family::Unknown, icon), title);
        cards.extend(rect.map(|rect| Card { rect: placed(rect), ..card }));
    }
    for (index, card) in cards.iter_mut().enumerate() {
        card.head = index;
        card.stack = card.rect;
        card.reach = card.rect;
    }

    let arrow = |arrow: &layout::Arrow| {
        let list = arrow.from.map_or(&machine.any, |state| &machine.states[state].transitions);
        let at = TransitionRef { machine: at.clone(), from: arrow.from, index: arrow.index };
        let points: Vec<Pos2> = arrow.points.iter().map(Pos2::from).collect();
        Arrow {
            problem: from.problems.worst_at(&Selection::Transition(at.clone())),
            lines: label(&list[arrow.index], ruler).lines,
            has_rivals: list.len() > 1,
            label: placed(arrow.label),
            reach: Rect::from_points(&points) | placed(arrow.label),
            points,
            at,
        }
    };
    let arrows = layout.arrows.iter().map(arrow).collect();
    Scene { cards, arrows, bounds: placed(layout.bounds), direction, ..Scene::default() }
}
