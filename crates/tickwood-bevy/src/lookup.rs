//! Which components an entity has, read from its archetype. Queries would pass over disabled
//! entities, and would conflict with the leaves' own.

use std::any::TypeId;

use bevy_ecs::archetype::Archetypes;
use bevy_ecs::component::{ComponentId, Components};
use bevy_ecs::entity::Entities;
use bevy_ecs::entity_disabling::DefaultQueryFilters;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

#[derive(SystemParam, Clone, Copy)]
pub(crate) struct ComponentLookup<'w> {
    entities: &'w Entities,
    archetypes: &'w Archetypes,
    components: &'w Components,
}

impl ComponentLookup<'_> {
    /// `None` until Bevy has met the type.
    pub fn id(self, ty: TypeId) -> Option<ComponentId> {
        self.components.get_id(ty)
    }

    pub fn has(self, entity: Entity, component: ComponentId) -> bool {
        let place = self.entities.get_spawned(entity);
        place.is_ok_and(|place| self.archetypes[place.archetype_id].contains(component))
    }

    fn is_in_use(self, component: ComponentId) -> bool {
        let archetypes = self.archetypes.component_index().get(&component);
        archetypes.is_some_and(|found| found.keys().any(|&id| !self.archetypes[id].is_empty()))
    }
}

/// The entities that have `Disabled`, or a disabling component of the game's own.
pub(crate) struct DisabledEntities<'w> {
    components: ComponentLookup<'w>,
    /// Only those that some entity has, so that most games look up no entity at all.
    disabling: Vec<ComponentId>,
}

impl<'w> DisabledEntities<'w> {
    pub fn new(components: ComponentLookup<'w>, filters: Option<&DefaultQueryFilters>) -> Self {
        let all = filters.into_iter().flat_map(DefaultQueryFilters::disabling_ids);
        let disabling = all.filter(|&id| components.is_in_use(id)).collect();
        Self { components, disabling }
    }

    #[inline]
    pub fn contains(&self, entity: Entity) -> bool {
        !self.disabling.is_empty()
            && self.disabling.iter().any(|&id| self.components.has(entity, id))
    }
}
