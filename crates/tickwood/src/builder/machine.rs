//! Machines, states and transitions.

use core::time::Duration;

use super::closures::UNNAMED;
use super::{Builder, Operand, Part};
use crate::Context;
use crate::document::{Expr, Hook, Machine, Node, State, Target, Transition, Trigger};

/// State machines.
impl<C: Context + ?Sized> Builder<C> {
    /// Opens a machine, which takes states and [`any_to`](Self::any_to) transitions.
    ///
    /// ```
    /// use std::time::Duration;
    /// use tickwood::Behavior;
    ///
    /// struct Door { blocked: bool, creaks: u32 }
    ///
    /// let door = Behavior::<Door>::builder()
    ///     .event("pushed")
    ///     .machine()
    ///         .state("Closed")
    ///             .to("Open").on("pushed")
    ///         .end()
    ///         .state("Open")
    ///             .to("Closed").after(Duration::from_secs(3)).when(|door| !door.blocked)
    ///             .enter().action(|door| door.creaks += 1).end()
    ///         .end()
    ///     .end()
    ///     .build()?;
    ///
    /// let mut agent = door.spawn(0);
    /// agent.send("pushed")?;
    /// agent.tick(&mut Door { blocked: false, creaks: 0 }, Duration::ZERO);
    /// assert!(agent.view().in_state("Open"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[track_caller]
    pub fn machine(self) -> Self {
        self.parent(Node::from_machine(Machine::default()))
    }

    /// Makes the machine just added start in the state where it was last halted.
    #[track_caller]
    pub fn history(self) -> Self {
        self.amend_node("history", Some("machine"), |_| ()).arg("history", true)
    }

    /// Makes the machine just added follow a chain of transitions in one tick.
    #[track_caller]
    pub fn settle(self) -> Self {
        self.amend_node("settle", Some("machine"), |_| ()).arg("settle", true)
    }

    /// Opens a state, which takes transitions, hooks and the nodes of its body. The machine starts
    /// in its first.
    #[track_caller]
    pub fn state(self, name: &str) -> Self {
        self.opening(Part::State(State::new(name)), 0)
    }

    /// Opens the nodes that run once when the state is entered.
    #[track_caller]
    pub fn enter(self) -> Self {
        self.opening(Part::Enter(Hook::default()), 0)
    }

    /// Opens the nodes that run once when the state is left.
    #[track_caller]
    pub fn exit(self) -> Self {
        self.opening(Part::Exit(Hook::default()), 0)
    }

    /// Adds a way out of this state. `"success"` and `"failure"` finish the machine.
    ///
    /// Its clauses follow: [`on`](Self::on), [`after`](Self::after) and [`when`](Self::when).
    #[track_caller]
    pub fn to(self, state: &str) -> Self {
        self.step(Part::Transition(Transition::new(Target::named(state))))
    }

    /// Adds a way out of every state of this machine.
    #[track_caller]
    pub fn any_to(self, state: &str) -> Self {
        self.step(Part::AnyTransition(Transition::new(Target::named(state))))
    }

    /// Makes the transition wait for an [event](Self::event), or for the state's body to finish:
    /// `"done"`, `"success"` or `"failure"`.
    #[track_caller]
    pub fn on(self, event: &str) -> Self {
        self.clause("on", Trigger::named(event), |transition| &mut transition.on)
    }

    /// Makes the transition wait until this long after the state was entered.
    #[track_caller]
    pub fn after(mut self, duration: impl Operand<Duration>) -> Self {
        let duration = self.expr(duration);
        self.clause("after", duration, |transition| &mut transition.after)
    }

    /// Makes the transition wait until `test` is true.
    #[track_caller]
    pub fn when(self, test: impl Fn(&C::Of<'_>) -> bool + Send + Sync + 'static) -> Self {
        self.clause("when", Expr::name(UNNAMED), |transition| &mut transition.when).asking(test)
    }

    /// Makes the transition wait until a variable or an expression is true.
    #[track_caller]
    pub fn when_expr(mut self, predicate: impl Operand<bool>) -> Self {
        let predicate = self.expr(predicate);
        self.clause("when", predicate, |transition| &mut transition.when)
    }

    /// Makes the transition, `guard` or `timeout` just added wait for no `commit` or `wind_down`.
    #[track_caller]
    pub fn force(mut self) -> Self {
        match self.steps.last_mut().map(|step| &mut step.part) {
            Some(Part::Transition(transition) | Part::AnyTransition(transition)) => {
                transition.force = true;
                self
            }
            Some(Part::Parent(_)) => self.arg("force", true),
            _ => self.misplaced("force", "a transition, `guard` or `timeout`"),
        }
    }

    /// Opens the nodes that run once when the transition just added is taken.
    #[track_caller]
    pub fn then(self) -> Self {
        match self.steps.last().map(|step| &step.part) {
            Some(Part::Transition(_) | Part::AnyTransition(_)) => {
                self.opening(Part::Block(Hook::default()), 0)
            }
            _ => self.misplaced("then", "`to` or `any_to`"),
        }
    }

    #[track_caller]
    fn clause<T>(
        mut self,
        word: &str,
        value: T,
        slot: fn(&mut Transition) -> &mut Option<T>,
    ) -> Self {
        let last = self.steps.last_mut().map(|step| &mut step.part);
        let Some(Part::Transition(transition) | Part::AnyTransition(transition)) = last else {
            return self.misplaced(word, "`to` or `any_to`");
        };
        if slot(transition).replace(value).is_some() {
            let message = alloc::format!("a transition has one `{word}` at most");
            return self.refuse(&message, "combine the two, or add a second transition");
        }
        self
    }
}
