//! What a library declares, how a file may differ from it, and what a game's own code can count on.

use tickwood::{
    Action, Call, Catalog, Children, Control, Halt, Library, Status, Value, Var, param,
};

use crate::support::DT;

const ALARM: Var<bool> = Var::new("alarm");

#[test]
fn a_file_cannot_change_whether_the_hosts_variable_is_shared() {
    let mut own = Library::<()>::new();
    let mut shared = Library::<()>::new();
    own.var(ALARM, false);
    shared.shared_var(ALARM, false);
    for (library, agrees, differs) in [(own, "var", "shared var"), (shared, "shared var", "var")] {
        let text = |keyword| format!("{keyword} alarm: bool = true\ntree T {{ check(alarm) }}");
        assert!(library.compile(&text(agrees).parse().unwrap()).is_ok());
        let error = library.compile(&text(differs).parse().unwrap()).unwrap_err();
        assert_eq!(
            error.diagnostics()[0].message(),
            format!("the host has `{agrees} alarm: bool`")
        );
    }
}

#[test]
fn an_optional_parameter_without_a_default_is_zero() {
    let params = Catalog::new().get("wait").unwrap().params.clone();
    let mut library = Library::<Vec<Value>>::new();
    library.action_with("Nap", params, |seen, args, _| *seen = args);
    let mut agent = library.compile(&"tree T { Nap(3ns) }".parse().unwrap()).unwrap().spawn(0);
    let mut seen = Vec::new();
    assert_eq!(agent.tick(&mut seen, DT), Status::Success);
    assert_eq!(seen, [Value::Duration(3), Value::Duration(0)]);
}

#[test]
fn a_manifest_shows_an_f32_as_it_was_written() {
    let mut library = Library::<()>::new();
    library.var(Var::<[f32; 2]>::new("spot"), [0.1, 1.7]);
    library.condition_with("Near", param::<f32>("range").default(0.3), |(), range| range == 0.3);
    let text = library.manifest().to_string();
    assert!(text.contains("= vec2(0.1, 1.7)") && text.contains("float = 0.3)"), "{text}");
    let behavior = library.compile(&(text + "tree T { Near }").parse().unwrap()).unwrap();
    assert_eq!(behavior.spawn(0).tick(&mut (), DT), Status::Success);
}

#[test]
fn an_agent_that_is_borrowed_to_change_can_be_read() {
    let document = "var coins: int = 3\ntree T { hold }".parse().unwrap();
    let mut crowd = Library::<()>::new().compile(&document).unwrap().population();
    let id = crowd.spawn(0);
    let mut agent = crowd.agent_mut(id).unwrap();
    let coins = Var::<i64>::new("coins");
    agent.set(coins, agent.get(coins).unwrap() + 1).unwrap();
    assert_eq!(agent.value("coins"), Ok(Value::Int(4)));
    assert!(agent.get(ALARM).is_err());

    let mut seen = None;
    crowd.tick_with(DT, |turn| seen = turn.get(coins).ok());
    assert_eq!(seen, Some(4));
}

#[test]
fn a_child_that_a_running_control_passes_over_is_halted_only_when_the_control_finishes() {
    /// Ticks its child, passes over it, ticks it, and succeeds without it.
    struct Stutter;

    impl Control<Vec<String>> for Stutter {
        type Args = ();
        type Memory = u32;

        fn tick(&self, (): (), ticks: &mut u32, children: &mut Children<Vec<String>>) -> Status {
            *ticks += 1;
            match *ticks {
                1 | 3 => children.tick(0),
                2 => Status::Running,
                _ => Status::Success,
            }
        }
    }

    struct Walk;

    impl Action<Vec<String>> for Walk {
        type Args = ();
        type Memory = u32;

        fn resume(&self, log: &mut Vec<String>, (): (), steps: &mut u32, _: &mut Call) -> Status {
            *steps += 1;
            log.push(format!("step {steps}"));
            Status::Running
        }

        fn halt(&self, log: &mut Vec<String>, _: &mut u32, why: Halt, _: &mut Call) {
            log.push(format!("{why:?}"));
        }
    }

    let mut library = Library::<Vec<String>>::new();
    library.decorator("stutter", (), Stutter).stateful("Walk", (), Walk);
    let document = "tree T { stutter { Walk } }".parse().unwrap();
    let mut agent = library.compile(&document).unwrap().spawn(0);
    for expected in ["step 1", "", "step 2", "ParentFinished"] {
        let mut log = Vec::new();
        agent.tick(&mut log, DT);
        assert_eq!(log.join(", "), expected);
    }
}
