//! Nodes whose parameters and memory are only known at run time, as a binding's or a script's are.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Deref;

use super::dynamic_batch::alone;
use super::{Call, Children, Context, DynamicBatch, Notes};
use crate::engine::{BoundContext, Frame, Leaf, Site, Vm};
use crate::ir::{Cursor, NodeId, Program, VariableId};
use crate::kinds::NodeKind;
use crate::observe::Observer;
use crate::{AgentId, AgentRef, FaultCause, Halt, List, Status, Value};

/// A node for [`Library::dynamic`](super::Library::dynamic). `X` is the context.
///
/// The kind of its signature says which of the first methods is called. Give that one.
///
/// ```
/// use tickwood::document::{Declaration, HostKind, Param};
/// use tickwood::library::{Args, DynamicNode, RawMemory};
/// use tickwood::{Call, Library, Status, Type, Value};
///
/// /// Counts its calls in one byte, and then writes the count to its `out` parameter.
/// struct Count;
///
/// impl DynamicNode<()> for Count {
///     fn act(&self, (): &mut (), args: Args, call: &mut Call) -> Status {
///         call.memory()[0] += 1;
///         let calls = Value::Int(call.memory()[0].into());
///         if calls != args[0] {
///             return Status::Running;
///         }
///         Status::success_if(args.out(1).is_some_and(|to| call.set_variable(to, calls).is_ok()))
///     }
/// }
///
/// let mut declaration = Declaration::new(HostKind::Action, "Count");
/// declaration.params.push(Param::new("until", Type::Int));
/// declaration.params.push(Param::new("total", Type::Int));
/// declaration.params[1].out = true;
///
/// let mut library = Library::<()>::new();
/// library.dynamic(&(&declaration).into(), Some(RawMemory::new(1)), Count);
/// let mut agent = library.compile(&"var n: int; tree Main { Count(2, n) }".parse()?)?.spawn(0);
/// agent.tick(&mut (), Default::default());
/// agent.tick(&mut (), Default::default());
/// assert_eq!(agent.view().value("n"), Ok(Value::Int(2)));
/// # Ok::<(), tickwood::LoadError>(())
/// ```
pub trait DynamicNode<X>: Send + Sync + 'static {
    /// Asks a condition.
    fn check(&self, context: &X, args: Args, _notes: &mut Notes) -> bool {
        let contexts = core::slice::from_ref(context);
        alone(args, None, |batch| self.check_batch(contexts, batch)) == Status::Success
    }

    /// Answers a query. For a list, fill `spare` and give `mem::take` of it, and nothing is allocated.
    /// A value of another type than the signature's is a fault.
    fn query(&self, _context: &X, _args: Args, spare: &mut List) -> Value {
        core::mem::take(spare).into()
    }

    /// Starts or resumes an action. If it has memory, [`Call::is_starting`] tells which.
    fn act(&self, context: &mut X, args: Args, call: &mut Call) -> Status {
        alone(args, Some(call), |batch| self.act_batch(core::slice::from_mut(context), batch))
    }

    /// Starts or resumes a composite or decorator, as [`Control::tick`](super::Control::tick) does.
    fn control(&self, _args: Args, _children: &mut Children<X>) -> Status {
        Status::Failure
    }

    /// It was running, and will not be resumed. Any children have been halted already.
    fn halt(&self, _context: &mut X, _why: Halt, _call: &mut Call) {}

    /// See [`Action::reacquire`](super::Action::reacquire).
    fn reacquire(&self, _context: &mut X, _call: &mut Call) {}

    /// Whether a [batched tick](crate::Population::tick_batched) is to call this condition or action
    /// for many agents at once. It is asked when the node is registered.
    fn is_batched(&self) -> bool {
        false
    }

    /// Asks a condition for many agents. Unless you give `check` too, a single agent is a batch of one.
    fn check_batch(&self, _contexts: &[X], _batch: &mut DynamicBatch) {}

    /// The same for `act`.
    fn act_batch(&self, _contexts: &mut [X], _batch: &mut DynamicBatch) {}
}

/// The values of a [`DynamicNode`]'s arguments, in the order of its parameters. For an `out`
/// parameter, that is what its variable holds.
#[derive(Clone, Copy, Debug)]
pub struct Args<'a> {
    pub(super) values: &'a [Value],
    pub(super) program: &'a Program,
    /// Unless it is a condition or a query, which has no `out` parameters and may be part of another node.
    pub(super) node: Option<NodeId>,
    /// The agent that a condition or a query is asked for, unless it is one of a batch.
    pub(super) agent: Option<&'a AgentRef<'a>>,
}

impl Args<'_> {
    /// Reads one of the agent's variables from a condition or a query, which gets no [`Call`].
    /// Any other node, and a batch, finds none here.
    pub fn variable(&self, variable: VariableId) -> Option<Value> {
        self.agent?.variable(variable).ok()
    }

    /// The variable that was passed for the parameter at `index`, if that is an `out` parameter.
    pub fn out(&self, index: usize) -> Option<VariableId> {
        let node = self.program.at(self.node?);
        let is_out = self.program.host_of(node)?.params.get(index)?.is_out();
        self.program.target(node.args[index]).filter(|_| is_out)
    }
}

impl Deref for Args<'_> {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        self.values
    }
}

/// Describes the bytes that a [`DynamicNode`] keeps for one agent while it runs. They are zero at
/// each start, and [`Call::memory`] gives them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RawMemory {
    pub(super) size: usize,
    pub(super) layout: u64,
    pub(super) entities: Vec<usize>,
    pub(super) is_kept: bool,
}

