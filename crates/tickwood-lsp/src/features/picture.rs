//! `tickwood/picture`: the tree at the cursor, as SVG.

use std::collections::HashMap;

use lsp_types::{Location, Range, TextDocumentPositionParams};
use serde::{Deserialize, Serialize};
use tickwood::document::{Item, Tree};
use tickwood::{Document, Source, Span};
use tickwood_inspect::draw::Svg;
use tickwood_inspect::layout::Direction;
use tickwood_project::reading::{self, Section};

use super::Session;

#[derive(Deserialize)]
pub(super) struct PictureParams {
    #[serde(flatten)]
    place: TextDocumentPositionParams,
    direction: Option<Growth>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Growth {
    Down,
    Right,
}

#[derive(Serialize)]
pub(super) struct Picture {
    tree: String,
    /// All of the tree's text.
    location: Location,
    /// Each node, state and transition is a group. Its `data-range` says where its name stands,
    /// and its `data-span` where all of it does.
    svg: String,
    /// Whether the tree's file is free of syntax errors, which may hide parts of it.
    whole: bool,
}

impl Session<'_> {
    pub(super) fn picture(&mut self, params: &PictureParams) -> Option<Picture> {
        let cursor = self.cursor(&params.place)?;
        let project = &self.workspace.project;
        let document = project.document(cursor.name())?;
        let outline = reading::outline(project, cursor.name());
        let begun = &outline[..outline.partition_point(|it| it.extent.start <= cursor.offset)];
        let last_name = begun.last().map_or(0, |section| section.span.start);
        let above = document.trees().take_while(|tree| tree.span.start <= last_name).last();
        let tested = document.items.iter().find_map(|item| match item {
            Item::Test(test) if test.span.start == last_name => {
                reading::tree_run_by(test).map_or(document.entry(), |name| document.tree(name))
            }
            _ => None,
        });
        let tree =
            tested.or(above).or_else(|| document.trees().next()).or_else(|| document.entry())?;

        let source = source_of(tree, &document)?;
        let lines = self.workspace.lines(source);
        let mut sections = reading::outline(project, source.name()).into_iter();
        let section = sections.find(|section| section.span == tree.span)?;
        let extents = extents(tree, &section);
        let attributes = |span| {
            let name = written(lines.range(span));
            let whole = written(lines.range(*extents.get(&span).unwrap_or(&span)));
            format!(r#"data-range="{name}" data-span="{whole}""#)
        };
        let direction = match params.direction {
            Some(Growth::Right) => Direction::LeftRight,
            Some(Growth::Down) | None => Direction::TopDown,
        };
        let mut alone = Document::default();
        alone.items.push(Item::Tree(tree.clone()));
        let svg = Svg::new(&alone, &self.library.catalog().with_document(&document))
            .with_direction(direction)
            .with_attributes(attributes)
            .render();
        Some(Picture {
            tree: tree.name.clone(),
            location: Location::new(
                self.workspace.store.uri(source.name()),
                lines.range(section.extent),
            ),
            svg,
            whole: Document::parse(source).is_ok(),
        })
    }
}

fn source_of<'d>(tree: &Tree, document: &'d Document) -> Option<&'d Source> {
    let holds_it = |file: &&Document| file.trees().any(|own| std::ptr::eq(own, tree));
    document.files().find(holds_it)?.source.as_ref()
}

/// By where its name stands, all the text of each node, state and transition.
fn extents(tree: &Tree, section: &Section) -> HashMap<Span, Span> {
    let mut extents = HashMap::new();
    let mut pending = vec![section];
    while let Some(section) = pending.pop() {
        extents.insert(section.span, section.extent);
        pending.extend(&section.children);
    }
    for node in tree.nodes() {
        extents.insert(node.span, node.extent);
        for transition in node.machine.iter().flat_map(|machine| machine.transitions()) {
            let clauses = transition.after.iter().chain(&transition.when).map(|it| it.span);
            let parts = clauses.chain(transition.block.iter().map(|it| it.extent));
            let end = parts.chain([transition.span, transition.on_span]).max_by_key(|it| it.end);
            extents.extend(end.map(|end| (transition.span, transition.span.to(end))));
        }
    }
    extents
}

fn written(Range { start, end }: Range) -> String {
    format!("{}:{}-{}:{}", start.line, start.character, end.line, end.character)
}
