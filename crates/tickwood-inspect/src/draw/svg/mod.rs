//! A picture of a file: one panel for each tree, one for each machine and one for its data.

mod forest;
mod ink;
mod machine;

use tickwood::document::Tree;
use tickwood::{Catalog, Document, Span, Status};

use self::ink::{BORDER, CAPTION, DETAIL, HEADING, Ink, PANEL, PAPER};
use super::Place;
use crate::layout::{Direction, Rect};
use crate::parts::{self, Kind, Part, Position, parts};
use crate::words;

const MARGIN: f32 = 16.0;
const PADDING: f32 = 24.0;
const HEADER: f32 = 58.0;

type Statuses<'a> = dyn Fn(&Place) -> Option<Status> + 'a;
type Attributes<'a> = dyn Fn(Span) -> String + 'a;

/// An SVG picture of a document, with options.
///
/// A node's kind is the colored block on its left, and its status the badge on its top right
/// corner. Children are numbered in order, and those of a reactive node hang on dashed lines.
///
/// ```
/// use tickwood::{Catalog, Document, Status};
/// use tickwood_inspect::{draw::Svg, layout::Direction};
///
/// let document: Document = "tree Nap { repeat { wait(2s) } }".parse()?;
/// let picture = Svg::new(&document, &Catalog::new())
///     .with_direction(Direction::LeftRight)
///     .with_statuses(|_| Some(Status::Running))
///     .render();
/// assert!(picture.starts_with("<svg"));
/// # Ok::<(), tickwood::LoadError>(())
/// ```
pub struct Svg<'a> {
    document: &'a Document,
    catalog: Catalog,
    direction: Direction,
    statuses: Option<Box<Statuses<'a>>>,
    attributes: Option<Box<Attributes<'a>>>,
}

impl<'a> Svg<'a> {
    /// A top-down picture without statuses.
    pub fn new(document: &'a Document, catalog: &Catalog) -> Self {
        let catalog = catalog.with_document(document);
        Self { document, catalog, direction: Direction::TopDown, statuses: None, attributes: None }
    }

    /// Sets the way that trees and machines grow.
    pub fn with_direction(self, direction: Direction) -> Self {
        Self { direction, ..self }
    }

    /// Shows a status on each node and state. `None` is idle.
    pub fn with_statuses(self, statuses: impl Fn(&Place) -> Option<Status> + 'a) -> Self {
        Self { statuses: Some(Box::new(statuses)), ..self }
    }

    /// Puts each node, state and transition's label in a group. `attributes` gives the group's, as
    /// markup, from where the name or the target stands.
    #[doc(hidden)]
    pub fn with_attributes(self, attributes: impl Fn(Span) -> String + 'a) -> Self {
        Self { attributes: Some(Box::new(attributes)), ..self }
    }

