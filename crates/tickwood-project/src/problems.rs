//! Errors and lints, each with its fixes.

use std::borrow::Cow;
use std::collections::BTreeSet;

use tickwood::document::Item;
use tickwood::names::{self, Mention, Symbol};
use tickwood::{Diagnostic, Document, limits, syntax};
use tickwood_inspect::lint;

use crate::file::{File, spelled};
use crate::shared::{gave_up, is_past_a_limit};
use crate::view::View;
use crate::{Change, Project, fixes};

/// An error or a warning, and what can be done about it.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    diagnostic: Diagnostic,
    fixes: Vec<Change>,
    lint: Option<lint::Finding>,
}

impl Problem {
    /// The code, the place, the reason and the remedy.
    pub fn diagnostic(&self) -> &Diagnostic {
        &self.diagnostic
    }

    /// The ways to mend it, the likeliest first.
    pub fn fixes(&self) -> &[Change] {
        &self.fixes
    }

    /// The finding with its tree, node and state, if it comes from a lint, or is an error that a
    /// lint finds too.
    pub fn lint(&self) -> Option<&lint::Finding> {
        self.lint.as_ref()
    }

    /// Whether it is an error, and `warning` says the same of the same place.
    fn is_repeated_by(&self, warning: &Diagnostic) -> bool {
        self.lint.is_none()
            && self.diagnostic.message() == warning.message()
            && self.diagnostic.place() == warning.place()
    }
}

impl Project {
    /// All that keeps a file from running, in it or in the files that it uses, and then the lints
    /// of its own trees.
    ///
    /// A syntax error hides the lints, and the errors that are only its echo.
    pub fn problems(&self, path: &str) -> &[Problem] {
        let Some(file) = self.file(path) else { return &[] };
        file.answers.problems.get_or_init(|| self.find_problems(file, Lints::Always))
    }

    /// The errors, or the lints if there are none. That spares the lints of a broken file.
    #[doc(hidden)]
    pub fn first_problems(&self, path: &str) -> &[Problem] {
        let Some(file) = self.file(path) else { return &[] };
        file.answers.first_problems.get_or_init(|| self.find_problems(file, Lints::WithoutErrors))
    }

    fn find_problems(&self, root: &File, when: Lints) -> Vec<Problem> {
        let view = View::new(self, root, &[]);
        let Checked { document, mut errors, unknown } = self.check(&view);
        let syntax_errors = view.files().flat_map(|file| &file.syntax_errors);
        let mut all: Vec<_> = syntax_errors.take(limits::DIAGNOSTICS).cloned().collect();
        let can_lint = all.is_empty() && !errors.iter().any(is_past_a_limit);
        if !all.is_empty() {
            let damage = Damage::new(self, &all);
            errors.retain(|error| !damage.explains(error));
        }
        all.extend(view.load_errors.iter().cloned().chain(errors));
        let errors = all.into_iter().map(|diagnostic| {
            let fixes = fixes::for_error(&diagnostic, root, &document, &unknown);
            Problem { diagnostic, fixes, lint: None }
        });
        let mut problems: Vec<_> = errors.collect();
        let can_lint = can_lint && (when == Lints::Always || problems.is_empty());
        let lints = if can_lint { lint::check(&document, &self.host) } else { Vec::new() };
        for finding in lints {
            let mut problem = Problem {
                diagnostic: finding.diagnostic().clone(),
                fixes: Vec::from_iter(finding.fix().map(|fix| fixes::from_lint(fix, root))),
                lint: Some(finding),
            };
            match problems.iter_mut().find(|error| error.is_repeated_by(&problem.diagnostic)) {
                Some(error) => {
                    problem.diagnostic = error.diagnostic.clone();
                    *error = problem;
                }
                None => problems.push(problem),
            }
        }
        problems
    }

