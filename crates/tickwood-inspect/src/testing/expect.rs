//! Reads what `expect` is given.

use std::collections::{BTreeMap, BTreeSet};

use tickwood::catalog::{BuiltinId, NodeKind};
use tickwood::document::{Arg, BinaryOp, Expr, ExprKind, Item, Node, Tree, UnaryOp};
use tickwood::program::{FieldInfo, NodeId, Program};
use tickwood::{Behavior, Status, Text, Value};

use super::plan::{Checked, StepReader, call};
use super::scripting::status;
use crate::scope::{self, names_in};
use crate::values::Occurrence;
use crate::words::quoted;

const FORMS: [&str; 8] =
    ["ran", "halted", "succeeded", "failed", "running", "in_state", "actions", "emitted"];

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
    /// The agent sent this event to itself, with at least these values.
    Emitted(Occurrence),
    /// `variable == literal`. A saved test has thousands, so one is compiled only if it fails.
    Equals {
        variable: Text,
        value: Value,
        written: Expr,
    },
    /// A tree that only checks the expression, over copies of the variables and fields that it names.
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
        let is_variable = expr.as_name().is_some_and(|name| {
            let program = self.program();
            program.variable_named(name).is_some() || program.constants().any(|(it, _)| it == name)
        });
        let claim = match (status(expr), call(expr)) {
            (Some(status), _) if !is_variable => Claim::Result(status),
            (_, Some(("actions", args))) if !is_variable => {
                let names = args.iter().map(|arg| self.action(&arg.value));
                Claim::Actions(names.collect::<Checked<_>>()?)
            }
            (_, Some(("emitted", [Arg { name: None, value, .. }]))) => {
                Claim::Emitted(self.occurrence(value)?)
            }
            (_, Some(("emitted", _))) if !is_variable => {
                let help = "such as `emitted(help(urgent = true))`";
                return Err(self.suite.error(expr.span, "`emitted` takes one event", help));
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
            (leaf, args) if !is_asked(leaf.kind) && args.is_empty() => {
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
        // A query or a condition may be asked only inside expressions, where it is no node.
        let needs_no_node =
            verb == Verb::Ran && self.suite.catalog.get(name).is_some_and(|it| is_asked(it.kind));
        if nodes.is_empty() && (is_label || !needs_no_node) {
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
        // A variable can be called `none`, or `Stance.Wary`.
        if names_in(right).any(|name| self.program().variable_named(name).is_some()) {
            return None;
        }
        let ty = variable.full_type();
        let value = match ty.enum_name() {
            Some(_) => self.value(right, ty).ok()?,
            None => self.program().fit(right.as_literal()?, ty).ok()?,
        };
        Some(Claim::Equals { variable: variable.name().into(), value, written: expr.clone() })
    }

    pub fn holds(&self, expr: &Expr) -> Checked<Claim> {
        self.check_needs_no_agent(expr)?;
        let program = self.program();
        let compiled = self.compile_check(expr, names_in(expr).collect()).or_else(|_| {
            // The error's "did you mean" should know every name.
            let variables = program.variables().map(|it| it.name());
            let constants = program.constants().map(|(name, _)| name);
            self.compile_check(expr, variables.chain(constants).chain(names_in(expr)).collect())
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

    /// The expression is checked apart from the agent, where these would have other values.
    fn check_needs_no_agent(&self, expr: &Expr) -> Checked<()> {
        for part in expr.walk() {
            let help = match call(part).filter(|_| part.as_name().is_none()) {
                Some(("in_state", _)) => {
                    "write it on its own: `expect(in_state(Hunt), health > 0)`"
                }
                Some(("age" | "dt" | "time_in_state", _)) => {
                    "expect what the tree does at that time"
                }
                _ => continue,
            };
            let message = format!("{} cannot be part of an expectation", quoted(part));
            return Err(self.suite.error(part.span, message, help));
        }
        Ok(())
    }

    /// A tree that checks `expr`, with what the program has of `names`. A field becomes a variable.
    fn compile_check(&self, expr: &Expr, names: BTreeSet<&str>) -> Checked<Behavior<()>> {
        let program = self.program();
        let fields: Vec<_> = names.iter().flat_map(|event| fields_of(program, event)).collect();
        let mut types: BTreeMap<_, _> =
            fields.iter().map(|(name, field)| (name.as_str(), field.full_type())).collect();
        let variables = names.iter().filter_map(|name| program.variable_named(name));
        types.extend(variables.map(|it| (it.name(), it.full_type())));
        let mut document = scope::declarations(program, &names, &types);
        document.source.clone_from(&self.suite.document.source);
        let mut check = Node::from(BuiltinId::Check).with_arg(expr.clone());
        check.span = expr.span;
        document.items.push(Item::Tree(Tree::new("<expect>", check)));
        self.suite.built_ins.compile(&document)
    }
}

/// An event's fields, each with its full name.
fn fields_of<'p>(program: &'p Program, event: &str) -> Vec<(String, FieldInfo<'p>)> {
    program.event_fields(event).map(|it| (format!("{event}.{}", it.name()), it)).collect()
}

fn is_asked(kind: NodeKind) -> bool {
    matches!(kind, NodeKind::Condition | NodeKind::Query)
}
