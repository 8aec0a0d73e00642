//! What the user does on the canvas.

mod declared;
mod drag;
mod drop;
mod navigate;
mod notices;
mod pointer;
mod screen_reader;
mod show;
mod split;
mod welcome;
