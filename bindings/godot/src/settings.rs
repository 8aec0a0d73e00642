//! The addon's project settings.

use godot::classes::Engine;
use godot::prelude::*;
use godot::register::info::PropertyHint;

const LINK_ENABLED: &str = "tickwood/link/enabled";
const LINK_PORT: &str = "tickwood/link/port";
const DEFAULT_PORT: u16 = 7878;

/// Calls a method of one of Godot's singletons, most of which the `godot` crate is built without.
pub fn call_singleton(singleton: &str, method: &str, args: &[Variant]) -> Variant {
    let found = Engine::singleton().get_singleton(singleton);
    found.map(|mut it| it.call(method, args)).unwrap_or_default()
}

pub fn project(method: &str, args: &[Variant]) -> Variant {
    call_singleton("ProjectSettings", method, args)
}

/// Whether Godot's editor has started this game, and listens to it.
pub fn is_debugged() -> bool {
    call_singleton("EngineDebugger", "is_active", &[]).booleanize()
}

pub fn register() {
    add(LINK_ENABLED, &true.to_variant(), PropertyHint::NONE, "");
    add(LINK_PORT, &DEFAULT_PORT.to_variant(), PropertyHint::RANGE, "0,65535");
}

fn add(name: &str, default: &Variant, hint: PropertyHint, hint_string: &str) {
    if !project("has_setting", vslice![name]).booleanize() {
        project("set_setting", &[name.to_variant(), default.clone()]);
    }
    project("set_initial_value", &[name.to_variant(), default.clone()]);
    project("set_as_basic", vslice![name, true]);
    let info: VarDictionary = vdict! {
        "name" => name,
        "type" => default.get_type().ord(),
        "hint" => hint.ord(),
        "hint_string" => hint_string,
    };
    project("add_property_info", vslice![info]);
}

/// The first port for the live link to try, unless the link is switched off.
pub fn link_port() -> Option<u16> {
    let setting = |name: &str| project("get_setting_with_override", vslice![name]);
    setting(LINK_ENABLED).booleanize().then(|| setting(LINK_PORT).try_to().unwrap_or(DEFAULT_PORT))
}
