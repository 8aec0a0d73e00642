//! The files that this one uses, each with its trees, and the way to use another.

use egui::{Align, Layout, Ui};
use tickwood::Source;
use tickwood::document::{Item, Use};
use tickwood::syntax::join_path;
use tickwood_project::use_path;

use crate::edit::{Edit, tidy};
use crate::look::widgets::{self, Lead, Row};
use crate::look::{Icon, Look, Theme};
use crate::state::{Offer, Pick, Purpose};
use crate::words::file_name;
use crate::{Editor, Selection};

impl Editor {
    pub(super) fn used_files(&mut self, ui: &mut Ui) {
        let outline = self.buffer.outline();
        let is_in_workspace = self.buffer.store().is_some();
        let can_change = is_in_workspace && !self.options.is_limited();
        ui.add_space(8.0);
        if can_change {
            let corner = ui.cursor().min + egui::vec2(0.0, Row::HEIGHT);
            if widgets::heading_with_plus(ui, "Used files", "Use a file") {
                self.panels.pick(Purpose::Use, Some(corner));
            }
            if outline.use_lines().next().is_none() {
                widgets::note(
                    ui,
                    "Use another file to share its trees, nodes, variables and events.",
                );
            }
        } else if !outline.document.used.is_empty() {
            widgets::heading(ui, "Used files");
        }
        let own = self.buffer.path();
        let mut lines: Vec<_> = outline.use_lines().filter(|_| can_change).collect();
        for file in &outline.document.used {
            let path = file.source.as_ref().map_or("A used file", Source::name);
            let line = lines.iter().position(|line| join_path(&own, line) == tidy(path));
            let lead = Lead::Icon(Icon::Lines, Theme::of(ui).weak);
            if self.file_row(ui, lead, path, line.map(|index| lines.remove(index))) {
                self.visit_used(path, Selection::Nothing);
            }
            for tree in file.trees() {
                self.tree_row(ui, tree);
            }
        }
        for missing in lines {
            self.file_row(ui, Lead::Icon(Icon::Error, Theme::of(ui).error), missing, Some(missing));
        }
    }

    /// A file's name, with a button that removes its `use` line, if that is in this file. Says
    /// whether the name was clicked.
    fn file_row(&mut self, ui: &mut Ui, lead: Lead, path: &str, line: Option<&str>) -> bool {
        let name = file_name(path);
        let size = egui::vec2(ui.available_width(), Row::HEIGHT);
        let row = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            if let Some(line) = line
                && widgets::tool(ui, Icon::Close, &format!("Stop using {name}"))
            {
                self.perform(Edit::RemoveUse(line.into()));
            }
            Row::new(lead, name).label(format!("Used file {name}")).show(ui).on_hover_text(path)
        });
        row.inner.clicked()
    }

    /// The workspace's files that fit `query`, but for those that this one has or that lead to it.
    pub(super) fn usable_files(&self, query: &str) -> Vec<Offer> {
        let own = self.buffer.path();
        let paths = self.buffer.surroundings().ask(|project| {
            let mut unusable = project.dependents(&own);
            let used = project.used(&own).into_iter().flat_map(|file| &file.source);
            unusable.extend(used.map(|source| source.name().into()));
            let usable = project.paths().filter(|path| !unusable.contains(*path));
            Vec::from_iter(usable.map(|path| use_path(&own, path)))
        });
        let query = query.to_lowercase();
        let fitting = paths.into_iter().filter(|path| path.to_lowercase().contains(&query));
        let offers = fitting.map(|path| Offer {
            look: Look { icon: Icon::Lines, ..Look::TREE },
            text: file_name(&path).into(),
            note: path.strip_suffix(file_name(&path)).unwrap_or_default().into(),
            about: String::new(),
            pick: Pick::Edit(Box::new(Edit::AddItem(Item::Use(Use::new(path))))),
        });
        offers.collect()
    }
}
