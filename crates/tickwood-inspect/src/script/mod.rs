//! Running a behavior without the game: stand-ins for its nodes, which answer as a [`Script`] says.
//!
//! ```
//! use tickwood::{Catalog, Library, Status};
//! use tickwood_inspect::script::{self, Script};
//!
//! let document = "condition Hurt; action Flee; tree Main { guard(Hurt) { Flee } }".parse()?;
//! let mut agent = script::compile(&document, None, &Catalog::new(), &Library::new())?.spawn(0);
//! let mut script = Script::new();
//! assert_eq!(agent.tick(&mut script, Default::default()), Status::Failure);
//! script.answer("Hurt", true);
//! assert_eq!(agent.tick(&mut script, Default::default()), Status::Running);
//! # Ok::<(), tickwood::LoadError>(())
//! ```

mod recorded;
mod stand_ins;

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};

use tickwood::{Status, Text, Value};

pub use stand_ins::compile;
pub(crate) use stand_ins::offered;

use crate::record::same;
use crate::values::Occurrence;
use recorded::RecordedCalls;

/// What a stand-in answers. A `bool` or a [`Status`] is one, and for a query a [`Value`].
#[derive(Clone, Debug)]
pub struct Reply {
    pub(crate) status: Status,
    pub(crate) effects: Vec<Effect>,
    /// A query's answer.
    pub(crate) value: Option<Value>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Effect {
    Set(Text, Value),
    Emit(Occurrence),
    Draw,
}

impl Reply {
    /// What it answers.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Lets an action emit this event with each such reply, with values for any of its fields.
    pub fn emitting(mut self, event: &str, fields: &[(&str, Value)]) -> Self {
        let fields = fields.iter().map(|(name, value)| ((*name).into(), value.clone())).collect();
        self.effects.push(Effect::Emit(Occurrence { event: event.into(), fields }));
        self
    }
}

/// `true` is the same reply as Success, and `false` as Failure.
impl PartialEq for Reply {
    fn eq(&self, other: &Self) -> bool {
        let same_value = match (&self.value, &other.value) {
            (None | Some(Value::Bool(_)), None | Some(Value::Bool(_))) => true,
            (Some(own), Some(other)) => same(own, other),
            _ => false,
        };
        self.status == other.status && self.effects == other.effects && same_value
    }
}

impl From<Status> for Reply {
    fn from(status: Status) -> Self {
        Self { status, effects: Vec::new(), value: None }
    }
}

impl From<Value> for Reply {
    fn from(value: Value) -> Self {
        let status = Status::success_if(value != Value::Bool(false));
        Self { value: Some(value), ..status.into() }
    }
}

impl From<bool> for Reply {
    fn from(holds: bool) -> Self {
        Value::Bool(holds).into()
    }
}

/// One call of a stand-in.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Asked {
    /// The node's name.
    pub name: Text,
    /// Its arguments' values, in the order of its parameters.
    pub args: Vec<Value>,
    /// What it answered.
    pub reply: Reply,
    /// Whether the script had an answer for it.
    pub scripted: bool,
    pub is_query: bool,
}

/// The context of stand-ins: what each answers.
///
/// Until it is told otherwise, a condition is false, a query gives zero, an instant action succeeds,
/// and any other action keeps running. A game's own composites and decorators act as a `sequence`.
#[derive(Clone, Debug, Default)]
pub struct Script {
    rules: RefCell<BTreeMap<Text, Vec<Rule>>>,
    /// Answers the calls that no rule does.
    recorded: RefCell<RecordedCalls>,
    asked: Option<RefCell<Vec<Asked>>>,
    log: Option<RefCell<Vec<String>>>,
    pub(crate) when_halted: BTreeMap<Text, Vec<Effect>>,
}

/// Replies for the calls with these arguments; `None` is any value. The last reply stays.
#[derive(Clone, Debug)]
struct Rule {
    args: Vec<Option<Value>>,
    replies: VecDeque<Reply>,
}

impl Script {
    /// A script with no answers yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// A script that answers only these calls, with the arguments that they had.
    pub(crate) fn repeating(calls: &[Asked]) -> Self {
        Self { recorded: RefCell::new(RecordedCalls::new(calls)), ..Self::default() }
    }

