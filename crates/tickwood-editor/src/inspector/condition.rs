//! Builds a condition from a variable, a comparison and a value.

use egui::{Margin, RichText, TextEdit, Ui};
use tickwood::catalog::{NodeKind, Origin, Signature};
use tickwood::document::{BinaryOp, Expr, UnaryOp};
use tickwood::{FullType, Type, Value};
use tickwood_project::{CompletionKind, Wanted};

use super::field::expression;
use super::inputs::NameList;
use super::parts::choose;
use crate::Editor;
use crate::look::{Icon, Theme, widgets};
use crate::sort::{Input, Sort};
use crate::state::{Checked, ConditionBuilder};
use crate::words::sentence;

#[derive(Clone, Copy)]
enum Comparison {
    IsTrue,
    IsFalse,
    /// With the value that the user gives.
    With(BinaryOp),
    /// With `none`.
    WithNone(BinaryOp),
    /// A list's length with zero.
    Length(BinaryOp),
    /// Whether a list has the value that the user gives.
    Contains,
}

/// The comparisons that suit a type, with their words.
fn comparisons(ty: Type) -> &'static [(&'static str, Comparison)] {
    use BinaryOp::*;
    use Comparison::*;
    match ty {
        Type::Bool => &[("is true", IsTrue), ("is false", IsFalse)],
        Type::Int | Type::Float | Type::Duration => &[
            ("is below", With(Less)),
            ("is at most", With(LessOrEqual)),
            ("is", With(Equal)),
            ("is not", With(NotEqual)),
            ("is at least", With(GreaterOrEqual)),
            ("is above", With(Greater)),
        ],
        Type::Entity => &[
            ("is set", WithNone(NotEqual)),
            ("is none", WithNone(Equal)),
            ("is", With(Equal)),
            ("is not", With(NotEqual)),
        ],
        Type::List => &[
            ("is not empty", Length(Greater)),
            ("is empty", Length(Equal)),
            ("contains", Contains),
        ],
        _ => &[("is", With(Equal)), ("is not", With(NotEqual))],
    }
}

/// The condition that the builder's choices make, or why they make none. No value means zero.
fn built(
    builder: &ConditionBuilder,
    zero: &Value,
    comparison: Comparison,
    names: &[(String, FullType)],
) -> Result<Expr, String> {
    let subject = Expr::name(&builder.subject);
    let value = || {
        let typed = expression(&builder.value, Some(zero.ty()), names);
        typed.map(|value| value.unwrap_or_else(|| Expr::literal(zero.clone())))
    };
    Ok(match comparison {
        Comparison::IsTrue => subject,
        Comparison::IsFalse => Expr::unary(UnaryOp::Not, subject),
        Comparison::WithNone(op) => Expr::binary(op, subject, Expr::literal(zero.clone())),
        Comparison::With(op) => Expr::binary(op, subject, value()?),
        Comparison::Length(op) => {
            Expr::binary(op, Expr::call("len", [subject.into()]), Expr::literal(0))
        }
        Comparison::Contains => Expr::call("contains", [subject.into(), value()?.into()]),
    })
}

impl Editor {
    /// What a condition can ask about: variables, the parts of vectors, events' fields, and the
    /// game's conditions and queries.
    fn subjects(&self) -> Vec<(String, FullType)> {
        let tree = self.selection.anchor().map(|node| node.tree.as_str());
        let mut subjects = Vec::new();
        for (name, ty) in self.buffer.variables(tree) {
            let parts = match ty.ty() {
                Type::Vec2 => &["x", "y"][..],
                Type::Vec3 => &["x", "y", "z"],
                _ => &[],
            };
            subjects
                .extend(parts.iter().map(|part| (format!("{name}.{part}"), Type::Float.into())));
            subjects.push((name, ty));
        }
        let values = self.buffer.names(tree, Wanted::Value).into_iter();
        let fields = values.filter(|value| value.kind == CompletionKind::Field);
        subjects.extend(fields.filter_map(|field| Some((field.name, field.full_type?))));
        let stands_alone = |node: &&Signature| {
            matches!(node.kind, NodeKind::Condition | NodeKind::Query)
                && node.origin == Origin::Host
                && node.params.iter().all(|param| !param.required)
                && self.options.offers(&node.name)
        };
        let catalog = self.buffer.catalog();
        subjects.extend(
            catalog
                .iter()
                .filter(stands_alone)
                .map(|it| (it.name.clone(), it.result.clone().unwrap_or(Type::Bool.into()))),
        );
        subjects
    }

    /// The button under a condition's field, or the card that it opens.
    pub(super) fn condition_builder(&mut self, ui: &mut Ui, input: Input) {
        let Some(mut builder) = self.inspector.builder.take_if(|it| it.input == input) else {
            if widgets::button(ui, Icon::Sliders, "Build a condition").clicked() {
                self.inspector.builder = Some(ConditionBuilder::new(input));
            }
            return;
        };
        let card = widgets::card(ui).show(ui, |ui| {
            let condition = self.choices(ui, &mut builder);
            self.outcomes(ui, &builder.input, condition)
        });
        // In a short panel, the rows that each choice adds would be out of sight.
        let rect = card.response.rect;
        if std::mem::replace(&mut builder.height, rect.height()) < rect.height() - 1.0 {
            ui.scroll_to_rect(rect, None);
        }
        if card.inner {
            self.inspector.builder = Some(builder);
        }
    }

