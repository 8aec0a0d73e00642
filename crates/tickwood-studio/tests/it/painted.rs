//! What the last frame drew, which a screen reader's labels do not tell.

use std::sync::Arc;

use egui::{Galley, Shape};

use crate::user::User;

pub fn painted_texts(user: &User) -> Vec<Arc<Galley>> {
    let text = |shape: &Shape| match shape {
        Shape::Text(text) => Some(text.galley.clone()),
        _ => None,
    };
    user.harness.output().shapes.iter().filter_map(|clipped| text(&clipped.shape)).collect()
}
