//! Works out the values of constants and constant expressions.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::scope::Constant;
use super::{Checker, Limit, Outcome, Reported};
use crate::catalog::Catalog;
use crate::document::{ConstDecl, Document, Expr, ExprKind};
use crate::ir::{Function, Op, TermId, pure};
use crate::{Diagnostic, FullType, LoadError, Source, Span, Value, limits};

/// Works out constant expressions as a document would, for tools that read values from text.
///
/// ```
/// use tickwood::names::Constants;
///
/// let document = "enum Stance { Calm, Wary }; const reach: float = 2".parse()?;
/// let mut constants = Constants::new(&document, &tickwood::Catalog::new());
/// let value = constants.value(&"[reach * 2, 1]".parse()?, None, None)?;
/// assert_eq!(value.to_string(), "[4.0, 1.0]");
/// # Ok::<(), tickwood::LoadError>(())
/// ```
#[doc(hidden)]
pub struct Constants<'d>(Checker<'d>);

impl<'d> Constants<'d> {
    /// Reads the declarations of `document`, its used files and `catalog`. Errors there are passed over.
    pub fn new(document: &'d Document, catalog: &Catalog) -> Self {
        let mut checker = Checker::new(None);
        checker.declare(document, catalog);
        Self(checker)
    }

    /// The value of `expr`, as a `ty` if that is given. Errors point into `source`.
    pub fn value(
        &mut self,
        expr: &Expr,
        ty: Option<&FullType>,
        source: Option<&'d Source>,
    ) -> Result<Value, LoadError> {
        let checker = &mut self.0;
        checker.source = source;
        checker.stopped = false;
        checker.value_bytes = 0;
        checker.errors.clear();
        checker.constant_value(expr, ty).map_err(|Reported| {
            if checker.errors.is_empty() {
                let error =
                    Diagnostic::error("not-constant", "a declaration that this needs has an error");
                checker.report(expr.span, error);
            }
            core::mem::take(&mut checker.errors).into()
        })
    }

    /// What a variable of this type starts at when it is given no value.
    pub fn zero(&self, ty: &FullType) -> Value {
        self.0.zero(ty)
    }

    /// The members of an enum, or `none` and the trees that fill a slot. Empty for another name.
    pub fn members(&self, enum_name: &str) -> &[crate::Member] {
        self.0.out.enums.get(enum_name).map_or(&[], |it| &it.members)
    }
}

impl core::fmt::Debug for Constants<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.0.out.constants.fmt(f)
    }
}

/// A constant whose value waits for those of others.
struct Waiting<'d> {
    constant: Constant<'d>,
    needs: Vec<(&'d str, Span)>,
}

impl<'d> Checker<'d> {
    pub(super) fn declare_constant(&mut self, declared: &'d ConstDecl, is_replaced: bool) {
        self.check_type(&declared.ty, declared.type_span);
        if !is_replaced {
            let constant = Constant { declared, source: self.source };
            self.scope.constants.entry(&declared.name).or_insert(constant);
        }
    }

    /// Each after those that it reads, without recursion, since a chain of them may be long.
    pub(super) fn work_out_constants(&mut self) {
        let mut begun = BTreeSet::new();
        let mut waiting = Vec::new();
        let mut open = BTreeSet::new();
        for name in self.scope.constants.keys().copied().collect::<Vec<_>>() {
            let mut next = Some(name);
            while !self.stopped {
                if let Some(name) = next.take().filter(|&name| begun.insert(name)) {
                    open.insert(name);
                    waiting.push(self.waiting(name));
                }
                let Some(Waiting { constant, needs }) = waiting.last_mut() else { break };
                let Constant { declared, source } = *constant;
                self.source = source;
                match needs.pop() {
                    Some((needed, span)) if open.contains(needed) => {
                        self.cycle(&waiting, needed, span)
                    }
                    Some((needed, _)) => next = Some(needed),
                    None => {
                        if let Ok(value) = self.constant_value(&declared.value, Some(&declared.ty))
                        {
                            self.out.constants.insert(declared.name.as_str().into(), value);
                        }
                        open.remove(declared.name.as_str());
                        waiting.pop();
                    }
                }
            }
        }
    }