    /// The text of the SVG file.
    pub fn render(&self) -> String {
        let trees = parts::trees(self.document).into_iter().flat_map(|it| self.panels(it));
        let panels: Vec<Panel> = self.data_panel().into_iter().chain(trees).collect();
        let inner = panels.iter().map(Panel::width).fold(320.0, f32::max) + 2.0 * PADDING;
        let mut ink = Ink::default();
        let mut y = MARGIN;
        for Panel { title, caption, picture, is_text } in &panels {
            let [width, height] = picture.bounds.size();
            let bottom = y + HEADER + height + PADDING;
            ink.rect(Rect { min: [MARGIN, y], max: [MARGIN + inner, bottom] }, 12.0, PANEL, BORDER);
            ink.heading([MARGIN + PADDING, y + 26.0], title, caption);
            let [left, top] = picture.bounds.min;
            let inset = if *is_text { PADDING } else { (inner - width) / 2.0 };
            ink.place(&picture.ink, [MARGIN + inset - left, y + HEADER - top]);
            y = bottom + MARGIN;
        }
        if self.statuses.is_some() {
            legend(&mut ink, y + 6.0);
            y += 14.0 + MARGIN;
        }
        let width = (inner + 2.0 * MARGIN).ceil();
        let height = y.ceil();
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" stroke-linecap=\"round\" stroke-linejoin=\"round\" \
             font-family=\"Helvetica, Arial, 'Liberation Sans', sans-serif\">\n\
             <rect width=\"100%\" height=\"100%\" fill=\"{PAPER}\"/>\n{}</svg>\n",
            ink.0
        )
    }

    fn data_panel(&self) -> Option<Panel> {
        const LEADING: f32 = 18.0;
        let data = Some(parts::data(self.document)).filter(|data| !data.is_empty())?;
        let mut ink = Ink::default();
        let mut width: f32 = 0.0;
        for (index, declared) in data.iter().enumerate() {
            let line = words::clip(&declared.line, 120);
            ink.text([0.0, index as f32 * LEADING], DETAIL, &line);
            width = width.max(DETAIL.width(&line));
        }
        let bounds = Rect { min: [0.0, 0.0], max: [width, (data.len() - 1) as f32 * LEADING] };
        let picture = Picture { ink, bounds };
        Some(Panel { title: "Data".into(), caption: String::new(), picture, is_text: true })
    }

    fn panels(&self, tree: &Tree) -> Vec<Panel> {
        let parts = parts(tree, &self.catalog);
        let machines = (0..parts.len()).filter(|&it| parts[it].machine().is_some()).collect();
        let direction = self.direction;
        let statuses = self.statuses.as_deref();
        let attributes = self.attributes.as_deref();
        let scene = Scene { tree: &tree.name, parts, machines, direction, statuses, attributes };
        let title = words::clip(&words::heading(tree), 100);
        let mut panels = Vec::new();
        if scene.machines.first() != Some(&0) {
            let caption =
                if scene.parts.is_empty() { "empty tree" } else { parts::keyword(tree) }.into();
            let picture = scene.forest(0..scene.parts.len().min(1));
            panels.push(Panel { title: title.clone(), caption, picture, is_text: false });
        }
        for &index in &scene.machines {
            let part = &scene.parts[index];
            let (Kind::Node(node, _), Some(machine)) = (part.kind, part.machine()) else {
                continue;
            };
            let title = match index {
                0 => title.clone(),
                _ => format!("{title} › machine {}", scene.machine_number(index)),
            };
            let mut caption = words::clip(&words::head(node), 100);
            if index == 0 && tree.overrides {
                caption = format!("{}: {caption}", parts::keyword(tree));
            }
            panels.push(Panel {
                title,
                caption,
                picture: scene.machine(index, machine),
                is_text: false,
            });
        }
        panels
    }
}

impl std::fmt::Debug for Svg<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Svg").field("direction", &self.direction).finish_non_exhaustive()
    }
}

fn legend(ink: &mut Ink, y: f32) {
    let all = [None, Some(Status::Running), Some(Status::Success), Some(Status::Failure)];
    for (index, status) in all.into_iter().enumerate() {
        let x = MARGIN + PADDING + 9.0 + 80.0 * index as f32;
        ink.badge([x, y], status);
        ink.text([x + 14.0, y], CAPTION, &status.map_or("idle".into(), |it| it.to_string()));
    }
}

struct Panel {
    title: String,
    caption: String,
    picture: Picture,
    /// Text begins at the left, and a picture is centered.
    is_text: bool,
}

impl Panel {
    fn width(&self) -> f32 {
        let heading = HEADING.width(&self.title) + 12.0 + CAPTION.width(&self.caption);
        heading.max(self.picture.bounds.size()[0])
    }
}

struct Picture {
    ink: Ink,
    bounds: Rect,
}

/// One tree, about to be drawn.
struct Scene<'a> {
    tree: &'a str,
    parts: Vec<Part<'a>>,
    machines: Vec<usize>,
    direction: Direction,
    statuses: Option<&'a Statuses<'a>>,
    attributes: Option<&'a Attributes<'a>>,
}

impl Scene<'_> {
    fn machine_number(&self, index: usize) -> usize {
        self.machines.partition_point(|&other| other <= index)
    }

    /// Draws what is written at `span`, in a group if attributes are wanted.
    fn grouped(&self, ink: &mut Ink, span: Option<Span>, draw: impl FnOnce(&mut Ink)) {
        let (Some(attributes), Some(span)) = (self.attributes, span) else { return draw(ink) };
        ink.line(format!("<g {}>", attributes(span)));
        draw(ink);
        ink.line("</g>");
    }

    fn mark_status(&self, ink: &mut Ink, part: &Part, rect: Rect, radius: f32) {
        if let (Some(statuses), Some(Position { node, state })) = (self.statuses, part.place) {
            ink.status(rect, radius, statuses(&Place { tree: self.tree, node, state }));
        }
    }
}
