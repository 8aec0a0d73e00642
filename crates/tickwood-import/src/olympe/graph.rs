//! How an Olympe file's nodes are connected, in any of its shapes.

use std::borrow::Cow;
use std::collections::HashMap;

use tickwood::limits;

use super::read::{Category, NodeData, id};
use super::vocabulary::Kind;
use crate::Result;
use crate::json::{Json, Object};
use crate::report::Report;
use crate::shape::{Layers, visual_script};

pub(super) struct Graph<'a> {
    pub nodes: Vec<NodeData<'a>>,
    /// Each node's children in order, with the place that names each.
    pub children: Vec<Vec<(usize, Json<'a>)>>,
    pub by_id: HashMap<i64, usize>,
}

/// For each node, the ids that it lists as children.
type Lists<'a> = Vec<Vec<Json<'a>>>;

struct Link<'a> {
    parent: LinkEnd<'a>,
    child: LinkEnd<'a>,
}

struct LinkEnd<'a> {
    /// A node's id, or a pin's number, as the file has it.
    id: i64,
    at: Json<'a>,
    /// `input` or `output`, if the file says.
    pin: Cow<'a, str>,
}

impl<'a> Graph<'a> {
    pub fn read(layers: &Layers<'a>, report: &mut Report) -> Result<Self> {
        let (mut graph, lists) = Self::of_nodes(layers, report)?;
        let links =
            layers.array("links")?.into_iter().map(read_link).collect::<Result<Vec<_>>>()?;
        if links.is_empty() {
            graph.connect_lists(&lists, report)?;
        } else {
            graph.connect_links(&links, report)?;
            graph.note_stale(&lists, report);
        }
        graph.order(!links.is_empty() || layers.get("schemaVersion").is_some(), report);
        for (node, children) in graph.nodes.iter_mut().zip(&graph.children) {
            if node.type_name.eq_ignore_ascii_case("EntryPoint") && children.is_empty() {
                return Err(visual_script(node.at));
            }
            // An action that someone named "Root" or "Sequence" is still an action.
            let structure = node.kind.most_children() > 0 && !node.name.starts_with("BT_");
            let decorator = node.category == Category::Decorator && node.kind.most_children() == 0;
            if node.by_name
                && (decorator || structure && node.typed_as_leaf() && children.is_empty())
            {
                node.kind = Kind::Unknown;
            }
        }
        Ok(graph)
    }

    fn of_nodes(layers: &Layers<'a>, report: &mut Report) -> Result<(Self, Lists<'a>)> {
        let list = layers.core.array("nodes")?;
        if list.is_empty() {
            let at = layers.core.get("nodes").unwrap_or(layers.core.json);
            return Err(at.error("no-nodes", "the tree has no nodes"));
        }
        let mut nodes = Vec::with_capacity(list.len());
        let mut by_id = HashMap::with_capacity(list.len());
        let mut lists = Vec::new();
        let mut children = 0;
        for json in list {
            let (node, mut listed) = NodeData::read(json)?;
            children += listed.len();
            if children > limits::NODES {
                let message = "the file is past the limit of 250,000 nodes";
                return Err(node.at.error("too-large", message));
            }
            let first = *by_id.entry(node.id).or_insert(nodes.len());
            if let Some(first) = nodes.get(first) {
                let message = format!("duplicate id: {node} has the id of {first}");
                report.error(node.at.error("duplicate-id", message))?;
                continue;
            }
            listed.shrink_to_fit();
            nodes.push(node);
            lists.push(listed);
        }
        Ok((Self { children: vec![Vec::new(); nodes.len()], nodes, by_id }, lists))
    }

    fn connect_lists(&mut self, lists: &Lists<'a>, report: &mut Report) -> Result<()> {
        for ((node, children), listed) in self.nodes.iter().zip(&mut self.children).zip(lists) {
            children.reserve_exact(listed.len());
            for &at in listed {
                let id = id(at, "a child's id")?;
                if let Some(&child) = self.by_id.get(&id) {
                    children.push((child, at));
                } else {
                    let message = format!("missing child: {node} has no node {id}");
                    report.error(at.error("missing-child", message))?;
                }
            }
        }
        Ok(())
    }

