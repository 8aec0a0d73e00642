//! What holds for any project. `TICKWOOD_SEEDS=0..500` tries more of them.

use std::cell::RefCell;
use std::collections::HashSet;
use std::mem::discriminant;
use std::ops::Range;
use std::time::Duration;

use tickwood::catalog::{NodeKind, Signature};
use tickwood::document::Item;
use tickwood::names::{Mention, Symbol, Usage};
use tickwood::{Catalog, Diagnostic, Document, Library, Severity, Status, Value, param};
use tickwood_inspect::lint;
use tickwood_project::Project;

use crate::random::{Dice, Generator, NAMES, ROOTS, Texts, load, verdicts};

fn seeds(usual: Range<u64>) -> Range<u64> {
    let Ok(range) = std::env::var("TICKWOOD_SEEDS") else { return usual };
    let (first, end) = range.split_once("..").unwrap();
    first.parse().unwrap()..end.parse().unwrap()
}

fn project(texts: &Texts) -> Project {
    crate::project(&Vec::from_iter(texts.iter().map(|(path, text)| (*path, text.as_str()))))
}

/// The calls of the game's nodes, each by its number and not its name.
type Log = RefCell<Vec<String>>;

/// Gives an answer that depends on all the calls so far.
fn answer(log: &Log, node: usize, args: Vec<Value>) -> Status {
    let mut log = log.borrow_mut();
    log.push(format!("{node} {args:?}"));
    [Status::Success, Status::Failure, Status::Running][(log.len() / 2 + node) % 3]
}

/// All that each tree of a file does in some ticks, and what its tests find, without any name.
fn traces(document: &Document) -> Vec<String> {
    let mut library = Library::<Log>::new();
    for (number, item) in document.files().flat_map(|file| &file.items).enumerate() {
        let Item::Declaration(declaration) = item else { continue };
        let node = Signature::from(declaration);
        let params = node.params.clone();
        if node.kind == NodeKind::Query {
            let p = param::<i64>(&params[0].name);
            library.query(&node.name, p, move |log, p| {
                i64::from(answer(log, number, vec![p.into()]) == Status::Success)
            });
        } else if node.kind == NodeKind::Condition {
            library.condition_with(&node.name, params, move |log, args| {
                answer(log, number, args) == Status::Success
            });
        } else {
            library.action_with(&node.name, params, move |log, args, _| answer(log, number, args));
        }
    }
    let mut log = Log::default();
    for tree in document.files().flat_map(Document::trees) {
        let behavior = library.compile_tree(document, &tree.name).unwrap();
        let events: Vec<_> = behavior.program().events().collect();
        let mut agent = behavior.spawn(1);
        for tick in 0..6 {
            if let Some(event) = events.get(tick % 3) {
                agent.send(event).unwrap();
            }
            let status = agent.tick(&mut log, Duration::from_millis(100));
            let by_position = |(_, value)| match value {
                Value::Enum(member) => {
                    let members = behavior.program().members(member.enum_name());
                    Value::Int(members.iter().position(|it| *it == member).unwrap() as i64)
                }
                value => value,
            };
            let values: Vec<_> = agent.view().variables().map(by_position).collect();
            let running: Vec<_> = agent.view().running().map(|node| node.id()).collect();
            log.get_mut().push(format!("{status} {values:?} {running:?}"));
        }
    }
    log.get_mut().push(format!("{:?}", verdicts(document).unwrap()));
    log.into_inner()
}

fn all_traces(texts: &Texts) -> [Vec<String>; 2] {
    ROOTS.map(|root| traces(&load(texts, root).unwrap()))
}

