//! Orders and numbers that stored files rely on.

use tickwood::program::Program;
use tickwood::{Halt, Type};

use crate::assert_matches_file;
use crate::harbor::compile;

#[test]
fn types_keep_their_places_in_the_list_of_all() {
    let names: Vec<_> = Type::ALL.iter().map(|ty| ty.name()).collect();
    assert_eq!(names[..8], ["bool", "int", "float", "duration", "text", "vec2", "vec3", "entity"]);
}

/// A compact format such as a recording's names a variant by its number.
#[cfg(feature = "serde")]
#[test]
fn kinds_of_value_keep_their_order() {
    use serde::Deserialize;
    use serde::de::value::{MapAccessDeserializer, MapDeserializer};
    use serde_json::json;
    use tickwood::{Entity, Value};

    let stored = [
        (json!(true), Value::Bool(true)),
        (json!(1), Value::Int(1)),
        (json!(2.0), Value::Float(2.0)),
        (json!(3), Value::Duration(3)),
        (json!("four"), Value::Text("four".into())),
        (json!([5.0, 5.0]), Value::Vec2([5.0; 2])),
        (json!([6.0, 6.0, 6.0]), Value::Vec3([6.0; 3])),
        (json!(7), Value::Entity(Entity(7))),
    ];
    for (number, (content, value)) in (0_u32..).zip(stored) {
        let variant = MapDeserializer::new([(number, content)].into_iter());
        assert_eq!(Value::deserialize(MapAccessDeserializer::new(variant)).unwrap(), value);
    }
}

#[test]
fn reasons_for_a_halt_keep_their_order() {
    let reasons = [
        Halt::Preempted,
        Halt::GuardFailed,
        Halt::Timeout,
        Halt::ParentFinished,
        Halt::StateLeft,
        Halt::RunOnce,
        Halt::Fault,
        Halt::Reload,
        Halt::Host,
    ];
    assert_eq!(reasons.map(|why| why as u8), [0, 1, 2, 3, 4, 5, 6, 7, 8]);
}

fn numbering(program: &Program) -> Vec<String> {
    let nodes = program.nodes().map(|node| {
        let (tree, index_in_tree) = node.written_at();
        format!("node {}: {} ({tree} {index_in_tree})", node.id().index(), node.name())
    });
    let variables = program
        .variables()
        .map(|variable| format!("variable {}: {}", variable.id().index(), variable.name()));
    nodes.chain(variables).collect()
}

#[test]
fn nodes_and_variables_keep_their_numbers() {
    assert_matches_file(&numbering(compile("hosted.tw").program()), "numbering.txt");
}
