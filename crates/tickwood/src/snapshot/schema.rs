//! Writes and reads the description of its program that each snapshot carries.

use alloc::vec::Vec;

use super::SnapshotError::{self, Corrupt};
use super::{Reader, Writer};
use crate::ir::{CellKind, Class, Name, Role, SavedCell, SavedNode, Schema};
use crate::{FullType, Type, limits};

// A snapshot holds positions in these lists, so they only ever grow at the end.
const ROLES: [Role; 9] = [
    Role::Child,
    Role::Enter,
    Role::Exit,
    Role::Probe,
    Role::Cleanup,
    Role::Handler,
    Role::Block,
    Role::Outro,
    Role::Meanwhile,
];
const TYPES: [Type; 10] = [
    Type::Bool,
    Type::Int,
    Type::Float,
    Type::Duration,
    Type::Text,
    Type::Vec2,
    Type::Vec3,
    Type::Entity,
    Type::Enum,
    Type::List,
];
const CELL_KINDS: [CellKind; 9] = [
    CellKind::Variable,
    CellKind::Flag,
    CellKind::Count,
    CellKind::Deadline,
    CellKind::State,
    CellKind::Field,
    CellKind::Items,
    CellKind::Birth,
    CellKind::Occurrence,
];
const CLASSES: [Class; 8] = [
    Class::Builtin,
    Class::State,
    Class::Call,
    Class::Condition,
    Class::Control,
    Class::PlainAction,
    Class::StatefulAction,
    Class::SlotCall,
];

/// More than any program nests, with its calls and states. Matching takes time for each level.
const DEEPEST: usize = 4 * limits::DEPTH;

impl Schema {
    pub(super) fn encode(&self) -> Vec<u8> {
        let mut writer = Writer::default();
        writer.count(self.names.len());
        for name in &self.names {
            writer.blob(name.text.as_bytes());
        }
        writer.count(self.nodes.len());
        for node in &self.nodes {
            node.encode(&mut writer);
        }
        writer.count(self.cells.len());
        for cell in &self.cells {
            cell.encode(&mut writer);
        }
        writer.count(self.events.len());
        for &name in &self.events {
            writer.count(name);
        }
        writer.bytes
    }

    pub(super) fn decode(bytes: &[u8], version: u16) -> Result<Self, SnapshotError> {
        let mut schema = Self::default();
        let mut reader = Reader(bytes);
        for _ in 0..reader.length()? {
            schema.names.push(Name::new(reader.text()?));
        }
        for _ in 0..reader.length()? {
            let node = schema.decode_node(&mut reader, version)?;
            schema.nodes.push(node);
        }
        schema.find_ends()?;
        for _ in 0..reader.length()? {
            let cell = schema.decode_cell(&mut reader, version)?;
            schema.cells.push(cell);
        }
        for _ in 0..reader.length()? {
            schema.events.push(schema.decode_name(&mut reader)?);
        }
        let is_stray = |cell: &SavedCell| {
            cell.event.is_some_and(|it| it >= schema.events.len() || cell.shared)
        };
        if schema.cells.iter().any(is_stray) {
            return Err(Corrupt("a field's event is missing"));
        }
        reader.end()?;
        Ok(schema)
    }

    fn decode_node(&self, reader: &mut Reader, version: u16) -> Result<SavedNode, SnapshotError> {
        let mut node = SavedNode {
            parent: self.decode_earlier_node(reader)?,
            end: 0,
            name: self.decode_name(reader)?,
            label: self.decode_name(reader)?,
            class: *reader.pick(&CLASSES)?.1,
            role: *reader.pick(&ROLES)?.1,
            memory_size: reader.count()?,
            memory_layout: None,
            details: reader.count()? as u32,
        };
        if version == 1 {
            // Two more hashes, which say nothing that the rest of the outline does not.
            reader.count()?;
            reader.count()?;
        } else if node.memory_size > 0 {
            node.memory_layout = Some(reader.word()?);
        }
        Ok(node)
    }

