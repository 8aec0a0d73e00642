//! A script's function that has come to an `await`, and can be dropped there.
//!
//! GDScript returns such a function as a state, which is connected to the awaited signal. Each
//! later `await` makes a new state that the first does not lead to. So the states are disconnected
//! and resumed from here, which gives every new one as the result of resuming the last.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::builtin::AnyArray;
use godot::classes::object::ConnectFlags;

use godot::prelude::*;

const STATE_CLASS: &str = "GDScriptFunctionState";

/// Dropping it abandons the function, and those that it awaits.
pub struct Coroutine(Rc<Waiting>);

struct Waiting {
    /// The object whose function it is, which must outlive a resumption that halts its own action.
    _owner: Variant,
    /// Each function awaits the next, and the last one the signal.
    states: RefCell<Vec<Gd<Object>>>,
    awaited: RefCell<Option<Awaited>>,
    outcome: RefCell<Option<Result<Variant, String>>>,
    is_abandoned: Cell<bool>,
}

struct Awaited {
    signal: Signal,
    callable: Callable,
}

impl Coroutine {
    /// Takes over the function of `owner` that returned this, if it is at an `await`.
    pub fn adopt(returned: &Variant, owner: &Variant) -> Option<Self> {
        let state = as_state(returned)?;
        let waiting = Rc::new(Waiting {
            _owner: owner.clone(),
            states: RefCell::default(),
            awaited: RefCell::default(),
            outcome: RefCell::default(),
            is_abandoned: Cell::new(false),
        });
        waiting.take_over(state);
        Some(Self(waiting))
    }

    /// What the function returned, once it has.
    pub fn poll(&self) -> Result<Option<Variant>, String> {
        if let Some(Awaited { signal, .. }) = &*self.0.awaited.borrow()
            && !signal.object_id().is_some_and(InstanceId::lookup_validity)
        {
            return Err(format!("it awaits `{}` of an object that was freed", signal.name()));
        }
        self.0.outcome.take().transpose()
    }
}

impl Drop for Coroutine {
    fn drop(&mut self) {
        self.0.is_abandoned.set(true);
    }
}

fn as_state(returned: &Variant) -> Option<Gd<Object>> {
    returned.object_id_unchecked()?;
    returned.try_to::<Gd<Object>>().ok().filter(|it| it.is_class(STATE_CLASS))
}

impl Waiting {
    fn take_over(self: &Rc<Self>, mut state: Gd<Object>) {
        loop {
            let signal = disconnect(&state);
            self.states.borrow_mut().push(state);
            let Some(signal) = signal else {
                self.outcome.replace(Some(Err("what it awaits is gone".into())));
                return;
            };
            match signal.object().filter(|it| it.is_class(STATE_CLASS)) {
                Some(inner) => state = inner,
                None => return self.listen(signal),
            }
        }
    }

    fn listen(self: &Rc<Self>, signal: Signal) {
        let weak = Rc::downgrade(self);
        let callable = Callable::from_fn("resume", move |args| {
            if let Some(waiting) = weak.upgrade() {
                waiting.resume(match args {
                    [] => Variant::nil(),
                    [one] => (*one).clone(),
                    many => many.iter().map(|&it| it.clone()).collect::<VarArray>().to_variant(),
                });
            }
        });
        signal.connect_flags(&callable, ConnectFlags::ONE_SHOT);
        self.awaited.replace(Some(Awaited { signal, callable }));
    }

    /// Gives `value` to the innermost `await`, and each function's result to the one that awaits it.
    fn resume(self: &Rc<Self>, mut value: Variant) {
        self.awaited.take();
        while !self.is_abandoned.get() {
            let innermost = self.states.borrow_mut().pop();
            let Some(state) = innermost else {
                self.outcome.replace(Some(Ok(value)));
                return;
            };
            match resume_state(&state.to_variant(), value) {
                Ok(returned) => match as_state(&returned) {
                    Some(next) => return self.take_over(next),
                    None => value = returned,
                },
                Err(trouble) => {
                    self.outcome.replace(Some(Err(trouble)));
                    return;
                }
            }
        }
    }
}

impl Drop for Waiting {
    fn drop(&mut self) {
        super::abandoned::keep(self.states.take());
        if let Some(Awaited { signal, callable }) = self.awaited.take()
            && signal.object().is_some()
            && signal.is_connected(&callable)
        {
            signal.disconnect(&callable);
        }
    }
}

/// False once the function's object is freed, or its script reloaded.
pub(super) fn can_resume(state: &Variant) -> bool {
    state.call("is_valid", vslice![true]).booleanize()
}

fn resume_state(state: &Variant, value: Variant) -> Result<Variant, String> {
    if !can_resume(state) {
        return Err("it awaits a function whose object was freed, or whose script changed".into());
    }
    super::call(state, super::name!("resume"), &[value])
}

/// Takes `state` off the signal that would resume it.
fn disconnect(state: &Gd<Object>) -> Option<Signal> {
    let connections: AnyArray = state.to_variant().call("get_incoming_connections", &[]).to();
    let connection: VarDictionary = connections.front()?.try_to().ok()?;
    let signal: Signal = connection.get("signal")?.try_to().ok()?;
    signal.disconnect(&connection.get("callable")?.try_to().ok()?);
    Some(signal)
}
