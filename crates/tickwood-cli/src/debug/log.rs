//! `tickwood log`.

use std::collections::{HashMap, HashSet};
use std::io::{self, BufWriter, Write};
use std::sync::Arc;

use tickwood::program::{NodeId, Program};
use tickwood_inspect::record::{History, Moment, Version};
use tickwood_inspect::why;

use super::recording::{self, Source, Stretch};
use crate::changes::line;
use crate::error::Result;
use crate::terminal::{self, Paint};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// Only this node and those below it: a label, a name or a line
    #[arg(long)]
    node: Option<String>,
    #[command(flatten)]
    stretch: Stretch,
    /// List composites and decorators too, not only leaves, states and labeled nodes
    #[arg(long)]
    all: bool,
}

pub fn run(args: &Args) -> Result {
    let recording = args.source.open(args.stretch.ticks())?;
    let mut moments: Vec<(&History, &Moment)> = Vec::new();
    for history in recording.histories() {
        moments.extend(history.moments().map(|moment| (history, moment)));
    }
    moments.sort_by_key(|(_, moment)| moment.number());
    let selections = args.node.as_deref().map(|name| select(name, &moments)).transpose()?;
    let width = recording.histories().map(|it| it.agent().chars().count().min(40)).max();
    let width = width.filter(|_| recording.histories().len() > 1);
    let mut out = BufWriter::new(io::stdout().lock());
    let paint = Paint::stdout();
    for (history, moment) in moments {
        let version = moment.version();
        let selection = selections.as_ref().map(|all| &all[&Arc::as_ptr(version)]);
        for change in moment.changes() {
            let is_telling = args.all || change.is_notable(version);
            let is_listed = selection.map_or(is_telling, |selection| {
                change.node().is_some_and(|node| selection.lists(node, is_telling))
            });
            if !is_listed {
                continue;
            }
            let when =
                format!("tick {:<4} {:>7.2} s", moment.number(), moment.time().as_secs_f64());
            write!(out, "{}  ", paint.styled(terminal::DIM, when))?;
            if let Some(width) = width {
                write!(out, "{:width$}  ", terminal::safe(history.agent()))?;
            }
            writeln!(out, "{}", line(moment, change, paint))?;
        }
    }
    Ok(out.flush()?)
}

/// What `--node` stands for in one version of a behavior.
struct Selection {
    named: HashSet<NodeId>,
    below: HashSet<NodeId>,
}

impl Selection {
    fn new(program: &Program, name: &str) -> Self {
        let named: HashSet<_> = why::find(program, name).iter().map(|node| node.id()).collect();
        let mut below = HashSet::new();
        // Parents come before their children.
        for node in program.nodes() {
            if named.contains(&node.id()) || below.contains(&node.id()) {
                below.extend(node.children().map(|child| child.id()));
            }
        }
        Self { named, below }
    }

    fn lists(&self, node: NodeId, is_telling: bool) -> bool {
        self.named.contains(&node) || is_telling && self.below.contains(&node)
    }
}

/// It is an error if no version has such a node.
fn select(
    name: &str,
    moments: &[(&History, &Moment)],
) -> Result<HashMap<*const Version, Selection>> {
    let programs: HashMap<_, _> =
        moments.iter().map(|(_, it)| (Arc::as_ptr(it.version()), it.program())).collect();
    let selections: HashMap<_, _> = programs
        .iter()
        .map(|(&version, program)| (version, Selection::new(program, name)))
        .collect();
    if selections.values().all(|selection| selection.named.is_empty()) {
        return Err(recording::unknown_node(name, programs.into_values()));
    }
    Ok(selections)
}
