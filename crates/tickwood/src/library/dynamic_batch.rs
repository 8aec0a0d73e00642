//! Many agents at once, for nodes that are only known at run time.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::batched::{begin, finish};
use super::dynamic::Dynamic;
use super::{Args, Call, Calls, Context, DynamicNode, Library};
use crate::engine::batching::{
    BatchedLeaf, FAILURE, Group, Members, RUNNING, Room, SUCCESS, list_in,
};
use crate::engine::{Site, Vm};
use crate::kinds::NodeKind;
use crate::{Status, Value};

/// The agents of one call of [`DynamicNode::check_batch`] or [`DynamicNode::act_batch`]. Its lists
/// are plain numbers, which can go to another language as they are.
///
/// ```
/// use tickwood::document::{Declaration, HostKind};
/// use tickwood::library::{DynamicBatch, DynamicNode};
/// use tickwood::{Library, Status};
///
/// struct Hungry;
///
/// impl DynamicNode<u32> for Hungry {
///     fn is_batched(&self) -> bool {
///         true
///     }
///
///     fn check_batch(&self, hunger: &[u32], batch: &mut DynamicBatch) {
///         for (&index, answer) in batch.indices().iter().zip(batch.answers()) {
///             *answer = u8::from(hunger[index as usize] > 5);
///         }
///     }
/// }
///
/// let mut library = Library::<u32>::new();
/// library.dynamic(&(&Declaration::new(HostKind::Condition, "Hungry")).into(), None, Hungry);
/// let mut herd = library.compile(&"tree Main { Hungry }".parse()?)?.population();
/// let ids = [herd.spawn(0), herd.spawn(1)];
/// herd.tick_batched(&mut [2, 9], Default::default());
/// let answers = ids.map(|id| herd.agent(id).unwrap().status());
/// assert_eq!(answers, [Some(Status::Failure), Some(Status::Success)]);
/// # Ok::<(), tickwood::LoadError>(())
/// ```
#[derive(Debug)]
pub struct DynamicBatch<'b, 'a> {
    indices: &'b [u32],
    answers: &'b mut [u8],
    /// With the values of all the agents, end to end.
    args: Args<'b>,
    calls: Option<Calls<'b, 'a>>,
}

impl<'b, 'a> DynamicBatch<'b, 'a> {
    /// Where each agent's context is, in the slice that the node is given. There is at least one.
    #[inline]
    pub fn indices(&self) -> &'b [u32] {
        self.indices
    }

    /// Each agent's answer, to fill in: 1 for true or Success, and 2 for an action's Running. Any
    /// other number, like the 0 that they begin with, is false or Failure.
    #[inline]
    pub fn answers(&mut self) -> &mut [u8] {
        self.answers
    }

    /// The arguments of the agent at this position of [`indices`](Self::indices).
    ///
    /// # Panics
    ///
    /// If there is no such position.
    #[inline]
    pub fn args(&self, position: usize) -> Args<'b> {
        assert!(position < self.indices.len(), "the batch has no position {position}");
        let count = self.args.len() / self.indices.len();
        Args { values: &self.args.values[position * count..][..count], ..self.args }
    }

    /// The call of the agent at this position. `None` for a condition, or if there is no such position.
    #[inline]
    pub fn call(&mut self, position: usize) -> Option<Call<'_, 'a>> {
        let calls = self.calls.as_mut().filter(|_| position < self.indices.len())?;
        Some(calls.at(position))
    }

    /// Whether all the calls are sure to have the same `dt`, so that asking one is enough.
    #[doc(hidden)]
    pub fn has_one_dt(&self) -> bool {
        self.calls.as_ref().is_none_or(Calls::have_one_dt)
    }
}

