//! The frame around the canvas: which panels are open, and where they go.

mod bars;
mod help;
mod highlight;
mod lists;
mod palette;
mod picker;
mod problem_list;
mod search;
mod text;

pub(crate) use picker::Purpose;
pub(crate) use problem_list::{capitalized, sentence};
pub(crate) use tickwood::plumbing::counted;

use egui::{Context, Frame, Margin, Pos2, Rect, Sense, Ui, UiBuilder};

use tickwood::Span;

use self::picker::Picker;
use self::text::TextView;
use crate::look::{self, Theme, widgets};
use crate::{Editor, Panel, Selection};

/// In less width than this, the inspector shares the left column.
const WIDE: f32 = 1150.0;
/// What the text view needs on top of that.
const TEXT_ROOM: f32 = 290.0;
/// How long a message stays, in seconds: at least, and for each character.
const TOAST_TIME: f64 = 3.0;
const READING_TIME: f64 = 0.14;

/// The panels that share the left column, with the words on their tabs.
const TABS: [(Panel, &str); 4] = [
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
    tab: Panel,
    side_open: bool,
    pub inspector_open: bool,
    problems_open: bool,
    pub text_open: bool,
    pub help_open: bool,
    query: String,
    picker: Option<Picker>,
    text: TextView,
    toast: Option<Toast>,
    /// Whether the editor was the last thing clicked, and so has the keys.
    pub active: bool,
    /// Whether a widget had the focus when the last frame ended.
    pub had_focus: bool,
    pub dark: bool,
    /// Where the whole editor and its canvas were last drawn.
    rect: Rect,
    canvas_rect: Rect,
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
                (self.tab, self.side_open) = (panel, open)
            }
            _ => {}
        }
    }

    /// Starts on another file. One with a syntax error at `fault` opens as text, there.
    pub fn begin_file(&mut self, fault: Option<Span>) {
        (self.picker, self.text, self.toast) = Default::default();
        self.text_open |= fault.is_some();
        self.text.scroll_to = fault.map(|span| span.start);
    }

    /// Ends whatever relied on the text as it was.
    pub fn interrupt(&mut self) {
        (self.picker, self.toast) = (None, None);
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

fn panel_frame(ui: &Ui, x: i8, y: i8) -> Frame {
    Frame::new().fill(Theme::of(ui).panel).inner_margin(Margin::symmetric(x, y))
}

impl Editor {
    pub(crate) fn frame(&mut self, host: &mut Ui) {
        let (rect, revision) = (host.available_rect_before_wrap(), self.revision);
        self.id = host.id().with("tickwood editor");
        (self.panels.rect, self.panels.dark) = (rect, host.visuals().dark_mode);
        let builder = UiBuilder::new().id(self.id).max_rect(rect).layout(egui::Layout::default());
        let ui = &mut host.new_child(builder.style(look::style_for(self.panels.dark)));
        ui.shrink_clip_rect(rect);
        host.allocate_rect(rect, Sense::hover());

        if let Some(press) =
            ui.input(|it| it.pointer.interact_pos().filter(|_| it.pointer.any_pressed()))
        {
            self.panels.active = rect.contains(press) || self.options.keeps_keys();
            self.press_ends_typing(press);
        }
        self.keyboard(ui);
        self.bars(ui);
        self.side_panels(ui);
        self.work_area(ui);
        self.picker_ui(ui);
        self.help_ui(ui);
        self.finish_typing();
        self.panels.had_focus = ui.memory(|memory| memory.focused().is_some());
        if self.revision != revision || !self.events.is_empty() {
            ui.ctx().request_repaint();
        }
    }

    fn tabs(&self) -> Vec<(Panel, &'static str)> {
        TABS.into_iter().filter(|(tab, _)| self.options.shows(*tab)).collect()
    }

    fn side_panels(&mut self, ui: &mut Ui) {
        let width = self.panels.rect.width();
        let lists = self.panels.side_open && !self.tabs().is_empty();
        let inspector = self.panels.inspector_open && self.options.shows(Panel::Inspector);
        let column = |panel: egui::Panel, size: f32| {
            let panel = panel.frame(panel_frame(ui, 0, 0)).default_size(size);
            panel.size_range(216.0..=(width * 0.36).max(216.0))
        };
        let roomy = if width > 1600.0 { 36.0 } else { 0.0 };
        let left = column(egui::Panel::left(self.id.with("left")), 222.0 + roomy);
        let right = column(egui::Panel::right(self.id.with("right")), 264.0 + roomy);
        let text = self.panels.text_open && self.options.shows(Panel::Text);
        let shares = inspector && width < WIDE + if text { TEXT_ROOM } else { 0.0 };
        if lists || shares {
            left.show(ui, |ui| match lists {
                true => self.left_column(ui, shares),
                false => self.inspector_ui(ui),
            });
        }
        if inspector && !shares {
            right.show(ui, |ui| self.inspector_ui(ui));
        }
    }

    /// The tabs, and under them the inspector if it has no column of its own and something to show.
    fn left_column(&mut self, ui: &mut Ui, shares: bool) {
        if shares && (self.selection != Selection::Nothing || self.inspector.wants_focus()) {
            let height = ui.available_height();
            let panel = egui::Panel::bottom(self.id.with("lower")).frame(panel_frame(ui, 0, 0));
            let panel = panel.resizable(true).default_size(height * 0.58);
            panel.size_range(height * 0.2..=height * 0.85).show(ui, |ui| self.inspector_ui(ui));
        }
        egui::CentralPanel::no_frame().frame(panel_frame(ui, 8, 8)).show(ui, |ui| {
            let tabs = self.tabs();
            if tabs.iter().all(|(tab, _)| *tab != self.panels.tab) {
                self.panels.tab = tabs[0].0;
            }
            if tabs.len() > 1 {
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 0.0;
                    for (tab, name) in tabs {
                        if widgets::choice(ui, name, tab == self.panels.tab).clicked() {
                            self.panels.tab = tab;
                        }
                    }
                });
            }
            match self.panels.tab {
                Panel::Palette => self.palette_ui(ui),
                tab => self.list_ui(ui, tab),
            }
        });
    }

    fn work_area(&mut self, ui: &mut Ui) {
        let size = ui.available_size();
        if self.panels.problems_open && self.options.shows(Panel::Problems) {
            let panel = egui::Panel::bottom(self.id.with("problems")).frame(panel_frame(ui, 8, 6));
            let rows = self.problems.all.len().max(1) as f32 * (widgets::Row::HEIGHT + 1.0);
            panel.exact_size((rows + 14.0).min(size.y * 0.33)).show(ui, |ui| self.problem_list(ui));
        }
        if self.panels.text_open && self.options.shows(Panel::Text) {
            let (panel, room) = match size.x > 700.0 {
                true => (egui::Panel::right(self.id.with("text right")), size.x),
                false => (egui::Panel::bottom(self.id.with("text below")), ui.available_height()),
            };
            let panel =
                panel.frame(panel_frame(ui, 0, 0)).resizable(true).default_size(room * 0.48);
            panel.size_range(room * 0.2..=room * 0.9).show(ui, |ui| self.text_ui(ui));
        }
        self.panels.canvas_rect = ui.available_rect_before_wrap();
        egui::CentralPanel::no_frame().show(ui, |ui| self.canvas_ui(ui));
    }
}
