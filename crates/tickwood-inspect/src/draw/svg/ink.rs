//! SVG's shapes and text, and how wide text comes out.

use std::fmt::Display;

use tickwood::Status;
use unicode_width::UnicodeWidthChar;

use crate::colors::{self, Color, Family};
use crate::layout::Rect;
use crate::words;

pub(super) const PAPER: &str = "#FFFFFF";
pub(super) const PANEL: &str = "#F6F7FA";
pub(super) const BORDER: &str = "#D5D9E0";
pub(super) const LINE: &str = "#8B95A5";

#[derive(Clone, Copy)]
pub(super) struct Font {
    pub size: f32,
    pub is_bold: bool,
    pub color: &'static str,
}

pub(super) const HEADING: Font = Font { size: 16.0, is_bold: true, color: "#1B1F27" };
pub(super) const TITLE: Font = Font { size: 13.0, ..HEADING };
pub(super) const DETAIL: Font = Font { size: 11.5, is_bold: false, color: "#39414F" };
pub(super) const CAPTION: Font = Font { size: 11.0, is_bold: false, color: "#66707F" };

impl Font {
    /// An estimate for Helvetica and its look-alikes: the viewer picks the font.
    pub fn width(self, text: &str) -> f32 {
        let em = |c: char| match c {
            'i' | 'j' | 'l' | '\'' | '|' => 0.24,
            ' ' | 'f' | 't' | 'I' | '.' | ',' | ':' | ';' | '!' | '/' => 0.29,
            'r' | '(' | ')' | '-' | '"' | '`' => 0.35,
            'm' | 'M' | 'W' | '%' | '@' | '…' => 0.92,
            'w' | '&' | 'A'..='Z' => 0.72,
            c if c.is_ascii() => 0.57,
            c => [0.0, 0.7, 1.05][c.width().unwrap_or(1).min(2)],
        };
        (text.chars().map(em).sum::<f32>() * self.size * if self.is_bold { 1.09 } else { 1.0 })
            .ceil()
    }
}

/// Breaks text into at most four short lines, at spaces where there are some.
pub(super) fn wrap(text: &str) -> Vec<String> {
    const COLUMNS: usize = 30;
    let mut lines = Vec::new();
    let mut rest = text.trim();
    while lines.len() < 3
        && let Some((limit, _)) = rest.char_indices().nth(COLUMNS)
    {
        let comma = rest[..limit].rfind(", ").map(|at| at + 1).filter(|&at| at > limit / 3);
        let end = comma.or(rest[..limit].rfind(' ')).unwrap_or(limit);
        lines.push(rest[..end].to_owned());
        rest = rest[end..].trim_start();
    }
    lines.extend((!rest.is_empty()).then(|| words::clip(rest, COLUMNS)));
    lines
}