    fn decode_cell(&self, reader: &mut Reader, version: u16) -> Result<SavedCell, SnapshotError> {
        let mut cell = SavedCell {
            name: self.decode_name(reader)?,
            owner: self.decode_earlier_node(reader)?,
            kind: *reader.pick(&CELL_KINDS)?.1,
            ty: decode_type(reader)?,
            event: None,
            shared: reader.count()? != 0,
            details: if version == 1 { 0 } else { reader.count()? as u32 },
        };
        if cell.kind == CellKind::Field {
            cell.event = Some(reader.count()?);
        }
        Ok(cell)
    }

    fn decode_name(&self, reader: &mut Reader) -> Result<usize, SnapshotError> {
        reader.pick(&self.names).map(|(index, _)| index)
    }

    fn decode_earlier_node(&self, reader: &mut Reader) -> Result<Option<usize>, SnapshotError> {
        match reader.count()?.checked_sub(1) {
            Some(node) if node >= self.nodes.len() => Err(Corrupt("a node's parent is missing")),
            node => Ok(node),
        }
    }

    /// Checks that the nodes form one tree in the usual order, and notes where each ends.
    fn find_ends(&mut self) -> Result<(), SnapshotError> {
        const NO_TREE: SnapshotError = Corrupt("its nodes do not form a tree");
        let count = self.nodes.len();
        let mut open: Vec<usize> = Vec::new();
        for index in 0..count {
            let parent = self.nodes[index].parent;
            while let Some(closed) = open.pop_if(|&mut last| Some(last) != parent) {
                self.nodes[closed].end = index;
            }
            if (open.is_empty() && index > 0) || open.len() > DEEPEST {
                return Err(NO_TREE);
            }
            self.nodes[index].end = count;
            open.push(index);
        }
        if count == 0 { Err(NO_TREE) } else { Ok(()) }
    }
}

impl SavedNode {
    pub fn class_number(&self) -> usize {
        position(&CLASSES, self.class)
    }

    pub fn role_number(&self) -> usize {
        position(&ROLES, self.role)
    }

    fn encode(&self, writer: &mut Writer) {
        writer.optional_index(self.parent);
        writer.count(self.name);
        writer.count(self.label);
        writer.count(self.class_number());
        writer.count(self.role_number());
        writer.count(self.memory_size);
        writer.count(self.details as usize);
        if let Some(layout) = self.memory_layout {
            writer.word(layout);
        }
    }
}

impl SavedCell {
    fn encode(&self, writer: &mut Writer) {
        writer.count(self.name);
        writer.optional_index(self.owner);
        writer.count(position(&CELL_KINDS, self.kind));
        writer.count(position(&TYPES, self.ty.ty()));
        if let Some(item) = self.ty.item_type() {
            writer.count(position(&TYPES, item));
        }
        if let Some(name) = self.ty.enum_name() {
            writer.blob(name.as_bytes());
        }
        writer.count(self.shared.into());
        writer.count(self.details as usize);
        if let Some(event) = self.event {
            writer.count(event);
        }
    }
}

fn decode_type(reader: &mut Reader) -> Result<FullType, SnapshotError> {
    let outer = *reader.pick(&TYPES)?.1;
    let item = match if outer == Type::List { *reader.pick(&TYPES)?.1 } else { outer } {
        Type::Enum => match reader.text()? {
            name if name.len() > limits::TYPE_NAME_BYTES => {
                return Err(Corrupt("a type's name is too long"));
            }
            name => FullType::of_enum(name),
        },
        Type::List => return Err(Corrupt("a list holds lists")),
        plain => plain.into(),
    };
    Ok(if outer == Type::List { item.list() } else { item })
}

fn position<T: PartialEq>(list: &[T], item: T) -> usize {
    list.iter().position(|known| *known == item).expect("the format lists every variant")
}
