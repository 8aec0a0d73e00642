//! The resource that a `.tw` file loads as.

use godot::classes::Script;
use godot::prelude::*;
use tickwood::Source;

use crate::{files, leaves, output, world};

#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct TickwoodBehavior {
    #[export(multiline)]
    #[var(set = set_text)]
    text: GString,
    base: Base<Resource>,
}

#[godot_api]
impl TickwoodBehavior {
    #[func]
    fn set_text(&mut self, text: GString) {
        if text == self.text {
            return;
        }
        self.text = text;
        let behavior = self.to_gd();
        // Scripts that the reload calls may read the text, which this guard allows.
        let mut base = self.base_mut();
        if godot::sys::is_main_thread() {
            world::reload_users_of(&behavior);
        }
        base.emit_changed();
    }

    #[func(gd_self)]
    fn check(this: Gd<Self>, actor_script: Option<Gd<Script>>) -> PackedStringArray {
        let document = files::load(&source(&this)).document;
        let compiled = document.and_then(|it| leaves::compile(&it, None, actor_script.as_ref()));
        let Err(error) = compiled else { return PackedStringArray::new() };
        error.diagnostics().iter().map(|it| GString::from(&output::describe(it))).collect()
    }
}

impl TickwoodBehavior {
    pub fn with_text(text: &str) -> Gd<Self> {
        Gd::from_init_fn(|base| Self { text: text.into(), base })
    }
}

/// Its text under its path. One that has no path counts as a file at the project's root.
pub fn source(behavior: &Gd<TickwoodBehavior>) -> Source {
    let path = behavior.get_path().to_string();
    let name = if path.is_empty() { "res://behavior" } else { &path };
    Source::new(name, &behavior.bind().text.to_string())
}
