//! Which running nodes are stopping or suspended. No flag says so, and it is worked out from the
//! state of the nodes above them.

use alloc::vec::{IntoIter, Vec};

use super::AgentRef;
use crate::ir::{Cursor, IS_SUSPENDED, Node, Role, SUSPEND_IS_ON, Stops};
use crate::nodes::{SUSPEND, parallel_needs, polite_deadline};
use crate::program::NodeInfo;

impl<'a> AgentRef<'a> {
    /// The `commit`s and `wind_down`s that have been asked to stop and still run, parents first.
    /// Those that are [suspended](Self::suspended) are left out.
    ///
    /// A `timeout` counts as having asked once its time is up, even if the agent has not had a turn
    /// since.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// let text = "tree Main { timeout(1s) { commit { wait(5s) } } }";
    /// let mut agent = tickwood::Library::<()>::new().compile(&text.parse()?)?.spawn(0);
    /// agent.tick(&mut (), Duration::ZERO);
    /// assert_eq!(agent.view().stopping().count(), 0);
    /// agent.tick(&mut (), Duration::from_secs(2));
    /// assert_eq!(agent.view().stopping().next().unwrap().name(), "commit");
    /// # Ok::<(), tickwood::LoadError>(())
    /// ```
    pub fn stopping(&self) -> impl Iterator<Item = NodeInfo<'a>> + use<'a> {
        self.running_where(|node| {
            node.stops().is_slow()
                && self.int(node.extra(IS_SUSPENDED)) == 0
                && self.is_asked_to_stop(node)
        })
    }

    /// The running nodes that a `suspend` keeps waiting, parents first.
    pub fn suspended(&self) -> impl Iterator<Item = NodeInfo<'a>> + use<'a> {
        let mut body: Option<&Node> = None;
        self.running_where(|node| {
            if !body.is_some_and(|body| body.contains(node.id)) {
                body = self.is_suspended_body(node).then_some(node);
            }
            body.is_some()
        })
    }

    fn running_where(&self, mut keep: impl FnMut(&'a Node) -> bool) -> IntoIter<NodeInfo<'a>> {
        let mut found = Vec::new();
        self.walk_running(&mut |node| {
            if keep(node) {
                found.push(NodeInfo::new(self.program, node.id));
            }
        });
        found.into_iter()
    }

    fn is_suspended_body(&self, node: &Node) -> bool {
        node.parent.map(|id| self.program.at(id)).is_some_and(|parent| {
            parent.is(&SUSPEND)
                && node.role == Role::Child
                && self.int(parent.field(SUSPEND_IS_ON)) != 0
        })
    }

    /// No request reaches into a `commit` or an outro.
    fn is_asked_to_stop(&self, node: &Node) -> bool {
        let mut child = node.id;
        while let Some(parent) = self.program.at(child).parent.map(|id| self.program.at(id)) {
            match parent.stops() {
                Stops::AfterItsChild => return false,
                Stops::AfterItsOutro if child != parent.children[0] => return false,
                _ if self.waits(parent) => return true,
                _ => child = parent.id,
            }
        }
        false
    }

    /// Whether a running node has asked what runs below it to stop.
    fn waits(&self, node: &Node) -> bool {
        if let Some(decision) = node.decision() {
            return self.int(decision) != 0;
        }
        if let Some(deadline) = polite_deadline(self.program, node) {
            return self.now >= self.int(deadline);
        }
        parallel_needs(self.program, node).is_some_and(|needs| {
            let cursors = (0..node.cursor_count()).map(|it| self.cursor(node.child_cursor(it)));
            let count = |result| cursors.clone().filter(|&cursor| cursor == result).count();
            count(Cursor::SUCCESS) >= needs.successes || count(Cursor::FAILURE) >= needs.failures
        })
    }
}
