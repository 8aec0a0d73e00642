//! Olympe Engine's behavior trees: flat, wrapped, linked, task and v5 files.

mod blackboard;
mod branches;
mod graph;
mod leaves;
mod read;
mod roots;
mod vocabulary;

use std::collections::HashMap;

use tickwood::Source;
use tickwood::catalog::BuiltinId;
use tickwood::document::{Arg, Expr, Node};

use self::blackboard::Blackboard;
use self::graph::Graph;
use self::read::{Category, NodeData};
use self::roots::Reached;
use self::vocabulary::{Kind, NPC_NODES};
use crate::json::Json;
use crate::output::{Output, Slot, tree_name};
use crate::property::Properties;
use crate::report::Quoted;
use crate::shape::Layers;
use crate::subtrees::Subtrees;
use crate::{Format, ReadFile, Result};

struct Importer<'o, 'f> {
    output: &'o mut Output,
    blackboard: Blackboard,
    subgraphs: Subtrees<'f>,
    /// The file being read.
    source: Source,
    /// Whether that file asks `IsWaitTimerExpired`, so that `WaitRandomTime` only sets a timer.
    uses_timer: bool,
}

/// A node on its way from the file to the document.
struct Conversion<'s, 'a> {
    data: &'s NodeData<'a>,
    children: usize,
    /// Those not used so far.
    properties: Properties,
    node: Node,
    slot: Slot<'a>,
}

/// Fills `output` with the file's tree and its subgraphs, and gives the entry tree.
pub(crate) fn import(
    source: &Source,
    layers: &Layers,
    read_file: ReadFile,
    output: &mut Output,
) -> Result<usize> {
    let reserved =
        NPC_NODES.iter().map(|npc_node| npc_node.name).chain(["done", "success", "failure"]);
    reserved.for_each(|name| output.names.reserve(name));
    let at = layers.get("name").unwrap_or(layers.core.json);
    let entry = output.new_tree(tree_name(&layers.text("name"), "Main"), at)?;
    let mut importer = Importer {
        output,
        blackboard: Blackboard::default(),
        subgraphs: Subtrees::new(read_file, "subgraph", source),
        source: source.clone(),
        uses_timer: false,
    };
    importer.import_file(layers, entry)?;
    while let Some(next) = importer.subgraphs.waiting.pop_front() {
        let layers = Layers::read(Json::parse(&next.source)?)?;
        if layers.format()? != Format::Olympe {
            return Err(layers.core.json.error("not-a-tree", "a subgraph must be an Olympe tree"));
        }
        importer.source = next.source.clone();
        importer.output.span_override = Some(next.span);
        importer.import_file(&layers, next.tree)?;
    }
    Ok(entry)
}

impl Importer<'_, '_> {
    fn import_file(&mut self, layers: &Layers, tree: usize) -> Result<()> {
        self.import_header(layers, tree)?;
        let report = &mut self.output.report;
        let graph = Graph::read(layers, report)?;
        let roots = graph.roots(layers, report)?;
        let order = graph.walk(&roots, report)?;
        let Graph { nodes, .. } = { graph };
        let timer = Kind::named("IsWaitTimerExpired");
        self.uses_timer = order.iter().any(|reached| nodes[reached.node].kind == timer);
        let notes = annotations(layers)?;
        if roots.len() > 1 {
            self.output
                .add(Slot { depth: 0, at: nodes[roots[0]].at }, Node::from(BuiltinId::Parallel))?;
        }
        let mut below = vec![0; nodes.len()];
        for Reached { node, parent, children } in order {
            let data = &nodes[node];
            let mut slot = Slot { depth: parent.map_or(0, |parent| below[parent]), at: data.at };
            if parent.is_none() && roots.len() > 1 {
                // Each root starts again by itself, as it would alone.
                let again = Arg::named("on_failure", Expr::name("continue"));
                let repeat = Node::from(BuiltinId::Repeat).with_arg(again);
                slot = self.output.add(Slot { depth: 1, ..slot }, repeat)?;
            }
            let (description, properties) = data.details(self.output)?;
            let mut conversion =
                Conversion { data, children, properties, node: Node::new(""), slot };
            for text in [&*description, notes.get(&data.id).map_or("", String::as_str)] {
                conversion.node.comments.above.extend(self.output.comment(text));
            }
            let is_valid = self.validate(&conversion, parent.map(|parent| &nodes[parent]))?;
            below[node] = if !is_valid {
                self.output.add(slot, conversion.node)?.depth
            } else if data.kind == Kind::Root && children == 1 {
                self.fold_root(&mut conversion, tree);
                slot.depth
            } else {
                self.convert(conversion)?.depth
            };
        }
        Ok(())
    }

