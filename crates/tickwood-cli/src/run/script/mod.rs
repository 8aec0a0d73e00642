//! Reads a script, and checks it against the behavior that it is for.

mod answers;
mod inputs;

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Deserialize;
use serde_json::value::RawValue;
use tickwood::program::Program;
use tickwood::{Diagnostic, FullType, LoadError, Source, Span, Value, limits, suggest};

use super::stand_in::{Answers, QueryAnswers};
use super::values;

/// What happens just before one tick.
#[derive(Default)]
pub struct TickInput {
    pub set: Vec<(String, Value)>,
    pub events: Vec<Occurrence>,
    /// A line for people, saying what goes on in the imagined game.
    pub note: Option<String>,
}

/// An event, with the fields that the script gives.
pub struct Occurrence {
    pub name: String,
    pub fields: Vec<(String, Value)>,
}

impl std::fmt::Display for Occurrence {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let fields: Vec<_> = self
            .fields
            .iter()
            .map(|(name, it)| format!("{name} = {}", values::shown(it)))
            .collect();
        if fields.is_empty() {
            f.write_str(&self.name)
        } else {
            write!(f, "{}({})", self.name, fields.join(", "))
        }
    }
}

pub struct Script {
    pub dt: Duration,
    pub answers: Answers,
    pub queries: QueryAnswers,
    pub inputs: BTreeMap<u64, TickInput>,
    pub warnings: Vec<Diagnostic>,
}

impl Default for Script {
    fn default() -> Self {
        Self {
            dt: Duration::from_millis(100),
            answers: Answers::new(),
            queries: Answers::new(),
            inputs: BTreeMap::new(),
            warnings: Vec::new(),
        }
    }
}

impl Script {
    pub fn read(source: &Source, program: &Program) -> Result<Self, LoadError> {
        let mut reader = Reader { source, program, script: Self::default(), errors: Vec::new() };
        reader.whole();
        if reader.errors.is_empty() { Ok(reader.script) } else { Err(reader.errors.into()) }
    }

    /// How many ticks it has something to say about.
    pub fn length(&self) -> u64 {
        let lengths =
            self.answers.values().map(Vec::len).chain(self.queries.values().map(Vec::len));
        let longest = lengths.max().map(|length| length as u64);
        let last_cue = self.inputs.keys().next_back().map(|tick| tick.saturating_add(1));
        longest.max(last_cue).unwrap_or(0)
    }
}

const KEYS: [&str; 6] = ["dt_ms", "leaves", "queries", "events", "set", "notes"];

/// Takes the JSON apart one level at a time. Each part is a slice of the text, and so has a place.
struct Reader<'a> {
    source: &'a Source,
    program: &'a Program,
    script: Script,
    errors: Vec<Diagnostic>,
}

impl<'a> Reader<'a> {
    fn whole(&mut self) {
        let text = self.source.text();
        let whole = match serde_json::from_str::<&RawValue>(text) {
            Ok(whole) => whole,
            Err(error) => return self.errors.push(self.not_json(&error)),
        };
        for (key, value) in self.object(whole, r#"an object, such as {"leaves": {"Chase": "RRS"}}"#)
        {
            match key.as_str() {
                "dt_ms" => self.dt(value),
                "leaves" => self.leaves(value),
                "queries" => self.queries(value),
                "events" => self.by_tick(value, Self::events),
                "set" => self.by_tick(value, Self::set),
                "notes" => self
                    .by_tick(value, |reader, note, input| input.note = reader.take(note, "text")),
                _ => self.unknown(self.key(value), "key", &key, KEYS),
            }
        }
    }

    fn dt(&mut self, value: &'a RawValue) {
        match serde_json::from_str(value.get()).ok().and_then(values::nanos).map(u64::try_from) {
            Some(Ok(nanos)) => self.script.dt = Duration::from_nanos(nanos),
            _ => self.error(
                self.span(value),
                "`dt_ms` is not a number of milliseconds",
                "write 0 or more",
            ),
        }
    }

    /// The value for `name`, whose type is `ty`.
    fn value(&mut self, written: &RawValue, name: &str, ty: &FullType) -> Option<Value> {
        let json = serde_json::from_str(written.get()).ok();
        let value = json.and_then(|json| values::from_json(&json, ty, self.program));
        if value.is_none() {
            self.error(
                self.span(written),
                &format!("`{name}` has the type `{ty}`"),
                &values::hint(ty, self.program),
            );
        }
        value
    }

    /// An object's entries, in written order.
    fn object(&mut self, value: &'a RawValue, wanted: &str) -> Vec<(String, &'a RawValue)> {
        let entries: BTreeMap<String, &RawValue> = self.take(value, wanted).unwrap_or_default();
        let mut entries: Vec<_> = entries.into_iter().collect();
        entries.sort_by_key(|(_, value)| self.span(value).start);
        entries
    }

    fn take<T: Deserialize<'a>>(&mut self, value: &'a RawValue, wanted: &str) -> Option<T> {
        let taken = serde_json::from_str(value.get()).ok();
        if taken.is_none() {
            self.error(
                self.span(value),
                "this value has the wrong form",
                &format!("write {wanted}"),
            );
        }
        taken
    }

    fn unknown<'n>(
        &mut self,
        at: Span,
        kind: &str,
        name: &str,
        known: impl IntoIterator<Item = &'n str>,
    ) {
        if self.errors.len() < limits::DIAGNOSTICS {
            self.error(at, &format!("there is no {kind} named `{name}`"), &remedy(name, known));
        }
    }

    fn error(&mut self, at: Span, message: &str, help: &str) {
        if self.errors.len() < limits::DIAGNOSTICS {
            let error = Diagnostic::error("script", message).with_help(help);
            self.errors.push(error.at(self.source, at));
        }
    }

    fn span(&self, value: &RawValue) -> Span {
        let start = value.get().as_ptr().addr() - self.source.text().as_ptr().addr();
        Span::new(start, start + value.get().len())
    }

    /// Where the key before `value` stands.
    fn key(&self, value: &RawValue) -> Span {
        let before = &self.source.text()[..self.span(value).start as usize];
        let close = before.rfind('"').unwrap_or(0);
        Span::new(before[..close].rfind('"').unwrap_or(0), close + 1)
    }

    fn not_json(&self, error: &serde_json::Error) -> Diagnostic {
        let lines = self.source.text().split_inclusive('\n').take(error.line().saturating_sub(1));
        let at = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let cause = error.to_string();
        let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
        Diagnostic::error("script", format!("the script is not JSON: {cause}"))
            .at(self.source, Span::new(at, at))
    }
}

fn remedy<'n>(name: &str, known: impl IntoIterator<Item = &'n str>) -> String {
    let known: Vec<_> = known.into_iter().take(500).collect();
    match suggest(name, known.iter().copied()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None if known.is_empty() => "the file declares none".into(),
        None => format!("choose from `{}`", known[..known.len().min(12)].join("`, `")),
    }
}
