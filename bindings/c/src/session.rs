//! What lies behind a `tw_call`, for the length of one function that calls the game's nodes.

use std::cell::{Cell, RefCell};
use std::ffi::c_void;
use std::ptr::{self, NonNull};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use bumpalo::Bump;
use tickwood::library::Args;
use tickwood::{Call, Children, FullType, List, Member, Notes, Value};

use crate::call::{TW_OP_CHECK, tw_call, tw_status};
use crate::error::{Error, Result, TW_ERROR_CALLBACK, TW_ERROR_HANDLE, tw_result};
use crate::runtime::{Runtime, lock, tw_runtime};

/// Each callback of a tick gets the same `tw_call`, with the fields that differ written anew.
#[repr(C)]
pub(crate) struct Session {
    /// First, so that its address is the session's.
    pub call: tw_call,
    /// The only thread that may touch the fields below, or 0.
    thread: AtomicUsize,
    pub reach: Cell<Reach>,
    /// That of the game's contexts.
    pub stride: Cell<usize>,
    /// Arguments, memory and other values that callbacks were given.
    arena: RefCell<Bump>,
    is_arena_used: Cell<bool>,
    /// How many callbacks wait for their children, and so still need the arena.
    pub parents: Cell<u32>,
    /// Members that queries have answered with, to copy the next time.
    pub members: RefCell<Vec<Member>>,
    wrong_answer: Cell<Option<Error>>,
}

// SAFETY: one thread at a time takes a session from its runtime's list. Any other can only come
// through `Session::enter`, which reads nothing but `call.runtime`, which never changes, and `thread`.
unsafe impl Send for Session {}
// SAFETY: as above.
unsafe impl Sync for Session {}

/// What the running callback may use. The pointers lead to the stack of the leaf that called it.
#[derive(Clone, Copy)]
pub(crate) enum Reach {
    Nothing,
    /// Null if nobody hears its notes. For speed, such a condition leaves the reach at `Nothing`.
    Condition(*mut Notes<'static>),
    Query(*mut Answer<'static>),
    /// The arguments are null if it has none.
    Action(*mut Call<'static, 'static>, *const Args<'static>),
    Control(*mut Children<'static, 'static, Host>, *const Args<'static>),
}

/// Where a query puts its value.
pub(crate) struct Answer<'a> {
    pub ty: &'a FullType,
    pub spare: &'a mut List,
    pub value: Option<Value>,
    /// Whether it last gave a list that is past the limit.
    pub is_too_long: bool,
}

impl Session {
    fn new(runtime: &tw_runtime) -> Self {
        Self {
            call: tw_call::new(Runtime::of(runtime)),
            thread: AtomicUsize::new(0),
            reach: Cell::new(Reach::Nothing),
            stride: Cell::new(0),
            arena: RefCell::default(),
            is_arena_used: Cell::new(false),
            parents: Cell::new(0),
            members: RefCell::default(),
            wrong_answer: Cell::new(None),
        }
    }

    /// Does the work of a `tw_call_` function, if its callback is running on this thread.
    ///
    /// # Safety
    ///
    /// `call` must be null, or have been passed to a callback by a runtime that still exists.
    pub unsafe fn enter(
        call: *const tw_call,
        work: impl FnOnce(&Self, Reach) -> Result,
    ) -> tw_result {
        // SAFETY: each `tw_call` begins a session, and those last as long as their runtime.
        let session = unsafe { call.cast::<Self>().as_ref() };
        let Some((session, runtime)) = session.and_then(|it| Some((it, it.call.runtime.get()?)))
        else {
            return crate::error::TW_ERROR_ARGUMENT;
        };
        let is_ours = session.thread.load(Ordering::Relaxed) == thread_id::get();
        let reach = match is_ours.then(|| (session.reach.get(), session.call.op.get())) {
            Some((Reach::Nothing, TW_OP_CHECK)) => Reach::Condition(ptr::null_mut()),
            Some((Reach::Nothing, _)) | None => {
                let message =
                    "a `tw_call` can only be used inside its callback, on the same thread";
                return runtime.guard(|| Err(Error::new(TW_ERROR_HANDLE, message)));
            }
            Some((reach, _)) => reach,
        };
        // Taken away, so that no observer that `work` sets off can reach the same things.
        let before = session.reach.replace(Reach::Nothing);
        let result = runtime.guard(|| work(session, reach));
        session.reach.set(before);
        result
    }

    /// Keeps what `fill` makes until the callback has returned.
    pub fn give<T>(&self, fill: impl FnOnce(&Bump) -> T) -> T {
        self.is_arena_used.set(true);
        fill(&self.arena.borrow())
    }

    /// Call this after a callback that may have been given something.
    #[inline]
    pub fn tidy(&self) {
        if self.is_arena_used.get() {
            self.reset_arena();
        }
    }

    #[inline(never)]
    fn reset_arena(&self) {
        if self.parents.get() == 0 {
            self.is_arena_used.set(false);
            self.arena.borrow_mut().reset();
        }
    }

    /// Keeps the first for the end of the call.
    #[cold]
    pub fn refuse_answer(&self, node: &str, answer: tw_status) {
        let first = self.wrong_answer.take().unwrap_or_else(|| {
            let message = format!("`{node}` cannot answer {answer}, so it has failed");
            Error::new(TW_ERROR_CALLBACK, message)
        });
        self.wrong_answer.set(Some(first));
    }
}

/// The game's contexts, and the session in which its nodes are called.
pub(crate) struct Caller<'a> {
    runtime: &'a tw_runtime,
    session: Arc<Session>,
    contexts: *mut c_void,
    stride: usize,
}

impl<'a> Caller<'a> {
    pub fn new(runtime: &'a tw_runtime, contexts: *mut c_void, stride: usize) -> Self {
        let idle = lock(&runtime.sessions).pop();
        let session = idle.unwrap_or_else(|| Arc::new(Session::new(runtime)));
        session.thread.store(thread_id::get(), Ordering::Relaxed);
        session.stride.set(stride);
        Self { runtime, session, contexts, stride }
    }

    /// The context of the agent with this index.
    #[inline]
    pub fn host(&self, index: usize) -> Host {
        Host {
            context: self.contexts.wrapping_byte_add(index.wrapping_mul(self.stride)),
            index: index as u32,
            session: NonNull::from(&*self.session),
        }
    }

    /// Tells of the first wrong answer, if there was one.
    pub fn finish(self) -> Result {
        self.session.wrong_answer.take().map_or(Ok(()), Err)
    }
}

impl Drop for Caller<'_> {
    fn drop(&mut self) {
        // A panic may have cut a callback's preparation short.
        let session = &self.session;
        session.reach.set(Reach::Nothing);
        session.parents.set(0);
        session.wrong_answer.take();
        session.call.clear();
        session.tidy();
        session.thread.store(0, Ordering::Relaxed);
        lock(&self.runtime.sessions).push(session.clone());
    }
}

/// One agent's context, as the engine has it. It is only used while its [`Caller`] exists.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Host {
    pub context: *mut c_void,
    pub index: u32,
    session: NonNull<Session>,
}

// SAFETY: a population uses its old hosts again only if they equal those of the present caller.
unsafe impl Send for Host {}

impl Host {
    #[inline]
    pub fn session<'a>(self) -> &'a Session {
        // SAFETY: sessions last as long as their runtime, which cannot be freed during a call.
        unsafe { self.session.as_ref() }
    }

    #[inline]
    pub fn call(self) -> *const tw_call {
        ptr::from_ref(self.session()).cast()
    }
}
