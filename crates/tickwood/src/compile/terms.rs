//! Copies a template's terms for one call site, with its arguments and variables put in.

use alloc::boxed::Box;
use alloc::format;

use super::expand::{Call, Expander, Extent, Outcome};
use crate::check::Limit;
use crate::ir::{
    CellKind, Function, Occurrence, Op, Slot, Term, TermId, VariableId, pure, to_bits,
};
use crate::{Value, limits};

impl Expander<'_> {
    pub(super) fn terms(&mut self, terms: &[TermId], call: &Call) -> Outcome<Box<[TermId]>> {
        terms.iter().map(|&term| self.term(term, call)).collect()
    }

    pub(super) fn term(&mut self, id: TermId, call: &Call) -> Outcome<TermId> {
        let Some(written) = self.checked.terms.get(id.index()) else { return Ok(TermId::NONE) };
        let op = match written.op {
            Op::Param(index) => {
                self.passed += 1;
                return self.spend(0).map(|()| call.args[index as usize]);
            }
            Op::Global(index) => return self.load(index as usize),
            Op::Local(index) => return self.load(call.first_local + index as usize),
            Op::Latch(_) => Op::Latch(self.latch()),
            Op::Condition(declared, ref args) => {
                let (host, args) = self.host(declared, args, call)?;
                Op::Condition(host, args)
            }
            Op::Query(declared, ref args) => {
                let (host, args) = self.host(declared, args, call)?;
                Op::Query(host, args)
            }
            Op::Field(index) => return self.load(self.checked.globals.len() + index as usize),
            Op::List(ref items) => return self.list(id, items, call),
            Op::Occurrence(ref sent) => {
                let values = self.terms(&sent.values, call)?;
                Op::Occurrence(Box::new(Occurrence { values, ..(**sent).clone() }))
            }
            Op::AskedState(_) | Op::Machine(_) | Op::Age(_) => self.reading(&written.op, call),
            ref op => op.clone(),
        };
        let mut operands = written.operands;
        for operand in &mut operands {
            *operand = self.term(*operand, call)?;
        }
        self.push(Term { op, operands, ..*written })
    }

    /// A list of constants is made once, and not in each tick.
    fn list(&mut self, id: TermId, items: &[TermId], call: &Call) -> Outcome<TermId> {
        if let Some(Ok(value)) = pure::constant(&self.checked.terms, id) {
            self.spend(self.written_size(id))?;
            return self.constant(value);
        }
        self.spend(items.len())?;
        let items = self.terms(items, call)?;
        self.push(Term::leaf(Op::List(items), crate::Type::List))
    }

    /// How many terms stand below a checked one.
    fn written_size(&self, id: TermId) -> usize {
        let operands = self.checked.terms[id.index()].operands();
        operands.map(|operand| 1 + self.written_size(operand)).sum()
    }

    /// Where `in_state`, `time_in_state` or `age` finds what it reads.
    fn reading(&mut self, op: &Op, call: &Call) -> Op {
        match *op {
            Op::AskedState(number) => {
                let name = self.checked.trees[call.tree].asked_states[number as usize].clone();
                Op::InState(call.state_flags.after(number as usize), name)
            }
            Op::Machine(template) => Op::TimeInState(self.machines[&template]),
            _ => {
                let known = self.program.birth;
                let birth =
                    known.unwrap_or_else(|| self.program.keep(None, "".into(), CellKind::Birth));
                self.program.birth = Some(birth);
                Op::Age(birth)
            }
        }
    }

    fn latch(&mut self) -> Slot {
        self.at.latches += 1;
        self.program.keep(
            Some(self.at.node),
            format!("latch {}", self.at.latches).into(),
            CellKind::Flag,
        )
    }

    pub(super) fn load(&mut self, index: usize) -> Outcome<TermId> {
        let cell = &self.program.cells[index];
        self.push(Term::leaf(Op::Load(VariableId::new(index), cell.place), cell.initial.ty()))
    }

    pub(super) fn constant(&mut self, value: Value) -> Outcome<TermId> {
        let mut term = Term::leaf(Op::Bits(to_bits(&value)), value.ty());
        let (op, parts) = match &value {
            Value::Text(text) => (Op::Text(text.clone()), &[][..]),
            Value::Vec2(parts) => (Op::Function(Function::Vec2), &parts[..]),
            Value::Vec3(parts) => (Op::Function(Function::Vec3), &parts[..]),
            Value::Enum(_) | Value::List(_) => return self.push(Term::constant(None, value)),
            _ => return self.push(term),
        };
        for (operand, &part) in term.operands.iter_mut().zip(parts) {
            *operand = self.constant(Value::Float(part))?;
        }
        self.push(Term { op, ..term })
    }

    fn push(&mut self, term: Term) -> Outcome<TermId> {
        let own = u32::from(!matches!(term.op, Op::Widen));
        let mut extent = Extent { terms: own, depth: own };
        for below in term.operands().map(|operand| self.extents[operand.index()]) {
            extent.terms = extent.terms.saturating_add(below.terms);
            extent.depth = extent.depth.max(below.depth + own);
        }
        if extent.depth as usize > limits::DEPTH {
            return Err(self.place(Limit::TermDepth.error(), self.at.template));
        }
        self.spend(0)?;
        self.extents.push(extent);
        self.program.terms.push(term);
        Ok(TermId::new(self.program.terms.len() - 1))
    }
}
