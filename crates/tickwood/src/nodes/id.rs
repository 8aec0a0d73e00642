//! The public id of a built-in, and the traits that tools read through it.

use core::fmt;

use super::{ALL, BuiltinId};
use crate::Status;
use crate::document::Node;
use crate::ir::{Builtin, Role};

/// Defines [`BuiltinId`] and [`ALL`] from one list, so that an id is an index into `ALL`.
macro_rules! list_builtins {
    ($($(#[$doc:meta])* $id:ident = $builtin:path,)*) => {
        /// Which built-in a node is. It displays as the built-in's name.
        ///
        /// A name does not tell, because a host's or a file's name shadows a built-in. Ask
        /// [`Catalog::builtin`](crate::Catalog::builtin) for a document's node, and
        /// [`NodeInfo::builtin`](crate::program::NodeInfo::builtin) for a compiled one. Where a
        /// trait answers the question, prefer it to a list of ids: it covers later built-ins too.
        ///
        /// ```
        /// use tickwood::catalog::BuiltinId;
        /// use tickwood::{Catalog, Document, Status};
        ///
        /// let document: Document = "action hold\ntree T { reactive_selector { hold } }".parse()?;
        /// let catalog = Catalog::new().with_document(&document);
        /// let root = document.trees().next().unwrap().root.as_ref().unwrap();
        ///
        /// let id = catalog.builtin(root).unwrap();
        /// assert_eq!(id, BuiltinId::ReactiveSelector);
        /// assert_eq!(id.goes_on_after(), Some(Status::Failure));
        /// assert_eq!(catalog.builtin(&root.children[0]), None);
        /// # Ok::<(), tickwood::LoadError>(())
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum BuiltinId {
            $($(#[$doc])* $id,)*
        }

        impl BuiltinId {
            /// Every built-in, in the order of a [`Catalog`](crate::Catalog).
            pub const ALL: &[Self] = &[$(Self::$id),*];
        }

        pub(crate) const ALL: &[&$crate::ir::Builtin] = &[$(&$builtin),*];
    };
}
pub(super) use list_builtins;

impl BuiltinId {
    pub(crate) const fn definition(self) -> &'static Builtin {
        ALL[self as usize]
    }

    /// The built-in that has this name where nothing shadows it.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|id| id.name() == name)
    }

    /// How it is written in a document.
    pub const fn name(self) -> &'static str {
        self.definition().name
    }

    /// The answer after which it goes on to its next child: Success for every kind of sequence,
    /// Failure for every kind of selector, and `None` for any other node.
    pub const fn goes_on_after(self) -> Option<Status> {
        self.definition().goes_on_after
    }

    /// Whether it begins every tick at its first child.
    pub const fn is_reactive(self) -> bool {
        self.definition().reactive
    }

    /// Whether it orders its children by their `weight`s, and not as they are written.
    pub const fn is_weighted(self) -> bool {
        self.definition().weighs
    }

    /// Whether all its children run at the same time.
    pub const fn is_parallel(self) -> bool {
        self.definition().parallel
    }

    /// Whether it starts its child again after that has finished.
    pub const fn repeats(self) -> bool {
        self.definition().repeats
    }

    /// Whether it takes its time when it is asked to stop.
    pub fn is_slow(self) -> bool {
        self.definition().stops.is_slow()
    }

    /// What its child at this position is to it.
    pub fn child_role(self, index: usize) -> Role {
        self.definition().roles.get(index).copied().unwrap_or(Role::Child)
    }
}

impl Builtin {
    /// `None` for a machine's state and a slot's call, which have no name of their own.
    pub fn id(&self) -> Option<BuiltinId> {
        BuiltinId::named(self.name)
    }
}

impl fmt::Display for BuiltinId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A node without arguments or children, or a machine without states.
impl From<BuiltinId> for Node {
    fn from(id: BuiltinId) -> Self {
        match id {
            BuiltinId::Machine => Self::from_machine(Default::default()),
            _ => Self::new(id.name()),
        }
    }
}
