//! Checks that the crates' public API keeps every promise of the release.
//!
//! `released/` lists each crate's promises, one to a line, and every line must still be true. An
//! addition only adds lines, and no line names a private module. cargo-semver-checks would not do:
//! it misses a changed parameter, return or field type.
//!
//! A line is a spelling, so a harmless change can lose one: a renamed type parameter, or a looser
//! bound. Put the new line in its place then. Not seen are the auto traits of a returned
//! `impl Trait`, and an item that moves behind a feature.

mod manifest;
mod names;
mod print;
mod promises;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use rustdoc_types::{Crate, FORMAT_VERSION};

use manifest::Workspace;
use names::Names;

/// Lines of the form `subject: promise`.
type Listing = BTreeSet<String>;

/// Checks the public API against the release. Run it through .ci/check-api.
#[derive(Parser)]
struct Arguments {
    /// At a release: check, then list today's API as the released one
    #[arg(long)]
    release: bool,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let workspace = Workspace::load()?;
    let mut released = Listing::new();
    for file in fs::read_dir(released_folder())? {
        released.extend(fs::read_to_string(file?.path())?.lines().map(String::from));
    }

    let json_folder = workspace.target_directory.join("doc");
    let mut crates = Vec::new();
    for package in workspace.published_libraries() {
        crates.push(read_json(&json_folder.join(package.crate_name()).with_extension("json"))?);
    }
    let names = Names::new(&crates, &released);
    let mut listings = Vec::new();
    for (package, docs) in workspace.published_libraries().zip(&crates) {
        let mut listing = promises::of_crate(docs, &names);
        listing.extend(package.promises(&listing));
        listings.push((&package.name, listing));
    }

    let today: Listing = listings.iter().flat_map(|(_, listing)| listing.clone()).collect();
    let broken = broken(&released, &today);
    broken.iter().for_each(|report| eprintln!("{report}"));
    ensure!(broken.is_empty(), "{} of the released API's promises are broken", broken.len());
    println!("the API keeps all {} released promises", released.len());

    if arguments.release {
        for (name, listing) in listings.iter().filter(|(_, listing)| !listing.is_empty()) {
            let text: String = listing.iter().map(|line| format!("{line}\n")).collect();
            fs::write(released_folder().join(format!("{name}.txt")), text)?;
        }
    }
    Ok(())
}

fn released_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("released")
}

fn read_json(path: &Path) -> Result<Crate> {
    #[derive(serde::Deserialize)]
    struct Header {
        format_version: u32,
    }

    let json = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let Header { format_version } = serde_json::from_slice(&json)?;
    ensure!(
        format_version == FORMAT_VERSION,
        "rustdoc wrote format {format_version}: use rustdoc-types 0.{format_version}, or Rust 1.95"
    );
    Ok(serde_json::from_slice(&json)?)
}

fn subject(line: &str) -> &str {
    line.split_once(": ").map_or(line, |(subject, _)| subject)
}

/// Each released line that is gone, with the new lines about its subject.
fn broken(released: &Listing, today: &Listing) -> Vec<String> {
    let mut reports = Vec::new();
    for gone in released.difference(today) {
        let mut report = format!("- {gone}");
        for new in today.difference(released).filter(|new| subject(new) == subject(gone)) {
            report += &format!("\n+ {new}");
        }
        reports.push(report);
    }
    reports
}
