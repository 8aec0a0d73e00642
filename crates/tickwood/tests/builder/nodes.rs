use tickwood::Status::{Failure, Running, Success};
use tickwood::builder::{Abort, Builder};
use tickwood::catalog::Origin;
use tickwood::{Action, Behavior, Call, Catalog, Children, Control, Document, Halt, Library};
use tickwood::{Status, Var, context, param};

use crate::{Log, SECOND, chain, run};

const COUNT: Var<u32> = Var::new("count");
const ROUTE: Var<Vec<u32>> = Var::new("route");
const ALERT: Var<bool> = Var::new("alert");

fn say(word: &'static str) -> Builder<Log> {
    chain().action(move |log| log.push(word))
}

#[test]
#[rustfmt::skip]
fn writes_every_built_in_as_the_language_does() {
    let (document, _) = chain()
        .var(COUNT, 2).shared_var(ALERT, false).event("ping")
        .var(ROUTE, vec![4, 5]).constant("reach", 2.5)
        .sequence().label("All")
            .selector().reactive_sequence().reactive_selector().race().hold().end().end().end().end()
            .parallel().parallel_until(1, 2).succeed().fail().end().end()
            .random_sequence().random_selector().utility_selector()
                .weight("count * 2").random_selector().weight(0.5).succeed().end().end().end()
            .end().end().end()
            .invert().force_success().force_failure().limit(COUNT).succeed().end().end().end().end()
            .repeat(3).continue_on_failure().repeat_forever().wait(SECOND).end().end()
            .retry(2).retry_forever().wait_between(SECOND, "2s").end().end()
            .cooldown(SECOND).also_after_failure().timeout(SECOND).wait_for("ping").end().end()
            .sensor(SECOND).set(COUNT, "count + 1").ensure().check(ALERT).emit("ping").end().end()
            .guard_expr("count > 1").abort(Abort::Both).wait_until_expr(ALERT).end()
            .guard(|log| log.is_empty()).wait_until(|log| log.len() > 1).named("Busy").end()
            .for_each(COUNT, ROUTE).continue_on_failure().on_event("ping").succeed().hold().end().end()
            .pick_best(COUNT, vec![1, 2], "count * reach").arg_expr("where", "count > 1")
            .suspend_expr(ALERT).commit().hold().end().wind_down().hold().succeed().end().end()
            .utility_selector().every(SECOND, 0.5).disabled().fail().end().timeout(SECOND).force().hold().end().end()
            .machine().history().settle()
                .any_to("failure").when_expr(ALERT).force().then().set(COUNT, 1).end()
                .state("A")
                    .to("A").on("ping").after(SECOND).when(|log| log.is_empty())
                    .enter().set(COUNT, 0).end()
                    .exit().succeed().end()
                    .action(|_| ())
                .end()
            .end()
        .end()
        .into_parts()
        .map_err(|error| error.to_string())
        .unwrap();
    let expected: Document = r#"
        var count: int = 2; shared var alert: bool = false; event ping
        var route: [int] = [4, 5]; const reach: float = 2.5
        condition condition_1; condition Busy; condition condition_2; instant action action_1
        tree Main { sequence "All" {
          selector { reactive_sequence { reactive_selector { race { hold } } } }
          parallel { parallel(success = 1, failure = 2) { succeed; fail } }
          random_sequence { random_selector { utility_selector {
            weight(count * 2) { random_selector { weight(0.5) { succeed } } }
          } } }
          invert { force_success { force_failure { limit(count) { succeed } } } }
          repeat(3, on_failure = continue) { repeat { wait(1s) } }
          retry(2) { retry { wait(1s, 2s) } }
          cooldown(1s, from = finish) { timeout(1s) { wait_for(ping) } }
          sensor(1s) { set(count = count + 1); ensure { check(alert); emit(ping) } }
          guard(count > 1, abort = both) { wait_until(alert) }
          guard(condition_1) { wait_until(Busy) }
          for_each(count, route, on_failure = continue) { on_event(ping) { succeed; hold } }
          pick_best(count, [1, 2], score = count * reach, where = count > 1)
          suspend(alert) { commit { hold }; wind_down { hold; succeed } }
          utility_selector(every = 1s, inertia = 0.5) { disabled { fail }; timeout(1s, force = true) { hold } }
          machine(history = true, settle = true) {
            any to failure when alert force { set(count = 1) }
            state A {
              to A on ping after 1s when condition_2
              enter { set(count = 0) }; exit { succeed }; action_1
            }
          }
        } }"#.parse().unwrap();
    assert_eq!(document.to_string(), expected.to_string());
    for builtin in Catalog::new().iter().filter(|it| it.origin == Origin::Builtin) {
        let mut nodes = document.trees().flat_map(|tree| tree.nodes());
        assert!(nodes.any(|node| node.name == builtin.name), "`{}` has no method", builtin.name);
    }
}

