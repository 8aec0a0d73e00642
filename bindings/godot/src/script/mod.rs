//! Calls into scripts, and learns whether they went wrong.

pub mod abandoned;
mod coroutine;

use std::cell::{Cell, RefCell};

use godot::classes::{GDScript, Os};
use godot::prelude::*;
use godot::sys::{self, GodotFfi as _, SysPtr as _};

pub use coroutine::Coroutine;

/// A `&StringName` that is looked up only once.
macro_rules! name {
    ($text:literal) => {{
        static NAME: std::sync::LazyLock<StringName> = std::sync::LazyLock::new(|| $text.into());
        &*NAME
    }};
}
pub(crate) use name;

thread_local! {
    /// How many calls are under way, one inside another.
    static DEPTH: Cell<u32> = const { Cell::new(0) };
    /// What first went wrong in the innermost one.
    static TROUBLE: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Makes the call that is under way fail: as a fault, unless `message` is empty. False if there is none.
pub fn fail(message: String) -> bool {
    let is_calling = DEPTH.get() > 0;
    if is_calling {
        TROUBLE.with_borrow_mut(|trouble| {
            *trouble = trouble.take().filter(|it| !it.is_empty()).or(Some(message))
        });
    }
    is_calling
}

/// Calls a method of an object, which the caller knows to be alive. An error in the script is `Err`.
pub fn call(object: &Variant, method: &StringName, args: &[Variant]) -> Result<Variant, String> {
    let outer = TROUBLE.take();
    DEPTH.set(DEPTH.get() + 1);
    let returned = call_unwatched(object, method, args);
    DEPTH.set(DEPTH.get() - 1);
    match TROUBLE.replace(outer) {
        Some(trouble) => {
            // It may have gone on to an `await`, and must not resume from there.
            drop(returned.map(|it| Coroutine::adopt(&it, object)));
            Err(trouble)
        }
        None => returned.ok_or_else(|| format!("`{method}` cannot be called with these arguments")),
    }
}

/// `Variant::call` panics if a script has lost the method, and `Object::try_call` takes twice as long.
fn call_unwatched(object: &Variant, method: &StringName, args: &[Variant]) -> Option<Variant> {
    let pointers: Vec<sys::GDExtensionConstVariantPtr> =
        args.iter().map(|it| it.sys().cast()).collect();
    let mut error = sys::default_call_error();
    // SAFETY: each pointer is to a value that outlives the call, which always initializes the result.
    let returned = unsafe {
        Variant::new_with_uninit(|result| {
            sys::interface_fn!(variant_call)(
                sys::GDExtensionTypePtr::force_mut(object.sys()).cast(),
                method.sys().cast(),
                pointers.as_ptr(),
                pointers.len() as i64,
                result.cast(),
                &raw mut error,
            );
        })
    };
    (error.error == sys::GDEXTENSION_CALL_OK).then_some(returned)
}

/// Passes script errors on to [`fail`] for as long as it lives.
pub struct ErrorWatch {
    logger: Variant,
}

impl ErrorWatch {
    pub fn new() -> Self {
        let mut script = GDScript::new_gd();
        script.set_source_code(include_str!("errors.gd"));
        script.reload();
        let logger = script.call("new", &[]);
        let hear = Callable::from_sync_fn("hear", |args| {
            fail(args.first().map(ToString::to_string).unwrap_or_default())
        });
        logger.call("set", vslice!["hear", hear]);
        Os::singleton().call("add_logger", vslice![logger]);
        Self { logger }
    }
}

impl Drop for ErrorWatch {
    fn drop(&mut self) {
        Os::singleton().call("remove_logger", vslice![self.logger]);
    }
}
