//! Actions that are components, for ordinary systems to carry out.

use std::any::TypeId;
use std::marker::PhantomData;

use bevy_ecs::archetype::Archetypes;
use bevy_ecs::component::{ComponentId, Components};
use bevy_ecs::entity::{Entities, EntityHashMap};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use tickwood::{Action, Call, Halt, Library, Params, Status};

use crate::sealed::Sealed;
use crate::{Actor, Brains, Ecs};

/// Adds actions to a [`Library`] that put a component on the entity for as long as they run.
///
/// A system does the work, and ends it with [`FinishAction`]. If the action is halted first, the
/// component is removed, which an `On<Remove, T>` observer can clean up after.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// use tickwood::{Library, param};
/// use tickwood_bevy::{ComponentActions, Ecs, FinishAction};
///
/// #[derive(Component)]
/// struct Dig { left: u32 }
///
/// let mut library = Library::<Ecs>::new();
/// library.component_with("Dig", param::<u32>("depth"), |_, left, _| Some(Dig { left }));
///
/// fn dig(mut commands: Commands, diggers: Query<(Entity, &mut Dig)>) {
///     for (entity, mut dig) in diggers {
///         dig.left = dig.left.saturating_sub(1);
///         if dig.left == 0 {
///             commands.entity(entity).succeed::<Dig>();
///         }
///     }
/// }
/// ```
pub trait ComponentActions<P: SystemParam>: Sealed {
    /// Adds an action that inserts a copy of `component`.
    fn component<T: Component + Clone>(&mut self, name: &str, component: T) -> &mut Self {
        self.component_with(name, (), move |_, (), _| Some(component.clone()))
    }

    /// Adds an action with [parameters](Params). `make` is called once, when the action starts, and
    /// fails it by answering `None`.
    ///
    /// An entity holds one `T` at a time. If another action inserts its own, this one fails.
    fn component_with<A: Params, T: Component>(
        &mut self,
        name: &str,
        params: A,
        make: impl Fn(&mut Actor<P>, A::Args, &mut Call) -> Option<T> + Send + Sync + 'static,
    ) -> &mut Self;
}

impl<P: SystemParam + 'static> Sealed for Library<Ecs<P>> {}

impl<P: SystemParam + 'static> ComponentActions<P> for Library<Ecs<P>> {
    fn component_with<A: Params, T: Component>(
        &mut self,
        name: &str,
        params: A,
        make: impl Fn(&mut Actor<P>, A::Args, &mut Call) -> Option<T> + Send + Sync + 'static,
    ) -> &mut Self {
        self.stateful(name, params, ComponentAction::<_, A, T>(make, PhantomData))
    }
}

/// Ends [the action](ComponentActions) that inserted a component. The behavior learns of it in its
/// next tick.
///
/// Order the system after [`TickwoodSystems`](crate::TickwoodSystems), or before: otherwise its
/// answer may reach an action that started in the meantime.
pub trait FinishAction: Sealed {
    /// Removes `T`, and its action succeeds. So it does if `T` is removed in any other way.
    fn succeed<T: Component>(&mut self) -> &mut Self;

    /// Removes `T`, and its action fails.
    fn fail<T: Component>(&mut self) -> &mut Self;
}

impl Sealed for EntityCommands<'_> {}

impl FinishAction for EntityCommands<'_> {
    fn succeed<T: Component>(&mut self) -> &mut Self {
        self.try_remove::<T>()
    }

    fn fail<T: Component>(&mut self) -> &mut Self {
        self.queue_silenced(|mut entity: EntityWorldMut| {
            let id = entity.id();
            if entity.contains::<T>()
                && let Some(mut brains) = entity.get_resource_mut::<Brains>()
                && let Some(claim) = brains.claims.of::<T>(id)
            {
                claim.failed = true;
            }
            entity.remove::<T>();
        })
    }
}

/// Which run of an action owns a component. A `reactive_selector` starts the new action before it
/// halts the old, and the old must not take the new one's component with it.
struct Claim {
    ty: TypeId,
    /// Known once Bevy has met the type.
    component: Option<ComponentId>,
    remove: fn(&mut EntityCommands),
    ticket: u64,
    /// The tick that asked for the insertion, which is not done until that tick ends.
    tick: u64,
    failed: bool,
}

