//! Graphviz's DOT.

use tickwood::{Catalog, Document};

use super::graph::{Graph, GraphBox, Line, Link, Shape};
use crate::colors::Family;

const PREAMBLE: &str = r##"digraph tickwood {
  graph [fontname="Helvetica", labeljust=l, style=rounded, color="#D5D9E0"]
  node [fontname="Helvetica", fontsize=12, style=filled, penwidth=0]
  edge [fontname="Helvetica", fontsize=10, color="#7A8494", arrowhead=none]
"##;

/// The trees in Graphviz's DOT language, one cluster each.
pub fn dot(document: &Document, catalog: &Catalog) -> String {
    let mut out = String::from(PREAMBLE);
    for (number, graph) in Graph::all(document, catalog).iter().enumerate() {
        out += &format!("  subgraph cluster_{number} {{\n    label=\"{}\"\n", escape(&graph.title));
        for GraphBox { id, lines, shape, color } in &graph.boxes {
            let label = lines.iter().map(|line| escape(line)).collect::<Vec<_>>().join("\\n");
            let shape = match shape {
                Shape::Plain | Shape::Decorator => "box, ordering=out",
                Shape::Condition | Shape::Marker => "ellipse",
                Shape::Call => "folder",
                Shape::State => "box, style=\"filled,rounded\"",
            };
            let colors = format!("fillcolor=\"{color}\", fontcolor=\"{}\"", color.ink());
            out += &format!("    {id} [label=\"{label}\", shape={shape}, {colors}]\n");
        }
        for Link { from, to, label, line } in &graph.links {
            let color = Family::State.color();
            let style = match line {
                Line::Child => String::new(),
                Line::ReactiveChild => ", style=dashed".into(),
                Line::Transition => {
                    format!(", arrowhead=normal, color=\"{color}\", fontcolor=\"{color}\"")
                }
            };
            out += &format!("    {from} -> {to} [label=\" {}\"{style}]\n", escape(label));
        }
        out += "  }\n";
    }
    out + "}\n"
}

/// Graphviz reads HTML entities as well as backslashes in a quoted label.
fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}
