//! Handing out a group's behavior, and taking in an edited one.

use tickwood::document::Item;
use tickwood::program::Program;
use tickwood::{Diagnostic, Document, LoadError};

use super::Group;
use crate::{File, Problem, Refusal, Reply, Sources};

pub(super) fn sources(group: &dyn Group, revision: u64) -> Sources {
    Sources {
        group: group.name().into(),
        revision,
        entry: group.program().entry().into(),
        files: File::all_of(group.program().document()),
        manifest: group.catalog().manifest().to_string(),
    }
}

pub(super) fn push(group: &mut dyn Group, files: &[File]) -> Result<Reply, Refusal> {
    let (main, pushed) =
        files.split_first().ok_or_else(|| Refusal::new("bad-request", "there is no file"))?;
    let running = File::all_of(group.program().document());
    // A client must not be able to read the game's disk, so these are the only files there are.
    let mut document = Document::load_with(&main.source(), |path| {
        let file = find(pushed, path).or_else(|| find(&running, path));
        file.map(|it| it.text.as_str()).ok_or("it was not pushed, and the game does not use it")
    })
    .map_err(refuse)?;
    keep_mods(&mut document, group.program().document(), pushed).map_err(refuse)?;
    let tree = entry(group.program(), &document).to_owned();
    Ok(Reply::Pushed { report: group.replace(&document, &tree).map_err(refuse)?.to_string() })
}

/// Adds the files that the game has added to `running` itself, which no `use` line leads to.
fn keep_mods(
    document: &mut Document,
    running: &Document,
    pushed: &[File],
) -> Result<(), LoadError> {
    let mods = added_files(running);
    let is_addition =
        |item: &Item| item.overrides() || matches!(item, Item::Tree(tree) if tree.fills.is_some());
    if !mods.iter().flat_map(|file| &file.items).any(is_addition) {
        return Ok(());
    }
    let loaded = File::each_of(document);
    let games = File::each_of(running);
    for file in mods {
        let name = File::of(file).name;
        // Another file of the game's may have a name like this one's.
        let is_it = |other: &&File| find(&games, &other.name).is_some_and(|it| it.name == name);
        if find(&loaded, &name).filter(is_it).is_none() {
            document.used.push(match find(pushed, &name).filter(is_it) {
                Some(edited) => Document::parse(&File::new(&name, &edited.text).source())?,
                None => file.clone(),
            });
        }
    }
    Ok(())
}

fn added_files(running: &Document) -> Vec<&Document> {
    let files = File::each_of(running);
    let mut reached = Vec::new();
    // Only the reading is of interest.
    _ = Document::load_with(&files[0].source(), |path| {
        let file = find(&files, path).ok_or("it is not there")?;
        reached.push(file);
        Ok::<_, &str>(file.text.as_str())
    });
    let used = running.files().zip(&files).skip(1);
    used.filter(|(_, file)| !reached.contains(file)).map(|(document, _)| document).collect()
}

fn refuse(error: LoadError) -> Refusal {
    let problems = error.diagnostics().iter().map(problem).collect();
    Refusal {
        problems,
        ..Refusal::new("bad-behavior", "the behavior has errors; the old one stays")
    }
}

fn problem(diagnostic: &Diagnostic) -> Problem {
    let place = diagnostic.place();
    let (line, column) = place.map(|(source, span)| source.position(span.start)).unzip();
    Problem {
        code: diagnostic.code().into(),
        message: diagnostic.message().into(),
        help: diagnostic.help().map(Into::into),
        file: place.map(|(source, _)| source.name().into()),
        line,
        column,
        text: diagnostic.to_string(),
    }
}

/// The client's folders need not be the game's, so the file whose path ends most like `path` wins,
/// if it is alone in that.
fn find<'a>(files: &'a [File], path: &str) -> Option<&'a File> {
    let likeness = |file: &File| {
        let ours = file.name.rsplit(['/', '\\']);
        let theirs = path.rsplit(['/', '\\']);
        (file.name == path, ours.zip(theirs).take_while(|(a, b)| a == b).count())
    };
    let best = files.iter().map(likeness).max().filter(|&(_, parts)| parts > 0)?;
    let mut alike = files.iter().filter(|file| likeness(file) == best);
    alike.next().filter(|_| alike.next().is_none())
}

/// The file's own entry, unless the game chose another tree by name.
fn entry<'a>(running: &'a Program, pushed: &'a Document) -> &'a str {
    let usual = |document: &'a Document| document.entry().map(|tree| tree.name.as_str());
    let runs_usual = usual(running.document()) == Some(running.entry());
    usual(pushed).filter(|_| runs_usual).unwrap_or(running.entry())
}
