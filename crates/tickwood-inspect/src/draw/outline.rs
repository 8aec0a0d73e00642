//! Any tree of rows, drawn as indented text.

use tickwood::document::Tree;
use tickwood::{Catalog, Status};

use super::Place;
use crate::colors::{self, Color, Family};
use crate::parts::{Kind, Position, keyword, parts};
use crate::words;

/// One line of an [`Outline`].
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    text: String,
    family: Option<Family>,
    place: Option<Position>,
}

impl Row {
    /// A node or a state, which can have a status.
    pub fn new(family: Family, text: impl AsRef<str>) -> Self {
        Self { family: Some(family), ..Self::note(text) }
    }

    /// A line without a status, such as a heading or a transition.
    pub fn note(text: impl AsRef<str>) -> Self {
        Self { text: words::visible(text.as_ref()), family: None, place: None }
    }
}

/// Rows that nest: a document's tree, or any other that the caller pushes.
///
/// ```
/// use tickwood::Status;
/// use tickwood_inspect::colors::Family;
/// use tickwood_inspect::draw::{Outline, Row};
///
/// let mut outline = Outline::new();
/// let root = outline.push(None, Row::new(Family::Selector, "selector"));
/// outline.push(Some(root), Row::new(Family::Action, "Flee"));
/// let idle = outline.push(Some(root), Row::new(Family::Action, "Idle"));
/// let status = |row| (row != idle).then_some(Status::Running);
/// assert_eq!(
///     outline.text_with(status, |_color, text| text.into()),
///     "▶ selector  running\n├─ ▶ Flee  running\n└─ · Idle\n",
/// );
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outline {
    tree: String,
    /// Each row, and the rows directly below it.
    rows: Vec<(Row, Vec<usize>)>,
    roots: Vec<usize>,
}

impl Outline {
    /// An outline without rows.
    pub fn new() -> Self {
        Self::default()
    }

    /// A tree under its heading. `catalog` should [include](Catalog::with_document) its document.
    pub fn of_tree(tree: &Tree, catalog: &Catalog) -> Self {
        let mut outline = Self { tree: tree.name.clone(), ..Self::default() };
        outline.push(None, Row::note(format!("{} {}", keyword(tree), words::heading(tree))));
        let parts = parts(tree, catalog);
        for part in &parts {
            let row = match part.kind {
                Kind::Node(_, family) => Row::new(family, part.head(&parts)),
                Kind::State(_) => Row::new(Family::State, part.head(&parts)),
                Kind::Hook(_) | Kind::Transition(_) => Row::note(part.head(&parts)),
            };
            let parent = part.parent.map_or(0, |parent| parent + 1);
            outline.push(Some(parent), Row { place: part.place, ..row });
        }
        outline
    }

    /// Adds a row as the last child of `parent`, and returns its index. Rows count from 0.
    pub fn push(&mut self, parent: Option<usize>, row: Row) -> usize {
        let index = self.rows.len();
        let parent = parent.and_then(|parent| self.rows.get_mut(parent));
        parent.map_or(&mut self.roots, |(_, children)| children).push(index);
        self.rows.push((row, Vec::new()));
        index
    }

    /// The node or state that a row of [`Outline::of_tree`] shows.
    pub fn place(&self, row: usize) -> Option<Place<'_>> {
        let Position { node, state } = self.rows.get(row)?.0.place?;
        Some(Place { tree: &self.tree, node, state })
    }

    /// Plain text, one line for each row.
    pub fn text(&self) -> String {
        self.lines(|_, row| row.text.clone())
    }

    /// Text with each node in the color of its kind. `paint` colors one piece.
    pub fn text_colored(&self, mut paint: impl FnMut(Color, &str) -> String) -> String {
        self.lines(|_, row| match row.family {
            Some(family) => paint(family.color(), &row.text),
            None => row.text.clone(),
        })
    }

    /// Text with each node's status as an icon, a word and a color. `None` is idle.
    pub fn text_with(
        &self,
        mut status: impl FnMut(usize) -> Option<Status>,
        mut paint: impl FnMut(Color, &str) -> String,
    ) -> String {
        self.lines(|index, Row { text, family, .. }| {
            if family.is_none() {
                return text.clone();
            }
            let status = status(index);
            let line = match status {
                None => format!("· {text}"),
                Some(Status::Running) => format!("▶ {text}  running"),
                Some(Status::Success) => format!("✓ {text}  success"),
                Some(Status::Failure) => format!("✗ {text}  failure"),
            };
            paint(colors::status(status), &line)
        })
    }

    fn lines(&self, mut line: impl FnMut(usize, &Row) -> String) -> String {
        let mut text = String::new();
        let mut indent = String::new();
        let mut path = vec![(self.roots.iter(), 0)];
        while let Some((rest, width)) = path.last_mut() {
            let Some(&index) = rest.next() else {
                path.pop();
                continue;
            };
            indent.truncate(*width);
            let (branch, rail) = match (rest.len(), path.len()) {
                (_, 1) => ("", ""),
                (0, _) => ("└─ ", "   "),
                _ => ("├─ ", "│  "),
            };
            let (row, children) = &self.rows[index];
            text.extend([&indent, branch, &line(index, row), "\n"]);
            indent.push_str(rail);
            path.push((children.iter(), indent.len()));
        }
        text
    }
}
