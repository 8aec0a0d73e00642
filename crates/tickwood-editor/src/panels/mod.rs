//! The panels around the canvas.

mod bars;
mod frame;
mod help;
mod highlight;
mod lists;
mod offers;
mod palette;
mod picker;
mod problem_list;
mod search;
mod text;
mod used_files;
mod uses;
