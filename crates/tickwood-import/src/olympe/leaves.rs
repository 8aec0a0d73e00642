//! Olympe's conditions, actions and subgraphs.

use std::mem::take;

use tickwood::Type;
use tickwood::catalog::BuiltinId;
use tickwood::document::{Arg, Expr, HostKind, Node};

use super::read::Category;
use super::vocabulary::{Fallback, Kind, NpcNode, NpcParam, is_condition};
use super::{Conversion, Importer};
use crate::output::{HostSpec, Slot, identifier};
use crate::property::{Properties, Property, float, seconds};
use crate::report::Quoted;
use crate::{Result, subtrees};

impl Importer<'_, '_> {
    pub(super) fn add_leaf<'a>(&mut self, mut conversion: Conversion<'_, 'a>) -> Result<Slot<'a>> {
        let text =
            |value: &Property| Some(value.text.trim().to_owned()).filter(|it| !it.is_empty());
        match conversion.data.kind {
            Kind::NpcNode(npc_node) => self.add_npc_node(conversion, npc_node),
            Kind::CheckValue => self.access(conversion, BuiltinId::Check),
            Kind::SetValue => self.access(conversion, BuiltinId::Set),
            Kind::Wait => {
                let time = self.time(&mut conversion, &["duration", "time", "param1"]);
                conversion.node.args.push(seconds(time).into());
                self.add_builtin(conversion, BuiltinId::Wait)
            }
            Kind::SubGraph => {
                match conversion.properties.take(&["subgraphPath", "subGraphPath"], text) {
                    Some(path) => self.subgraph(conversion, &path),
                    None => {
                        let message = format!("{} is a SubGraph without a path", conversion.data);
                        let error = conversion.data.at.error("missing-path", message);
                        self.output.report.error(error.with_help("set its `subgraphPath`"))?;
                        self.output.add(conversion.slot, conversion.node)
                    }
                }
            }
            _ if &*conversion.data.type_name == "CheckBlackboard"
                && let Some(path) = conversion.properties.take(&["subtree"], text) =>
            {
                self.checked_subgraph(conversion, &path)
            }
            _ => self.add_host(conversion),
        }
    }

