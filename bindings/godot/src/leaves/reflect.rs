//! Reads what an actor's script and the project's leaf classes offer.

use std::collections::BTreeMap;

use godot::classes::Script;
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;
use tickwood::Type;
use tickwood::document::{EventDecl, HostKind, Param};

use super::classes::{LeafClass, classes};
use super::comments::Outline;
use super::leaf::{Code, HaltMethod, Leaf, Method, Parameter, Returns};
use super::types::{ScriptType, add_enum, enums_of};
use crate::statics::STATUS_ENUM;
use crate::values::{self, Enums};

#[derive(Default)]
pub struct Offer {
    pub leaves: BTreeMap<String, Leaf>,
    pub enums: Enums,
    /// One for each signal that the actor's script declares.
    pub events: Vec<EventDecl>,
    /// Why each other class, or value of a signal, is left out.
    pub refused: BTreeMap<String, String>,
}

impl Offer {
    pub fn of(actor: Option<&Gd<Script>>) -> Self {
        let mut offer = Self::default();
        // The actor's enums go first, so that they keep their names whatever classes there are.
        for (name, members) in actor.map(enums_of).unwrap_or_default() {
            add_enum(&mut offer.enums, "", &name, members);
        }
        for class in classes() {
            if let Err(cause) = offer.add_class(&class) {
                let path = &class.paths[0];
                offer.refused.insert(class.node, format!("`{path}` is no node: {cause}"));
            }
        }
        if let Some(script) = actor {
            offer.add_methods(script);
            offer.add_signals(script);
        }
        offer
    }

    fn add_methods(&mut self, script: &Gd<Script>) {
        let outline = outline(script);
        let methods = methods(script);
        for (name, method) in methods.iter().filter(|(name, _)| !name.starts_with(['_', '@'])) {
            let returns = self.returns(method, script);
            let kind = match &returns {
                Returns::Nothing | Returns::Status => HostKind::Action,
                Returns::Value(ty) if ty.in_behavior() == Ok(Type::Bool.into()) => {
                    HostKind::Condition
                }
                Returns::Value(_) => HostKind::Query,
            };
            let mut params = self.parameters(method, script);
            let is_delta = |it: &Parameter| {
                it.name == "delta" && it.ty.in_behavior() == Ok(Type::Float.into())
            };
            let delta_at = params.iter().position(is_delta).filter(|_| kind == HostKind::Action);
            if let Some(index) = delta_at {
                params.remove(index);
            }
            let halt_name = format!("_halt_{name}");
            let halt = methods.get(&halt_name).map(|it| HaltMethod {
                name: StringName::from(&halt_name),
                takes_reason: !dictionaries(&it.get_or_nil("args")).is_empty(),
            });
            let written = outline.functions.get(name);
            let leaf = Leaf {
                name: GString::from(name).to_pascal_case().to_string(),
                kind,
                is_instant: matches!(returns, Returns::Nothing)
                    && written.is_some_and(|it| !it.awaits),
                doc: written.map(|it| it.doc.clone()).unwrap_or_default(),
                has_text: script.has_source_code(),
                params,
                returns,
                takes_freed: false,
                code: Code::Method(Method { name: name.into(), delta_at, halt }),
            };
            self.leaves.insert(leaf.name.clone(), leaf);
        }
    }

    fn returns(&mut self, method: &VarDictionary, script: &Gd<Script>) -> Returns {
        let info: VarDictionary = method.get_or_nil("return").try_to().unwrap_or_default();
        if string(&info, "class_name") == STATUS_ENUM {
            Returns::Status
        } else if int(&info, "type") == 0 && !has_usage(&info, PropertyUsageFlags::NIL_IS_VARIANT) {
            Returns::Nothing
        } else {
            Returns::Value(ScriptType::read(&info, script, &mut self.enums))
        }
    }

