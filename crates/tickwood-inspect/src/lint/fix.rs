//! A fix, as edits to a file's text.

use tickwood::Span;

/// Edits that together mend one finding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    title: String,
    edits: Vec<Edit>,
}

/// Replaces some bytes of a [`Source`](tickwood::Source)'s text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edit {
    /// The bytes to replace.
    pub span: Span,
    /// What takes their place.
    pub text: String,
}

impl Fix {
    /// A fix, if every one of its edits could be made.
    pub(super) fn new(
        title: impl Into<String>,
        edits: impl IntoIterator<Item = Option<Edit>>,
    ) -> Option<Self> {
        let mut edits: Vec<Edit> = edits.into_iter().collect::<Option<_>>()?;
        edits.sort_by_key(|edit| edit.span.start);
        Some(Self { title: title.into(), edits })
    }

    /// What it does, short enough for a button.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Its edits, in the order of the text. They do not overlap.
    pub fn edits(&self) -> &[Edit] {
        &self.edits
    }

    /// The mended text, given the text that was checked. Line ends come out as `\n`.
    ///
    /// Check again before applying a second fix, since the first moves the text.
    pub fn apply(&self, text: &str) -> String {
        let mut text = tickwood::Source::new("", text).text().to_owned();
        for Edit { span, text: new } in self.edits.iter().rev() {
            let range = span.start as usize..span.end as usize;
            if text.get(range.clone()).is_some() {
                text.replace_range(range, new);
            }
        }
        text
    }
}
