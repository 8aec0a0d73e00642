//! The steps that say what the game's leaves and queries do: `answer`, `then` and `when_halted`.

use tickwood::catalog::{Accepts, NodeKind, Origin, Signature};
use tickwood::document::{Arg, Expr, Node};
use tickwood::{Status, Value};

use super::plan::{Checked, Step, StepReader, call};
use crate::script::{Effect, Reply};
use crate::words::quoted;

pub(super) fn status(expr: &Expr) -> Option<Status> {
    let all = [Status::Success, Status::Failure, Status::Running];
    all.into_iter().find(|status| expr.as_name() == Some(&status.to_string()))
}

impl StepReader<'_> {
    fn is_scripted(&self, signature: &Signature) -> bool {
        let is_real = self
            .suite
            .base
            .catalog()
            .get(&signature.name)
            .is_some_and(|it| it.origin == Origin::Host);
        signature.origin == Origin::Host && signature.max_children == 0 && !is_real
    }

    /// One of the game's leaves, and the values that its arguments are to have.
    pub fn leaf(&self, expr: &Expr) -> Checked<(&Signature, Vec<Option<Value>>)> {
        let (name, args) = call(expr).ok_or_else(|| {
            self.suite.error(expr.span, "expected a condition or an action", "write its name")
        })?;
        let Some(signature) = self.suite.catalog.get(name).filter(|it| self.is_scripted(it)) else {
            let known =
                self.suite.catalog.iter().filter(|it| self.is_scripted(it)).map(|it| &*it.name);
            return Err(match self.suite.catalog.get(name) {
                Some(_) => self.suite.error(
                    expr.span,
                    format!("{} cannot be scripted", quoted(name)),
                    "script the game's conditions, queries and actions that it depends on",
                ),
                None => self.suite.unknown(expr.span, "condition, query or action", name, known),
            });
        };
        let mut values = vec![None; if args.is_empty() { 0 } else { signature.params.len() }];
        for (position, arg) in args.iter().enumerate() {
            let named = |name: &String| signature.params.iter().position(|it| it.name == *name);
            let index =
                arg.name.as_ref().map_or(Some(position), named).filter(|&it| it < values.len());
            let Some((index, ty)) =
                index.and_then(|it| Some((it, signature.params[it].full_type()?)))
            else {
                let known = signature.params.iter().map(|it| &*it.name);
                return Err(match &arg.name {
                    Some(name) => self.suite.unknown(arg.span, "parameter", name, known),
                    None => self.suite.error(
                        arg.span,
                        format!("{} takes fewer arguments", quoted(name)),
                        "remove this one",
                    ),
                });
            };
            values[index] = Some(self.value(&arg.value, &ty)?);
        }
        Ok((signature, values))
    }

    pub fn answer(&self, step: &Node) -> Checked<Step> {
        let Some((leaf, answers @ [_, ..])) = step.args.split_first() else {
            return Err(self.misused(step, "answer(Attack, success)"));
        };
        let (signature, args) = self.leaf(&leaf.value)?;
        let replies = self.replies(signature, answers, step)?;
        Ok(Step::Answer { name: signature.name.as_str().into(), args, replies })
    }

    pub fn then(&self, step: &Node, before: Option<&mut Step>) -> Checked<()> {
        let Some(Step::Answer { name, replies, .. }) = before else {
            return Err(self.suite.error(
                step.span,
                "`then` has no `answer` before it",
                "put it right after one",
            ));
        };
        let signature = self.suite.catalog.get(name).filter(|_| !step.args.is_empty());
        let signature = signature.ok_or_else(|| self.misused(step, "then(success)"))?;
        replies.extend(self.replies(signature, &step.args, step)?);
        Ok(())
    }

    pub fn when_halted(&self, step: &Node) -> Checked<Step> {
        let leaf = if let [leaf] = &step.args[..] { Some(self.leaf(&leaf.value)?) } else { None };
        let Some((signature, _)) = leaf.filter(|(_, args)| args.is_empty()) else {
            return Err(self.misused(step, "when_halted(Walk) { set(moving = false) }"));
        };
        Ok(Step::WhenHalted(signature.name.as_str().into(), self.effects(signature, step)?))
    }

    fn replies(&self, leaf: &Signature, answers: &[Arg], step: &Node) -> Checked<Vec<Reply>> {
        let effects = self.effects(leaf, step)?;
        let one = |Arg { value, span, .. }: &Arg| {
            if let Some(ty) = &leaf.result {
                return self.value(value, ty).map(Reply::from);
            }
            let (sort, allowed) = match (leaf.kind, status(value), value.as_literal()) {
                (NodeKind::Condition, _, Some(Value::Bool(holds))) => return Ok(holds.into()),
                (NodeKind::Condition, ..) => ("a condition", "`true` or `false`"),
                (NodeKind::InstantAction, Some(Status::Running) | None, _) => {
                    ("an instant action", "`success` or `failure`")
                }
                (_, Some(status), _) => {
                    return Ok(Reply { value: None, status, effects: effects.clone() });
                }
                _ => ("an action", "`success`, `failure` or `running`"),
            };
            let message =
                format!("{} is {sort}, and cannot answer {}", quoted(&leaf.name), quoted(value));
            Err(self.suite.error(*span, message, format!("write {allowed}")))
        };
        answers.iter().map(one).collect()
    }

    fn effects(&self, leaf: &Signature, step: &Node) -> Checked<Vec<Effect>> {
        let outs = leaf.params.iter().filter_map(|it| match it.accepts {
            Accepts::Out(_) => Some((&*it.name, it.full_type()?)),
            _ => None,
        });
        let outs = outs.collect::<Vec<_>>();
        let mut effects = Vec::new();
        for effect in &step.children {
            self.childless(effect)?;
            match &*effect.name {
                _ if matches!(leaf.kind, NodeKind::Condition | NodeKind::Query) => {
                    return Err(self.suite.error(
                        effect.span,
                        "a condition or a query cannot change anything",
                        "use a `set` step of its own",
                    ));
                }
                "set" => effects.extend(
                    self.assignments(effect, &outs)?
                        .into_iter()
                        .map(|(name, value)| Effect::Set(name, value)),
                ),
                "emit" => effects.extend(self.events(effect)?.into_iter().map(Effect::Emit)),
                "draw" if effect.args.is_empty() => effects.push(Effect::Draw),
                "draw" => return Err(self.misused(effect, "draw")),
                name => {
                    return Err(self.suite.unknown(
                        effect.span,
                        "effect",
                        name,
                        ["set", "emit", "draw"].into_iter(),
                    ));
                }
            }
        }
        Ok(effects)
    }
}
