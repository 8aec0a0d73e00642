//! The declarations of constants, enums and slots.

use alloc::string::String;
use alloc::vec::Vec;

use super::{Comments, Expr, Param};
use crate::{FullType, Span};

/// Declares a constant.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ConstDecl {
    /// The name that it declares, without backticks.
    pub name: String,
    /// The type after the colon.
    pub ty: FullType,
    /// What it is made of: literals, other constants, operators and functions.
    pub value: Expr,
    /// Whether it replaces the constant of this name in the files that its own uses.
    pub overrides: bool,
    /// The comments around it, which the formatter keeps.
    pub comments: Comments,
    /// Where the name stands.
    pub span: Span,
    /// Where the type's name stands.
    pub type_span: Span,
}

impl ConstDecl {
    /// `const name: ty = value`
    pub fn new(name: impl Into<String>, ty: impl Into<FullType>, value: Expr) -> Self {
        Self {
            name: name.into(),
            ty: ty.into(),
            value,
            overrides: false,
            comments: Comments::default(),
            span: Span::default(),
            type_span: Span::default(),
        }
    }
}

/// Declares an enum.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct EnumDecl {
    /// The name that it declares, without backticks.
    pub name: String,
    /// Its values. A variable starts at the first.
    pub members: Vec<MemberDecl>,
    /// The comments around it, which the formatter keeps.
    pub comments: Comments,
    /// Where the name stands.
    pub span: Span,
}

impl EnumDecl {
    /// `enum name { members }`
    pub fn new(
        name: impl Into<String>,
        members: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        Self {
            name: name.into(),
            members: members.into_iter().map(MemberDecl::new).collect(),
            comments: Comments::default(),
            span: Span::default(),
        }
    }
}

/// One member of an [`EnumDecl`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MemberDecl {
    /// The name that it declares, without that of its enum.
    pub name: String,
    /// The comments around it, which the formatter keeps.
    pub comments: Comments,
    /// Where the name stands.
    pub span: Span,
}

impl MemberDecl {
    /// A member without comments.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), comments: Comments::default(), span: Span::default() }
    }
}

/// Declares a slot: a kind of tree that is chosen for each agent while the game runs.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SlotDecl {
    /// The name that it declares, without backticks.
    pub name: String,
    /// The parameters of every tree that fills it.
    pub params: Vec<Param>,
    /// The comments around it, which the formatter keeps.
    pub comments: Comments,
    /// Where the name stands.
    pub span: Span,
}

impl SlotDecl {
    /// A slot without parameters.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            params: Vec::new(),
            comments: Comments::default(),
            span: Span::default(),
        }
    }
}
