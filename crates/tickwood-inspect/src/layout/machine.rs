//! Places a machine's states, and routes its transitions.

use std::collections::HashMap;

use tickwood::document::{Machine, Target, Transition};

use super::layers::{self, Edge, Route};
use super::{Options, Rect, finite_size};

/// The size of the boxes that stand for "any state", "success" and "failure".
const MARKER: [f32; 2] = [88.0, 30.0];
/// Past this many states and arrows, those that `at` displaced no longer dodge the rest.
const MOST_DODGED: usize = 400;
/// A state whose `at` is farther out than this is placed as though it had none.
const FARTHEST: f64 = 1e7;
/// How many arcs are tried for an arrow between pinned states.
const ARC_TRIES: usize = 12;
/// How far an arrow bends to make room for the one that comes back.
const TWO_WAY_BOW: f32 = 14.0;
/// How much farther each further arc bends.
const BOW_STEP: f32 = 26.0;

/// Where [`machine`] put each part.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MachineLayout {
    /// One for each state, in order.
    pub states: Vec<Rect>,
    /// Where the `any` transitions start, if there are some.
    pub any: Option<Rect>,
    /// Where `to success` leads, if it is used.
    pub success: Option<Rect>,
    /// Where `to failure` leads, if it is used.
    pub failure: Option<Rect>,
    /// One for each transition whose target exists.
    pub arrows: Vec<Arrow>,
    /// Surrounds all of these. Its corner need not be at the origin.
    pub bounds: Rect,
}

/// The path of one transition.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Arrow {
    /// The index of the state that it leaves, or `None` for an `any` transition.
    pub from: Option<usize>,
    /// Its index among that state's transitions, or the machine's `any`.
    pub index: usize,
    /// A smooth line of two points or more, from the edge of one box to the edge of the other.
    pub points: Vec<[f32; 2]>,
    /// Where its label goes, on top of the line.
    pub label: Rect,
}

/// Lays out a machine, given the size of each state and of each transition's label.
///
/// A state with `at` has its center there. The others stand in layers from the first state on, so
/// that most arrows point one way and none crosses a box or a label.
///
/// ```
/// use tickwood::document::{Machine, State, Target, Transition};
/// use tickwood_inspect::layout::{self, Options};
///
/// let mut door = Machine::default();
/// door.states = vec![State::new("Closed"), State::new("Open")];
/// door.states[0].transitions.push(Transition::new(Target::named("Open")));
/// let placed = layout::machine(&door, |_| [120.0, 40.0], |_| [60.0, 18.0], Options::default());
/// assert!(placed.states[0].max[1] < placed.arrows[0].label.min[1]);
/// assert!(placed.arrows[0].label.max[1] < placed.states[1].min[1]);
/// ```
pub fn machine(
    machine: &Machine,
    state_size: impl FnMut(usize) -> [f32; 2],
    mut label_size: impl FnMut(&Transition) -> [f32; 2],
    options: Options,
) -> MachineLayout {
    let turn = |point| options.direction.turn(point);
    let states = machine.states.iter().enumerate();
    let named: HashMap<_, _> = states.clone().rev().map(|(at, it)| (&it.name, at)).collect();
    let mut sizes: Vec<_> =
        (0..machine.states.len()).map(state_size).map(finite_size).map(turn).collect();
    let mut any = None;
    let mut success = None;
    let mut failure = None;
    let mut marker = |marker: &mut Option<usize>| {
        *marker.get_or_insert_with(|| {
            sizes.push(turn(MARKER));
            sizes.len() - 1
        })
    };
    let mut edges = Vec::new();
    let mut owners = Vec::new();
    let lists = states.map(|(at, it)| (Some(at), &it.transitions)).chain([(None, &machine.any)]);
    for (owner, transitions) in lists {
        for (index, transition) in transitions.iter().enumerate() {
            let to = match &transition.to {
                Target::State(name) => named.get(name).copied(),
                Target::Success => Some(marker(&mut success)),
                _ => Some(marker(&mut failure)),
            };
            let Some(to) = to else { continue };
            let from = owner.unwrap_or_else(|| marker(&mut any));
            edges.push(Edge { from, to, label: turn(finite_size(label_size(transition))) });
            owners.push((owner, index));
        }
    }
    let (mut boxes, mut routes) = layers::arrange(&sizes, &edges, options);
    let turn_rect = |rect: &mut Rect| *rect = Rect { min: turn(rect.min), max: turn(rect.max) };
    boxes.iter_mut().for_each(turn_rect);
    for route in &mut routes {
        turn_rect(&mut route.label);
        route.points.iter_mut().for_each(|point| *point = turn(*point));
    }
    if pin_states(machine, &mut boxes[..machine.states.len()], options) {
        place_markers(&mut boxes, machine.states.len(), &edges, options);
        reroute(&boxes, &edges, &mut routes);
    }
    let points = routes.iter().flat_map(|route| &route.points).copied().map(Rect::point);
    let labels = routes.iter().map(|route| route.label);
    let bounds = Rect::around(boxes.iter().copied().chain(points).chain(labels));
    let arrow = |((from, index), Route { points, label })| Arrow { from, index, points, label };
    let [any, success, failure] = [any, success, failure].map(|it| it.map(|at| boxes[at]));
    boxes.truncate(machine.states.len());
    let arrows = owners.into_iter().zip(routes).map(arrow).collect();
    MachineLayout { states: boxes, any, success, failure, arrows, bounds }
}

