//! What the user answers for the game's queries.

use std::collections::BTreeSet;

use egui::Ui;
use tickwood::program::{Program, TermForm, TermId};
use tickwood::{Catalog, FullType, Value};
use tickwood_editor::debug::value_row;
use tickwood_inspect::script::Script;

use crate::look;

#[derive(Clone, PartialEq)]
pub struct Query {
    pub name: String,
    params: Vec<(String, FullType)>,
    result: FullType,
    /// The answer wherever no case fits.
    answer: Value,
    cases: Vec<Case>,
}

/// The answer for certain arguments.
#[derive(Clone, PartialEq)]
struct Case {
    args: Vec<Value>,
    answer: Value,
}

impl Query {
    /// Those that `program` asks, with the answers from `before` that still fit.
    pub fn all_in(program: &Program, catalog: &Catalog, before: &[Self]) -> Vec<Self> {
        let terms = (0..).map_while(|index| program.term(TermId::new(index)));
        let names = terms.filter_map(|term| match term.form() {
            TermForm::Query(name) => Some(name),
            _ => None,
        });
        let query = |name: &str| {
            let signature = catalog.get(name)?;
            let result = signature.result.clone()?;
            let params =
                signature.params.iter().filter_map(|it| Some((it.name.clone(), it.full_type()?)));
            let mut query = Self {
                name: name.into(),
                params: params.collect(),
                answer: program.zero(&result),
                result,
                cases: Vec::new(),
            };
            if let Some(old) = before.iter().find(|old| old.name == name) {
                query.keep_answers(old, program);
            }
            Some(query)
        };
        BTreeSet::from_iter(names).into_iter().filter_map(query).collect()
    }

    fn keep_answers(&mut self, old: &Self, program: &Program) {
        let fitted = |answer: &Value| program.fit(answer.clone(), &self.result).ok();
        if let Some(answer) = fitted(&old.answer) {
            self.answer = answer;
        }
        for case in old.cases.iter().filter(|_| old.params == self.params) {
            self.cases.extend(
                fitted(&case.answer).map(|answer| Case { args: case.args.clone(), answer }),
            );
        }
    }

    pub fn answer_in(&self, script: &mut Script) {
        script.answer(&self.name, self.answer.clone());
        for case in &self.cases {
            script.answer_given(&self.name, &case.args, [case.answer.clone()]);
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, program: &Program) {
        let Self { name, params, result, answer, cases } = self;
        ui.spacing_mut().item_spacing.y = 0.0;
        value_row(ui, name, &format!("Answer of {name}"), answer, result, program);
        if params.is_empty() {
            return;
        }
        ui.indent("cases", |ui| {
            let mut number = 0;
            cases.retain_mut(|case| {
                number += 1;
                let label = |what: &str| format!("{what} of {name} case {number}");
                for ((param, ty), arg) in params.iter().zip(&mut case.args) {
                    value_row(ui, &format!("when {param} is"), &label(param), arg, ty, program);
                }
                value_row(ui, "it answers", &label("Answer"), &mut case.answer, result, program);
                let remove = ui.link("Remove this case");
                look::name(&remove, &format!("Remove {name} case {number}"));
                ui.add_space(4.0);
                !remove.clicked()
            });
            let add = ui.link("Add a case").on_hover_text("Another answer for certain arguments");
            look::name(&add, &format!("Add a case of {name}"));
            if add.clicked() {
                let args = params.iter().map(|(_, ty)| program.zero(ty)).collect();
                cases.push(Case { args, answer: answer.clone() });
            }
        });
    }
}
