//! The importers, through the crate's public API.

mod behavior3;
mod files;
mod guesses;
mod limits;
mod mangling;
mod manual;
mod nested;
mod nested_traces;
mod olympe;
mod olympe_wiring;
mod pack;
mod support;
mod variations;
