//! Carries an edit over to the author's own text, whatever its layout.
//!
//! Three texts meet here: the author's, and the formatter's before and after the edit. Tokens
//! that all three share are anchors. Between two anchors the author's bytes stay, unless the two
//! formatted texts differ there.

use std::ops::Range;

use tickwood::syntax;

use super::align::{matches, pair};

/// How much of the formatter's text a change may bring along.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reach {
    /// Only the tokens that changed.
    Tokens,
    /// The whole of each changed part that is this many levels deep: for a change inside
    /// parentheses that the formatter drops, or among parts that it reorders.
    Level(usize),
}

impl Reach {
    /// From the least to the most, which is a whole item.
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Tokens].into_iter().chain([usize::MAX, 6, 5, 4, 3, 2, 1, 0].map(Self::Level))
    }
}

/// The author's `text` with a change that only swaps words for others, as a rename does, even
/// among parts that the formatter reorders. The caller checks the result.
pub(super) fn swap_words(text: &str, before: &str, after: &str) -> Option<String> {
    let texts = [text, before, after];
    let ranges = texts.map(tokens);
    let [own, old, new] = [0, 1, 2].map(|it| words(texts[it], &ranges[it]));
    if old.len() != new.len() {
        return None;
    }
    let places = pair(&old, &own);
    let mut swapped = own;
    for index in (0..old.len()).filter(|&index| old[index] != new[index]) {
        // Marks are spaced by their own rules, so they are left to `merge`.
        let is_mark = |word: &str| word.len() <= 2 && !word.starts_with(char::is_alphanumeric);
        swapped[places[index].filter(|_| !is_mark(old[index]) && !is_mark(new[index]))?] =
            new[index];
    }
    let mut merged = String::new();
    let mut done = 0;
    for (range, word) in ranges[0].iter().zip(swapped) {
        merged.extend([&text[done..range.start], word]);
        done = range.end;
    }
    Some(merged + &text[done..])
}

fn tokens(text: &str) -> Vec<Range<usize>> {
    syntax::tokens(text).map(|token| token.span().range()).collect()
}

fn bom(text: &str) -> &'static str {
    if text.starts_with('\u{feff}') { "\u{feff}" } else { "" }
}

fn words<'a>(text: &'a str, tokens: &[Range<usize>]) -> Vec<&'a str> {
    tokens.iter().map(|range| &text[range.clone()]).collect()
}

/// The author's `text` with the change from `before` to `after`. The caller checks the result.
pub(super) fn merge(text: &str, before: &str, after: &str, reach: Reach) -> String {
    let style = Style::of(text);
    let texts = [text, before, after];
    let anchors = anchors(texts, reach);
    let ends = texts.map(|text| text.len()..text.len());
    let mut from = [bom(text).len(), 0, 0];
    let mut merged = String::from(bom(text));
    for anchor in anchors.iter().chain([&ends]) {
        let [own, old, new] = [0, 1, 2].map(|it| &texts[it][from[it]..anchor[it].start]);
        // Where an edit only adds to a stretch of whole lines, the author's version of it stays.
        let lines = own.trim_start_matches([' ', '\t']).starts_with(['\r', '\n']);
        match new.strip_suffix(old).filter(|_| old == new || lines && old.starts_with('\n')) {
            Some(added) => {
                style.write(added, &mut merged);
                merged.push_str(own);
            }
            None => style.replace(own, old, new, &mut merged),
        }
        merged.push_str(&text[anchor[0].clone()]);
        from = anchor.clone().map(|range| range.end);
    }
    merged
}

/// `formatted`, with the byte-order mark, line ends and indent of `text`.
pub(super) fn restyle(text: &str, formatted: &str) -> String {
    let mut restyled = String::from(bom(text));
    Style::of(text).write(formatted, &mut restyled);
    restyled
}

/// `typed`, which has `\n` line ends, with the byte-order mark and line ends of `text`.
pub(super) fn with_line_ends(text: &str, typed: &str) -> String {
    format!("{}{}", bom(text), typed.replace('\n', Style::of(text).line_end))
}

