//! Keeps a game told of one group's breakpoints.

use tickwood::catalog::NodeKind;
use tickwood::program::Program;
use tickwood_inspect::breakpoint::{self, Happening};
use tickwood_link::{Breakpoint, Client, On, Place, Refusal, RequestId};

#[derive(Default)]
pub struct GameBreakpoints {
    /// What the game was last told, unless that has to be repeated.
    told: Option<Vec<Breakpoint>>,
    request: Option<RequestId>,
    refusal: Option<String>,
    /// Whether the game knows only plain breakpoints, added one at a time.
    is_older_game: bool,
    /// Whether any is for all agents, which such a game cannot do.
    wants_any_agent: bool,
}

impl GameBreakpoints {
    pub fn is_empty(&self) -> bool {
        self.told.as_ref().is_none_or(Vec::is_empty)
    }

    /// What the game refused may fit its new behavior.
    pub fn try_again(&mut self) {
        if self.refusal.take().is_some() {
            self.told = None;
        }
    }

    pub fn set(
        &mut self,
        client: &mut Client,
        group: &str,
        program: &Program,
        compiled: &[breakpoint::Breakpoint],
    ) {
        self.wants_any_agent = compiled.iter().any(|it| it.any_agent);
        let mut wanted = Vec::new();
        for one in compiled.iter().filter_map(|it| self.convert(group, program, it)) {
            // Each call of a tree has its own nodes, and the game takes them as one.
            if !wanted.contains(&one) {
                wanted.push(one);
            }
        }
        if self.told.as_ref() == Some(&wanted) {
            return;
        }
        let told = self.told.replace(wanted.clone()).unwrap_or_default();
        self.refusal = None;
        if !self.is_older_game {
            self.request = Some(client.set_breakpoints(group, wanted));
            return;
        }
        for gone in told.iter().filter(|it| !wanted.contains(it)) {
            client.remove_breakpoint(gone.clone());
        }
        for new in wanted.into_iter().filter(|it| !told.contains(it)) {
            client.add_breakpoint(new);
        }
    }

    /// Says whether the answer was to its own request.
    pub fn take_answer(&mut self, id: RequestId, refusal: Option<&Refusal>) -> bool {
        if self.request.take_if(|it| *it == id).is_none() {
            return false;
        }
        match refusal {
            Some(refusal) if refusal.code == "unknown-request" => {
                self.is_older_game = true;
                self.told = None;
            }
            _ => self.refusal = refusal.map(|it| it.message.clone()),
        }
        true
    }

    pub fn remark(&self) -> Option<String> {
        let older =
            "This game's Tickwood is older, so breakpoints stop only for the watched agent.";
        let refused = |why| format!("The game refused the breakpoints: {why}");
        let older = (self.is_older_game && self.wants_any_agent).then(|| older.into());
        self.refusal.as_ref().map(refused).or(older)
    }

    /// An older game gets only those that it understands as the studio does. For the others the
    /// studio pauses it a moment later, and shows the tick that mattered.
    fn convert(
        &self,
        group: &str,
        program: &Program,
        compiled: &breakpoint::Breakpoint,
    ) -> Option<Breakpoint> {
        let node = program.node(compiled.node)?;
        let machine = node.parent().filter(|_| node.kind() == NodeKind::State);
        let state = machine.and_then(|it| it.children().position(|it| it.id() == node.id()));
        let (on, status) = match compiled.on {
            Happening::Start if state.is_some() => (On::Enter, None),
            Happening::Start => (On::Start, None),
            Happening::Finish(status) => (On::Finish, Some(status)),
            Happening::Halt => (On::Halt, None),
        };
        let (tree, index) = node.written_at();
        let mut converted = Breakpoint::new(group, Place::written(tree, index, state), on);
        if self.is_older_game {
            let is_alike = matches!(
                (on, node.kind()),
                (On::Halt | On::Enter, _) | (On::Start, NodeKind::Action)
            );
            return (is_alike && compiled.condition.is_none()).then_some(converted);
        }
        converted.status = status;
        converted.only_new = compiled.only_new;
        converted.any_agent = compiled.any_agent;
        converted.condition = compiled.condition.as_ref().map(|it| it.text().into());
        Some(converted)
    }
}

#[cfg(test)]
mod tests {
    use tickwood::{Catalog, Library};
    use tickwood_inspect::breakpoint::Condition;
    use tickwood_inspect::script;
    use tickwood_link::Event;

    use super::*;

    #[test]
    fn a_game_of_the_first_release_gets_the_breakpoints_that_it_understands() {
        let document = "var hp: int; action Walk; tree Main { sequence { Walk } }".parse().unwrap();
        let behavior = script::compile(&document, None, &Catalog::new(), &Library::new()).unwrap();
        let program = behavior.program();
        let walk = program.nodes().last().unwrap();
        let at = |on, condition| breakpoint::Breakpoint {
            node: walk.id(),
            on,
            only_new: true,
            any_agent: true,
            condition,
        };
        let condition = Condition::new("hp < 3", program, walk).ok();
        let compiled = [at(Happening::Start, None), at(Happening::Halt, condition)];
        let mut client = Client::new();
        let mut breakpoints = GameBreakpoints::default();
        breakpoints.set(&mut client, "ants", program, &compiled);
        while client.outgoing().is_some() {}

        let refusal =
            r#"{"type":"refusal","id":1,"refusal":{"code":"unknown-request","message":""}}"#;
        client.receive(refusal).unwrap();
        let Some(Event::Answered(id, answer)) = client.event() else { panic!("no answer") };
        assert!(breakpoints.take_answer(id, answer.as_ref().err()));
        breakpoints.set(&mut client, "ants", program, &compiled);
        let plain = r#"{"id":2,"type":"add_breakpoint","group":"ants","place":{"written":{"tree":"Main","node":1,"state":null}},"on":"start"}"#;
        assert_eq!(Vec::from_iter(std::iter::from_fn(|| client.outgoing())), [plain]);
        assert!(breakpoints.remark().unwrap().contains("only for the watched agent"));
    }
}
