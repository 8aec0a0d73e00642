//! A node's parameters as the file gives them, and the values they become.

use std::collections::BTreeMap;
use std::fmt;

use tickwood::document::Expr;
use tickwood::{Type, Value};

use crate::json::{self, Json, Object};
use crate::report::Quoted;

/// A parameter's value. `60` and `"60"` are the same, as are `true` and `"true"`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Property {
    /// What it reads as, for when it has to stay text.
    pub text: Box<str>,
    pub parsed: Parsed,
    /// Whether it is written as a string that its reading does not give back, such as `"1.10"`.
    respelled: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Parsed {
    Unset,
    Bool(bool),
    Number(f64),
    Vector(Box<[f64]>),
    Text,
    /// Stands for a variable, or for a parameter of the enclosing tree.
    Variable(Box<Variable>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Variable {
    name: String,
    ty: Type,
    role: Role,
}

/// What a value is to its node. Parameters are listed in this order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Role {
    Input,
    #[default]
    Setting,
    Output,
}

/// The largest whole number that a `float` holds exactly.
const LARGEST_EXACT: f64 = 9_007_199_254_740_991.0;

impl Property {
    pub fn read(value: Json) -> Self {
        let Some(text) = value.as_text() else { return Self::read_list_or_object(value) };
        let digits = text.trim().trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
        let parsed = match (&*text, json::number(&text)) {
            ("", _) => Parsed::Unset,
            ("true" | "True", _) => Parsed::Bool(true),
            ("false" | "False", _) => Parsed::Bool(false),
            // A long id would lose its last digits as a number.
            (_, Some(number)) if digits && number.abs() > LARGEST_EXACT => Parsed::Text,
            (_, Some(number)) => Parsed::Number(number),
            _ => Parsed::Text,
        };
        let mut property = Self::new(&text, parsed);
        property.respelled = value.is_string() && property.shown_as_read() != text;
        property
    }

    /// For a format that writes numbers as numbers, so that a string or a list is only text.
    pub fn read_typed(value: Json) -> Self {
        let property = Self::read(value);
        if (value.is_string() || value.is_array()) && !property.is_unset() {
            return Self::from_text(&property.text);
        }
        property
    }

    fn new(text: &str, parsed: Parsed) -> Self {
        Self { text: text.into(), parsed, respelled: false }
    }

    pub fn unset() -> Self {
        Self::new("", Parsed::Unset)
    }

    pub fn variable(name: &str, ty: Type, role: Role) -> Self {
        Self::new(name, Parsed::Variable(Box::new(Variable { name: name.into(), ty, role })))
    }

    pub fn from_text(text: &str) -> Self {
        Self::new(text, Parsed::Text)
    }

    /// A list or object is a vector if it looks like one, and otherwise its JSON as text.
    fn read_list_or_object(value: Json) -> Self {
        // Parsing whole costs many times the text's size.
        const LARGEST_SORTED: usize = 4096;
        if value.is_null() {
            return Self::unset();
        }
        if value.raw().len() > LARGEST_SORTED {
            return Self::from_text(value.raw());
        }
        let Ok(mut parsed) = serde_json::from_str::<serde_json::Value>(value.raw()) else {
            return Self::from_text(value.raw());
        };
        parsed.sort_all_objects();
        let mut property = Self::from_text(&parsed.to_string());
        if let Some(parts) = vector_parts(value)
            && let Some(numbers) = parts.iter().map(|part| part.as_number()).collect()
        {
            property.parsed = Parsed::Vector(numbers);
            property.respelled = parts.into_iter().any(|part| Self::read(part).respelled);
        }
        property
    }

    /// The end of a warning, if the file's spelling is lost unless the value stays text.
    pub fn respelling(&self) -> Option<String> {
        let text = Quoted(&self.text);
        self.respelled.then(|| format!("has the text {text}, read as {}", self.shown_as_read()))
    }

    fn shown_as_read(&self) -> String {
        match &self.parsed {
            Parsed::Bool(truth) => truth.to_string(),
            Parsed::Vector(parts) => format!("{parts:?}"),
            _ => self.to_string(),
        }
    }

    pub fn role(&self) -> Role {
        match &self.parsed {
            Parsed::Variable(variable) => variable.role,
            _ => Role::Setting,
        }
    }

    /// The type that it suggests. JSON has one kind of number, so each is a `float`.
    pub fn ty(&self) -> Option<Type> {
        Some(match &self.parsed {
            Parsed::Unset => return None,
            Parsed::Bool(_) => Type::Bool,
            Parsed::Number(_) => Type::Float,
            Parsed::Vector(parts) if parts.len() == 2 => Type::Vec2,
            Parsed::Vector(_) => Type::Vec3,
            Parsed::Text => Type::Text,
            Parsed::Variable(variable) => variable.ty,
        })
    }

    pub fn is_unset(&self) -> bool {
        self.parsed == Parsed::Unset
    }

    pub fn number(&self) -> Option<f64> {
        match self.parsed {
            Parsed::Number(number) => Some(number),
            _ => None,
        }
    }

    /// The value as a `ty`, if it can be one. Anything can be text.
    pub fn expr(&self, ty: Type) -> Option<Expr> {
        Some(match (&self.parsed, ty) {
            (Parsed::Variable(variable), _) if variable.ty == ty => Expr::name(&variable.name),
            (_, Type::Text) => Expr::literal(&*self.text),
            (&Parsed::Bool(truth), Type::Bool) => Expr::literal(truth),
            (&Parsed::Number(n), Type::Bool) if n == 0.0 || n == 1.0 => Expr::literal(n == 1.0),
            (&Parsed::Number(n), Type::Float) => float(n),
            (&Parsed::Number(n), Type::Int) => Expr::literal(whole(n)?),
            (Parsed::Vector(parts), _) => match (&**parts, ty) {
                (&[x, y], Type::Vec2) => Expr::literal([x, y]),
                (&[x, y], Type::Vec3) => Expr::literal([x, y, 0.0]),
                (&[x, y, z], Type::Vec3) => Expr::literal([x, y, z]),
                _ => return None,
            },
            _ => return None,
        })
    }
}

/// Shows a number one way, however the file spelled it.
impl fmt::Display for Property {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.parsed {
            Parsed::Number(number) => match whole(number) {
                Some(whole) => write!(f, "{whole}"),
                None => write!(f, "{number:?}"),
            },
            _ => f.write_str(&self.text),
        }
    }
}

