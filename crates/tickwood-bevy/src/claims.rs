//! Which run of an action owns which component.

use std::any::TypeId;

use bevy_ecs::component::ComponentId;
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_reflect::TypeRegistry;
use serde::{Deserialize, Serialize};
use tickwood::Status;

use crate::lookup::ComponentLookup;

/// Tells one run of an action from another. It is the action's memory, and so part of snapshots.
pub(crate) type Ticket = u64;

/// The ticket of an action whose component is yet to be inserted.
pub(crate) const NO_TICKET: Ticket = 0;

/// An action's hold on a component. A `reactive_selector` starts the new action before it halts
/// the old, and the old must not take the new one's component with it.
struct Claim {
    ty: TypeId,
    /// Known once Bevy has met the type.
    component: Option<ComponentId>,
    /// [`NO_TICKET`] once the action has ended. The claim stays, because a leaf's command may clone
    /// the entity before a later command removes the component.
    ticket: Ticket,
    /// The tick that asked for the insertion, which is not done until that tick ends.
    inserted_in: Option<u64>,
    failed: bool,
}

/// A component action, as a scene holds it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SavedAction {
    ticket: Ticket,
    /// Its component's type path, if that is reflected and so may be in the scene too.
    component: Option<String>,
    /// A system may have ended the action since the behavior's last tick.
    status: Status,
}

#[derive(Default)]
pub(crate) struct Claims {
    held: EntityHashMap<Vec<Claim>>,
    /// The actions of entities that came from a scene, until they are reacquired.
    loaded: EntityHashMap<Vec<SavedAction>>,
    /// What a clone that is being made must not keep.
    cloned: EntityHashMap<Vec<TypeId>>,
    last_ticket: Ticket,
    tick: u64,
}

impl Claims {
    pub fn begin_tick(&mut self) {
        self.tick += 1;
    }

    /// For an action that is about to insert a `T`.
    pub fn take<T: Component>(&mut self, entity: Entity) -> Ticket {
        let tick = self.tick;
        let claim = self.add::<T>(entity);
        claim.inserted_in = Some(tick);
        claim.ticket
    }

    fn add<T: Component>(&mut self, entity: Entity) -> &mut Claim {
        self.last_ticket += 1;
        let ty = TypeId::of::<T>();
        let ticket = self.last_ticket;
        let claims = self.held.entry(entity).or_default();
        claims.retain(|claim| claim.ty != ty);
        claims.push_mut(Claim { ty, component: None, ticket, inserted_in: None, failed: false })
    }

    fn find(&mut self, entity: Entity, ticket: Ticket) -> Option<&mut Claim> {
        let claims = self.held.get_mut(&entity).filter(|_| ticket != NO_TICKET)?;
        claims.iter_mut().find(|claim| claim.ticket == ticket)
    }

    /// How an action stands. It has failed if another has taken its component.
    pub fn poll(&mut self, entity: Entity, ticket: Ticket, components: ComponentLookup) -> Status {
        let tick = self.tick;
        let Some(claim) = self.find(entity, ticket) else { return Status::Failure };
        claim.component = claim.component.or_else(|| components.id(claim.ty));
        let is_pending = claim.inserted_in == Some(tick);
        let is_there = is_pending || claim.component.is_some_and(|id| components.has(entity, id));
        let status = claim.status(is_there);
        if status != Status::Running {
            claim.ticket = NO_TICKET;
        }
        status
    }

    /// Ends an action's claim, and answers whether it still had one.
    pub fn release(&mut self, entity: Entity, ticket: Ticket) -> bool {
        let Some(claim) = self.find(entity, ticket) else { return false };
        claim.ticket = NO_TICKET;
        true
    }

    pub fn fail<T: Component>(&mut self, entity: Entity) {
        let mut claims = self.held.get_mut(&entity).into_iter().flatten();
        if let Some(claim) = claims.find(|claim| claim.ty == TypeId::of::<T>()) {
            claim.failed = true;
        }
    }

