//! Olympe's conditions, actions and subgraphs.

use std::mem::take;

use tickwood::Type;
use tickwood::document::{Arg, Expr, HostKind, Node};

use super::read::Category;
use super::vocabulary::{Kind, Missing, Ready, Setting, is_condition};
use super::{Importer, Step};
use crate::output::{HostSpec, Slot, identifier};
use crate::property::{Properties, Property, float, seconds};
use crate::report::Quoted;
use crate::{Result, subtrees};

impl Importer<'_, '_> {
    pub(super) fn leaf<'a>(&mut self, mut step: Step<'_, 'a>) -> Result<Slot<'a>> {
        let text =
            |value: &Property| Some(value.text.trim().to_owned()).filter(|it| !it.is_empty());
        match step.data.kind {
            Kind::Ready(ready) => self.ready(step, ready),
            Kind::CheckValue => self.access(step, "check"),
            Kind::SetValue => self.access(step, "set"),
            Kind::Wait => {
                let time = self.time(&mut step, &["duration", "time", "param1"]);
                step.node.args.push(seconds(time).into());
                self.add(step, "wait")
            }
            Kind::SubGraph => match step.properties.take(&["subgraphPath", "subGraphPath"], text) {
                Some(path) => self.subgraph(step, &path),
                None => {
                    let message = format!("{} is a SubGraph without a path", step.data);
                    let error = step.data.at.error("missing-path", message);
                    self.output.report.error(error.with_help("set its `subgraphPath`"))?;
                    self.output.add(step.slot, step.node)
                }
            },
            _ if &*step.data.identity == "CheckBlackboard"
                && let Some(path) = step.properties.take(&["subtree"], text) =>
            {
                self.checked_subgraph(step, &path)
            }
            _ => self.host(step),
        }
    }

    fn ready<'a>(&mut self, mut step: Step<'_, 'a>, ready: &Ready) -> Result<Slot<'a>> {
        let mut values: Vec<_> =
            ready.params.iter().map(|it| self.setting(&mut step, it)).collect();
        match (ready.name, &mut *values) {
            ("HealthBelow", [Some(threshold)]) if *threshold <= 1.0 => {
                let fraction = *threshold;
                *threshold = (fraction * 1e8).round() / 1e6;
                let predicate = format!("has the fraction {fraction}, read as {threshold} of 100");
                self.warn(&step, "guessed-parameter", &predicate);
            }
            ("WaitRandomTime", [Some(min), Some(max)]) => {
                if min > max {
                    std::mem::swap(min, max);
                    self.warn(&step, "guessed-parameter", "has its times the wrong way round");
                }
                if !self.uses_timer {
                    step.node.args.extend([*min, *max].map(|time| seconds(time).into()));
                    return self.add(step, "wait");
                }
            }
            _ => {}
        }
        for (setting, value) in ready.params.iter().zip(values) {
            let value = value.map(|value| match setting.ty {
                Type::Duration => seconds(value),
                Type::Int => Expr::literal(value.ceil() as i64),
                _ => float(value),
            });
            step.node.args.extend(value.map(|value| Arg::named(setting.name, value)));
        }
        self.output.declare(ready.name, step.data.at, || Some(ready.declaration()));
        self.add(step, ready.name)
    }

    /// The value to pass, if one is to be passed. In Olympe, zero or less selects the default.
    fn setting(&mut self, step: &mut Step, setting: &Setting) -> Option<f64> {
        let given = step.properties.take(setting.keys, |it| number(it).filter(|&it| it > 0.0));
        while step.properties.take(setting.keys, |it| number(it).filter(|&it| it <= 0.0)).is_some()
        {
        }
        given.or_else(|| match setting.missing {
            Missing::Default(_) => None,
            Missing::Olympe(default) => Some(default),
            Missing::Guess(guess) => {
                let predicate = format!("has no {}, so {guess} is assumed", setting.name);
                self.warn(step, "guessed-parameter", &predicate);
                Some(guess)
            }
        })
    }

    /// A number of seconds that a node cannot do without.
    pub(super) fn time(&mut self, step: &mut Step, keys: &[&str]) -> f64 {
        step.properties.take(keys, |it| number(it).filter(|&it| it >= 0.0)).unwrap_or_else(|| {
            self.warn(step, "guessed-parameter", "has no duration, so one second is assumed");
            1.0
        })
    }

    fn access<'a>(&mut self, mut step: Step<'_, 'a>, name: &str) -> Result<Slot<'a>> {
        step.node.name = name.into();
        let (node, properties) = (&mut step.node, &mut step.properties);
        match self.blackboard.access(node, properties, step.data.at, self.output)? {
            Ok(()) => self.add(step, name),
            Err(reason) => {
                self.warn(&step, "host-node", &format!("cannot become `{name}`: {reason}"));
                self.host(step)
            }
        }
    }

    fn subgraph<'a>(&mut self, mut step: Step<'_, 'a>, path: &str) -> Result<Slot<'a>> {
        self.set_aside(&mut step);
        let name = identifier(subtrees::file_stem(path), "Subgraph");
        step.node.label = step.data.label(&name);
        if let Some(tree) = self.subgraphs.tree(&self.source, path, step.data.at, self.output)? {
            return self.output.add_call(step.slot, step.node, tree);
        }
        self.warn(&step, "absent-subgraph", &subtrees::absent(path, &name));
        let description = format!("Stands for the subgraph {path}");
        let spec = HostSpec { description: &description, ..HostSpec::new(HostKind::Action, &name) };
        self.output.add_host(step.slot, step.node, &spec, Properties::default())
    }

    /// `CheckBlackboard` with a `subtree` runs that tree, if what else it checks holds.
    fn checked_subgraph<'a>(&mut self, mut step: Step<'_, 'a>, path: &str) -> Result<Slot<'a>> {
        if !step.properties.0.is_empty() {
            self.warn(&step, "guessed-type", "names a subtree, which is run if the check holds");
            step.slot = self.output.add(step.slot, Node::new("sequence"))?;
            self.host(Step {
                properties: take(&mut step.properties),
                node: Node::new(""),
                ..step
            })?;
        }
        self.subgraph(step, path)
    }

    /// A node that the game has to provide.
    pub(super) fn host<'a>(&mut self, mut step: Step<'_, 'a>) -> Result<Slot<'a>> {
        let data = step.data;
        let name = identifier(&data.identity, "Node");
        let kind = match (data.category, step.children) {
            (Category::Condition, _) => HostKind::Condition,
            (_, 0) if is_condition(&name) => HostKind::Condition,
            (_, 0) => HostKind::Action,
            (Category::Composite, _) | (_, 2..) => HostKind::Composite,
            _ => HostKind::Decorator,
        };
        let (quoted, keyword) = (Quoted(&name), kind.keyword());
        let message =
            format!("{quoted} has no counterpart; it becomes a declared {keyword} of the game's");
        self.output.report.warn_once(data.at.warning("host-node", message));
        step.node.label = data.label(&name).or_else(|| {
            (data.by_name && !data.name.starts_with("BT_") && data.name != name)
                .then(|| data.name.trim().into())
        });
        self.output.add_host(step.slot, step.node, &HostSpec::new(kind, &name), step.properties)
    }
}

/// Olympe's numbers have 32 bits, and are saved with the noise of widening them:
/// 0.30000001192092896 is 0.3.
pub(super) fn number(value: &Property) -> Option<f64> {
    let number = value.number()?;
    let narrow = number as f32;
    match f64::from(narrow) == number && number.fract() != 0.0 {
        true => narrow.to_string().parse().ok(),
        false => Some(number),
    }
}
