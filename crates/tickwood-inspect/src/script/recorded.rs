//! The calls of one recorded tick, as answers for the same calls and no others.

use std::collections::{HashMap, VecDeque};

use tickwood::{Text, Value};

use super::{Asked, Reply};

/// A tick can call one node with thousands of different arguments, so they are looked up.
#[derive(Clone, Debug, Default)]
pub(super) struct RecordedCalls(HashMap<Text, CallsOfNode>);

#[derive(Clone, Debug, Default)]
struct CallsOfNode {
    /// Moved to `replies` at the first question, which shows how many parameters the node has.
    unsorted: Vec<Asked>,
    /// How many arguments are compared: an edit may have added or removed the last ones.
    compared: usize,
    replies: HashMap<String, VecDeque<Reply>>,
}

impl RecordedCalls {
    pub fn new(calls: &[Asked]) -> Self {
        let mut by_name = HashMap::<Text, CallsOfNode>::new();
        for call in calls {
            by_name.entry(call.name.clone()).or_default().unsorted.push(call.clone());
        }
        Self(by_name)
    }

    /// The replies that are left for this call, in order.
    pub fn replies(&mut self, name: &str, args: &[Value]) -> Option<&mut VecDeque<Reply>> {
        let calls = self.0.get_mut(name)?;
        for call in calls.unsorted.drain(..) {
            calls.compared = call.args.len().min(args.len());
            let replies = calls.replies.entry(key(&call.args[..calls.compared])).or_default();
            replies.push_back(call.reply);
        }
        calls.replies.get_mut(&key(args.get(..calls.compared)?))
    }
}

/// Values cannot be hashed. Their exact text can, and it tells the two zeros apart.
fn key(args: &[Value]) -> String {
    format!("{args:?}")
}
