//! Reports the mistakes in `override`s.

use alloc::format;
use alloc::vec::Vec;

use super::Checker;
use super::declare::same_params;
use crate::Diagnostic;
use crate::catalog::Signature;
use crate::document::{Document, Item};
use crate::overrides::{Located, Overrides, Problem};

impl<'d> Checker<'d> {
    pub(super) fn check_overrides(&mut self, document: &'d Document, overrides: &Overrides<'d>) {
        let sources: Vec<_> = document.files().map(|file| file.source.as_ref()).collect();
        let related = |error: Diagnostic, other: Located, label: &str| {
            error.with_related(sources[other.file], other.item.span(), label)
        };
        let mut errors = Vec::new();
        for problem in &overrides.problems {
            errors.push(match *problem {
                Problem::NothingToReplace { item, elsewhere } => {
                    let name = item.item.name().unwrap_or_default();
                    let message = format!("no file that this one uses has a `{name}` to override");
                    let error = Diagnostic::error("bad-override", message).with_help(
                        "add a `use` line for the file that declares it, or remove `override`",
                    );
                    (
                        item,
                        elsewhere
                            .into_iter()
                            .fold(error, |error, it| related(error, it, "it is declared here")),
                    )
                }
                Problem::Conflict { item, other } => {
                    let name = item.item.name().unwrap_or_default();
                    let error = if item.file == other.file {
                        Diagnostic::error("duplicate-name", format!("`{name}` is declared twice"))
                            .with_help("remove one")
                    } else {
                        let message =
                            format!("two files override `{name}`, and neither uses the other");
                        Diagnostic::error("bad-override", message)
                            .with_help("override it once more, in a file that uses both")
                    };
                    (item, related(error, other, "the other one"))
                }
            });
        }
        for (file, items) in document.files().map(|file| &file.items).enumerate() {
            for item in items {
                if let Some(winner) = overrides.replacement(item)
                    && let Some(what) = difference(winner.item, item)
                {
                    let name = item.name().unwrap_or_default();
                    let message =
                        format!("this differs in its {what} from the `{name}` that it overrides");
                    let error = Diagnostic::error("bad-override", message)
                        .with_help(format!("give both the same {what}"));
                    errors.push((
                        winner,
                        related(error, Located { file, item }, "what it overrides"),
                    ));
                }
            }
        }
        for (at, error) in errors {
            self.source = sources[at.file];
            self.report(at.item.span(), error);
        }
    }
}

fn difference(a: &Item, b: &Item) -> Option<&'static str> {
    match (a, b) {
        (Item::Const(a), Item::Const(b)) if a.ty != b.ty => Some("type"),
        (Item::Tree(a), Item::Tree(b)) if a.fills != b.fills => Some("slot"),
        (Item::Tree(a), Item::Tree(b)) => {
            (!same_params(&Signature::from(a).params, &Signature::from(b).params))
                .then_some("parameters")
        }
        _ => None,
    }
}