/// Moves each state that has `at` there, and the rest out of the way. Says whether any has.
fn pin_states(machine: &Machine, boxes: &mut [Rect], options: Options) -> bool {
    let mut taken = Vec::new();
    let mut free = Vec::new();
    for (index, rect) in boxes.iter_mut().enumerate() {
        match machine.states[index].at.filter(|at| at.iter().all(|it| it.abs() < FARTHEST)) {
            Some(at) => {
                *rect = Rect::centered(at.map(|it| it as f32), rect.size());
                taken.push(*rect);
            }
            None => free.push(rect),
        }
    }
    if taken.is_empty() {
        return false;
    }
    for rect in free.into_iter().take(MOST_DODGED) {
        for _ in 0..MOST_DODGED {
            let near = rect.grown(options.sibling_gap);
            let Some(hit) = taken.iter().take(MOST_DODGED).find(|it| it.overlaps(near)) else {
                break;
            };
            let down = hit.max[1] + 2.0 * options.level_gap - rect.min[1];
            rect.min[1] += down;
            rect.max[1] += down;
        }
        taken.push(*rect);
    }
    true
}

/// Puts "any state" above the states and the two ends below, each in line with one that it joins.
fn place_markers(boxes: &mut [Rect], states: usize, edges: &[Edge], options: Options) {
    let all = Rect::around(boxes[..states].iter().copied());
    let gap = 3.0 * options.level_gap;
    for marker in states..boxes.len() {
        let leads_out =
            edges.iter().find(|it| it.from == marker).map(|it| (it.to, all.min[1] - gap));
        let leads_in =
            || edges.iter().find(|it| it.to == marker).map(|it| (it.from, all.max[1] + gap));
        let Some((other, y)) = leads_out.or_else(leads_in) else { continue };
        let x = if other < states { boxes[other].center()[0] } else { all.max[0] + gap };
        let mut rect = Rect::centered([x, y], MARKER);
        if let Some(hit) = boxes[states..marker].iter().find(|it| it.overlaps(rect)) {
            rect = Rect::centered([hit.max[0] + MARKER[0], y], MARKER);
        }
        boxes[marker] = rect;
    }
}

/// Gives each edge the flattest arc that keeps clear of the boxes and of the labels so far.
fn reroute(boxes: &[Rect], edges: &[Edge], routes: &mut [Route]) {
    let mut drawn: HashMap<(usize, usize), usize> =
        edges.iter().map(|edge| ((edge.from, edge.to), 0)).collect();
    let tries = if boxes.len() + edges.len() > MOST_DODGED { 1 } else { ARC_TRIES };
    for (index, edge) in edges.iter().enumerate() {
        let two_way = drawn.contains_key(&(edge.to, edge.from));
        let count = drawn.entry((edge.from, edge.to)).or_default();
        let earlier = *count;
        *count += 1;
        let from = boxes[edge.from];
        let to = boxes[edge.to];
        let size = routes[index].label.size();
        let candidate = |attempt: usize| {
            let bow = TWO_WAY_BOW * f32::from(two_way) + BOW_STEP * (earlier + attempt / 2) as f32;
            let bow = if attempt % 2 == 1 && !two_way { -bow } else { bow };
            if edge.from == edge.to { self_loop(from, bow, size) } else { arc(from, to, bow, size) }
        };
        let clashes = |route: &Route| {
            let others = boxes.iter().filter(|&&it| it != from && it != to);
            let crossed = |it: &&Rect| route.points.iter().any(|&at| it.overlaps(Rect::point(at)));
            let solid = boxes.iter().chain(routes[..index].iter().map(|it| &it.label));
            others.filter(crossed).count()
                + solid.filter(|it| it.grown(3.0).overlaps(route.label)).count()
        };
        let score = |attempt: usize| if tries > 1 { clashes(&candidate(attempt)) } else { 0 };
        let clear = (0..tries).find(|&attempt| score(attempt) == 0);
        let best = clear.or_else(|| (0..tries).min_by_key(|&attempt| score(attempt)));
        routes[index] = candidate(best.unwrap_or(0));
    }
}

/// A curve between two boxes whose middle lies `bow` to the left of the straight way.
fn arc(from: Rect, to: Rect, bow: f32, label: [f32; 2]) -> Route {
    let a = from.center();
    let b = to.center();
    let length = (b[0] - a[0]).hypot(b[1] - a[1]).max(1.0);
    let left = [(b[1] - a[1]) / length, (a[0] - b[0]) / length];
    let control = [0, 1].map(|axis| (a[axis] + b[axis]) / 2.0 + 2.0 * bow * left[axis]);
    let start = border(from, control);
    let end = border(to, control);
    let control = [0, 1].map(|axis| (start[axis] + end[axis]) / 2.0 + bow * left[axis]);
    let at = |t: f32| {
        let u = 1.0 - t;
        [0, 1].map(|axis| u * u * start[axis] + 2.0 * u * t * control[axis] + t * t * end[axis])
    };
    let points = (0..=24).map(|step| at(step as f32 / 24.0)).collect();
    Route { points, label: Rect::centered(at(0.5), label) }
}

/// A curve from the top of a box back to it.
fn self_loop(rect: Rect, bow: f32, label: [f32; 2]) -> Route {
    let x = rect.center()[0];
    let top = rect.min[1];
    let height = 22.0 + bow + label[1] / 2.0;
    let half_turn = (0..=24).map(|step| step as f32 / 24.0 * std::f32::consts::PI);
    let points =
        half_turn.map(|it| [x - (bow + 4.0) * it.cos(), top - height * it.sin()]).collect();
    Route { points, label: Rect::centered([x, top - height], label) }
}

/// Where the way from a box's center to `toward` leaves the box.
fn border(rect: Rect, toward: [f32; 2]) -> [f32; 2] {
    let center = rect.center();
    let size = rect.size();
    let reach = |axis: usize| size[axis] / 2.0 / (toward[axis] - center[axis]).abs().max(1e-3);
    [0, 1].map(|axis| center[axis] + (toward[axis] - center[axis]) * reach(0).min(reach(1)))
}