    /// From now on the node with this name gives this reply.
    pub fn answer(&mut self, name: &str, reply: impl Into<Reply>) -> &mut Self {
        self.answer_in_turn(name, [reply])
    }

    /// Its next calls give these replies, one each, and the last from then on.
    pub fn answer_in_turn(
        &mut self,
        name: &str,
        replies: impl IntoIterator<Item = impl Into<Reply>>,
    ) -> &mut Self {
        self.answer_for(name, Vec::new(), replies.into_iter().map(Into::into).collect());
        self
    }

    /// The same for the calls whose first arguments have these values. Other calls are answered as
    /// before.
    pub fn answer_given(
        &mut self,
        name: &str,
        args: &[Value],
        replies: impl IntoIterator<Item = impl Into<Reply>>,
    ) -> &mut Self {
        let args = args.iter().cloned().map(Some).collect();
        self.answer_for(name, args, replies.into_iter().map(Into::into).collect());
        self
    }

    /// Takes back the answers of the node with this name.
    pub fn forget(&mut self, name: &str) -> &mut Self {
        self.rules.get_mut().remove(name);
        self
    }

    /// Keeps a list of the calls from now on, for [`take_calls`](Self::take_calls).
    pub(crate) fn keep_calls(&mut self) -> &mut Self {
        self.asked.get_or_insert_default();
        self
    }

    /// The calls since this was last asked, in order.
    pub(crate) fn take_calls(&mut self) -> Vec<Asked> {
        self.asked.as_ref().map(RefCell::take).unwrap_or_default()
    }

    /// Keeps a line for each call and halt from now on, for [`take_log`](Self::take_log).
    pub fn keep_log(&mut self) -> &mut Self {
        self.log.get_or_insert_default();
        self
    }

    /// The lines since this was last asked: `check`, `start`, `resume` or `halt`, and a name.
    pub fn take_log(&mut self) -> Vec<String> {
        self.log.as_ref().map(RefCell::take).unwrap_or_default()
    }

    fn note(&self, verb: &str, name: &str) {
        if let Some(log) = &self.log {
            log.borrow_mut().push(format!("{verb} {name}"));
        }
    }

    /// A later rule wins over the earlier ones, and one for any arguments replaces them.
    pub(crate) fn answer_for(&mut self, name: &str, args: Vec<Option<Value>>, replies: Vec<Reply>) {
        let rules = self.rules.get_mut().entry(name.into()).or_default();
        rules.retain(|rule| !args.is_empty() && rule.args != args);
        rules.push(Rule { args, replies: replies.into() });
    }

    fn reply(&self, name: &Text, args: &[Value], usual: Reply) -> Reply {
        let mut rules = self.rules.borrow_mut();
        let fits = |rule: &&mut Rule| {
            rule.args
                .iter()
                .zip(args)
                .all(|(it, arg)| it.as_ref().is_none_or(|it| stands_for(it, arg)))
        };
        let rule = rules.get_mut(name).and_then(|rules| rules.iter_mut().rev().find(fits));
        let mut recorded = self.recorded.borrow_mut();
        let replies = rule.map(|rule| &mut rule.replies).or_else(|| recorded.replies(name, args));
        let reply = replies.and_then(|replies| match replies.len() {
            1 => replies.front().cloned(),
            _ => replies.pop_front(),
        });
        let scripted = reply.is_some();
        let is_query = usual.value.is_some();
        let reply = reply.unwrap_or(usual);
        if let Some(asked) = &self.asked {
            asked.borrow_mut().push(Asked {
                name: name.clone(),
                args: args.to_vec(),
                reply: reply.clone(),
                scripted,
                is_query,
            });
        }
        reply
    }
}

/// Whether a script's value means this argument. As in a document, `2` does for a `float`.
fn stands_for(written: &Value, arg: &Value) -> bool {
    match (written, arg) {
        (&Value::Int(int), Value::Float(float)) => int as f64 == *float,
        _ => same(written, arg),
    }
}
