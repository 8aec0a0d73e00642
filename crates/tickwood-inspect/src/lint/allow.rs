//! Comments that silence findings: `// allow(code, code)`.

use tickwood::document::Comments;

use super::model::Model;
use super::rules::{RULES, Report};

/// One bit for each of [`RULES`].
type RuleSet = u64;
const _: () = assert!(RULES.len() <= RuleSet::BITS as usize);

/// The rules that are silenced at each node of the checked file.
pub(super) struct Allowed(Vec<RuleSet>);

impl Allowed {
    pub fn new(model: &Model) -> Self {
        let mut allowed = vec![0; model.own_nodes];
        for id in 0..model.own_nodes {
            let entry = &model[id];
            allowed[id] |= silenced_by(&entry.node.comments);
            allowed[id] |= match entry.parent {
                Some(parent) => allowed[parent],
                None => silenced_by(&model.trees[entry.tree].tree.comments),
            };
            for state in entry.states() {
                let silenced = silenced_by(&state.written.comments);
                for &node in state.nodes {
                    allowed[node] |= silenced;
                }
            }
        }
        Self(allowed)
    }

    /// `rule` is an index into [`RULES`].
    pub fn covers(&self, model: &Model, rule: usize, report: &Report) -> bool {
        let mut silenced = self.0[report.id];
        if let Some(machine) = &model[report.id].node.machine
            && let Some(state) = report.state
        {
            silenced |= silenced_by(&machine.states[state].comments);
        }
        for comments in &report.related {
            silenced |= silenced_by(comments);
        }
        silenced & (1 << rule) != 0
    }
}

fn allowed_codes(comments: &Comments) -> impl Iterator<Item = &str> {
    let lines = comments.above.iter().chain(&comments.beside);
    let lists = lines.filter_map(|line| line.trim().strip_prefix("allow(")?.split_once(')'));
    lists.flat_map(|(list, _reason)| list.split(',')).map(str::trim)
}

/// Whether these comments silence this code.
pub(crate) fn allows(comments: &Comments, code: &str) -> bool {
    allowed_codes(comments).any(|allowed| allowed == code)
}

fn silenced_by(comments: &Comments) -> RuleSet {
    let mut silenced = 0;
    for code in allowed_codes(comments) {
        for (index, rule) in RULES.iter().enumerate() {
            silenced |= RuleSet::from(rule.code == code) << index;
        }
    }
    silenced
}
