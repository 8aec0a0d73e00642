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
