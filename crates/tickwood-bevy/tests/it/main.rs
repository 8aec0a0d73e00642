//! The plugin in headless apps.

mod cloning;
mod components;
mod data;
mod disabling;
mod events;
mod halting;
#[cfg(feature = "link")]
mod link;
mod loading;
mod parameters;
mod reloading;
mod rig;
mod saving;
mod scene;
mod ticking;
