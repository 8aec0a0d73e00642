//! A breakpoint's condition. It is compiled as a behavior of one `check`, so that it has the
//! language's own types, operators and errors.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use tickwood::catalog::BuiltinId;
use tickwood::document::{Expr, Item, Node, Tree};
use tickwood::program::{NodeInfo, Program, TermForm, TermId, VariableId, VariableInfo};
use tickwood::{Behavior, Library, LoadError, Status, Value};

use crate::{scope, words};

const MOST_BYTES: usize = 1000;
/// No variable can be written with this name.
const TREE: &str = "the breakpoint's condition";

/// An expression over an agent's variables. Two are equal if their texts are.
#[derive(Clone)]
pub struct Condition(Arc<Compiled>);

struct Compiled {
    text: String,
    /// It has no node of a host, so nothing in it changes.
    behavior: AssertUnwindSafe<Behavior<()>>,
    inputs: Vec<Input>,
}

/// A variable that the expression reads.
struct Input {
    in_agent: VariableId,
    in_condition: VariableId,
}

impl Condition {
    /// Checks `text` as if it stood at `node` of `program`, or says in a sentence what is wrong.
    pub fn new(text: &str, program: &Program, node: NodeInfo) -> Result<Self, String> {
        if text.len() > MOST_BYTES {
            return Err(format!("a condition may have {MOST_BYTES} bytes"));
        }
        let expr: Expr = text.parse().map_err(|error| message(&error, text))?;
        let visible = visible_variables(program, node);
        let types = visible.iter().map(|(&name, it)| (name, it.full_type())).collect();
        let names: BTreeSet<_> = scope::names_in(&expr).collect();
        let mut document = scope::declarations(program, &names, &types);
        let check = Node::from(BuiltinId::Check).with_arg(expr);
        document.items.push(Item::Tree(Tree::new(TREE, check)));
        let behavior =
            Library::new().compile_tree(&document, TREE).map_err(|error| message(&error, text))?;

        let own = behavior.program();
        let mut inputs = Vec::new();
        for term in (0..).map_while(|index| own.term(TermId::new(index))) {
            match term.form() {
                TermForm::Variable(id) => {
                    let original = own.variable(id).and_then(|it| visible.get(it.name()));
                    inputs.extend(original.map(|it| Input { in_agent: it.id(), in_condition: id }));
                }
                TermForm::Latch | TermForm::Function("chance" | "random" | "dt" | "age") => {
                    let term = words::quoted(words::expression(term));
                    return Err(format!("{term} depends on more than the agent's variables"));
                }
                _ => {}
            }
        }
        let behavior = AssertUnwindSafe(behavior);
        Ok(Self(Arc::new(Compiled { text: text.into(), behavior, inputs })))
    }

    /// The expression as it was given.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// One that faults is false, as it would be in a guard.
    pub(super) fn holds(&self, value: impl Fn(VariableId) -> Option<Value>) -> bool {
        let mut agent = self.0.behavior.spawn(0);
        let mut copy = |input: &Input| {
            agent.view_mut().set_variable(input.in_condition, value(input.in_agent)?).ok()
        };
        self.0.inputs.iter().all(|input| copy(input).is_some())
            && agent.tick(&mut (), Duration::ZERO) == Status::Success
    }
}

impl PartialEq for Condition {
    fn eq(&self, other: &Self) -> bool {
        self.text() == other.text()
    }
}

impl fmt::Debug for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Condition").field(&self.text()).finish()
    }
}

/// Every variable by its full name, and those of the node's own tree by their short names too.
fn visible_variables<'p>(
    program: &'p Program,
    node: NodeInfo,
) -> BTreeMap<&'p str, VariableInfo<'p>> {
    let mut visible = BTreeMap::new();
    for variable in program.variables() {
        visible.entry(variable.name()).or_insert(variable);
    }
    let (tree, _) = node.written_at();
    let is_around = |site| program.node(site).is_some_and(|site| site.contains(node.id()));
    let locals = program.variables().filter(|it| it.is_local());
    for variable in locals.filter(|it| it.call_site().is_none_or(is_around)) {
        visible.insert(variable.name(), variable);
        let short = variable.name().strip_prefix(tree).and_then(|it| it.strip_prefix('.'));
        visible.extend(short.map(|name| (name, variable)));
    }
    visible
}

/// The first error, without the advice to declare what is unknown, which does not apply here.
fn message(error: &LoadError, text: &str) -> String {
    let Some(first) = error.diagnostics().first() else { return error.to_string() };
    let guess = first.help().filter(|help| help.starts_with("did you mean"));
    let message = match (first.code(), guess) {
        ("syntax", _) => {
            let column = first
                .place()
                .map_or(text.chars().count() + 1, |(source, span)| source.position(span.start).1);
            format!("{} (column {column})", first.message())
        }
        (_, Some(guess)) => format!("{}; {guess}", first.message()),
        ("unknown-name" | "unknown-event" | "unknown-function", None) => {
            format!("{}; a breakpoint can read only the agent's variables", first.message())
        }
        _ => first.message().into(),
    };
    words::visible(&message.replace("variable or condition", "variable"))
}
