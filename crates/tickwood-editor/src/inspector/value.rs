//! The field that suits a type: a drop-down for an enum, an editor for a list, or else text.

use egui::Ui;
use tickwood::document::{Expr, ExprKind};
use tickwood::names::Constants;
use tickwood::{FullType, List, Type, Value, syntax};
use tickwood_project::Wanted;

use super::field::{Field, expression};
use super::parts::{caption, choose};
use crate::edit::{Edit, starter};
use crate::look::{Icon, widgets};
use crate::values::{Domain, is_curve, list_field, points_given, written};
use crate::words::sentence;
use crate::{Editor, ItemRef, Selection};

const ITEMS: &str = "These items";
const EXPRESSION: &str = "An expression…";

/// A row of a drop-down, and the text that it stands for.
struct Choice {
    label: String,
    text: String,
}

/// The list that `expr` spells out, unless editing its items would lose a formula.
fn spelled_out(expr: &Expr, domain: &Domain) -> Option<List> {
    let ExprKind::List(items) = &expr.kind else { return None };
    let ty = domain.ty.item()?.ty();
    let value = |item: &Expr| {
        let mut members = domain.members.iter().cloned().map(Value::Enum);
        let member = members.find(|member| member.to_string() == item.to_string());
        member.or_else(|| item.as_literal()?.widened(ty))
    };
    items.iter().map(value).collect()
}

/// A list's editor that gives the list once a drag has ended, so that a drag is one edit.
fn settled_list(ui: &mut Ui, label: &str, list: List, domain: &Domain) -> Option<String> {
    let id = ui.id().with(("dragged list", label));
    let held = ui.data_mut(|data| data.remove_temp::<List>(id));
    let was_held = held.is_some();
    let mut list = held.unwrap_or(list);
    if !list_field(ui, label, &mut list, domain) && !was_held {
        return None;
    }
    if ui.ctx().dragged_id().is_some() {
        ui.data_mut(|data| data.insert_temp(id, list));
        return None;
    }
    Some(written(&Value::List(list)).to_string())
}

impl Editor {
    /// The field, without its caption, of a starting value, a default or a constant.
    pub(super) fn constant_field(
        &mut self,
        ui: &mut Ui,
        field: Field,
        ty: &FullType,
        make: impl Fn(Option<Expr>) -> Result<Edit, String>,
    ) {
        let names = self.buffer.typed_names(None, Wanted::Constant);
        let outline = self.buffer.outline();
        let catalog = self.buffer.catalog();
        self.value_field(ui, field, ty, |text| {
            let value = expression(text, Some(ty.ty()), &names)?;
            let mut constants = Constants::new(&outline.document, &catalog);
            if let Some(value) = &value
                && let Err(error) = constants.value(value, Some(ty), None)
            {
                let cause = error.diagnostics().first().filter(|_| value.as_literal().is_none());
                let example = Expr::literal(constants.zero(ty));
                let advice = format!("Write a plain {ty}, such as {example}");
                return Err(cause
                    .map_or(advice.clone(), |it| format!("{}. {advice}", sentence(it.message()))));
            }
            make(value)
        });
    }

