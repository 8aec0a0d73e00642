//! Keeps the branches that never run as comments.

use tickwood::Type;
use tickwood::document::{Arg, Expr, Node};

use super::read::{NodeData, Ports, TreeFile, port_name};
use crate::output::{Output, writable};

/// The branch at `root` as comment lines, with a warning. `parent` is the node that skips it.
pub(super) fn comment(
    file: &TreeFile,
    root: usize,
    parent: &NodeData,
    output: &mut Output,
) -> Vec<String> {
    let data = &file.nodes[root];
    let (heading, reason) = if data.disabled {
        (" Disabled:", "is disabled".into())
    } else {
        (" Never run:", format!("is one child more than {parent} runs"))
    };
    let message = format!("{data} {reason}; it is kept as a comment, with all that is below it");
    output.report.warn(data.at.warning("disabled", message));

    let mut lines = vec![heading.to_owned()];
    let mut pending = vec![(root, 1)];
    while let Some((index, depth)) = pending.pop() {
        let data = &file.nodes[index];
        let mark = if data.disabled && index != root { " (disabled)" } else { "" };
        lines.push(format!(" {}{}{mark}", "  ".repeat(depth), one_line(data)));
        pending.extend(data.children.iter().rev().map(|&child| (child, depth + 1)));
    }
    lines
}

/// The node as the file has it, without its children.
fn one_line(data: &NodeData) -> String {
    let mut node = Node::new(writable(&data.name));
    for (key, value) in data.args.iter_set() {
        let value = value.expr(value.ty().unwrap_or(Type::Text));
        node.args.extend(value.map(|value| Arg::named(writable(key), value)));
    }
    node.args.extend(ports("input", &data.inputs));
    node.args.extend(ports("output", &data.outputs));
    node.args.extend(data.path.as_deref().map(|path| Arg::named("path", Expr::literal(path))));
    node.label = Some(data.description.to_string()).filter(|label| !label.is_empty());
    // The printer breaks a long list of arguments over lines.
    node.to_string().lines().map(str::trim).collect::<Vec<_>>().join(" ")
}

fn ports(side: &str, ports: &Ports) -> impl Iterator<Item = Arg> {
    ports.iter().enumerate().filter_map(move |(position, port)| {
        Some(Arg::named(port_name(side, position), Expr::name(writable(&port.as_ref()?.name))))
    })
}