    fn add_npc_node<'a>(
        &mut self,
        mut conversion: Conversion<'_, 'a>,
        npc_node: &NpcNode,
    ) -> Result<Slot<'a>> {
        let mut values: Vec<_> =
            npc_node.params.iter().map(|it| self.setting(&mut conversion, it)).collect();
        match (npc_node.name, &mut *values) {
            ("HealthBelow", [Some(threshold)]) if *threshold <= 1.0 => {
                let fraction = *threshold;
                *threshold = (fraction * 1e8).round() / 1e6;
                let predicate = format!("has the fraction {fraction}, read as {threshold} of 100");
                self.warn(&conversion, "guessed-parameter", &predicate);
            }
            ("WaitRandomTime", [Some(min), Some(max)]) => {
                if min > max {
                    std::mem::swap(min, max);
                    self.warn(
                        &conversion,
                        "guessed-parameter",
                        "has its times the wrong way round",
                    );
                }
                if !self.uses_timer {
                    conversion.node.args.extend([*min, *max].map(|time| seconds(time).into()));
                    return self.add_builtin(conversion, BuiltinId::Wait);
                }
            }
            _ => {}
        }
        for (setting, value) in npc_node.params.iter().zip(values) {
            let value = value.map(|value| match setting.ty {
                Type::Duration => seconds(value),
                Type::Int => Expr::literal(value.ceil() as i64),
                _ => float(value),
            });
            conversion.node.args.extend(value.map(|value| Arg::named(setting.name, value)));
        }
        self.output.declare(npc_node.name, conversion.data.at, || Some(npc_node.declaration()));
        self.add(conversion, npc_node.name)
    }

    /// The value to pass, if one is to be passed. In Olympe, zero or less selects the default.
    fn setting(&mut self, conversion: &mut Conversion, setting: &NpcParam) -> Option<f64> {
        let given =
            conversion.properties.take(setting.keys, |it| number(it).filter(|&it| it > 0.0));
        conversion.properties.by_name.retain(|key, value| {
            let selects_default = number(value).is_some_and(|number| number <= 0.0);
            !(selects_default && setting.keys.contains(&key.as_str()))
        });
        given.or_else(|| match setting.missing {
            Fallback::Default(_) => None,
            Fallback::Olympe(default) => Some(default),
            Fallback::Guess(guess) => {
                let predicate = format!("has no {}, so {guess} is assumed", setting.name);
                self.warn(conversion, "guessed-parameter", &predicate);
                Some(guess)
            }
        })
    }

    /// A number of seconds that a node cannot do without.
    pub(super) fn time(&mut self, conversion: &mut Conversion, keys: &[&str]) -> f64 {
        conversion.properties.take(keys, |it| number(it).filter(|&it| it >= 0.0)).unwrap_or_else(
            || {
                self.warn(
                    conversion,
                    "guessed-parameter",
                    "has no duration, so one second is assumed",
                );
                1.0
            },
        )
    }

    /// Makes the node a `check` or a `set`, whichever `id` is.
    fn access<'a>(
        &mut self,
        mut conversion: Conversion<'_, 'a>,
        id: BuiltinId,
    ) -> Result<Slot<'a>> {
        let Conversion { node, properties, data, .. } = &mut conversion;
        match self.blackboard.access(id, node, properties, data.at, self.output)? {
            Ok(()) => self.add_builtin(conversion, id),
            Err(reason) => {
                self.warn(&conversion, "host-node", &format!("cannot become `{id}`: {reason}"));
                self.add_host(conversion)
            }
        }
    }

    fn subgraph<'a>(&mut self, mut conversion: Conversion<'_, 'a>, path: &str) -> Result<Slot<'a>> {
        self.keep_as_comment(&mut conversion);
        let name = identifier(subtrees::file_stem(path), "Subgraph");
        conversion.node.label = conversion.data.label(&name);
        if let Some(tree) =
            self.subgraphs.tree(&self.source, path, conversion.data.at, self.output)?
        {
            return self.output.add_call(conversion.slot, conversion.node, tree);
        }
        self.warn(&conversion, "absent-subgraph", &subtrees::absent(path, &name));
        let description = format!("Stands for the subgraph {path}");
        let spec = HostSpec { description: &description, ..HostSpec::new(HostKind::Action, &name) };
        self.output.add_host(conversion.slot, conversion.node, &spec, Properties::default())
    }

    /// `CheckBlackboard` with a `subtree` runs that tree, if what else it checks holds.
    fn checked_subgraph<'a>(
        &mut self,
        mut conversion: Conversion<'_, 'a>,
        path: &str,
    ) -> Result<Slot<'a>> {
        if !conversion.properties.by_name.is_empty() {
            self.warn(
                &conversion,
                "guessed-type",
                "names a subtree, which is run if the check holds",
            );
            conversion.slot = self.output.add(conversion.slot, Node::from(BuiltinId::Sequence))?;
            self.add_host(Conversion {
                properties: take(&mut conversion.properties),
                node: Node::new(""),
                ..conversion
            })?;
        }
        self.subgraph(conversion, path)
    }

    /// A node that the game has to provide.
    pub(super) fn add_host<'a>(&mut self, mut conversion: Conversion<'_, 'a>) -> Result<Slot<'a>> {
        let data = conversion.data;
        let name = identifier(&data.type_name, "Node");
        let kind = match (data.category, conversion.children) {
            (Category::Condition, _) => HostKind::Condition,
            (_, 0) if is_condition(&name) => HostKind::Condition,
            (_, 0) => HostKind::Action,
            (Category::Composite, _) | (_, 2..) => HostKind::Composite,
            _ => HostKind::Decorator,
        };
        let quoted = Quoted(&name);
        let keyword = kind.keyword();
        let message =
            format!("{quoted} has no counterpart; it becomes a declared {keyword} of the game's");
        self.output.report.warn_once(data.at.warning("host-node", message));
        conversion.node.label = data.label(&name).or_else(|| {
            (data.by_name && !data.name.starts_with("BT_") && data.name != name)
                .then(|| data.name.trim().into())
        });
        self.output.add_host(
            conversion.slot,
            conversion.node,
            &HostSpec::new(kind, &name),
            conversion.properties,
        )
    }
}

/// Olympe's numbers have 32 bits, and are saved with the noise of widening them:
/// 0.30000001192092896 is 0.3.
pub(super) fn number(value: &Property) -> Option<f64> {
    let number = value.number()?;
    let narrow = number as f32;
    let was_widened = f64::from(narrow) == number && number.fract() != 0.0;
    if was_widened { narrow.to_string().parse().ok() } else { Some(number) }
}