/// Where each shared token stands in each of the three texts.
fn anchors(texts: [&str; 3], reach: Reach) -> Vec<[Range<usize>; 3]> {
    let ranges = texts.map(tokens);
    let words = [0, 1, 2].map(|it| words(texts[it], &ranges[it]));
    let own = matches(&words[1], &words[0]);
    let new = matches(&words[1], &words[2]);
    let mut kept = vec![true; words[1].len()];
    let starts_group = |&index: &usize| {
        let above = &texts[1][..ranges[1][index].start];
        match reach {
            Reach::Tokens => true,
            Reach::Level(level) => {
                let line_start = above.trim_end_matches(' ');
                let depth = (above.len() - line_start.len()) / 2;
                line_start.ends_with('\n') && depth + usize::from(words[1][index] == "}") <= level
            }
        }
    };
    let starts = (1..kept.len()).filter(starts_group).chain([kept.len()]);
    let mut start = 0;
    for end in starts {
        let in_step = |pair: &[Option<usize>]| pair[0].is_some_and(|it| pair[1] == Some(it + 1));
        if !new[start..end].windows(2).all(in_step) {
            kept[start..end].fill(false);
        }
        start = end;
    }
    let shared = (0..kept.len()).filter(|&index| kept[index]).filter_map(|index| {
        let at = [own[index]?, index, new[index]?];
        Some([0, 1, 2].map(|it| ranges[it][at[it]].clone()))
    });
    shared.collect()
}

/// An author's line ends and indent.
struct Style<'a> {
    line_end: &'static str,
    indent: &'a str,
}

impl<'a> Style<'a> {
    fn of(text: &'a str) -> Self {
        let line_end = match text.find(['\r', '\n']).map(|at| &text[at..]) {
            Some(rest) if rest.starts_with("\r\n") => "\r\n",
            Some(rest) if rest.starts_with('\r') => "\r",
            _ => "\n",
        };
        let lines = || text.split(['\r', '\n']).filter(|line| !line.trim().is_empty());
        let opens = |line: &str| !line.starts_with([' ', '\t']) && line.contains('{');
        let inner = lines().zip(lines().skip(1)).filter(|(above, _)| opens(above));
        let mut indents =
            inner.map(|(_, line)| &line[..line.len() - line.trim_ascii_start().len()]);
        Self { line_end, indent: indents.find(|it| !it.is_empty()).unwrap_or("  ") }
    }

    /// Appends `new` in the place of `own`, which the formatter wrote as `old`. The author's
    /// spacing stays at either end where the formatter's has not changed.
    fn replace(&self, own: &str, old: &str, new: &str, out: &mut String) {
        let [(own, _), (old, _), (new, core)] = [own, old, new].map(ends);
        let breaks = |space: &str| space.contains(['\r', '\n']);
        let one_line = !breaks(core) && !core.contains("//");
        let stays = |end: usize| {
            let inline =
                one_line && !core.is_empty() && (own[end].contains(';') || !breaks(new[1 - end]));
            old[end] == new[end] && (breaks(own[end]) == breaks(old[end]) || inline)
        };
        let space = |end: usize, out: &mut String| {
            if stays(end) { out.push_str(own[end]) } else { self.write(new[end], out) }
        };
        if core.is_empty() {
            return space(usize::from(!stays(0)), out);
        }
        space(0, out);
        self.write(core, out);
        space(1, out);
    }

    /// Appends a stretch of the formatter's text in this style.
    fn write(&self, formatted: &str, out: &mut String) {
        let mut lines = formatted.split('\n');
        out.extend(lines.next());
        for line in lines {
            let body = line.trim_start_matches(' ');
            out.push_str(self.line_end);
            out.push_str(&self.indent.repeat((line.len() - body.len()) / 2));
            out.push_str(body);
        }
    }
}

/// The separators at the start and at the end of `text`, and what lies between. If it is nothing
/// but separators, they count as both.
fn ends(text: &str) -> ([&str; 2], &str) {
    let separates = |c: char| c.is_whitespace() || c == ';';
    let start = text.len() - text.trim_start_matches(separates).len();
    let end = text.trim_end_matches(separates).len();
    ([&text[..start], &text[end..]], text.trim_matches(separates))
}