#[derive(Default)]
pub(crate) struct Claims {
    held: EntityHashMap<Vec<Claim>>,
    tickets: u64,
    tick: u64,
}

/// The ticket of a restored action, whose component is yet to be inserted.
const NO_TICKET: u64 = 0;

impl Claims {
    pub fn begin_tick(&mut self) {
        self.tick += 1;
    }

    /// Forgets an entity that has lost its brain, and removes any components that no halt has.
    pub fn revoke(&mut self, entity: Entity, commands: &mut Commands) {
        for claim in self.held.remove(&entity).into_iter().flatten() {
            (claim.remove)(&mut commands.entity(entity));
        }
    }

    fn of<T: Component>(&mut self, entity: Entity) -> Option<&mut Claim> {
        self.held.get_mut(&entity)?.iter_mut().find(|claim| claim.ty == TypeId::of::<T>())
    }

    fn take<T: Component>(&mut self, entity: Entity) -> u64 {
        self.tickets += 1;
        let (ty, claims) = (TypeId::of::<T>(), self.held.entry(entity).or_default());
        claims.retain(|claim| claim.ty != ty);
        claims.push(Claim {
            ty,
            component: None,
            remove: |entity| _ = entity.try_remove::<T>(),
            ticket: self.tickets,
            tick: self.tick,
            failed: false,
        });
        self.tickets
    }

    fn release(&mut self, entity: Entity, ticket: u64) -> Option<Claim> {
        let claims = self.held.get_mut(&entity)?;
        Some(claims.remove(claims.iter().position(|claim| claim.ticket == ticket)?))
    }
}

/// Tells which components an entity has, without access to any of them.
#[derive(SystemParam, Clone, Copy)]
pub(crate) struct ComponentLookup<'w> {
    entities: &'w Entities,
    archetypes: &'w Archetypes,
    components: &'w Components,
}

impl ComponentLookup<'_> {
    fn holds(self, entity: Entity, claim: &mut Claim) -> bool {
        claim.component = claim.component.or_else(|| self.components.get_id(claim.ty));
        let place = self.entities.get_spawned(entity).ok().zip(claim.component);
        place.is_some_and(|(place, id)| self.archetypes[place.archetype_id].contains(id))
    }
}

struct ComponentAction<F, A, T>(F, PhantomData<fn(A) -> T>);

impl<P, F, A, T> Action<Actor<'_, P>> for ComponentAction<F, A, T>
where
    P: SystemParam,
    F: Fn(&mut Actor<P>, A::Args, &mut Call) -> Option<T> + Send + Sync + 'static,
    A: Params,
    T: Component,
{
    type Args = A::Args;
    type Memory = u64;

    fn resume(
        &self,
        actor: &mut Actor<P>,
        args: A::Args,
        ticket: &mut u64,
        call: &mut Call,
    ) -> Status {
        let (entity, tick) = (actor.entity, actor.claims.tick);
        if *ticket == NO_TICKET {
            let Some(component) = self.0(actor, args, call) else { return Status::Failure };
            *ticket = actor.claims.take::<T>(entity);
            actor.commands.entity(entity).try_insert(component);
            return Status::Running;
        }
        let claim = actor.claims.of::<T>(entity).filter(|claim| claim.ticket == *ticket);
        let Some(claim) = claim else { return Status::Failure };
        if !claim.failed && (claim.tick == tick || actor.components.holds(entity, claim)) {
            return Status::Running;
        }
        Status::success_if(actor.claims.release(entity, *ticket).is_some_and(|claim| !claim.failed))
    }

    fn halt(&self, actor: &mut Actor<P>, ticket: &mut u64, _: Halt, _: &mut Call) {
        if actor.claims.release(actor.entity, *ticket).is_some() {
            actor.commands.entity(actor.entity).try_remove::<T>();
        }
    }

    fn reacquire(&self, _: &mut Actor<P>, ticket: &mut u64, _: &mut Call) {
        *ticket = NO_TICKET;
    }
}
