//! How a host names an event, and gives it values.

use alloc::format;

use crate::ir::Program;
use crate::{AccessError, EventHandle, Typed, Value};

mod sealed {
    pub trait Name {
        fn find(&self, program: &super::Program) -> Result<u32, super::AccessError>;
    }

    pub trait Values {
        fn give(self, to: &mut super::Occurrence) -> Result<(), super::AccessError>;
    }
}

pub(crate) use sealed::{Name, Values};

/// Names an event: a `&str`, a reference to another string, or an [`EventHandle`].
pub trait EventName: Name {}

impl<S: AsRef<str> + ?Sized> EventName for &S {}

impl<S: AsRef<str> + ?Sized> Name for &S {
    fn find(&self, program: &Program) -> Result<u32, AccessError> {
        let name = (*self).as_ref();
        program.event_named(name).ok_or_else(|| AccessError::UnknownEvent(name.into()))
    }
}

impl EventName for EventHandle {}

impl Name for EventHandle {
    fn find(&self, program: &Program) -> Result<u32, AccessError> {
        let event = program.event_index.get(&self.to_bits()).copied();
        event.ok_or_else(|| AccessError::UnknownEvent(format!("#{:x}", self.to_bits())))
    }
}

/// The values that an event is sent with. A field that is left out has its default, or else zero.
///
/// | Form | Gives |
/// |---|---|
/// | `()` | None. |
/// | `25.0`, `(25.0, by)` | The first fields, in order: one [`Typed`] value, or a tuple of up to eight. |
/// | `&[Value]` | The same, for values that are only known at run time. |
/// | `&[(&str, Value)]` | Any fields, by name. |
#[diagnostic::on_unimplemented(
    message = "an event cannot be sent with `{Self}`",
    note = "use `()`, one value, a tuple of values, `&[Value]` or `&[(&str, Value)]`"
)]
pub trait Fields: Values {}

impl<T: Values> Fields for T {}

// `pub` only because the sealed trait names it.
pub struct Occurrence<'a> {
    pub(crate) program: &'a Program,
    pub(crate) event: u32,
    /// By field. They begin as the defaults.
    pub(crate) values: &'a mut [Value],
}

impl Occurrence<'_> {
    fn set(&mut self, position: usize, value: Value) -> Result<(), AccessError> {
        let Some(field) = self.program.fields(self.event).get(position) else {
            return Err(self.unknown(position));
        };
        self.values[position] = self.program.fit_to(field, value)?;
        Ok(())
    }

    fn unknown(&self, field: impl core::fmt::Display) -> AccessError {
        AccessError::UnknownField(format!(
            "{}.{field}",
            self.program.events[self.event as usize].name
        ))
    }
}

impl Values for () {
    fn give(self, _: &mut Occurrence) -> Result<(), AccessError> {
        Ok(())
    }
}

impl<T: Typed> Values for T {
    fn give(self, to: &mut Occurrence) -> Result<(), AccessError> {
        to.set(0, self.into())
    }
}

impl Values for &[Value] {
    fn give(self, to: &mut Occurrence) -> Result<(), AccessError> {
        self.iter().enumerate().try_for_each(|(position, value)| to.set(position, value.clone()))
    }
}

impl<S: AsRef<str>> Values for &[(S, Value)] {
    fn give(self, to: &mut Occurrence) -> Result<(), AccessError> {
        let event = &to.program.events[to.event as usize];
        let fields = to.program.fields(to.event);
        for (name, value) in self {
            let name = name.as_ref();
            let position = fields.iter().position(|field| event.field_name(field) == name);
            to.set(position.ok_or_else(|| to.unknown(name))?, value.clone())?;
        }
        Ok(())
    }
}

macro_rules! tuple {
    ($($ty:ident $index:tt),*) => {
        impl<$($ty: Into<Value>),*> Values for ($($ty,)*) {
            fn give(self, to: &mut Occurrence) -> Result<(), AccessError> {
                $(to.set($index, self.$index.into())?;)*
                Ok(())
            }
        }
    };
}

tuple!(A 0);
tuple!(A 0, B 1);
tuple!(A 0, B 1, C 2);
tuple!(A 0, B 1, C 2, D 3);
tuple!(A 0, B 1, C 2, D 3, E 4);
tuple!(A 0, B 1, C 2, D 3, E 4, F 5);
tuple!(A 0, B 1, C 2, D 3, E 4, F 5, G 6);
tuple!(A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7);
