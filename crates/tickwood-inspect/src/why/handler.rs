//! Which occurrence of an event a node ran for.

use tickwood::document::Expr;
use tickwood::program::{NodeInfo, Role, TermForm};

use super::query::{Run, TickQuery};
use super::{Cause, Input, Reason};
use crate::record::{Step, received};
use crate::values::Occurrence;
use crate::words::{self, quoted};

impl<'a> TickQuery<'a> {
    fn arrivals_of(self, event: &str) -> impl Iterator<Item = Occurrence> {
        received(self.moment.steps()).filter(move |it| *it.event == *event)
    }

    /// ", last as damaged(amount = 5)" for the `term` `received(damaged)`, if it has fields.
    pub fn last_arrival(self, term: &str) -> Option<String> {
        let asks_for = |it: &Occurrence| {
            !it.fields.is_empty()
                && Expr::call("received", [Expr::name(&*it.event).into()]).to_string() == term
        };
        Some(format!(", last as {}", received(self.moment.steps()).filter(asks_for).last()?))
    }

    /// ", tried for damaged(amount = 5)," if it has fields. Of several occurrences, a recording does
    /// not say which one a transition was tried for.
    pub fn only_arrival(self, event: &str) -> Option<String> {
        let mut arrivals = self.arrivals_of(event);
        let only =
            arrivals.next().filter(|it| !it.fields.is_empty() && arrivals.next().is_none())?;
        Some(format!(", tried for {only},"))
    }

    /// Says for which occurrence an `on_event` had this run of its handler.
    pub fn handled(self, on_event: NodeInfo<'a>, handler: &Run, causes: &mut Vec<Cause>) {
        let handling = |step: &Step| match *step {
            Step::Handling { occurrence, .. } => Some(occurrence),
            _ => None,
        };
        let Some(position) = self.last_step_of(on_event, &(0..handler.steps.start), handling)
        else {
            return;
        };
        let all: Vec<_> = received(self.moment.steps()).collect();
        let Some(occurrence) = all.get(position) else { return };
        let count =
            |among: &[Occurrence]| among.iter().filter(|it| it.event == occurrence.event).count();
        let which = match count(&all) {
            1 => String::new(),
            total => format!(", occurrence {} of {total}", count(&all[..=position])),
        };
        let text = format!("{} ran its handler for {occurrence}{which}", quoted(on_event));
        let fields = occurrence.fields.iter().map(|(name, value)| {
            Input::Field(format!("{}.{name}", occurrence.event), value.clone())
        });
        self.say_with(causes, on_event, Reason::Handled(position), text, fields.collect());
    }

    /// Says why an `on_event` that was ticked did not run its handler.
    pub fn not_handled(self, on_event: NodeInfo<'a>, run: &Run, causes: &mut Vec<Cause>) {
        if self.faulted(on_event, &run.steps, causes) {
            return;
        }
        let event = match on_event.argument("event").map(|it| it.form()) {
            Some(TermForm::Received(event)) => event,
            _ => "",
        };
        let what = match self.arrivals_of(event).count() {
            0 => "none arrived".into(),
            count => format!(
                "a machine above it had used up or passed over the {}",
                words::counted(count, "occurrence")
            ),
        };
        let text =
            format!("{} runs its handler for each {}, and {what}", quoted(on_event), quoted(event));
        self.say(causes, on_event, Reason::NotDue(Role::Handler), text);
    }
}
