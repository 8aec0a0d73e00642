//! Calls the game's nodes.

use std::ffi::c_void;
use std::sync::Arc;
use std::{mem, ptr, slice};

use tickwood::catalog::{NodeKind, Signature};
use tickwood::library::{Args, DynamicNode, RawMemory};
use tickwood::{Call, Children, FullType, Halt, List, Notes, Status, Type, Value, limits};

use crate::agents::Library;
use crate::call::{
    TW_FAILURE, TW_OP_ACT, TW_OP_CHECK, TW_OP_HALT, TW_OP_QUERY, TW_OP_REACQUIRE, TW_OP_RESUME,
    TW_OP_START, TW_RUNNING, TW_SUCCESS, halt_reason, tw_call, tw_op, tw_status,
};
use crate::library::tw_node_fn;
use crate::pointers::User;
use crate::session::{Answer, Host, Reach, Session};
use crate::value::tw_value;

type NodeFn = extern "C" fn(*mut c_void, *const tw_call) -> tw_status;

/// Plain leaves take turns at these copies of one function. Each copy has its own branches, and the
/// processor predicts those far better than it does one call that leads to every leaf.
const PLAIN_COPIES: [fn(Leaf, &mut Library, &Signature); 8] = {
    macro_rules! copies {
        ($($copy:literal)*) => { [$(Leaf::add_plain::<$copy>),*] };
    }
    copies!(0 1 2 3 4 5 6 7)
};

pub(crate) struct Leaf {
    pub name: String,
    /// A query's.
    pub result: Option<FullType>,
    pub tick: NodeFn,
    pub halt: tw_node_fn,
    pub reacquire: tw_node_fn,
    /// The pointer in `_owner`, at hand.
    pub user: User,
    pub _owner: Arc<User>,
    pub is_stateful: bool,
    pub memory_size: usize,
}

impl Leaf {
    /// Leaves without parameters or memory are the commonest, and go the engine's shortest way.
    pub fn add_to(self, library: &mut Library, signature: &Signature, memory: Option<RawMemory>) {
        let is_leaf = matches!(
            signature.kind,
            NodeKind::Condition | NodeKind::Action | NodeKind::InstantAction
        );
        if is_leaf && signature.params.is_empty() && memory.is_none() {
            let copy = library.catalog().iter().count() % PLAIN_COPIES.len();
            PLAIN_COPIES[copy](self, library, signature);
        } else {
            library.dynamic(signature, memory, self);
        }
        if signature.kind == NodeKind::InstantAction {
            library.instant();
        }
        library.doc(&signature.doc).category(&signature.category);
    }

    fn add_plain<const COPY: u8>(self, library: &mut Library, signature: &Signature) {
        if signature.kind == NodeKind::Condition {
            library.condition_noting(&signature.name, (), move |host, (), notes| {
                self.ask::<COPY>(*host, notes)
            });
        } else {
            library.action_with(&signature.name, (), move |host, (), call| {
                self.run::<COPY>(*host, TW_OP_ACT, ptr::null(), call)
            });
        }
    }

    #[inline(always)]
    fn invoke(&self, function: NodeFn, host: Host, op: tw_op) -> tw_status {
        let call = &host.session().call;
        call.user.set(self.user.pointer);
        call.index.set(host.index);
        call.op.set(op);
        function(host.context, host.call())
    }

    #[inline(always)]
    fn invoke_with(&self, reach: Reach, function: NodeFn, host: Host, op: tw_op) -> tw_status {
        host.session().reach.set(reach);
        let answer = self.invoke(function, host, op);
        host.session().reach.set(Reach::Nothing);
        answer
    }

    #[inline(always)]
    fn ask<const COPY: u8>(&self, host: Host, notes: &mut Notes) -> bool {
        let answer = if notes.is_observed() {
            let reach = Reach::Condition(ptr::from_mut(notes).cast());
            self.invoke_with(reach, self.tick, host, TW_OP_CHECK)
        } else {
            self.invoke(self.tick, host, TW_OP_CHECK)
        };
        self.is_success::<COPY>(host, answer)
    }

    #[inline(always)]
    fn run<const COPY: u8>(
        &self,
        host: Host,
        op: tw_op,
        args: *const Args,
        call: &mut Call,
    ) -> Status {
        host.session().call.dt.set(nanos(call));
        let reach = Reach::Action(ptr::from_mut(call).cast(), args.cast());
        let answer = self.invoke_with(reach, self.tick, host, op);
        if args.is_null() {
            host.session().tidy();
        }
        self.status::<COPY>(host, answer)
    }

    #[inline(always)]
    fn is_success<const COPY: u8>(&self, host: Host, answer: tw_status) -> bool {
        if answer != TW_SUCCESS && answer != TW_FAILURE {
            // Without a difference, the compiler would merge the copies.
            std::hint::black_box(COPY);
            host.session().refuse_answer(&self.name, answer);
        }
        answer == TW_SUCCESS
    }