    fn parameters(&mut self, method: &VarDictionary, script: &Gd<Script>) -> Vec<Parameter> {
        let args = dictionaries(&method.get_or_nil("args"));
        let defaults = values::array(&method.get_or_nil("default_args"));
        let first_default = args.len().saturating_sub(defaults.as_ref().map_or(0, |it| it.len()));
        let parameter = |(index, info): (usize, &VarDictionary)| Parameter {
            // A leading underscore only says that the function has no use for it.
            name: string(info, "name").trim_start_matches('_').into(),
            property: StringName::default(),
            ty: ScriptType::read(info, script, &mut self.enums),
            default: index.checked_sub(first_default).and_then(|it| defaults.as_ref()?.get(it)),
            is_out: false,
        };
        args.iter().enumerate().map(parameter).collect()
    }

    /// An event has its signal's values, up to the first that a behavior cannot hold.
    fn add_signals(&mut self, script: &Gd<Script>) {
        for signal in dictionaries(&script.to_variant().call("get_script_signal_list", &[])) {
            let mut event = EventDecl::new(string(&signal, "name"));
            for field in self.parameters(&signal, script) {
                let Ok(ty) = field.ty.in_behavior() else {
                    let cause = format!(
                        "a signal's values are left out from the first that a behavior cannot \
                        hold, here `{}`",
                        field.name
                    );
                    self.refused.insert(event.name.clone(), cause);
                    break;
                };
                event.fields.push(Param::new(field.name, ty.ty()).with_type(ty));
            }
            self.events.push(event);
        }
        // `on done` and the like ask about a state's body, so no event can have those names.
        let is_reserved = |name: &str| ["done", "success", "failure"].contains(&name);
        self.events.retain(|event| !event.name.starts_with('_') && !is_reserved(&event.name));
        self.events.sort_by(|a, b| a.name.cmp(&b.name));
    }

    /// The error says why it is no node.
    fn add_class(&mut self, class: &LeafClass) -> Result<(), &'static str> {
        let script = load_compiled(&class.paths[0]).ok_or("it has errors")?;
        let kind = lineage(Some(script.clone())).find_map(|it| kind_of_base(&it));
        let kind = kind.ok_or("it extends no leaf class")?;
        if script.is_abstract() {
            return Err("it is `@abstract`");
        }
        let methods = methods(&script);
        let written = |name: &str| own_lineage(&script).iter().any(|it| defines(it, name));
        if kind == HostKind::Action && !written("_start") && !written("_tick") {
            return Err("it has neither `_start` nor `_tick`");
        }
        // Only an object tells the values that its variables start at.
        let sample = crate::script::call(&script.to_variant(), &"new".into(), &[]).ok();
        let sample = sample.and_then(|it| it.try_to::<Gd<RefCounted>>().ok());
        let sample = sample.ok_or("`new()` fails for it")?;
        let mut params = Vec::new();
        for info in variables(&script) {
            let property = string(&info, "name");
            let out_name = property.strip_prefix("out_").filter(|_| kind == HostKind::Action);
            params.push(Parameter {
                name: out_name.unwrap_or(&property).into(),
                property: StringName::from(&property),
                ty: ScriptType::read(&info, &script, &mut self.enums),
                default: Some(sample.get(&property)),
                is_out: out_name.is_some(),
            });
        }
        // Any other variable is the class's own business.
        params.retain(|it| it.ty.in_behavior().is_ok());
        let returns = match kind {
            HostKind::Action => Returns::Status,
            HostKind::Query => {
                self.returns(methods.get("_query").ok_or("it has no `_query`")?, &script)
            }
            _ => self.returns(methods.get("_check").ok_or("it has no `_check`")?, &script),
        };
        let outline = outline(&script);
        let start = outline.functions.get("_start");
        let leaf = Leaf {
            name: class.node.clone(),
            kind,
            is_instant: start.is_some_and(|it| !it.awaits)
                && !outline.functions.contains_key("_tick"),
            doc: outline.doc,
            has_text: script.has_source_code(),
            params,
            returns,
            takes_freed: sample.get("FREED_IS_NULL").booleanize(),
            code: Code::Class(script.to_variant()),
        };
        self.leaves.insert(leaf.name.clone(), leaf);
        Ok(())
    }
}

