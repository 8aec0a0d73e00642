//! Reads and writes numbers, durations, strings and names. Each writer is its reader's inverse.

use alloc::string::String;
use core::fmt::{self, Write};
use core::ops::Range;

use super::lexer;
use crate::Value;
use crate::document::Expr;

const SECOND: u64 = 1_000_000_000;
const UNITS: [(&str, u64); 7] = [
    ("h", 3600 * SECOND),
    ("min", 60 * SECOND),
    ("s", SECOND),
    ("ms", 1_000_000),
    ("us", 1_000),
    ("µs", 1_000),
    ("ns", 1),
];

/// What is wrong with a number, and the remedy.
pub(super) struct BadNumber {
    pub fault: &'static str,
    pub help: &'static str,
}

const MALFORMED: BadNumber =
    BadNumber { fault: "is not a number", help: "numbers look like `3`, `0.5` or `1e-3`" };
const INT_TOO_LARGE: BadNumber = BadNumber {
    fault: "is too large for an int",
    help: "an int has 64 bits; add `.0` to make it a float",
};
const FLOAT_TOO_LARGE: BadNumber = BadNumber {
    fault: "is too large for a float",
    help: "a float has 64 bits, and ends near 1.8e308",
};
const TOO_LONG: BadNumber =
    BadNumber { fault: "is too long for a duration", help: "the longest is 292 years" };
const TOO_FINE: BadNumber =
    BadNumber { fault: "is finer than a nanosecond", help: "durations are whole nanoseconds" };
const UNKNOWN_UNIT: BadNumber = BadNumber {
    fault: "has an unknown unit",
    help: "the units are `h`, `min`, `s`, `ms`, `us` and `ns`",
};

/// The value that a bare word stands for in an expression.
pub(super) fn word(word: &str) -> Option<Value> {
    match word {
        "true" => Some(Value::Bool(true)),
        "false" => Some(Value::Bool(false)),
        "float.inf" => Some(Value::Float(f64::INFINITY)),
        "float.nan" => Some(Value::Float(f64::NAN)),
        _ => None,
    }
}

/// Reads a number or a duration. The sign comes with it, or `i64::MIN` could not be written.
pub(super) fn number(written: &str, negative: bool) -> Result<Value, BadNumber> {
    let digits = written.trim_end_matches(char::is_alphabetic);
    let unit = &written[digits.len()..];
    let digits = digits.replace('_', "");
    let sign = if negative { -1 } else { 1 };
    if !unit.is_empty() {
        let nanos = i64::try_from(sign * duration(&digits, unit)?);
        return nanos.map(Value::Duration).map_err(|_| TOO_LONG);
    }
    if all_digits(&digits) {
        let int = digits.parse::<i128>().ok().and_then(|int| i64::try_from(sign * int).ok());
        return int.map(Value::Int).ok_or(INT_TOO_LARGE);
    }
    match digits.parse::<f64>() {
        Ok(_) if digits.ends_with('.') => Err(MALFORMED),
        Ok(float) if float.is_finite() => Ok(Value::Float(if negative { -float } else { float })),
        Ok(_) => Err(FLOAT_TOO_LARGE),
        Err(_) => Err(MALFORMED),
    }
}

fn all_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Counts nanoseconds in whole numbers, since `0.1s` has no exact float.
fn duration(digits: &str, unit: &str) -> Result<i128, BadNumber> {
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, "0"));
    if !all_digits(whole) || !all_digits(fraction) {
        return Err(MALFORMED);
    }
    let (_, scale) = UNITS.into_iter().find(|(name, _)| *name == unit).ok_or(UNKNOWN_UNIT)?;
    let scale = i128::from(scale);
    let whole = i128::from(whole.parse::<u64>().map_err(|_| TOO_LONG)?);
    let fraction = fraction.trim_end_matches('0');
    if fraction.len() > 18 {
        return Err(TOO_FINE);
    }
    let part = fraction.parse::<i128>().unwrap_or(0) * scale;
    let divisor = 10_i128.pow(fraction.len() as u32);
    if part % divisor == 0 { Ok(whole * scale + part / divisor) } else { Err(TOO_FINE) }
}

