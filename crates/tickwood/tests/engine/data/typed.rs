//! Queries, lists, enums and slots as Rust values.

use tickwood::document::{ConstDecl, Declaration, EnumDecl, Expr, HostKind, Item, VarDecl};
use tickwood::library::{Args, DynamicNode};
use tickwood::names::{self, Symbol};
use tickwood::{
    AccessError, Catalog, Document, Entity, FaultCause, FullType, Library, List, Member, Out,
    Status, Type, Value, Var, param,
};

use super::{Job, Stance, compile_with, fault, shown, spawn};
use crate::support::DT;

const STANCE: Var<Stance> = Var::new("stance");
const JOB: Var<Job> = Var::new("job");

#[test]
fn queries_take_and_give_rust_values() {
    let mut library = Library::<Vec<f32>>::new();
    library
        .query("Dangers", (), |dangers, ()| dangers.clone())
        .query("Sum", param::<List<f32>>("of"), |_, list| list.iter().sum::<f32>())
        .query("Judge", param::<f32>("danger"), |_, danger| {
            if danger > 3.0 { Stance::Hostile } else { Stance::Calm }
        })
        .list_query("Ids", param::<u32>("count").default(2), |_, count, list| {
            list.extend((0..count.into()).map(Entity));
        });
    let text = "var stance: Stance; var ids: [entity]; var sum: float
        tree T { set(stance = Judge(Sum(Dangers)), ids = Ids, sum = Sum([1, 2.5])) }";
    let mut agent = compile_with(&library, text).spawn(0);
    assert_eq!(agent.tick(&mut vec![1.5, 2.0], DT), Status::Success);
    assert_eq!(agent.get(STANCE), Ok(Stance::Hostile));
    assert_eq!(agent.get(Var::new("ids")), Ok(vec![Entity(0), Entity(1)]));
    assert_eq!(agent.get(Var::new("sum")), Ok(3.5));
}

#[test]
fn a_list_that_does_not_fit_a_node_or_a_variable_is_a_fault() {
    let mut library = Library::<()>::new();
    library
        .query("Many", param::<u32>("count"), |(), count| vec![0; count as usize])
        .action_with("Take", param::<Vec<u32>>("items"), |(), _, _| ())
        .action_with("Fill", param::<Out<Vec<i32>>>("into"), |(), into, call| {
            call.set(into, vec![0; 4097]);
        });
    for (node, cause, length) in [
        ("set(l = Many(4096))", None, 4096),
        ("set(l = Many(4097))", Some(FaultCause::ListTooLong), 1),
        ("Fill(l)", Some(FaultCause::ListTooLong), 1),
        ("Take(l)", Some(FaultCause::Overflow), 1),
    ] {
        let text = format!("var l: [int] = [-1]; tree T {{ {node} }}");
        let mut agent = compile_with(&library, &text).spawn(0);
        agent.tick(&mut (), DT);
        assert_eq!(fault(&mut agent), cause, "{node}");
        assert_eq!(agent.get(Var::<List<i64>>::new("l")).unwrap().len(), length, "{node}");
    }
}

#[test]
fn a_variable_refuses_a_list_or_member_of_another_kind() {
    let mut agent = spawn(
        "enum Stance { Calm, Wary }; slot Job; var stance: Stance; var job: Job
        var l: [float] = [1]; shared var all: [Stance]; tree T { hold }",
    );
    let cause = |outcome| match outcome {
        Err(AccessError::Misfit { cause, .. }) => cause,
        other => panic!("{other:?}"),
    };
    assert_eq!(cause(agent.set(STANCE, Stance::Hostile)), FaultCause::UnknownMember);
    assert_eq!(cause(agent.set(JOB, Job::tree("T"))), FaultCause::UnknownMember);
    assert_eq!(cause(agent.set(Var::new("job"), Stance::Calm)), FaultCause::WrongType);
    assert_eq!(cause(agent.set(Var::new("l"), vec![true])), FaultCause::WrongType);
    assert_eq!(cause(agent.set(Var::new("l"), vec![0.0; 4097])), FaultCause::ListTooLong);
    let all = vec![Stance::Calm, Stance::Hostile];
    assert_eq!(cause(agent.shared_mut().set(Var::new("all"), all)), FaultCause::UnknownMember);
    let nested = Value::List([Value::from(vec![1.0])].into_iter().collect());
    assert_eq!(cause(agent.view_mut().set_value("l", nested)), FaultCause::WrongType);
    assert!(matches!(agent.set(Var::new("l"), 1.0), Err(AccessError::WrongType { .. })));
    assert!(agent.get(Var::<Vec<i32>>::new("l")).is_err());
    assert_eq!(shown(&agent, "l"), "[1.0]");

    agent.view_mut().set_value("l", vec![2, 3].into()).unwrap();
    assert_eq!(agent.get(Var::new("l")), Ok(vec![2.0, 3.0]));
}

