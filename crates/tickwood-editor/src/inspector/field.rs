//! Fields: text that is checked as it is typed, and choices.

use egui::text::{CCursor, CCursorRange};
use egui::{Id, Key, Margin, Modifiers, RichText, TextEdit, Ui};
use tickwood::document::{Expr, ExprKind};
use tickwood::syntax::{self, TokenKind};
use tickwood::{FullType, Type, Value};
use tickwood_project::Wanted;

use super::parts::caption;
use crate::Editor;
use crate::edit::Edit;
use crate::look::{Icon, Theme, widgets};
use crate::state::{Typed, Typing};
use crate::words::sentence;

#[derive(Clone, Copy, Default)]
pub(super) struct Field<'a> {
    pub label: &'a str,
    pub value: &'a str,
    /// The type that it takes.
    pub note: &'a str,
    /// What an empty field means.
    pub hint: &'a str,
    /// The tree whose names an expression here can use.
    pub scope: Option<&'a str>,
    /// The constant or variable whose value it holds.
    pub owner: &'a str,
    /// Whether a list of any type will do.
    pub takes_any_list: bool,
    multiline: bool,
    bare: bool,
}

impl<'a> Field<'a> {
    pub fn new(label: &'a str, value: &'a str) -> Self {
        Self { label, value, ..Self::default() }
    }

    pub fn expression(self, ty: &'a str, tree: &'a str) -> Self {
        Self { note: ty, scope: Some(tree), ..self }
    }

    pub fn hint(self, hint: &'a str) -> Self {
        Self { hint, ..self }
    }

    pub fn of(self, owner: &'a str) -> Self {
        Self { owner, ..self }
    }

    pub fn any_list(self, takes_any_list: bool) -> Self {
        Self { takes_any_list, ..self }
    }

    pub fn multiline(self) -> Self {
        Self { multiline: true, ..self }
    }

    /// Without its caption.
    pub fn bare(self) -> Self {
        Self { bare: true, ..self }
    }
}

/// What was typed for a value of type `ty`, or `None` for nothing. A plain number is taken as
/// seconds where a duration is wanted, and plain words as text where text is.
pub(super) fn expression(
    text: &str,
    ty: Option<Type>,
    names: &[(String, FullType)],
) -> Result<Option<Expr>, String> {
    let text = text.trim();
    let parsed = text.parse::<Expr>();
    let unknown =
        |expr: &Expr| expr.as_name().is_some_and(|it| names.iter().all(|(name, _)| name != it));
    let is_number =
        |expr: &Expr| matches!(expr.kind, ExprKind::Literal(Value::Int(_) | Value::Float(_)));
    let parsed = match (ty, parsed) {
        _ if text.is_empty() => return Ok(None),
        (Some(Type::Duration), Ok(number)) if is_number(&number) => format!("{text}s").parse(),
        (Some(Type::Text), parsed)
            if !text.contains('"')
                && parsed.as_ref().ok().is_none_or(|it| unknown(it) || is_number(it)) =>
        {
            Ok(Expr::literal(text))
        }
        (_, parsed) => parsed,
    };
    let first =
        |error: tickwood::LoadError| error.diagnostics().first().map(|it| sentence(it.message()));
    parsed.map(Some).map_err(|error| first(error).unwrap_or_default())
}

fn select(ui: &Ui, field: Id, from: usize, to: usize) {
    let mut state = TextEdit::load_state(ui.ctx(), field).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(from), CCursor::new(to))));
    state.store(ui.ctx(), field);
    ui.memory_mut(|memory| memory.request_focus(field));
}