    /// The field, without its caption, of an expression of type `ty`.
    pub(super) fn value_field(
        &mut self,
        ui: &mut Ui,
        field: Field,
        ty: &FullType,
        make: impl Fn(&str) -> Result<Edit, String>,
    ) {
        let given = field.value.parse::<Expr>().ok();
        let mut picked = None;
        if matches!(ty.ty(), Type::Enum | Type::List) {
            let mut domain = self.buffer.domain(ty);
            domain.is_curve = ty.item() == Some(Type::Vec2.into())
                && is_curve(field.owner, &self.buffer.outline().document);
            let list = match &given {
                Some(given) => spelled_out(given, &domain),
                None => ty.item().filter(|_| !field.owner.is_empty()).map(|_| List::new()),
            };
            let choices = self.choices_for(field, &domain);
            let chosen = choices.iter().find(|choice| choice.text == field.value);
            let id = ui.id().with(("as text", field.label, &self.selection));
            let is_plain = given.is_none() || chosen.is_some() || list.is_some();
            let is_text = !is_plain || ui.data(|data| data.get_temp(id)).unwrap_or(false);
            let current = match chosen {
                _ if is_text => EXPRESSION,
                _ if list.is_some() => ITEMS,
                Some(choice) => &choice.label,
                None => field.hint,
            };
            let labels: Vec<_> =
                choices.iter().map(|it| it.label.as_str()).chain([EXPRESSION]).collect();
            if let Some(index) = choose(ui, &format!("Choose {}", field.label), current, &labels) {
                let choice = choices.get(index);
                ui.data_mut(|data| data.insert_temp(id, choice.is_none()));
                let keeps_items = |choice: &&Choice| choice.label == ITEMS && list.is_some();
                picked = choice.filter(|it| !keeps_items(it)).map(|choice| choice.text.clone());
            }
            if is_text {
                self.field(ui, field.bare(), &make);
            } else if let Some(list) = list {
                picked = picked.or(settled_list(ui, field.label, list, &domain));
            }
        } else {
            self.field(ui, field.bare(), &make);
        }
        let picked = picked.or_else(|| curves_in(ui, field, given.as_ref()?));
        match picked.map(|text| make(&text)) {
            Some(Ok(edit)) => _ = self.perform(edit),
            Some(Err(reason)) => self.panels.complain(reason),
            None => {}
        }
        for name in given.iter().flat_map(points_given).filter_map(Expr::as_name) {
            self.curve_button(ui, name, field.scope);
        }
    }

    /// Leads to the constant or variable that holds a curve's points.
    fn curve_button(&mut self, ui: &mut Ui, name: &str, tree: Option<&str>) {
        let outline = self.buffer.outline();
        let variable =
            |tree: Option<&str>| ItemRef::Var { tree: tree.map(Into::into), name: name.into() };
        let meanings = [variable(tree), variable(None), ItemRef::Constant(name.into())];
        let declared =
            meanings.map(Selection::Item).into_iter().find(|it| outline.comment(it).is_some());
        if let Some(declared) = declared
            && widgets::button(ui, Icon::Pencil, &format!("Edit the curve {name}")).clicked()
        {
            self.commit_typing();
            self.select(declared);
        }
    }

    /// The members, and the variables, constants, fields and queries of the type.
    fn choices_for(&self, field: Field, domain: &Domain) -> Vec<Choice> {
        let mut choices = Vec::new();
        if domain.ty.ty() == Type::Enum {
            choices.extend(domain.members.iter().map(|member| Choice {
                label: member.name().into(),
                text: Value::Enum(member.clone()).to_string(),
            }));
        } else if domain.ty.item().is_some() {
            choices.push(Choice { label: ITEMS.into(), text: "[]".into() });
        }
        let outline = self.buffer.outline();
        let catalog = self.buffer.catalog();
        let wanted = if field.scope.is_some() { Wanted::Value } else { Wanted::Constant };
        for (name, ty) in self.buffer.typed_names(field.scope, wanted) {
            let fits = ty == domain.ty || field.takes_any_list && ty.ty() == Type::List;
            if !fits || name == field.owner {
                continue;
            }
            let query = catalog.get(&name).filter(|it| it.result.is_some());
            let args = query.map(|query| starter(query, &outline.document, &catalog).args);
            let text = match args.filter(|args| !args.is_empty()) {
                Some(args) => Expr::call(&name, args).to_string(),
                None => syntax::name(&name).to_string(),
            };
            if choices.iter().all(|choice| choice.text != text) {
                choices.push(Choice { label: text.clone(), text });
            }
        }
        choices
    }
}

/// Draws each curve whose points the expression spells out. Gives the text after a change.
fn curves_in(ui: &mut Ui, field: Field, expr: &Expr) -> Option<String> {
    let mut domain = Domain::new(FullType::from(Type::Vec2).list(), Vec::new());
    domain.is_curve = true;
    let mut changed = None;
    let mut searched = 0;
    for (index, points) in points_given(expr).enumerate() {
        let Some(list) = spelled_out(points, &domain) else { continue };
        let old = points.to_string();
        let start = searched + field.value[searched..].find(&old)?;
        searched = start + old.len();
        caption(ui, "Curve", "");
        if let Some(new) =
            settled_list(ui, &format!("{} curve {}", field.label, index + 1), list, &domain)
        {
            changed = Some([&field.value[..start], &new, &field.value[searched..]].concat());
        }
    }
    changed
}
