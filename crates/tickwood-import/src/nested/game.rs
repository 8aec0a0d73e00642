//! The nodes that the game has to provide, with their inputs and outputs as parameters.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap, HashSet};

use tickwood::Type;
use tickwood::document::{HostKind, Node};

use super::definitions::{Definition, Definitions};
use super::read::{NodeData, TreeFile, port_name};
use super::standard::Standard;
use super::variables::{self, Variable, Variables};
use crate::Result;
use crate::output::{HostSpec, Output, Slot};
use crate::property::{Properties, Property, Role};
use crate::report::Quoted;

/// The runtimes' own actions that never answer Running.
const INSTANT_ACTIONS: [&str; 4] = ["Calculate", "Clear", "Let", "Log"];

/// The runtimes' own nodes that succeed at once, and leave their child to a callback.
const DEFERRING_NODES: [&str; 2] = ["Delay", "Listen"];

/// An input or an output, by its position.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Port {
    role: Role,
    position: usize,
}

/// What all the uses of one node have in common.
#[derive(Default)]
struct Usage<'a> {
    arg_names: HashSet<&'a str>,
    /// The type of the first variable at each port.
    ports: BTreeMap<Port, Type>,
    /// Each port's name as a parameter.
    port_names: HashMap<Port, String>,
    has_several_children: bool,
    /// A number for each way in which uses depart from `ports`, since each needs a declaration.
    variants: HashMap<Vec<(Port, Type)>, usize>,
}

pub(super) struct GameNodes<'a> {
    definitions: &'a Definitions,
    variables: &'a Variables,
    usages: HashMap<&'a str, Usage<'a>>,
    /// For each type, the variable that takes the outputs that a file leaves blank.
    spare_variables: HashMap<Type, String>,
}

impl<'a> GameNodes<'a> {
    pub fn survey(
        files: &'a [TreeFile],
        definitions: &'a Definitions,
        variables: &'a Variables,
    ) -> Self {
        let mut usages = HashMap::<&str, Usage>::new();
        for (name, definition) in &definitions.by_name {
            let names = definition.defaults.by_name.keys().map(String::as_str);
            usages.entry(name).or_default().arg_names.extend(names);
        }
        let nodes = files.iter().flat_map(TreeFile::running_nodes);
        for data in nodes.filter(|data| data.path.is_none()) {
            let usage = usages.entry(&data.name).or_default();
            usage.arg_names.extend(data.args.by_name.keys().map(String::as_str));
            usage.has_several_children |= data.running_children > 1;
            for (port, variable) in connected_ports(data, variables) {
                usage.ports.entry(port).or_insert(variable.ty);
            }
        }
        usages.values_mut().for_each(Usage::name_ports);
        Self { definitions, variables, usages, spare_variables: HashMap::new() }
    }

