//! The system's fonts, for the letters that egui's own lack.

use std::collections::HashSet;

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::epaint::{ClippedShape, Shape};
use egui::{Context, FontData, FontFamily, FontId};
use godot::classes::{FileAccess, Os};
use godot::prelude::*;

/// How the files begin that egui can read. It panics on any other.
const SIGNATURES: [&[u8]; 3] = [b"\0\x01\0\0", b"OTTO", b"ttcf"];

#[derive(Default)]
pub struct Fallbacks {
    /// The letters that have been looked for, and the fonts that have been tried.
    letters: HashSet<char>,
    paths: HashSet<GString>,
}

impl Fallbacks {
    /// Adds a font for a letter of `shapes` that has none, and says whether it did. The font counts
    /// from the next frame on, so the other letters wait for that.
    pub fn find(&mut self, context: &Context, shapes: &[ClippedShape]) -> bool {
        let texts = shapes.iter().filter_map(|it| match &it.shape {
            Shape::Text(text) => Some(text.galley.text()).filter(|text| !text.is_ascii()),
            _ => None,
        });
        let mut letters = texts.flat_map(str::chars).filter(|it| it.is_alphabetic());
        let is_drawn = |letter| context.fonts_mut(|it| it.has_glyph(&FontId::default(), letter));
        letters.any(|it| self.letters.insert(it) && !is_drawn(it) && self.add_for(context, it))
    }

    fn add_for(&mut self, context: &Context, letter: char) -> bool {
        let paths =
            Os::singleton().get_system_font_path_for_text("sans-serif", &letter.to_string());
        let Some(path) = paths.get(0).filter(|path| self.paths.insert(path.clone())) else {
            return false;
        };
        let bytes = FileAccess::get_file_as_bytes(&path).to_vec();
        if !SIGNATURES.iter().any(|signature| bytes.starts_with(signature)) {
            return false;
        }
        let families = [FontFamily::Proportional, FontFamily::Monospace]
            .map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
        let data = FontData::from_owned(bytes);
        context.add_font(FontInsert::new(&path.to_string(), data, families.into()));
        true
    }
}
