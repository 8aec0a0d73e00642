//! [`leaves!`](crate::leaves), which writes each leaf once for the library and once with its type.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::{Shipped, key};
use crate::library::InlinedSet;
use crate::{Context, Library};

/// Declares a game's leaves once, for both the interpreter and generated code.
///
/// It defines a type whose `library()` gives a [`Library`]. Each statement is a call of one of
/// that library's methods. Generated code inlines the leaf that a statement begins with, if that is
/// a condition, an action or a `query`. Such a leaf must be a constant: a function, a closure that
/// captures nothing, or an [`Action`](crate::Action) that a `const` could hold and that has no
/// `Mutex` or the like. Its code is compiled twice, so declare a `static` outside it.
///
/// The statement `generated("leaves.tw");` adds the code that `tickwood::generate` made in the
/// build script, for the manifest with that file name. Whenever the library then compiles one of
/// those behaviors, [it runs that code](crate::Behavior::is_generated).
///
/// ```
/// use tickwood::{Status, param};
///
/// pub struct Mob { distance: f32 }
///
/// tickwood::leaves! {
///     /// What every mob can do.
///     pub struct MobLeaves for Mob;
///
///     condition_with("Near", param::<f32>("range"), |mob, range| mob.distance <= range);
///     action("Step", |mob| mob.distance -= 1.0).doc("Takes one step toward the target.");
///     event("stomped");
/// }
///
/// let behavior = MobLeaves::library().compile(&"tree Main { selector { Near(2); Step } }".parse()?)?;
/// let status = behavior.spawn(0).tick(&mut Mob { distance: 5.0 }, Default::default());
/// assert_eq!(status, Status::Success);
/// # Ok::<(), tickwood::LoadError>(())
/// ```
///
/// A leaf with state of its own is refused, since generated code would not share it:
///
/// ```compile_fail,E0492
/// use std::sync::atomic::AtomicU32;
/// use tickwood::{Action, Call, Status};
///
/// struct Counter(AtomicU32);
/// # impl Action<()> for Counter {
/// #     type Args = ();
/// #     type Memory = ();
/// #     fn resume(&self, _: &mut (), _: (), _: &mut (), _: &mut Call) -> Status { Status::Success }
/// # }
///
/// tickwood::leaves! {
///     struct Leaves for ();
///
///     stateful("Count", (), Counter(AtomicU32::new(0)));
/// }
/// ```
///
/// So is one that is declared twice:
///
/// ```compile_fail,E0080
/// tickwood::leaves! {
///     struct Leaves for ();
///
///     condition("Near", |_| true);
///     action("Near", |_| ());
/// }
/// ```
#[macro_export]
macro_rules! leaves {
    (
        $(#[$attribute:meta])* $visibility:vis struct $name:ident for $context:ty;
        $($method:ident $(::<$ty:ty>)? ($($args:tt)*) $(. $then:ident $(::<$then_ty:ty>)? ($($more:tt)*))*;)*
    ) => {
        $(#[$attribute])*
        $visibility struct $name;

        impl $name {
            /// A library with these leaves, and with the code that was generated for them.
            $visibility fn library() -> $crate::Library<$context> {
                #[allow(unused_mut)]
                let mut collector = $crate::generated::Collector::<$context>::default();
                $(
                    $crate::__register!(collector, $name, $context, $method $(::<$ty>)? ($($args)*))
                        $(.$then $(::<$then_ty>)? ($($more)*))*;
                )*
                collector.finish()
            }
        }

        const _: () = {
            #[allow(dead_code)]
            const KEYS: &[::core::option::Option<u64>] = &[$($crate::__once!(key $method($($args)*))),*];
            $($crate::__once!(KEYS $method($($args)*));)*
        };

        $($crate::__inline!($name, $context, $method($($args)*));)*
    };
}

/// Names a leaf that is declared twice. The compiler would only speak of conflicting impls.
#[doc(hidden)]
#[macro_export]
macro_rules! __once {
    (key $method:ident($leaf:literal, $($rest:tt)*)) => {
        $crate::generated::inlined_key(stringify!($method), $leaf)
    };
    (key $($other:tt)*) => {
        ::core::option::Option::None
    };
    ($keys:ident $method:ident($leaf:literal, $($rest:tt)*)) => {
        const _: () = assert!(
    !$crate::generated::is_twice($keys, $crate::__once!(key $method($leaf,))),
            "{}",
            concat!("the leaf `", $leaf, "` is declared twice in `leaves!`"),
        );
    };
    ($($other:tt)*) => {};
}

#[doc(hidden)]
#[macro_export]
macro_rules! __register {
    ($collector:ident, $name:ident, $context:ty, generated($manifest:literal $(,)?)) => {{
        // A module, so that none of the game's names is in scope.
        #[allow(warnings, unused, rust_2018_idioms, trivial_numeric_casts, unused_results)]
        #[allow(clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)]
        mod __tickwood {
            use $crate::generated as tw;

            // `super` cannot name a type that is declared in a function.
            pub(super) trait Game {
                type Leaves;
                type Context: ?Sized;
            }
            pub(super) struct This;
            type TickwoodLeaves = <This as Game>::Leaves;
            type TickwoodContext = <This as Game>::Context;

            pub(super) fn add_to(collector: &mut tw::Collector<TickwoodContext>) {
                collector.add_code(include!(concat!(env!("OUT_DIR"), "/tickwood/", $manifest, ".rs")));
            }
        }
        impl __tickwood::Game for __tickwood::This {
            type Leaves = $name;
            type Context = $context;
        }
        __tickwood::add_to(&mut $collector);
        $collector.added("generated")
    }};
    ($collector:ident, $name:ident, $context:ty, $method:ident $($call:tt)*) => {{
        $collector.library.$method $($call)*;
        $collector.added(stringify!($method))
    }};
}

#[doc(hidden)]
#[macro_export]
macro_rules! __inline {
    ($name:ident, $context:ty, condition($leaf:expr, $code:expr $(,)?)) => {
        $crate::__inline!(@ $name, $context, $leaf, condition::<$context, _>($code));
    };
    ($name:ident, $context:ty, action($leaf:expr, $code:expr $(,)?)) => {
        $crate::__inline!(@ $name, $context, $leaf, action::<$context, _, _>($code));
    };
    ($name:ident, $context:ty, condition_noting($leaf:expr, $params:expr, $code:expr $(,)?)) => {
        $crate::__inline!(@ $name, $context, $leaf, condition_noting::<$context, _, _>(|| $params, $code));
    };
    ($name:ident, $context:ty, condition_with $args:tt) => {
        $crate::__inline!(@with $name, $context, condition_with $args);
    };
    ($name:ident, $context:ty, query $args:tt) => {
        $crate::__inline!(@with $name, $context, query $args);
    };
    ($name:ident, $context:ty, action_with $args:tt) => {
        $crate::__inline!(@with $name, $context, action_with $args);
    };
    ($name:ident, $context:ty, stateful $args:tt) => {
        $crate::__inline!(@with $name, $context, stateful $args);
    };
    ($name:ident, $context:ty, $other:ident $args:tt) => {};
    (@with $name:ident, $context:ty, $method:ident($leaf:expr, $params:expr, $code:expr $(,)?)) => {
        $crate::__inline!(@ $name, $context, $leaf, $method::<$context, _, _, _>(|| $params, $code));
    };
    (@ $name:ident, $context:ty, $leaf:expr, $($make:tt)*) => {
        impl $crate::generated::Has<{ $crate::generated::key($leaf) }> for $name {
            type Context = $context;

            #[inline(always)]
            fn leaf() -> &'static (impl $crate::generated::InlineLeaf<$context> + 'static) {
                // The library has a copy of its own, so a leaf must not hold anything that can change.
                const { &$crate::generated::$($make)* }
            }
        }
    };
}

/// The methods whose leaves [`__inline!`] gives a type.
const INLINING: [&str; 7] = [
    "condition",
    "condition_with",
    "condition_noting",
    "query",
    "action",
    "action_with",
    "stateful",
];

/// The key of `leaf`, if `method` gives it a type.
pub const fn inlined_key(method: &str, leaf: &str) -> Option<u64> {
    let method = key(method);
    let mut rest = INLINING.as_slice();
    while let [first, others @ ..] = rest {
        if key(first) == method {
            return Some(key(leaf));
        }
        rest = others;
    }
    None
}

pub const fn is_twice(mut keys: &[Option<u64>], wanted: Option<u64>) -> bool {
    let mut count = 0;
    while let [first, others @ ..] = keys {
        if let (Some(first), Some(wanted)) = (*first, wanted) {
            count += (first == wanted) as usize;
        }
        keys = others;
    }
    count > 1
}

/// Builds the library of one `leaves!`.
pub struct Collector<C: Context + ?Sized> {
    pub library: Library<C>,
    set: InlinedSet<C>,
}

impl<C: Context + ?Sized> Default for Collector<C> {
    fn default() -> Self {
        let set = InlinedSet { leaves: BTreeMap::new(), code: Vec::new() };
        Self { library: Library::new(), set }
    }
}

impl<C: Context + ?Sized> Collector<C> {
    /// To be told of each call of a method of the library.
    pub fn added(&mut self, method: &str) -> &mut Library<C> {
        if INLINING.contains(&method) {
            self.set.leaves.extend(self.library.last_added());
        }
        &mut self.library
    }

    pub fn add_code<const N: usize>(&mut self, code: [Shipped<C>; N]) {
        self.set.code.extend(code.map(|it| it.0));
    }

    pub fn finish(mut self) -> Library<C> {
        self.library.inlined.push(Arc::new(self.set));
        self.library
    }
}
