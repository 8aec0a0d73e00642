//! The transport's buttons and keys.

use egui::{Align, Key, Layout, Modifiers, Popup, Sense, Ui, WidgetInfo, WidgetType, vec2};
use tickwood_inspect::record::{History, Moment};

use super::{Timeline, Transport, is_newest};
use crate::look::{Icon, Theme, widgets};

const SPEEDS: [f32; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];

impl Transport {
    /// Draws the buttons and the timeline as one row. Space plays and pauses, F10 steps,
    /// Shift+F10 steps back, and the square brackets change the speed.
    pub fn ui(&mut self, ui: &mut Ui, history: Option<&History>) {
        self.timeline.update(history);
        // A ring may have dropped the tick, or this may be another agent's history.
        let oldest = history.and_then(History::first).map(Moment::number);
        self.past = self.past.zip(oldest).map(|(past, oldest)| past.max(oldest));
        let before = (self.paused, self.past);
        let size = vec2(ui.available_width(), Timeline::HEIGHT);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            self.buttons(ui, history);
            self.speed_menu(ui);
            self.clock(ui, history);
            let shown = self.moment(history).map(Moment::number);
            if let Some(tick) = self.timeline.ui(ui, shown, self.ends) {
                self.seek(history, tick);
            }
        });
        if !self.paused || self.steps > 0 || before != (self.paused, self.past) {
            ui.ctx().request_repaint();
        }
    }

    fn seek(&mut self, history: Option<&History>, tick: u64) {
        self.go_to(Some(tick).filter(|&tick| !is_newest(history, tick)));
    }

    fn buttons(&mut self, ui: &mut Ui, history: Option<&History>) {
        let shown = self.moment(history).map_or(0, Moment::number);
        let earlier = history.and_then(|it| it.at_or_before(shown.checked_sub(1)?));
        let (last_change, next_change) = self.timeline.changes_around(shown);
        let back = key(ui, Modifiers::SHIFT, Key::F10);

        let clicked = skip_button(ui, Icon::Left, "Previous change", last_change.is_some());
        let mut target = last_change.filter(|_| clicked);
        if button(ui, Icon::Left, "Step back", "Shift+F10", earlier.is_some()) || back {
            target = earlier.map(Moment::number);
        }
        let (icon, label) = if self.paused { (Icon::Play, "Play") } else { (Icon::Pause, "Pause") };
        let play =
            widgets::icon_button(ui, icon, label, true).on_hover_text(format!("{label} (Space)"));
        if play.clicked() || key(ui, Modifiers::NONE, Key::Space) {
            self.set_paused(!self.paused);
            if self.ends && self.past.is_none() && !self.paused {
                self.past = history.and_then(History::first).map(Moment::number);
            }
        }
        let can_step = !self.ends || self.past.is_some();
        if button(ui, Icon::Right, "Step", "F10", can_step) || key(ui, Modifiers::NONE, Key::F10) {
            self.set_paused(true);
            self.steps += 1;
        }
        if skip_button(ui, Icon::Right, "Next change", next_change.is_some()) {
            target = next_change;
        }
        if button(ui, Icon::Step, "Newest tick", "", self.past.is_some()) {
            target = Some(u64::MAX);
        }
        target.into_iter().for_each(|tick| self.seek(history, tick));
    }

    fn speed_menu(&mut self, ui: &mut Ui) {
        if key(ui, Modifiers::NONE, Key::CloseBracket) {
            self.speed = SPEEDS.into_iter().find(|&it| it > self.speed).unwrap_or(self.speed);
        }
        if key(ui, Modifiers::NONE, Key::OpenBracket) {
            self.speed = SPEEDS.into_iter().rfind(|&it| it < self.speed).unwrap_or(self.speed);
        }
        let opener =
            ui.allocate_ui_with_layout(vec2(50.0, 24.0), Layout::top_down(Align::Center), |ui| {
                widgets::choice(ui, &format!("{}×", self.speed), false)
                    .on_hover_text("Speed ([ and ])")
            });
        Popup::menu(&opener.inner).show(|ui| {
            ui.horizontal(|ui| {
                for speed in SPEEDS {
                    if widgets::choice(ui, &format!("{speed}×"), speed == self.speed).clicked() {
                        self.speed = speed;
                    }
                }
            });
        });
    }

    /// The tick, over a few words on why it is that one.
    fn clock(&self, ui: &mut Ui, history: Option<&History>) {
        let (theme, moment) = (Theme::of(ui), self.moment(history));
        // An agent that is shown as it stands may never have had a tick.
        let has_run = |it: &&Moment| {
            !history.is_some_and(History::is_standing)
                || it.number() > 0
                || it.running().count() > 0
        };
        let tick = moment.filter(has_run);
        let tick = tick.map_or("No tick yet".into(), |it| format!("Tick {}", it.number()));
        let ago = moment
            .zip(history.and_then(History::last))
            .map(|(then, now)| now.time().saturating_sub(then.time()));
        let (state, color) = match (&self.reason, moment, ago) {
            (Some(reason), ..) => (reason.clone(), theme.error),
            (_, Some(moment), _) if self.ends => {
                (format!("{:.1} s in", moment.time().as_secs_f32()), theme.weak)
            }
            (_, _, Some(ago)) if self.past.is_some() => {
                (format!("{:.1} s ago", ago.as_secs_f32()), theme.warning)
            }
            _ if self.paused => ("Paused".into(), theme.weak),
            _ => ("Live".into(), theme.good),
        };
        let (rect, response) = ui.allocate_exact_size(vec2(138.0, 34.0), Sense::hover());
        let whole = format!("{tick}: {state}");
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, &whole));
        response.on_hover_text(&whole);
        let (painter, room) = (ui.painter(), rect.width() - 8.0);
        widgets::strong(
            painter,
            rect.min + vec2(2.0, 1.0),
            widgets::fitted(painter, &tick, 13.0, room),
            theme.text,
        );
        painter.galley(
            rect.min + vec2(2.0, 18.0),
            widgets::fitted(painter, &state, 12.0, room),
            color,
        );
    }
}

fn button(ui: &mut Ui, icon: Icon, label: &str, keys: &str, enabled: bool) -> bool {
    let tip = if keys.is_empty() { label.into() } else { format!("{label} ({keys})") };
    let button = ui.add_enabled_ui(enabled, |ui| widgets::icon_button(ui, icon, label, false));
    button.inner.on_hover_text(tip).clicked()
}

/// A button with its arrow twice.
fn skip_button(ui: &mut Ui, icon: Icon, label: &str, enabled: bool) -> bool {
    let button = ui.add_enabled_ui(enabled, |ui| {
        let (theme, button) = (Theme::of(ui), widgets::icon_button(ui, icon, label, false));
        let beyond = vec2(if icon == Icon::Left { -5.0 } else { 5.0 }, 0.0);
        let color = if button.hovered() { theme.text } else { theme.weak };
        icon.paint(ui.painter(), button.rect.center() + beyond, 15.0, color);
        button
    });
    button.inner.on_hover_text(format!("{label} of what the agent does")).clicked()
}

/// Takes a key press, unless a field or a dialog has the keyboard.
fn key(ui: &Ui, modifiers: Modifiers, key: Key) -> bool {
    ui.memory(|memory| memory.focused().is_none() && memory.allows_interaction(ui.layer_id()))
        && ui.input_mut(|input| input.consume_key(modifiers, key))
}
