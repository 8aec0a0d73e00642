//! Fonts for the letters that the built-in ones lack.

use egui::{Context, FontId};
#[cfg(any(feature = "window", target_arch = "wasm32"))]
use egui::{FontData, FontDefinitions};

/// Puts these behind the built-in fonts, in place of any that were there.
#[cfg(any(feature = "window", target_arch = "wasm32"))]
pub fn install(context: &Context, fonts: impl IntoIterator<Item = FontData>) {
    let mut definitions = FontDefinitions::default();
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

/// Installs the system's fonts for Chinese, Japanese and Korean. They can be slow to find, so the
/// first frames go without.
#[cfg(all(feature = "window", not(target_arch = "wasm32")))]
pub fn use_system_fonts(context: &Context) {
    let context = context.clone();
    std::thread::spawn(move || install(&context, system_fonts()));
}

#[cfg(all(feature = "window", not(target_arch = "wasm32")))]
fn system_fonts() -> Vec<FontData> {
    use fontique::{Collection, CollectionOptions, QueryFont, Script, SourceCache};

    let mut collection = Collection::new(CollectionOptions::default());
    let mut sources = SourceCache::default();
    let mut found: Vec<QueryFont> = Vec::new();
    // Each script and language, with a letter that fonts for the others may lack.
    for (script, language, letter) in [
        (b"Hani", "zh-CN", '们'),
        (b"Hani", "zh-TW", '們'),
        (b"Hani", "ja", '込'),
        (b"Hira", "ja", 'あ'),
        (b"Hang", "ko", '한'),
    ] {
        let draws = |font: &QueryFont| font.charmap().and_then(|it| it.map(letter)).is_some();
        if !found.iter().any(draws) {
            let mut query = collection.query(&mut sources);
            query.set_fallbacks((Script::from_bytes(*script), language));
            query.matches_with(|font| {
                found.extend(draws(font).then(|| font.clone()));
                if draws(font) {
                    fontique::QueryStatus::Stop
                } else {
                    fontique::QueryStatus::Continue
                }
            });
        }
    }
    let data = |font: &QueryFont| FontData {
        index: font.index,
        ..FontData::from_owned(font.blob.as_ref().into())
    };
    found.iter().map(data).collect()
}

/// Whether a letter of `text` would be drawn as a box.
pub fn lacks_letters(context: &Context, text: &str) -> bool {
    let mut letters = text.chars().filter(|it| !it.is_ascii() && it.is_alphabetic());
    context.fonts_mut(|fonts| letters.any(|letter| !fonts.has_glyph(&FontId::default(), letter)))
}
