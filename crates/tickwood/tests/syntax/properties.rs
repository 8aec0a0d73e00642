use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use tickwood::Document;

use crate::{findings, generate, parse};

const SAMPLE: &str = concat!(include_str!("sample.tw"), include_str!("data.tw"));

fn seeded(cases: u32) -> ProptestConfig {
    let config = ProptestConfig::with_cases(cases);
    ProptestConfig { rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..config }
}

/// Inserts `piece` at a place where a token could end, outside any comment.
fn insert(text: &mut String, place: Index, piece: &str) {
    let is_code = |at: usize| !text[..at].rsplit('\n').next().unwrap_or("").contains("//");
    let borders =
        text.match_indices([' ', '\n', '(', ')', ',', '{', '}', '[', ']']).map(|(at, _)| at);
    let places: Vec<_> = borders.flat_map(|at| [at, at + 1]).filter(|&at| is_code(at)).collect();
    text.insert_str(*place.get(&places), piece);
}

fn sorted_comments(text: &str) -> Vec<&str> {
    let mut comments: Vec<_> =
        text.lines().filter_map(|line| Some(line.split_once("//")?.1)).collect();
    comments.sort_unstable();
    comments
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn parsing_a_formatted_document_gives_it_back(document in generate::document()) {
        let text = document.to_string();
        let parsed = parse(&text);
        prop_assert_eq!(parsed.to_string(), &*text);
        prop_assert_eq!(document.without_spans().to_string(), &*text);
        prop_assert!(parsed.without_spans() == document.without_spans(), "{}", text);
    }

    #[test]
    fn formatting_is_idempotent_and_keeps_every_comment(
        edits in vec((any::<Index>(), select(vec!["//#\n", "\n//#\n", "\n\n//#\n\n", "\n\n", ";"])), 1..20),
    ) {
        let mut text = SAMPLE.to_string();
        for (number, (place, piece)) in edits.into_iter().enumerate() {
            let mut edited = text.clone();
            insert(&mut edited, place, &piece.replace('#', &number.to_string()));
            if edited.parse::<Document>().is_ok() {
                text = edited;
            }
        }
        let once = parse(&text).to_string();
        prop_assert_eq!(sorted_comments(&once), sorted_comments(&text), "{}", text);
        prop_assert_eq!(parse(&once).to_string(), once, "{}", text);
    }

    #[test]
    fn mangled_text_never_panics(
        edits in vec((any::<Index>(), 0..12_usize, "[(){}\\[\\]\"`\\\\,;=:.!<e0-9 \n/é-]{0,3}|\\PC"), 1..6),
    ) {
        let mut text = SAMPLE.to_string();
        for (place, length, piece) in edits {
            let start = text.floor_char_boundary(place.index(text.len()));
            text.replace_range(start..text.floor_char_boundary(start + length), &piece);
        }
        match text.parse::<Document>() {
            Ok(document) => prop_assert_eq!(parse(&document.to_string()).to_string(), document.to_string()),
            Err(error) => prop_assert!(!findings(&error).is_empty() && !error.to_string().is_empty()),
        }
    }
}

#[test]
fn every_prefix_parses_or_is_refused() {
    for (end, _) in SAMPLE.char_indices() {
        let text = &SAMPLE[..end];
        let open = text.matches('{').count() > text.matches('}').count();
        assert!(text.parse::<Document>().is_err() || !open, "{text}");
    }
}
