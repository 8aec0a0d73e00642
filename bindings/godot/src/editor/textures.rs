//! egui's textures, as Godot's.

use std::collections::HashMap;

use egui::epaint::ImageDelta;
use egui::{ImageData, TextureId, TexturesDelta};
use godot::classes::ClassDb;
use godot::prelude::*;

/// `Image.FORMAT_RGBA8`
const FORMAT: i32 = 5;
const PIXEL_BYTES: usize = 4;

#[derive(Default)]
pub struct Textures(HashMap<TextureId, Texture>);

/// Godot cannot update a part of a texture, so the whole of it is kept here.
struct Texture {
    size: [usize; 2],
    bytes: Vec<u8>,
    /// An `ImageTexture`, unless the bytes have changed since it was made.
    uploaded: Option<Gd<Resource>>,
}

impl Textures {
    /// Says whether anything has changed.
    pub fn apply(&mut self, mut changes: TexturesDelta) -> bool {
        let has_changed = !changes.is_empty();
        for (id, deltas) in changes.set.drain() {
            deltas.iter().for_each(|delta| self.set(id, delta));
        }
        for id in changes.free.drain() {
            self.0.remove(&id);
        }
        has_changed
    }

    fn set(&mut self, id: TextureId, delta: &ImageDelta) {
        let ImageData::Color(image) = &delta.image;
        let bytes: Vec<_> = image.pixels.iter().flat_map(|pixel| pixel.to_array()).collect();
        let Some([left, top]) = delta.pos else {
            self.0.insert(id, Texture { size: image.size, bytes, uploaded: None });
            return;
        };
        let Some(texture) = self.0.get_mut(&id).filter(|_| !bytes.is_empty()) else { return };
        for (y, row) in (top..).zip(bytes.chunks(image.width() * PIXEL_BYTES)) {
            let start = (y * texture.size[0] + left) * PIXEL_BYTES;
            texture.bytes[start..start + row.len()].copy_from_slice(row);
        }
        texture.uploaded = None;
    }

    /// The `ImageTexture`. Whoever draws with it keeps it for as long as the drawing is shown.
    pub fn get(&mut self, id: TextureId) -> Option<Gd<Resource>> {
        let Texture { size, bytes, uploaded } = self.0.get_mut(&id)?;
        Some(uploaded.get_or_insert_with(|| upload(*size, bytes)).clone())
    }
}

fn upload([width, height]: [usize; 2], bytes: &[u8]) -> Gd<Resource> {
    let mut classes = ClassDb::singleton();
    let has_mipmaps = false;
    let bytes = PackedByteArray::from(bytes);
    let arguments = vslice![width as i64, height as i64, has_mipmaps, FORMAT, bytes];
    let image = classes.class_call_static("Image", "create_from_data", arguments);
    classes.class_call_static("ImageTexture", "create_from_image", &[image]).to()
}
