//! The nodes that take the place of a game's.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashSet};

use tickwood::catalog::{Accepts, NodeKind, Origin, Signature};
use tickwood::document::Item;
use tickwood::library::{Args, DynamicNode, RawMemory};
use tickwood::names::Constants;
use tickwood::program::{TermForm, VariableId};
use tickwood::{
    Behavior, Call, Catalog, Children, Document, Halt, Library, List, LoadError, Notes, Status,
    Text, Value,
};

use super::{Effect, Script};
use crate::values::Occurrence;

/// Compiles `document` to run `tree`, or its entry. Each node that it or `catalog` declares gets a
/// stand-in, unless `base` has the real one. Node and variable ids are those that a game with this
/// catalog would get.
pub fn compile(
    document: &Document,
    tree: Option<&str>,
    catalog: &Catalog,
    base: &Library<Script>,
) -> Result<Behavior<Script>, LoadError> {
    let mut library = base.clone();
    let declared = Catalog::from_manifest(document);
    let constants = LazyCell::new(|| Constants::new(document, catalog));
    for signature in catalog.iter().chain(declared.iter()).filter(|it| it.origin == Origin::Host) {
        if library.catalog().get(&signature.name).is_none_or(|it| it.origin != Origin::Host) {
            let zero = signature.result.as_ref().map(|ty| constants.zero(ty));
            library.dynamic(signature, Some(RawMemory::new(0)), StandIn::new(signature, zero));
        }
    }
    // Where the two differ, an edit has changed something of the document's own.
    let key = |item: &Item| Some((std::mem::discriminant(item), item.name()?.to_owned()));
    let own: HashSet<_> = document.files().flat_map(|file| &file.items).filter_map(key).collect();
    let mut manifest = catalog.manifest();
    manifest.items.retain(|item| key(item).is_none_or(|key| !own.contains(&key)));
    library.declare(&manifest);
    match tree {
        Some(tree) => library.compile_tree(document, tree),
        None => library.compile(document),
    }
}

/// All that `catalog` and `base` offer.
pub(crate) fn offered(catalog: &Catalog, base: &Library<Script>) -> Catalog {
    let mut manifest = base.manifest();
    manifest.used.push(catalog.manifest());
    Catalog::from_manifest(&manifest)
}

struct StandIn {
    name: Text,
    /// What an action answers until the script says otherwise.
    usual: Status,
    /// The same for a query.
    zero: Option<Value>,
    /// The names of its `out` parameters.
    outs: BTreeSet<String>,
}

impl DynamicNode<Script> for StandIn {
    fn check(&self, script: &Script, args: Args, _: &mut Notes) -> bool {
        script.note("check", &self.name);
        script.reply(&self.name, &args, Status::Failure.into()).status == Status::Success
    }

    fn query(&self, script: &Script, args: Args, _: &mut List) -> Value {
        let zero = self.zero.clone().unwrap_or(Value::Bool(false));
        script.reply(&self.name, &args, zero.clone().into()).value.unwrap_or(zero)
    }

    fn act(&self, script: &mut Script, args: Args, call: &mut Call) -> Status {
        script.note(if call.is_starting() { "start" } else { "resume" }, &self.name);
        let reply = script.reply(&self.name, &args, self.usual.into());
        self.perform(&reply.effects, call);
        reply.status
    }

    /// A game's own composite or decorator acts as a `sequence`.
    fn control(&self, _: Args, children: &mut Children<Script>) -> Status {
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

    fn halt(&self, script: &mut Script, _: Halt, call: &mut Call) {
        if call.node().children().len() == 0 {
            script.note("halt", &self.name);
            self.perform(script.when_halted.get(&self.name).map_or(&[], Vec::as_slice), call);
        }
    }
}

impl StandIn {
    fn new(signature: &Signature, zero: Option<Value>) -> Self {
        let is_instant = signature.kind == NodeKind::InstantAction;
        let params = signature.params.iter();
        let outs = params.filter(|param| matches!(param.accepts, Accepts::Out(_)));
        Self {
            name: signature.name.as_str().into(),
            usual: if is_instant { Status::Success } else { Status::Running },
            zero,
            outs: outs.map(|param| param.name.clone()).collect(),
        }
    }

    fn perform(&self, effects: &[Effect], call: &mut Call) {
        for effect in effects {
            match effect {
                Effect::Set(name, value) => {
                    // A variable that this behavior lacks, or has with another type, is not written.
                    if let Some(variable) = self.target(name, call) {
                        _ = call.set_variable(variable, value.clone());
                    }
                }
                Effect::Emit(occurrence) => {
                    let Occurrence { event, fields } = occurrence.fitted_to(call.program());
                    call.emit_with(&*event, &fields[..]);
                }
                Effect::Draw => _ = call.random(),
            }
        }
    }

    /// The action's `out` parameter with this name, or else the variable, at this call site if it
    /// is a tree's own.
    fn target(&self, name: &str, call: &Call) -> Option<VariableId> {
        let node = call.node();
        let program = call.program();
        if self.outs.contains(name) {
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
}
