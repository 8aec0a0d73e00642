//! The widget, as its host sees it.

use std::sync::Arc;

use egui::{Id, Rect, Ui};
use tickwood::{Catalog, Diagnostic, Document, LoadError};
use tickwood_inspect::layout::Direction;

use crate::canvas::Canvas;
use crate::edit::{Buffer, Moves, Way};
use crate::outline::title;
use crate::problems::Problems;
use crate::state::{Inspector, Panels, Uses};
use crate::view::View;
use crate::{ItemRef, Location, Options, Overlay, Panel, Part, Selection};

/// Something that the host may want to act on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// The user asked to save. Write [`Editor::text`], then call [`Editor::mark_saved`].
    Save,
    /// The user asked for an SVG picture. [`Editor::svg`] has it.
    ExportSvg,
    /// The text changed. The [`Moves`] say where each node went, for breakpoints to follow.
    Edited(Moves),
    /// The file's `use` lines changed. Load them, then call [`Editor::set_used`].
    UsesChanged,
    /// The selection changed.
    Selected(Selection),
    /// The user toggled a breakpoint. The host keeps them, and shows them by an [`Overlay`].
    ToggleBreakpoint(Part),
    /// The user asked why this did or did not run. Answer by [`Overlay::set_why`].
    Why(Part),
    /// The user asked to see a place in another file of the [`Workspace`](crate::Workspace). Show
    /// that file's editor, and call its [`go_to`](Editor::go_to).
    Open(Location),
}

/// The editor of one `.tw` file. See the [crate's example](crate).
pub struct Editor {
    pub(crate) buffer: Buffer,
    pub(crate) options: Options,
    pub(crate) overlay: Option<Overlay>,
    /// Whether the overlay has had a status, so that an idle moment does not rearrange the canvas.
    pub(crate) live: bool,
    pub(crate) selection: Selection,
    /// Each rename's old and new name, so that the selection can follow its undo and redo.
    pub(crate) renames: Vec<[ItemRef; 2]>,
    pub(crate) events: Vec<Event>,
    pub(crate) revision: u64,
    /// The text as it was last saved, if it ever was.
    saved: Option<String>,
    pub(crate) dirty: bool,
    pub(crate) problems: Problems,
    pub(crate) view: View,
    pub(crate) canvas: Canvas,
    pub(crate) panels: Panels,
    pub(crate) inspector: Inspector,
    pub(crate) uses: Uses,
    /// What was last copied, for the menu's Paste: egui offers the clipboard only on a key press.
    pub(crate) copied: Arc<str>,
    pub(crate) id: Id,
    /// The text as the last tuning of a constant left it, if that made a step of undo.
    pub(crate) tuned: Option<String>,
}

impl std::fmt::Debug for Editor {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut debug = f.debug_struct("Editor");
        debug.field("name", &self.name()).field("revision", &self.revision).finish_non_exhaustive()
    }
}

impl Editor {
    /// An editor with an empty file, whose palette offers the nodes of `catalog`.
    pub fn new(catalog: Catalog) -> Self {
        Self {
            buffer: Buffer::new("untitled.tw", "", catalog),
            options: Options::default(),
            overlay: None,
            live: false,
            selection: Selection::Nothing,
            renames: Vec::new(),
            events: Vec::new(),
            revision: 0,
            saved: Some(String::new()),
            dirty: false,
            problems: Problems::default(),
            view: View::default(),
            canvas: Canvas::default(),
            panels: Panels::default(),
            inspector: Inspector::default(),
            uses: Uses::default(),
            copied: Arc::default(),
            id: Id::NULL,
            tuned: None,
        }
    }

    /// Draws the editor in all the space that `ui` has left, and gives what has happened since the
    /// last call. It is dark or light as `ui` is.
    pub fn ui(&mut self, ui: &mut Ui) -> Vec<Event> {
        self.frame(ui);
        self.take_events()
    }

    /// Gives what has happened since the last call of this or of [`ui`](Self::ui), without drawing.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// Opens a file that counts as saved, with nothing to undo. Text that does not parse opens in
    /// the text view.
    pub fn open(&mut self, name: &str, text: &str) {
        self.recover(name, Some(text), text);
    }

    /// Opens a `text` that was never saved, such as a draft from before a crash. Undo goes back to
    /// the file as it was `saved`, if it ever was.
    #[doc(hidden)]
    pub fn recover(&mut self, name: &str, saved: Option<&str>, text: &str) {
        self.buffer = Buffer::new(name, saved.unwrap_or(text), self.buffer.host().clone());
        self.buffer.set_text(text.into());
        self.view = View::default();
        self.canvas = Canvas::default();
        self.inspector = Inspector::default();
        self.uses = Uses::default();
        self.events.clear();
        self.select(Selection::Nothing);
        self.saved = saved.map(Into::into);
        self.refresh();
        let fault =
            self.document().is_err().then(|| self.problems.all.first().and_then(|it| it.span));
        self.panels.begin_file(fault.map(Option::unwrap_or_default));
        self.view.fold_large_trees(&self.buffer.outline());
    }

    /// Supplies the files that this one uses, as [`Document::used`] lists them. Their trees can be
    /// called and looked at, but not changed. A [`Workspace`](crate::Workspace) does this by itself.
    pub fn set_used(&mut self, used: Vec<Document>) {
        self.buffer.set_used(used);
        self.refresh();
    }

    /// Replaces the host's nodes.
    pub fn set_catalog(&mut self, catalog: Catalog) {
        self.buffer.set_catalog(catalog);
        self.refresh();
    }

