//! Values of every type, to C and back.

use std::ffi::c_char;

use bumpalo::Bump;
use smallvec::SmallVec;
use tickwood::program::Program;
use tickwood::{AccessError, Entity, FullType, List, Member, Value, limits};

use crate::error::{Error, Result, TW_ERROR_TYPE, tw_result};
use crate::pointers::{Str, array, required, utf8};
use crate::runtime::Runtime;

/// One of the TW_TYPE_ constants. Later versions may add types.
pub type tw_type = u32;

/// No value.
pub const TW_TYPE_NONE: tw_type = 0;
/// `as.boolean`
pub const TW_TYPE_BOOL: tw_type = 1;
/// `as.integer`. It is widened where a float is wanted.
pub const TW_TYPE_INT: tw_type = 2;
/// `as.number`
pub const TW_TYPE_FLOAT: tw_type = 3;
/// `as.duration`
pub const TW_TYPE_DURATION: tw_type = 4;
/// `as.text`
pub const TW_TYPE_TEXT: tw_type = 5;
/// The first two of `as.vec`.
pub const TW_TYPE_VEC2: tw_type = 6;
/// `as.vec`
pub const TW_TYPE_VEC3: tw_type = 7;
/// `as.entity`
pub const TW_TYPE_ENTITY: tw_type = 8;
/// `as.member`, of an enum or a slot.
pub const TW_TYPE_ENUM: tw_type = 9;
/// `as.list`
pub const TW_TYPE_LIST: tw_type = 10;

/// The entity `none`.
pub const TW_NO_ENTITY: u64 = 0xffff_ffff_ffff_ffff;

/// Text with its length in bytes. What Tickwood gives is also followed by a NUL.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct tw_text {
    data: *const c_char,
    length: usize,
}

/// A file, a snapshot or a recording.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct tw_bytes {
    pub(crate) data: *const u8,
    pub(crate) length: usize,
}

/// A member of an enum, or a tree that fills a slot.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct tw_member {
    /// "Wary" for `Stance.Wary`, and "none" for an empty slot.
    name: Str<'static>,
    /// "Stance". Optional for a variable, a field or a query, whose type is known.
    enum_name: Str<'static>,
}

/// At most 4,096 values of one type, none of them a list.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct tw_list {
    items: *const tw_value,
    count: usize,
}

/// What a tw_value holds.
#[repr(C)]
#[derive(Clone, Copy)]
pub union tw_value_data {
    boolean: bool,
    integer: i64,
    number: f64,
    duration: i64,
    text: tw_text,
    vec: [f64; 3],
    entity: u64,
    member: tw_member,
    list: tw_list,
}

/// A value of any type. It has 32 bytes on every platform.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct tw_value {
    r#type: tw_type,
    /// Padding, which is never read.
    reserved: u32,
    r#as: tw_value_data,
}

const _: () = assert!(size_of::<tw_value>() == 32);

/// A name as `.tw` text: in backticks, if it needs them. A thread's last 8 results stay good.
#[unsafe(no_mangle)]
pub extern "C" fn tw_quote_name(
    runtime: Runtime,
    name: Str,
    text: Option<&mut tw_text>,
) -> tw_result {
    runtime.run(|runtime| {
        let quoted = tickwood::syntax::name(name.required("name")?).into_owned();
        *required(text, "text")? =
            runtime.give_small("quote_name", |it| tw_text::keep(it, &quoted));
        Ok(())
    })
}

/// A value as `.tw` text. A thread's last 8 results stay good.
#[unsafe(no_mangle)]
pub extern "C" fn tw_quote_value(
    runtime: Runtime,
    value: Option<&tw_value>,
    text: Option<&mut tw_text>,
) -> tw_result {
    runtime.run(|runtime| {
        let quoted = required(value, "value")?.read(Wanted::ANY, List::new)?.to_string();
        *required(text, "text")? =
            runtime.give_small("quote_value", |it| tw_text::keep(it, &quoted));
        Ok(())
    })
}

impl tw_text {
    pub(crate) fn keep(arena: &Bump, text: &str) -> Self {
        Self { data: Str::keep(arena, text).as_ptr(), length: text.len() }
    }
}

impl tw_bytes {
    pub(crate) fn keep(arena: &Bump, bytes: &[u8]) -> Self {
        Self { data: arena.alloc_slice_copy(bytes).as_ptr(), length: bytes.len() }
    }
}

/// What is known of the enum that a value from C belongs to.
#[derive(Clone, Copy)]
pub(crate) struct Wanted<'a> {
    pub enum_name: Option<&'a str>,
    /// Members that can be copied, where making one would allocate.
    pub members: &'a [Member],
}

impl<'a> Wanted<'a> {
    pub const ANY: Self = Self { enum_name: None, members: &[] };

    pub fn of(ty: &'a FullType, program: &'a Program) -> Self {
        let enum_name = ty.enum_name();
        Self { enum_name, members: enum_name.map_or(&[], |name| program.members(name)) }
    }

    fn member(self, given: tw_member) -> Result<Member> {
        let name = given.name.required("member.name")?;
        let Some(of) = given.enum_name.optional("member.enum_name")?.or(self.enum_name) else {
            let message = format!("no enum is wanted here, and `{name}` has no `member.enum_name`");
            return Err(Error::new(TW_ERROR_TYPE, message));
        };
        let known = self.members.iter().find(|it| it.name() == name && it.enum_name() == of);
        Ok(known.cloned().unwrap_or_else(|| Member::new(of, name)))
    }
}

