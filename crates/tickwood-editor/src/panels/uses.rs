//! The list of a declaration's uses, and the question before one that is in use is deleted.

use std::collections::BTreeSet;

use egui::{Align, Frame, Layout, Margin, Modal, ScrollArea, Ui};
use tickwood::names::{Mention, Usage};

use crate::edit::Edit;
use crate::location::{Subject, Target};
use crate::look::widgets::{self, Lead, Row, panel_frame};
use crate::look::{self, Icon, Theme};
use crate::words::{counted, file_name};
use crate::{Editor, Location};

/// How much of a long line a row is given.
const EXCERPT: usize = 200;

/// Such as "3 uses in 2 files".
fn summary(uses: &[Mention]) -> String {
    let files: BTreeSet<_> =
        uses.iter().filter_map(|it| Some(it.source.as_ref()?.name())).collect();
    match files.len() {
        0 | 1 => counted(uses.len(), "use"),
        files => format!("{} in {files} files", counted(uses.len(), "use")),
    }
}

/// Draws one use as its line of text. Gives its place if it was clicked.
fn row(ui: &mut Ui, mention: &Mention, subject: &Subject) -> Option<Location> {
    let source = mention.source.as_ref()?;
    let (line, _) = source.position(mention.span.start);
    let start = source.text()[..mention.span.start as usize].rfind('\n').map_or(0, |end| end + 1);
    let text = source.text()[start..].lines().next()?.trim();
    let text = &text[..text.floor_char_boundary(EXCERPT)];
    let place = format!("{}:{line}", file_name(source.name()));
    let note = match &mention.tree {
        Some(tree) => format!("{tree} · {place}"),
        None => place.clone(),
    };
    let icon = if mention.usage == Usage::Write { Icon::Pencil } else { Icon::Right };
    let row = Row::new(Lead::Icon(icon, Theme::of(ui).accent), text).note(&note).note_first();
    let response = row.label(format!("Use at {place}")).show(ui).on_hover_text(source.name());
    response.clicked().then(|| Location {
        path: source.name().into(),
        target: Target::Offset(mention.span.start),
        listed: Some(subject.clone()),
    })
}

/// Draws the rows that are in view. Gives the place of one that was clicked.
fn rows(ui: &mut Ui, uses: &[Mention], subject: &Subject, height: f32) -> Option<Location> {
    let area = ScrollArea::vertical().id_salt("uses").max_height(height).min_scrolled_height(0.0);
    let shown = ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        area.show_rows(ui, Row::HEIGHT, uses.len(), |ui, range| {
            uses[range].iter().filter_map(|mention| row(ui, mention, subject)).last()
        })
    });
    shown.inner.inner
}

impl Editor {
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
            if let Some(location) = rows(ui, &uses, &subject, ui.available_height()) {
                self.visit(location);
            }
        });
    }

    pub(super) fn deletion_question(&mut self, host: &Ui) {
        let Some(name) = self.uses.to_delete.clone() else { return };
        let subject = self.buffer.subject(&name);
        let uses = self.uses.of(&subject, &self.buffer);
        let style = look::style_for(self.panels.dark);
        let frame = Frame::menu(&style).inner_margin(Margin::same(16));
        let shown = Modal::new(self.id.with("deletion")).frame(frame).show(host.ctx(), |ui| {
            ui.set_style(style);
            ui.set_width((host.ctx().content_rect().width() - 60.0).clamp(160.0, 460.0));
            ui.heading(format!("Delete \"{}\"?", name.as_str()));
            widgets::note(ui, &format!("It has {}, which this can break.", summary(&uses)));
            if let Some(location) = rows(ui, &uses, &subject, 6.5 * Row::HEIGHT) {
                self.visit(location);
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
