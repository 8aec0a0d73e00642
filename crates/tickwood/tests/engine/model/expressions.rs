//! Expressions.

use std::cmp::Ordering;

use tickwood::Member;
use tickwood::Value::{self, Bool, Duration, Entity, Enum, Float, Int, List, Vec2};
use tickwood::catalog::{Accepts, Origin, Signature};
use tickwood::document::{Arg, BinaryOp, Expr, ExprKind, UnaryOp};

use super::{Binding, Fault, Scope, World};

impl World {
    /// A predicate with a fault is false.
    pub(super) fn holds(&mut self, expr: &Expr, scope: &Scope) -> bool {
        self.truth(expr, scope).unwrap_or(false)
    }

    pub(super) fn duration(&mut self, expr: &Expr, scope: &Scope) -> Result<i64, Fault> {
        match self.evaluate(expr, scope)? {
            Duration(nanos @ 0..) => Ok(nanos),
            _ => Err(Fault),
        }
    }

    fn truth(&mut self, expr: &Expr, scope: &Scope) -> Result<bool, Fault> {
        Ok(self.evaluate(expr, scope)? == Bool(true))
    }

    pub(super) fn evaluate(&mut self, expr: &Expr, scope: &Scope) -> Result<Value, Fault> {
        if let Some(literal) = expr.as_literal() {
            return Ok(literal);
        }
        match &expr.kind {
            ExprKind::Name(name) => match scope.names.get(name) {
                Some(Binding::Var(slot)) => Ok(self.vars[*slot].clone()),
                Some(Binding::Param(argument, caller, ty)) => {
                    Ok(self.evaluate(argument, caller)?.widened(*ty).unwrap())
                }
                None => self.named(name, expr, scope),
            },
            ExprKind::Call(name, args) => self.call(name, args, expr, scope),
            ExprKind::Unary(UnaryOp::Not, operand) => Ok(Bool(!self.truth(operand, scope)?)),
            ExprKind::Unary(_, operand) => {
                operate(BinaryOp::Multiply, self.evaluate(operand, scope)?, Int(-1))
            }
            ExprKind::Binary(BinaryOp::And, left, right) => {
                Ok(Bool(self.truth(left, scope)? && self.truth(right, scope)?))
            }
            ExprKind::Binary(BinaryOp::Or, left, right) => {
                Ok(Bool(self.truth(left, scope)? || self.truth(right, scope)?))
            }
            ExprKind::Binary(op, left, right) => {
                operate(*op, self.evaluate(left, scope)?, self.evaluate(right, scope)?)
            }
            ExprKind::List(items) => {
                let items = items.iter().map(|item| self.evaluate(item, scope));
                items.collect::<Result<_, _>>().map(List)
            }
            ExprKind::Index(list, index) => {
                let operands = [self.evaluate(list, scope)?, self.evaluate(index, scope)?];
                let [List(list), Int(index)] = operands else { panic!("{operands:?}") };
                list.values().get(usize::try_from(index).or(Err(Fault))?).cloned().ok_or(Fault)
            }
            ExprKind::Part(vector, axis) => {
                let Vec2(parts) = self.evaluate(vector, scope)? else { panic!("{vector}") };
                Ok(Float(parts[*axis as usize]))
            }
            other => panic!("the model has no {other:?}"),
        }
    }

    /// A name that is no variable or parameter.
    fn named(&mut self, name: &str, at: &Expr, scope: &Scope) -> Result<Value, Fault> {
        if let Some(constant) = self.constants.get(name).cloned() {
            return self.evaluate(&constant, &Scope::default());
        }
        match (self.fields.get(name), name.split_once('.')) {
            (Some(field), _) => Ok(field.clone()),
            (None, Some((enum_name, member))) => Ok(Enum(Member::new(enum_name, member))),
            (None, None) => self.call(name, &[], at, scope),
        }
    }

    /// Evaluates a host node's arguments in written order, and lists them in declared order.
    pub(super) fn arguments(
        &mut self,
        signature: &Signature,
        args: &[Arg],
        scope: &Scope,
    ) -> Result<Vec<Value>, Fault> {
        let params = &signature.params;
        let mut values: Vec<_> =
            params.iter().map(|it| it.default.as_ref()?.as_literal()).collect();
        for (position, arg) in args.iter().enumerate() {
            let named = params.iter().position(|param| Some(&param.name) == arg.name.as_ref());
            values[named.unwrap_or(position)] = Some(self.evaluate(&arg.value, scope)?);
        }
        let typed = values.into_iter().zip(params).map(|(value, param)| match param.accepts {
            Accepts::Value(ty) => value?.widened(ty),
            _ => value,
        });
        Ok(typed.map(Option::unwrap).collect())
    }

    fn call(&mut self, name: &str, args: &[Arg], at: &Expr, scope: &Scope) -> Result<Value, Fault> {
        if let Some(condition) = self.catalog.get(name).filter(|it| it.origin == Origin::Host) {
            let values = self.arguments(&condition.clone(), args, scope)?;
            return Ok(match (name, &values[..]) {
                ("Count", &[Int(of)]) => Int(self.host.count(name, of)),
                ("Near", &[Int(range)]) => List(self.host.near(range).map(Int).collect()),
                _ => Bool(self.host.check(name, &values)),
            });
        }
        match name {
            "received" => Ok(Bool(self.received(args[0].value.as_name().unwrap()))),
            "dt" => Ok(Duration(self.dt)),
            "age" => Ok(Duration(self.clock)),
            "time_in_state" => Ok(Duration(self.clock - scope.entered.get())),
            "in_state" => {
                let state = args[0].value.as_name().unwrap();
                Ok(Bool(self.states.contains(&(scope.id, state.into()))))
            }
            "if" => {
                let side = if self.truth(&args[0].value, scope)? { 1 } else { 2 };
                self.evaluate(&args[side].value, scope)
            }
            "latch" => {
                let bit = (scope.latches, at.span.start);
                let was_on = self.latched.contains(&bit);
                let flips = self.truth(&args[usize::from(was_on)].value, scope)?;
                if flips && !self.latched.remove(&bit) {
                    self.latched.insert(bit);
                }
                Ok(Bool(was_on != flips))
            }
            _ => {
                let values = args.iter().map(|arg| self.evaluate(&arg.value, scope));
                function(name, values.collect::<Result<_, _>>()?)
            }
        }
    }
}

