//! What the game's nodes answer: `leaves` and `queries`.

use std::collections::BTreeMap;

use serde_json::value::RawValue;
use tickwood::catalog::{NodeKind, Signature};
use tickwood::{Diagnostic, Status, limits};

use super::{Reader, remedy};
use crate::run::stand_in;

impl<'a> Reader<'a> {
    pub fn leaves(&mut self, leaves: &'a RawValue) {
        let declared = stand_in::stood_in_for(self.program.document());
        let is_leaf = |it: &&Signature| it.max_children == 0 && it.kind != NodeKind::Query;
        let kinds: BTreeMap<_, _> =
            declared.iter().filter(is_leaf).map(|it| (&*it.name, it.kind)).collect();
        for (name, value) in self.object(leaves, "an object of leaves' names") {
            let Some(answers) = self.answers(value) else { continue };
            match kinds.get(name.as_str()) {
                Some(NodeKind::Condition | NodeKind::InstantAction)
                    if answers.contains(&Status::Running) =>
                {
                    let message = format!("`{name}` cannot answer Running");
                    self.error(
                        self.span(value),
                        &message,
                        "use S and F, or declare it as an `action`",
                    );
                }
                None => self.undeclared(value, "leaf", &name, kinds.keys().copied()),
                _ => {}
            }
            self.script.answers.insert(name, answers);
        }
    }

    pub fn queries(&mut self, queries: &'a RawValue) {
        let declared = stand_in::stood_in_for(self.program.document());
        let types: BTreeMap<_, _> =
            declared.iter().filter_map(|it| Some((&*it.name, it.result.as_ref()?))).collect();
        for (name, list) in self.object(queries, "an object of queries' names") {
            let Some(ty) = types.get(name.as_str()) else {
                self.undeclared(list, "query", &name, types.keys().copied());
                continue;
            };
            let Some(answers) =
                self.take::<Vec<&RawValue>>(list, "a list with a value for each tick")
            else {
                continue;
            };
            if answers.is_empty() {
                self.error(
                    self.span(list),
                    "the query has no answer",
                    "write a value for each tick",
                );
            }
            let answers = answers.into_iter().filter_map(|it| self.value(it, &name, ty)).collect();
            self.script.queries.insert(name, answers);
        }
    }

    /// One script can serve several files, so this is no error.
    fn undeclared<'n>(
        &mut self,
        value: &RawValue,
        kind: &str,
        name: &str,
        known: impl IntoIterator<Item = &'n str>,
    ) {
        if self.script.warnings.len() < limits::DIAGNOSTICS {
            let warning = Diagnostic::warning(
                "script",
                format!("the file declares no {kind} named `{name}`"),
            );
            let warning = warning.with_help(remedy(name, known));
            self.script.warnings.push(warning.at(self.source, self.key(value)));
        }
    }

    fn answers(&mut self, value: &'a RawValue) -> Option<Vec<Status>> {
        let letters: String = self.take(value, r#"a string of answers, such as "RRS""#)?;
        let answers = letters.chars().filter(|c| *c != ' ').map(|c| match c.to_ascii_uppercase() {
            'S' => Ok(Status::Success),
            'F' => Ok(Status::Failure),
            'R' => Ok(Status::Running),
            _ => Err(format!("`{c}` is not an answer")),
        });
        let message = match answers.collect::<Result<Vec<_>, _>>() {
            Ok(answers) if answers.is_empty() => "the leaf has no answer".into(),
            Ok(answers) => return Some(answers),
            Err(message) => message,
        };
        self.error(self.span(value), &message, "write S, F or R for each tick");
        None
    }
}