#[test]
fn a_copy_of_a_list_does_not_change_with_it() {
    let route = Var::<List<i32>>::new("route");
    let mut agent = spawn("var route: [int] = [1]; tree T { hold }");
    let mut copy = agent.get(route).unwrap();
    copy.push(2);
    assert_eq!(shown(&agent, "route"), "[1]");
    agent.set(route, copy.clone()).unwrap();
    copy.clear();
    assert_eq!(shown(&agent, "route"), "[1, 2]");
    assert_eq!(shown(&agent.behavior().spawn(0), "route"), "[1]");
}

#[test]
fn a_file_that_disagrees_with_the_game_does_not_load() {
    let mut library = Library::<()>::new();
    library
        .enumeration::<Stance>()
        .slot::<Job>(param::<Entity>("site"))
        .event_with("hit", param::<f32>("amount"))
        .query("Range", (), |(), ()| 1.0)
        .var(Var::new("route"), vec![1]);
    for declaration in [
        "enum Stance { Calm, Wary }",
        "enum Stance { Calm, Wary, Hostile, Asleep }",
        "slot Stance",
        "slot Job(site: int)",
        "event hit(amount: int)",
        "event hit",
        "query Range: int",
        "condition Range",
        "var route: [float]",
    ] {
        let document = format!("{declaration}\ntree T {{ hold }}").parse().unwrap();
        let error = library.compile(&document).unwrap_err();
        assert_eq!(error.diagnostics()[0].code(), "host-mismatch", "{error}");
    }
    let reordered = "enum Stance { Hostile, Calm, Wary }; var stance: Stance; tree T { hold }";
    assert_eq!(compile_with(&library, reordered).spawn(0).get(STANCE), Ok(Stance::Hostile));
}

#[test]
fn a_manifest_holds_all_that_a_file_needs() {
    let mut library = Library::<()>::new();
    library
        .var(STANCE, Stance::Wary)
        .var(JOB, Job::NONE)
        .shared_var(Var::new("posts"), vec![[1.0, 2.0]])
        .slot::<Job>(param::<Stance>("manner").default(Stance::Hostile))
        .event_with("seen", param::<Vec<Entity>>("who").default(vec![Entity::NONE]))
        .query("Moods", param::<f32>("range").default(0.1), |(), _| vec![Stance::Calm]);
    let text = library.manifest().to_string();
    for line in [
        "enum Stance { Calm, Wary, Hostile }",
        "slot Job(manner: Stance = Stance.Hostile)",
        "var stance: Stance = Stance.Wary",
        "event seen(who: [entity] = [none])",
        "query Moods(range: float = 0.1): [Stance]",
    ] {
        let words = |text: &str| text.replace(',', " ").split_whitespace().collect::<String>();
        assert!(words(&text).contains(&words(line)), "no `{line}` in\n{text}");
    }
    let manifest: Document = text.parse().unwrap();
    assert_eq!(tickwood::check(&manifest, library.catalog()), []);
    let catalog = Catalog::from_manifest(&manifest);
    assert_eq!(catalog.manifest().to_string(), text);
    let user = "tree T { for_each(stance, Moods) { guard(seen.who[0] == none) { job } } }";
    assert_eq!(tickwood::check(&user.parse().unwrap(), &catalog), []);
    compile_with(&library, user);
}

#[test]
fn a_manifests_values_can_be_made_of_its_constants() {
    let manifest = "enum Size { Small, Big }; const usual: Size = Size.Big; const reach: float = 2
        var range: float = reach * 2; event hit(sizes: [Size] = [usual])";
    let mut library = Library::<()>::new();
    library.declare(&manifest.parse().unwrap());
    let mut again = Library::<()>::new();
    again.declare(&library.manifest().to_string().parse().unwrap());
    for library in [library, again] {
        let agent = compile_with(&library, "const reach: float = 9; tree T { hold }").spawn(0);
        assert_eq!(shown(&agent, "range"), "4.0");
        assert_eq!(agent.view().event_fields("hit").next().unwrap().1.to_string(), "[Size.Big]");
    }
}

#[test]
fn the_game_chooses_a_slots_tree() {
    let mut library = Library::<Vec<u32>>::new();
    library.var(JOB, Job::NONE).slot::<Job>(param::<u32>("pay").default(5)).action_with(
        "Earn",
        param::<u32>("pay"),
        |log, pay, _| log.push(pay),
    );
    let text = "tree Worker { job }
        tree Mine(pay: int) fills Job { Earn(pay) }
        tree Farm(pay: int = 1) fills Job { Earn(pay * 2) }";
    let mut agent = compile_with(&library, text).spawn(0);
    let mut log = Vec::new();
    assert_eq!(agent.tick(&mut log, DT), Status::Failure);
    for name in ["Farm", "Mine"] {
        agent.set(JOB, Job::tree(name)).unwrap();
        agent.tick(&mut log, DT);
        assert_eq!(agent.get(JOB).unwrap().name(), name);
    }
    assert_eq!(log, [10, 5]);
}

