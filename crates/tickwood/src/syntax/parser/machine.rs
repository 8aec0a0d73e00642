//! Machines: states, hooks and transitions.

use alloc::format;
use alloc::vec::Vec;

use super::{Counted, Parsed, Parser, TokenKind};
use crate::document::{Arg, Hook, Machine, Node, State, Target, Transition, Trigger};
use crate::{Type, Value, suggest};

impl Parser<'_> {
    pub(super) fn machine(&mut self, head: Parsed, node: &mut Node) -> Parsed {
        let machine = node.machine.get_or_insert_default();
        self.block(head, &mut node.comments, &mut |parser| match parser.word() {
            "state" => parser.state(&mut machine.states),
            _ => parser.any_transition(machine),
        })
    }

    fn any_transition(&mut self, machine: &mut Machine) -> Parsed {
        let help = match self.word() {
            "any" => return self.add_transition(&mut machine.any),
            "to" => "put it inside a state, or write `any to` for a way out of every state",
            word if suggest(word, ["state"]).is_some() => "did you mean `state`?",
            _ => "a machine holds states, and a state holds nodes: `state Idle { ... }`",
        };
        Err(self.unexpected("`state` or `any`", Some(help)))
    }

    fn state(&mut self, states: &mut Vec<State>) -> Parsed {
        self.count(Counted::Declaration)?;
        let mut state = State::new("");
        let head = self.state_head(&mut state);
        let State { comments, transitions, enter, exit, body, .. } = &mut state;
        self.block(head, comments, &mut |parser| match parser.word() {
            "to" if parser.at_keyword() => parser.add_transition(transitions),
            "enter" if parser.peek().kind == TokenKind::OpenBrace => parser.hook(enter),
            "exit" if parser.peek().kind == TokenKind::OpenBrace => parser.hook(exit),
            _ => parser.node(body),
        })?;
        self.end_part(&mut state.comments);
        self.keep(states, state);
        Ok(())
    }

    fn state_head(&mut self, state: &mut State) -> Parsed {
        state.comments = self.leading();
        self.bump();
        (state.name, state.span) = self.name("the state's name")?;
        let start = self.token.span();
        if self.eat_word("at") {
            let args = self.args(&mut state.comments)?;
            state.at = place(&args);
            // Arguments are not kept once an error is certain.
            if state.at.is_none() && self.allowance > 0 {
                let span = start.to(self.previous.span());
                return Err(self.error(span, "`at` takes two numbers", "write `at(120, 40)`"));
            }
        }
        Ok(())
    }

    fn hook(&mut self, slot: &mut Option<Hook>) -> Parsed {
        self.count(Counted::Declaration)?;
        let mut hook = Hook { nodes: Vec::new(), comments: self.leading() };
        self.bump();
        self.nodes(Ok(()), &mut hook.comments, &mut hook.nodes)?;
        self.end_part(&mut hook.comments);
        merge(slot, hook);
        Ok(())
    }

    pub(in crate::syntax) fn lone_transition(&mut self) -> Parsed<Transition> {
        self.parens = 1;
        self.transition()
    }

    fn add_transition(&mut self, transitions: &mut Vec<Transition>) -> Parsed {
        let transition = self.transition()?;
        self.keep(transitions, transition);
        Ok(())
    }

    fn transition(&mut self) -> Parsed<Transition> {
        self.count(Counted::Declaration)?;
        let comments = self.leading();
        let is_any = self.word() == "any";
        if is_any {
            self.bump();
        }
        if self.word() != "to" || is_any && !self.continues() {
            return Err(self.expected("`to`"));
        }
        self.bump();
        let is_bare = self.at(TokenKind::Word);
        let (name, span) = self.name("a state's name")?;
        let to = if is_bare { Target::named(&name) } else { Target::State(name) };
        let mut transition = Transition { comments, span, ..Transition::new(to) };
        while self.at(TokenKind::Word) && self.continues() {
            self.clause(&mut transition)?;
        }
        self.end_part(&mut transition.comments);
        Ok(transition)
    }

    fn clause(&mut self, transition: &mut Transition) -> Parsed {
        let (word, span) = (self.word(), self.token.span());
        let (repeated, help) = if self.eat_word("on") {
            let is_bare = self.at(TokenKind::Word);
            let name;
            (name, transition.on_span) = self.name("an event's name")?;
            let on = if is_bare { Trigger::named(&name) } else { Trigger::Event(name) };
            (transition.on.replace(on).is_some(), "write one transition for each event")
        } else if self.eat_word("after") {
            (transition.after.replace(self.expr()?).is_some(), "keep the longer duration")
        } else if self.eat_word("when") {
            (transition.when.replace(self.expr()?).is_some(), "join the conditions with `&&`")
        } else {
            let meant = suggest(word, ["after", "when"]).or((word == "if").then_some("when"));
            let help = meant.map(|meant| format!("did you mean `{meant}`?"));
            return Err(self.unexpected("`on`, `after` or `when`", help.as_deref()));
        };
        match repeated {
            true => Err(self.error(span, &format!("a transition has one `{word}` at most"), help)),
            false => Ok(()),
        }
    }
}

fn place(args: &[Arg]) -> Option<[f64; 2]> {
    let number = |arg: &Arg, name| match arg.value.as_literal()?.widened(Type::Float)? {
        Value::Float(float) if arg.name.as_ref().is_none_or(|given| given == name) => Some(float),
        _ => None,
    };
    let [x, y] = args else { return None };
    Some([number(x, "x")?, number(y, "y")?])
}

/// A state's second `enter` or `exit` block continues its first.
fn merge(slot: &mut Option<Hook>, mut hook: Hook) {
    let Some(first) = slot else { return *slot = Some(hook) };
    first.nodes.append(&mut hook.nodes);
    first.comments.closing.extend(hook.comments.lines().map(Into::into));
}
