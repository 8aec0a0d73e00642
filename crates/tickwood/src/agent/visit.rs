//! The work on an agent, other than a tick, that needs its context.

use alloc::vec::Vec;

use crate::engine::{BoundContext, Linked, Store, Vm};
use crate::ir::{Cursor, NodeId, NodeImpl, Slot};
use crate::observe::Observer;
use crate::program::NodeInfo;
use crate::{AgentId, Context, Halt};

#[derive(Clone, Copy)]
pub(crate) enum AgentOp<'e> {
    Halt,
    Reacquire,
    /// Halts these running nodes, none below another, for a reload.
    Drop(&'e [NodeId]),
}

/// Shows that a [`Visit`] was run or skipped on purpose, so that no halt is forgotten.
#[derive(Debug)]
pub struct Visited(());

/// An agent of a population that needs its context: to be halted, or to reacquire what it held.
pub struct Visit<'v, C: Context + ?Sized> {
    linked: &'v Linked<C>,
    store: &'v mut Store,
    id: AgentId,
    op: Option<AgentOp<'v>>,
}

impl<'v, C: Context + ?Sized> Visit<'v, C> {
    pub(crate) fn new(
        linked: &'v Linked<C>,
        store: &'v mut Store,
        id: AgentId,
        op: AgentOp<'v>,
    ) -> Self {
        Self { linked, store, id, op: Some(op) }
    }

    /// The agent that needs its context.
    pub fn id(&self) -> AgentId {
        self.id
    }

    /// That agent's place in the game's storage.
    pub fn index(&self) -> usize {
        self.id.index()
    }

    /// Does the work, with this agent's context.
    pub fn run(&mut self, context: &mut C::Of<'_>) -> Visited {
        self.finish(context, None);
        Visited(())
    }

    /// Does the work, and reports each step to `observer`.
    pub fn run_observed(
        &mut self,
        context: &mut C::Of<'_>,
        observer: &mut dyn Observer,
    ) -> Visited {
        self.finish(context, Some(observer));
        Visited(())
    }

    /// Leaves the work undone, for an agent whose context is gone. Its actions are told nothing.
    pub fn skip(&mut self) -> Visited {
        self.op = None;
        Visited(())
    }

    fn finish(&mut self, context: &mut C::Of<'_>, observer: Option<&mut dyn Observer>) {
        let Some(op) = self.op.take() else { return };
        let mut frame = self.store.frame(self.id.index(), 0);
        let frame = &mut frame.observed(observer.map(|observer| observer as &mut dyn Observer));
        op.run(
            &mut Vm { frame, host: &mut BoundContext { context, linked: self.linked } },
            self.id,
        );
    }
}

impl AgentOp<'_> {
    fn run(self, vm: &mut Vm, id: AgentId) {
        match self {
            Self::Halt => {
                vm.halt_below(None, Slot::ROOT_CURSOR, Halt::Host);
                vm.frame.set_cursor(Slot::ROOT_CURSOR, Cursor::IDLE);
            }
            Self::Reacquire => {
                let running: Vec<NodeId> = vm.frame.view(id).running().map(NodeInfo::id).collect();
                for node in running {
                    if let NodeImpl::Host(host) = vm.node(node).implementation
                        && !vm.is_suspended(vm.node(node))
                    {
                        vm.host.restored(vm.frame, host, node);
                    }
                }
            }
            Self::Drop(nodes) => {
                for &node in nodes {
                    let node = vm.node(node);
                    vm.halt_below(node.parent, node.cursor, Halt::Reload);
                    // A parent in the same stretch keeps running, and begins its children afresh.
                    if let Some(parent) = node.parent.filter(|&it| vm.node(it).cursor_count() == 0)
                    {
                        vm.frame.set_cursor(node.cursor, Cursor::at(parent));
                    }
                }
            }
        }
    }
}

impl<C: Context + ?Sized> core::fmt::Debug for Visit<'_, C> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_tuple("Visit").field(&self.id).finish()
    }
}