    /// Forgets an entity that has lost its brain, and removes any components that no halt has.
    pub fn revoke(&mut self, entity: Entity, commands: &mut Commands) {
        for claim in self.held.remove(&entity).into_iter().flatten() {
            if claim.ticket != NO_TICKET {
                remove_component(entity, claim.ty, commands);
            }
        }
        self.remove_unadopted(entity, commands);
    }

    /// Notes that `clone` is about to get a copy of the components of `source`.
    pub fn begin_clone(&mut self, source: Entity, clone: Entity) {
        if let Some(claims) = self.held.get(&source) {
            self.cloned.insert(clone, claims.iter().map(|claim| claim.ty).collect());
        }
        if let Some(actions) = self.loaded.get(&source).cloned() {
            self.loaded.insert(clone, actions);
        }
    }

    /// Takes from a new clone the components that belong to its source's actions.
    pub fn finish_clone(&mut self, clone: Entity, commands: &mut Commands) {
        for ty in self.cloned.remove(&clone).into_iter().flatten() {
            remove_component(clone, ty, commands);
        }
        self.remove_unadopted(clone, commands);
    }

    pub fn save(&self, entity: EntityRef, types: &TypeRegistry) -> Vec<SavedAction> {
        let mut actions = self.loaded.get(&entity.id()).cloned().unwrap_or_default();
        let claims = self.held.get(&entity.id()).into_iter().flatten();
        for claim in claims.filter(|claim| claim.ticket != NO_TICKET) {
            actions.push(SavedAction {
                ticket: claim.ticket,
                component: types.get_type_info(claim.ty).map(|info| info.type_path().into()),
                status: claim.status(entity.contains_type_id(claim.ty)),
            });
        }
        actions
    }

    pub fn load(&mut self, entity: Entity, actions: Vec<SavedAction>) {
        if !actions.is_empty() {
            self.loaded.insert(entity, actions);
        }
    }

    /// A restored action's new ticket. It has none unless it came from a scene, and either the
    /// scene holds its component or it had been ended.
    pub fn adopt<T: Component>(
        &mut self,
        entity: Entity,
        saved_ticket: Ticket,
        components: ComponentLookup,
    ) -> Ticket {
        let Some(actions) = self.loaded.get_mut(&entity) else { return NO_TICKET };
        let found = actions.extract_if(.., |action| action.ticket == saved_ticket).next();
        let Some(action) = found else { return NO_TICKET };
        let component = components.id(TypeId::of::<T>());
        let is_there = component.is_some_and(|id| components.has(entity, id));
        if action.status == Status::Running && !is_there {
            return NO_TICKET;
        }
        let claim = self.add::<T>(entity);
        claim.failed = action.status == Status::Failure;
        claim.ticket
    }

    /// Removes the components that a scene held for actions which do not go on.
    pub fn remove_unadopted(&mut self, entity: Entity, commands: &mut Commands) {
        let actions = self.loaded.remove(&entity).into_iter().flatten();
        for path in actions.filter_map(|action| action.component) {
            commands.entity(entity).queue_silenced(move |mut entity: EntityWorldMut| {
                let types = entity.resource::<AppTypeRegistry>().clone();
                let ty = types.read().get_with_type_path(&path).map(|found| found.type_id());
                if let Some(ty) = ty {
                    remove_by_type(&mut entity, ty);
                }
            });
        }
    }
}

impl Claim {
    fn status(&self, component_is_there: bool) -> Status {
        if self.failed {
            Status::Failure
        } else if component_is_there {
            Status::Running
        } else {
            Status::Success
        }
    }
}

fn remove_component(entity: Entity, ty: TypeId, commands: &mut Commands) {
    let remove = move |mut entity: EntityWorldMut| remove_by_type(&mut entity, ty);
    commands.entity(entity).queue_silenced(remove);
}

fn remove_by_type(entity: &mut EntityWorldMut, ty: TypeId) {
    if let Some(id) = entity.world().components().get_valid_id(ty) {
        entity.remove_by_id(id);
    }
}