    /// Adds a node, and gives the slot for its children. `obstacle` is why a standard node is here.
    pub fn add(
        &mut self,
        data: &'a NodeData,
        obstacle: Option<&str>,
        node: Node,
        slot: Slot<'a>,
        output: &mut Output,
    ) -> Result<Slot<'a>> {
        let definition = self.definitions.by_name.get(&*data.name);
        let values = self.values(data, output)?;
        let usage = self.usages.entry(&data.name).or_default();
        let kind = usage.kind(data, definition);
        let keyword = kind.keyword();
        if let Some(obstacle) = obstacle {
            let message =
                format!("{data} {obstacle}; it becomes a declared {keyword} of the game's");
            output.report.warn(data.at.warning("host-node", message));
        } else {
            let name = Quoted(&data.name);
            let message =
                format!("{name} has no counterpart; it becomes a declared {keyword} of the game's");
            output.report.warn_once(data.at.warning("host-node", message));
        }
        if DEFERRING_NODES.contains(&&*data.name) && data.running_children > 0 {
            let message = format!(
                "`{}` runs its child later, from a callback; here a child runs only while its \
                 parent does",
                data.name
            );
            let help = "put the child beside the main branch, after a `wait_for` or a `wait`";
            output.report.warn_once(data.at.warning("differs", message).with_help(help));
        }
        let mut spec = HostSpec::new(kind, &data.name);
        spec.variant = usage.variant(data, self.variables);
        spec.suggests_built_in = obstacle.is_none();
        if let Some(definition) = definition {
            spec.description = &definition.description;
            spec.defaults = Some(&definition.defaults);
            spec.types = Some(&definition.types);
        }
        output.add_host(slot, node, &spec, values)
    }

    /// The arguments, the inputs, and every output that any use has, since `out` has no default.
    fn values(&mut self, data: &'a NodeData, output: &mut Output) -> Result<Properties> {
        let usage = self.usages.entry(&data.name).or_default();
        let mut values = data.args.clone();
        for (port, variable) in connected_ports(data, self.variables) {
            let value = Property::variable(&variable.name, variable.ty, port.role);
            values.insert(&usage.port_names[&port], value);
        }
        for (port, &ty) in usage.outputs() {
            if data.outputs.get(port.position).is_some_and(Option::is_some) {
                continue;
            }
            output.count_values(1, data.at)?;
            if let Entry::Vacant(entry) = self.spare_variables.entry(ty) {
                let description = "Takes the outputs that are not kept.";
                let wanted = format!("unused_{ty}");
                entry.insert(variables::declare(&wanted, ty, description, data.at, output)?);
            }
            let value = Property::variable(&self.spare_variables[&ty], ty, Role::Output);
            values.insert(&usage.port_names[port], value);
        }
        Ok(values)
    }
}

impl Usage<'_> {
    fn outputs(&self) -> impl Iterator<Item = (&Port, &Type)> {
        self.ports.range(Port { role: Role::Output, position: 0 }..)
    }

    /// Keeps the ports' names apart from the arguments'.
    fn name_ports(&mut self) {
        for &port in self.ports.keys() {
            let side = if port.role == Role::Output { "output" } else { "input" };
            let stem = port_name(side, port.position);
            let mut name = stem.clone();
            let mut number = 1;
            while self.arg_names.contains(&*name) {
                number += 1;
                name = format!("{stem}_{number}");
            }
            self.port_names.insert(port, name);
        }
    }

    fn variant(&mut self, data: &NodeData, variables: &Variables) -> usize {
        let types = connected_ports(data, variables).map(|(port, variable)| (port, variable.ty));
        let departures = types.filter(|(port, ty)| self.ports.get(port) != Some(ty)).collect();
        let next = self.variants.len();
        *self.variants.entry(departures).or_insert(next)
    }

    /// Children decide before the definition does, which calls some nodes with a child actions.
    fn kind(&self, data: &NodeData, definition: Option<&Definition>) -> HostKind {
        let category = definition.map_or("", |definition| &definition.category);
        let is_condition =
            category == "Condition" || data.standard().is_some_and(Standard::is_condition);
        if data.running_children > 0 {
            let is_composite = self.has_several_children || category == "Composite";
            if is_composite { HostKind::Composite } else { HostKind::Decorator }
        } else if is_condition && self.outputs().next().is_none() {
            HostKind::Condition
        } else if is_condition || INSTANT_ACTIONS.contains(&&*data.name) {
            // A condition here only reads.
            HostKind::InstantAction
        } else {
            HostKind::Action
        }
    }
}

fn connected_ports<'v>(
    data: &NodeData,
    variables: &'v Variables,
) -> impl Iterator<Item = (Port, &'v Variable)> {
    let sides = [(Role::Input, &data.inputs), (Role::Output, &data.outputs)];
    sides.into_iter().flat_map(move |(role, ports)| {
        ports.iter().enumerate().filter_map(move |(position, port)| {
            Some((Port { role, position }, variables.get(&port.as_ref()?.name)?))
        })
    })
}