fn function(name: &str, mut args: Vec<Value>) -> Result<Value, Fault> {
    let finite = |result: f64| result.is_finite().then_some(Float(result)).ok_or(Fault);
    match (name, args.as_slice()) {
        ("len", [List(list)]) => return Ok(Int(list.len() as i64)),
        ("contains", [List(list), item]) => return Ok(Bool(list.values().contains(item))),
        ("pow", [x, y]) => return finite(libm::pow(float(x), float(y))),
        ("exp", [x]) => return finite(libm::exp(float(x))),
        ("curve", [x, List(points)]) => return finite(curve(float(x), points.values())?),
        ("lerp", [from, to, part]) => {
            let whole = operate(BinaryOp::Subtract, to.clone(), from.clone())?;
            let way = operate(BinaryOp::Multiply, whole, Float(float(part)))?;
            return operate(BinaryOp::Add, from.clone(), way);
        }
        _ => {}
    }
    if args.iter().any(|arg| matches!(arg, Float(_))) {
        args = args.iter().map(|arg| Float(float(arg))).collect();
    }
    let lesser = |a: &Value, b: &Value| if order(a, b).is_le() { a.clone() } else { b.clone() };
    let greater = |a: &Value, b: &Value| if order(a, b).is_ge() { a.clone() } else { b.clone() };
    Ok(match (name, args.as_slice()) {
        ("min", [a, b]) => lesser(a, b),
        ("max", [a, b]) => greater(a, b),
        ("clamp", [value, low, high]) => lesser(&greater(value, low), high),
        ("abs", [Int(int)]) => Int(int.checked_abs().ok_or(Fault)?),
        ("abs", [Float(float)]) => Float(float.abs()),
        ("vec2", [x, y]) => Vec2([float(x), float(y)]),
        ("distance", [Vec2(a), Vec2(b)]) => {
            Float(((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)).sqrt())
        }
        _ => panic!("the model has no {name}{args:?}"),
    })
}

fn curve(x: f64, points: &[Value]) -> Result<f64, Fault> {
    let point = |value: &Value| if let Vec2(point) = value { *point } else { panic!("{value}") };
    let points: Vec<_> = points.iter().map(point).collect();
    if points.is_empty() || points.windows(2).any(|pair| pair[0][0] >= pair[1][0]) {
        return Err(Fault);
    }
    Ok(match points.windows(2).find(|pair| pair[0][0] <= x && x < pair[1][0]) {
        Some(&[from, to]) => from[1] + (to[1] - from[1]) * ((x - from[0]) / (to[0] - from[0])),
        _ if x < points[0][0] => points[0][1],
        _ => points[points.len() - 1][1],
    })
}

/// Beside a slot's value, `none` is the empty slot.
pub(super) fn like(value: Value, other: &Value) -> Value {
    match (value, other) {
        (Entity(_), Enum(member)) => Enum(Member::new(member.enum_name(), "none")),
        (value, _) => value,
    }
}

fn operate(op: BinaryOp, left: Value, right: Value) -> Result<Value, Fault> {
    use BinaryOp::*;
    if op.is_comparison() {
        let order = order(&left, &like(right, &left));
        return Ok(Bool(match op {
            Equal => order.is_eq(),
            NotEqual => order.is_ne(),
            Less => order.is_lt(),
            LessOrEqual => order.is_le(),
            Greater => order.is_gt(),
            _ => order.is_ge(),
        }));
    }
    let whole = |a: i64, b: i64| match op {
        Add => a.checked_add(b),
        Subtract => a.checked_sub(b),
        Multiply => a.checked_mul(b),
        Divide => a.checked_div(b),
        _ => a.checked_rem(b),
    };
    let real = |a: f64, b: f64| {
        let result = match op {
            Add => a + b,
            Subtract => a - b,
            Multiply => a * b,
            Divide => a / b,
            _ => a % b,
        };
        result.is_finite().then_some(result)
    };
    let result = match (left, right) {
        (Int(a), Int(b)) => whole(a, b).map(Int),
        (Duration(a), Duration(b) | Int(b)) | (Int(a), Duration(b)) => whole(a, b).map(Duration),
        (Duration(a), Float(b)) => real(a as f64, b).map(|it| Duration(it.round() as i64)),
        (a, b) => real(float(&a), float(&b)).map(Float),
    };
    result.ok_or(Fault)
}

/// Values without an order are `Equal` or else `Less`, which serves `==` and `!=`.
fn order(left: &Value, right: &Value) -> Ordering {
    match (left, right) {
        (Int(a), Int(b)) | (Duration(a), Duration(b)) => a.cmp(b),
        (Int(_) | Float(_), _) => float(left).partial_cmp(&float(right)).unwrap(),
        _ if left == right => Ordering::Equal,
        _ => Ordering::Less,
    }
}

pub(super) fn float(number: &Value) -> f64 {
    match *number {
        Int(int) => int as f64,
        Float(float) => float,
        _ => panic!("{number:?} is no number"),
    }
}
