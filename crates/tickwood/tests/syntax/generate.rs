//! Random documents, as code might build them, with the most awkward names and values.

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use tickwood::document::*;
use tickwood::{Entity, FullType, Type, Value};

const WORDS: &str = "machine state any to on after when at enter exit var shared out tree test \
    use event action version true false none float.inf success failure done b3.wait a. 1a A Größe \
    const enum query slot override fills x a.x";

fn name() -> impl Strategy<Value = String> {
    let word = select(WORDS.split(' ').collect::<Vec<_>>()).prop_map(String::from);
    prop_oneof![4 => word, 1 => vec(any::<char>(), 0..5).prop_map(String::from_iter)]
}

fn float() -> impl Strategy<Value = f64> {
    prop_oneof![any::<f64>(), select(vec![3.0, -0.0, f64::MAX, f64::INFINITY, f64::NEG_INFINITY])]
}

fn literal() -> BoxedStrategy<Expr> {
    let int = || prop_oneof![any::<i64>(), -9..9_i64, select(vec![i64::MIN, i64::MAX])];
    let value = prop_oneof![
        any::<bool>().prop_map(Value::Bool),
        int().prop_map(Value::Int),
        float().prop_map(Value::Float),
        int().prop_map(Value::Duration),
        (-7200..7200_i64).prop_map(|halves| Value::Duration(halves * 500_000_000)),
        name().prop_map(|text| Value::Text(text.into())),
        [float(), float()].prop_map(Value::Vec2),
        int().prop_map(|id| Value::Entity(Entity(id as u64))),
    ];
    value.prop_map(Expr::literal).boxed()
}

fn args(value: BoxedStrategy<Expr>) -> impl Strategy<Value = Vec<Arg>> {
    let arg = |(name, value): (Option<String>, Expr)| match name {
        Some(name) => Arg::named(name, value),
        None => value.into(),
    };
    vec((option::of(name()), value).prop_map(arg), 0..3)
}

fn expr() -> BoxedStrategy<Expr> {
    use BinaryOp::*;
    let leaf = prop_oneof![literal(), name().prop_map(Expr::name)];
    let tree = leaf.prop_recursive(3, 8, 2, |inner| {
        let infix = select(vec![Or, And, Equal, Less, GreaterOrEqual, Add, Subtract, Divide]);
        let prefix = select(vec![UnaryOp::Not, UnaryOp::Negate]);
        prop_oneof![
            (infix, inner.clone(), inner.clone()).prop_map(|(op, a, b)| Expr::binary(op, a, b)),
            (prefix, inner.clone()).prop_map(|(op, operand)| Expr::unary(op, operand)),
            vec(inner.clone(), 0..3).prop_map(|items| ExprKind::List(items).into()),
            (inner.clone(), inner.clone()).prop_map(|(list, index)| ExprKind::Index(
                list.into(),
                index.into()
            )
            .into()),
            (inner.clone(), select(vec![Axis::X, Axis::Z]))
                .prop_map(|(vector, axis)| ExprKind::Part(vector.into(), axis).into()),
            (name(), args(inner)).prop_map(|(name, args)| Expr::call(name, args)),
        ]
    });
    tree.boxed()
}

fn comments(has_braces: bool) -> impl Strategy<Value = Comments> {
    let line = || select(vec!["", " note", "/ } \"", "  é"]).prop_map(String::from);
    let closing = vec(line(), 0..=usize::from(has_braces));
    let some = (any::<bool>(), vec(line(), 0..3), option::of(line()), closing).prop_map(|parts| {
        let mut comments = Comments::default();
        (comments.gap, comments.above, comments.beside, comments.closing) = parts;
        comments
    });
    prop_oneof![Just(Comments::default()), some]
}

fn transitions() -> impl Strategy<Value = Vec<Transition>> {
    let on = option::of(name().prop_map(|name| Trigger::named(&name)));
    let clauses = (on, option::of(expr()), option::of(expr()), comments(false));
    let transition = (name(), clauses).prop_map(|(to, clauses)| {
        let mut it = Transition::new(Target::named(&to));
        (it.on, it.after, it.when, it.comments) = clauses;
        it
    });
    vec(transition, 0..2)
}

fn state(node: BoxedStrategy<Node>) -> impl Strategy<Value = State> {
    let hook = || {
        option::of((vec(node.clone(), 0..2), comments(true)).prop_map(|parts| {
            let mut hook = Hook::default();
            (hook.nodes, hook.comments) = parts;
            hook
        }))
    };
    let at = option::of([float(), float()]);
    let parts = (at, transitions(), hook(), hook(), vec(node.clone(), 0..2), comments(true));
    (name(), parts).prop_map(|(name, parts)| {
        let mut it = State::new(name);
        (it.at, it.transitions, it.enter, it.exit, it.body, it.comments) = parts;
        it
    })
}

