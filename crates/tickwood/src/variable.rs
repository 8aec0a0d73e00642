//! The host's typed access to variables.

use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::any::Any;
use core::marker::PhantomData;
use core::time::Duration;

use crate::document::{Expr, VarDecl};
use crate::ir::{Cell, CellIndex, Place, Program, VariableId};
use crate::sealed::Sealed;
use crate::{Entity, Text, Type, Value};

/// A Rust type that stands for one of the language's: `bool`, `i32`, `u32`, `i64`, `f32`, `f64`,
/// `Duration`, [`Text`], arrays of two or three floats, and [`Entity`].
#[diagnostic::on_unimplemented(
    message = "the behavior language has no type for `{Self}`",
    note = "use `bool`, `i32`, `u32`, `i64`, `f32`, `f64`, `Duration`, `tickwood::Text`, \
            `tickwood::Entity`, or an array of two or three floats"
)]
pub trait Typed: Sealed + Into<Value> + Default + 'static {
    /// The language's type.
    const TYPE: Type;

    /// `None` if the value has another type, or does not fit.
    fn from_value(value: Value) -> Option<Self>;
}

/// A value as a document holds it. An `f32` keeps its short digits: `0.1`, not `0.10000000149`.
pub(crate) fn literal<T: Typed>(value: T) -> Expr {
    let short = |float: f32| {
        let decimal = format!("{float}").parse().ok();
        decimal.filter(|&it: &f64| it as f32 == float).unwrap_or(float.into())
    };
    let any: &dyn Any = &value;
    let shortened = (any.downcast_ref().map(|&it| Value::Float(short(it))))
        .or_else(|| any.downcast_ref().map(|it: &[f32; 2]| Value::Vec2(it.map(short))))
        .or_else(|| any.downcast_ref().map(|it: &[f32; 3]| Value::Vec3(it.map(short))));
    Expr::literal(shortened.unwrap_or_else(|| value.into()))
}

macro_rules! typed {
    ($($ty:ty: $variant:ident($it:ident) => $converted:expr;)*) => {$(
        impl Sealed for $ty {}

        impl Typed for $ty {
            const TYPE: Type = Type::$variant;

            #[inline]
            fn from_value(value: Value) -> Option<Self> {
                if let Value::$variant($it) = value { $converted } else { None }
            }
        }
    )*};
}

typed! {
    bool: Bool(it) => Some(it);
    i32: Int(it) => it.try_into().ok();
    u32: Int(it) => it.try_into().ok();
    i64: Int(it) => Some(it);
    f32: Float(it) => narrowed(it);
    f64: Float(it) => Some(it);
    Duration: Duration(it) => it.try_into().ok().map(Duration::from_nanos);
    Text: Text(it) => Some(it);
    [f32; 2]: Vec2(it) => narrowed_parts(it);
    [f64; 2]: Vec2(it) => Some(it);
    [f32; 3]: Vec3(it) => narrowed_parts(it);
    [f64; 3]: Vec3(it) => Some(it);
    Entity: Entity(it) => Some(it);
}

/// `None` if a finite number is too large for an `f32`.
#[inline]
fn narrowed(float: f64) -> Option<f32> {
    let narrow = float as f32;
    (narrow.is_finite() || !float.is_finite()).then_some(narrow)
}

#[inline]
fn narrowed_parts<const N: usize>(parts: [f64; N]) -> Option<[f32; N]> {
    let all_fit = parts.iter().all(|&part| narrowed(part).is_some());
    all_fit.then(|| parts.map(|part| part as f32))
}

/// A typed handle on the variable with some name. It works with every behavior that has that
/// variable, so it outlives a reload, and using it compares no text.
///
/// ```
/// use tickwood::{Library, Var};
///
/// const HEALTH: Var<f32> = Var::new("health");
///
/// let text = "var health: float = 100\ntree Main { set(health = health - 1) }";
/// let mut agent = Library::<()>::new().compile(&text.parse()?)?.spawn(0);
/// agent.set(HEALTH, 20.0)?;
/// agent.tick(&mut (), Default::default());
/// assert_eq!(agent.get(HEALTH)?, 19.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Var<T> {
    name: &'static str,
    key: u64,
    ty: PhantomData<fn() -> T>,
}

impl<T> Clone for Var<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Var<T> {}

impl<T> Sealed for Var<T> {}

impl<T: Typed> Var<T> {
    /// The handle for this name.
    pub const fn new(name: &'static str) -> Self {
        Self { name, key: CellIndex::key(name), ty: PhantomData }
    }

    /// The variable's name.
    pub const fn name(self) -> &'static str {
        self.name
    }

    pub(crate) fn declaration(self, initial: T, shared: bool) -> VarDecl {
        VarDecl { value: Some(literal(initial)), shared, ..VarDecl::new(self.name, T::TYPE) }
    }

    #[inline]
    pub(crate) fn locate(self, program: &Program) -> Option<(VariableId, Place)> {
        let found = program.cell_index.get(self.key).filter(|found| found.ty == T::TYPE)?;
        Some((found.id, found.place))
    }

    #[inline]
    pub(crate) fn place(self, program: &Program) -> Result<Place, AccessError> {
        self.locate(program)
            .map(|(_, place)| place)
            .ok_or_else(|| program.misfit(self.name, T::TYPE))
    }

    #[inline]
    pub(crate) fn typed(self, value: Value) -> Result<T, AccessError> {
        T::from_value(value).ok_or_else(|| AccessError::OutOfRange(self.name.into()))
    }
}

