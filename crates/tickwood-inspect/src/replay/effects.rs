//! What a tick did that the game could notice.

use tickwood::observe::HostCall;
use tickwood::program::NodeId;
use tickwood::{Text, Value};

use super::rerun::is_action;
use crate::record::{Moment, Step, same};
use crate::script::Asked;
use crate::words::{self, quoted};

#[derive(PartialEq)]
pub(super) enum EffectKind {
    Start,
    Resume,
    Halt,
    /// A condition or a query was asked that the recording has no answer for.
    Unanswered,
}

pub(super) struct Effect {
    pub kind: EffectKind,
    /// The node's name, and its arguments' values in brief.
    pub call: String,
    args: Vec<Value>,
    pub node: NodeId,
}

impl Effect {
    pub fn is_like(&self, other: &Self) -> bool {
        self.kind == other.kind
            && self.call == other.call
            && self.first_other_argument(other).is_none()
    }

    /// Its own and the other's. An edit may have changed a parameter's type, and keep its meaning.
    pub fn first_other_argument(&self, other: &Self) -> Option<[String; 2]> {
        let mut pairs = self.args.iter().zip(&other.args);
        let (own, other) = pairs.find(|(a, b)| a.ty() == b.ty() && !same(a, b))?;
        Some(words::contrasted(own, other))
    }

    fn of(kind: EffectKind, node: NodeId, asked: &Asked) -> Self {
        Self { kind, call: call(&asked.name, &asked.args), args: asked.args.clone(), node }
    }

    pub fn describe(&self) -> String {
        let verb = match self.kind {
            EffectKind::Start => "starts",
            EffectKind::Resume => "goes on with",
            EffectKind::Halt => "halts",
            EffectKind::Unanswered => "asks",
        };
        format!("{verb} {}", quoted(&self.call))
    }
}

fn call(name: &Text, args: &[Value]) -> String {
    match args.iter().map(words::value).collect::<Vec<_>>().join(", ") {
        args if args.is_empty() => name.to_string(),
        args => format!("{name}({args})"),
    }
}

/// The calls and halts of actions, in order. `asked` are the same tick's calls of stand-ins.
pub(super) fn effects(moment: &Moment, asked: &[Asked]) -> Vec<Effect> {
    let mut queries = asked.iter().filter(|it| it.is_query);
    let mut asked = asked.iter().filter(|it| !it.is_query).peekable();
    let effect = |step: &Step| match *step {
        Step::Called { node, ref name, how, .. } => {
            let asked = asked.next_if(|it| it.name == *name)?;
            let kind = match how {
                HostCall::Start => EffectKind::Start,
                HostCall::Resume => EffectKind::Resume,
                _ if asked.scripted => return None,
                _ => EffectKind::Unanswered,
            };
            Some(Effect::of(kind, node, asked))
        }
        Step::Evaluated { node, .. } => {
            let (name, _) = moment.version().query_answer(step)?;
            let asked = queries.find(|it| it.name == *name).filter(|it| !it.scripted)?;
            Some(Effect::of(EffectKind::Unanswered, node, asked))
        }
        Step::Halted { node, .. } | Step::Suspended { node, .. } if is_action(moment, node) => {
            Some(Effect {
                kind: EffectKind::Halt,
                call: moment.version().node(node).name().into(),
                args: Vec::new(),
                node,
            })
        }
        _ => None,
    };
    moment.steps().iter().filter_map(effect).collect()
}