impl<C: Context + ?Sized> Library<C> {
    /// Gives the condition or action added last the `check_batch` or `act_batch` of `node`, for
    /// batched ticks. Other ticks call it as before, so a closure stays as fast as it was. A node
    /// with memory or a `halt` is left as it is.
    #[doc(hidden)]
    pub fn dynamic_batch<N>(&mut self, node: N) -> &mut Self
    where
        N: for<'a> DynamicNode<C::Of<'a>>,
    {
        let last = self.nodes.get(self.last.as_str()).map(|entry| &entry.0);
        match last.filter(|it| !it.tracked).map(|it| it.kind) {
            Some(kind @ (NodeKind::Condition | NodeKind::Action | NodeKind::InstantAction)) => self
                .add_batched(Arc::new(Dynamic {
                    node,
                    kind,
                    memory_size: None,
                    keeps_memory: false,
                })),
            _ => self,
        }
    }
}

/// Passes a batch of one to `run`, and gives its answer.
pub(super) fn alone(
    args: Args,
    call: Option<&mut Call>,
    run: impl FnOnce(&mut DynamicBatch),
) -> Status {
    let mut answers = [FAILURE];
    run(&mut DynamicBatch {
        indices: &[0],
        answers: &mut answers,
        args,
        calls: call.map(Calls::of_one),
    });
    match answers {
        [SUCCESS] => Status::Success,
        [RUNNING] => Status::Running,
        _ => Status::Failure,
    }
}

impl<C, N> BatchedLeaf<C> for Dynamic<N>
where
    C: Context + ?Sized,
    N: for<'a> DynamicNode<C::Of<'a>>,
{
    fn fit(&self, room: &mut Room, agents: usize, args: usize) {
        list_in::<Value>(room).reserve(agents * args);
    }

    fn call(&self, group: &mut Group<C>, site: Site, room: &mut Room) {
        let values = list_in(room);
        if !site.args.is_empty() || self.memory_size.is_some_and(|size| size > 0) {
            self.gather(group, site, values);
        }
        let Members { rows, answers, .. } = group.members;
        if rows.is_empty() {
            return;
        }
        let program = group.frame.program;
        if self.kind == NodeKind::Condition {
            let args = Args { values, program, node: None, agent: None };
            let batch = &mut DynamicBatch { indices: rows, answers, args, calls: None };
            self.node.check_batch(group.contexts, batch);
            answers.iter_mut().for_each(|answer| *answer = u8::from(*answer == SUCCESS));
        } else {
            let args = Args { values, program, node: Some(site.node), agent: None };
            let calls = Some(Calls::new(group.frame, site, group.progresses, rows));
            self.node.act_batch(
                group.contexts,
                &mut DynamicBatch { indices: rows, answers, args, calls },
            );
        }
        if self.memory_size.is_some() {
            for (&row, _) in rows.iter().zip(answers).filter(|(_, answer)| **answer != RUNNING) {
                group.frame.select(row as usize);
                finish(group.frame, site);
            }
        }
        for (index, value) in values.drain(..).enumerate() {
            group.frame.select(rows[index / site.args.len()] as usize);
            group.frame.recycle(value);
        }
    }
}

impl<N> Dynamic<N> {
    /// Evaluates each agent's arguments into `values`, and clears the memory of those that start.
    fn gather<C: Context + ?Sized>(
        &self,
        group: &mut Group<C>,
        site: Site,
        values: &mut Vec<Value>,
    ) {
        group.prepare(|mut host, frame| {
            let first = values.len();
            values.resize(first + site.args.len(), Value::Bool(false));
            let mut vm = Vm { frame, host: &mut host };
            for step in 0..site.args.len() {
                let index = site.order.get(step).map_or(step, |&index| index as usize);
                match vm.any_value(site.node, site.args[index]) {
                    Ok(value) => values[first + index] = value,
                    Err(cause) => {
                        values.drain(first..).for_each(|value| vm.frame.recycle(value));
                        return Err(cause);
                    }
                }
            }
            begin(frame, site, self.memory_size.unwrap_or(0));
            Ok(())
        });
    }
}
