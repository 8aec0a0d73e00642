//! A built-in's id leads to it, and its traits say what it really does.

use std::time::Duration;

use tickwood::catalog::{BuiltinId, NodeKind, Origin};
use tickwood::program::Role;
use tickwood::{Catalog, Library, Status};

use crate::parse;

#[test]
fn every_builtin_has_its_id_and_a_description() {
    let catalog = Catalog::new();
    let ids: Vec<_> = catalog.iter().filter_map(|signature| signature.builtin).collect();
    assert_eq!(ids, BuiltinId::ALL, "two built-ins have one name");
    for &id in BuiltinId::ALL {
        let signature = catalog.get(id.name()).unwrap();
        assert_eq!(signature.builtin, Some(id));
        assert_eq!(catalog.builtin(&id.into()), Some(id));
        assert!(!signature.doc.is_empty(), "`{id}` has no `doc` for the reference and the palette");
    }
}

#[test]
fn a_shadowed_name_has_no_id() {
    let document =
        parse("tree Main { sequence { hold; machine { state S {} } } }\ntree hold { succeed }");
    let expected = [Some(BuiltinId::Sequence), None, Some(BuiltinId::Machine)];
    let catalog = Catalog::new().with_document(&document);
    let nodes = document.trees().next().unwrap().nodes();
    assert_eq!(nodes.map(|node| catalog.builtin(node)).collect::<Vec<_>>(), expected);

    let behavior = Library::<()>::new().compile(&document).unwrap();
    for node in behavior.program().nodes() {
        let has_id = node.origin() == Origin::Builtin && node.kind() != NodeKind::State;
        assert_eq!(node.builtin().map(BuiltinId::name), has_id.then(|| node.name()));
    }
}

/// How often two ticks call the leaves below a built-in. Each leaf is named after its answer.
fn calls(id: BuiltinId, leaves: &str) -> usize {
    let mut library = Library::<usize>::new();
    for status in [Status::Success, Status::Failure, Status::Running] {
        library.action(&format!("{status:?}"), move |calls| {
            *calls += 1;
            status
        });
    }
    // The `hold` keeps a composite that has finished from starting again.
    let text = format!("tree T {{ sequence {{ force_success {{ {id} {{ {leaves} }} }}; hold }} }}");
    let mut agent = library.compile(&parse(&text)).unwrap().spawn(0);
    let mut calls = 0;
    agent.tick(&mut calls, Duration::ZERO);
    agent.tick(&mut calls, Duration::ZERO);
    calls
}

#[test]
fn a_composite_does_what_its_traits_say() {
    let catalog = Catalog::new();
    let composites = catalog.iter().filter(|signature| signature.kind == NodeKind::Composite);
    for id in composites.filter_map(|signature| signature.builtin) {
        assert_eq!(id.is_parallel(), calls(id, "Running; Running") == 4, "`{id}`: `parallel`");
        if id.is_parallel() {
            continue;
        }
        let goes_on = |status: &Status| calls(id, &format!("{status:?}; {status:?}")) == 2;
        let goes_on_after = [Status::Success, Status::Failure].into_iter().find(goes_on);
        assert_eq!(id.goes_on_after(), goes_on_after, "`{id}`: `goes_on_after`");
        let first = goes_on_after.unwrap();
        let starts_over = calls(id, &format!("{first:?}; Running")) == 4;
        assert_eq!(id.is_reactive(), starts_over, "`{id}`: `reactive`");
    }
}

#[test]
fn children_have_the_roles_that_their_parent_gives() {
    assert_eq!(BuiltinId::Ensure.child_role(1), Role::Cleanup);
    let text = "tree T { sensor(1s) { succeed; ensure { repeat { hold }; fail } } }";
    let behavior = Library::<()>::new().compile(&parse(text)).unwrap();
    for node in behavior.program().nodes() {
        for (index, child) in node.children().enumerate() {
            assert_eq!(node.builtin().unwrap().child_role(index), child.role());
        }
    }
}
