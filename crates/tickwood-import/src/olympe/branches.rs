//! Olympe's composites, decorators and event roots.

use tickwood::catalog::BuiltinId;
use tickwood::document::{Arg, Expr, Node};

use super::leaves::number;
use super::read::Category;
use super::vocabulary::Kind;
use super::{Conversion, Importer};
use crate::Result;
use crate::output::Slot;
use crate::property::{Parsed, Property, seconds};

impl Importer<'_, '_> {
    /// Adds a node that has children, and gives the slot for them.
    pub(super) fn add_branch<'a>(
        &mut self,
        mut conversion: Conversion<'_, 'a>,
    ) -> Result<Slot<'a>> {
        let counted =
            ["repeatCount", "infinite"].iter().any(|key| conversion.properties.get(key).is_some());
        match conversion.data.kind {
            Kind::Composite(id) | Kind::Decorator(id) => self.add_builtin(conversion, id),
            Kind::Root => {
                self.warn(
                    &conversion,
                    "guessed-type",
                    "has several children, which become a sequence",
                );
                self.add_builtin(conversion, BuiltinId::Sequence)
            }
            Kind::OnEvent => self.on_event(conversion),
            Kind::Parallel => self.parallel(conversion),
            Kind::Repeater => self.repeater(conversion),
            Kind::UntilFailure => {
                let slot = self.add_builtin(conversion, BuiltinId::ForceSuccess)?;
                self.output.add(slot, Node::from(BuiltinId::Repeat))
            }
            Kind::Cooldown => {
                let time = self.time(&mut conversion, &["cooldownDuration", "duration", "param1"]);
                conversion.node.args.push(seconds(time).into());
                self.add_builtin(conversion, BuiltinId::Cooldown)
            }
            _ if conversion.data.by_name
                && conversion.data.category == Category::Decorator
                && counted =>
            {
                self.warn(
                    &conversion,
                    "guessed-type",
                    "has a repeat count, so it is taken for a Repeater",
                );
                self.repeater(conversion)
            }
            _ => self.add_host(conversion),
        }
    }

    fn repeater<'a>(&mut self, mut conversion: Conversion<'_, 'a>) -> Result<Slot<'a>> {
        let truth = |value: &Property| match value.parsed {
            Parsed::Bool(truth) => Some(truth),
            _ => value.number().map(|number| number != 0.0),
        };
        let infinite = conversion.properties.take(&["infinite"], truth).unwrap_or(false);
        match conversion.properties.take(&["repeatCount", "count"], number) {
            _ if infinite => {}
            Some(count) if count < 0.0 => {}
            Some(count) if count > 0.0 => {
                conversion.node.args.push(Expr::literal(count.ceil() as i64).into());
            }
            _ => self.warn(&conversion, "guessed-parameter", "has no count, so it repeats forever"),
        }
        self.add_builtin(conversion, BuiltinId::Repeat)
    }

    fn parallel<'a>(&mut self, mut conversion: Conversion<'_, 'a>) -> Result<Slot<'a>> {
        let most = conversion.children as f64;
        for (name, key) in [("success", "successThreshold"), ("failure", "failureThreshold")] {
            let threshold = conversion.properties.take(&[key], number);
            let Some(threshold) = threshold.filter(|&threshold| threshold > 0.0) else { continue };
            if threshold > most {
                let predicate = format!("has a `{key}` above its {most} children; lowered to that");
                self.warn(&conversion, "guessed-parameter", &predicate);
            }
            conversion
                .node
                .args
                .push(Arg::named(name, Expr::literal(threshold.min(most).ceil() as i64)));
        }
        self.add_builtin(conversion, BuiltinId::Parallel)
    }

    fn on_event<'a>(&mut self, mut conversion: Conversion<'_, 'a>) -> Result<Slot<'a>> {
        let keys = ["eventType", "eventMessage", "param1"];
        let stated = conversion.properties.take(&keys, |value| Some(value.clone()));
        if let Some(value) = &stated {
            self.output.report.warn_if_respelled(value, "eventType", conversion.data.at);
        }
        let stated = stated.map(|value| value.to_string());
        let wanted =
            stated.clone().unwrap_or_else(|| format!("unnamed_{}", conversion.data.id.abs()));
        let event = self.blackboard.event(&wanted, conversion.data.at, self.output)?;
        if stated.is_none() {
            self.warn(
                &conversion,
                "guessed-event",
                &format!("names no event, so it waits for `{event}`"),
            );
        }
        let slot = self.add_builtin(conversion, BuiltinId::Sequence)?;
        self.output.add(slot, Node::from(BuiltinId::WaitFor).with_arg(Expr::name(event)))?;
        Ok(slot)
    }
}
