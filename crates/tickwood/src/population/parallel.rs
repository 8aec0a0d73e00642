//! Ticking a population on rayon's threads.

use core::time::Duration;

use super::{Population, Turn};
use crate::Context;
use crate::engine::{Frame, Inbox, Linked, Pool, SharedValues, Work};
use crate::fault::Faults;
use crate::library::Answer;
use crate::{Text, Value};

/// The fewest blocks of 64 agents that are worth a job of their own.
const SMALLEST_JOB: usize = 2;

impl<C: Context + ?Sized> Population<C> {
    /// [`tick`](Self::tick) on the threads of the current rayon pool, with the same results.
    ///
    /// # Panics
    ///
    /// If `contexts` is too short for an agent's index.
    pub fn par_tick<'c>(&mut self, contexts: &mut [C::Of<'c>], dt: Duration)
    where
        C::Of<'c>: Send,
    {
        self.par_tick_with(contexts, dt, |turn, context| turn.tick(context));
    }

    /// [`tick_with`](Self::tick_with) on threads: `turn` gets `items[the agent's index]` to change,
    /// and may share the rest of the world. A behavior that writes a `shared var` is ticked in
    /// order on the calling thread.
    ///
    /// # Panics
    ///
    /// If `items` is too short for an agent's index.
    pub fn par_tick_with<T: Send, R: Answer>(
        &mut self,
        items: &mut [T],
        dt: Duration,
        turn: impl Fn(&mut Turn<'_, C>, &mut T) -> R + Sync,
    ) {
        if self.store.program().writes_shared {
            return self.tick_with(dt, |it| turn(it, &mut items[it.index()]));
        }
        let (all, due) = self.begin(dt);
        let Turn { linked, frame, generations, alarms, paces, epoch, plain, .. } = all;
        let Frame { bytes, texts, lists, pools, inboxes, shared, faults, now, dt, tick, .. } =
            frame;
        let blocks = (due.len() / (8 * rayon::current_num_threads())).max(SMALLEST_JOB);
        let shared = shared.values();
        let common =
            Common { linked, shared, generations, paces, due, epoch, plain, now, dt, tick, blocks };
        let everyone = Job {
            first: 0,
            rows: generations.len(),
            bytes,
            texts,
            lists,
            pools,
            inboxes,
            alarms,
            items,
        };
        *faults = faults.then(common.run(everyone, &|it, item| _ = turn(it, item)));
    }
}

/// What all threads read.
struct Common<'a, C: Context + ?Sized> {
    linked: &'a Linked<C>,
    shared: &'a [Value],
    generations: &'a [u32],
    paces: &'a [super::schedule::Pace],
    due: &'a [u64],
    epoch: i64,
    plain: bool,
    now: i64,
    dt: i64,
    tick: i64,
    /// The most blocks in one job.
    blocks: usize,
}

/// A run of agents that one thread owns. `first` is a multiple of 64.
struct Job<'a, T> {
    first: usize,
    rows: usize,
    bytes: &'a mut [u8],
    texts: &'a mut [Text],
    lists: &'a mut [crate::List],
    pools: &'a mut [Pool],
    inboxes: &'a mut [Inbox],
    alarms: &'a mut [i32],
    items: &'a mut [T],
}

impl<C: Context + ?Sized> Common<'_, C> {
    fn run<T: Send>(
        &self,
        mut job: Job<T>,
        turn: &(impl Fn(&mut Turn<'_, C>, &mut T) + Sync),
    ) -> Faults {
        let initial_state = &self.linked.program.initial_state;
        let blocks = job.rows.div_ceil(64);
        if blocks <= self.blocks {
            return self.run_here(job, turn);
        }
        let rows = 64 * (blocks / 2);
        let front = Job {
            first: job.first,
            rows,
            bytes: take_front(&mut job.bytes, rows * initial_state.bytes.len()),
            texts: take_front(&mut job.texts, rows * initial_state.texts.len()),
            lists: take_front(&mut job.lists, rows * initial_state.lists.len()),
            pools: take_front(&mut job.pools, rows / Pool::AGENTS),
            inboxes: take_front(&mut job.inboxes, rows),
            alarms: take_front(&mut job.alarms, rows),
            items: take_front(&mut job.items, rows),
        };
        let back = Job { first: job.first + rows, rows: job.rows - rows, ..job };
        let (front, back) = rayon::join(|| self.run(front, turn), || self.run(back, turn));
        front.then(back)
    }

    fn run_here<T>(&self, job: Job<T>, turn: &impl Fn(&mut Turn<'_, C>, &mut T)) -> Faults {
        let Job { first, rows, bytes, texts, lists, pools, inboxes, alarms, items } = job;
        let Self { linked, epoch, plain, now, dt, .. } = *self;
        let program = &*linked.program;
        let mut faults = Faults::default();
        let frame = Frame {
            program,
            code: &program.fast,
            fast_terms: &linked.fast_terms,
            bytes,
            texts,
            lists,
            pools,
            inboxes,
            shared: SharedValues::Read(self.shared),
            faults: &mut faults,
            observer: None,
            first,
            stride: program.initial_state.bytes.len(),
            row: 0,
            base: 0,
            now,
            dt,
            hidden: 0,
            work: Work::default(),
            tick: self.tick,
            unsuspended: None,
        };
        let generations = &self.generations[first..];
        let paces = self.paces.get(first..).unwrap_or(&[]);
        let mut own =
            Turn { linked, steps: &linked.fast, frame, generations, alarms, paces, epoch, plain };
        own.each(&self.due[first / 64..], 0..rows, &mut |it| turn(it, &mut items[it.frame.row]));
        faults
    }
}

/// Lists that a program does not need are empty, and stay so on both sides.
fn take_front<'a, T>(list: &mut &'a mut [T], count: usize) -> &'a mut [T] {
    list.split_off_mut(..count.min(list.len())).unwrap_or_default()
}
