//! Machines: states, hooks and transitions.

use alloc::format;
use alloc::vec::Vec;

use super::{Counted, Parsed, Parser, TokenKind, is_named};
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
        const EXPECTED: &str = "`state` or `any`";
        let help = match self.word() {
            "any" => return self.add_transition(&mut machine.any),
            "to" => "put it inside a state, or write `any to` for a way out of every state",
            word if suggest(word, ["state"]).is_some() => {
                return Err(self.misspelled(EXPECTED, "state"));
            }
            _ => "a machine holds states, and a state holds nodes: `state Idle { ... }`",
        };
        Err(self.unexpected(EXPECTED, Some(help)))
    }

    fn state(&mut self, states: &mut Vec<State>) -> Parsed {
        self.count(Counted::Declaration)?;
        let mut state = State::new("");
        let head = self.state_head(&mut state);
        let State { comments, transitions, enter, exit, body, .. } = &mut state;
        let result = self.block(head, comments, &mut |parser| match parser.word() {
            "to" if parser.at_keyword() => parser.add_transition(transitions),
            "enter" if parser.peek().kind == TokenKind::OpenBrace => parser.hook(enter),
            "exit" if parser.peek().kind == TokenKind::OpenBrace => parser.hook(exit),
            _ => parser.node(body),
        });
        let result = self.end_after(result, &mut state.comments);
        if is_named(state.span) {
            self.keep(states, state);
        }
        result
    }

    fn state_head(&mut self, state: &mut State) -> Parsed {
        state.comments = self.leading();
        self.bump();
        (state.name, state.span) = self.name("the state's name")?;
        let start = self.token.span();
        if self.eat_word("at") {
            let mut args = Vec::new();
            self.args(&mut args, &mut state.comments)?;
            state.at = place(&args);
            if state.at.is_none() && self.has_all_arguments() {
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
        let result = self.nodes(Ok(()), &mut hook.comments, &mut hook.nodes);
        let result = self.end_after(result, &mut hook.comments);
        merge(slot, hook);
        result
    }

    pub(in crate::syntax) fn lone_transition(&mut self) -> Parsed<Transition> {
        self.parens = 1;
        let mut transition = self.transition_head()?;
        self.clauses(&mut transition)?;
        Ok(transition)
    }

    fn add_transition(&mut self, transitions: &mut Vec<Transition>) -> Parsed {
        let mut transition = self.transition_head()?;
        let result = self.clauses(&mut transition);
        self.keep(transitions, transition);
        result
    }

    /// Reads a transition up to its target.
    fn transition_head(&mut self) -> Parsed<Transition> {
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
        Ok(Transition { comments, span, ..Transition::new(to) })
    }

    fn clauses(&mut self, transition: &mut Transition) -> Parsed {
        while self.at(TokenKind::Word) && self.continues() {
            self.clause(transition)?;
        }
        if self.at(TokenKind::OpenBrace) {
            // A transition that is read alone may span lines, and its block has lines of its own.
            self.parens = 0;
            self.nodes(Ok(()), &mut transition.comments, &mut transition.block)?;
        }
        self.end_part(&mut transition.comments);
        Ok(())
    }

    fn clause(&mut self, transition: &mut Transition) -> Parsed {
        let word = self.word();
        let span = self.token.span();
        let help_if_repeated = if self.eat_word("on") {
            let is_bare = self.at(TokenKind::Word);
            let (name, on_span) = self.name("an event's name")?;
            transition.on_span = on_span;
            let on = if is_bare { Trigger::named(&name) } else { Trigger::Event(name) };
            transition.on.replace(on).map(|_| "write one transition for each event")
        } else if self.eat_word("after") {
            transition.after.replace(self.expr()?).map(|_| "keep the longer duration")
        } else if self.eat_word("when") {
            transition.when.replace(self.expr()?).map(|_| "join the conditions with `&&`")
        } else if self.eat_word("force") {
            core::mem::replace(&mut transition.force, true).then_some("remove one")
        } else {
            const EXPECTED: &str = "`on`, `after`, `when` or `force`";
            let meant =
                suggest(word, ["after", "when", "force"]).or((word == "if").then_some("when"));
            return Err(match meant {
                Some(meant) => self.misspelled(EXPECTED, meant),
                None => self.unexpected(EXPECTED, None),
            });
        };
        match help_if_repeated {
            Some(help) => {
                Err(self.error(span, &format!("a transition has one `{word}` at most"), help))
            }
            None => Ok(()),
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
    let Some(first) = slot else {
        *slot = Some(hook);
        return;
    };
    first.nodes.append(&mut hook.nodes);
    first.comments.closing.extend(hook.comments.lines().map(Into::into));
}
