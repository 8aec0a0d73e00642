//! What the stand-ins for a document's declared nodes answer in each tick of a run.

use std::collections::BTreeMap;

use tickwood::catalog::Signature;
use tickwood::document::Item;
use tickwood::{Document, Status, Value};
use tickwood_inspect::script::Reply;
/// The context of a scripted run.
pub use tickwood_inspect::script::Script as StandIns;

use crate::load;

/// Each leaf's answers, one for each tick. The last repeats, and an unlisted leaf succeeds.
pub type Answers<T = Status> = BTreeMap<String, Vec<T>>;

/// The same for queries. An unlisted one gives what a variable of its type starts at.
pub type QueryAnswers = Answers<Value>;

/// Stand-ins for which every leaf of `document` succeeds, until they are given other answers.
pub fn all_succeeding(document: &Document) -> StandIns {
    let mut stand_ins = StandIns::new();
    for leaf in stood_in_for(document) {
        stand_ins.answer(&leaf.name, Status::Success);
    }
    stand_ins.keep_log();
    stand_ins
}

/// Gives each listed leaf its answer for this tick.
pub fn set_answers<T: Clone + Into<Reply>>(
    stand_ins: &mut StandIns,
    answers: &Answers<T>,
    tick: u64,
) {
    for (leaf, answers) in answers {
        let now = usize::try_from(tick).ok().and_then(|tick| answers.get(tick));
        if let Some(answer) = now.or(answers.last()) {
            stand_ins.answer(leaf, answer.clone());
        }
    }
}

/// The nodes that `document` declares and that the command has no real code for.
pub fn stood_in_for(document: &Document) -> Vec<Signature> {
    let known = load::catalog();
    let items = document.files().flat_map(|file| &file.items);
    let declared = items.filter_map(|item| match item {
        Item::Declaration(declaration) => Some(Signature::from(declaration)),
        _ => None,
    });
    declared.filter(|it| known.get(&it.name).is_none_or(|real| real.origin != it.origin)).collect()
}
