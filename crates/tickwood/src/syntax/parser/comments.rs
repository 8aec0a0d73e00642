//! Gives every comment to the part that it stands by.

use alloc::string::String;
use alloc::vec::Vec;
use core::mem;

use super::{Counted, Parser, lexer};
use crate::document::Comments;

pub(super) struct Pending<'a> {
    text: &'a str,
    /// The end of the last token before it.
    after: usize,
    /// Whether a token comes before it on its line.
    trails: bool,
    /// Whether an empty line stands just above it.
    gap: bool,
}

impl Parser<'_> {
    /// Reads the comments and empty lines between the last token and the current one.
    pub(super) fn read_between(&mut self) {
        let bytes = self.text.as_bytes();
        let after = self.previous.end;
        let mut at = after;
        let mut line_start = after;
        let mut trails = after > 0;
        let mut empty = !trails;
        while at < self.token.start {
            match bytes[at] {
                b'\n' => {
                    self.gap |= empty;
                    at += 1;
                    line_start = at;
                    trails = false;
                    empty = true;
                }
                b'/' if self.count(Counted::Comment).is_err() => return,
                b'/' => {
                    let end = lexer::line_end(self.text, at);
                    let text = self.text[at + 2..end].trim_end();
                    let gap = mem::take(&mut self.gap);
                    self.pending.push(Pending { text, after, trails, gap });
                    at = end;
                    empty = false;
                }
                _ => at += 1,
            }
        }
        self.indent = self.token.start - line_start;
    }

    /// The comments for a part that starts at the current token.
    pub(super) fn leading(&mut self) -> Comments {
        let gap = self.pending.first().map_or(self.gap, |first| first.gap);
        let mut comments = Comments { gap, ..Comments::default() };
        for comment in mem::take(&mut self.pending) {
            if comment.gap {
                comments.detach_above();
            }
            self.keep(&mut comments.above, comment.text.into());
        }
        if self.gap {
            comments.detach_above();
        }
        comments
    }

    /// The comment that follows the last token on its line.
    pub(super) fn trailing(&mut self) -> Option<String> {
        let index = self.passed_count();
        self.pending.get(index)?.trails.then(|| self.pending.remove(index).text.into())
    }

    /// Takes the comments before the last token, which stood in the middle of something.
    pub(super) fn passed(&mut self) -> Vec<String> {
        let count = self.passed_count();
        self.pending.drain(..count).map(|comment| comment.text.into()).collect()
    }

    fn passed_count(&self) -> usize {
        self.pending.partition_point(|comment| comment.after < self.previous.end)
    }

    /// Ends a part's first line. Comments that have no place within it move above it.
    pub(super) fn end_line(&mut self, comments: &mut Comments) {
        comments.above.append(&mut self.passed());
        if comments.beside.is_none() {
            comments.beside = self.trailing();
        }
    }

    /// Takes the comments before a closing brace, or before the end of the file.
    pub(super) fn closing(&mut self, comments: &mut Comments, follows_a_part: bool) {
        for (index, comment) in mem::take(&mut self.pending).into_iter().enumerate() {
            if comment.gap && (index > 0 || follows_a_part) {
                comments.layout_mut().closing_gaps.push(index);
            }
            self.keep(&mut comments.closing, comment.text.into());
        }
    }
}
