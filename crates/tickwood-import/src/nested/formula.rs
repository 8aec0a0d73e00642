//! The Lua or JavaScript formulas of `Check`, `Cmp` and `Calculate`, as expressions.
//!
//! Only what means the same in all three languages is taken: variables, literals, `+ - * /`,
//! comparisons and logic.

use tickwood::document::{BinaryOp, Expr, ExprKind, UnaryOp};
use tickwood::{Entity, Type, Value};

use super::variables::Variables;

/// Keeps an expression, with what is built around it, well within the limit on nesting.
const MOST_TOKENS: usize = 200;

/// Each operator and its spelling here. Of two that begin alike, the longer comes first.
const OPERATORS: [(&str, &str); 18] = [
    ("===", "=="),
    ("!==", "!="),
    ("==", "=="),
    ("!=", "!="),
    ("~=", "!="),
    ("<=", "<="),
    (">=", ">="),
    ("&&", "&&"),
    ("||", "||"),
    ("<", "<"),
    (">", ">"),
    ("!", "!"),
    ("+", "+"),
    ("-", "-"),
    ("*", "*"),
    ("/", "/"),
    ("(", "("),
    (")", ")"),
];

/// The formula with the file's own names for variables, if it is simple enough.
pub(super) fn parse(formula: &str) -> Option<Expr> {
    // These begin a comment or change a variable.
    if formula.contains("--") || formula.contains("++") {
        return None;
    }
    // Whole numbers would divide without a remainder here.
    let as_floats = formula.contains('/');
    let mut tokens = Vec::new();
    let mut rest = formula.trim_start();
    while !rest.is_empty() {
        if tokens.len() == MOST_TOKENS {
            return None;
        }
        tokens.push(take_token(&mut rest, as_floats)?);
        rest = rest.trim_start();
    }
    tokens.join(" ").parse().ok()
}

/// Takes the first token off `rest`, and gives its spelling here.
fn take_token(rest: &mut &str, as_floats: bool) -> Option<String> {
    for (theirs, ours) in OPERATORS {
        if let Some(after) = rest.strip_prefix(theirs) {
            *rest = after;
            return Some(ours.into());
        }
    }
    for quote in ['"', '\''] {
        if let Some(inside) = rest.strip_prefix(quote) {
            let (text, after) = inside.split_once(quote)?;
            *rest = after;
            return (!text.contains('\\')).then(|| Expr::literal(text).to_string());
        }
    }
    let in_word = |c: char| c.is_alphanumeric() || c == '_' || c == '.';
    let (word, after) = rest.split_at(rest.find(|c| !in_word(c)).unwrap_or(rest.len()));
    *rest = after;
    if word.starts_with(|c: char| c.is_ascii_digit()) {
        let number = crate::json::number(word)?;
        let literal =
            if as_floats { Expr::literal(number) } else { crate::property::float(number) };
        return Some(literal.to_string());
    }
    match word {
        "and" => Some("&&".into()),
        "or" => Some("||".into()),
        "not" => Some("!".into()),
        "nil" | "null" | "undefined" => Some(NOTHING.into()),
        // A field of a table has no counterpart, and a variable `none` would read as nothing.
        _ if word.is_empty() || word.contains('.') || word == NOTHING => None,
        _ => Some(word.into()),
    }
}

const NOTHING: &str = "none";

/// The variable that an expression consists of.
pub(super) fn variable(expr: &Expr) -> Option<&str> {
    expr.as_name().filter(|&name| name != NOTHING)
}

/// What an operator takes on both sides, or `None` if they need only be alike.
pub(super) fn operand_type(operator: BinaryOp) -> Option<Type> {
    match operator {
        BinaryOp::And | BinaryOp::Or => Some(Type::Bool),
        BinaryOp::Equal | BinaryOp::NotEqual => None,
        _ => Some(Type::Float),
    }
}

/// The type that shows without knowing any variable's. Every number is a `float`.
pub(super) fn evident_type(expr: &Expr) -> Option<Type> {
    match &expr.kind {
        ExprKind::Unary(UnaryOp::Not, _) => Some(Type::Bool),
        ExprKind::Unary(..) => Some(Type::Float),
        ExprKind::Binary(operator, ..) if operator.is_comparison() => Some(Type::Bool),
        ExprKind::Binary(operator, ..) => operand_type(*operator),
        _ => match expr.as_literal()? {
            Value::Int(_) => Some(Type::Float),
            value => Some(value.ty()),
        },
    }
}

/// The formula with the document's names for variables, if it is a `wanted` throughout.
pub(super) fn resolve(expr: &Expr, wanted: Type, variables: &Variables) -> Option<Expr> {
    if let Some(name) = variable(expr) {
        let variable = variables.get(name)?;
        let read = Expr::name(&variable.name);
        if variable.ty == Type::Entity && wanted == Type::Bool {
            return Some(Expr::binary(BinaryOp::NotEqual, read, Expr::literal(Entity::NONE)));
        }
        return (variable.ty == wanted).then_some(read);
    }
    if evident_type(expr)? != wanted {
        return None;
    }
    match &expr.kind {
        ExprKind::Unary(operator, operand) => {
            Some(Expr::unary(*operator, resolve(operand, wanted, variables)?))
        }
        ExprKind::Binary(operator, left, right) => {
            let type_of = |side: &Expr| match variable(side) {
                Some(name) => Some(variables.get(name)?.ty),
                None => evident_type(side),
            };
            let operands = match operand_type(*operator) {
                Some(ty) => ty,
                None => type_of(left).filter(|&ty| type_of(right) == Some(ty))?,
            };
            let left = resolve(left, operands, variables)?;
            let right = resolve(right, operands, variables)?;
            Some(Expr::binary(*operator, left, right))
        }
        _ => expr.as_literal().map(Expr::literal),
    }
}
