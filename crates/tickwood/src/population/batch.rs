//! The batched tick: each operation runs for all the agents of a block that stand at it.
//!
//! Jumps only go to lower numbers, so taking operations from the highest down visits each once.

use core::time::Duration;

use super::{Population, Turn};
use crate::Context;
use crate::engine::{BoundContext, Frame, Queue, Step, Vm, bits};
use crate::ir::{Pc, Slot};

/// In larger code the agents of a block are too spread out to gain anything.
const MOST_OPERATIONS: usize = 512;
/// How many words of bits cover a block.
const WORDS: usize = Queue::CAPACITY / 64;

impl<C: Context + ?Sized> Population<C> {
    /// [`tick`](Self::tick) for agents whose contexts do not affect each other. Each agent's own
    /// calls and results are the same, but the calls of different agents are interleaved: a leaf
    /// runs for many agents in a row, which the processor does faster.
    ///
    /// Where that cannot help or would change a result, this is the usual tick: with events,
    /// sleeping, think intervals, `for_each` or `pick_best`, writes to a `shared var`, or many hundreds of leaves. If a leaf
    /// panics, up to 255 other agents are left partway through their tick, and should be reset too.
    ///
    /// # Panics
    ///
    /// If `contexts` is too short for an agent's index.
    pub fn tick_batched(&mut self, contexts: &mut [C::Of<'_>], dt: Duration) {
        if !self.batches() {
            return self.tick(contexts, dt);
        }
        // Taken out, so that a panic cannot leave agents queued for the next tick.
        self.fit_queues();
        let mut queues = core::mem::take(&mut self.queues);
        let (mut turn, due) = self.begin(dt);
        let mut sorted = [Queue::EMPTY; 3];
        let blocks = contexts.as_chunks_mut().0;
        let batched = blocks.len().min(due.len() / WORDS);
        for (index, (contexts, due)) in blocks.iter_mut().zip(due.as_chunks().0).enumerate() {
            let mut block = Block { turn: &mut turn, contexts, first: Queue::CAPACITY * index };
            block.enter(due, &mut queues, &mut sorted[0]);
            block.run(&mut queues, &mut sorted);
        }
        let rest = Queue::CAPACITY * batched..turn.generations.len();
        turn.each(due, rest, &mut |turn| turn.tick(&mut contexts[turn.index()]));
        self.queues = queues;
    }

    fn batches(&self) -> bool {
        self.slots() >= Queue::CAPACITY
            && self.is_plain()
            && !self.store.program().writes_shared
            && self.behavior.linked.fast.len() <= MOST_OPERATIONS
    }

    /// Called whenever batching may have become possible, so that no tick allocates.
    pub(super) fn fit_queues(&mut self) {
        if self.batches() {
            self.queues.resize(self.behavior.linked.fast.len(), Queue::EMPTY);
        }
    }
}

struct Block<'b, 'a, 'c, C: Context + ?Sized> {
    turn: &'b mut Turn<'a, C>,
    contexts: &'b mut [C::Of<'c>; Queue::CAPACITY],
    first: usize,
}

impl<C: Context + ?Sized> Block<'_, '_, '_, C> {
    /// Queues each agent at the operation where it goes on.
    #[inline]
    fn enter(&mut self, due: &[u64; WORDS], queues: &mut [Queue], finished: &mut Queue) {
        let Frame { code, stride, ref bytes, .. } = self.turn.frame;
        if let (true, Some(queue)) =
            (code.one_entry && *due == [u64::MAX; WORDS], queues.get_mut(code.entry[0].index()))
        {
            *queue = Queue::FULL;
            return;
        }
        let entry = &code.entry[..];
        let bytes = &bytes[self.first * stride..];
        let pc = |bytes: &[u8], agent: usize| {
            entry[u32::from_le_bytes(Slot::ROOT_CURSOR.read(bytes, agent * stride)) as usize]
        };
        for (word, &due) in due.iter().enumerate() {
            for agent in bits(due).map(|bit| 64 * word + bit) {
                queues.get_mut(pc(bytes, agent).index()).unwrap_or(finished).push(agent as u8);
            }
        }
        for &agent in finished.take() {
            self.exit(pc(&self.turn.frame.bytes[self.first * stride..], agent.into()), &[agent]);
        }
    }

    #[inline]
    fn run(&mut self, mut queues: &mut [Queue], sorted: &mut [Queue; 3]) {
        let linked = self.turn.linked;
        let steps = self.turn.steps;
        while let Some(queue) = queues.split_off_last_mut() {
            match (queue.take(), &steps[queues.len()]) {
                ([], _) => {}
                (agents, Step::Host(leaf)) => {
                    let frame = &mut self.turn.frame;
                    let next =
                        leaf.run_many(self.contexts, frame, linked, self.first, agents, sorted);
                    for (pc, agents) in next.into_iter().zip(sorted.iter_mut().map(Queue::take)) {
                        match queues.get_mut(pc.index()) {
                            _ if agents.is_empty() => {}
                            Some(queue) => queue.extend(agents),
                            None => self.exit(pc, agents),
                        }
                    }
                }
                (agents, Step::Builtin(operation)) => {
                    for &agent in agents {
                        let frame = &mut self.turn.frame;
                        let context = &mut self.contexts[usize::from(agent)];
                        frame.select(self.first + usize::from(agent));
                        let pc = operation(&mut Vm {
                            frame,
                            host: &mut BoundContext { context, linked },
                        });
                        self.route(queues, pc, agent);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn route(&mut self, queues: &mut [Queue], pc: Pc, agent: u8) {
        match queues.get_mut(pc.index()) {
            Some(queue) => queue.push(agent),
            None => self.exit(pc, &[agent]),
        }
    }

    fn exit(&mut self, pc: Pc, agents: &[u8]) {
        let frame = &mut self.turn.frame;
        let rows = agents.iter().map(|&agent| usize::from(agent));
        if frame.code.leaves_nodes_behind {
            for row in rows {
                frame.select(self.first + row);
                self.turn.linked.settle(&mut self.contexts[row], frame, pc.cursor());
            }
        } else {
            let bytes = &mut frame.bytes[self.first * frame.stride..];
            let stride = frame.stride;
            rows.for_each(|row| {
                Slot::ROOT_CURSOR.write(bytes, row * stride, pc.cursor().0.to_le_bytes())
            });
        }
    }
}
