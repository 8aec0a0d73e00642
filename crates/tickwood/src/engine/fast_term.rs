//! Shortcuts for the commonest terms, chosen at load. Only unobserved ticks take them.

use super::Vm;
use crate::Type;
use crate::document::{BinaryOp, UnaryOp};
use crate::fault::FaultCause;
use crate::ir::{NodeId, Op, Place, Slot, Term, TermId, arithmetic, to_bits};

type Evaluator = fn(&mut Vm, NodeId, &Term) -> Result<u64, FaultCause>;

/// How to evaluate a term whose value fits 64 bits.
#[derive(Clone, Copy)]
pub(crate) enum FastTerm {
    Bits(u64),
    Word(Slot),
    /// A host's condition without arguments.
    Ask(u32),
    Apply(Evaluator),
}

impl FastTerm {
    pub fn new(term: &Term, terms: &[Term]) -> Self {
        Self::Apply(match term.op {
            Op::Bits(bits) => return Self::Bits(bits),
            Op::Constant(ref constant) => return Self::Bits(to_bits(&constant.value)),
            Op::Load(_, Place::Bytes(slot)) if term.ty != Type::Bool => return Self::Word(slot),
            Op::Condition(host, ref args) if args.is_empty() => return Self::Ask(host),
            Op::Unary(UnaryOp::Not) => {
                |vm, node, term| Ok(vm.fast_scalar(node, term.operands[0])? ^ 1)
            }
            Op::Binary(BinaryOp::And) => {
                |vm, node, term| match vm.fast_scalar(node, term.operands[0])? {
                    0 => Ok(0),
                    _ => vm.fast_scalar(node, term.operands[1]),
                }
            }
            Op::Binary(op) => numeric(op, [term.input, terms[term.operands[1].index()].ty]),
            _ => GENERAL,
        })
    }
}

const GENERAL: Evaluator = |vm, node, term| vm.computed(node, term);

/// With the operator and the type fixed, each of these compiles to a few instructions.
fn numeric(op: BinaryOp, types: [Type; 2]) -> Evaluator {
    macro_rules! each {
        ($ty:ident: $($op:ident)*) => {
            match op {
                $(BinaryOp::$op => |vm, node, term| {
                    let operands = [vm.fast_scalar(node, term.operands[0])?, vm.fast_scalar(node, term.operands[1])?];
                    arithmetic::binary(BinaryOp::$op, operands, [Type::$ty; 2])
                },)*
                _ => GENERAL,
            }
        };
    }
    match types {
        [Type::Int, Type::Int] => {
            each!(Int: Equal Less LessOrEqual Greater GreaterOrEqual Add Subtract)
        }
        [Type::Float, Type::Float] => {
            each!(Float: Less LessOrEqual Greater GreaterOrEqual Add Subtract)
        }
        _ => GENERAL,
    }
}

impl Vm<'_, '_> {
    #[inline(always)]
    pub(super) fn fast_scalar(&mut self, node: NodeId, id: TermId) -> Result<u64, FaultCause> {
        let program = self.frame.program;
        match self.frame.fast_terms[id.index()] {
            FastTerm::Bits(bits) => Ok(bits),
            FastTerm::Word(slot) => Ok(self.frame.int(slot) as u64),
            FastTerm::Ask(host) => Ok(self.host.ask(self.frame, host).into()),
            FastTerm::Apply(evaluate) => evaluate(self, node, &program.terms[id.index()]),
        }
    }
}
