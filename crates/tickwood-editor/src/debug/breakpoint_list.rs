//! The panel that lists the breakpoints.

use egui::{Align, FontId, Layout, Margin, ScrollArea, TextEdit, Ui};

use super::breakpoints::{Breakpoint, Settings, Trigger};
use super::debugger::Debugger;
use crate::look::widgets::{self, Lead, Row};
use crate::look::{Icon, Theme};
use crate::{Editor, Part};

const OF_NODE: &[(Trigger, &str)] = &[
    (Trigger::Start, "starts"),
    (Trigger::Success, "succeeds"),
    (Trigger::Failure, "fails"),
    (Trigger::Halt, "is halted"),
];
const OF_STATE: &[(Trigger, &str)] = &[(Trigger::Start, "is entered"), (Trigger::Halt, "is left")];

/// The width of the word that begins each line of a breakpoint's settings.
const LEAD: f32 = 48.0;

fn title(editor: &Editor, part: &Part) -> Option<String> {
    let outline = editor.buffer.outline();
    let node = outline.node(part.node())?;
    Some(match part {
        Part::State(state) => node.machine.as_ref()?.states.get(state.index)?.name.clone(),
        Part::Node(_) => node.label.as_ref().unwrap_or(&node.name).clone(),
    })
}

impl Debugger {
    /// Lists the breakpoints, each with what it stops on. A click on one shows it in the editor.
    pub fn breakpoints_ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let selected = editor.selection().part();
        match selected.filter(|part| self.breakpoints.iter().all(|it| it.part != *part)) {
            Some(part) => {
                let text = format!("Stop at {}", title(editor, &part).unwrap_or_default());
                if widgets::button(ui, Icon::Plus, &text).clicked() {
                    self.breakpoints.push(Breakpoint::new(part));
                }
            }
            None if self.breakpoints.is_empty() => {
                let text = "Select a node or a state and press F9. The run pauses when the watched \
                            agent gets there.";
                widgets::note(ui, text);
            }
            None => {}
        }
        let program = self.running.as_ref().or(self.newest.as_ref());
        ScrollArea::vertical().id_salt("breakpoints").auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing = [2.0; 2].into();
            self.breakpoints.retain_mut(|breakpoint| {
                let name = title(editor, &breakpoint.part).unwrap_or_default();
                let stays = heading(ui, breakpoint, &name, editor);
                trigger_line(ui, breakpoint);
                if self.offers_any_agent {
                    agent_line(ui, &mut breakpoint.settings);
                }
                condition_line(ui, breakpoint, &name);
                let places = program.map(|program| self.places.of(program, editor));
                if let Some(problem) = breakpoint.why_off(places) {
                    line(ui, "", |ui| {
                        let colors = [Theme::of(ui).warning, Theme::of(ui).text];
                        ui.add(
                            egui::Label::new(widgets::picked_out(&problem, 12.0, colors)).wrap(),
                        );
                    });
                }
                ui.add_space(6.0);
                stays
            });
        });
    }
}

/// Says whether the breakpoint stays.
fn heading(ui: &mut Ui, breakpoint: &Breakpoint, name: &str, editor: &mut Editor) -> bool {
    let mut stays = true;
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            stays = !widgets::tool(ui, Icon::Close, &format!("Remove the breakpoint at {name}"));
            let row = Row::new(Lead::Icon(Icon::Breakpoint, Theme::of(ui).error), name);
            let row = row.note(&breakpoint.part.node().tree).label(format!("Breakpoint at {name}"));
            if row.show(ui).clicked() {
                editor.reveal(breakpoint.part.clone());
            }
        });
    });
    stays
}

fn line(ui: &mut Ui, lead: &str, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size([LEAD, 16.0].into(), egui::Sense::hover());
        let galley = widgets::fitted(ui.painter(), lead, 12.5, LEAD);
        let at = widgets::beside(rect.right() - galley.size().x - 4.0, rect.center().y, &galley);
        ui.painter().galley(at, galley, Theme::of(ui).weak);
        contents(ui);
    });
}

fn trigger_line(ui: &mut Ui, breakpoint: &mut Breakpoint) {
    let choices = if matches!(breakpoint.part, Part::State(_)) { OF_STATE } else { OF_NODE };
    let on = &mut breakpoint.settings.on;
    line(ui, "when it", |ui| {
        for &(trigger, words) in choices {
            let position = on.iter().position(|&it| it == trigger);
            if widgets::choice(ui, words, position.is_some()).clicked() {
                match position {
                    Some(position) => _ = on.remove(position),
                    None => on.push(trigger),
                }
            }
        }
    });
}

fn agent_line(ui: &mut Ui, settings: &mut Settings) {
    line(ui, "in", |ui| {
        if widgets::choice(ui, "the watched agent", !settings.any_agent).clicked() {
            settings.any_agent = false;
        }
        let any = widgets::choice(ui, "any agent", settings.any_agent);
        if any.on_hover_text("The agent that trips it becomes the watched one.").clicked() {
            settings.any_agent = true;
        }
    });
}

fn condition_line(ui: &mut Ui, breakpoint: &mut Breakpoint, name: &str) {
    let id = ui.id().with(("condition", &breakpoint.part));
    line(ui, "if", |ui| {
        let field = TextEdit::singleline(&mut breakpoint.settings.condition).id(id);
        let field =
            field.hint_text("always, or such as health < 30").margin(Margin::symmetric(6, 4));
        widgets::text_field(ui, field.font(FontId::monospace(12.0)));
        widgets::name_field(ui, id, &format!("Condition of the breakpoint at {name}"));
    });
}
