//! The server, as an editor meets it.

mod completion;
mod connection;
mod editing;
mod editor;
mod files;
mod garbled;
mod hover;
mod navigation;
mod positions;
mod requests;
mod structure;
