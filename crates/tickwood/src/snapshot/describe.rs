//! Makes a program's schema and fingerprint.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::Writer;
use crate::Text;
use crate::catalog::NodeKind;
use crate::hash::Hasher;
use crate::ir::{
    Class, Name, Node, NodeImpl, Op, Place, Program, SavedCell, SavedNode, Schema, to_bits,
};

/// Fills in the program's schema and fingerprint.
pub(crate) fn describe(program: &mut Program) {
    let mut schema = Schema::default();
    let mut names = Names::default();
    let unlabeled = Text::from("");
    names.index(&unlabeled);
    // Over all 64 bits of each node's details, of which the schema keeps only a part.
    let mut fingerprint = Hasher::new();
    for node in &program.nodes {
        let template = program.template(node.id);
        let memory = match node.implementation {
            NodeImpl::Host(host) => Some(program.hosts[host as usize].memory),
            NodeImpl::Builtin(_) | NodeImpl::Call(_) => None,
        };
        let memory = memory.filter(|memory| memory.size > 0);
        fingerprint = fingerprint.word(template.details);
        schema.nodes.push(SavedNode {
            parent: node.parent.map(|parent| parent.index()),
            end: node.end.index(),
            name: names.index(&template.name),
            label: names.index(template.label.as_ref().unwrap_or(&unlabeled)),
            class: class(program, node),
            role: node.role,
            memory_size: memory.map_or(0, |memory| memory.size),
            memory_layout: memory.map(|memory| memory.layout),
            details: shortened(template.details),
        });
    }
    let latches = latch_details(program);
    let mut initial_values = Writer::default();
    for cell in &program.cells {
        initial_values.value(&cell.initial);
        let details = match cell.place {
            Place::Bytes(slot) => latches.get(&slot.0).copied(),
            Place::Text(_) | Place::List(_) | Place::Shared(_) => None,
        };
        schema.cells.push(SavedCell {
            name: names.index(&cell.name),
            owner: cell.owner.map(|owner| owner.index()),
            kind: cell.kind,
            ty: cell.ty.clone(),
            event: None,
            shared: matches!(cell.place, Place::Shared(_)),
            details: details.unwrap_or(0),
        });
    }
    for (index, event) in program.events.iter().enumerate() {
        schema.events.push(names.index(&event.name));
        schema.cells[event.fields.clone()].iter_mut().for_each(|field| field.event = Some(index));
    }
    // Snapshots hold neither, but both are part of what the program does.
    program.constants.values().for_each(|value| initial_values.value(value));
    program.members_by_key.iter().for_each(|member| initial_values.word(member.key()));
    schema.names = names.list;
    schema.encoded = schema.encode();
    program.fingerprint = fingerprint.bytes(&schema.encoded).word(initial_values.hash()).finish();
    program.schema = schema;
}

/// 28 bits fit four bytes of the format.
pub(super) fn shortened(hash: u64) -> u32 {
    (hash >> 36) as u32
}

fn class(program: &Program, node: &Node) -> Class {
    let host = match node.implementation {
        NodeImpl::Host(host) => &program.hosts[host as usize],
        NodeImpl::Call(_) => return Class::Call,
        NodeImpl::Builtin(builtin) if builtin.kind == NodeKind::State => return Class::State,
        NodeImpl::Builtin(builtin) if builtin.kind == NodeKind::SlotCall => return Class::SlotCall,
        NodeImpl::Builtin(_) => return Class::Builtin,
    };
    match host.kind {
        NodeKind::Condition => Class::Condition,
        NodeKind::Composite | NodeKind::Decorator => Class::Control,
        _ if host.tracked => Class::StatefulAction,
        _ => Class::PlainAction,
    }
}

/// By the offset of its flag: a hash of what a latch asks, free of any numbering.
fn latch_details(program: &Program) -> BTreeMap<u32, u32> {
    let mut latches = BTreeMap::new();
    if !program.terms.iter().any(|term| matches!(term.op, Op::Latch(_))) {
        return latches;
    }
    // A term comes after its operands.
    let mut hashes: Vec<u64> = Vec::with_capacity(program.terms.len());
    for term in &program.terms {
        let own = hash_operation(program, &term.op);
        let whole = term.operands().fold(own, |hash, operand| hash.word(hashes[operand.index()]));
        hashes.push(whole.finish());
        if let Op::Latch(slot) = term.op {
            latches.insert(slot.0, shortened(whole.finish()));
        }
    }
    latches
}

fn hash_operation(program: &Program, op: &Op) -> Hasher {
    // A long text or name may be read at any number of call sites.
    let text = |text: &str| Hasher::new().bytes(&text.as_bytes()[..text.len().min(64)]);
    match op {
        Op::Bits(bits) => Hasher::new().word(*bits),
        Op::Text(value) => text(value),
        Op::Load(variable, _) => text(&program.cells[variable.index()].name),
        Op::Component(axis) => text(".").word(u64::from(*axis)),
        Op::Unary(op) => text(op.symbol()),
        Op::Binary(op) => text(op.symbol()),
        Op::Function(function) => text(function.name()),
        Op::Received(event) => text(&program.events[*event as usize].name),
        Op::Constant(constant) => match &constant.name {
            Some(name) => text(name),
            None => Hasher::new().word(to_bits(&constant.value)),
        },
        Op::InState(_, state) => text(state),
        Op::Age(_) => text("age"),
        Op::Condition(host, _) | Op::Query(host, _) => text(&program.hosts[*host as usize].name),
        Op::Latch(_)
        | Op::Widen
        | Op::List(_)
        | Op::Index
        | Op::Occurrence(_)
        | Op::TimeInState(_) => Hasher::new(),
        Op::Global(_)
        | Op::Local(_)
        | Op::Param(_)
        | Op::Field(_)
        | Op::AskedState(_)
        | Op::Machine(_) => Hasher::new(),
    }
}

#[derive(Default)]
struct Names {
    list: Vec<Name>,
    by_text: BTreeMap<Text, usize>,
    /// Every call site shares its tree's names, so most are found without being read.
    by_address: BTreeMap<*const u8, usize>,
}

impl Names {
    fn index(&mut self, name: &Text) -> usize {
        *self.by_address.entry(name.as_ptr()).or_insert_with(|| {
            *self.by_text.entry(name.clone()).or_insert_with(|| {
                self.list.push(Name::new(name.clone()));
                self.list.len() - 1
            })
        })
    }
}
