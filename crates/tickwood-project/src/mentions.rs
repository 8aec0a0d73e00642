//! The names in a file, and what each stands for.

use tickwood::names::{self, Mention};
use tickwood::{Catalog, Document};

use crate::view::View;
use crate::{Project, test_blocks};

impl Project {
    /// Every name in a file, its `test` blocks included, in the order of the text.
    ///
    /// Several can share a token: in a test, `Fight.combo` mentions a tree and its variable.
    pub fn mentions(&self, path: &str) -> &[Mention] {
        let Some(file) = self.file(path) else { return &[] };
        file.answers.mentions.get_or_init(|| {
            let mut mentions = resolve(View::new(self, file, &[]).document(), &self.host);
            mentions.retain(|mention| mention.source.as_ref() == Some(&file.source));
            mentions.sort_by_key(|mention| (mention.span.start, mention.offset));
            mentions
        })
    }

    /// The name at this byte, or ending just before it.
    pub fn mention_at(&self, path: &str, offset: u32) -> Option<&Mention> {
        let mentions = self.mentions(path);
        let begun = &mentions[..mentions.partition_point(|it| it.span.start <= offset)];
        let token = begun.last().filter(|last| offset <= last.span.end)?.span;
        let within = (offset - token.start) as usize;
        begun.iter().rev().take_while(|it| it.span == token).find(|it| it.offset <= within)
    }
}

/// The mentions in all of a document's files, and in the tests of the first.
pub(crate) fn resolve(document: Document, host: &Catalog) -> Vec<Mention> {
    let mut mentions = names::resolve(&document, host);
    let in_tests = test_blocks::resolve(document, host, &mentions);
    mentions.extend(in_tests);
    mentions
}
