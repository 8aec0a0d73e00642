//! A list of points drawn as the curve that `curve` reads from it.

use egui::{
    Align2, CursorIcon, FontId, Rect, Sense, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, pos2,
    vec2,
};
use tickwood::document::{Expr, ExprKind, Node};
use tickwood::{Document, Value};

use crate::look::{Icon, Theme, widgets};

const HEIGHT: f32 = 124.0;

/// The points of each call of `curve` in `expr`.
pub(crate) fn points_given(expr: &Expr) -> impl Iterator<Item = &Expr> {
    expr.walk().filter_map(|expr| match &expr.kind {
        ExprKind::Call(name, args) if name == "curve" => {
            let named = args.iter().find(|arg| arg.name.as_deref() == Some("points"));
            Some(&named.or(args.get(1))?.value)
        }
        _ => None,
    })
}

fn expressions(node: &Node) -> impl Iterator<Item = &Expr> {
    let transitions = node.machine.iter().flat_map(|machine| {
        machine.states.iter().flat_map(|state| &state.transitions).chain(&machine.any)
    });
    let clauses = transitions.flat_map(|it| it.after.iter().chain(&it.when));
    node.args.iter().map(|arg| &arg.value).chain(clauses)
}

/// Whether a tree gives `curve` the list with this name.
pub(crate) fn is_curve(name: &str, document: &Document) -> bool {
    let nodes = document.files().flat_map(Document::trees).flat_map(|tree| tree.nodes());
    nodes.flat_map(expressions).flat_map(points_given).any(|points| points.as_name() == Some(name))
}

/// The stretch of one axis that is drawn.
#[derive(Clone, Copy)]
struct Axis {
    low: f64,
    high: f64,
}

impl Axis {
    fn around(numbers: impl Iterator<Item = f64> + Clone) -> Self {
        let low = numbers.clone().fold(f64::MAX, f64::min);
        let high = numbers.fold(f64::MIN, f64::max);
        Self { low, high: if high > low { high } else { low + 1.0 } }
    }

    fn share(self, number: f64) -> f32 {
        ((number - self.low) / (self.high - self.low)) as f32
    }

    /// How many steps of a drag make 1: a power of ten that gives the axis 100 to 1,000 of them.
    fn steps(self) -> f64 {
        10f64.powf(2.0 - (self.high - self.low).log10().floor())
    }

    fn rounded(self, number: f64) -> f64 {
        (number * self.steps()).round() / self.steps()
    }

    fn number(self, share: f32) -> f64 {
        self.rounded(self.low + f64::from(share) * (self.high - self.low))
    }
}

/// Says whether the user has dragged a point.
pub(super) fn curve_field(ui: &mut Ui, label: &str, items: &mut [Value]) -> bool {
    let point = |item: &Value| match item {
        Value::Vec2(point) if point.iter().all(|axis| axis.is_finite()) => Some(*point),
        _ => None,
    };
    let points = items.iter().map(point).collect::<Option<Vec<_>>>();
    let Some(points) = points.filter(|points| !points.is_empty()) else { return false };
    let (frame, _) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
    let plot = Rect::from_min_max(frame.min + vec2(38.0, 12.0), frame.max - vec2(14.0, 22.0));
    let id = ui.id().with(("curve", label));
    // The axes stand still during a drag, or the point would run from the pointer.
    let held =
        ui.data(|data| data.get_temp::<[Axis; 2]>(id)).filter(|_| ui.ctx().dragged_id().is_some());
    let axes =
        held.unwrap_or([0, 1].map(|axis| Axis::around(points.iter().map(|point| point[axis]))));
    ui.data_mut(|data| data.insert_temp(id, axes));
    let [across, up] = axes;
    let places: Vec<_> = points
        .iter()
        .map(|&[x, y]| plot.lerp_inside(vec2(across.share(x), 1.0 - up.share(y))))
        .collect();
    paint(ui, frame, plot, axes, &places);
    let mut changed = false;
    for (index, &place) in places.iter().enumerate() {
        let handle = ui.interact(
            Rect::from_center_size(place, Vec2::splat(14.0)),
            id.with(index),
            Sense::drag(),
        );
        handle.widget_info(|| {
            WidgetInfo::labeled(WidgetType::Other, true, format!("{label} point {index}"))
        });
        let radius = if handle.hovered() || handle.dragged() { 5.5 } else { 4.0 };
        ui.painter_at(frame).circle(
            place,
            radius,
            Theme::of(ui).field,
            (2.0, Theme::of(ui).accent),
        );
        let has_moved = ui.input(|input| input.pointer.is_decidedly_dragging());
        if let Some(pointer) =
            handle.interact_pointer_pos().filter(|_| handle.dragged() && has_moved)
        {
            let share = (pointer - plot.min) / plot.size();
            let x = across.number(share.x);
            // It stays between its neighbors.
            let step = 1.0 / across.steps();
            let least =
                index.checked_sub(1).map_or(x, |before| across.rounded(points[before][0] + step));
            let most =
                points.get(index + 1).map_or(f64::MAX, |next| across.rounded(next[0] - step));
            let moved = [x.max(least).min(most), up.number(1.0 - share.y)];
            changed |= moved != points[index];
            items[index] = Value::Vec2(moved);
        }
        handle.on_hover_cursor(CursorIcon::Grab);
    }
    if !points.is_sorted_by(|one, next| one[0] <= next[0]) {
        widgets::remark(ui, Icon::Error, Theme::of(ui).error, "A curve's x must rise.");
    }
    changed
}

fn paint(ui: &Ui, frame: Rect, plot: Rect, [across, up]: [Axis; 2], places: &[egui::Pos2]) {
    let theme = Theme::of(ui);
    let painter = ui.painter_at(frame);
    painter.rect(frame, 6, theme.field, (1.0, theme.border), StrokeKind::Inside);
    painter.rect_stroke(plot, 0, (1.0, theme.border), StrokeKind::Middle);
    let figure = |at, align, axis: Axis, number: f64| {
        painter.text(at, align, axis.rounded(number), FontId::proportional(10.5), theme.weak);
    };
    figure(plot.left_top() - vec2(8.0, 0.0), Align2::RIGHT_CENTER, up, up.high);
    figure(plot.left_bottom() - vec2(8.0, 0.0), Align2::RIGHT_CENTER, up, up.low);
    figure(plot.left_bottom() + vec2(0.0, 6.0), Align2::CENTER_TOP, across, across.low);
    figure(plot.right_bottom() + vec2(6.0, 6.0), Align2::RIGHT_TOP, across, across.high);
    // It is level beyond its ends.
    let mut line = places.to_vec();
    line.insert(0, pos2(plot.left() - 6.0, places[0].y));
    line.push(pos2(frame.right(), places[places.len() - 1].y));
    painter.line(line, (1.8, theme.accent));
}
