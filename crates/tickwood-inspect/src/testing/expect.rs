//! Reads what `expect` is given.

use std::collections::BTreeSet;

use tickwood::catalog::{BuiltinId, NodeKind};
use tickwood::document::{Arg, BinaryOp, Expr, ExprKind, Item, Node, Tree, UnaryOp, VarDecl};
use tickwood::program::NodeId;
use tickwood::{Behavior, Document, Status, Text, Value};

use super::excerpt::names_in;
use super::plan::{Checked, StepReader, call};
use super::scripting::status;
use crate::words::quoted;

const FORMS: [&str; 7] = ["ran", "halted", "succeeded", "failed", "running", "in_state", "actions"];

pub(super) struct Expectation {
    pub claim: Claim,
    /// False under a `!`.
    pub wanted: bool,
}

pub(super) enum Claim {
    /// What the root answered in the last tick.
    Result(Status),
    Node(Verb, Subject),
    /// In each tick, exactly these actions of the game were called, in this order.
    Actions(Vec<Text>),
    /// `variable == literal`. A saved test has thousands, so one is compiled only if it fails.
    Equals {
        variable: Text,
        value: Value,
        written: Expr,
    },
    /// A tree that only checks the expression, over copies of the variables that it names.
    Holds(String, Behavior<()>),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verb {
    Ran,
    Halted,
    Succeeded,
    Failed,
    Running,
    InState,
}

pub(super) struct Subject {
    /// As the test writes it.
    pub text: String,
    pub name: Text,
    pub nodes: Vec<NodeId>,
    /// What a leaf's arguments must have been.
    pub args: Vec<Option<Value>>,
}

impl StepReader<'_> {
    pub fn expectation(&self, arg: &Arg, ticked: bool) -> Checked<Expectation> {
        if let Some(name) = &arg.name {
            return Err(self.suite.error(
                arg.span,
                "`=` assigns, and does not compare",
                format!("write `{name} == {}`", arg.value),
            ));
        }
        let (expr, wanted) = match &arg.value.kind {
            ExprKind::Unary(UnaryOp::Not, inner) => (&**inner, false),
            _ => (&arg.value, true),
        };
        let is_variable =
            expr.as_name().is_some_and(|it| self.program().variable_named(it).is_some());
        let claim = match (status(expr), call(expr)) {
            (Some(status), _) if !is_variable => Claim::Result(status),
            (_, Some(("actions", args))) if !is_variable => {
                let names = args.iter().map(|arg| self.action(&arg.value));
                Claim::Actions(names.collect::<Checked<_>>()?)
            }
            (_, Some((form, args))) if FORMS.contains(&form) && !is_variable => {
                self.about_node(form, args, expr)?
            }
            _ => {
                let claim = self.equals(&arg.value).map_or_else(|| self.holds(&arg.value), Ok)?;
                return Ok(Expectation { claim, wanted: true });
            }
        };
        if ticked {
            Ok(Expectation { claim, wanted })
        } else {
            Err(self.suite.error(expr.span, "nothing has run yet", "put a `tick` before this step"))
        }
    }

    fn action(&self, expr: &Expr) -> Checked<Text> {
        match self.leaf(expr)? {
            (leaf, args) if leaf.kind != NodeKind::Condition && args.is_empty() => {
                Ok(leaf.name.as_str().into())
            }
            _ => Err(self.suite.error(
                expr.span,
                "`actions` takes the bare names of actions",
                "check anything else with `ran(..)`",
            )),
        }
    }