impl RawMemory {
    /// So many bytes. With none, the node is still told of its starts and halts.
    pub fn new(size: u16) -> Self {
        Self { size: size.into(), ..Self::default() }
    }

    /// Tells one meaning of the bytes from another, as [`Memory::LAYOUT`](super::Memory::LAYOUT) does.
    pub fn with_layout(self, layout: u64) -> Self {
        Self { layout, ..self }
    }

    /// See [`Action::keeps_memory_when_suspended`](super::Action::keeps_memory_when_suspended).
    pub fn kept_when_suspended(self) -> Self {
        Self { is_kept: true, ..self }
    }

    /// Says that a little-endian [`Entity`](crate::Entity) begins at this byte, so that
    /// `remap_entities` reaches it. The memory grows if it has no room for that.
    pub fn with_entity_at(mut self, offset: u16) -> Self {
        let offset = usize::from(offset);
        self.size = self.size.max(offset + size_of::<u64>());
        if !self.entities.contains(&offset) {
            self.entities.push(offset);
        }
        self
    }
}

pub(super) struct Dynamic<N> {
    pub node: N,
    pub kind: NodeKind,
    /// `None` if it is not told of starts and halts.
    pub memory_size: Option<usize>,
    pub keeps_memory: bool,
}

impl<C, N> Leaf<C> for Dynamic<N>
where
    C: Context + ?Sized,
    N: for<'a> DynamicNode<C::Of<'a>>,
{
    fn call(
        &self,
        host: BoundContext<C>,
        frame: &mut Frame,
        site: Site,
    ) -> Result<Status, FaultCause> {
        with_args(host, frame, site, |host, frame, args| match self.kind {
            NodeKind::Condition => {
                let mut taken = frame.observer.take();
                let observer = taken.as_deref_mut().map(|it| it as &mut dyn Observer);
                let mut notes = Notes { node: site.node, observer };
                let agent = frame.view(AgentId::LONE);
                let args = Args { node: None, agent: Some(&agent), ..args };
                let holds = self.node.check(host.context, args, &mut notes);
                frame.observer = taken;
                Status::success_if(holds)
            }
            NodeKind::Composite | NodeKind::Decorator => self.control(host, frame, site, args),
            _ => self.act(host, frame, site, args),
        })
    }

    fn query(
        &self,
        host: BoundContext<C>,
        frame: &mut Frame,
        site: Site,
    ) -> Result<Value, FaultCause> {
        with_args(host, frame, site, |host, frame, args| {
            let mut spare = frame.new_list();
            let agent = frame.view(AgentId::LONE);
            let args = Args { node: None, agent: Some(&agent), ..args };
            let value = self.node.query(host.context, args, &mut spare);
            frame.recycle_list(spare);
            value
        })
    }

    fn halt(&self, host: BoundContext<C>, frame: &mut Frame, site: Site, why: Halt) {
        if self.memory_size.is_some() {
            self.node.halt(host.context, why, &mut Call::new(frame, site));
        }
    }

    fn restored(&self, host: BoundContext<C>, frame: &mut Frame, site: Site) {
        if self.memory_size.is_some() {
            self.node.reacquire(host.context, &mut Call::new(frame, site));
        }
    }
}

impl<N> Dynamic<N> {
    fn act<C>(&self, host: BoundContext<C>, frame: &mut Frame, site: Site, args: Args) -> Status
    where
        C: Context + ?Sized,
        N: for<'a> DynamicNode<C::Of<'a>>,
    {
        let starting = frame.cursor(site.cursor) != Cursor::at(site.node);
        let is_kept = self.keeps_memory && frame.unsuspended == Some(site.node);
        self.begin(frame, site, starting && !is_kept);
        let status = self.node.act(host.context, args, &mut Call::new(frame, site));
        if self.memory_size.is_some() && status != Status::Running && !starting {
            frame.set_cursor(site.cursor, Cursor::IDLE);
        }
        status
    }

    fn control<C>(
        &self,
        mut host: BoundContext<C>,
        frame: &mut Frame,
        site: Site,
        args: Args,
    ) -> Status
    where
        C: Context + ?Sized,
        N: for<'a> DynamicNode<C::Of<'a>>,
    {
        let node = frame.program.at(site.node);
        let starting = Vm { frame, host: &mut host }.begin(node);
        self.begin(frame, site, starting);
        let status = self.node.control(args, &mut Children { host: &mut host, frame, site, node });
        Vm { frame, host: &mut host }.end(node, starting, status);
        status
    }

    fn begin(&self, frame: &mut Frame, site: Site, starting: bool) {
        if let Some(size) = self.memory_size.filter(|_| starting) {
            frame.memory(site.memory, size).fill(0);
        }
    }
}

/// Evaluates the arguments on the stack, unless there are more than 32, and passes them to `call`.
fn with_args<C: Context + ?Sized, R>(
    mut host: BoundContext<C>,
    frame: &mut Frame,
    site: Site,
    call: impl FnOnce(BoundContext<C>, &mut Frame, Args) -> R,
) -> Result<R, FaultCause> {
    const UNSET: Value = Value::Bool(false);
    let values: &mut [Value] = match site.args.len() {
        0 => &mut [],
        count @ ..=4 => &mut [UNSET; 4][..count],
        count @ ..=32 => &mut [UNSET; 32][..count],
        count => &mut vec![UNSET; count],
    };
    let program = frame.program;
    let mut vm = Vm { frame, host: &mut host };
    for step in 0..values.len() {
        let index = site.order.get(step).map_or(step, |&index| index as usize);
        let term = site.args[index];
        values[index] = vm.any_value(site.node, term)?;
        vm.frame.lend(&values[index]);
    }
    Ok(call(host, frame, Args { values, program, node: Some(site.node), agent: None }))
}
