//! Events with values.

use tickwood::{AccessError, AgentRef, Entity, EventHandle, FaultCause, Library, Value, Var};

use super::{Stance, compile_with, fault, shown, spawn};
use crate::support::DT;

const HIT: EventHandle = EventHandle::new("hit");
const EVENTS: &str = "enum Stance { Calm, Wary }
    event hit(amount: float = 1, by: entity, how: Stance, parts: [int] = [7])
    event ping";
const TARGET: &str = "var hp: float = 100
    tree T { on_event(hit) { set(hp = hp - hit.amount); hold } }";

fn waiting(agent: AgentRef) -> Vec<String> {
    let describe = |(event, values): (&str, &[Value])| {
        values.iter().fold(event.to_owned(), |text, value| format!("{text} {value}"))
    };
    agent.occurrences().map(describe).collect()
}

#[test]
fn every_form_of_values_fills_the_fields() {
    let mut agent = spawn(&format!("{EVENTS}\n{TARGET}"));
    agent.send("hit").unwrap();
    agent.send_with("hit", 2).unwrap();
    agent.send_with(EventHandle::new("ping"), ()).unwrap();
    agent.send_with(HIT, (3.0, Entity(4), Stance::Wary, vec![1, 2])).unwrap();
    agent.send_with(HIT, &[Value::Int(4), Entity(5).into()][..]).unwrap();
    agent.view_mut().send_with(HIT, &[("how", Value::from(Stance::Wary))][..]).unwrap();
    assert_eq!(
        waiting(agent.view()),
        [
            "hit 1.0 none Stance.Calm [7]",
            "hit 2.0 none Stance.Calm [7]",
            "ping",
            "hit 3.0 entity(4) Stance.Wary [1, 2]",
            "hit 4.0 entity(5) Stance.Calm [7]",
            "hit 1.0 none Stance.Wary [7]",
        ]
    );
    agent.tick(&mut (), DT);
    assert_eq!(shown(&agent, "hp"), "89.0");
    let (field, value) = agent.view().event_fields("hit").nth(2).unwrap();
    assert_eq!((field.name(), value), ("how", Stance::Wary.into()));
}

#[test]
fn wrong_values_are_an_error_and_send_nothing() {
    let mut agent = spawn(&format!("{EVENTS}\n{TARGET}"));
    let none = Entity::NONE;
    for (outcome, words) in [
        (agent.send_with("hit", true), "`hit.amount` has the type `float`, not `bool`"),
        (agent.send_with("hit", vec![1.0]), "`hit.amount` has the type `float`, not `list`"),
        (agent.send_with("hit", (1, none, Stance::Hostile)), "no such member"),
        (agent.send_with("hit", (1, none, Stance::Calm, vec![0.5])), "`hit.parts`"),
        (agent.send_with("hit", (1, none, Stance::Calm, vec![0; 4097])), "4,096"),
        (agent.send_with("hit", (1, none, Stance::Calm, vec![1], 2)), "no field `hit.4`"),
        (agent.send_with("hit", &[("amout", Value::Int(1))][..]), "no field `hit.amout`"),
        (agent.send_with("ping", 1), "no field `ping.0`"),
        (agent.send_with("pong", 1), "no event named `pong`"),
        (agent.send_with(EventHandle::new("pong"), ()), "no event named"),
    ] {
        let error = outcome.unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    assert_eq!(waiting(agent.view()), [""; 0]);
}

#[test]
fn a_broadcast_reaches_all_that_have_room() {
    let mut crowd =
        compile_with(&Library::<()>::new(), &format!("{EVENTS}\n{TARGET}")).population();
    assert_eq!(crowd.broadcast_with(HIT, (1, Entity(1))), Ok(()));
    let [full, other] = [0, 1].map(|seed| crowd.spawn(seed));
    (0..256).for_each(|_| crowd.agent_mut(full).unwrap().send_with(HIT, 0.25).unwrap());
    assert_eq!(crowd.broadcast_with(HIT, 10), Err(AccessError::TooManyEvents));
    assert!(matches!(crowd.broadcast_with(HIT, true), Err(AccessError::WrongType { .. })));
    crowd.tick(&mut [(), ()], DT);
    let hp = [full, other].map(|id| crowd.agent(id).unwrap().get(Var::new("hp")));
    assert_eq!(hp, [Ok(36.0), Ok(90.0)]);
}

#[test]
fn an_action_emits_values_and_wrong_ones_are_a_fault() {
    let mut library = Library::<u32>::new();
    library.action_with("Send", (), |case, (), call| {
        tickwood::Status::success_if(match case {
            0 => call.emit_with(HIT, (5, Entity(2))),
            1 => call.emit_with("hit", true),
            2 => call.emit_with("hit", (5, Entity(2), Stance::Hostile)),
            3 => call.emit_with("ping", 1),
            _ => call.emit_with("pong", ()),
        })
    });
    let behavior = compile_with(&library, &format!("{EVENTS}\ntree T {{ Send }}"));
    let outcomes = [0, 1, 2, 3, 4].map(|mut case| {
        let mut agent = behavior.spawn(0);
        agent.tick(&mut case, DT);
        (fault(&mut agent), waiting(agent.view()).concat())
    });
    assert_eq!(outcomes[0], (None, "hit 5.0 entity(2) Stance.Calm [7]".into()));
    use FaultCause::{UnknownMember, UnknownName, WrongType};
    let causes = [WrongType, UnknownMember, UnknownName, UnknownName];
    assert_eq!(outcomes[1..], causes.map(|cause| (Some(cause), String::new())));
}

#[test]
fn a_handler_and_a_constant_delay_let_an_agent_sleep() {
    let text = "const rest: duration = 500ms; event hit(amount: int); var total: int
        tree T { on_event(hit) {
          set(total = total + hit.amount)
          machine { state A { to B after rest * 2 }; state B { } }
        } }";
    let mut crowd = compile_with(&Library::<()>::new(), text).population();
    let id = crowd.spawn(0);
    let mut awake = Vec::new();
    for tick in 0..14 {
        if tick == 4 {
            crowd.broadcast_with("hit", 3).unwrap();
        }
        crowd.tick(&mut [()], DT);
        awake.extend((crowd.awake() > 0).then_some(tick));
    }
    assert_eq!(awake, [0, 4, 10]);
    assert!(crowd.agent(id).unwrap().in_state("B"));
    assert_eq!(crowd.agent(id).unwrap().get(Var::new("total")), Ok(3));
}

#[test]
fn the_limit_on_a_ticks_items_is_for_each_agent_and_each_tick() {
    let text = |outer: usize| {
        format!(
            "var a: int; var b: int; var l: [int] = [{}]
            tree T {{ for_each(a, [{}]) {{ pick_best(b, l, score = b) }} }}",
            "1,".repeat(4095),
            "1,".repeat(outer),
        )
    };
    for (outer, cause) in [(16, None), (17, Some(FaultCause::TooManyItems))] {
        let mut crowd = compile_with(&Library::<()>::new(), &text(outer)).population();
        _ = [0, 1].map(|seed| crowd.spawn(seed));
        (0..2).for_each(|_| crowd.tick(&mut [(), ()], DT));
        assert_eq!(crowd.take_fault().map(|fault| fault.cause()), cause);
    }
}