    /// Limits the palette, or hides panels.
    pub fn set_options(&mut self, options: Options) {
        self.options = options;
    }

    /// Opens or closes a panel, as its button would. The palette, trees, variables and events
    /// share one place, so closing one of them closes all.
    pub fn set_panel_open(&mut self, panel: Panel, open: bool) {
        self.panels.set_open(panel, open);
    }

    /// Sets which way trees grow. With `None`, each takes the way that fits it best.
    pub fn set_direction(&mut self, direction: Option<Direction>) {
        self.view.direction = direction;
        self.canvas.reframe();
    }

    /// The zoom of the pane that was last used, where 1 is actual size.
    pub fn zoom(&self) -> f32 {
        self.canvas.zoom()
    }

    /// Shows a running agent, or with `None` stops. An overlay stays until the next is set.
    pub fn set_overlay(&mut self, overlay: impl Into<Option<Overlay>>) {
        self.overlay = overlay.into();
        self.live = self.overlay.as_ref().is_some_and(|overlay| self.live || overlay.is_live());
    }

    /// Shows a sentence over the canvas, for as long as it takes to read or until the next edit.
    pub fn notify(&mut self, message: impl Into<String>) {
        self.panels.tell(message.into());
    }

    /// The overlay that is shown.
    pub fn overlay(&self) -> Option<&Overlay> {
        self.overlay.as_ref()
    }

    /// The name that the file was opened under.
    pub fn name(&self) -> &str {
        self.buffer.source().name()
    }

    /// Gives the file another name, as Save As does. Its text, undo and view stay.
    pub fn set_name(&mut self, name: &str) {
        if name != self.name() {
            self.buffer.set_name(name);
            self.uses = Uses::default();
            self.refresh();
        }
    }

    /// The text to save. Whatever no edit has touched is as it was opened, byte for byte.
    pub fn text(&self) -> &str {
        self.buffer.text()
    }

    /// Replaces the text, as one step of undo: for a recovered draft, or a file changed on disk.
    pub fn set_text(&mut self, text: &str) {
        self.change(|buffer| buffer.set_text(text.into()));
    }

    /// The document with its used files, or why the text does not parse.
    pub fn document(&self) -> Result<&Document, &LoadError> {
        self.buffer.document()
    }

    /// The errors and warnings that the editor shows.
    pub fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        self.problems.all.iter().map(|problem| &problem.diagnostic)
    }

    /// A number that grows whenever the text, the used files or the catalog change.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether the text differs from what was opened or last saved.
    pub fn is_dirty(&self) -> bool {
        self.dirty
    }

    /// What stands in a field of the inspector, if that is not yet part of the [`text`](Self::text).
    /// The [`view_state`](Self::view_state) holds it too.
    #[doc(hidden)]
    pub fn typed(&self) -> Option<&str> {
        self.inspector.typed().map(|typed| typed.text.as_str())
    }

    /// Whether closing would lose anything, in the text or in a field.
    pub fn has_unsaved_work(&self) -> bool {
        self.dirty || self.typed().is_some()
    }

    /// Notes that the present text has been saved.
    pub fn mark_saved(&mut self) {
        self.saved = Some(self.text().into());
        self.dirty = false;
    }

    /// Notes that the text is saved nowhere, as after an import.
    pub fn mark_unsaved(&mut self) {
        self.saved = None;
        self.dirty = true;
    }

    /// Takes back the last change, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        self.travel(Way::Back)
    }

    /// Makes the last undone change again, and says whether there was one.
    pub fn redo(&mut self) -> bool {
        self.travel(Way::Forward)
    }

    /// What is selected.
    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    /// Selects something and brings it into view, opening its tree or state if need be.
    pub fn reveal(&mut self, selection: impl Into<Selection>) {
        self.select(selection.into());
        self.show_selection();
    }

    /// Shows the tree with this name.
    pub fn open_tree(&mut self, name: &str) {
        self.view.start_at(name);
        self.repair_view();
        self.select(Selection::Nothing);
    }

    /// The first node or state with this label, or else this name.
    pub fn find(&self, label: &str) -> Option<Part> {
        let outline = self.buffer.outline();
        let state = |(at, node): (crate::NodeRef, &tickwood::document::Node)| {
            let index = node.machine.as_ref()?.states.iter().position(|it| it.name == label)?;
            Some(at.state(index).into())
        };
        let labeled = outline.all_nodes().find(|(_, node)| title(node) == label);
        let node = labeled.or_else(|| outline.all_nodes().find(|(_, node)| node.name == label));
        node.map(|(at, _)| at.into()).or_else(|| outline.all_nodes().find_map(state))
    }

    /// Where the last frame drew the first node or state in view with this label, or else this
    /// name, in points. For a tutorial that points at a node, or a test that drives the mouse.
    pub fn node_rect(&self, label: &str) -> Option<Rect> {
        self.canvas.rect_by_label(label)
    }

    /// The document as an SVG picture, or `None` if the text does not parse.
    pub fn svg(&self) -> Option<String> {
        let svg = tickwood_inspect::draw::Svg::new(self.document().ok()?, self.buffer.host());
        Some(svg.with_direction(self.canvas.direction()).render())
    }

    /// Brings all that derives from the text up to date.
    pub(crate) fn refresh(&mut self) {
        self.revision += 1;
        self.uses.forget();
        self.dirty = self.saved.as_deref() != Some(self.text());
        self.problems = Problems::of(&self.buffer);
        self.repair_view();
    }
}
