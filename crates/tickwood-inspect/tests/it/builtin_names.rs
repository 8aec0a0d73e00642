//! No tool tells a built-in by its name. A host can shadow a name, and a list of names misses later
//! built-ins, so tools ask `BuiltinId` and its traits.

use std::fs;
use std::path::{Path, PathBuf};

use tickwood::catalog::BuiltinId;

const TOOLS: [&str; 10] =
    ["inspect", "project", "lsp", "cli", "link", "import", "npc", "worlds", "editor", "studio"];

/// Where a word that is also a built-in's name means something else: a path, and the words. No
/// words stands for all.
const OTHER_MEANINGS: &[(&str, &[&str])] = &[
    // The steps of a `test` block.
    ("tickwood-inspect/src/testing", &["set", "emit"]),
    ("tickwood-project/src", &["set", "emit"]),
    // A keyword of the grammar.
    ("tickwood-project/src/completion", &["machine"]),
    // What a user types at a running game, and a key of `run`'s script.
    ("tickwood-cli/src/link", &["set", "wait"]),
    ("tickwood-cli/src/run/script/mod.rs", &["set"]),
    // The first words of the game's own names.
    ("tickwood-inspect/src/lint/names.rs", &[]),
    // Other programs' names for their nodes.
    ("tickwood-import/src/olympe/vocabulary.rs", &[]),
    ("tickwood-import/src/output/lookalikes.rs", &[]),
];

/// Whether the text between `before` and `after` is compared, matched or looked up.
fn is_compared(before: &str, after: &str) -> bool {
    let leads = ["==", "!=", " |", "&[", "Node::new(", "BuiltinId::named(", "catalog.get("];
    let is_pattern = after.contains("=>") && !before.contains("=>") || before.contains("matches!(");
    is_pattern
        || leads.iter().any(|lead| before.trim_end().ends_with(lead))
        || ["| ", "==", "!="].iter().any(|tail| after.trim_start().starts_with(tail))
}

/// Whether the text after `before` is tried as the first or last words of a built-in's name.
fn is_part_of_a_name(before: &str, text: &str) -> bool {
    let tests = ["starts_with(", "ends_with(", "strip_prefix(", "strip_suffix(", ".contains("];
    let words = text.trim_matches('_');
    let is_part = |id: &BuiltinId| {
        id.name().starts_with(&format!("{words}_")) || id.name().ends_with(&format!("_{words}"))
    };
    tests.iter().any(|test| before.ends_with(test))
        && (BuiltinId::named(text).is_some() || BuiltinId::ALL.iter().any(is_part))
}

fn tells_by_name(line: &str, means_something_else: impl Fn(&str) -> bool) -> bool {
    if line.trim_start().starts_with("//") {
        return false;
    }
    if line.contains("Origin::Builtin") && line.contains(".name()") {
        return true;
    }
    line.match_indices('"').any(|(at, _)| {
        let before = &line[..at];
        let Some((text, after)) = line[at + 1..].split_once('"') else { return false };
        let is_name = BuiltinId::named(text).is_some() && is_compared(before, after);
        (is_name || is_part_of_a_name(before, text)) && !means_something_else(text)
    })
}

/// The Rust files below `folder`, but for tests.
fn sources(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.file_stem().is_some_and(|stem| stem == "tests") {
            continue;
        }
        if path.is_dir() {
            files.extend(sources(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    files
}

/// The lines of a file that tell a built-in by its name, each after its place.
fn offending_lines(crates: &Path, path: &Path) -> Vec<String> {
    let relative = path.strip_prefix(crates).unwrap();
    let means_something_else = |word: &str| {
        OTHER_MEANINGS.iter().any(|(place, words)| {
            relative.starts_with(place) && (words.is_empty() || words.contains(&word))
        })
    };
    let text = fs::read_to_string(path).unwrap();
    // A file's own tests come last.
    let code = text.lines().take_while(|line| !matches!(*line, "mod tests {" | "#[test]"));
    code.enumerate()
        .filter(|(_, line)| tells_by_name(line, means_something_else))
        .map(|(index, line)| format!("{}:{}: {}", relative.display(), index + 1, line.trim()))
        .collect()
}

#[test]
fn no_tool_tells_a_builtin_by_its_name() {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let folders = TOOLS.map(|tool| crates.join(format!("tickwood-{tool}/src")));
    let files: Vec<_> = folders.iter().flat_map(|folder| sources(folder)).collect();
    assert!(files.len() > 200, "only {} files were found", files.len());
    let lines: Vec<_> = files.iter().flat_map(|path| offending_lines(crates, path)).collect();
    assert!(
        lines.is_empty(),
        "ask `BuiltinId` or one of its traits. If the word means something else there, list it in \
         OTHER_MEANINGS in {}:\n{}",
        file!(),
        lines.join("\n")
    );
}

#[test]
fn the_scan_knows_each_way_of_telling() {
    for line in [
        r#""guard" => predicate(),"#,
        r#"("parallel" | "race", ..) if run.started => {"#,
        r#"if node.name() == "race" {"#,
        r#"matches!(name, "repeat")"#,
        r#"is_one_of(node, &["timeout"])"#,
        r#"Node::new("check")"#,
        r#"name.starts_with("reactive_")"#,
        r#"name.ends_with("sequence")"#,
        r#"_ if node.origin() == Origin::Builtin => node.name(),"#,
    ] {
        assert!(tells_by_name(line, |_| false), "{line}");
    }
    for line in [
        r#"Verb::Failed => ("fail", "did"),"#,
        r#"subject.shown("weight")"#,
        r#"before.ends_with("direction")"#,
        r#"/// catalog.get("guard")"#,
    ] {
        assert!(!tells_by_name(line, |_| false), "{line}");
    }
}
