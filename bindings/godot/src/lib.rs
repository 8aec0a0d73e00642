//! Tickwood as a GDExtension.
//!
//! A `behavior` is text. With an actor's script, whose `leaves` are found by reflection, it compiles
//! to a `group`. Each `agent` node has a `runner` in one group, and the `world` holds all groups.

mod agent;
mod behavior;
mod clock;
#[cfg(feature = "editor")]
mod editor;
mod files;
mod group;
mod leaves;
mod link;
mod loader;
mod manifests;
mod output;
mod runner;
mod script;
mod settings;
mod statics;
mod values;
mod world;

use godot::prelude::*;

struct Extension;

// SAFETY: agents run on the main thread only. What other threads call shares nothing with them.
#[gdextension]
unsafe impl ExtensionLibrary for Extension {
    fn on_stage_init(stage: InitStage) {
        match stage {
            InitStage::Scene => {
                statics::register_enums();
                agent::send::register();
                settings::register();
                loader::register();
                if !godot::init::is_editor_hint() {
                    leaves::remember_classes();
                }
            }
            InitStage::Editor => register_help(),
            _ => {}
        }
    }

    fn on_main_loop_frame() {
        world::end_frame();
    }

    fn on_stage_deinit(stage: InitStage) {
        match stage {
            // Scripts must be let go of while their language is still there.
            InitStage::MainLoop => world::close(),
            InitStage::Scene => {
                script::abandoned::release();
                loader::unregister();
            }
            _ => {}
        }
    }
}

/// Gives the classes their pages in Godot's help.
fn register_help() {
    for page in [
        include_str!("help/Tickwood.xml"),
        include_str!("help/TickwoodAgent.xml"),
        include_str!("help/TickwoodBehavior.xml"),
    ] {
        // SAFETY: Godot copies this many bytes of UTF-8, and has this function at the editor's stage.
        unsafe {
            godot::sys::interface_fn!(editor_help_load_xml_from_utf8_chars_and_len)(
                page.as_ptr().cast(),
                page.len() as i64,
            );
        }
    }
}