/// The two or three items of a list, or the `x`, `y` and perhaps `z` of an object.
fn vector_parts(value: Json) -> Option<Vec<Json>> {
    let parts = if value.is_array() {
        value.array("").ok()?
    } else {
        let entries = value.object("").ok()?.entries;
        let has_axes = entries.iter().zip(["x", "y", "z"]).all(|((key, _), axis)| key == axis);
        has_axes.then(|| entries.iter().map(|&(_, part)| part).collect())?
    };
    (2..=3).contains(&parts.len()).then_some(parts)
}

/// One node's parameters, by name.
#[derive(Clone, Debug, Default)]
pub(crate) struct Properties {
    pub by_name: BTreeMap<String, Property>,
}

impl Properties {
    /// Adds an object's entries. One that is set replaces an earlier one of its name.
    pub fn merge(&mut self, object: Option<Object>) {
        for (key, value) in object.into_iter().flat_map(|object| object.entries) {
            self.insert(&key, Property::read(value));
        }
    }

    pub fn insert(&mut self, key: &str, value: Property) {
        if !value.is_unset() || !self.by_name.contains_key(key) {
            self.by_name.insert(key.into(), value);
        }
    }

    /// The parameter, if it is set.
    pub fn get(&self, key: &str) -> Option<&Property> {
        self.by_name.get(key).filter(|value| !value.is_unset())
    }

    /// Removes the first of `keys` that `read` can make something of.
    pub fn take<T>(&mut self, keys: &[&str], read: impl Fn(&Property) -> Option<T>) -> Option<T> {
        let (key, value) = keys.iter().find_map(|&key| Some((key, read(self.get(key)?)?)))?;
        self.by_name.remove(key);
        Some(value)
    }

    /// Those that are set.
    pub fn iter_set(&self) -> impl Iterator<Item = (&String, &Property)> {
        self.by_name.iter().filter(|(_, value)| !value.is_unset())
    }

    /// Those that are set, as `a = 1, b = two`.
    pub fn listed(&self) -> String {
        let entries = self.iter_set().map(|(key, value)| {
            if value.respelled {
                format!("{key} = {}", value.text)
            } else {
                format!("{key} = {value}")
            }
        });
        entries.collect::<Vec<_>>().join(", ")
    }
}

pub(crate) fn whole(number: f64) -> Option<i64> {
    (number.fract() == 0.0 && number.abs() <= LARGEST_EXACT).then_some(number as i64)
}

/// A `float` as a person writes it: `60`, not `60.0`.
pub(crate) fn float(number: f64) -> Expr {
    whole(number).map_or_else(|| Expr::literal(number), Expr::literal)
}

/// A negative duration counts as none, and one of centuries saturates.
pub(crate) fn seconds(seconds: f64) -> Expr {
    Expr::literal(Value::Duration((seconds.max(0.0) * 1e9).round() as i64))
}