/// Reads what stands between quotes or backticks, or gives the bytes of a bad escape.
pub(super) fn unescape(inside: &str) -> Result<String, Range<usize>> {
    let mut text = String::with_capacity(inside.len());
    let mut rest = inside;
    while let Some((plain, escaped)) = rest.split_once('\\') {
        text.push_str(plain);
        let at = inside.len() - escaped.len();
        let bad = at - 1..at + escaped.chars().next().map_or(0, char::len_utf8);
        let (character, length) = escape(escaped).ok_or(bad)?;
        text.push(character);
        rest = &escaped[length..];
    }
    Ok(text + rest)
}

/// The character that the text after a backslash stands for, and how many bytes say so.
fn escape(escaped: &str) -> Option<(char, usize)> {
    match escaped.chars().next()? {
        'n' => Some(('\n', 1)),
        'r' => Some(('\r', 1)),
        't' => Some(('\t', 1)),
        c @ ('\\' | '"' | '`') => Some((c, 1)),
        _ => {
            let (hex, _) = escaped.strip_prefix("u{")?.split_once('}')?;
            Some((char::from_u32(u32::from_str_radix(hex, 16).ok()?)?, hex.len() + 3))
        }
    }
}

/// Text between a pair of the given quote.
pub(super) struct Quoted<'a>(pub char, pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(quote, text) = *self;
        f.write_char(quote)?;
        for c in text.chars() {
            match c {
                '\n' => f.write_str("\\n"),
                '\r' => f.write_str("\\r"),
                '\t' => f.write_str("\\t"),
                c if c == quote || c == '\\' => write!(f, "\\{c}"),
                c if is_unseen(c) => write!(f, "\\u{{{:x}}}", u32::from(c)),
                c => f.write_char(c),
            }?;
        }
        f.write_char(quote)
    }
}

/// Control characters, and those that break or reorder a line without showing.
fn is_unseen(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

/// A name, in backticks if it needs them.
pub(super) struct Name<'a> {
    name: &'a str,
    reserved: bool,
}

impl<'a> Name<'a> {
    /// For a place where no word is special.
    pub fn new(name: &'a str) -> Self {
        Self { name, reserved: false }
    }

    /// Bare unless it is `reserved` where it stands.
    pub fn unless(reserved: bool, name: &'a str) -> Self {
        Self { name, reserved }
    }

    pub fn is_bare(&self) -> bool {
        !self.reserved && lexer::is_word(self.name)
    }
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_bare() { f.write_str(self.name) } else { Quoted('`', self.name).fmt(f) }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(truth) => write!(f, "{truth}"),
            Self::Int(int) => write!(f, "{int}"),
            Self::Float(float) if float.is_nan() => f.write_str("float.nan"),
            Self::Float(f64::INFINITY) => f.write_str("float.inf"),
            Self::Float(f64::NEG_INFINITY) => f.write_str("-float.inf"),
            // `Debug` gives the shortest exact digits, always with a point or an exponent.
            Self::Float(float) => write!(f, "{float:?}"),
            Self::Duration(nanos) => write_duration(f, *nanos),
            Self::Text(text) => Quoted('"', text).fmt(f),
            Self::Enum(member) => member.fmt(f),
            Self::Vec2(_) | Self::Vec3(_) | Self::Entity(_) | Self::List(_) => {
                Expr::literal(self.clone()).fmt(f)
            }
        }
    }
}

impl fmt::Display for crate::Member {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Name::new(&alloc::format!("{}.{}", self.enum_name(), self.name())).fmt(f)
    }
}

impl fmt::Display for crate::FullType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.item(), self.enum_name()) {
            (Some(item), _) => write!(f, "[{item}]"),
            (None, Some(name)) => Name::new(name).fmt(f),
            (None, None) => self.ty().fmt(f),
        }
    }
}

/// Writes whole hours or minutes as such, and anything else in the largest unit that it reaches.
fn write_duration(f: &mut fmt::Formatter<'_>, nanos: i64) -> fmt::Result {
    let size = nanos.unsigned_abs();
    let suits = |scale: u64| size >= scale && (scale <= SECOND || size.is_multiple_of(scale));
    let (unit, scale) = UNITS.into_iter().find(|&(_, scale)| suits(scale)).unwrap_or(("s", SECOND));
    write!(f, "{}{}", if nanos < 0 { "-" } else { "" }, size / scale)?;
    let mut fraction = size % scale;
    let mut digits = scale.ilog10() as usize;
    if fraction != 0 {
        while fraction.is_multiple_of(10) {
            fraction /= 10;
            digits -= 1;
        }
        write!(f, ".{fraction:0digits$}")?;
    }
    f.write_str(unit)
}