#[test]
fn a_rename_leaves_the_traces_the_same_or_is_refused() {
    let mut renamed_sorts = Vec::new();
    let mut refusals = 0;
    let mut respelled = Vec::new();
    for seed in seeds(0..5) {
        let texts = Generator::project(seed, true);
        let project = project(&texts);
        let expected = all_traces(&texts);
        let mut dice = Dice(seed);
        for _ in 0..16 {
            let path = dice.pick(&texts).0;
            let is_own =
                |it: &&Mention| !matches!(it.symbol, Symbol::Builtin(_) | Symbol::Function(_));
            // A part of a vector, a member or a field shares its token with another name.
            let wants_dot = dice.below(3) == 0;
            let suits = |it: &&Mention| !wants_dot || it.written != *it.symbol.name();
            let mentions = project.mentions(path).iter().filter(is_own);
            let mut mentions: Vec<_> = mentions.filter(suits).collect();
            // Each sort gets its turn, however few mentions it has.
            let turns = |it: &&Mention| {
                renamed_sorts.iter().filter(|&&sort| sort == discriminant(&it.symbol)).count()
            };
            let fewest = mentions.iter().map(turns).min().unwrap_or(0);
            mentions.retain(|it| turns(it) <= fewest + 1);
            if mentions.is_empty() {
                continue;
            }
            let symbol = &dice.pick(&mentions).symbol;
            let is_fresh = dice.below(3) == 0;
            let new_name =
                *dice.pick(if is_fresh { &["fresh", "a `new` one"][..] } else { &NAMES });
            let case = format!("seed {seed}: {symbol:?} in {path} to {new_name:?}\n{texts:#?}");
            match project.rename(path, symbol, new_name) {
                Ok(change) => {
                    let edit = |&(path, _): &(&'static str, _)| {
                        (path, change.applied_to(project.source(path).unwrap()))
                    };
                    let edited: Texts = texts.iter().map(edit).collect();
                    let found = std::panic::catch_unwind(|| all_traces(&edited));
                    assert!(found.is_ok_and(|found| found == expected), "{case}");
                    let declarations = project.definitions(path, symbol);
                    let is_edited =
                        |it: &Mention| change.edits().iter().any(|edit| edit.span == it.span);
                    assert!(
                        **symbol.name() == *new_name || declarations.iter().all(is_edited),
                        "{case}"
                    );
                    renamed_sorts.push(discriminant(symbol));
                    if **symbol.name() != *new_name {
                        for mention in project.references(path, symbol) {
                            let token =
                                &mention.source.as_ref().unwrap().text()[mention.span.range()];
                            respelled.push((token.to_owned(), symbol.name().clone()));
                        }
                    }
                }
                Err(refusal) => {
                    // Only what is wrong with the old name can keep it from an unused one.
                    let reason = refusal.to_string();
                    let causes = ["more than one thing", "part of the language", "not declared"];
                    assert!(
                        !is_fresh || causes.iter().any(|it| reason.contains(it)),
                        "{reason}: {case}"
                    );
                    refusals += 1;
                }
            }
        }
    }
    let sorts: HashSet<_> = renamed_sorts.iter().collect();
    assert!(sorts.len() >= 10 && refusals > 5, "{} sorts, {refusals} refusals", sorts.len());
    let parts =
        respelled.iter().filter(|(token, name)| token.starts_with(&format!("{name}."))).count();
    let quoted = respelled.iter().filter(|(token, _)| token.starts_with('`')).count();
    assert!(parts > 5 && quoted > 5, "{parts} names before a dot, {quoted} names in backticks");
}

#[test]
fn problems_are_those_of_the_whole_document() {
    let mut errors = 0;
    for seed in seeds(0..12) {
        let texts = Generator::project(seed, seed % 4 == 0);
        let project = project(&texts);
        for (path, _) in &texts {
            let document = load(&texts, path).unwrap();
            let mut expected = tickwood::check(&document, &Catalog::new());
            expected
                .extend(lint::check(&document, &Catalog::new()).into_iter().map(Diagnostic::from));
            let found: Vec<_> =
                project.problems(path).iter().map(|it| it.diagnostic().clone()).collect();
            assert_eq!(found, expected, "seed {seed}: {path} of {texts:#?}");
            errors += found.iter().filter(|it| it.severity() == Severity::Error).count();
        }
    }
    assert!(errors > 20, "{errors}");
}

#[test]
fn a_file_cut_off_anywhere_still_has_problems_and_completions() {
    for seed in seeds(0..2) {
        let texts = Generator::project(seed, true);
        let mut project = project(&texts);
        let (path, whole) = &texts[2 + seed as usize % 2];
        let mut offers = 0;
        for (end, _) in whole.char_indices() {
            let cut = &whole[..end];
            project.set_text(path, cut);
            let has_error =
                project.problems(path).iter().any(|it| it.diagnostic().code() == "syntax");
            let strict = cut.parse::<Document>().err();
            let is_refused =
                strict.is_some_and(|it| it.diagnostics().iter().any(|it| it.code() == "syntax"));
            assert_eq!(has_error, is_refused, "{cut}");

            let completions = project.completions(path, end as u32);
            assert!(completions.iter().all(|it| it.span.end as usize == end), "{cut}");
            let starts_a_part = cut.ends_with('\n') || cut.ends_with("{ ") || cut.ends_with("; ");
            // A member's name is new, so nothing can be offered for it.
            let is_in_enum = cut.rsplit('\n').next().is_some_and(|line| line.starts_with("enum"));
            assert!(is_in_enum || !starts_a_part || !completions.is_empty(), "{cut}");
            offers += usize::from(!completions.is_empty());

            project.signature_at(path, end as u32);
            for mention in project.mentions(path) {
                let written = &cut[mention.span.range()];
                assert_eq!(written.trim_matches('`'), &*mention.written, "{cut}");
            }
            if let Some(last) = project
                .mentions(path)
                .last()
                .filter(|it| it.usage != Usage::Declare && end % 16 == 0)
            {
                _ = project.rename(path, &last.symbol, "fresh");
            }
        }
        assert!(offers > whole.len() / 2, "{offers} of {}", whole.len());
    }
}

#[test]
fn any_byte_of_a_file_with_a_gap_can_be_asked_about() {
    for seed in seeds(0..2) {
        let texts = Generator::project(seed, true);
        let mut project = project(&texts);
        let (path, whole) = &texts[2];
        let mut chars: Vec<_> = format!("{whole}// The end.").chars().collect();
        let gap = Dice(seed).below(chars.len() - 5);
        chars.drain(gap..gap + 5);
        let text = String::from_iter(chars);
        project.set_text(path, &text);
        for offset in 0..text.len() as u32 + 2 {
            let completions = project.completions(path, offset);
            assert!(
                completions.iter().all(|it| text.get(it.span.range()).is_some()),
                "{offset}: {text}"
            );
            let mention = project.mention_at(path, offset);
            assert!(mention.is_none_or(|it| it.span.start <= offset && offset <= it.span.end));
            project.signature_at(path, offset);
        }
    }
}
