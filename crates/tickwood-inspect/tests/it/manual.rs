//! Keeps the manual's page on findings, and its broken and fixed files, true.

use std::fs;

use tickwood::{Catalog, Document, Source};
use tickwood_inspect::lint::{self, Finding};

use crate::parse;

const DOCS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs");

fn read(name: &str) -> String {
    fs::read_to_string(format!("{DOCS}/{name}")).unwrap().replace("\r\n", "\n")
}

fn check(name: &str, text: &str) -> Vec<Finding> {
    lint::check(&Document::parse(&Source::new(name, text)).unwrap(), &Catalog::new())
}

#[test]
fn each_broken_file_has_its_finding_and_the_fix_gives_its_twin() {
    let tree = |text: &str| parse(text).without_spans().trees().next().cloned();
    for code in [
        "restarting-checklist",
        "stale-guard",
        "blind-priority",
        "slow-condition",
        "misplaced-decorator",
        "missing-hysteresis",
        "guard-hides-cooldown",
        "competing-transitions",
        "repeated-claim",
        "fleeting-guard",
    ] {
        let [broken, fixed] =
            ["broken", "fixed"].map(|it| read(&format!("mistakes/{code}.{it}.tw")));
        let findings = check(code, &broken);
        assert_eq!(findings.iter().map(|it| it.diagnostic().code()).collect::<Vec<_>>(), [code]);
        assert_eq!(check(code, &fixed), []);
        match findings[0].fix() {
            Some(fix) => assert_eq!(tree(&fix.apply(&broken)), tree(&fixed), "{code}"),
            None => assert_eq!(code, "slow-condition"),
        }
    }
}

#[test]
fn the_page_shows_real_output() {
    let (page, name) = (read("findings.md"), "mistakes/blind-priority.broken.tw");
    let shown = check(name, &read(name))[0].diagnostic().to_string();
    assert!(page.contains(&shown), "{shown}");

    let example = page.split("```tw\n").nth(1).unwrap().split("```").next().unwrap();
    assert_eq!(check("example", example), []);
    assert_eq!(check("example", &example.replace("allow", "")).len(), 1);
}
