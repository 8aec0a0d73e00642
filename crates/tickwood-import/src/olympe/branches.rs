//! Olympe's composites, decorators and event roots.

use tickwood::document::{Arg, Expr, Node};

use super::leaves::number;
use super::read::Category;
use super::vocabulary::Kind;
use super::{Importer, Step};
use crate::Result;
use crate::output::Slot;
use crate::property::{Property, Reading, seconds};

impl Importer<'_, '_> {
    /// Adds a node that has children, and gives the slot for them.
    pub(super) fn branch<'a>(&mut self, mut step: Step<'_, 'a>) -> Result<Slot<'a>> {
        let counted =
            ["repeatCount", "infinite"].iter().any(|key| step.properties.get(key).is_some());
        match step.data.kind {
            Kind::Composite(name) | Kind::Decorator(name) => self.add(step, name),
            Kind::Root => {
                self.warn(&step, "guessed-type", "has several children, which become a sequence");
                self.add(step, "sequence")
            }
            Kind::OnEvent => self.on_event(step),
            Kind::Parallel => self.parallel(step),
            Kind::Repeater => self.repeater(step),
            Kind::UntilFailure => {
                let slot = self.add(step, "force_success")?;
                self.output.add(slot, Node::new("repeat"))
            }
            Kind::Cooldown => {
                let time = self.time(&mut step, &["cooldownDuration", "duration", "param1"]);
                step.node.args.push(seconds(time).into());
                self.add(step, "cooldown")
            }
            _ if step.data.by_name && step.data.category == Category::Decorator && counted => {
                self.warn(
                    &step,
                    "guessed-type",
                    "has a repeat count, so it is taken for a Repeater",
                );
                self.repeater(step)
            }
            _ => self.host(step),
        }
    }

    fn repeater<'a>(&mut self, mut step: Step<'_, 'a>) -> Result<Slot<'a>> {
        let truth = |value: &Property| match value.reading {
            Reading::Bool(truth) => Some(truth),
            _ => value.number().map(|number| number != 0.0),
        };
        let infinite = step.properties.take(&["infinite"], truth).unwrap_or(false);
        match step.properties.take(&["repeatCount", "count"], number) {
            _ if infinite => {}
            Some(count) if count < 0.0 => {}
            Some(count) if count > 0.0 => {
                step.node.args.push(Expr::literal(count.ceil() as i64).into());
            }
            _ => self.warn(&step, "guessed-parameter", "has no count, so it repeats forever"),
        }
        self.add(step, "repeat")
    }

    fn parallel<'a>(&mut self, mut step: Step<'_, 'a>) -> Result<Slot<'a>> {
        let most = step.children as f64;
        for (name, key) in [("success", "successThreshold"), ("failure", "failureThreshold")] {
            let threshold = step.properties.take(&[key], number);
            let Some(threshold) = threshold.filter(|&threshold| threshold > 0.0) else { continue };
            if threshold > most {
                let predicate = format!("has a `{key}` above its {most} children; lowered to that");
                self.warn(&step, "guessed-parameter", &predicate);
            }
            step.node.args.push(Arg::named(name, Expr::literal(threshold.min(most).ceil() as i64)));
        }
        self.add(step, "parallel")
    }

    fn on_event<'a>(&mut self, mut step: Step<'_, 'a>) -> Result<Slot<'a>> {
        let keys = ["eventType", "eventMessage", "param1"];
        let stated = step.properties.take(&keys, |value| Some(value.clone()));
        if let Some(value) = &stated {
            self.output.report.warn_if_respelled(value, "eventType", step.data.at);
        }
        let stated = stated.map(|value| value.to_string());
        let wanted = stated.clone().unwrap_or_else(|| format!("unnamed_{}", step.data.id.abs()));
        let event = self.blackboard.event(&wanted, step.data.at, self.output)?;
        if stated.is_none() {
            self.warn(
                &step,
                "guessed-event",
                &format!("names no event, so it waits for `{event}`"),
            );
        }
        let slot = self.add(step, "sequence")?;
        self.output.add(slot, Node::new("wait_for").with_arg(Expr::name(event)))?;
        Ok(slot)
    }
}