/// Answers with its context, or else with its argument twice.
pub struct Echo;

impl DynamicNode<Option<Value>> for Echo {
    fn query(&self, answer: &Option<Value>, args: Args, spare: &mut List) -> Value {
        answer.clone().unwrap_or_else(|| {
            spare.extend([args[0].clone(), args[0].clone()]);
            std::mem::take(spare).into()
        })
    }
}

#[test]
fn a_dynamic_querys_answer_is_checked() {
    let manifest: Document = "query Echo(x: int): [float]".parse().unwrap();
    let mut library = Library::<Option<Value>>::new();
    library.dynamic(Catalog::from_manifest(&manifest).get("Echo").unwrap(), None, Echo);
    let behavior = compile_with(&library, "var l: [float]; tree T { set(l = Echo(3)) }");
    for (mut answer, cause, list) in [
        (None, None, "[3.0, 3.0]"),
        (Some(1.0.into()), Some(FaultCause::WrongType), "[]"),
        (Some(vec![true].into()), Some(FaultCause::WrongType), "[]"),
        (Some(vec![Stance::Calm].into()), Some(FaultCause::WrongType), "[]"),
    ] {
        let mut agent = behavior.spawn(0);
        agent.tick(&mut answer, DT);
        assert_eq!((fault(&mut agent), &*shown(&agent, "l")), (cause, list));
    }
}

#[test]
fn declarations_that_only_code_can_write_are_refused() {
    let variable = |ty: FullType, value: Option<Value>| {
        let mut variable = VarDecl::new("v", ty.ty()).with_type(ty);
        variable.value = value.map(Expr::literal);
        Item::Var(variable)
    };
    let list = |items: Vec<Value>| Some(Value::List(items.into_iter().collect()));
    let ints = || FullType::from(Type::Int).list();
    for item in [
        variable(Type::Enum.into(), None),
        variable(Type::List.into(), None),
        variable(FullType::from(Type::Enum).list(), None),
        variable(ints(), list(vec![1.into(), true.into()])),
        variable(ints(), list(vec![vec![1].into()])),
        variable(ints(), Some(vec![1; 4097].into())),
        variable(Type::Int.into(), Some(Value::Enum(Member::new("Gone", "A")))),
        Item::Const(ConstDecl::new("c", Type::List, Expr::literal(vec![1]))),
        Item::Enum(EnumDecl::new("Empty", [""; 0])),
        Item::Declaration(Declaration::new(HostKind::Query, "Untyped")),
    ] {
        let mut document: Document = "tree T { hold }".parse().unwrap();
        document.items.push(item);
        assert_ne!(tickwood::check(&document, &Catalog::new()), [], "{document}");
        assert!(Library::<()>::new().compile(&document).is_err(), "{document}");
        names::resolve(&document, &Catalog::new());
    }
}

#[test]
fn a_dotted_name_is_two_mentions() {
    let text = "enum Stance { Calm }; event hit(by: Stance); slot Job; const few: int = 1
        var job: Job
        tree T { guard(hit.by == Stance.Calm && few > 0) { set(job = Job.Nap) } }
        tree Nap fills Job { hold }";
    let mentions = names::resolve(&text.parse().unwrap(), &Catalog::new());
    let in_tree = mentions.iter().filter(|it| it.tree.as_deref() == Some("T"));
    let found: Vec<_> = in_tree
        .filter(|it| it.written.contains('.') || &*it.written == "few")
        .map(|it| (it.symbol.clone(), it.offset))
        .collect();
    assert_eq!(
        found,
        [
            (Symbol::Event("hit".into()), 0),
            (Symbol::Field { event: "hit".into(), name: "by".into() }, 4),
            (Symbol::Type("Stance".into()), 0),
            (Symbol::Member { enum_name: "Stance".into(), name: "Calm".into() }, 7),
            (Symbol::Constant("few".into()), 0),
            (Symbol::Type("Job".into()), 0),
            (Symbol::Node("Nap".into()), 4),
        ]
    );
}

#[test]
fn a_hosts_variable_that_cannot_start_as_it_says_is_an_error() {
    let mut library = Library::<()>::new();
    library.var(JOB, Job::tree("Mine"));
    let error = library.compile(&"slot Job; tree T { job }".parse().unwrap()).unwrap_err();
    assert!(error.to_string().contains("the host's variable `job`"), "{error}");
}