impl tw_value {
    pub(crate) const NONE: Self =
        Self { r#type: TW_TYPE_NONE, reserved: 0, r#as: tw_value_data { vec: [0.0; 3] } };

    pub(crate) fn is_list(&self) -> bool {
        self.r#type == TW_TYPE_LIST
    }

    /// Whether it is a list with more items than any may have.
    pub(crate) fn is_too_long(&self) -> bool {
        // SAFETY: the type says which field C has set.
        self.is_list() && unsafe { self.r#as.list }.count > limits::LIST_ITEMS
    }

    /// Whether [`keep`](Self::keep) needs its arena for this.
    pub(crate) fn has_pointers(value: &Value) -> bool {
        matches!(value, Value::Text(_) | Value::Enum(_) | Value::List(_))
    }

    pub(crate) fn keep(arena: &Bump, value: &Value) -> Self {
        let mut data = Self::NONE.r#as;
        let r#type = match value {
            Value::Bool(it) => {
                data.boolean = *it;
                TW_TYPE_BOOL
            }
            Value::Int(it) => {
                data.integer = *it;
                TW_TYPE_INT
            }
            Value::Float(it) => {
                data.number = *it;
                TW_TYPE_FLOAT
            }
            Value::Duration(it) => {
                data.duration = *it;
                TW_TYPE_DURATION
            }
            Value::Text(it) => {
                data.text = tw_text::keep(arena, it);
                TW_TYPE_TEXT
            }
            Value::Vec2([x, y]) => {
                data.vec = [*x, *y, 0.0];
                TW_TYPE_VEC2
            }
            Value::Vec3(it) => {
                data.vec = *it;
                TW_TYPE_VEC3
            }
            Value::Entity(it) => {
                data.entity = it.0;
                TW_TYPE_ENTITY
            }
            Value::Enum(it) => {
                let name = Str::keep(arena, it.name());
                data.member = tw_member { name, enum_name: Str::keep(arena, it.enum_name()) };
                TW_TYPE_ENUM
            }
            Value::List(it) => {
                data.list = tw_list { items: Self::keep_all(arena, it.values()), count: it.len() };
                TW_TYPE_LIST
            }
            _ => TW_TYPE_NONE,
        };
        Self { r#type, reserved: 0, r#as: data }
    }

    pub(crate) fn keep_all(arena: &Bump, values: &[Value]) -> *const Self {
        arena.alloc_slice_fill_iter(values.iter().map(|value| Self::keep(arena, value))).as_ptr()
    }

    /// `new_list` gives the room for a list.
    pub(crate) fn read(&self, wanted: Wanted, new_list: impl FnOnce() -> List) -> Result<Value> {
        if !self.is_list() {
            return self.read_item(wanted);
        }
        // SAFETY: the type says which field C has set.
        let tw_list { items, count } = unsafe { self.r#as.list };
        if self.is_too_long() {
            let message = format!("a list has {count} items, past the limit of 4,096");
            return Err(Error::new(TW_ERROR_TYPE, message));
        }
        // SAFETY: C's pointer, with its count.
        let items = unsafe { array(items, count, "list.items") }?;
        let mut list = new_list();
        for item in items {
            list.push(item.read_item(wanted)?);
        }
        Ok(list.into())
    }

    fn read_item(&self, wanted: Wanted) -> Result<Value> {
        let data = &self.r#as;
        let refuse = |message: String| Err(Error::new(TW_ERROR_TYPE, message));
        // SAFETY: the type says which field C has set, and a text's pointer comes with its length.
        // Only what C had to set is read, and a `bool` as a byte, since C can put any in it.
        unsafe {
            Ok(match self.r#type {
                TW_TYPE_BOOL => Value::Bool((&raw const data.boolean).cast::<u8>().read() != 0),
                TW_TYPE_INT => Value::Int(data.integer),
                TW_TYPE_FLOAT => Value::Float(data.number),
                TW_TYPE_DURATION => Value::Duration(data.duration),
                TW_TYPE_TEXT => {
                    let bytes = array(data.text.data.cast(), data.text.length, "text.data")?;
                    utf8(bytes, "text.data")?.into()
                }
                TW_TYPE_VEC2 => Value::Vec2((&raw const data.vec).cast::<[f64; 2]>().read()),
                TW_TYPE_VEC3 => Value::Vec3(data.vec),
                TW_TYPE_ENTITY => Value::Entity(Entity(data.entity)),
                TW_TYPE_ENUM => Value::Enum(wanted.member(data.member)?),
                TW_TYPE_LIST => return refuse("there are no lists of lists".into()),
                TW_TYPE_NONE => return refuse("the value has no type".into()),
                other => return refuse(format!("{other} is not a type")),
            })
        }
    }
}

/// An event's values, checked against its fields. One without a type has its default.
pub(crate) fn read_fields(
    program: &Program,
    event: &str,
    given: &[tw_value],
) -> Result<SmallVec<[Value; 8]>> {
    let fields = program.event_fields(event);
    if given.len() > fields.len() {
        let error = AccessError::UnknownField(format!("{event}.{}", fields.len()));
        return Err(unless_unknown(program, event, error).into());
    }
    let mut values = SmallVec::new();
    for (field, given) in fields.zip(given) {
        if given.r#type == TW_TYPE_NONE {
            values.push(field.default().clone());
            continue;
        }
        let ty = field.full_type();
        let value = given.read(Wanted::of(ty, program), List::new)?;
        values.push(program.fit(value, ty).map_err(|cause| {
            let name = field.name();
            Error::new(TW_ERROR_TYPE, format!("`{event}.{name}` has the type `{ty}`: {cause}"))
        })?);
    }
    Ok(values)
}

/// `error`, if the behavior has this event at all.
pub(crate) fn unless_unknown(program: &Program, event: &str, error: AccessError) -> AccessError {
    if program.events().any(|it| it == event) {
        error
    } else {
        AccessError::UnknownEvent(event.into())
    }
}
