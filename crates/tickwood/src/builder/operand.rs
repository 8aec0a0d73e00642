//! What the builder takes where the language takes an expression.

use alloc::string::String;
use alloc::vec::Vec;

use super::Builder;
use crate::document::Expr;
use crate::library::ListItem;
use crate::sealed::Sealed;
use crate::{Context, List, Typed, Var};

/// Gives a `T` when a node asks: a fixed `T`, a [`Var<T>`], or an expression as `.tw` text, such as
/// `"reload_time * 2"`.
pub trait Operand<T>: Sealed {
    #[doc(hidden)]
    fn written(self) -> Written;
}

// `pub` only because the sealed trait names it.
pub enum Written {
    Expr(Expr),
    Text(String),
}

impl<T: Typed> Operand<T> for T {
    fn written(self) -> Written {
        Written::Expr(crate::typed::literal(self))
    }
}

impl<T: Typed> Operand<T> for Var<T> {
    fn written(self) -> Written {
        Written::Expr(Expr::name(self.name()))
    }
}

/// Gives a list of `T`s: a `Vec` or a [`List`], a [`Var`] of either, or an expression as `.tw` text.
pub trait ListOperand<T>: Sealed {
    #[doc(hidden)]
    fn written(self) -> Written;
}

macro_rules! list_operand {
    ($($operand:ty => $list:ty),*) => {$(
        impl<T: ListItem> ListOperand<T> for $operand {
            fn written(self) -> Written {
                Operand::<$list>::written(self)
            }
        }
    )*};
}

list_operand!(Vec<T> => Vec<T>, List<T> => List<T>, Var<Vec<T>> => Vec<T>, Var<List<T>> => List<T>, &str => T);

impl Sealed for &str {}

impl<T> Operand<T> for &str {
    fn written(self) -> Written {
        Written::Text(self.into())
    }
}

impl<C: Context + ?Sized> Builder<C> {
    /// After a syntax error this gives a stand-in, and `build` fails.
    #[track_caller]
    pub(super) fn expr<T>(&mut self, operand: impl Operand<T>) -> Expr {
        self.written(operand.written())
    }

    #[track_caller]
    pub(super) fn written(&mut self, written: Written) -> Expr {
        match written {
            Written::Expr(expr) => expr,
            Written::Text(text) => self.parsed(&text, text.parse()).unwrap_or(Expr::literal(false)),
        }
    }
}
