//! What a tick did that the game could notice.

use tickwood::observe::HostCall;
use tickwood::program::NodeId;
use tickwood::{Text, Value};

use super::rerun::is_action;
use crate::record::{Moment, Step};
use crate::script::Asked;
use crate::words::{self, quoted};

#[derive(PartialEq)]
pub(super) enum EffectKind {
    Start,
    Resume,
    Halt,
    /// A condition was asked that the recording has no answer for.
    Unanswered,
}

pub(super) struct Effect {
    pub kind: EffectKind,
    /// The node's name, and its arguments' values.
    pub call: String,
    pub node: NodeId,
}

impl Effect {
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
    let mut asked = asked.iter().peekable();
    let effect = |step: &Step| match *step {
        Step::Called { node, ref name, how, .. } => {
            let asked = asked.next_if(|it| it.name == *name)?;
            let kind = match how {
                HostCall::Start => EffectKind::Start,
                HostCall::Resume => EffectKind::Resume,
                _ if asked.scripted => return None,
                _ => EffectKind::Unanswered,
            };
            Some(Effect { kind, call: call(name, &asked.args), node })
        }
        Step::Halted { node, .. } if is_action(moment, node) => Some(Effect {
            kind: EffectKind::Halt,
            call: moment.version().node(node).name().into(),
            node,
        }),
        _ => None,
    };
    moment.steps().iter().filter_map(effect).collect()
}
