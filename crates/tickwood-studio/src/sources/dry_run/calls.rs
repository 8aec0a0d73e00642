//! The calls of the game's leaves in a behavior. Those with other arguments are other calls.

use tickwood::catalog::{NodeKind, Origin};
use tickwood::program::{NodeId, Program, TermForm, TermId, TermInfo};
use tickwood::{Catalog, Value};

pub struct Call {
    /// Such as `HealthBelow(35)`. Calls with one text have one answer.
    pub text: String,
    pub name: String,
    pub kind: NodeKind,
    /// A condition inside an expression has none.
    pub node: Option<NodeId>,
    /// Each argument, if it is a literal.
    literals: Vec<Option<Value>>,
    /// The last of the others.
    last_computed: Option<TermId>,
}

impl Call {
    /// Those of the leaves that `catalog` declares, in the order of their texts.
    pub fn all_in(program: &Program, catalog: &Catalog) -> Vec<Self> {
        let mut calls = Vec::new();
        let leaves = program.nodes().filter(|it| it.origin() == Origin::Host);
        for node in
            leaves.filter(|it| !matches!(it.kind(), NodeKind::Composite | NodeKind::Decorator))
        {
            let Some(signature) = catalog.get(node.name()) else { continue };
            let args: Vec<_> =
                signature.params.iter().filter_map(|it| node.argument(&it.name)).collect();
            calls.push(Self::new(node.name(), node.kind(), Some(node.id()), &args));
        }
        for term in (0..).map_while(|index| program.term(TermId::new(index))) {
            if let TermForm::Condition(name) = term.form()
                && catalog.get(name).is_some()
            {
                let args: Vec<_> = term.operands().collect();
                calls.push(Self::new(name, NodeKind::Condition, None, &args));
            }
        }
        calls.sort_by(|one, other| one.text.cmp(&other.text));
        calls
    }

    fn new(name: &str, kind: NodeKind, node: Option<NodeId>, args: &[TermInfo]) -> Self {
        let is_literal = |arg: &TermInfo| arg.form() == TermForm::Constant;
        let written: Vec<_> = args.iter().map(|&arg| written(arg)).collect();
        let literal = |arg: &TermInfo| arg.to_expr().as_literal().filter(|_| is_literal(arg));
        Self {
            text: if args.is_empty() {
                name.into()
            } else {
                format!("{name}({})", written.join(", "))
            },
            name: name.into(),
            kind,
            node,
            literals: args.iter().map(literal).collect(),
            last_computed: args.iter().rfind(|arg| !is_literal(arg)).map(|arg| arg.id()),
        }
    }

    /// Whether it is the call that is being made. Values alone cannot tell, as two variables may
    /// hold the same one, but the engine reports each argument that it computes.
    pub fn is_made(&self, name: &str, args: &[Value], last_computed: Option<TermId>) -> bool {
        let fits = |(literal, arg): (&Option<Value>, &Value)| {
            literal.clone().is_none_or(|it| it.widened(arg.ty()).as_ref() == Some(arg))
        };
        self.name == name
            && self.last_computed == last_computed
            && self.literals.iter().zip(args).all(fits)
    }
}

/// Without the `.0` that compiling gives to a whole number.
fn written(arg: TermInfo) -> String {
    let text = arg.to_string();
    let whole = text.strip_suffix(".0").filter(|_| arg.form() == TermForm::Constant);
    whole.unwrap_or(&text).into()
}
