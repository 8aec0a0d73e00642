//! Fonts for the letters that the built-in ones lack.

use egui::{Context, FontId};

/// Puts these behind the built-in fonts, in place of any that were there.
#[cfg(target_arch = "wasm32")]
pub fn install(context: &Context, fonts: impl IntoIterator<Item = egui::FontData>) {
    let mut definitions = egui::FontDefinitions::default();
    for (number, font) in fonts.into_iter().enumerate() {
        let name = format!("fallback {number}");
        definitions.font_data.insert(name.clone(), font.into());
        for family in definitions.families.values_mut() {
            family.push(name.clone());
        }
    }
    context.set_fonts(definitions);
    context.request_repaint();
}

/// Whether a letter of `text` would be drawn as a box.
pub fn lacks_letters(context: &Context, text: &str) -> bool {
    let mut letters = text.chars().filter(|it| !it.is_ascii() && it.is_alphabetic());
    context.fonts_mut(|fonts| letters.any(|letter| !fonts.has_glyph(&FontId::default(), letter)))
}