fn node() -> BoxedStrategy<Node> {
    let parts = (args(expr()), option::of(name()), comments(true));
    let leaf = (name(), parts).prop_map(|(name, parts)| {
        let mut node = Node::new(name);
        (node.args, node.label, node.comments) = parts;
        node
    });
    let leaf = leaf.boxed();
    let tree = leaf.clone().prop_recursive(3, 12, 2, move |inner| {
        let machine = (leaf.clone(), transitions(), vec(state(inner.clone()), 0..3));
        prop_oneof![
            (leaf.clone(), vec(inner, 1..3)).prop_map(|(node, below)| node.with_children(below)),
            machine.prop_map(|(mut node, any, states)| {
                let machine = node.machine.insert(Box::default());
                (machine.any, machine.states, node.name) = (any, states, "machine".into());
                node
            }),
        ]
    });
    tree.boxed()
}

fn ty() -> impl Strategy<Value = FullType> {
    let named = name().prop_map(|name| FullType::named(&name));
    let item = prop_oneof![select(Type::ALL).prop_map(FullType::from), named];
    (item, any::<bool>()).prop_map(|(item, is_list)| if is_list { item.list() } else { item })
}

fn var(shared: bool) -> impl Strategy<Value = VarDecl> {
    (name(), ty(), option::of(expr()), comments(false)).prop_map(move |parts| {
        let mut var = VarDecl::new(parts.0, parts.1.ty()).with_type(parts.1);
        (var.value, var.comments, var.shared) = (parts.2, parts.3, shared);
        var
    })
}

fn params() -> impl Strategy<Value = Vec<Param>> {
    let param = (name(), ty(), any::<bool>(), option::of(expr())).prop_map(|parts| {
        let mut param = Param::new(parts.0, parts.1.ty()).with_type(parts.1);
        (param.out, param.default) = (parts.2, parts.3);
        param
    });
    vec(param, 0..4)
}

fn data_item() -> impl Strategy<Value = Item> {
    let member = (name(), comments(false)).prop_map(|(name, comments)| {
        let mut it = MemberDecl::new(name);
        it.comments = comments;
        it
    });
    prop_oneof![
        (name(), ty(), expr(), (any::<bool>(), comments(false))).prop_map(
            |(name, ty, value, parts)| {
                let mut it = ConstDecl::new(name, ty, value);
                (it.overrides, it.comments) = parts;
                Item::Const(it)
            }
        ),
        (name(), (vec(member, 0..4), comments(true))).prop_map(|(name, parts)| {
            let mut it = EnumDecl::new(name, [""; 0]);
            (it.members, it.comments) = parts;
            Item::Enum(it)
        }),
        (name(), (params(), comments(false))).prop_map(|(name, parts)| {
            let mut it = SlotDecl::new(name);
            (it.params, it.comments) = parts;
            Item::Slot(it)
        }),
        (name(), (params(), comments(false))).prop_map(|(name, parts)| {
            let mut it = EventDecl::new(name);
            (it.fields, it.comments) = parts;
            Item::Event(it)
        }),
        (name(), (params(), ty().prop_map(Some), comments(false))).prop_map(|(name, parts)| {
            let mut it = Declaration::new(HostKind::Query, name);
            (it.params, it.result, it.comments) = parts;
            Item::Declaration(it)
        }),
    ]
}

fn item() -> impl Strategy<Value = Item> {
    use HostKind::*;
    let kind = select(vec![Condition, Action, InstantAction, Decorator, Composite]);
    let tree_parts =
        (params(), vec(var(false), 0..2), any::<bool>(), option::of(name()), comments(true));
    prop_oneof![
        1 => name().prop_map(|path| Item::Use(Use::new(path))),
        5 => data_item(),
        1 => any::<bool>().prop_flat_map(var).prop_map(Item::Var),
        1 => (kind, name(), params(), comments(false)).prop_map(|(kind, name, params, comments)| {
            let mut it = Declaration::new(kind, name);
            (it.params, it.comments) = (params, comments);
            Item::Declaration(it)
        }),
        1 => (name(), vec(node(), 0..2), comments(true)).prop_map(|(name, steps, comments)| {
            let mut it = Test::new(name);
            (it.steps, it.comments) = (steps, comments);
            Item::Test(it)
        }),
        4 => (name(), option::of(node()), tree_parts)
            .prop_map(|(name, root, parts)| {
                let mut it = Tree::new(name, root);
                (it.params, it.vars, it.overrides, it.fills, it.comments) = parts;
                Item::Tree(it)
            }),
    ]
}

pub fn document() -> impl Strategy<Value = Document> {
    (option::of(Just(1)), vec(item(), 0..4)).prop_map(|parts| {
        let mut document = Document::default();
        (document.version, document.items) = parts;
        document
    })
}
