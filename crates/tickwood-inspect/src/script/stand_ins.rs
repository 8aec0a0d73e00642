//! The nodes that take the place of a game's.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use tickwood::catalog::{Accepts, NodeKind, Origin, Signature};
use tickwood::document::{EventDecl, Item};
use tickwood::program::{Program, TermForm, VariableId};
use tickwood::{
    Action, Behavior, Call, Catalog, Children, Control, Document, Halt, Library, LoadError, Status,
    Text, Value,
};

use super::{Effect, Script};

/// Compiles `document` to run `tree`, or its first. Each node that it or `catalog` declares gets a
/// stand-in, unless `base` has the real one. Node and variable ids are those that a game with this
/// catalog would get.
pub fn compile(
    document: &Document,
    tree: Option<&str>,
    catalog: &Catalog,
    base: &Library<Script>,
) -> Result<Behavior<Script>, LoadError> {
    let (mut library, compiled) = (base.clone(), Compiled::default());
    let declared = Catalog::from_manifest(document);
    for signature in catalog.iter().chain(declared.iter()).filter(|it| it.origin == Origin::Host) {
        if library.catalog().get(&signature.name).is_none_or(|it| it.origin != Origin::Host) {
            stand_in(&mut library, signature, &compiled);
        }
    }
    // A library takes only variables that are named in Rust, so the catalog's come as a used file.
    let own: BTreeSet<_> = declared.variables().map(|variable| &variable.name).collect();
    let variables = catalog.variables().filter(|it| !own.contains(&it.name)).cloned();
    let events = catalog.events().map(|event| Item::Event(EventDecl::new(event)));
    let (mut document, mut offered) = (document.clone(), Document::default());
    offered.items = variables.map(Item::Var).chain(events).collect();
    document.used.extend((!offered.items.is_empty()).then_some(offered));
    let behavior = match tree {
        Some(tree) => library.compile_tree(&document, tree),
        None => library.compile(&document),
    }?;
    compiled.get_or_init(|| behavior.program().clone());
    Ok(behavior)
}

/// All that `catalog` and `base` offer.
pub(crate) fn offered(catalog: &Catalog, base: &Library<Script>) -> Catalog {
    let mut manifest = base.manifest();
    manifest.used.push(catalog.manifest());
    Catalog::from_manifest(&manifest)
}

fn stand_in(library: &mut Library<Script>, signature: &Signature, compiled: &Compiled) {
    let (name, params) = (signature.name.as_str(), signature.params.clone());
    let own = Text::from(name);
    match signature.kind {
        NodeKind::Condition => library.condition_with(name, params, move |script, args| {
            script.note("check", &own);
            script.reply(&own, args, Status::Failure).status == Status::Success
        }),
        NodeKind::Decorator => library.decorator(name, params, InOrder),
        NodeKind::Composite => library.composite(name, params, InOrder),
        kind => {
            let instant = kind == NodeKind::InstantAction;
            let usual = if instant { Status::Success } else { Status::Running };
            let outs = params.iter().filter(|param| matches!(param.accepts, Accepts::Out(_)));
            let outs: Vec<String> = outs.map(|param| param.name.clone()).collect();
            library.stateful(
                name,
                params,
                Leaf { name: own, usual, outs, compiled: compiled.clone() },
            );
            if instant { library.instant() } else { library }
        }
    }
    .doc(&signature.doc)
    .category(&signature.category);
}

/// Stands in for a game's own composite or decorator, as a `sequence`.
struct InOrder;

impl Control<Script> for InOrder {
    type Args = Vec<Value>;
    type Memory = ();

    fn tick(&self, _: Vec<Value>, (): &mut (), children: &mut Children<Script>) -> Status {
        for index in 0..children.len() {
            if children.last(index) != Some(Status::Success) {
                match children.tick(index) {
                    Status::Success => {}
                    other => return other,
                }
            }
        }
        Status::Success
    }
}

/// Stands in for an action.
struct Leaf {
    name: Text,
    usual: Status,
    /// The names of its `out` parameters.
    outs: Vec<String>,
    compiled: Compiled,
}

impl Leaf {
    fn perform(&self, effects: &[Effect], call: &mut Call) {
        for effect in effects {
            match effect {
                Effect::Set(name, value) => {
                    // A variable that this behavior lacks, or has with another type, is not written.
                    let variable =
                        self.compiled.get().and_then(|it| target(call, name, &self.outs, it));
                    _ = variable.map(|variable| call.set_variable(variable, value.clone()));
                }
                Effect::Emit(event) => _ = call.emit(event),
                Effect::Draw => _ = call.random(),
            }
        }
    }
}

impl Action<Script> for Leaf {
    type Args = Vec<Value>;
    type Memory = ();

    fn resume(
        &self,
        script: &mut Script,
        args: Vec<Value>,
        (): &mut (),
        call: &mut Call,
    ) -> Status {
        script.note(if call.is_starting() { "start" } else { "resume" }, &self.name);
        let reply = script.reply(&self.name, args, self.usual);
        self.perform(&reply.effects, call);
        reply.status
    }

    fn halt(&self, script: &mut Script, (): &mut (), _: Halt, call: &mut Call) {
        script.note("halt", &self.name);
        self.perform(script.when_halted.get(&self.name).map_or(&[], Vec::as_slice), call);
    }
}

/// A call cannot find a variable by a name that is only known at run time, so its program is kept.
type Compiled = Arc<OnceLock<Arc<Program>>>;

/// The action's `out` parameter with this name, or else the variable, at this call site if it is a
/// tree's own.
fn target(call: &Call, name: &str, outs: &[String], program: &Program) -> Option<VariableId> {
    let node = call.node();
    if outs.iter().any(|out| out == name) {
        let TermForm::Variable(variable) = node.argument(name)?.form() else { return None };
        return Some(variable);
    }
    if let Some(variable) = program.variable_named(name).filter(|it| it.call_site().is_none()) {
        return Some(variable.id());
    }
    let around = |site| program.node(site).is_some_and(|site| site.contains(node.id()));
    let mut named = program.variables().filter(|variable| variable.name() == name);
    named.find(|it| it.call_site().is_none_or(around)).map(|variable| variable.id())
}
