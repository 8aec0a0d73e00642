//! Tests of the widget, through its user interface.

mod canvas;
mod drafts;
mod fidgeting;
mod fixtures;
mod host;
mod layers;
mod machines;
mod panels;
mod trees;
mod user;
mod workspace;
