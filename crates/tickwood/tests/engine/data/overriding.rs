//! Overrides and mods, across files.

use tickwood::{Document, Source, Value, Var};

use super::Job;
use crate::support::library::library;
use crate::support::{Rig, scripted};

const GRUNT: &str = "const reach: int = 1; const far: int = reach * 10
    slot Job; var job: Job
    tree Grunt { sequence { Attack; job } }
    tree Attack { Move(far) }";
const ARCHER: &str = "use \"grunt.tw\"; override const reach: int = 5";
const SNEAK: &str = "use \"grunt.tw\"; override tree Attack { Move(far, sneak = true) }";

fn load(name: &str, text: &str) -> Document {
    let open = |path: &str| match path {
        "grunt.tw" => Ok(GRUNT),
        "archer.tw" => Ok(ARCHER),
        "sneak.tw" => Ok(SNEAK),
        "giant.tw" => Ok("use \"grunt.tw\"; override const reach: int = 3"),
        _ => Err("no such file"),
    };
    Document::load_with(&Source::new(name, text), open).unwrap()
}

fn rig(document: &Document, script: &str) -> Rig {
    Rig { agent: library().compile(document).unwrap().spawn(0), host: scripted(script) }
}

#[test]
fn a_variant_runs_the_entry_of_what_it_overrides() {
    let both =
        "use \"archer.tw\"; use \"giant.tw\"; use \"sneak.tw\"; override const reach: int = 7";
    for (text, call) in [(ARCHER, "(50)(false)"), (SNEAK, "(10)(true)"), (both, "(70)(true)")] {
        let variant = load("variant.tw", text);
        assert_eq!(variant.entry().unwrap().name, "Grunt");
        for document in [variant.flattened().to_string().parse().unwrap(), variant] {
            rig(&document, "").expect(&[&format!("failure: start Move{call}")]);
        }
    }
}

#[test]
fn two_overrides_that_nothing_settles_do_not_load() {
    let document = load("both.tw", "use \"archer.tw\"; use \"giant.tw\"; tree T { Grunt }");
    let error = library().compile(&document).unwrap_err();
    assert!(error.to_string().contains("two files override `reach`"), "{error}");
}

#[test]
fn a_mod_comes_and_goes_while_the_agent_runs() {
    let plain = load("grunt.tw", GRUNT);
    let mut modded = plain.clone();
    let added = "use \"grunt.tw\"; override const reach: int = 2; tree Nap fills Job { A1 }";
    modded.add_used(load("mod.tw", added));
    modded.add_used(load("mod.tw", added));
    assert_eq!(modded.files().count(), 2);

    let mut rig = rig(&plain, "Move=RS A1=R");
    rig.expect(&["running: start Move(10)(false)"]);
    assert!(rig.agent.set(Var::new("job"), Job::tree("Nap")).is_err());
    assert!(rig.agent.reload(&library().compile(&modded).unwrap(), &mut rig.host).is_complete());
    rig.agent.set(Var::new("job"), Job::tree("Nap")).unwrap();
    rig.expect(&["running: resume Move(20)(false), start A1"]);

    // The slot is left without any tree.
    let saved = rig.agent.save();
    let behavior = library().compile(&plain).unwrap();
    let report = rig.agent.reload(&behavior, &mut rig.host);
    assert_eq!(rig.log(), "halt A1: reload");
    assert!(report.to_string().contains("job: Job.Nap is gone"), "{report}");
    assert_eq!(rig.value("job"), Value::from(Job::NONE));
    assert_eq!(behavior.restore(&saved).unwrap().0.save(), rig.agent.save());
    assert!(rig.tick().starts_with("failure"));
    rig.host.assert_settled();
}
