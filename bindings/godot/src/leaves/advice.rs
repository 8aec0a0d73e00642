//! Help that fits Godot, in place of the compiler's own, which would have things declared.

use std::collections::BTreeMap;

use godot::classes::Script;
use godot::prelude::*;
use tickwood::Diagnostic;

use super::reflect::{dictionaries, lineage, string};
use super::types::is_pascal_case;

const WRITE_A_LEAF: &str =
    "give the actor's script a typed method for it, or write a leaf class with a `class_name`";

pub struct Adviser<'a> {
    pub actor: Option<&'a Gd<Script>>,
    /// Why each method, class or signal that behaviors cannot name is left out.
    pub refused: &'a BTreeMap<String, String>,
}

impl Adviser<'_> {
    pub fn improve(&self, diagnostic: &Diagnostic) -> Diagnostic {
        match self.help(diagnostic) {
            Some(help) => diagnostic.clone().with_help(help),
            None => diagnostic.clone(),
        }
    }

    fn help(&self, diagnostic: &Diagnostic) -> Option<String> {
        let message = diagnostic.message();
        let name = message.split('`').nth(1).unwrap_or_default();
        let is_missing = diagnostic.code() == "missing-host-node";
        if is_missing || matches!(diagnostic.code(), "unknown-node" | "unknown-name") {
            let is_to_declare = diagnostic.help().is_some_and(|it| it.contains("declare it"));
            let lacks_code = is_missing || is_to_declare && is_pascal_case(name);
            let known = self.refused.get(name).cloned().or_else(|| self.about_godots(name));
            return known.or(lacks_code.then(|| WRITE_A_LEAF.into()));
        }
        if message.contains("calls itself") && self.script_has_method(name) {
            return Some("a tree hides the script's method of the same name; rename one".into());
        }
        let is_plain_value = ["`bool`", "`int`", "`float`"].iter().any(|it| message.ends_with(it));
        (message.starts_with("expected `text`, found") && is_plain_value)
            .then(|| "put it in quotes, as in `\"true\"` or `\"10\"`".into())
    }

    /// For a name that means something in the actor's script.
    fn about_godots(&self, name: &str) -> Option<String> {
        let member = name.split('.').next().unwrap_or(name);
        let method = GString::from(name).to_snake_case().to_string();
        Some(match name {
            "self" => "the actor is `NodeAt(\".\")`".into(),
            "Vector2" | "Vector2i" => "write `vec2(x, y)`".into(),
            "Vector3" | "Vector3i" => "write `vec3(x, y, z)`".into(),
            _ if self.script_has(member) || self.engine_has("class_get_property_list", member) => {
                format!(
                    "a behavior cannot see the actor's `{member}`; write a method that returns it"
                )
            }
            _ if self.engine_has("class_get_method_list", &method) => format!(
                "only a script's own methods are nodes; write one that calls `{method}`, \
                or use `CallMethod(\"{method}\")`"
            ),
            _ => return None,
        })
    }

    /// Whether it has a variable or a constant of this name.
    fn script_has(&self, name: &str) -> bool {
        lineage(self.actor.cloned()).any(|script| {
            let variables = script.to_variant().call("get_script_property_list", &[]);
            lists(&variables, name) || script.get_script_constant_map().contains_key(name)
        })
    }

    fn script_has_method(&self, node: &str) -> bool {
        let method = GString::from(node).to_snake_case().to_string();
        let has =
            |it: &Gd<Script>| lists(&it.to_variant().call("get_script_method_list", &[]), &method);
        self.actor.is_some_and(has)
    }

    fn engine_has(&self, listing: &str, name: &str) -> bool {
        let class = self.actor.map_or_else(|| "Node".into(), |it| it.get_instance_base_type());
        lists(&crate::settings::call_singleton("ClassDB", listing, vslice![class]), name)
    }
}

fn lists(members: &Variant, name: &str) -> bool {
    dictionaries(members).iter().any(|it| string(it, "name") == name)
}
