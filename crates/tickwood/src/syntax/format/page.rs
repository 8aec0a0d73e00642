//! Lines, indentation, comments and braces: the layout that all parts share.

use alloc::format;
use alloc::string::String;
use core::fmt::{self, Display, Write};

use super::expr::Joined;
use crate::document::{Comments, Expr, ExprKind};

/// Lines longer than this are broken, where the language allows.
const WIDTH: usize = 100;
const INDENT: usize = 2;

/// Passes each line on as it is made, since indentation can make the text far larger than its
/// document.
pub(super) struct Page<'a> {
    out: &'a mut dyn Write,
    result: fmt::Result,
    depth: usize,
    /// The line ends owed before the next line: none at the start, two for an empty line.
    owed: &'static str,
    /// Whether the open block has a line yet. No block starts with an empty one.
    started: bool,
}

/// A part's first line: `name(list) tail`.
pub(super) struct Head<'a, T> {
    pub name: &'a str,
    pub list: &'a [T],
    pub tail: &'a str,
}

impl<'a> Head<'a, &'a str> {
    pub fn plain(name: &'a str) -> Self {
        Self { name, list: &[], tail: "" }
    }
}

impl<T: Display> Head<'_, T> {
    pub fn one_line(&self) -> String {
        match self.list {
            [] => format!("{}{}", self.name, self.tail),
            list => format!("{}({}){}", self.name, Joined(list), self.tail),
        }
    }
}

impl<'a> Page<'a> {
    /// Writes what `fill` puts on a page, and then `end` unless that is nothing.
    pub fn write(out: &'a mut dyn Write, end: &str, fill: impl FnOnce(&mut Self)) -> fmt::Result {
        let mut page = Self { out, result: Ok(()), depth: 0, owed: "", started: false };
        fill(&mut page);
        page.result?;
        page.out.write_str(if page.started { end } else { "" })
    }

    pub fn fits(&self, line: &str) -> bool {
        self.depth * INDENT + line.chars().count() <= WIDTH
    }

    pub fn empty_line(&mut self) {
        if self.started {
            self.owed = "\n\n";
        }
    }

    fn line(&mut self, code: impl Display, comment: Option<&str>) {
        self.put(format_args!("{code}"));
        if let Some(comment) = comment {
            self.result = self.result.and_then(|()| write!(self.out, " {}", commented(comment)));
        }
    }

    fn put(&mut self, line: fmt::Arguments) {
        let owed = self.owed;
        let indent = " ".repeat(self.depth * INDENT);
        self.result = self.result.and_then(|()| write!(self.out, "{owed}{indent}{line}"));
        self.owed = "\n";
        self.started = true;
    }

    pub fn comment_lines<'b>(&mut self, comments: impl IntoIterator<Item = &'b String>) {
        for line in comments.into_iter().flat_map(|comment| comment.split('\n')) {
            self.put(format_args!("{}", commented(line)));
        }
    }

    /// Writes what stands above a part.
    pub fn above(&mut self, comments: &Comments) {
        if comments.gap {
            self.empty_line();
        }
        for paragraph in &comments.layout().detached {
            self.comment_lines(paragraph);
            self.empty_line();
        }
        self.comment_lines(&comments.above);
    }

    /// Writes a part that can have neither braces nor a list, with any comments meant for those.
    pub fn simple(&mut self, code: impl Display, comments: &Comments) {
        self.above(comments);
        self.comment_lines(comments.closing.iter().chain(&comments.layout().after));
        self.line(code, comments.beside.as_deref());
    }

    /// Writes a part's first line and `end`, with an entry a line if the list is long or commented.
    pub fn head<T: Display>(&mut self, head: &Head<T>, end: &str, comments: &Comments) {
        self.above(comments);
        let line = head.one_line() + end;
        let beside = comments.beside.as_deref();
        let mut notes = comments.layout().list.iter().peekable();
        if notes.peek().is_none() && (head.list.len() < 2 || self.fits(&line)) {
            return self.line(line, beside);
        }
        self.line(format_args!("{}(", head.name), None);
        self.depth += 1;
        for (index, entry) in head.list.iter().enumerate() {
            let note = notes.next_if(|note| note.index == index);
            self.comment_lines(note.iter().flat_map(|note| &note.above));
            self.line(format_args!("{entry},"), note.and_then(|note| note.beside.as_deref()));
        }
        self.comment_lines(notes.flat_map(|note| note.above.iter().chain(&note.beside)));
        self.depth -= 1;
        self.line(format_args!("){}{end}", head.tail), beside);
    }

    /// Writes `head = value`, with an item a line if the value is a list that does not fit on one.
    pub fn definition(&mut self, head: &str, value: &Expr, comments: &Comments) {
        let line = format!("{head} = {value}");
        let ExprKind::List(items) = &value.kind else { return self.simple(line, comments) };
        if items.len() < 2 || self.fits(&line) {
            return self.simple(line, comments);
        }
        self.above(comments);
        self.comment_lines(comments.closing.iter().chain(&comments.layout().after));
        self.line(format_args!("{head} = ["), None);
        self.depth += 1;
        for item in items {
            self.line(format_args!("{item},"), None);
        }
        self.depth -= 1;
        self.line("]", comments.beside.as_deref());
    }

    /// Starts a block, and says whether it is left open: an empty one is written as `{}`.
    pub fn open<T: Display>(&mut self, head: &Head<T>, empty: bool, comments: &Comments) -> bool {
        let open = !empty || needs_braces(comments);
        self.head(head, if open { " {" } else { " {}" }, comments);
        self.depth += usize::from(open);
        self.started = !open;
        open
    }

    pub fn close(&mut self, comments: &Comments) {
        self.closing(comments);
        self.depth -= 1;
        self.line("}", comments.layout().after.as_deref());
    }

    /// Writes the comments that end a block or the file.
    pub fn closing(&mut self, comments: &Comments) {
        for (index, comment) in comments.closing.iter().enumerate() {
            if comments.layout().closing_gaps.binary_search(&index).is_ok() {
                self.empty_line();
            }
            self.comment_lines([comment]);
        }
    }
}

/// Whether some comment can only be written with a closing brace on a line of its own.
pub(super) fn needs_braces(comments: &Comments) -> bool {
    !comments.closing.is_empty() || comments.layout().after.is_some()
}

/// `//text`, without anything that would end the comment or make the file binary.
fn commented(text: &str) -> String {
    format!("//{}", text.replace(['\n', '\r', '\0'], " ").trim_end())
}
