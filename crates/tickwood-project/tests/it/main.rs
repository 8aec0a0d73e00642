//! What an editor asks of a project.

mod completion;
mod cost;
mod data;
mod names;
mod problems;
mod properties;
mod random;
mod rename;

use tickwood::Catalog;
use tickwood::names::Symbol;
use tickwood_project::Project;

fn project(files: &[(&str, &str)]) -> Project {
    let mut project = Project::new(Catalog::new());
    for (path, text) in files {
        project.set_text(path, text);
    }
    project
}

fn text<'p>(project: &'p Project, path: &str) -> &'p str {
    project.source(path).unwrap().text()
}

/// What the name means that `from_here` begins with, where that first stands in the file.
#[track_caller]
fn symbol(project: &Project, path: &str, from_here: &str) -> Symbol {
    let offset = text(project, path).find(from_here).unwrap();
    project.mention_at(path, offset as u32).unwrap().symbol.clone()
}

fn codes(project: &Project, path: &str) -> Vec<&'static str> {
    project.problems(path).iter().map(|problem| problem.diagnostic().code()).collect()
}