    /// The lists and the value's field. Gives the condition that they make, if it is sound.
    fn choices(&mut self, ui: &mut Ui, builder: &mut ConditionBuilder) -> Option<Expr> {
        let subjects = self.subjects();
        let ty = subjects.iter().find(|(name, _)| *name == builder.subject).map(|(_, ty)| ty);
        let mut sorts = Sort::variables();
        sorts.push(Sort::CONDITION);
        let list = NameList {
            label: "Ask about",
            current: if ty.is_some() { &builder.subject } else { "Ask about…" },
            names: subjects.iter().map(|(name, _)| name.clone()).collect(),
            sorts,
            input: builder.input.clone(),
        };
        if let Some(index) = self.name_list(ui, list) {
            let (name, _) = &subjects[index];
            builder.set_subject(name);
            return None;
        }
        let ty = ty?;
        let comparisons = comparisons(ty.ty());
        let words: Vec<_> = comparisons.iter().map(|(words, _)| *words).collect();
        let (current, comparison) = comparisons[builder.comparison.min(words.len() - 1)];
        if let Some(index) = choose(ui, "Comparison", current, &words) {
            builder.comparison = index;
        }
        let domain = self.buffer.domain(ty);
        let zero = domain.new_item();
        let takes_value = matches!(comparison, Comparison::With(_) | Comparison::Contains);
        if takes_value && !domain.members.is_empty() {
            let text = |index: usize| Value::Enum(domain.members[index].clone()).to_string();
            let names: Vec<_> = domain.members.iter().map(|member| member.name()).collect();
            let current = (0..names.len()).find(|&index| text(index) == builder.value).unwrap_or(0);
            if let Some(index) = choose(ui, "Compared value", names[current], &names) {
                builder.value = text(index);
            }
        } else if takes_value {
            let hint = Expr::literal(zero.clone()).to_string();
            let field = TextEdit::singleline(&mut builder.value).hint_text(hint);
            let field = widgets::text_field(ui, field.margin(Margin::symmetric(7, 5)));
            widgets::name_field(ui, field.id, "Compared value");
        }
        let names = [subjects, self.buffer.typed_names(None, Wanted::Constant)].concat();
        let checked = built(builder, &zero, comparison, &names).and_then(|condition| {
            self.check_condition(builder, &condition)?;
            Ok(condition)
        });
        match &checked {
            Ok(condition) => _ = ui.label(RichText::new(condition.to_string()).monospace()),
            Err(reason) => widgets::remark(ui, Icon::Error, Theme::of(ui).error, reason),
        }
        checked.ok()
    }

    /// Says what would be wrong with `condition` in the builder's field.
    fn check_condition(
        &self,
        builder: &mut ConditionBuilder,
        condition: &Expr,
    ) -> Result<(), String> {
        let Some(edit) = self.filling(&builder.input, condition.clone()) else { return Ok(()) };
        builder
            .checked
            .take_if(|checked| checked.edit != edit || checked.revision != self.revision);
        let checked = builder.checked.get_or_insert_with(|| {
            let flaw = self.rehearse(&edit).unwrap_or_else(Some);
            // The node may have other faults, which are not the condition's.
            let is_known =
                |flaw: &String| self.diagnostics().any(|it| sentence(it.message()) == *flaw);
            Checked { flaw: flaw.filter(|flaw| !is_known(flaw)), edit, revision: self.revision }
        });
        checked.flaw.clone().map_or(Ok(()), Err)
    }

    /// The buttons that put `condition` in its field. Says whether the card stays open.
    fn outcomes(&mut self, ui: &mut Ui, input: &Input, condition: Option<Expr>) -> bool {
        let present = self.value_in(input).filter(|present| present.as_literal().is_none());
        let mut stays_open = true;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
            let mut outcomes = Vec::new();
            match (condition, present) {
                (Some(new), Some(old)) => {
                    outcomes.push(("And", Expr::binary(BinaryOp::And, old.clone(), new.clone())));
                    outcomes.push(("Or", Expr::binary(BinaryOp::Or, old, new.clone())));
                    outcomes.push(("Replace", new));
                }
                (Some(new), None) => outcomes.push(("Use it", new)),
                (None, _) => {}
            }
            for (label, whole) in outcomes {
                let button = widgets::button(ui, Icon::Check, label);
                if button.on_hover_text(whole.to_string()).clicked()
                    && let Some(edit) = self.filling(input, whole)
                {
                    stays_open = !self.perform(edit);
                }
            }
            if widgets::button(ui, Icon::Close, "Cancel").clicked() {
                stays_open = false;
            }
        });
        stays_open
    }
}