    /// Takes what the file says outside its nodes.
    fn import_header(&mut self, layers: &Layers, tree: usize) -> Result<()> {
        let mut wrappers = layers.wrappers.iter().filter_map(|wrapper| wrapper.get("data"));
        if let Some(inner) = wrappers.nth(1) {
            let message = "the file's wrapper is nested twice; the innermost tree is read";
            self.output.report.warn(inner.warning("nested-wrapper", message));
        }
        if let Some(at) = layers.get("subgraphs")
            && at.raw().contains('"')
        {
            let message = "the `subgraphs` inside this file are left out";
            let warning = at.warning("dropped-subgraphs", message);
            self.output.report.warn(warning.with_help("save each as a file of its own"));
        }
        for entry in layers.array("blackboard")? {
            self.blackboard.declare(entry, self.output)?;
        }
        let name = layers.text("name");
        let named = self.output.start_tree(tree).name == name;
        let mut comment = self.output.comment(if named { "" } else { &name });
        comment.extend(self.output.comment(&layers.text("description")));
        *self.output.comments(tree) = comment;
        Ok(())
    }

    /// Reports a node that has the wrong number of children, or stands in the wrong place.
    fn validate(&mut self, conversion: &Conversion, parent: Option<&NodeData>) -> Result<bool> {
        let data = conversion.data;
        let count = conversion.children;
        let most = match (data.kind, data.category) {
            (Kind::Unknown, Category::Decorator) => 1,
            (Kind::Unknown, Category::Composite) => usize::MAX,
            (Kind::Unknown, Category::Unstated) => count,
            (kind, _) => kind.most_children(),
        };
        let error = |code, defect: &str| data.at.error(code, format!("{data} is {defect}"));
        let error = match (most, count, parent) {
            (_, _, Some(parent)) if data.kind == Kind::Root && !data.by_name => {
                error("root-with-parent", &format!("a root, but has a parent: {parent}"))
            }
            (0, 1.., _) => error("leaf-with-children", "a leaf with children").with_help(
                "if saving erased its type, set `type` back to Sequence, Selector or a decorator",
            ),
            (1, 0, _) => error("no-children", "a decorator without a child"),
            (1, 2.., _) => error("child-count", &format!("a decorator with {count} children")),
            (2.., 0, _) if matches!(data.kind, Kind::Root | Kind::OnEvent) => {
                error("no-children", "a root without children")
            }
            (2.., 0, _) => error("no-children", "a composite without children"),
            _ if data.type_name.is_empty() => error("bad-field", "without a type or a name"),
            _ => return Ok(true),
        };
        self.output.report.error(error).map(|()| false)
    }

    /// A `Root` with one child is the tree itself, which takes its notes.
    fn fold_root(&mut self, conversion: &mut Conversion, tree: usize) {
        self.keep_as_comment(conversion);
        let mut notes = self.output.comment(&conversion.data.label("Root").unwrap_or_default());
        notes.append(&mut conversion.node.comments.above);
        self.output.comments(tree).extend(notes);
    }

    fn convert<'a>(&mut self, conversion: Conversion<'_, 'a>) -> Result<Slot<'a>> {
        let data = conversion.data;
        if data.by_name && data.kind != Kind::Unknown {
            let name = Quoted(&data.name);
            let type_name = Quoted(&data.type_name);
            let message = format!("{name} has no type of its own; by its name it is {type_name}");
            self.output.report.warn_once(data.at.warning("guessed-type", message));
        }
        match conversion.children {
            0 => self.add_leaf(conversion),
            _ => self.add_branch(conversion),
        }
    }

    /// Adds the node under `name`, with the parameters that are left as a comment.
    fn add<'a>(&mut self, mut conversion: Conversion<'_, 'a>, name: &str) -> Result<Slot<'a>> {
        self.keep_as_comment(&mut conversion);
        conversion.node.name = name.into();
        conversion.node.label = conversion.data.label(name);
        self.output.add(conversion.slot, conversion.node)
    }

    fn add_builtin<'a>(
        &mut self,
        conversion: Conversion<'_, 'a>,
        id: BuiltinId,
    ) -> Result<Slot<'a>> {
        self.add(conversion, id.name())
    }

    fn keep_as_comment(&mut self, conversion: &mut Conversion) {
        self.output.keep_as_comment(
            &mut conversion.node,
            &conversion.properties,
            conversion.data,
            conversion.data.at,
        );
    }

    /// Warns of something that is true of this node.
    fn warn(&mut self, conversion: &Conversion, code: &'static str, predicate: &str) {
        if self.output.report.has_room() {
            let message = format!("{} {predicate}", conversion.data);
            self.output.report.warn(conversion.data.at.warning(code, message));
        }
    }
}

/// The editor's notes, by node id.
fn annotations(layers: &Layers) -> Result<HashMap<i64, String>> {
    let mut notes = HashMap::<i64, String>::new();
    for annotation in layers.array("annotations")? {
        let annotation = annotation.object("an annotation")?;
        if let Some(node) = annotation.get("nodeId") {
            let note = notes.entry(read::id(node, "an annotation's `nodeId`")?).or_default();
            note.extend([&*annotation.text("comment"), "\n"]);
        }
    }
    Ok(notes)
}
