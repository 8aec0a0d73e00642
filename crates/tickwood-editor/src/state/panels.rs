//! Which panels are open, and what they hold between frames.

use egui::text::LayoutJob;
use egui::{Context, Pos2, Rect};
use tickwood::Span;

use super::picker::{Picker, Purpose};
use crate::{Panel, Selection};

/// How long a message stays, in seconds: at least, and for each character.
const TOAST_TIME: f64 = 3.0;
const READING_TIME: f64 = 0.14;

/// The panels that share the left column, with the words on their tabs.
pub(crate) const TABS: [(Panel, &str); 4] = [
    (Panel::Palette, "Nodes"),
    (Panel::Trees, "Trees"),
    (Panel::Variables, "Variables"),
    (Panel::Events, "Events"),
];

#[derive(Debug)]
struct Toast {
    text: String,
    is_bad: bool,
    since: Option<f64>,
}

#[derive(Debug)]
pub(crate) struct Panels {
    pub tab: Panel,
    pub side_open: bool,
    pub inspector_open: bool,
    pub problems_open: bool,
    pub text_open: bool,
    pub help_open: bool,
    pub query: String,
    pub picker: Option<Picker>,
    pub text: TextView,
    toast: Option<Toast>,
    /// Whether the editor was the last thing clicked, and so has the keys.
    pub active: bool,
    /// Whether a widget had the focus when the last frame ended.
    pub had_focus: bool,
    pub dark: bool,
    /// Where the whole editor and its canvas were last drawn.
    pub rect: Rect,
    pub canvas_rect: Rect,
}

impl Default for Panels {
    fn default() -> Self {
        Self {
            tab: Panel::Palette,
            side_open: true,
            inspector_open: true,
            problems_open: false,
            text_open: false,
            help_open: false,
            query: String::new(),
            picker: None,
            text: TextView::default(),
            toast: None,
            active: true,
            had_focus: false,
            dark: true,
            rect: Rect::ZERO,
            canvas_rect: Rect::ZERO,
        }
    }
}

impl Panels {
    pub fn set_open(&mut self, panel: Panel, open: bool) {
        match panel {
            Panel::Inspector => self.inspector_open = open,
            Panel::Problems => self.problems_open = open,
            Panel::Text => self.text_open = open,
            _ if TABS.iter().any(|(tab, _)| *tab == panel) => {
                self.tab = panel;
                self.side_open = open;
            }
            _ => {}
        }
    }

    /// Starts on another file. One with a syntax error at `fault` opens as text, there.
    pub fn begin_file(&mut self, fault: Option<Span>) {
        self.picker = None;
        self.text = TextView::default();
        self.toast = None;
        self.text_open |= fault.is_some();
        self.text.scroll_to = fault.map(|span| span.start);
    }

    /// Ends whatever relied on the text as it was.
    pub fn interrupt(&mut self) {
        self.picker = None;
        self.toast = None;
        self.text.interrupt();
    }

    /// Opens the list of nodes or of search results, near `at` if given.
    pub fn pick(&mut self, purpose: Purpose, at: Option<Pos2>) {
        self.picker = Some(Picker::new(purpose, at));
    }

    /// Takes what is typed before a picker's field has the focus. Says whether there is a picker.
    pub fn type_ahead(&mut self, text: &str) -> bool {
        self.picker.as_mut().map(|picker| picker.append(text)).is_some()
    }

    pub fn is_busy(&self, context: &Context) -> bool {
        self.picker.is_some() || self.help_open || egui::Popup::is_any_open(context)
    }

    pub fn complain(&mut self, text: String) {
        self.toast = Some(Toast { text, is_bad: true, since: None });
    }

    pub fn tell(&mut self, text: String) {
        self.toast = Some(Toast { text, is_bad: false, since: None });
    }

    /// The message to show now, and whether it is bad news.
    pub fn toast(&mut self, context: &Context) -> Option<(&str, bool)> {
        let now = context.time();
        let Toast { text, since, .. } = self.toast.as_mut()?;
        let stay = TOAST_TIME.max(READING_TIME * text.chars().count() as f64);
        let left = *since.get_or_insert(now) + stay - now;
        self.toast.take_if(|_| left <= 0.0);
        let toast = self.toast.as_ref()?;
        context.request_repaint_after_secs(left as f32);
        Some((&toast.text, toast.is_bad))
    }
}

#[derive(Debug, Default)]
pub(crate) struct TextView {
    /// The colored text, with the revision and theme that it is for.
    pub colored: Option<((u64, bool), LayoutJob)>,
    /// When the last keystroke came, if nothing else has changed the text since.
    pub typed_at: Option<f64>,
    /// The selection that the view last scrolled to.
    pub shown: Selection,
    pub cursor: Option<usize>,
    /// A byte to bring into view.
    pub scroll_to: Option<u32>,
}

impl TextView {
    pub fn interrupt(&mut self) {
        self.typed_at = None;
    }
}