impl Editor {
    /// A text field whose edit is made on Enter or on leaving it. Escape takes the typing back.
    pub(super) fn field(
        &mut self,
        ui: &mut Ui,
        field: Field,
        make: impl Fn(&str) -> Result<Edit, String>,
    ) {
        let id = self.id.with(("field", field.label, &self.selection, self.view.focus().tree()));
        if !field.bare {
            caption(ui, field.label, field.note);
        }
        // The click that asked for the focus would take it away again, as a click elsewhere.
        let clicked = ui.input(|input| input.pointer.any_released());
        if self.inspector.focus.take_if(|label| *label == field.label && !clicked).is_some() {
            select(ui, id, 0, field.value.chars().count());
        }
        let mut typing = self.inspector.typing.take_if(|it| it.field == id).unwrap_or_else(|| {
            let selection = self.selection.clone();
            Typing::new(
                id,
                Typed { selection, label: field.label.into(), text: field.value.into() },
            )
        });
        let before = typing.typed.text.clone();
        let belongs_here =
            |typed: &mut Typed| typed.label == field.label && typed.selection == self.selection;
        if !clicked && let Some(restored) = self.inspector.restored.take_if(belongs_here) {
            let end = restored.text.chars().count();
            select(ui, id, end, end);
            typing.typed = restored;
        }
        let response = text_box(ui, field, &mut typing);
        let enter = ui.input(|input| input.key_pressed(Key::Enter));
        let escape = ui.input(|input| input.key_pressed(Key::Escape));
        let pointing = ui.input(|input| input.pointer.any_down() || input.pointer.any_released());
        // Unlike the response, this stays true while another window is in front.
        let focused = ui.memory(|memory| memory.has_focus(id));
        let suggesting = typing.edit.is_some() && (focused || pointing);
        let completed =
            suggesting && field.scope.is_some_and(|tree| self.suggest(ui, tree, &mut typing));
        if typing.typed.text != before {
            self.judge(&mut typing, make);
        }
        let refusal = typing.edit.as_ref().and_then(|edit| edit.as_ref().err());
        if let Some(reason) = refusal.or(typing.flaw.as_ref()) {
            widgets::remark(ui, Icon::Error, Theme::of(ui).error, reason);
        }
        let stays = focused || completed || enter && refusal.is_some();
        if escape && response.lost_focus() || typing.edit.is_none() && !stays {
            return;
        }
        if stays && !focused {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        typing.seen = true;
        typing.area = response.rect.with_max_y(ui.cursor().top());
        self.commit_typing();
        self.inspector.typing = Some(typing);
        if !stays {
            self.commit_typing();
        }
    }

    /// Offers the names that the last word could become. Says whether one was taken.
    fn suggest(&self, ui: &mut Ui, tree: &str, typing: &mut Typing) -> bool {
        let is_being_typed = |token: &syntax::Token| {
            token.kind() == TokenKind::Word && token.span().range().end == typing.typed.text.len()
        };
        let Some(word) = syntax::tokens(&typing.typed.text).last().filter(is_being_typed) else {
            return false;
        };
        let stem = word.span().range().start;
        let word = typing.typed.text[stem..].to_lowercase();
        let values = self.buffer.names(Some(tree), Wanted::Value);
        let names = values.iter().map(|value| value.name.as_str());
        let fits = |name: &&str| name.to_lowercase().starts_with(&word);
        let names: Vec<_> = names.filter(fits).take(6).collect();
        if names.is_empty() || names.contains(&&typing.typed.text[stem..]) {
            return false;
        }
        let down = ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::ArrowDown));
        let row = ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
            let button = |name: &str| egui::Button::new(RichText::new(name).monospace()).truncate();
            names
                .iter()
                .filter(|name| {
                    ui.add(button(name)).on_hover_text("Down arrow takes the first").clicked()
                })
                .last()
        });
        let Some(name) = row.inner.or(names.first().filter(|_| down)) else { return false };
        typing.typed.text.replace_range(stem.., &syntax::name(name));
        let end = typing.typed.text.chars().count();
        select(ui, typing.field, end, end);
        true
    }
}

fn text_box(ui: &mut Ui, field: Field, typing: &mut Typing) -> egui::Response {
    let faulty = typing.flaw.is_some() || matches!(typing.edit, Some(Err(_)));
    // Several rows, so that a long expression wraps and can be seen whole.
    let mut text = if field.multiline || field.scope.is_some() {
        TextEdit::multiline(&mut typing.typed.text).desired_rows(if field.multiline {
            2
        } else {
            1
        })
    } else {
        TextEdit::singleline(&mut typing.typed.text)
    };
    if field.scope.is_some() {
        text = text.font(egui::TextStyle::Monospace).return_key(None);
    }
    let text = text.id(typing.field).hint_text(field.hint).margin(Margin::symmetric(7, 5));
    let response = widgets::text_field(ui, text);
    widgets::name_field(ui, typing.field, field.label);
    if field.scope.is_some()
        && response.has_focus()
        && ui.input(|input| input.key_pressed(Key::Enter))
    {
        response.surrender_focus();
    }
    if faulty {
        ui.painter().rect_stroke(
            response.rect,
            5,
            (1.2, Theme::of(ui).error),
            egui::StrokeKind::Inside,
        );
    }
    response
}
