//! What the user answers in the game's place, and how that reaches the agent.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tickwood::catalog::NodeKind;
use tickwood::observe::{Observer, Trace};
use tickwood::program::{NodeId, Program, TermId};
use tickwood::{AgentRef, Status, Value};
use tickwood_inspect::record::Recorder;

use super::calls::Call;
use super::queries::Query;

/// The switches and buttons at one tick. Calls are known by their texts.
#[derive(Clone, Default)]
pub struct Answers {
    pub calls: Arc<[Call]>,
    /// The conditions and instant actions whose usual answer is turned round.
    pub flipped: BTreeSet<String>,
    /// The actions that finish in this tick.
    pub finishing: BTreeMap<String, Status>,
    pub queries: Vec<Query>,
}

impl PartialEq for Answers {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.calls, &other.calls)
            && self.flipped == other.flipped
            && self.finishing == other.finishing
            && self.queries == other.queries
    }
}

/// The tick that is under way, which the observer and the conditions' stand-ins share.
#[derive(Clone, Default)]
pub struct Asking(Arc<Mutex<AskingState>>);

#[derive(Default)]
struct AskingState {
    answers: Answers,
    /// The last argument that was computed for the call that is being made.
    last_computed: Option<TermId>,
}

impl Asking {
    fn lock(&self) -> MutexGuard<'_, AskingState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn begin(&self, answers: Answers) {
        self.lock().answers = answers;
    }

    pub fn holds(&self, condition: &str, args: &[Value]) -> bool {
        let AskingState { answers, last_computed } = &*self.lock();
        let mut made =
            answers.calls.iter().filter(|it| it.is_made(condition, args, *last_computed));
        made.any(|call| answers.flipped.contains(&call.text))
    }
}

/// Records the tick, and answers for the actions.
pub struct Answering<'a> {
    pub asking: &'a Asking,
    pub program: &'a Program,
    pub recorder: &'a mut Recorder,
}

impl Observer for Answering<'_> {
    fn begin(&mut self, agent: AgentRef<'_>, dt: Duration) {
        self.recorder.begin(agent, dt);
    }

    fn observe(&mut self, trace: &Trace<'_>) {
        if let Trace::Evaluated { term, .. } = *trace {
            self.asking.lock().last_computed = self.program.term(term).map(|it| it.id());
        }
        self.recorder.observe(trace);
    }

    fn force(&mut self, node: NodeId, name: &str) -> Option<bool> {
        let AskingState { answers, last_computed } = &mut *self.asking.lock();
        *last_computed = None;
        let call = answers.calls.iter().find(|it| it.node == Some(node) && it.name == name)?;
        match call.kind {
            NodeKind::Action => {
                answers.finishing.remove(&call.text).map(|it| it == Status::Success)
            }
            NodeKind::InstantAction => answers.flipped.contains(&call.text).then_some(false),
            _ => None,
        }
    }

    fn end(&mut self, agent: AgentRef<'_>, status: Status) {
        self.recorder.end(agent, status);
    }
}