#[test]
fn agents_do_not_share_a_cooldown() {
    let behavior = chain().cooldown(10 * SECOND).attach(say("hit")).end().build().unwrap();
    let mut first = behavior.spawn(0);
    let mut second = behavior.spawn(1);
    let log = &mut Log::new();
    assert_eq!([first.tick(log, SECOND), first.tick(log, SECOND)], [Success, Failure]);
    assert_eq!(second.tick(log, SECOND), Success);
    first.reset(log);
    assert_eq!(first.tick(log, SECOND), Success);
}

#[test]
fn attached_branches_keep_their_own_closures_and_share_declarations() {
    let counted = |word| chain().var(COUNT, 0).attach(say(word)).set(COUNT, "count + 1");
    let whole = chain().sequence().attach(counted("a")).attach(counted("b")).check("count == 2");
    assert_eq!(run(whole.end(), 1), (vec![Success], vec!["a", "b"]));
}

#[test]
fn uses_a_library_and_a_document_by_name() {
    let mut library = Library::<Log>::new();
    library.action_with("Say", param::<u32>("times"), |log, times, _| {
        log.extend((0..times).map(|_| "said"));
    });
    library.action("action_1", |log| log.push("the library's"));
    let document = "tree Twice { Say(2) }".parse().unwrap();
    let branch = chain().library(&library).document(&document).node("Twice; action_1");
    let whole = chain().begin("limit(1)").sequence().attach(branch).node("Say").arg("times", 1);
    let (_, log) = run(whole.attach(say("mine")).end().end(), 2);
    assert_eq!(log, ["said", "said", "the library's", "said", "mine"]);
}

#[test]
fn closures_reach_variables_and_the_time_step() {
    let whole = chain().var(COUNT, 0).sequence().action_with(|_, call| {
        let count = call.get(COUNT) + call.dt().as_secs() as u32;
        call.set(COUNT, count);
    });
    let (answers, _) = run(whole.condition_with(COUNT, |_, count| count == 2).end(), 3);
    assert_eq!(answers, [Failure, Success, Failure]);
}

struct Hold;

impl Action<Log> for Hold {
    type Args = ();
    type Memory = ();

    fn resume(&self, log: &mut Log, (): (), (): &mut (), _: &mut Call) -> Status {
        log.push("hold");
        Running
    }

    fn halt(&self, log: &mut Log, (): &mut (), _: Halt, _: &mut Call) {
        log.push("release");
    }
}

/// Runs the child with this index.
struct Pick;

impl<X> Control<X> for Pick {
    type Args = u32;
    type Memory = ();

    fn tick(&self, index: u32, (): &mut (), children: &mut Children<X>) -> Status {
        children.tick(index as usize)
    }
}

#[test]
#[rustfmt::skip]
fn takes_stateful_actions_and_controls() {
    let whole = chain()
        .timeout(2 * SECOND)
            .composite(param::<u32>("index"), Pick).arg("index", 1)
                .attach(say("never"))
                .decorator(param::<u32>("index").default(0), Pick).stateful((), Hold).end()
            .end()
        .end();
    assert_eq!(run(whole, 3), (vec![Running, Running, Failure], vec!["hold", "hold", "release"]));
}

#[test]
#[rustfmt::skip]
fn a_machine_follows_its_closures() {
    let whole = chain()
        .machine()
            .state("Talking")
                .to("Done").when(|log| log.len() >= 2)
                .exit().attach(say("bye")).end()
                .repeat_forever().attach(say("chat")).end()
            .end()
            .state("Done").to("success").on("done").end()
        .end();
    assert_eq!(run(whole, 4), (vec![Running, Running, Running, Success], vec!["chat", "chat", "bye"]));
}

#[test]
fn the_context_may_borrow() {
    struct Scene<'a>(&'a mut u32);
    context!(Game = for<'a> Scene<'a>);

    let builder = Behavior::<Game>::builder().guard(|scene| *scene.0 < 5);
    let behavior = builder.action(|scene| *scene.0 += 1).end().build().unwrap();
    let mut count = 4;
    let answers = [(); 2].map(|()| behavior.spawn(0).tick(&mut Scene(&mut count), SECOND));
    assert_eq!((answers, count), ([Success, Failure], 5));
}

#[test]
fn a_used_document_may_have_a_main_tree() {
    let document = "tree Main { fail }".parse().unwrap();
    let builder = chain().document(&document).invert().node("Main").end();
    assert_eq!(run(builder, 1).0, [tickwood::Status::Success]);
}
