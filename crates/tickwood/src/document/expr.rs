//! Expressions and arguments.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use crate::{Entity, List, Span, Value};

/// An argument: `name = value`, or just a value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Arg {
    /// The parameter that it is for, if it says.
    pub name: Option<String>,
    /// What follows the `=`, or the whole of an argument without a name.
    pub value: Expr,
    /// Where the name stands, or else the value.
    pub span: Span,
}

impl Arg {
    /// `name = value`
    pub fn named(name: impl Into<String>, value: Expr) -> Self {
        Self { name: Some(name.into()), ..value.into() }
    }
}

impl From<Expr> for Arg {
    fn from(value: Expr) -> Self {
        Self { name: None, span: value.span, value }
    }
}

/// An expression. It displays as `.tw` text.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Expr {
    /// What it computes.
    pub kind: ExprKind,
    /// Where it stands.
    pub span: Span,
}

/// The forms of an expression. Parentheses are not kept: the formatter writes those needed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ExprKind {
    /// A `bool`, `int`, `float`, `duration` or `text`. A number carries its own minus sign.
    Literal(Value),
    /// A variable, parameter, constant, condition, query, event, option word or `none`. With a dot,
    /// it may also be a vector's part, an enum's member or an event's field.
    Name(String),
    /// A function, condition or query with arguments, or an event with values.
    Call(String, Vec<Arg>),
    /// A prefix operator.
    Unary(UnaryOp, Box<Expr>),
    /// An infix operator.
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    /// `[a, b]`
    List(Vec<Expr>),
    /// `list[index]`
    Index(Box<Expr>, Box<Expr>),
    /// A part of a vector that is no bare name, as in `route[0].x`.
    Part(Box<Expr>, Axis),
}

/// A part of a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Axis {
    /// `.x`
    X,
    /// `.y`
    Y,
    /// `.z`
    Z,
}

impl Axis {
    pub(crate) const ALL: [Self; 3] = [Self::X, Self::Y, Self::Z];

    /// What follows the dot.
    pub fn name(self) -> &'static str {
        ["x", "y", "z"][self as usize]
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|axis| axis.name() == name)
    }
}

impl From<ExprKind> for Expr {
    fn from(kind: ExprKind) -> Self {
        Self { kind, span: Span::default() }
    }
}

impl Expr {
    /// The way to write `value`: a literal, `vec2(x, y)`, `vec3(x, y, z)`, `entity(id)`, `none`
    /// or a list of those.
    pub fn literal(value: impl Into<Value>) -> Self {
        let part = |part: f64| Self::literal(part).into();
        match value.into() {
            Value::Vec2(parts) => Self::call("vec2", parts.map(part)),
            Value::Vec3(parts) => Self::call("vec3", parts.map(part)),
            Value::Entity(Entity::NONE) => Self::name("none"),
            Value::Entity(Entity(id)) => Self::call("entity", [Self::literal(id as i64).into()]),
            Value::List(list) => {
                ExprKind::List(list.values().iter().cloned().map(Self::literal).collect()).into()
            }
            value => ExprKind::Literal(value).into(),
        }
    }

    /// A bare name.
    pub fn name(name: impl Into<String>) -> Self {
        ExprKind::Name(name.into()).into()
    }

    /// `name(args)`
    pub fn call(name: impl Into<String>, args: impl IntoIterator<Item = Arg>) -> Self {
        ExprKind::Call(name.into(), args.into_iter().collect()).into()
    }

    /// `op operand`
    pub fn unary(op: UnaryOp, operand: Self) -> Self {
        ExprKind::Unary(op, Box::new(operand)).into()
    }

    /// `left op right`
    pub fn binary(op: BinaryOp, left: Self, right: Self) -> Self {
        ExprKind::Binary(op, Box::new(left), Box::new(right)).into()
    }

    /// The expressions directly inside it, in written order.
    #[doc(hidden)]
    pub fn operands(&self) -> Vec<&Self> {
        match &self.kind {
            ExprKind::Literal(_) | ExprKind::Name(_) => Vec::new(),
            ExprKind::Call(_, args) => args.iter().map(|arg| &arg.value).collect(),
            ExprKind::Unary(_, operand) | ExprKind::Part(operand, _) => Vec::from([&**operand]),
            ExprKind::Binary(_, left, right) | ExprKind::Index(left, right) => {
                Vec::from([&**left, &**right])
            }
            ExprKind::List(items) => items.iter().collect(),
        }
    }

    /// This expression and all inside it, outer ones first.
    pub fn walk(&self) -> impl Iterator<Item = &Self> {
        let mut pending = Vec::from([self]);
        core::iter::from_fn(move || {
            let expr = pending.pop()?;
            pending.extend(expr.operands().into_iter().rev());
            Some(expr)
        })
    }

    /// The name, if the expression is a bare one.
    pub fn as_name(&self) -> Option<&str> {
        match &self.kind {
            ExprKind::Name(name) => Some(name),
            _ => None,
        }
    }

    /// The value, if the expression is one of the forms that [`Expr::literal`] writes.
    pub fn as_literal(&self) -> Option<Value> {
        let plain = |arg: &Arg| match (&arg.name, &arg.value.kind) {
            (None, ExprKind::Literal(value)) => Some(value.clone()),
            _ => None,
        };
        let number = |arg| match plain(arg)? {
            Value::Int(int) => Some(int as f64),
            Value::Float(float) => Some(float),
            _ => None,
        };
        match &self.kind {
            ExprKind::Literal(value) => Some(value.clone()),
            ExprKind::List(items) => {
                items.iter().map(Self::as_literal).collect::<Option<List>>().map(Value::List)
            }
            ExprKind::Name(name) if name == "none" => Some(Value::Entity(Entity::NONE)),
            ExprKind::Call(name, args) => match (name.as_str(), args.as_slice()) {
                ("vec2", [x, y]) => Some(Value::Vec2([number(x)?, number(y)?])),
                ("vec3", [x, y, z]) => Some(Value::Vec3([number(x)?, number(y)?, number(z)?])),
                ("entity", [id]) => match plain(id)? {
                    Value::Int(id) => Some(Value::Entity(Entity(id as u64))),
                    _ => None,
                },
                _ => None,
            },
            _ => None,
        }
    }
}

/// A prefix operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum UnaryOp {
    /// `!`
    Not,
    /// `-`
    Negate,
}

impl UnaryOp {
    /// How it is written.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Not => "!",
            Self::Negate => "-",
        }
    }
}

/// An infix operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BinaryOp {
    /// `||`
    Or,
    /// `&&`
    And,
    /// `==`
    Equal,
    /// `!=`
    NotEqual,
    /// `<`
    Less,
    /// `<=`
    LessOrEqual,
    /// `>`
    Greater,
    /// `>=`
    GreaterOrEqual,
    /// `+`
    Add,
    /// `-`
    Subtract,
    /// `*`
    Multiply,
    /// `/`
    Divide,
    /// `%`
    Remainder,
}

impl BinaryOp {
    /// How it is written.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Or => "||",
            Self::And => "&&",
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Remainder => "%",
        }
    }

    /// Whether it is one of `== != < <= > >=`.
    pub fn is_comparison(self) -> bool {
        use BinaryOp::*;
        matches!(self, Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual)
    }
}
