//! A machine as states and labeled arrows, with each state's nodes inside it.

use tickwood::Status;
use tickwood::document::{Machine, Transition};

use super::ink::{self, BORDER, CAPTION, DETAIL, Font, Ink, PAPER, TITLE};
use super::{Picture, Scene};
use crate::colors::{self, Family};
use crate::layout::{self, Arrow, Options, Rect};
use crate::parts::{Kind, Part};
use crate::words;

const HEADER: f32 = 30.0;
const PADDING: f32 = 14.0;
const START: f32 = 44.0;

struct StateBox<'a> {
    part: &'a Part<'a>,
    name: String,
    inside: Picture,
}

impl StateBox<'_> {
    fn size(&self) -> [f32; 2] {
        let [width, height] = self.inside.bounds.size();
        let width = width.max(TITLE.width(&self.name) + START + 8.0) + 2.0 * PADDING;
        [width, HEADER + if height > 0.0 { height + 2.0 * PADDING } else { 28.0 }]
    }

    fn draw(&self, ink: &mut Ink, rect: Rect, is_first: bool) {
        let color = Family::State.color();
        let [left, top] = rect.min;
        let header = Rect { min: rect.min, max: [rect.max[0], top + HEADER] };
        ink.rect(rect, 9.0, "#FBFBFF", color);
        ink.rect(Rect { max: [rect.max[0], top + 24.0], ..header }, 9.0, color, color);
        ink.rect(Rect { min: [left, top + 12.0], ..header }, 0.0, color, color);
        let middle = top + HEADER / 2.0;
        ink.text([left + PADDING, middle], Font { color: PAPER, ..TITLE }, &self.name);
        if is_first {
            let at = [rect.max[0] - PADDING - START / 2.0, middle];
            ink.rect(Rect::centered(at, [START, 17.0]), 8.5, PAPER, "none");
            ink.centered(at, Font { is_bold: true, color: "#3949AB", ..CAPTION }, "start");
        }
        if self.inside.ink.0.is_empty() {
            ink.centered([rect.center()[0], top + HEADER + 14.0], CAPTION, "waits");
        }
        let x = rect.center()[0] - self.inside.bounds.size()[0] / 2.0;
        ink.place(&self.inside.ink, [x, top + HEADER + PADDING]);
    }
}

impl Scene<'_> {
    pub(super) fn machine(&self, index: usize, machine: &Machine) -> Picture {
        let state_box = |&child: &usize| {
            let part = &self.parts[child];
            let Kind::State(state) = part.kind else { return None };
            let is_drawn = |&it: &usize| !matches!(self.parts[it].kind, Kind::Transition(_));
            let inside = self.forest(part.children.iter().copied().filter(is_drawn));
            Some(StateBox { part, name: words::clip(&state.name, 60), inside })
        };
        let states: Vec<_> = self.parts[index].children.iter().filter_map(state_box).collect();
        let placed = spread(machine, &states, self.direction);
        let mut ink = Ink::default();
        let mut labels = Ink::default();
        for arrow in &placed.arrows {
            draw_arrow(&mut ink, arrow);
            let list = arrow.from.map_or(&machine.any, |from| &machine.states[from].transitions);
            let transition = &list[arrow.index];
            let draw = |ink: &mut Ink| draw_label(ink, transition, arrow.label);
            self.grouped(&mut labels, Some(transition.span), draw);
        }
        for (at, (state, &rect)) in states.iter().zip(&placed.states).enumerate() {
            self.grouped(&mut ink, state.part.span(), |ink| state.draw(ink, rect, at == 0));
            self.mark_status(&mut ink, state.part, rect, 9.0);
        }
        for (rect, name, status) in [
            (placed.any, "any state", None),
            (placed.success, "success", Some(Status::Success)),
            (placed.failure, "failure", Some(Status::Failure)),
        ] {
            let Some(rect) = rect else { continue };
            ink.rect(rect, 15.0, PAPER, colors::status(status));
            ink.centered(rect.center(), Font { is_bold: true, ..DETAIL }, name);
        }
        ink.0 += &labels.0;
        Picture { ink, bounds: placed.bounds }
    }
}

/// Lays the machine out. `at` suits an editor's small boxes, so here it is scaled until these fit.
fn spread(
    machine: &Machine,
    states: &[StateBox],
    direction: layout::Direction,
) -> layout::MachineLayout {
    let label_size = |transition: &Transition| {
        let lines = label(transition);
        let width = lines.iter().map(|line| DETAIL.width(line)).fold(0.0, f32::max);
        [width + 16.0, 8.0 + 14.0 * lines.len() as f32]
    };
    let pinned = machine.states.iter().zip(states);
    let pinned: Vec<_> =
        pinned.filter_map(|(it, drawn)| Some((it.at?, drawn.size()))).take(200).collect();
    let mut scale = 1.0_f64;
    for (index, (a, a_size)) in pinned.iter().enumerate() {
        for (b, b_size) in &pinned[..index] {
            let need = |axis: usize, gap: f32| {
                f64::from((a_size[axis] + b_size[axis]) / 2.0 + gap) / (a[axis] - b[axis]).abs()
            };
            scale = scale.max(need(0, 170.0).min(need(1, 90.0)));
        }
    }
    let mut scaled = Machine::default();
    scaled.any = machine.any.clone();
    for state in &machine.states {
        let mut bare = tickwood::document::State::new(&state.name);
        bare.transitions = state.transitions.clone();
        // States that nearly coincide say nothing about the shape.
        bare.at = state.at.filter(|_| scale < 20.0).map(|at| at.map(|it| it * scale));
        scaled.states.push(bare);
    }
    let options = Options { sibling_gap: 28.0, level_gap: 34.0, ..Options::new(direction) };
    layout::machine(&scaled, |index| states[index].size(), label_size, options)
}

fn label(transition: &Transition) -> Vec<String> {
    let mut lines = match words::clauses(transition).as_str() {
        "" => vec!["at once".into()],
        clauses => ink::wrap(clauses),
    };
    lines.extend(words::block(transition).iter().flat_map(|block| ink::wrap(block)));
    lines
}

fn draw_label(ink: &mut Ink, transition: &Transition, rect: Rect) {
    ink.rect(rect, 6.0, PAPER, BORDER);
    for (row, line) in label(transition).iter().enumerate() {
        let y = rect.min[1] + 11.0 + 14.0 * row as f32;
        ink.centered([rect.center()[0], y], DETAIL, line);
    }
}

fn draw_arrow(ink: &mut Ink, Arrow { points, .. }: &Arrow) {
    const HEAD: f32 = 10.0;
    let Some(&tip) = points.last() else { return };
    let color = Family::State.color();
    let away = |at: &[f32; 2]| (at[0] - tip[0]).hypot(at[1] - tip[1]);
    let base = points.iter().rposition(|at| away(at) > HEAD).unwrap_or(0);
    let back = [0, 1].map(|axis| (points[base][axis] - tip[axis]) / away(&points[base]).max(0.01));
    let behind = |aside: f32| {
        [tip[0] + HEAD * back[0] - aside * back[1], tip[1] + HEAD * back[1] + aside * back[0]]
    };
    let path = |points: &[[f32; 2]]| {
        let pairs: Vec<_> = points.iter().map(|[x, y]| format!("{x:.1} {y:.1}")).collect();
        format!("M{}", pairs.join("L"))
    };
    ink.connector(&path(&[&points[..=base], &[behind(0.0)]].concat()), color, false);
    ink.line(format!(r#"<path d="{}Z" fill="{color}"/>"#, path(&[tip, behind(4.5), behind(-4.5)])));
}
