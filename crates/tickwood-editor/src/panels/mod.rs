//! The panels around the canvas.

mod bars;
mod frame;
mod help;
mod highlight;
mod lists;
mod palette;
mod picker;
mod problem_list;
mod search;
mod text;
mod uses;
