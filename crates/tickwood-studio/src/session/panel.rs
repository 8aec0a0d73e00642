//! The column beside the editor: the source's own view, then the watched agent.

use egui::{Popup, RichText, Ui};
use tickwood::plumbing::counted;
use tickwood_editor::debug::{AgentList, ChangeLog, Request, VariableTable};

use super::{Session, borrow_from_world};
use crate::files::Files;
use crate::look::{self, Glyph};
use crate::sources::{Listing, fits};

/// How often the list of agents is made anew, in seconds.
const LIST_PERIOD: f64 = 0.4;

/// In a column this wide, the values stay in view beside the other pages.
const ROOM_FOR_TWO: f32 = 530.0;
const PAGES: [(Page, &str); 4] = [
    (Page::Variables, "Values"),
    (Page::Log, "Log"),
    (Page::Agents, "Agents"),
    (Page::Breakpoints, "Breakpoints"),
];

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Variables,
    Log,
    Agents,
    Breakpoints,
}

#[derive(Default)]
pub struct Panel {
    page: Page,
    variables: VariableTable,
    log: ChangeLog,
    agents: AgentList,
    listing: Listing,
    listed: Option<ListQuery>,
}

/// When the agents were listed, and for which role and filter.
struct ListQuery {
    time: f64,
    role: usize,
    filter: String,
}

impl Session {
    /// Gives a message if something that the user asked for went wrong.
    pub fn panel_ui(&mut self, ui: &mut Ui, files: &mut Files) -> Option<String> {
        let size = ui.available_size();
        let id = egui::Id::new(("stage", self.source.title(), size.x as u32, size.y as u32));
        let mut top = egui::Panel::top(id).frame(look::panel(ui, 8, 8));
        if let Some(height) = self.source.panel_height(size.x - 16.0) {
            let most = (size.y - 190.0).max(160.0);
            top = top
                .resizable(true)
                .default_size((height + 16.0).min(most))
                .size_range(160.0..=most);
        }
        let picked =
            top.show(ui, |ui| self.source.panel_ui(ui, self.focus, self.transport.past_tick()));
        picked.inner.into_iter().for_each(|role| self.turn_to(files, role));
        let mut pages = &PAGES[..];
        let mut error = None;
        if size.x >= ROOM_FOR_TWO {
            let id = egui::Id::new(("values", size.x as u32));
            let values =
                egui::Panel::left(id).frame(look::panel(ui, 8, 4)).default_size(size.x * 0.45);
            let values = values.size_range(240.0..=size.x - 260.0);
            error = values.show(ui, |ui| self.pages_ui(ui, files, &PAGES[..1])).inner;
            pages = &PAGES[1..];
        }
        let rest = egui::CentralPanel::no_frame().frame(look::panel(ui, 8, 4));
        rest.show(ui, |ui| self.pages_ui(ui, files, pages)).inner.or(error)
    }

