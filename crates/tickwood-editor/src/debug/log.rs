//! The change log.

use std::collections::VecDeque;

use egui::{Align2, Color32, FontId, ScrollArea, Sense, Ui, WidgetInfo, WidgetType, vec2};
use tickwood::catalog::NodeKind;
use tickwood::program::{NodeId, NodeInfo};
use tickwood_inspect::record::{Change, History, Moment, Outcome};

use super::bookmark::Bookmark;
use super::marks::purpose;
use crate::look::{Badge, Icon, Theme, widgets};

const ROW: f32 = 22.0;

/// What changed and when, newest first, under a field that filters it.
#[derive(Debug, Default)]
pub struct ChangeLog {
    filter: String,
    bookmark: Bookmark,
    /// Each line's tick, and its position among that tick's changes.
    lines: VecDeque<(u64, usize)>,
    /// The tick that was shown in the last frame, or that a click asked for.
    shown: Option<u64>,
}

impl ChangeLog {
    /// A log with an empty filter.
    pub fn new() -> Self {
        Self::default()
    }

    /// Draws the log, scrolled to the `shown` tick and with its lines marked. Gives the tick of the line that
    /// was clicked, and its node if it has one.
    pub fn ui<'a>(
        &mut self,
        ui: &mut Ui,
        history: &'a History,
        shown: Option<u64>,
    ) -> Option<(&'a Moment, Option<NodeId>)> {
        if widgets::search_field(ui, &mut self.filter, ui.id().with("log"), "Filter the log")
            .changed()
        {
            self.bookmark = Bookmark::default();
        }
        self.update(history);
        if history.is_standing() {
            widgets::note(ui, "No tick of this agent is recorded yet.");
            return None;
        }
        if self.lines.is_empty() {
            widgets::note(ui, "Nothing to show.");
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let (mut area, mut clicked) =
            (ScrollArea::vertical().id_salt("log").auto_shrink(false), None);
        if std::mem::replace(&mut self.shown, shown) != shown {
            let known = self.lines.partition_point(|it| it.0 <= shown.unwrap_or(u64::MAX));
            let ahead = (self.lines.len() - known).saturating_sub(1);
            area = area.vertical_scroll_offset(ahead as f32 * ROW);
        }
        area.show_rows(ui, ROW, self.lines.len(), |ui, visible| {
            for &(tick, index) in visible.map(|row| &self.lines[self.lines.len() - 1 - row]) {
                if let Some(moment) = history.at(tick)
                    && let Some(change) = moment.changes().get(index)
                    && line(ui, moment, change, shown)
                {
                    clicked = Some((moment, change.node()));
                }
            }
        });
        // The line stays under the pointer.
        self.shown = clicked.map(|(moment, _)| moment.number()).or(self.shown);
        clicked
    }

    fn update(&mut self, history: &History) {
        let ((afresh, new), filter) =
            (self.bookmark.advance(history), self.filter.trim().to_lowercase());
        if afresh {
            self.lines.clear();
        }
        for moment in new {
            let before = moment.number().checked_sub(1).and_then(|it| history.at_or_before(it));
            let wanted = |change: &Change| match change {
                _ if !filter.is_empty() => {
                    describe(change, moment).to_lowercase().contains(&filter)
                }
                // One that drifts on every tick would bury all else. The filter still finds it.
                Change::Variable { variable, .. } => before.is_none_or(|it| !it.changed(*variable)),
                // A suspension reaches every running node at once.
                Change::Suspended { .. } => change.is_notable(moment.version()),
                _ => true,
            };
            let changes = moment.changes().iter().enumerate().filter(|(_, change)| wanted(change));
            self.lines.extend(changes.map(|(index, _)| (moment.number(), index)));
        }
        let oldest = history.first().map_or(0, Moment::number);
        while self.lines.pop_front_if(|(tick, _)| *tick < oldest).is_some() {}
    }
}

/// A line such as "sequence: failure" also says which.
fn describe(change: &Change, moment: &Moment) -> String {
    if let Change::Stopping { node, by, .. } = *change
        && let Some((slow, by)) = moment.program().node(node).zip(moment.program().node(by))
    {
        // Without arguments, which would push the news out of a narrow log.
        let by = by.label().unwrap_or(by.name());
        let line = format!("{}: stopping ({}), and {by} waits", purpose(slow), slow.name());
        return tickwood::plumbing::visible(&line).to_string();
    }
    let line = change.describe(moment.version());
    let Change::Node { node, .. } = *change else { return line };
    let Some(node) = moment.program().node(node).filter(|&it| is_nameless(it)) else { return line };
    let Some(rest) = line.strip_prefix(node.name()) else { return line };
    let mut firsts = std::iter::successors(Some(node), |it| it.children().next());
    let first = firsts.find(|&it| !is_nameless(it)).unwrap_or(node);
    let first = first.label().map_or_else(|| first.to_string(), Into::into);
    let more = if first.chars().count() > 24 || node.children().len() > 1 { "…" } else { "" };
    let number = node.place().map(|(source, span)| source.position(span.start).0);
    let place = number.map(|number| format!(" (line {number})")).unwrap_or_default();
    let first = tickwood::plumbing::visible(&first);
    format!("{} {{ {first:.24}{more} }}{rest}{place}", node.name())
}

/// Whether nothing but its children tells it from others of its type.
fn is_nameless(node: NodeInfo) -> bool {
    node.children().len() > 0
        && !matches!(node.kind(), NodeKind::Call | NodeKind::State)
        && node.to_string() == node.name()
}

fn mark(change: &Change, theme: Theme) -> (Icon, Color32) {
    match change {
        Change::Node { outcome: Outcome::Answered(status), .. } => theme.status(*status),
        Change::Node { .. } => (Icon::Stop, Theme::HALTED),
        Change::Stopping { .. } => (Badge::STOPPING.icon, Badge::STOPPING.fill),
        Change::Suspended { .. } => (Badge::SUSPENDED.icon, Badge::SUSPENDED.fill),
        Change::SuspensionEnded { .. } => (Icon::Play, Badge::SUSPENDED.fill),
        Change::Entered { .. } => (Icon::State, theme.accent),
        Change::Variable { .. } => (Icon::Variable, theme.weak),
        Change::Event { .. } => (Icon::Bolt, theme.warning),
        Change::Fault { .. } => (Icon::Error, theme.error),
        _ => (Icon::Pencil, theme.accent),
    }
}

/// Says whether it was clicked.
fn line(ui: &mut Ui, moment: &Moment, change: &Change, shown: Option<u64>) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click());
    let (theme, painter, tick) = (Theme::of(ui), ui.painter(), moment.number());
    let text = describe(change, moment);
    response
        .widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("{tick} {text}")));
    if shown == Some(tick) {
        painter.rect_filled(rect, 0, theme.tinted(theme.accent));
    } else if response.hovered() {
        painter.rect_filled(rect, 4, theme.hover);
    }
    let at = |x: f32| rect.left_center() + vec2(x, 0.0);
    painter.text(at(42.0), Align2::RIGHT_CENTER, tick, FontId::monospace(11.0), theme.weak);
    let (icon, color) = mark(change, theme);
    icon.paint(painter, at(56.0), 11.0, color);
    let galley = widgets::fitted(painter, &text, 12.5, rect.width() - 74.0);
    let (cut, is_ahead) = (galley.elided, shown.is_some_and(|shown| tick > shown));
    painter.galley(
        widgets::beside(at(68.0).x, rect.center().y, &galley),
        galley,
        if is_ahead { theme.edge } else { theme.text },
    );
    if cut { response.on_hover_text(text).clicked() } else { response.clicked() }
}