    fn connect_links(&mut self, links: &[Link<'a>], report: &mut Report) -> Result<()> {
        // Some saves hold pins, not nodes: twice the parent plus one, and twice the child.
        // Deciding link by link would miswire a tree, since some pins are also nodes' ids.
        let is_node = |end: &LinkEnd| self.by_id.contains_key(&end.id);
        let resolved = links.iter().all(|link| is_node(&link.parent) && is_node(&link.child));
        let fits_pins = |link: &Link| link.parent.id % 2 == 1 && link.child.id % 2 == 0;
        let pins = !resolved && links.iter().all(fits_pins);
        if pins {
            let message = "the links hold pin numbers, which are halved to get node ids";
            report.warn(links[0].parent.at.warning("pin-links", message));
        }
        for link in links {
            let ends = [&link.parent, &link.child].map(|&LinkEnd { id, at, .. }| {
                let id = if pins { id / 2 } else { id };
                self.by_id.get(&id).copied().ok_or_else(|| {
                    at.error("missing-child", format!("missing node: a link names node {id}"))
                })
            });
            match ends {
                [Ok(parent), Ok(child)] => self.children[parent].push((child, link.child.at)),
                [Err(error), _] | [_, Err(error)] => report.error(error)?,
            }
        }
        Ok(())
    }

    fn note_stale(&self, lists: &Lists, report: &mut Report) {
        for ((node, children), listed) in self.nodes.iter().zip(&self.children).zip(lists) {
            let listed = listed.iter().map(|&at| id(at, "").ok());
            let linked = children.iter().map(|&(child, _)| Some(self.nodes[child].id));
            let mut listed = Vec::from_iter(listed);
            let mut linked = Vec::from_iter(linked);
            listed.sort_unstable();
            linked.sort_unstable();
            if !listed.is_empty() && listed != linked {
                let message =
                    format!("the `children` of {node} disagree with the links, which win");
                report.warn(node.at.warning("stale-children", message));
            }
        }
    }

    /// The current editor runs children from top to bottom, and older ones as listed.
    fn order(&mut self, by_position: bool, report: &mut Report) {
        for (node, children) in self.nodes.iter().zip(&mut self.children) {
            let position = |&(child, _): &(usize, Json)| self.nodes[child].position;
            if by_position {
                children.sort_by(|a, b| {
                    let [a_y, a_x] = position(a);
                    let [b_y, b_x] = position(b);
                    a_y.total_cmp(&b_y).then(a_x.total_cmp(&b_x))
                });
            } else if !children.is_sorted_by_key(|child| position(child)[0]) {
                let message = format!(
                    "the children of {node} keep their listed order; since June 2026 Olympe runs \
                     them from top to bottom, which differs"
                );
                report.warn(node.at.warning("guessed-order", message));
            }
        }
    }
}

fn read_link(json: Json) -> Result<Link> {
    let link = json.object("a link")?;
    let from = read_link_end(&link, "fromPin")?;
    let to = read_link_end(&link, "toPin")?;
    // A link can be dragged from either end.
    if from.pin == "input" && to.pin == "output" {
        return Ok(Link { parent: to, child: from });
    }
    Ok(Link { parent: from, child: to })
}

fn read_link_end<'a>(link: &Object<'a>, key: &str) -> Result<LinkEnd<'a>> {
    let missing = || link.json.error("bad-field", format!("a link has no `{key}.nodeId`"));
    let pin = link.object(key)?.ok_or_else(missing)?;
    let at = pin.get("nodeId").ok_or_else(missing)?;
    Ok(LinkEnd { id: id(at, "a link's `nodeId`")?, at, pin: pin.text("pinId") })
}
