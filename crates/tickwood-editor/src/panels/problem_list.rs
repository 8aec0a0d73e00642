//! The list of errors and warnings.

use egui::{Frame, Margin, ScrollArea, Ui};

use crate::look::widgets::{self, Lead, Row};
use crate::look::{Icon, Theme};
use crate::problems::Problem;
use crate::words::{capitalized, sentence};
use crate::{Editor, ItemRef, Selection};

impl Editor {
    pub(super) fn problem_list(&mut self, ui: &mut Ui) {
        ScrollArea::vertical()
            .id_salt("problems")
            .min_scrolled_height(0.0)
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                if self.problems.all.is_empty() {
                    widgets::note(ui, "Nothing is wrong with this file.");
                }
                for problem in self.problems.all.clone() {
                    self.problem_row(ui, &problem);
                }
            });
    }

    fn problem_row(&mut self, ui: &mut Ui, problem: &Problem) {
        let size = egui::vec2(ui.available_width(), Row::HEIGHT);
        ui.allocate_ui_with_layout(size, egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if let Some(fix) = problem.fixes.first()
                && widgets::button(ui, Icon::Bolt, "Fix")
                    .on_hover_text(sentence(fix.title()))
                    .clicked()
            {
                self.fix(fix);
            }
            let (icon, color) = Theme::of(ui).severity(problem.diagnostic.severity());
            let text = sentence(problem.diagnostic.message());
            let place = match (problem.about.anchor(), problem.diagnostic.place()) {
                (Some(node), _) => node.tree.clone(),
                (_, Some((source, span))) if ui.is_rect_visible(ui.max_rect()) => {
                    format!("line {}", source.position(span.start).0)
                }
                _ => String::new(),
            };
            let selected = problem.about == self.selection && problem.about != Selection::Nothing;
            let row = Row::new(Lead::Icon(icon, color), &text).note(&place).selected(selected);
            let row = row.label(format!("Problem {}", problem.diagnostic.code())).show(ui);
            let row = row.on_hover_ui(|ui| explain(ui, problem));
            if row.clicked() {
                self.go_to_problem(problem);
            }
        });
    }

    fn go_to_problem(&mut self, problem: &Problem) {
        match &problem.about {
            Selection::Nothing => {
                self.panels.text_open = true;
                self.panels.text.scroll_to = problem.span.map(|span| span.start);
            }
            Selection::Item(ItemRef::Node(tree)) if self.buffer.outline().tree(tree).is_some() => {
                self.open_tree(tree)
            }
            _ => {}
        }
        self.reveal(problem.about.clone());
    }

    /// The problems of `about`, each with its remedy and fixes.
    pub(crate) fn problem_cards(&mut self, ui: &mut Ui, about: &Selection) {
        for problem in self.problems.at(about).cloned().collect::<Vec<_>>() {
            let theme = Theme::of(ui);
            let fill =
                theme.panel.lerp_to_gamma(theme.severity(problem.diagnostic.severity()).1, 0.12);
            Frame::new().fill(fill).corner_radius(7).inner_margin(Margin::same(8)).show(ui, |ui| {
                ui.set_width(ui.available_width());
                explain(ui, &problem);
                for fix in &problem.fixes {
                    if widgets::button(ui, Icon::Bolt, &fix.title().replace('`', "")).clicked() {
                        self.fix(fix);
                    }
                }
            });
        }
    }
}

pub(super) fn explain(ui: &mut Ui, problem: &Problem) {
    let (icon, color) = Theme::of(ui).severity(problem.diagnostic.severity());
    widgets::remark(ui, icon, color, &sentence(problem.diagnostic.message()));
    if let Some(help) = problem.diagnostic.help() {
        // Braces mean nothing to someone who builds by dragging.
        let help =
            help.replace("add children between `{` and `}`", "drag a node onto it, or press A");
        widgets::note(ui, &capitalized(&help));
    }
}
