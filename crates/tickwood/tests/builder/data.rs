//! Chains with constants, enums, queries, lists, events' values and slots.

use tickwood::{Status, Var, param};

use crate::{Log, SECOND, chain};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Stance {
    #[default]
    Calm,
    Wary,
}

tickwood::map_enum!(Stance { Calm, Wary });
tickwood::slot!(Job);

const STANCE: Var<Stance> = Var::new("stance");
const ITEM: Var<i32> = Var::new("item");
const TOTAL: Var<i32> = Var::new("total");
const JOB: Var<Job> = Var::new("job");

#[test]
#[rustfmt::skip]
fn a_chain_asks_queries_and_sends_itself_values() {
    let behavior = chain()
        .var(STANCE, Stance::Calm).var(ITEM, 0).var(TOTAL, 0).constant("bonus", 100)
        .query("Offers", (), |_, ()| vec![3, 9, 4])
        .event_with("paid", param::<i32>("amount"))
        .on_event("paid")
            .set(TOTAL, "total + paid.amount")
            .sequence()
                .for_each(ITEM, "Offers").emit_with("paid", ["item + bonus"]).end()
                .pick_best(ITEM, "Offers", "item").arg_expr("where", "item < 9")
                .set(STANCE, Stance::Wary)
                .hold()
            .end()
        .end()
        .build()
        .unwrap();
    let mut agent = behavior.spawn(0);
    (0..2).for_each(|_| _ = agent.tick(&mut Log::new(), SECOND));
    assert_eq!([agent.get(TOTAL), agent.get(ITEM)], [Ok(316), Ok(4)]);
    assert_eq!(agent.get(STANCE), Ok(Stance::Wary));
}

#[test]
fn a_chain_calls_a_documents_slot_and_overrides_its_constant() {
    let text = "const pay: int = 1; var total: int; slot Job
        tree Mine fills Job { set(total = pay) }";
    let chain = chain().document(&text.parse().unwrap()).constant("pay", 5);
    let mut agent = chain.var(JOB, Job::tree("Mine")).call(JOB).build().unwrap().spawn(0);
    assert_eq!(agent.tick(&mut Log::new(), SECOND), Status::Success);
    assert_eq!(agent.get(TOTAL), Ok(5));
}