    fn waiting(&self, name: &str) -> Waiting<'d> {
        let constant = self.scope.constants[name];
        let mut needs = Vec::new();
        for expr in constant.declared.value.walk() {
            let ExprKind::Name(name) = &expr.kind else { continue };
            let vector = name.rsplit_once('.').map(|(vector, _)| vector);
            let mut names = [name.as_str()].into_iter().chain(vector);
            needs.extend(
                names
                    .find(|name| self.scope.constants.contains_key(name))
                    .map(|name| (name, expr.span)),
            );
        }
        Waiting { constant, needs }
    }

    fn cycle(&mut self, waiting: &[Waiting], needed: &str, span: Span) {
        if self.only_resolves() {
            return;
        }
        let names = waiting.iter().map(|it| it.constant.declared.name.as_str());
        let mut names: Vec<_> = names.skip_while(|&name| name != needed).collect();
        if names.len() > 8 {
            names.splice(4..names.len() - 3, ["..."]);
        }
        let message = format!("`{needed}` is made of itself: {} -> {needed}", names.join(" -> "));
        let help = if self.scope.constants[needed].declared.overrides {
            "an override cannot read what it replaces; build both on a third constant"
        } else {
            "give one of them a value of its own"
        };
        self.error("constant-cycle", span, message, help);
    }

    /// The value of an expression that may need no agent.
    pub(super) fn constant_value(&mut self, expr: &Expr, ty: Option<&FullType>) -> Outcome<Value> {
        let first = self.out.terms.len();
        let term = match ty {
            Some(ty) => self.typed(expr, ty, 0),
            None => self.expr(expr, 0),
        };
        let value = term.and_then(|term| self.fold(term, first, expr.span));
        self.out.terms.truncate(first);
        self.types.truncate(first);
        let value = value?;
        // A few short lines can repeat a long text a million times, and snapshots spell each out.
        if !matches!(expr.kind, ExprKind::Literal(_)) {
            self.value_bytes = self.value_bytes.saturating_add(spelled_size(&value));
            if self.value_bytes > limits::FILE_BYTES {
                return Err(self.past_limit(expr.span, Limit::Values));
            }
        }
        Ok(value)
    }

    /// The terms of the expression begin at `first`.
    fn fold(&mut self, term: TermId, first: usize, span: Span) -> Outcome<Value> {
        match pure::constant(&self.out.terms, term) {
            Some(Ok(value)) => Ok(value),
            Some(Err(cause)) => {
                let message = format!("this has no value: {cause}");
                Err(self.error(
                    "constant-fault",
                    span,
                    message,
                    "it is worked out when the file loads",
                ))
            }
            None => {
                let culprit = self.out.terms[first..].iter().find(|term| !term.op.is_pure());
                let what = culprit.map(|term| self.what_changes(&term.op)).unwrap_or_default();
                let help =
                    "use literals, constants, operators and functions without state or chance";
                Err(self.error(
                    "not-constant",
                    span,
                    format!("this must be constant, but it {what}"),
                    help,
                ))
            }
        }
    }

    fn what_changes(&self, op: &Op) -> String {
        match *op {
            Op::Global(index) => {
                format!("reads the variable `{}`", self.out.globals[index as usize].name)
            }
            Op::Field(index) => format!("reads `{}`", self.out.fields[index as usize].name),
            Op::Local(_) | Op::Param(_) => "reads a variable or parameter of its tree".into(),
            Op::Condition(host, _) | Op::Query(host, _) => {
                format!("asks the game for `{}`", self.out.hosts[host as usize].name)
            }
            Op::Function(Function::Random | Function::Chance) => "draws a random number".into(),
            _ => "depends on the agent or the time".into(),
        }
    }
}

/// About how many bytes a value takes when it is written out, beyond those of a number.
fn spelled_size(value: &Value) -> usize {
    match value {
        Value::Text(text) => text.len(),
        Value::Enum(member) => member.name().len(),
        Value::List(list) => {
            list.values().iter().fold(0, |sum, item| sum.saturating_add(8 + spelled_size(item)))
        }
        _ => 0,
    }
}