/// A script that does not compile loads too, but has no base, and would seem to offer nothing.
pub fn load_compiled(path: &str) -> Option<Gd<Script>> {
    try_load::<Script>(path).ok().filter(|it| !it.get_instance_base_type().is_empty())
}

/// Whether the script itself has this method. Godot lists it once more than for the script's base.
fn defines(script: &Gd<Script>, method: &str) -> bool {
    let count = |script: &Gd<Script>| {
        let all = dictionaries(&script.to_variant().call("get_script_method_list", &[]));
        all.iter().filter(|it| string(it, "name") == method).count()
    };
    count(script) > script.get_base_script().as_ref().map_or(0, count)
}

/// A script, and then each of its bases.
pub fn lineage(script: Option<Gd<Script>>) -> impl Iterator<Item = Gd<Script>> {
    std::iter::successors(script, |it| it.get_base_script())
}

/// What the classes that extend this script are, if it is one of the addon's base classes.
fn kind_of_base(script: &Gd<Script>) -> Option<HostKind> {
    match script.get_global_name().to_string().as_str() {
        "TickwoodAction" => Some(HostKind::Action),
        "TickwoodCondition" => Some(HostKind::Condition),
        "TickwoodQuery" => Some(HostKind::Query),
        _ => None,
    }
}

/// A script's lineage without the addon's base classes, and with the bases first.
fn own_lineage(script: &Gd<Script>) -> Vec<Gd<Script>> {
    let is_own = |it: &Gd<Script>| kind_of_base(it).is_none();
    let mut own: Vec<_> = lineage(Some(script.clone())).take_while(is_own).collect();
    own.reverse();
    own
}

/// With what it inherits. An override without a comment keeps that of its base.
fn outline(script: &Gd<Script>) -> Outline {
    let mut whole = Outline::default();
    for script in own_lineage(script) {
        let own = Outline::of(&script.get_source_code().to_string());
        whole.doc = own.doc;
        for (name, function) in own.functions {
            let known = whole.functions.entry(name).or_default();
            known.awaits = function.awaits;
            if !function.doc.is_empty() {
                known.doc = function.doc;
            }
        }
    }
    whole
}

/// Godot lists an override before the method that it replaces.
fn methods(script: &Gd<Script>) -> BTreeMap<String, VarDictionary> {
    let all = dictionaries(&script.to_variant().call("get_script_method_list", &[]));
    all.into_iter().rev().map(|method| (string(&method, "name"), method)).collect()
}

/// The public variables of a leaf class: its own, and then those that it inherits.
fn variables(script: &Gd<Script>) -> Vec<VarDictionary> {
    let mut all = dictionaries(&script.to_variant().call("get_script_property_list", &[]));
    all.retain(|info| {
        let name = string(info, "name");
        let is_public = !name.starts_with('_') && name != "actor" && name != "agent";
        is_public && has_usage(info, PropertyUsageFlags::SCRIPT_VARIABLE)
    });
    all
}

fn has_usage(info: &VarDictionary, flag: PropertyUsageFlags) -> bool {
    int(info, "usage") as u64 & flag.ord() != 0
}

pub fn dictionaries(array: &Variant) -> Vec<VarDictionary> {
    let Some(items) = values::array(array) else { return Vec::new() };
    items.iter_shared().filter_map(|item| item.try_to().ok()).collect()
}

pub fn string(info: &VarDictionary, key: &str) -> String {
    values::text(&info.get_or_nil(key)).unwrap_or_default()
}

pub fn int(info: &VarDictionary, key: &str) -> i64 {
    info.get_or_nil(key).try_to().unwrap_or_default()
}
