//! The numbers, texts and values that a snapshot is made of.

use alloc::vec::Vec;

use super::SnapshotError::{self, Corrupt};
use crate::hash::{Hasher, one_nan};
use crate::ir::from_bits;
use crate::{FullType, List, Member, Text, Type, Value, limits};

#[derive(Default)]
pub(crate) struct Writer {
    pub bytes: Vec<u8>,
    /// The hash of the bytes that `fold` has taken out.
    folded: u64,
}

impl Writer {
    /// Seven bits to a byte, lowest first.
    #[inline]
    fn varint(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }

    #[inline]
    pub fn count(&mut self, count: usize) {
        self.varint(count as u64);
    }

    /// One more than the index, or zero for none.
    #[inline]
    pub fn optional_index(&mut self, index: Option<usize>) {
        self.count(index.map_or(0, |index| index + 1));
    }

    /// With the sign in the lowest bit, so that small negative numbers are short too.
    #[inline]
    pub fn int(&mut self, int: i64) {
        self.varint(((int << 1) ^ (int >> 63)) as u64);
    }

    #[inline]
    pub fn word(&mut self, word: u64) {
        self.bytes.extend_from_slice(&word.to_le_bytes());
    }

    #[inline]
    fn float(&mut self, float: f64) {
        self.word(one_nan(float).to_bits());
    }

    pub fn blob(&mut self, bytes: &[u8]) {
        self.count(bytes.len());
        self.bytes.extend_from_slice(bytes);
    }

    pub fn value(&mut self, value: &Value) {
        match value {
            Value::Bool(truth) => self.count(usize::from(*truth)),
            Value::Int(int) | Value::Duration(int) => self.int(*int),
            Value::Text(text) => self.blob(text.as_bytes()),
            Value::Float(float) => self.float(*float),
            Value::Vec2(parts) => parts.iter().for_each(|&part| self.float(part)),
            Value::Vec3(parts) => parts.iter().for_each(|&part| self.float(part)),
            Value::Entity(entity) => self.word(entity.0),
            Value::Enum(member) => self.blob(member.name().as_bytes()),
            Value::List(list) => {
                self.count(list.len());
                list.values().iter().for_each(|item| self.value(item));
            }
        }
    }

    /// Keeps only the hash of what has been written, once that is a lot.
    pub fn fold(&mut self) {
        if self.bytes.len() > 4096 {
            self.folded = self.hash();
            self.bytes.clear();
        }
    }

    pub fn hash(&self) -> u64 {
        Hasher::new().word(self.folded).bytes(&self.bytes).finish()
    }
}

/// What is still to be read.
pub(crate) struct Reader<'a>(pub &'a [u8]);

const OVERRUN: SnapshotError = Corrupt("a part runs past its end");

impl<'a> Reader<'a> {
    #[inline]
    fn varint(&mut self) -> Result<u64, SnapshotError> {
        let mut number = 0;
        for shift in (0..64).step_by(7) {
            let byte = *self.0.split_off_first().ok_or(OVERRUN)?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err(Corrupt("a number is too long"))
    }

    #[inline]
    pub fn count(&mut self) -> Result<usize, SnapshotError> {
        let count = u32::try_from(self.varint()?).map_err(|_| Corrupt("a count is too large"))?;
        Ok(count as usize)
    }

    /// The length of a list. Each item takes a byte or more, so a wrong one cannot cost much memory.
    pub fn length(&mut self) -> Result<usize, SnapshotError> {
        Some(self.count()?).filter(|&length| length <= self.0.len()).ok_or(OVERRUN)
    }

    /// An index into `list`, and the item there.
    #[inline]
    pub fn pick<'l, T>(&mut self, list: &'l [T]) -> Result<(usize, &'l T), SnapshotError> {
        let index = self.count()?;
        Ok((index, list.get(index).ok_or(Corrupt("an index is out of range"))?))
    }

    #[inline]
    pub fn int(&mut self) -> Result<i64, SnapshotError> {
        self.varint().map(|bits| (bits >> 1) as i64 ^ -((bits & 1) as i64))
    }

    #[inline]
    pub fn word(&mut self) -> Result<u64, SnapshotError> {
        let (word, rest) = self.0.split_first_chunk().ok_or(OVERRUN)?;
        self.0 = rest;
        Ok(u64::from_le_bytes(*word))
    }

    pub fn blob(&mut self) -> Result<&'a [u8], SnapshotError> {
        let length = self.count()?;
        self.0.split_off(..length).ok_or(OVERRUN)
    }

    pub fn text(&mut self) -> Result<Text, SnapshotError> {
        str::from_utf8(self.blob()?).map(Text::from).map_err(|_| Corrupt("a text is not UTF-8"))
    }

    /// A member need not be one that the new program has.
    pub fn value(&mut self, ty: &FullType) -> Result<Value, SnapshotError> {
        let enum_name = ty.enum_name().unwrap_or_default();
        let Some(item) = ty.item_type() else { return self.item(ty.ty(), enum_name) };
        let length = self.length()?;
        if length > limits::LIST_ITEMS {
            return Err(Corrupt("a list is too long"));
        }
        (0..length)
            .map(|_| self.item(item, enum_name))
            .collect::<Result<List, _>>()
            .map(Value::List)
    }

    fn item(&mut self, ty: Type, enum_name: &str) -> Result<Value, SnapshotError> {
        let mut float = || self.word().map(f64::from_bits);
        Ok(match ty {
            Type::Vec2 => Value::Vec2([float()?, float()?]),
            Type::Vec3 => Value::Vec3([float()?, float()?, float()?]),
            Type::Bool => Value::Bool(*self.pick(&[false, true])?.1),
            Type::Int | Type::Duration => from_bits(self.int()? as u64, ty),
            Type::Text => Value::Text(self.text()?),
            Type::Enum => Value::Enum(Member::new(enum_name, self.text()?)),
            Type::List => return Err(Corrupt("a list holds lists")),
            Type::Float | Type::Entity => from_bits(self.word()?, ty),
        })
    }

    pub fn end(&self) -> Result<(), SnapshotError> {
        if self.0.is_empty() { Ok(()) } else { Err(Corrupt("a part has bytes left over")) }
    }
}