    /// A row of tabs over the page that is chosen, or else the first.
    fn pages_ui(
        &mut self,
        ui: &mut Ui,
        files: &mut Files,
        pages: &[(Page, &str)],
    ) -> Option<String> {
        let (first, _) = pages[0];
        let is_offered = pages.iter().any(|(page, _)| *page == self.panel.page);
        let shown = if is_offered { self.panel.page } else { first };
        if first == Page::Variables && !self.is_dry_run() {
            self.watched_ui(ui);
        }
        let tabs = self.tabs_of(files, self.focus).into_iter().filter_map(|id| files.get(id));
        let count: usize = tabs.map(|tab| tab.debugger.breakpoint_count()).sum();
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for &(page, name) in pages {
                let text = if page == Page::Breakpoints && count > 0 {
                    format!("{name} ({count})")
                } else {
                    name.into()
                };
                if look::tab(ui, &text, name, page == shown).clicked() && pages.len() > 1 {
                    self.panel.page = page;
                }
            }
        });
        self.page_ui(ui, files, shown)
    }

    /// It has a line to itself, and wraps, because agents' names differ at their ends.
    fn watched_ui(&self, ui: &mut Ui) {
        let text = match self.source.watched(self.focus) {
            Some(agent) => RichText::new(format!("Watching {agent}")).color(look::accent(ui)),
            None => RichText::new("No agent is watched").weak(),
        };
        let margin = egui::Margin { left: 7, top: 3, right: 0, bottom: -5 };
        egui::Frame::new()
            .inner_margin(margin)
            .show(ui, |ui| ui.add(egui::Label::new(text).wrap()));
    }

    fn page_ui(&mut self, ui: &mut Ui, files: &mut Files, page: Page) -> Option<String> {
        if page == Page::Breakpoints {
            self.other_breakpoints_ui(ui, files);
        }
        let tab = self.tab_in_focus(files).and_then(|id| files.get_mut(id));
        let history = self.source.history(self.focus);
        match (page, history.zip(self.transport.moment(history))) {
            (Page::Agents, _) => self.agents_ui(ui),
            (Page::Breakpoints, _) => {
                let tab = tab?;
                tab.debugger.breakpoints_ui(ui, &mut tab.editor);
            }
            (_, None) => _ = ui.weak("No tick of this agent is recorded by this point."),
            (Page::Variables, Some((history, moment))) => {
                let is_newest = history.last().is_some_and(|it| it.number() == moment.number());
                let editable = is_newest && self.source.is_live();
                self.panel.variables.allow_tuning(self.source.program(self.focus, None));
                let request = self.panel.variables.ui(ui, history, moment, editable)?;
                if let Request::Tune { name, value, continues } = request {
                    let refusal = self.tune(files, &name, &value, continues).err()?;
                    return Some(format!("The constant was not changed: {refusal}"));
                }
                let refusal = self.source.request(self.focus, request).err()?;
                return Some(format!("The agent was not changed: {refusal}"));
            }
            (Page::Log, Some((history, _))) => {
                let (moment, node) = self.panel.log.ui(ui, history, self.transport.past_tick())?;
                self.transport.go_to(Some(moment.number()));
                let tab = tab?;
                let part = tab.debugger.locate(&tab.editor, moment, node?)?;
                tab.editor.reveal(part);
            }
        }
        None
    }

    /// A row for each of the behavior's other files that has breakpoints, which leads to it.
    fn other_breakpoints_ui(&self, ui: &mut Ui, files: &mut Files) {
        for id in self.tabs_of(files, self.focus).into_iter().skip(1) {
            let Some(tab) = files.get(id) else { continue };
            let count = tab.debugger.breakpoint_count();
            if count == 0 {
                continue;
            }
            let text = format!("{} in {}", counted(count, "breakpoint"), files.label(tab));
            if look::row(ui, Some(Glyph::File), &text, "", false).clicked() {
                files.show(id);
            }
        }
    }

    fn agents_ui(&mut self, ui: &mut Ui) {
        let panel = &mut self.panel;
        let now = ui.ctx().time();
        let is_fresh = |query: &ListQuery| {
            now - query.time < LIST_PERIOD
                && query.role == self.focus
                && query.filter == panel.agents.filter()
        };
        if panel.listed.as_ref().is_some_and(is_fresh) {
            ui.ctx().request_repaint_after_secs(LIST_PERIOD as f32);
        } else {
            panel.listing =
                self.source.agents(self.focus, &panel.agents, self.transport.past_tick());
            let filter = panel.agents.filter().into();
            panel.listed = Some(ListQuery { time: now, role: self.focus, filter });
        }
        if let Some(agent) = panel.agents.ui(
            ui,
            &panel.listing.rows,
            panel.listing.total,
            self.source.watched(self.focus),
        ) {
            self.source.watch(self.focus, agent);
        }
    }

    /// One row that says which file the agents run, and whether they run what is in view.
    pub fn behavior_ui(&mut self, ui: &mut Ui, files: &mut Files) {
        if let Some(kind) = self.live_world().map(|live| live.kind) {
            let title = self.roles[self.focus]
                .tab
                .and_then(|id| files.get(id))
                .map_or("a closed file", |tab| tab.title());
            let text = format!("{}: {title}", crate::capitalized(kind.groups()[self.focus]));
            let button = look::drop_down(ui, &text, "Behavior")
                .on_hover_text("Give these agents another behavior");
            Popup::menu(&button).show(|ui| self.behavior_menu(ui, files));
        }
        self.comparison_ui(ui, files);
    }

    /// The open files and the world's own that these agents could run.
    fn behavior_menu(&mut self, ui: &mut Ui, files: &mut Files) {
        let Some((live, catalog)) = self.live_world().zip(self.source.catalog(self.focus)) else {
            return;
        };
        let kind = live.kind;
        let current = self.roles[self.focus].tab;
        let mut chosen = None;
        look::menu(ui, 240.0);
        for tab in &files.tabs {
            let is_current = current == Some(tab.id);
            if (is_current || tab.editor.document().is_ok_and(|it| fits(it, catalog)))
                && look::row(ui, is_current.then_some(Glyph::Check), tab.title(), "open", false)
                    .clicked()
            {
                chosen = Some(tab.id);
            }
        }
        for &(name, _) in kind.files() {
            if !files.tabs.iter().any(|tab| tab.is_borrowed && tab.name == name)
                && kind.document(name).is_ok_and(|document| fits(&document, catalog))
                && look::row(ui, None, name, "", false).clicked()
            {
                chosen = Some(borrow_from_world(files, kind, name));
            }
        }
        if let Some(tab) = chosen {
            self.bind(files, self.focus, tab);
            files.show(tab);
        }
    }
}