    fn about_node(&self, form: &str, args: &[Arg], whole: &Expr) -> Checked<Claim> {
        let verb = match form {
            "halted" => Verb::Halted,
            "succeeded" => Verb::Succeeded,
            "failed" => Verb::Failed,
            "running" => Verb::Running,
            "in_state" => Verb::InState,
            _ => Verb::Ran,
        };
        let misused = || {
            self.suite.error(
                whole.span,
                format!("`{form}` takes one name or label"),
                format!("such as `{form}(Flee)`"),
            )
        };
        let [Arg { name: None, value, .. }] = args else { return Err(misused()) };
        let (is_label, name, args) = match (&value.kind, call(value)) {
            (ExprKind::Literal(Value::Text(label)), _) => (true, &**label, Vec::new()),
            (_, Some((name, []))) => (false, name, Vec::new()),
            (_, Some((name, _))) if verb == Verb::Ran => {
                let (_, args) = self.leaf(value)?;
                (false, name, args)
            }
            _ => return Err(misused()),
        };
        let index =
            if is_label { &self.compiled.nodes_by_label } else { &self.compiled.nodes_by_name };
        let is_state = |id| self.program().node(id).is_some_and(|it| it.kind() == NodeKind::State);
        let fits = |id: &NodeId| verb != Verb::InState || is_state(*id);
        let nodes: Vec<_> = index.get(name).into_iter().flatten().copied().filter(fits).collect();
        // A condition may be asked only inside expressions, where it is no node.
        let is_asked = verb == Verb::Ran
            && self.suite.catalog.get(name).is_some_and(|it| it.kind == NodeKind::Condition);
        if nodes.is_empty() && (is_label || !is_asked) {
            let known = index.iter().filter(|(_, nodes)| nodes.iter().any(fits));
            let kind = match verb {
                Verb::InState => "state in the tree",
                _ if is_label => "label in the tree",
                _ => "node in the tree",
            };
            return Err(self.suite.unknown(
                value.span,
                kind,
                name,
                known.map(|(name, _)| name.as_str()),
            ));
        }
        let name = if is_label { "" } else { name };
        Ok(Claim::Node(verb, Subject { text: quoted(value), name: name.into(), nodes, args }))
    }

    fn equals(&self, expr: &Expr) -> Option<Claim> {
        let ExprKind::Binary(BinaryOp::Equal, left, right) = &expr.kind else { return None };
        let variable = self.program().variable_named(left.as_name()?)?;
        let value = right.as_literal().filter(|value| value.ty() == variable.ty())?;
        // A variable can be called `none`.
        if right.as_name().is_some_and(|name| self.program().variable_named(name).is_some()) {
            return None;
        }
        Some(Claim::Equals { variable: variable.name().into(), value, written: expr.clone() })
    }

    pub fn holds(&self, expr: &Expr) -> Checked<Claim> {
        // In `pos.x` and `Fight.pos.x` the variable is what stands before the last dot.
        let with_owner = |name| [name, name_before_dot(name)];
        let named = names_in(expr).into_iter().flat_map(with_owner).collect();
        let compiled = self.compile_check(expr, named).or_else(|_| {
            // The error's "did you mean" should know every variable.
            self.compile_check(expr, self.program().variables().map(|it| it.name()).collect())
        });
        let behavior = compiled.map_err(|error| {
            let forms = FORMS.into_iter().chain(["success", "failure"]);
            match call(expr).and_then(|(name, _)| tickwood::suggest(name, forms)) {
                Some(near) => self.suite.error(
                    expr.span,
                    format!("cannot expect {}", quoted(expr)),
                    format!("did you mean `{near}`?"),
                ),
                None => error,
            }
        })?;
        Ok(Claim::Holds(quoted(expr), behavior))
    }

    /// A tree that checks `expr`, with those of `names` that are variables.
    fn compile_check(&self, expr: &Expr, names: BTreeSet<&str>) -> Checked<Behavior<()>> {
        let mut document = Document::default();
        document.source.clone_from(&self.suite.document.source);
        for variable in names.into_iter().filter_map(|name| self.program().variable_named(name)) {
            document.items.push(Item::Var(VarDecl::new(variable.name(), variable.ty())));
        }
        let mut check = Node::from(BuiltinId::Check).with_arg(expr.clone());
        check.span = expr.span;
        document.items.push(Item::Tree(Tree::new("<expect>", check)));
        self.suite.built_ins.compile(&document)
    }
}

fn name_before_dot(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(before, _)| before)
}