    #[inline(always)]
    fn status<const COPY: u8>(&self, host: Host, answer: tw_status) -> Status {
        match answer {
            TW_RUNNING => Status::Running,
            _ => Status::success_if(self.is_success::<COPY>(host, answer)),
        }
    }

    /// Fills in what a stateful node is told. Its memory is a copy, since the agent's bytes are
    /// not aligned and the engine has them while the callback uses its `tw_call`.
    #[inline]
    fn open(&self, session: &Session, call: &mut Call) {
        session.call.node.set(call.node().id().index() as u32);
        if self.memory_size > 0 {
            let layout = std::alloc::Layout::from_size_align(self.memory_size, 16);
            let copy =
                session.give(|arena| arena.alloc_layout(layout.expect("it is under 64 KiB")));
            let memory = call.memory();
            assert_eq!(memory.len(), self.memory_size);
            // SAFETY: both have that many bytes, and the copy is new.
            unsafe { ptr::copy_nonoverlapping(memory.as_ptr(), copy.as_ptr(), memory.len()) };
            session.call.memory.set(copy.as_ptr().cast());
        }
    }

    /// Takes the memory back.
    #[inline]
    fn close(&self, session: &Session, call: &mut Call) {
        if self.memory_size > 0 {
            let copy = session.call.memory.get().cast::<u8>();
            // SAFETY: `open` made it with this size, and the arena is only reset below.
            call.memory().copy_from_slice(unsafe { slice::from_raw_parts(copy, self.memory_size) });
        }
        done(session);
    }

    fn tell(&self, function: tw_node_fn, host: Host, op: tw_op, call: &mut Call) {
        let Some(function) = function else { return };
        let session = host.session();
        self.open(session, call);
        session.call.dt.set(nanos(call));
        let reach = Reach::Action(ptr::from_mut(call).cast(), ptr::null());
        self.invoke_with(reach, function, host, op);
        self.close(session, call);
    }
}

#[inline]
fn pass(session: &Session, args: &[Value]) {
    if !args.is_empty() {
        session.call.args.set(session.give(|arena| tw_value::keep_all(arena, args)));
        session.call.arg_count.set(args.len());
    }
}

/// Leaves the `tw_call` as the short way expects it.
#[inline]
fn done(session: &Session) {
    session.call.clear();
    session.tidy();
}

#[inline(always)]
pub(crate) fn nanos(call: &Call) -> i64 {
    call.dt().as_nanos() as i64
}

fn start_or_resume(call: &Call) -> tw_op {
    if call.is_starting() { TW_OP_START } else { TW_OP_RESUME }
}

impl DynamicNode<Host> for Leaf {
    fn check(&self, host: &Host, args: Args, notes: &mut Notes) -> bool {
        pass(host.session(), &args);
        let holds = self.ask::<0>(*host, notes);
        done(host.session());
        holds
    }

    fn query(&self, host: &Host, args: Args, spare: &mut List) -> Value {
        let ty = self.result.as_ref().expect("a query has a result");
        let mut answer = Answer { ty, spare, value: None, is_too_long: false };
        pass(host.session(), &args);
        let reach = Reach::Query(ptr::from_mut(&mut answer).cast());
        let succeeded =
            self.is_success::<0>(*host, self.invoke_with(reach, self.tick, *host, TW_OP_QUERY));
        done(host.session());
        // The engine learns of a fault only from the value: a long list, or one of another type.
        if answer.is_too_long {
            let mut list = mem::take(answer.spare);
            (0..=limits::LIST_ITEMS).for_each(|_| list.push(Value::Bool(false)));
            return list.into();
        }
        let misfit = if ty.ty() == Type::Bool { Value::Int(0) } else { Value::Bool(false) };
        answer.value.filter(|_| succeeded).unwrap_or(misfit)
    }

    #[inline]
    fn act(&self, host: &mut Host, args: Args, call: &mut Call) -> Status {
        let session = host.session();
        pass(session, &args);
        let mut op = TW_OP_ACT;
        if self.is_stateful {
            op = start_or_resume(call);
            self.open(session, call);
        }
        let status = self.run::<0>(*host, op, &args, call);
        self.close(session, call);
        status
    }

    fn control(&self, args: Args, children: &mut Children<Host>) -> Status {
        let host = *children.context();
        let session = host.session();
        pass(session, &args);
        session.call.child_count.set(children.len() as u32);
        let call = &mut children.call();
        let op = start_or_resume(call);
        session.call.dt.set(nanos(call));
        self.open(session, call);
        let reach = Reach::Control(ptr::from_mut(children).cast(), ptr::from_ref(&args).cast());
        let answer = self.invoke_with(reach, self.tick, host, op);
        self.close(session, &mut children.call());
        self.status::<0>(host, answer)
    }

    fn halt(&self, host: &mut Host, why: Halt, call: &mut Call) {
        host.session().call.why.set(halt_reason(why));
        self.tell(self.halt, *host, TW_OP_HALT, call);
    }

    fn reacquire(&self, host: &mut Host, call: &mut Call) {
        self.tell(self.reacquire, *host, TW_OP_REACQUIRE, call);
    }
}