/// Why the host could not reach an agent, variable or event.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AccessError {
    /// The agent has been despawned, or the id is from another population.
    #[error("this agent is no longer in the population")]
    StaleAgent,
    /// The behavior has no variable with this name.
    #[error("the behavior has no variable named `{0}`")]
    UnknownVariable(String),
    /// The variable has another type.
    #[error("the variable `{name}` has the type `{declared}`, not `{used}`")]
    #[non_exhaustive]
    WrongType {
        /// The name that the host asked for.
        name: String,
        /// The type that the behavior gives it.
        declared: Type,
        /// The type that the host used.
        used: Type,
    },
    /// The variable's value does not fit the handle's Rust type.
    #[error("the value of `{0}` does not fit the type that it is read as")]
    OutOfRange(String),
    /// The variable belongs to each agent, not to the group.
    #[error("`{0}` is not a `shared var`")]
    NotShared(String),
    /// The variable belongs to the group, and one agent's turn cannot write it.
    #[error("`{0}` is a `shared var`; set it before the tick")]
    Shared(String),
    /// The behavior has no event with this name.
    #[error("the behavior has no event named `{0}`")]
    UnknownEvent(String),
    /// The limit of waiting events is reached.
    #[error("256 events already wait for this agent")]
    TooManyEvents,
}

impl Program {
    #[cold]
    fn misfit(&self, name: &str, used: Type) -> AccessError {
        match self.variable_named(name) {
            Some(found) => AccessError::WrongType { name: name.into(), declared: found.ty(), used },
            None => AccessError::UnknownVariable(name.into()),
        }
    }

    pub(crate) fn variable_id(&self, name: &str) -> Result<VariableId, AccessError> {
        let found = self.variable_named(name);
        found.map(|found| found.id()).ok_or_else(|| AccessError::UnknownVariable(name.into()))
    }

    pub(crate) fn variable_cell(&self, id: VariableId) -> Result<&Cell, AccessError> {
        let unknown = || AccessError::UnknownVariable(format!("#{}", id.index()));
        Ok(self.variable(id).ok_or_else(unknown)?.cell)
    }

    /// Where `value` goes, and the value as that variable's type.
    pub(crate) fn fitted(
        &self,
        id: VariableId,
        value: Value,
    ) -> Result<(Place, Value), AccessError> {
        let cell = self.variable_cell(id)?;
        let used = value.ty();
        let value =
            value.widened(cell.initial.ty()).ok_or_else(|| self.misfit(&cell.name, used))?;
        Ok((cell.place, value))
    }

    pub(crate) fn event(&self, name: &str) -> Result<u32, AccessError> {
        self.event_index.get(name).copied().ok_or_else(|| AccessError::UnknownEvent(name.into()))
    }
}

/// The values of the `shared var`s of one group: a population, or a lone agent.
///
/// One group tells another by a copy, so that each stays a plain value that can be saved and
/// rolled back: `ants.shared_mut().copy_from(colony.shared())`.
#[derive(Clone, Debug)]
pub struct Shared {
    pub(crate) program: Arc<Program>,
    pub(crate) values: Vec<Value>,
}

impl Shared {
    pub(crate) fn new(program: &Arc<Program>) -> Self {
        Self { program: program.clone(), values: program.initial_state.shared.clone() }
    }

    /// Reads a `shared var`.
    pub fn get<T: Typed>(&self, var: Var<T>) -> Result<T, AccessError> {
        var.typed(self.values[self.index(var)?].clone())
    }

    /// Writes a `shared var`, for the whole group.
    pub fn set<T: Typed>(&mut self, var: Var<T>, value: T) -> Result<(), AccessError> {
        let index = self.index(var)?;
        self.values[index] = value.into();
        Ok(())
    }

    /// Takes the value of each shared variable that `other` has too, by name and type.
    pub fn copy_from(&mut self, other: &Self) {
        for variable in self.program.variables().take_while(|variable| !variable.is_local()) {
            if let Place::Shared(to) = variable.cell.place
                && let Some(found) = other.program.variable_named(variable.name())
                && let Place::Shared(from) = found.cell.place
                && found.ty() == variable.ty()
            {
                self.values[to as usize] = other.values[from as usize].clone();
            }
        }
    }

    /// Passes each entity that they hold through `map`.
    pub fn remap_entities(&mut self, mut map: impl FnMut(Entity) -> Entity) {
        self.values.iter_mut().for_each(|value| value.remap(&mut map));
    }

    fn index<T: Typed>(&self, var: Var<T>) -> Result<usize, AccessError> {
        match var.place(&self.program)? {
            Place::Shared(index) => Ok(index as usize),
            _ => Err(AccessError::NotShared(var.name.into())),
        }
    }
}
