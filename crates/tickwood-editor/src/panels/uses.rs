//! The list of a declaration's uses, and the question before one that is in use is deleted.

use std::collections::BTreeSet;

use egui::{Align, Frame, Layout, Margin, Modal, Response, ScrollArea, Ui};
use tickwood::names::{Mention, Usage};

use crate::edit::Edit;
use crate::location::{Subject, Target};
use crate::look::widgets::{self, Lead, Row, panel_frame};
use crate::look::{self, Icon, Theme};
use crate::state::Deletion;
use crate::words::{counted, file_name};
use crate::{Editor, Location};

/// How many bytes of a long line a row shows before the name, and after it.
const BEFORE: usize = 60;
const AFTER: usize = 120;

/// Such as "3 uses in 2 files".
fn summary(uses: &[Mention]) -> String {
    let files: BTreeSet<_> =
        uses.iter().filter_map(|it| Some(it.source.as_ref()?.name())).collect();
    match files.len() {
        0 | 1 => counted(uses.len(), "use"),
        files => format!("{} in {files} files", counted(uses.len(), "use")),
    }
}

fn location(mention: &Mention, subject: &Subject) -> Option<Location> {
    Some(Location {
        path: mention.source.as_ref()?.name().into(),
        target: Target::Offset(mention.span.start),
        listed: Some(subject.clone()),
    })
}

/// Draws one use as its line of text.
fn row(ui: &mut Ui, mention: &Mention, is_visited: bool) -> Option<Response> {
    let source = mention.source.as_ref()?;
    let (line, _) = source.position(mention.span.start);
    let whole = source.text();
    let name = mention.span.range();
    let before = &whole[whole.floor_char_boundary(name.start.saturating_sub(BEFORE))..name.start];
    let before = before.rsplit('\n').next()?.trim_start();
    let after = &whole[name.end..whole.floor_char_boundary(name.end + AFTER)];
    let text = [before, &whole[name.clone()], after.split('\n').next()?].concat();
    let place = format!("{}:{line}", file_name(source.name()));
    let note = match &mention.tree {
        Some(tree) => format!("{tree} · {place}"),
        None => place.clone(),
    };
    let icon = if mention.usage == Usage::Write { Icon::Pencil } else { Icon::Right };
    let row = Row::new(Lead::Icon(icon, Theme::of(ui).accent), &text)
        .pick_out(before.len()..before.len() + name.len())
        .note(&note)
        .note_first()
        .selected(is_visited);
    Some(row.label(format!("Use at {place}")).show(ui).on_hover_text(source.name()))
}

impl Editor {
    /// Draws the rows that are in view, and follows one that is clicked. Says whether one was.
    fn use_rows(&mut self, ui: &mut Ui, subject: &Subject, height: f32) -> bool {
        let uses = self.uses.of(subject, &self.buffer);
        let visited = uses.iter().position(|it| location(it, subject) == self.uses.visited);
        let mut area =
            ScrollArea::vertical().id_salt("uses").max_height(height).min_scrolled_height(0.0);
        if std::mem::take(&mut self.uses.has_just_opened)
            && let Some(index) = visited
        {
            area =
                area.vertical_scroll_offset((index as f32 * Row::HEIGHT - height / 2.0).max(0.0));
        }
        let mut clicked = None;
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            area.show_rows(ui, Row::HEIGHT, uses.len(), |ui, range| {
                for index in range {
                    if row(ui, &uses[index], visited == Some(index))
                        .is_some_and(|row| row.clicked())
                    {
                        clicked = location(&uses[index], subject);
                    }
                }
            })
        });
        clicked.map(|location| self.visit(location)).is_some()
    }

    /// The list under the canvas, which stays while the user clicks through it.
    pub(super) fn uses_panel(&mut self, ui: &mut Ui) {
        let Some(subject) = self.uses.listed.clone() else { return };
        let uses = self.uses.of(&subject, &self.buffer);
        let height = (uses.len() as f32 * Row::HEIGHT + 44.0).min(ui.available_height() * 0.33);
        let panel = egui::Panel::bottom(self.id.with("uses")).frame(panel_frame(ui, 8, 4));
        panel.exact_size(height).show(ui, |ui| {
            ui.horizontal(|ui| {
                widgets::note(ui, &format!("`{}` has {}", subject.symbol.name(), summary(&uses)));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if widgets::tool(ui, Icon::Close, "Close the list of uses") {
                        self.uses.listed = None;
                    }
                });
            });
            self.use_rows(ui, &subject, ui.available_height());
        });
    }

    pub(super) fn deletion_question(&mut self, host: &Ui) {
        let Some(Deletion { name, affected: subject }) = self.uses.to_delete.clone() else {
            return;
        };
        let uses = self.uses.of(&subject, &self.buffer);
        let style = look::style_for(self.panels.dark);
        let frame = Frame::menu(&style).inner_margin(Margin::same(16));
        let shown = Modal::new(self.id.with("deletion")).frame(frame).show(host.ctx(), |ui| {
            ui.set_style(style);
            ui.set_width((host.ctx().content_rect().width() - 60.0).clamp(160.0, 460.0));
            ui.heading(format!("Delete \"{}\"?", name.as_str()));
            let owner = subject.symbol.name();
let count = summary(&uses);
widgets::note(ui, &if subject.symbol == name.symbol() { format!("It has {count}, which this can break.") } else {
format!("`{owner}` has {count}. Those in other files keep their arguments as they are.") });
            if self.use_rows(ui, &subject, 6.5 * Row::HEIGHT) {
                ui.close();
            }
            ui.add_space(6.0);
            ui.horizontal(|ui| {
                if widgets::button(ui, Icon::Trash, "Delete anyway").clicked() {
                    self.perform(Edit::Remove(name));
                    ui.close();
                }
                if widgets::button(ui, Icon::Close, "Keep it").clicked() {
                    ui.close();
                }
            });
        });
        if shown.should_close() {
            self.uses.to_delete = None;
        }
    }
}