pub(super) fn escape(text: &str) -> String {
    words::visible(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// Elements, in painting order.
#[derive(Default)]
pub(super) struct Ink(pub String);

impl Ink {
    pub fn line(&mut self, element: impl AsRef<str>) {
        self.0.extend([element.as_ref(), "\n"]);
    }

    /// Adds `inner` with its origin moved to `x`, `y`.
    pub fn place(&mut self, inner: &Self, [x, y]: [f32; 2]) {
        self.line(format!("<g transform=\"translate({x:.1} {y:.1})\">\n{}</g>", inner.0));
    }

    pub fn rect(&mut self, rect: Rect, radius: f32, fill: impl Display, stroke: impl Display) {
        let [x, y] = rect.min;
        let [width, height] = rect.size();
        self.line(format!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="{radius}" fill="{fill}" stroke="{stroke}"/>"#
        ));
    }

    /// Text that begins at `x` and has its middle at height `y`.
    pub fn text(&mut self, at: [f32; 2], font: Font, text: &str) {
        self.anchored(at, font, &escape(text), "");
    }

    /// A heading with a caption after it. The viewer places that, since it may have a wider font.
    pub fn heading(&mut self, at: [f32; 2], title: &str, caption: &str) {
        let Font { size, color, .. } = CAPTION;
        let caption = format!(
            r#"<tspan dx="12" font-size="{size}" font-weight="normal" fill="{color}">{}</tspan>"#,
            escape(caption)
        );
        self.anchored(at, HEADING, &(escape(title) + &caption), "");
    }

    pub fn centered(&mut self, at: [f32; 2], font: Font, text: &str) {
        self.anchored(at, font, &escape(text), r#" text-anchor="middle""#);
    }

    fn anchored(&mut self, [x, y]: [f32; 2], font: Font, markup: &str, anchor: &str) {
        let Font { size, is_bold, color } = font;
        let y = y + 0.35 * size;
        let weight = if is_bold { r#" font-weight="bold""# } else { "" };
        self.line(format!(
            r#"<text x="{x:.1}" y="{y:.1}" font-size="{size}" fill="{color}"{weight}{anchor}>{markup}</text>"#
        ));
    }

    /// Strokes a path that is drawn around the origin.
    pub fn icon(&mut self, [x, y]: [f32; 2], path: &str, color: Color) {
        self.line(format!(
            r#"<path transform="translate({x:.1} {y:.1})" d="{path}" fill="none" stroke="{color}" stroke-width="1.8"/>"#
        ));
    }

    pub fn connector(&mut self, path: &str, color: impl Display, is_dashed: bool) {
        let dashes = if is_dashed { r#" stroke-dasharray="4 5""# } else { "" };
        self.line(format!(
            r#"<path d="{path}" fill="none" stroke="{color}" stroke-width="1.6"{dashes}/>"#
        ));
    }

    /// A round badge with the icon of a status.
    pub fn badge(&mut self, at: [f32; 2], status: Option<Status>) {
        let path = match status {
            None => "M-3 0H3",
            Some(Status::Running) => "M-2-3.2L3.4 0L-2 3.2ZM-1 0H1",
            Some(Status::Success) => "M-3.8 0L-1 3L3.8-3",
            Some(Status::Failure) => "M-3-3L3 3M3-3L-3 3",
        };
        self.rect(Rect::centered(at, [18.0; 2]), 9.0, colors::status(status), PAPER);
        self.icon(at, path, Color(0xFF, 0xFF, 0xFF));
    }

    /// Marks a box with a status: a ring unless it is idle, and a badge on its top right corner.
    pub fn status(&mut self, rect: Rect, radius: f32, status: Option<Status>) {
        let word = status.map_or("idle".into(), |status| status.to_string());
        self.line(format!(r#"<g class="{word}" stroke-width="2">"#));
        if status.is_some() {
            self.rect(rect.grown(2.0), radius + 2.0, "none", colors::status(status));
        }
        self.badge([rect.max[0] - 3.0, rect.min[1] + 1.0], status);
        self.line("</g>");
    }
}

/// A kind's icon. They are paths, since a viewer's fonts may lack any symbol.
pub(super) fn icon(family: Family) -> &'static str {
    match family {
        Family::Selector => "M0-7V-1M0-1L-6 6M0-1L6 6M-6 2V6H-2M6 2V6H2",
        Family::Sequence => "M-7 0H7M2-5L7 0L2 5",
        Family::Parallel => "M-7-4H7M4-7L7-4L4-1M-7 4H7M4 1L7 4L4 7",
        Family::Composite => "M0-7V6M-6 6V0H6V6",
        Family::Condition => "M-4-3A4 4 0 1 1 1.8 .5Q0 1.4 0 3M0 6.6V6.8",
        Family::Action => "M2-8L-5 1H0L-2 8L5-1H0Z",
        Family::Inverter => "M-7-3H7M4-6L7-3M7 3H-7M-4 6L-7 3",
        Family::Repeater => "M5.6-2.4A6 6 0 1 0 5.4 3M6.4-7V-2H1.6",
        Family::Guard => "M0-7L6-5V0Q6 5 0 7.5Q-6 5-6 0V-5Z",
        Family::Timer => "M0-7A7 7 0 1 0 0 7A7 7 0 1 0 0-7M0-3.5V0L3 2",
        Family::Decorator => "M0-7L7 0L0 7L-7 0Z",
        Family::Machine | Family::State => "M-7-7H-1V-1H-7ZM1 1H7V7H1ZM-1-4H4V1M-4-1V4H1",
        Family::Call => "M-2-6H-6V6H6V2M0 0L6-6M2-6H6V-2",
        Family::Unknown => "M0-6V2M0 6V6.2",
    }
}
