//! Saved bytes are read only as what they were, and are the same on every platform.

use std::marker::PhantomData;
use std::time::Duration;

use tickwood::{
    AccessError, Action, Behavior, Call, Entity, FaultCause, Library, Memory, Status, Value, Var,
    memory, param,
};

struct Walk<M>(PhantomData<fn(M)>);

impl<M: Memory> Action<()> for Walk<M> {
    type Args = ();
    type Memory = M;

    fn resume(&self, (): &mut (), (): (), _: &mut M, _: &mut Call) -> Status {
        Status::Running
    }
}

fn walking<M: Memory>() -> Behavior<()> {
    let mut library = Library::<()>::new();
    library.stateful("Walk", (), Walk::<M>(PhantomData));
    library.compile(&"tree T { sequence { Walk } }".parse().unwrap()).unwrap()
}

/// Whether a running action with the one memory goes on with the other.
fn goes_on<Old: Memory, New: Memory>() -> bool {
    let mut agent = walking::<Old>().spawn(0);
    agent.tick(&mut (), Duration::ZERO);
    let (_, report) = walking::<New>().restore(&agent.save()).unwrap();
    assert_eq!(agent.reload(&walking::<New>(), &mut ()), report);
    let dropped: Vec<_> = report.dropped_nodes.iter().map(|it| &it.path).collect();
    assert!(report.is_complete() || dropped == ["sequence / Walk"]);
    report.is_complete()
}

memory!(
    struct Route {
        target: u32,
        steps: u32,
    }
);
memory!(
    struct Renamed {
        target: u32,
        steps: u32,
    }
);
memory!(
    struct Swapped {
        steps: u32,
        target: u32,
    }
);
memory!(
    struct Retyped {
        target: u32,
        steps: f32,
    }
);
memory!(
    enum Phase {
        Windup,
        Strike,
    }
);
memory!(
    enum Reversed {
        Strike,
        Windup,
    }
);

#[test]
fn a_memory_with_another_layout_is_dropped_and_reported() {
    assert!(goes_on::<Route, Route>());
    assert!(goes_on::<Route, Renamed>());
    assert!(!goes_on::<Route, Swapped>());
    assert!(!goes_on::<Route, Retyped>());
    assert!(!goes_on::<Phase, Reversed>());
    assert!(!goes_on::<Option<Route>, Option<Swapped>>());
    assert!(!goes_on::<[u16; 4], [u32; 2]>());
    assert!(!goes_on::<(u32, f32), (f32, u32)>());
    assert!(!goes_on::<Entity, Duration>());
}

/// Snapshots hold these numbers, so a change would drop every running action of every save.
#[test]
fn layouts_are_frozen() {
    type Numbers = ((u8, u16, u32), (u64, i8, i16), (i32, i64, (f32, f64)));
    type Others = (Option<Route>, [Phase; 2], (bool, Duration, Entity));
    assert_eq!(
        [Numbers::LAYOUT, Others::LAYOUT],
        [17_023_782_713_604_405_157, 4_183_666_555_019_953_061]
    );
}

#[test]
fn every_nan_has_one_hash() {
    let text = "var x: float\nshared var v: vec2\ntree T { hold }";
    let behavior = Library::<()>::new().compile(&text.parse().unwrap()).unwrap();
    let saved_with = |nan: f64| {
        let mut agent = behavior.spawn(0);
        agent.set(Var::new("x"), nan).unwrap();
        agent.shared_mut().set(Var::new("v"), [1.0, nan]).unwrap();
        let mut memory = [0; 12];
        (nan, nan as f32).store(&mut memory);
        (agent.state_hash(), agent.save(), memory)
    };
    // The first is what 0.0 / 0.0 gives on x86, and the second on ARM.
    let [x86, arm, odd] =
        [0xfff8 << 48, 0x7ff8 << 48, u64::MAX].map(f64::from_bits).map(saved_with);
    assert_eq!(x86, arm);
    assert_eq!(x86, odd);
}

#[test]
fn a_float_too_large_for_an_f32_is_a_fault() {
    let mut library = Library::<Vec<f32>>::new();
    library.action_with("Take", param::<f32>("x"), |taken, x, _| taken.push(x));
    library.action_with("Aim", param::<[f32; 2]>("at"), |taken, at, _| taken.extend(at));
    let text = "var x: float = 1e39\ntree T { selector { Take(x); Aim(vec2(0, -x)); Take(3e38) } }";
    let mut agent = library.compile(&text.parse().unwrap()).unwrap().spawn(0);
    let mut taken = Vec::new();
    agent.tick(&mut taken, Duration::ZERO);
    assert_eq!(taken, [3e38]);
    let fault = agent.take_fault().unwrap();
    assert_eq!((fault.cause(), fault.count()), (FaultCause::Overflow, 2));
    assert_eq!(agent.get(Var::<f32>::new("x")), Err(AccessError::OutOfRange("x".into())));

    // The game's own infinity fits.
    agent.view_mut().set_value("x", Value::Float(f64::INFINITY)).unwrap();
    assert_eq!(agent.get(Var::new("x")), Ok(f32::INFINITY));
}