    fn check<'p>(&'p self, view: &View<'p>) -> Checked<'p> {
        let mut document = view.lend_document();
        let mut errors = tickwood::check(&document, &self.host);
        if errors.is_empty() || errors.iter().any(is_past_a_limit) {
            return Checked { document, errors, unknown: Vec::new() };
        }
        let mut unknown = names::resolve(&document, &self.host);
        unknown.retain(|mention| matches!(mention.symbol, Symbol::Unknown(_)));
        // "Did you mean" needs items that nothing refers to.
        if let Some(shared) = view.shared.as_ref().filter(|_| !unknown.is_empty()) {
            let lacks_its_owner = unknown.iter().any(|it| shared.has_part(it.symbol.name()));
            let wider = if gave_up(&errors) || lacks_its_owner {
                View::whole(self, view.root)
            } else {
                let names = unknown.iter().take(limits::DIAGNOSTICS).map(|it| it.symbol.name());
                let names: BTreeSet<_> = names.collect();
                let near: Vec<_> = names.into_iter().flat_map(|name| shared.near(name)).collect();
                View::new(self, view.root, &near)
            };
            document = wider.lend_document();
            errors = tickwood::check(&document, &self.host);
        }
        Checked { document, errors, unknown }
    }
}

/// When a file is searched for lints.
#[derive(Clone, Copy, PartialEq)]
enum Lints {
    Always,
    WithoutErrors,
}

struct Checked<'p> {
    document: Cow<'p, Document>,
    errors: Vec<Diagnostic>,
    /// The names that nothing declares.
    unknown: Vec<Mention>,
}

/// What syntax errors have left half read.
struct Damage<'p> {
    project: &'p Project,
    /// Each line with an error, by its file and first byte.
    lines: BTreeSet<(&'p str, usize)>,
    /// Each item with an error, by its file and position.
    items: BTreeSet<(&'p str, Option<usize>)>,
    /// What those lines may have meant to declare.
    names: BTreeSet<String>,
}

impl<'p> Damage<'p> {
    fn new(project: &'p Project, syntax_errors: &[Diagnostic]) -> Self {
        let mut damage = Self {
            project,
            lines: BTreeSet::new(),
            items: BTreeSet::new(),
            names: BTreeSet::new(),
        };
        for (source, span) in syntax_errors.iter().filter_map(Diagnostic::place) {
            let file = &project.files[source.name()];
            let line = file.line_start(span.start);
            damage.lines.insert((file.name(), line));
            damage.items.insert((file.name(), file.item_index(span.start)));
            damage.names.extend(declared_on(line_from(file, line)));
            let item = file.item_at(span.start).filter(|it| !matches!(it, Item::Tree(_)));
            damage.names.extend(item.and_then(Item::name).map(String::from));
        }
        damage
    }

    /// Whether `error` would probably go away with the syntax errors.
    fn explains(&self, error: &Diagnostic) -> bool {
        let Some((source, span)) = error.place() else { return false };
        let Some(file) = self.project.files.get(source.name()) else { return false };
        let line = file.line_start(span.start);
        let lacks_a_part = matches!(
            error.code(),
            "child-count" | "empty-tree" | "empty-enum" | "missing-argument"
        );
        let text = line_from(file, line);
        let mut names = syntax::tokens(text).filter(|token| token.is_name());
        self.lines.contains(&(file.name(), line))
            || lacks_a_part && self.items.contains(&(file.name(), file.item_index(span.start)))
            || names.any(|name| self.is_damaged(&spelled(&text[name.span().range()])))
    }

    fn is_damaged(&self, name: &str) -> bool {
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        let owner = name.split_once('.').map_or(name, |(owner, _)| owner);
        [name, stem, owner].iter().any(|name| self.names.contains(*name))
    }
}

/// The line that starts at this byte, or enough of it.
fn line_from(file: &File, start: usize) -> &str {
    let rest = &file.source.text()[start..];
    rest[..rest.floor_char_boundary(1000)].lines().next().unwrap_or_default()
}

/// The names on a line that follow another word, as `hp` does in `var hp` and in `vra hp`, or
/// come before a colon. A transition declares none.
fn declared_on(line: &str) -> Vec<String> {
    let tokens: Vec<_> = syntax::tokens(line).collect();
    let written = |token: syntax::Token| &line[token.span().range()];
    let declared = tokens.windows(2).filter_map(|pair| match written(pair[0]) {
        "to" | "any" | "on" | "when" | "after" => None,
        _ if !pair[0].is_name() => None,
        name if pair[1].kind() == syntax::TokenKind::Colon => Some(name),
        _ => pair[1].is_name().then(|| written(pair[1])),
    });
    declared.map(spelled).collect()
}
