//! `send(event, ...)` takes any number of values, as `emit_signal` does. `#[func]` cannot declare that.

use std::ffi::c_void;
use std::panic::AssertUnwindSafe;

use godot::prelude::*;
use godot::private::{Storage as _, as_storage, handle_panic};
use godot::register::info::{MethodFlags, PropertyInfo};
use godot::sys::{self, GodotFfi as _};

use super::{TickwoodAgent, runner_of};
use crate::values;

pub fn register() {
    let name = StringName::from("send");
    let event = PropertyInfo::new_var::<StringName>("event");
    let mut argument = event.property_sys();
    let mut metadata = sys::GDEXTENSION_METHOD_ARGUMENT_METADATA_NONE;
    let method = sys::GDExtensionClassMethodInfo {
        name: name.sys().cast_mut().cast(),
        method_userdata: std::ptr::null_mut(),
        call_func: Some(call),
        ptrcall_func: None,
        method_flags: (MethodFlags::NORMAL | MethodFlags::VARARG).ord() as u32,
        has_return_value: 0,
        return_value_info: std::ptr::null_mut(),
        return_value_metadata: metadata,
        argument_count: 1,
        arguments_info: &raw mut argument,
        arguments_metadata: &raw mut metadata,
        default_argument_count: 0,
        default_arguments: std::ptr::null_mut(),
    };
    // SAFETY: the class is registered, and Godot copies all that `method` points to.
    unsafe {
        sys::interface_fn!(classdb_register_extension_class_method)(
            sys::get_library(),
            TickwoodAgent::class_id().string_sys(),
            &raw const method,
        );
    }
}

unsafe extern "C" fn call(
    _userdata: *mut c_void,
    instance: sys::GDExtensionClassInstancePtr,
    args: *const sys::GDExtensionConstVariantPtr,
    count: sys::GDExtensionInt,
    _result: sys::GDExtensionVariantPtr,
    _error: *mut sys::GDExtensionCallError,
) {
    let send = AssertUnwindSafe(|| {
        // SAFETY: Godot passes an instance of the class that the method was registered for.
        let agent = unsafe { as_storage::<TickwoodAgent>(instance) }.get_gd();
        // SAFETY: it also passes `count` variants, which live through the call.
        let copy = |index| unsafe { Variant::new_from_sys((*args.add(index)).cast()) };
        let args: Vec<Variant> = (0..count as usize).map(copy).collect();
        let event = args.first().and_then(values::text).unwrap_or_default();
        runner_of(&agent).send(&event, args.get(1..).unwrap_or_default());
    });
    _ = handle_panic(|| "TickwoodAgent::send".into(), send);
}
