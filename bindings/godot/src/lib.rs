//! Tickwood as a GDExtension.

use godot::prelude::*;

struct Extension;

// SAFETY: the addon touches Godot's objects only on the thread that Godot calls it on.
#[gdextension]
unsafe impl ExtensionLibrary for Extension {}
