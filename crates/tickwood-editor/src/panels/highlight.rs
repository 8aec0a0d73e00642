//! Colors `.tw` text.

use egui::text::LayoutJob;
use egui::{Color32, FontId, Stroke, TextFormat};
use tickwood::catalog::Origin;
use tickwood::{Catalog, Type};

use crate::edit::tokens;
use crate::look::{Look, Theme};
use crate::problems::Problems;

const KEYWORDS: &str = "version use var shared event condition action instant decorator composite \
                        tree test machine state any to on after when enter exit at out";

fn color(word: &str, catalog: &Catalog, theme: Theme) -> Color32 {
    let soft = |color: Color32| color.lerp_to_gamma(theme.text, 0.42);
    match catalog.get(word) {
        _ if word.starts_with("//") => theme.weak.lerp_to_gamma(theme.canvas, 0.18),
        _ if word.starts_with('"') => theme.good,
        _ if word.starts_with(|c: char| c.is_ascii_digit())
            || ["true", "false"].contains(&word) =>
        {
            theme.warning
        }
        _ if KEYWORDS.split(' ').any(|it| it == word) || Type::named(word).is_some() => {
            theme.accent
        }
        Some(node) if node.origin == Origin::Builtin => soft(Look::of(Some(node)).color()),
        _ if word.starts_with(|c: char| c.is_alphabetic() || c == '`') => theme.text,
        _ => theme.weak,
    }
}

/// `text` in color, with each problem underlined.
pub(super) fn highlight(
    text: &str,
    catalog: &Catalog,
    problems: &Problems,
    theme: Theme,
) -> LayoutJob {
    let (mut job, mut done) = (LayoutJob::default(), 0);
    let plain = TextFormat {
        line_height: Some(17.0),
        ..TextFormat::simple(FontId::monospace(12.5), theme.text)
    };
    for token in tokens(text) {
        job.append(&text[done..token.start], 0.0, plain.clone());
        let covers = |span: tickwood::Span| {
            (span.start..span.end.max(span.start + 1)).contains(&(token.start as u32))
        };
        let problem = problems.all.iter().find(|it| it.span.is_some_and(covers));
        let underline =
            problem.map(|it| Stroke::new(1.5, theme.severity(it.diagnostic.severity()).1));
        let (word, underline) = (&text[token.clone()], underline.unwrap_or_default());
        job.append(
            word,
            0.0,
            TextFormat { color: color(word, catalog, theme), underline, ..plain.clone() },
        );
        done = token.end;
    }
    job.append(&text[done..], 0.0, plain);
    job
}

#[cfg(test)]
#[test]
fn every_builtin_is_highlighted() {
    let color_of = |word| color(word, &Catalog::new(), Theme::DARK);
    for id in tickwood::catalog::BuiltinId::ALL {
        assert_ne!(color_of(id.name()), color_of("Attack"), "`{id}` is colored as plain text");
    }
}
