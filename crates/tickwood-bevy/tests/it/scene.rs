//! Scenes as RON text. These are the calls to reflection that Bevy's `DynamicWorld` makes, without
//! its crate, which brings cameras, meshes and images with it.

use std::collections::BTreeMap;

use bevy_asset::{
    AssetServer, EphemeralHandleBehavior, HandleDeserializeProcessor, HandleSerializeProcessor,
};
use bevy_ecs::entity::{EntityHashMap, SceneEntityMapper};
use bevy_ecs::prelude::*;
use bevy_ecs::relationship::RelationshipHookMode;
use bevy_reflect::serde::{ReflectDeserializer, ReflectSerializer};
use ron::value::RawValue;
use serde::de::DeserializeSeed;

/// Each entity's bits, and its components.
type Scene = BTreeMap<u64, Vec<Box<RawValue>>>;

/// The reflected components of these entities.
pub fn write(world: &World, entities: &[Entity]) -> String {
    let types = world.resource::<AppTypeRegistry>().read();
    let handles =
        HandleSerializeProcessor { ephemeral_handle_behavior: EphemeralHandleBehavior::Silent };
    let mut scene = Scene::new();
    for &entity in entities {
        let components = scene.entry(entity.to_bits()).or_default();
        for info in world.inspect_entity(entity).unwrap() {
            let reflect = types.get_type_data::<ReflectComponent>(info.type_id().unwrap());
            let Some(reflect) = reflect else { continue };
            let copy = reflect.reflect(world.entity(entity)).unwrap().reflect_clone().unwrap();
            let serializer =
                ReflectSerializer::with_processor(copy.as_partial_reflect(), &types, &handles);
            components.push(RawValue::from_rust(&serializer).unwrap());
        }
    }
    ron::ser::to_string_pretty(&scene, Default::default()).unwrap()
}

/// Spawns a scene's entities, and tells what each has become.
pub fn spawn(world: &mut World, text: &str) -> EntityHashMap<Entity> {
    let scene: Scene = ron::from_str(text).unwrap();
    let types = world.resource::<AppTypeRegistry>().clone();
    let types = types.read();
    let mut server = world.resource::<AssetServer>().clone();
    let mut map = EntityHashMap::new();
    for &bits in scene.keys() {
        map.insert(Entity::from_bits(bits), world.spawn_empty().id());
    }
    for (&bits, components) in &scene {
        let entity = map[&Entity::from_bits(bits)];
        for text in components {
            let mut handles = HandleDeserializeProcessor { load_from_path: &mut server };
            let mut ron = ron::Deserializer::from_str(text.get_ron()).unwrap();
            let deserializer = ReflectDeserializer::with_processor(&types, &mut handles);
            let component = deserializer.deserialize(&mut ron).unwrap();
            let ty = component.get_represented_type_info().unwrap().type_id();
            let reflect = types.get_type_data::<ReflectComponent>(ty).unwrap();
            SceneEntityMapper::world_scope(&mut map, world, |world, mapper| {
                reflect.apply_or_insert_mapped(
                    &mut world.entity_mut(entity),
                    &*component,
                    &types,
                    mapper,
                    RelationshipHookMode::Skip,
                );
            });
        }
    }
    map
}
