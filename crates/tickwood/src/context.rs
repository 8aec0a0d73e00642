//! What a behavior's nodes work on.

/// Names the type that an agent is ticked with. Any type that holds no borrow is one already.
/// For a type that borrows, see [`context!`](crate::context).
pub trait Context: 'static {
    /// The type that nodes get, for one tick.
    type Of<'a>;
}

impl<T: 'static> Context for T {
    type Of<'a> = T;
}

/// Names a context that borrows from the game for the length of one tick.
///
/// If you write `Library<Scene<'a>>` instead, the borrow must last as long as the behavior, and
/// the compiler says that something "does not live long enough".
///
/// ```
/// use std::time::Duration;
/// use tickwood::{Library, context};
///
/// struct Scene<'a> { health: &'a mut u32, noise: &'a f32 }
/// context!(Game = for<'a> Scene<'a>);
///
/// let mut library = Library::<Game>::new();
/// library.condition("Quiet", |scene| *scene.noise < 1.0).action("Rest", |scene| *scene.health += 1);
/// let mut agent = library.compile(&"tree Main { guard(Quiet) { Rest } }".parse()?)?.spawn(0);
///
/// let (mut health, noise) = (9, 0.5);
/// agent.tick(&mut Scene { health: &mut health, noise: &noise }, Duration::ZERO);
/// assert_eq!(health, 10);
/// # Ok::<(), tickwood::LoadError>(())
/// ```
#[macro_export]
macro_rules! context {
    ($(#[$attribute:meta])* $visibility:vis $name:ident = for<$lifetime:lifetime> $context:ty) => {
        $(#[$attribute])*
        // Unsized, so that it is not also its own context.
        $visibility struct $name(#[allow(dead_code)] [()]);

        impl $crate::Context for $name {
            type Of<$lifetime> = $context;
        }
    };
}
