//! Finds the mistakes that a file shows: trees that run, but not as meant.
//!
//! ```
//! use tickwood::{Catalog, Document};
//!
//! let text = "action Aim\naction Fire\ntree Shoot { reactive_sequence { Aim; Fire } }";
//! let findings = tickwood_inspect::lint::check(&text.parse::<Document>()?, &Catalog::new());
//! assert_eq!(findings[0].diagnostic().code(), "restarting-checklist");
//!
//! let fixed = findings[0].fix().unwrap().apply(text);
//! assert!(fixed.ends_with("tree Shoot { sequence { Aim; Fire } }"));
//! # Ok::<(), tickwood::LoadError>(())
//! ```

mod allow;
mod constants;
mod edits;
mod entry;
mod events;
mod facts;
mod fix;
mod interrupts;
mod model;
mod names;
mod overlap;
mod predicate;
mod rules;
mod threshold;
mod usage;
mod variables;
mod variant;

use tickwood::{Catalog, Diagnostic, Document, limits};

pub(crate) use allow::allows;
pub use fix::{Edit, Fix};
pub(crate) use names::is_costly;

use self::model::Model;
use self::rules::{RULES, Report};

/// One mistake: a warning, the node that it is about, and perhaps an edit that mends it.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    diagnostic: Diagnostic,
    tree: String,
    node: usize,
    state: Option<usize>,
    fix: Option<Fix>,
}

impl Finding {
    /// The code, the place in the text, the reason and the remedy.
    pub fn diagnostic(&self) -> &Diagnostic {
        &self.diagnostic
    }

    /// The name of the tree that it is in. A finding about an event, a constant or an enum is put
    /// at the file's first node, and one about a variant's entry at that tree's, in a used file.
    pub fn tree(&self) -> &str {
        &self.tree
    }

    /// The index of its node in [`Tree::nodes`](tickwood::document::Tree::nodes).
    pub fn node(&self) -> usize {
        self.node
    }

    /// The index of its state, if it is about one. The node is then the machine.
    pub fn state(&self) -> Option<usize> {
        self.state
    }

    /// The edit that mends it, if one is clear and the document has a source.
    pub fn fix(&self) -> Option<&Fix> {
        self.fix.as_ref()
    }
}

impl From<Finding> for Diagnostic {
    fn from(finding: Finding) -> Self {
        finding.diagnostic
    }
}

/// The findings in this file's trees, in the order of the text: at most [`limits::DIAGNOSTICS`].
///
/// `catalog` is the host's, or [`Catalog::new`] if the file declares its own nodes. Calls are
/// followed, into used files too. The document need not be valid: a name that nothing declares
/// raises no finding. A comment `// allow(code)` above or beside a tree, state or node silences
/// that code there and below.
pub fn check(document: &Document, catalog: &Catalog) -> Vec<Finding> {
    let catalog = catalog.with_document(document);
    let model = Model::new(document, &catalog);
    let allowed = allow::Allowed::new(&model);
    let reports = (0..model.own_nodes)
        .filter(|&id| !model[id].is_disabled)
        .flat_map(|id| rules::run(&model, id));
    let reports = reports.filter(|(rule, report)| !allowed.covers(&model, *rule, report));
    let in_trees =
        reports.map(|(rule, report)| (report.span, finding(&model, RULES[rule].code, report)));
    let all = variant::wrong_entry(document).into_iter().chain(in_trees);
    let mut findings: Vec<_> = all.take(limits::DIAGNOSTICS).collect();
    findings.sort_by_key(|(span, _)| span.start);
    findings.into_iter().map(|(_, finding)| finding).collect()
}

fn finding(model: &Model, code: &'static str, report: Report) -> Finding {
    let scope = &model.trees[model[report.id].tree];
    let diagnostic = Diagnostic::warning(code, report.message)
        .with_help(report.help)
        .at(model.document.source.as_ref(), report.span);
    Finding {
        diagnostic,
        tree: scope.tree.name.clone(),
        node: report.id - scope.root,
        state: report.state,
        fix: report.fix,
    }
}

#[cfg(test)]
#[test]
fn the_manual_lists_every_code() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/findings.md");
    let page = std::fs::read_to_string(path).unwrap();
    for code in RULES.iter().map(|rule| rule.code).chain([variant::CODE]) {
        let row = format!("| `{code}` |");
        assert!(page.contains(&row), "docs/findings.md has no row for `{code}`");
    }
}
