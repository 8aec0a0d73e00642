//! The Tickwood studio: the editor widget with files, worlds and a debugger around it.
//!
//! This library is the inside of the `tickwood-studio` program, for that program, its tests and the
//! Godot addon. It has no public API. To put the editor in a game or a tool, use `tickwood-editor`.

mod actions;
mod app;
mod banners;
mod dialogs;
#[cfg(not(target_arch = "wasm32"))]
mod embedded;
mod file_tree;
mod files;
mod fonts;
mod host;
mod look;
mod menus;
mod preferences;
mod projects;
mod report;
mod running;
mod saving;
mod session;
mod sources;
mod toolbar;
mod upkeep;

#[doc(hidden)]
pub use app::Studio;
#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub use embedded::Embedded;
#[cfg(all(feature = "window", not(target_arch = "wasm32")))]
#[doc(hidden)]
pub use fonts::use_system_fonts;

/// "a", "a and b", "a, b and c", "a, b, c and 2 more"
fn listed(names: &[&str]) -> String {
    match names {
        [] => String::new(),
        [only] => (*only).into(),
        [first @ .., last] if names.len() <= 4 => format!("{} and {last}", first.join(", ")),
        _ => format!("{} and {} more", names[..3].join(", "), names.len() - 3),
    }
}

fn capitalized(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}
